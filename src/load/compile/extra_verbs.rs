//! Fits the extra verbs around the pack, once it is known which of them the pack names.
//!
//! A pack that names none plays as if there were only the ordinary verbs, but for the replies to
//! lines that those do not cover.

use crate::load::resolve::names::Names;
use crate::load::resolve::verbs::has_default;
use crate::load::toml::document::Documents;
use crate::load::toml::node::Node;
use crate::pack::{Fallback, Pack, Standard, Verb};
use crate::value::{HashSet, VerbId};
use crate::words::{Pattern, split};

pub(super) fn settle(documents: &Documents<'_>, names: &Names<'_>, pack: &mut Pack) {
    for &(verb, fallback) in &names.fallbacks {
        let entry_of = |verb: VerbId| documents.pack.get("verbs")?.get(&pack.verbs[verb].key.id);
        let entries = Entries { verb: entry_of(verb), fallback: entry_of(fallback) };
        let needs_people = Fallback::of(&pack.verbs[verb].key.id).is_some_and(|it| it.needs_people);
        let is_asked_for = pack.verbs[verb].named || entries.verb.is_some();
        if needs_people && pack.people.is_empty() && !is_asked_for {
            pack.verbs[verb].set_patterns(Vec::new());
        } else if fallback == Standard::Go.id() {
            share_with_go(pack, verb, entries);
        } else {
            fall_back(pack, verb, fallback, entries);
        }
    }
    yield_words(pack);
}

/// What the pack has under `[verbs]` for an extra verb and for its fallback.
#[derive(Clone, Copy)]
struct Entries<'a> {
    verb: Option<&'a Node<'a>>,
    fallback: Option<&'a Node<'a>>,
}

impl Entries<'_> {
    /// Whether the pack has replaced the fallback's words, and so wants none of the standard ones.
    fn drops_words(self) -> bool {
        self.verb.is_none() && self.fallback.is_some_and(|entry| entry.get("words").is_some())
    }
}

/// The pack has a verb of its own with this one's id.
fn is_displaced(verb: &Verb) -> bool {
    verb.key.id.is_empty()
}

/// `enter` and `climb` have some of their words in common with `go`, which reads them first. Once
/// the pack names such a verb, the words are that verb's alone, so that a door can have rules for it.
fn share_with_go(pack: &mut Pack, verb: VerbId, entries: Entries<'_>) {
    if pack.verbs[verb].named || pack.verbs[verb].off || entries.verb.is_some_and(has_default) {
        let taken: Vec<_> = pack.verbs[verb].patterns.iter().map(|it| it.pieces.clone()).collect();
        pack.verbs[Standard::Go.id()].retain_standard(|it| !taken.contains(&it.pieces));
        pack.allow_in_scenes(verb, Standard::Go.id());
    } else if entries.drops_words() {
        pack.verbs[verb].set_patterns(Vec::new());
    }
}

fn fall_back(pack: &mut Pack, id: VerbId, fallback_id: VerbId, entries: Entries<'_>) {
    let (verb, fallback) = (&pack.verbs[id], &pack.verbs[fallback_id]);
    let is_fallback_changed = fallback.named || entries.fallback.is_some();
    let acts_as_fallback =
        !entries.verb.is_some_and(has_default) && (is_fallback_changed || verb.default.is_empty());
    if acts_as_fallback && !verb.named && entries.verb.is_none() || is_displaced(verb) {
        // Nothing tells the two apart, so the words simply become the fallback's.
        let patterns = std::mem::take(&mut pack.verbs[id].patterns);
        pack.verbs[id].forms.clear();
        if !entries.drops_words() {
            let fallback = &mut pack.verbs[fallback_id];
            let (mut all, at) = (std::mem::take(&mut fallback.patterns), fallback.own_patterns);
            all.splice(all.len() - at..all.len() - at, patterns);
            fallback.set_patterns(all);
        }
        return;
    }
    let Verb { behaviour, authored, own_default, named, .. } = *fallback;
    let verb = &mut pack.verbs[id];
    verb.authored |= authored;
    // With words or a reply of its own, it is another way to reach the fallback's rules.
    verb.named |= named;
    if acts_as_fallback {
        (verb.acts_as_fallback, verb.behaviour, verb.own_default) = (true, behaviour, own_default);
    }
    pack.allow_in_scenes(id, fallback_id);
}

/// Takes from the unasked verbs the words that the pack uses for its own verbs and exits. Otherwise
/// `dig` would get a polite answer in a pack whose own `dig {item}` should ask what.
fn yield_words(pack: &mut Pack) {
    let mut taken: HashSet<String> = HashSet::new();
    for verb in pack.verbs.iter() {
        let own = &verb.patterns[verb.patterns.len() - verb.own_patterns..];
        taken.extend(own.iter().filter_map(Pattern::opening_word).map(str::to_owned));
    }
    // A word such as "look" opens many verbs, so one more use of it takes it from none.
    for verb in pack.verbs.iter().filter(|verb| !verb.extra) {
        let standard = &verb.patterns[..verb.patterns.len() - verb.own_patterns];
        for word in standard.iter().filter_map(Pattern::opening_word) {
            taken.remove(word);
        }
    }
    let ways = pack.directions.iter().filter(|way| !crate::pack::COMPASS.contains(&&*way.id));
    let exits: HashSet<_> = ways.flat_map(|way| &way.words).map(|words| split(words)).collect();
    let is_exit = |pattern: &Pattern| {
        !exits.is_empty()
            && pattern.blanks.count() == 0
            && exits.contains(&pattern.words().map(str::to_owned).collect::<Vec<_>>())
    };
    for verb in pack.verbs.iter_mut().filter(|verb| verb.extra) {
        if is_displaced(verb) {
            verb.set_patterns(Vec::new());
        } else if verb.is_unasked() && verb.fallback.is_none() {
            verb.retain_standard(|it| {
                !is_exit(it) && it.opening_word().is_none_or(|it| !taken.contains(it))
            });
        }
    }
}
