//! Takes the verbs that have `off = true` out of the game.
//!
//! Such a verb keeps its definition, since the engine may still need it on the way to another:
//! walking through a door opens it even where `open` cannot be typed.

use super::code::compiler::Compiler;
use crate::load::toml::node::Field;
use crate::pack::{Message, Meta, Pack, Standard, WordClass};
use crate::value::{HashSet, OrderedSet};
use crate::words::{Pattern, split};

/// An entry with `off` and no words must name a verb that exists, or it would turn nothing off.
pub(super) fn check_ids(entries: &[Field<'_>], compiler: &mut Compiler<'_>) {
    for entry in entries {
        let verb = &compiler.pack.verbs[compiler.names.verbs[&*entry.key]];
        if verb.off && verb.key.span == entry.span && verb.forms.is_empty() && !verb.extra {
            compiler.lookup().unknown_verb(&entry.key, entry.span);
        }
    }
}

/// Takes the verbs that are off out of the `verbs` of each scene.
pub(super) fn remove_from_scenes(pack: &mut Pack) {
    let verbs = &pack.verbs;
    for scene in pack.scenes.iter_mut() {
        scene.verbs = scene.verbs.iter().copied().filter(|&verb| !verbs[verb].off).collect();
    }
}

pub(super) fn remove_words(pack: &mut Pack) {
    if !pack.verbs.iter().any(|verb| verb.off) {
        return;
    }
    if pack.verbs[Standard::Go.id()].off {
        for verb in pack.verbs.iter_mut().filter(|verb| verb.is_going() && verb.is_unasked()) {
            verb.off = true;
        }
    }
    if pack.verbs[Meta::Undo.id()].off {
        pack.verbs[Meta::Redo.id()].off = true;
        stop_mentioning_undo(pack);
    }
    remove_from_scenes(pack);
    let mut lost = OrderedSet::default();
    for verb in pack.verbs.iter_mut().filter(|verb| verb.off) {
        lost.extend(verb.patterns.iter().filter(|_| !verb.secret).filter_map(first_word));
        verb.set_patterns(Vec::new());
        verb.own_patterns = 0;
    }
    // A player who types `undo` must be told that there is none, and not have it read as a typo.
    let kept = pack.verbs.iter().flat_map(|verb| &verb.patterns).filter_map(first_word);
    let ways = pack.directions.iter().flat_map(|way| &way.words).flat_map(|words| split(words));
    let kept: HashSet<_> = kept.chain(ways).collect();
    for word in lost.iter().filter(|&word| !kept.contains(word)) {
        pack.language.add(WordClass::Unused, word);
    }
}

fn first_word(pattern: &Pattern) -> Option<String> {
    pattern.opening_word().map(str::to_owned)
}

/// A sentence that the pack has reworded is kept, unless the pack also gives its replacement.
fn stop_mentioning_undo(pack: &mut Pack) {
    const REPLACEMENTS: [(Message, Message); 3] = [
        (Message::AfterEnding, Message::AfterEndingNoUndo),
        (Message::MenuRunOut, Message::MenuRunOutNoUndo),
        (Message::HintUndo, Message::HintLost),
    ];
    for (message, replacement) in REPLACEMENTS {
        let is_standard = |it| pack.sources.file(pack.texts[pack.message(it)].span).standard;
        if is_standard(message) || !is_standard(replacement) {
            pack.messages[message.index()] = pack.message(replacement);
        }
    }
}
