//! The standard verbs, with whatever the pack overrides, and the pack's own.

use super::reporter::Reporter;
use crate::diagnostic::Code;
use crate::load::speller::listing;
use crate::load::toml::document::Documents;
use crate::load::toml::node::{Field, Node};
use crate::load::toml::source_map::SourceMap;
use crate::pack::{Behaviour, Fallback, Key, Standard, Verb};
use crate::value::{HashMap, IdVec, VerbId, limits};
use crate::words::{Blank, Blanks, Pattern, PatternError};

/// What each verb's id means.
#[derive(Default)]
pub(super) struct Verbs<'a> {
    pub(super) ids: HashMap<&'a str, VerbId>,
    pub(super) fallbacks: Vec<(VerbId, VerbId)>,
}

pub(super) fn declare<'a>(
    documents: &'a Documents<'a>,
    verbs: &mut IdVec<VerbId, Verb>,
    report: &mut Reporter,
) -> Verbs<'a> {
    let mut names = Verbs::default();
    let (standard, own) = (documents.standard.entries("verbs"), documents.pack.entries("verbs"));
    for (id, behaviour) in Behaviour::built_in() {
        let key = Key { id: id.into(), ..Key::default() };
        names.ids.insert(id, verbs.push(Verb { key, behaviour, ..Verb::default() }));
    }
    let mut ordinary_first: Vec<_> = standard.iter().collect();
    ordinary_first.sort_by_key(|entry| entry.node.is_set("standard"));
    for entry in ordinary_first {
        let id = *names.ids.entry(&entry.key).or_insert_with(|| verbs.push(Verb::default()));
        verbs[id].extra = entry.node.is_set("standard");
    }
    for entry in standard {
        let id = names.ids[&*entry.key];
        if let Some(fallback) = Fallback::of(&entry.key) {
            let on = names.ids[fallback.on];
            // The rules for `go` are about exits, so they apply only once an exit is taken.
            verbs[id].fallback = Some(on).filter(|&on| on != Standard::Go.id());
            verbs[id].swaps_things = fallback.swaps_things;
            names.fallbacks.push((id, on));
        }
        read(entry, &mut verbs[id], report);
    }
    for id in ["examine", "read", "talk", "ask", "tell"] {
        verbs[names.ids[id]].by_sight = true;
    }
    for entry in own {
        let known = names.ids.get(&*entry.key).copied();
        let is_extra = known.is_some_and(|id| verbs[id].extra);
        check_standard_key(entry, known.is_some(), report);
        let has_words = entry.node.strings("words").next().is_some();
        let is_new = has_words && !entry.node.is_set("standard");
        let id = match known {
            Some(id) if !(is_extra && is_new) => id,
            displaced => {
                displaced.inspect(|&id| verbs[id].key.id.clear());
                verbs.push(Verb::default())
            }
        };
        names.ids.insert(&entry.key, id);
        read(entry, &mut verbs[id], report);
    }
    for &(id, on) in &names.fallbacks {
        let entry = documents.pack.get("verbs").and_then(|all| all.get(&verbs[id].key.id));
        if entry.and_then(|entry| entry.get("free")).is_none() {
            verbs[id].free = verbs[on].free;
        }
    }
    names
}

/// The pack's entry comes after the standard one, and replaces each key that it has.
fn read(entry: &Field<'_>, verb: &mut Verb, report: &mut Reporter) {
    let (node, is_own) = (&entry.node, !report.sources.file(entry.span).standard);
    if entry.key == "any" {
        report.error(
            Code::ReservedWord,
            entry.span,
            "`any` is a reserved word: `instead.any` means every verb",
            "give the verb another id",
        );
    }
    verb.key = report.key(entry);
    let free = node.get("free").and_then(Node::as_bool).unwrap_or(verb.free);
    verb.named |= is_own && free != verb.free;
    verb.free = free;
    verb.secret = node.is_set("secret");
    verb.off = node.is_set("off");
    if has_default(node) {
        // A standard verb that only says something, such as `sing`, is not made the
        // pack's own by a new `say`.
        let reworded = !verb.is_built_in() && !verb.patterns.is_empty() && node.get("do").is_none();
        verb.own_default = is_own && !reworded;
        if !verb.is(Standard::Go) {
            verb.behaviour = Behaviour::Written;
        }
    }
    verb.authored |= verb.own_default;
    verb.named |= verb.own_default;
    words(entry, verb, report);
}

