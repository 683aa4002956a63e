//! The `before`, `instead` and `after` rules of things and kinds.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::toml::node::Node;
use crate::pack::{Pack, Reaction, Reactions, Timing};
use crate::value::{KindId, Span, VerbId};
use crate::words::Blank;

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(thing, entry) in &compiler.names.things {
        compiler.subject = Some(thing);
        let (kind, owner) =
            (compiler.pack.things[thing].kind, |pack: &Pack| Owner::of_thing(pack, thing));
        compiler.pack.things[thing].reactions = reactions_of(compiler, &entry.node, kind, owner);
    }
    compiler.subject = None;
    for kind in compiler.pack.kinds.ids() {
        if let Some(&entry) = compiler.names.kinds.entries.get(&kind) {
            let owner = |pack: &Pack| Owner::new("kinds", &pack.kinds[kind].key);
            compiler.pack.kinds[kind].reactions = reactions_of(compiler, &entry.node, kind, owner);
        }
    }
    let pack = &mut *compiler.pack;
    let of_things = pack.things.iter().flat_map(|thing| &thing.reactions);
    let mut all = of_things.chain(pack.kinds.iter().flat_map(|kind| &kind.reactions));
    if all.any(|reaction| reaction.verb.is_none()) {
        pack.verbs.iter_mut().for_each(|verb| verb.authored |= verb.answers_to_any());
    }
}

fn reactions_of(
    compiler: &mut Compiler<'_>,
    node: &Node<'_>,
    kind: KindId,
    owner: impl Fn(&Pack) -> Owner,
) -> Reactions {
    let mut reactions = Vec::new();
    for timing in [Timing::Before, Timing::Instead, Timing::After] {
        let key = timing.key();
        if compiler.names.kinds.hides(kind, key) {
            continue;
        }
        for entry in node.entries(key) {
            compiler.pack.has_before |= timing == Timing::Before;
            let verb = compiler.names.verbs.get(&*entry.key).copied();
            compiler.report.notes.name(entry.span, &[Class::Verb]);
            match verb {
                Some(verb) if compiler.pack.verbs[verb].is_meta() => {
                    let help =
                        format!("to replace it, give `[verbs.{}]` a `say` or `do`", entry.key);
                    compiler.report.error(
                        Code::UnknownVerb,
                        entry.span,
                        format!("`{}` is no action in the game, so it takes no rules", entry.key),
                        help,
                    );
                }
                Some(verb) => {
                    compiler.pack.verbs[verb].authored = true;
                    compiler.pack.verbs[verb].named = true;
                    if kind != KindId::ROOMS {
                        check_takes_item(compiler, verb, entry.span);
                    }
                }
                None if entry.key == "any" => {}
                None => compiler.lookup().unknown_verb(&entry.key, entry.span),
            }
            let scope = Scope::of_verb(verb.map(|verb| &compiler.pack.verbs[verb]));
            let rules = compiler.rules(
                Some(&entry.node),
                &scope,
                &owner(compiler.pack),
                &format!("{key}.{}", entry.key),
            );
            reactions.push(Reaction { timing, verb, rules, not_for: Vec::new(), span: entry.span });
        }
    }
    let fallback = |reaction: &Reaction| compiler.pack.verbs[reaction.verb?].fallback;
    reactions.sort_by_key(|reaction| (reaction.verb.is_none(), fallback(reaction).is_none()));
    // An `after.show` would never run if `instead.give` took the command first.
    let afters = reactions.iter().filter(|reaction| reaction.timing == Timing::After);
    let apart: Vec<_> = afters.filter_map(|it| it.verb.zip(fallback(it))).collect();
    for (verb, fallback) in apart {
        let gives_way =
            |it: &&mut Reaction| it.verb == Some(fallback) && it.timing != Timing::Before;
        for reaction in reactions.iter_mut().filter(gives_way) {
            reaction.not_for.push(verb);
        }
    }
    reactions
}

fn check_takes_item(compiler: &mut Compiler<'_>, verb: VerbId, at: Span) {
    let verb = &compiler.pack.verbs[verb];
    let Some(pattern) = verb.patterns.first().filter(|_| !verb.takes(Blank::Item)) else {
        return;
    };
    let message =
        format!("this rule can never apply, as `{}` is never done to an item", verb.key.id);
    let help = if verb.is_built_in() {
        "write the rule on a room".into()
    } else {
        format!(
            "add `\"{} {{item}}\"` to the verb's `words`, or write the rule on a room",
            pattern.written
        )
    };
    compiler.report.error(Code::NeverRuns, at, message, help);
}
