//! The standard verbs, with whatever the pack overrides, and the pack's own.

use super::names::listing;
use crate::diagnostic::Code;
use crate::load::compile::code::rules::Owner;
use crate::load::compile::code::{Scope, Spelling};
use crate::load::compile::compiler::Loader;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Behaviour, Key, PointKind, Standard, Verb};
use crate::value::limits;
use crate::words::{Blank, Blanks, Pattern, PatternError};

pub(crate) fn declare(loader: &mut Loader<'_>) {
    let (standard, own) = (loader.standard.entries("verbs"), loader.root.entries("verbs"));
    let engine = Behaviour::built_in();
    for (id, built_in) in
        engine.chain(standard.iter().chain(own).map(|entry| (&*entry.key, Behaviour::Written)))
    {
        if !loader.names.verbs.contains_key(id) {
            let verb = Verb {
                key: Key { id: id.into(), ..Key::default() },
                behaviour: built_in,
                ..Verb::default()
            };
            loader.names.verbs.insert(id, loader.pack.verbs.push(verb));
        }
    }
    // The pack's entry comes second, and replaces each key that it has.
    for entry in standard.iter().chain(own) {
        let (id, node) = (loader.names.verbs[&*entry.key], &entry.node);
        let is_own = !loader.pack.sources.file(entry.span).standard;
        if entry.key == "any" {
            loader.error(
                Code::ReservedWord,
                entry.span,
                "`any` is a reserved word: `instead.any` means every verb",
                "give the verb another id",
            );
        }
        let key = loader.key(entry);
        let verb = &mut loader.pack.verbs[id];
        verb.key = key;
        verb.free = node.get("free").and_then(Node::as_bool).unwrap_or(verb.free);
        if has_default(node) {
            // A polite answer in other words is still only a polite answer.
            let reworded =
                !verb.is_built_in() && !verb.patterns.is_empty() && node.get("do").is_none();
            verb.own_default = is_own && !reworded;
            if !verb.is(Standard::Go) {
                verb.behaviour = Behaviour::Written;
            }
        }
        verb.authored |= verb.own_default;
        words(loader, entry);
    }
}

fn has_default(node: &Node<'_>) -> bool {
    node.get("say").or(node.get("do")).is_some()
}

fn words(loader: &mut Loader<'_>, entry: &Field<'_>) {
    let id = loader.names.verbs[&*entry.key];
    let standard_forms = loader.pack.verbs[id]
        .is_built_in()
        .then(|| loader.pack.verbs[id].forms.clone())
        .filter(|forms| !forms.is_empty());
    let mut patterns = std::mem::take(&mut loader.pack.verbs[id].patterns);
    if entry.node.get("words").is_some() {
        patterns.clear();
    }
    let mistakes = loader.problems.len();
    for (_, written) in entry.node.strings("words").chain(entry.node.strings("more_words")) {
        patterns.extend(pattern(loader, written, standard_forms.as_deref()));
    }
    let unreadable = entry.node.is_invalid()
        || entry.node.get("words").is_some_and(Node::is_invalid)
        || loader.damage.mentions("words");
    if patterns.is_empty() && mistakes == loader.problems.len() && !unreadable {
        let help =
            format!("add, for instance, `words = [\"{} {{item}}\"]`", entry.key.replace('_', " "));
        loader.error(Code::MissingKey, entry.span, "a verb needs `words`", help);
    }
    let verb = &mut loader.pack.verbs[id];
    verb.forms.clear();
    for pattern in &patterns {
        if !verb.forms.contains(&pattern.blanks) {
            verb.forms.push(pattern.blanks);
        }
    }
    verb.patterns = patterns;
}

