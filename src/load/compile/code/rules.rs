//! `{ if, once, say, do }`, wherever it stands.

use super::Scope;
use crate::diagnostic::Code;
use crate::load::compile::compiler::Loader;
use crate::load::resolve::names::Wanted;
use crate::load::toml::node::Node;
use crate::pack::{Key, Meaning, PointKind, Reaction, Reactions, Rule, RuleName, Rules, Timing};
use crate::value::{KindId, Span, Type, Value, VerbId};
use crate::words::Blank;

/// The entry that a rule or a text belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Owner {
    section: String,
    /// Its id, then its earlier ones.
    ids: Vec<String>,
    /// Saves file all items under one heading, so that changing an item's kind loses nothing.
    saved_under: Option<&'static str>,
}

impl Owner {
    pub(crate) fn new(section: &str, key: &Key) -> Self {
        let ids = std::iter::once(&key.id).chain(&key.was).cloned().collect();
        Self { section: section.to_owned(), ids, saved_under: None }
    }

    pub(crate) fn saved_under(self, heading: &'static str) -> Self {
        Self { saved_under: Some(heading), ..self }
    }

    /// An entry within this one, such as a table's row.
    pub(crate) fn inner(&self, key: &Key) -> Self {
        let inner = Self::new("", key).ids;
        let ids = self
            .ids
            .iter()
            .flat_map(|outer| inner.iter().map(move |inner| format!("{outer}.{inner}")));
        Self { ids: ids.take(100).collect(), ..self.clone() }
    }

    pub(crate) fn path(&self, keys: &str) -> String {
        let dot = if keys.is_empty() { "" } else { "." };
        [&self.section, ".", &self.ids[0], dot, keys].concat()
    }
}