fn check_standard_key(entry: &Field<'_>, is_standard: bool, report: &mut Reporter) {
    if let Some(key) = entry.node.field("standard").filter(|_| !is_standard)
        && entry.node.is_set("standard")
    {
        let message = format!("there is no standard verb `{}`", entry.key);
        let help = "remove `standard` to make it a verb of your own";
        report.error(Code::UnknownVerb, key.span, message, help);
    }
}

pub(crate) fn has_default(node: &Node<'_>) -> bool {
    node.get("say").or(node.get("do")).is_some()
}

fn words(entry: &Field<'_>, verb: &mut Verb, report: &mut Reporter) {
    let standard_forms =
        verb.is_built_in().then(|| verb.forms.clone()).filter(|forms| !forms.is_empty());
    let mut patterns = std::mem::take(&mut verb.patterns);
    let had_words = !patterns.is_empty();
    if entry.node.get("words").is_some() {
        patterns.clear();
    }
    let (mistakes, kept) = (report.problems.len(), patterns.len());
    for (_, written) in entry.node.strings("words").chain(entry.node.strings("more_words")) {
        patterns.extend(pattern(written, standard_forms.as_deref(), report));
    }
    let unreadable = entry.node.is_invalid()
        || entry.node.get("words").is_some_and(Node::is_invalid)
        || report.damage.mentions("words");
    if patterns.is_empty() && mistakes == report.problems.len() && !unreadable && !verb.off {
        let help = if had_words {
            "to take the verb out of the game, write `off = true` in place of `words`".into()
        } else {
            format!("add, for instance, `words = [\"{} {{item}}\"]`", entry.key.replace('_', " "))
        };
        report.error(Code::MissingKey, entry.span, "a verb needs `words`", help);
    }
    if verb.swaps_things {
        check_has_both_things(entry, &patterns[kept..], report);
        patterns[kept..].iter_mut().for_each(swap_things);
    }
    if !report.sources.file(entry.span).standard {
        verb.own_patterns = patterns.len() - kept;
    }
    verb.set_patterns(patterns);
}

fn check_has_both_things(entry: &Field<'_>, patterns: &[Pattern], report: &mut Reporter) {
    if let Some(pattern) = patterns.iter().find(|pattern| !pattern.blanks.has(Blank::Other)) {
        let message = format!("`{}` needs an `{{item}}` and an `{{other}}`", pattern.written);
        let help = "use the blanks of its standard words, or write a verb of your own";
        report.error(Code::BadWords, entry.span, message, help);
    }
}

/// Exchanges `{item}` and `{other}`, if the pattern has both.
fn swap_things(pattern: &mut Pattern) {
    let swapped = pattern.fill(|blank| {
        let blank = match blank {
            Blank::Item => Blank::Other,
            Blank::Other => Blank::Item,
            blank => blank,
        };
        format!("{{{}}}", blank.name())
    });
    if let Ok(swapped) = Pattern::parse(&swapped) {
        *pattern = swapped;
    }
}

/// `forms` are the sets of blanks that the engine can act on, if the verb is the engine's.
fn pattern(node: &Node<'_>, forms: Option<&[Blanks]>, report: &mut Reporter) -> Option<Pattern> {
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
                && !report.sources.file(node.span).standard =>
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
                report.speller.suggest(&written[at.clone()], Blank::ALL.map(|(_, name)| name));
            (
                at.clone(),
                format!("`{}` is nothing that a player can fill in", &written[at]),
                close.unwrap_or_else(|| format!("the blanks are {}", blanks())),
            )
        }
        Err(PatternError::RepeatedBlank(at)) => {
            let help = if written[at.clone()].contains("item") {
                "a second thing is `{other}`"
            } else {
                "a command holds only one of these. Keep the first, and `goto` a scene whose `ask` gets the second"
            };
            (at, "this blank is used twice".into(), help.into())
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
    let span = SourceMap::new(&report.sources, node).span(&at);
    report.error(Code::BadWords, span, message, help);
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