/// `forms` are the sets of blanks that the engine can act on, if the verb is the engine's.
fn pattern(loader: &mut Loader<'_>, node: &Node<'_>, forms: Option<&[Blanks]>) -> Option<Pattern> {
    let written = node.as_str()?;
    let blanks = || listing(["{item}", "{other}", "{room}", "{number}", "{topic}"], "and");
    let whole = 0..written.len();
    let (at, message, help) = match Pattern::parse(written) {
        _ if written.chars().count() > limits::NAME_CHARS => (
            whole,
            "these words are too long".into(),
            format!("keep them within {} characters", limits::NAME_CHARS),
        ),
        Ok(pattern) if forms.is_some_and(|forms| !forms.contains(&pattern.blanks)) => (
            whole,
            "this standard verb cannot act on these blanks".into(),
            "use the blanks of its standard words, or give the verb a `say` or `do`".into(),
        ),
        Ok(pattern)
            if forms.is_none()
                && pattern.blanks.has(Blank::Direction)
                && !loader.pack.sources.file(node.span).standard =>
        {
            (
                whole,
                "only `go` takes a `{direction}`".into(),
                "add these words to `[verbs.go]` as `more_words`".into(),
            )
        }
        Ok(_) if let Some((at, name)) = misbracketed_blank(written) => {
            (at, "a blank takes curly brackets".into(), format!("write `{{{name}}}`"))
        }
        Ok(pattern) => return Some(pattern),
        Err(PatternError::Unclosed(at)) => {
            (at, "this `{` is never closed".into(), "add `}`".into())
        }
        Err(PatternError::UnknownBlank(at)) => {
            let close =
                loader.speller.suggest(&written[at.clone()], Blank::ALL.map(|(_, name)| name));
            (
                at.clone(),
                format!("`{}` is nothing that a player can fill in", &written[at]),
                close.unwrap_or_else(|| format!("the blanks are {}", blanks())),
            )
        }
        Err(PatternError::RepeatedBlank(at)) => {
            (at, "this blank is used twice".into(), "a second thing is `{other}`".into())
        }
        Err(PatternError::TooManyBlanks) => (
            whole,
            format!("these words have more than {} blanks", Pattern::MOST_BLANKS),
            "ask for the rest in a scene".into(),
        ),
        Err(PatternError::OtherWithoutItem) => (
            whole,
            "there is an `{other}` but no `{item}`".into(),
            "the first thing is `{item}`".into(),
        ),
        Err(PatternError::NoWords) => (
            whole,
            "there is no word here for the player to type".into(),
            "write a word before the blanks, as in `pour {item}`".into(),
        ),
    };
    let span = Spelling::new(&loader.pack.sources, node).span(&at);
    loader.error(Code::BadWords, span, message, help);
    None
}

/// `[item]` or `<item>`, as other engines write it.
fn misbracketed_blank(written: &str) -> Option<(std::ops::Range<usize>, &'static str)> {
    let open = written.find(['[', '<', '('])?;
    let close = open + written[open..].find([']', '>', ')'])?;
    let inside = &written[open + 1..close];
    let is_noun = ["noun", "object", "something", "thing"].contains(&inside);
    let named = Blank::ALL.iter().map(|&(_, name)| name).find(|name| *name == inside);
    named.or(is_noun.then_some("item")).map(|name| (open..close + 1, name))
}

pub(crate) fn define(loader: &mut Loader<'_>) {
    for entry in loader.standard.entries("verbs").iter().chain(loader.root.entries("verbs")) {
        let id = loader.names.verbs[&*entry.key];
        if !has_default(&entry.node) {
            continue;
        }
        if id == Standard::Go.id() {
            loader.error(
                Code::ConflictingKeys,
                entry.span,
                "`go` cannot be given a `say` or `do`",
                "write `instead.go` on a room, or on `rooms` under `[kinds]`",
            );
        }
        let verb = &loader.pack.verbs[id];
        let (scope, owner) = (Scope::of_verb(Some(verb)), Owner::new("verbs", &verb.key));
        let rule = loader.rule(&entry.node, &scope, &owner, "", (PointKind::Rule, entry.span));
        loader.pack.verbs[id].default = Box::new([rule]);
    }
}