/// FNV-1a. It is part of the save format, and must never change.
fn checksum(text: &str) -> u32 {
    let marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    marks.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Loader<'_> {
    /// A rule without its `once`, which choices and questions handle in their own ways.
    pub(crate) fn rule(
        &mut self,
        node: &Node<'_>,
        scope: &Scope,
        owner: &Owner,
        keys: &str,
        (kind, at): (PointKind, Span),
    ) -> Rule {
        let path = owner.path(keys);
        // Even a rule with nothing in it takes room.
        self.can_compile(6);
        Rule {
            condition: self.condition(node.get("if"), scope),
            spent: None,
            say: self.text(node.or_short("say"), scope, &format!("{path}.say")),
            body: self.script(node.get("do"), scope, &path),
            point: self.point(kind, &path, at),
        }
    }

    /// Gives a `once` rule the slot that remembers it.
    pub(crate) fn mark_once(
        &mut self,
        rule: &mut Rule,
        node: &Node<'_>,
        owner: &Owner,
        keys: &str,
        position: usize,
    ) {
        let Some(once) = node.field("once").filter(|_| node.is_set("once")) else { return };
        self.can_compile(16 + owner.ids.iter().map(|id| 1 + id.len() / 16).sum::<usize>());
        let heading = owner.saved_under.unwrap_or(&owner.section);
        let name = RuleName {
            owner: owner.ids.iter().map(|id| format!("{heading}.{id}")).collect(),
            path: keys.to_owned(),
            position,
            marks: ["if", "say", "do"]
                .map(|key| checksum(&node.strings(key).map(|(text, _)| text).collect::<String>())),
        };
        // A kind's `enter` is compiled for every room, and is spent for each on its own.
        let shared = self.marks.get(&once.span).copied().filter(|&slot| {
            matches!(&self.pack.slots[slot].meaning, Meaning::Spent(other) if **other == name)
        });
        let slot = shared.unwrap_or_else(|| {
            self.slot(Meaning::Spent(Box::new(name)), Type::CONDITION, Value::FALSE)
        });
        self.marks.insert(once.span, slot);
        rule.spent = Some(slot);
    }

    /// A string, a rule, or an array of those.
    pub(crate) fn rules(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
        owner: &Owner,
        keys: &str,
    ) -> Rules {
        let (mut rules, mut onces) = (Vec::<Rule>::new(), 0);
        let mut certain = None;
        for member in node.map_or(&[][..], Node::members) {
            if self.problems.has_given_up() {
                break;
            }
            self.allow(member, Some(member.span));
            self.check_is_prose(member);
            if let Some(earlier) = certain.take() {
                let help = "only the first rule that holds applies: give the earlier one an `if`, or move it last";
                let problem = crate::diagnostic::Diagnostic::new(
                    Code::NeverRuns,
                    member.span,
                    "this rule can never apply",
                    help,
                );
                self.problems.push(problem.also(earlier, "this one always does"));
            }
            let mut rule = self.rule(member, scope, owner, keys, (PointKind::Rule, member.span));
            self.mark_once(&mut rule, member, owner, keys, onces);
            onces += usize::from(rule.spent.is_some());
            let always = rule.condition.is_none() || member.is_set("if");
            certain = (always && rule.spent.is_none()).then_some(member.span);
            rules.push(rule);
        }
        rules.into()
    }

    fn reactions_of(
        &mut self,
        node: &Node<'_>,
        of_item: bool,
        owner: impl Fn(&Self) -> Owner,
    ) -> Reactions {
        let mut reactions = Vec::new();
        for (key, timing) in [("instead", Timing::Instead), ("after", Timing::After)] {
            for entry in node.entries(key) {
                let verb = self.names.verbs.get(&*entry.key).copied();
                match verb {
                    Some(verb) if self.pack.verbs[verb].is_meta() => {
                        let help =
                            format!("to replace it, give `[verbs.{}]` a `say` or `do`", entry.key);
                        self.error(
                            Code::UnknownVerb,
                            entry.span,
                            format!(
                                "`{}` is no action in the game, so it takes no rules",
                                entry.key
                            ),
                            help,
                        );
                    }
                    Some(verb) => {
                        self.pack.verbs[verb].authored = true;
                        if of_item {
                            self.check_takes_item(verb, entry.span);
                        }
                    }
                    None if entry.key == "any" => {}
                    None => self.unknown_verb(&entry.key, entry.span),
                }
                let scope = Scope::of_verb(verb.map(|verb| &self.pack.verbs[verb]));
                let rules = self.rules(
                    Some(&entry.node),
                    &scope,
                    &owner(self),
                    &format!("{key}.{}", entry.key),
                );
                reactions.push(Reaction { timing, verb, rules });
            }
        }
        reactions.sort_by_key(|reaction| reaction.verb.is_none());
        reactions
    }

    fn check_takes_item(&mut self, verb: VerbId, at: Span) {
        let verb = &self.pack.verbs[verb];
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
        self.error(Code::NeverRuns, at, message, help);
    }

    /// Warns of an `else` that nothing can lead to.
    pub(crate) fn check_else(&mut self, node: &Node<'_>) {
        let can_refuse = node.get("needs").or(node.get("key")).is_some();
        if let Some(otherwise) = node.field("else").filter(|_| !can_refuse) {
            let help = "`else` is said when `needs` is false: add `needs = \"…\"`. An `if` hides the whole entry";
            self.error(Code::NeverRuns, otherwise.span, "this is never said", help);
        }
    }

    /// A bare string is a rule's `say`, which is easily forgotten as `[scripts]` takes bare scripts.
    fn check_is_prose(&mut self, node: &Node<'_>) {
        let Some(text) =
            node.as_str().filter(|text| text.trim_start().starts_with(char::is_lowercase))
        else {
            return;
        };
        if crate::script::parse_script(text).is_ok() {
            let help = "a rule that is only a string says it. To run it, write `{ do = \"…\" }`";
            self.error(
                Code::NeverRuns,
                self.inside(node),
                "this script is shown to the player, and never runs",
                help,
            );
        }
    }

    /// Authors often write a rule for one of a verb's words, such as `get`, and not for its id.
    pub(crate) fn unknown_verb(&mut self, name: &str, span: Span) {
        let says = |verb: &&crate::pack::Verb| {
            // "get" is a word of `go` too, but only before a direction.
            let mut patterns =
                verb.patterns.iter().filter(|pattern| !pattern.blanks.has(Blank::Direction));
            patterns.any(|pattern| pattern.words().eq(name.split('_')))
        };
        let verbs =
            if self.speller.afford(self.pack.verbs.len() * 2, 0) { &*self.pack.verbs } else { &[] };
        match verbs.iter().find(says).map(|verb| verb.key.id.clone()) {
            Some(id) => self.error(
                Code::UnknownVerb,
                span,
                format!("`{name}` is one of the words of the verb `{id}`"),
                format!("write `{id}`: its rules apply to all its words"),
            ),
            None => self.unknown(Wanted::Verb, name, span, &["any"]),
        }
    }
}

pub(crate) fn reactions(loader: &mut Loader<'_>) {
    for (thing, entry) in loader.things.clone() {
        loader.subject = Some(thing);
        loader.pack.things[thing].reactions =
            loader.reactions_of(&entry.node, loader.pack.is_item(thing), |loader| {
                loader.owner(thing)
            });
    }
    loader.subject = None;
    for kind in loader.pack.kinds.ids() {
        if let Some(&entry) = loader.kinds.get(&kind) {
            let owner = |loader: &Loader<'_>| Owner::new("kinds", &loader.pack.kinds[kind].key);
            loader.pack.kinds[kind].reactions =
                loader.reactions_of(&entry.node, kind != KindId::ROOMS, owner);
        }
    }
    let pack = &mut loader.pack;
    let of_things = pack.things.iter().flat_map(|thing| &thing.reactions);
    let mut all = of_things.chain(pack.kinds.iter().flat_map(|kind| &kind.reactions));
    if all.any(|reaction| reaction.verb.is_none()) {
        pack.verbs.iter_mut().for_each(|verb| verb.authored |= verb.answers_to_any());
    }
}

pub(crate) fn each_turn(loader: &mut Loader<'_>) {
    for entry in loader.root.entries("each_turn") {
        let owner = Owner::new("each_turn", &loader.key(entry));
        let rules = loader.rules(Some(&entry.node), &Scope::default(), &owner, "");
        loader.pack.each_turn.push(rules);
    }
}
