//! Tab completion. It offers only what the player can see, or has been shown.

use std::collections::BTreeSet;

use super::Session;
use crate::game::Reader;
use crate::pack::{Standard, Verb, WordClass};
use crate::value::{HashSet, Thing};
use crate::words::{Blank, Piece, markup, split};

/// Bytes of narration that may wait to be split into words.
const BACKLOG: usize = 1 << 16;

/// The words that have been on the screen.
#[derive(Default)]
pub(crate) struct SeenWords {
    words: HashSet<String>,
    unread: String,
}

impl SeenWords {
    pub(crate) fn add(&mut self, marked: &str) {
        markup::push_plain(&mut self.unread, marked);
        self.unread.push('\n');
        if self.unread.len() > BACKLOG {
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        self.words.extend(split(&std::mem::take(&mut self.unread)));
    }

    fn has(&self, phrase: &str) -> bool {
        split(phrase).iter().all(|word| self.words.contains(word))
    }
}

/// Where the word at the end of `typed` starts, and all that could stand in its place.
pub(crate) fn complete(
    session: &mut Session,
    seen_words: &mut SeenWords,
    typed: &str,
) -> (usize, Vec<String>) {
    seen_words.catch_up();
    let is_break = |letter: char| letter.is_whitespace() || ".,;".contains(letter);
    let start = typed.trim_end_matches(|letter| !is_break(letter)).len();
    let (word, language) = (typed[start..].to_lowercase(), &session.pack.language);
    let sentence = typed[..start].rsplit(['.', ';']).next().unwrap_or_default().to_lowercase();
    let before: Vec<_> = sentence.split_whitespace().collect();
    let before =
        before.rsplit(|word| language.is(WordClass::Then, word)).next().unwrap_or_default();

    let (mut found, (commands, names)) =
        (BTreeSet::new(), phrases(session, seen_words, before.first().copied()));
    let mut offer = |words: &[&str]| {
        let rest = words.join(" ");
        if !rest.is_empty() && rest.starts_with(&word) {
            found.insert(rest + " ");
        }
    };
    for command in &commands {
        let words: Vec<_> = command.split_whitespace().collect();
        // Verbs complete one word at a time, so that `look` is offered as well as `look at`.
        words.strip_prefix(before).and_then(|rest| rest.get(..1)).map(&mut offer);
    }
    let in_menu = session.scene().is_some();
    for name in names.iter().filter(|_| !before.is_empty() || in_menu && !word.is_empty()) {
        let words: Vec<_> = name.split_whitespace().collect();
        for at in (0..words.len())
            .filter(|&at| !word.is_empty() || at == 0 || before.last() == Some(&words[at - 1]))
        {
            offer(&words[at..]);
        }
    }
    (start, found.into_iter().collect())
}

/// What can open a command, and what can follow one that `verb` opens, in lower case.
fn phrases(
    session: &mut Session,
    seen_words: &SeenWords,
    verb: Option<&str>,
) -> (Vec<String>, Vec<String>) {
    let (pack, is_over) = (std::sync::Arc::clone(&session.pack), session.state.ending().is_some());
    let (mut commands, mut names) = (Vec::new(), Vec::new());
    for (id, verb) in pack.verbs.entries().filter(|(_, verb)| verb.is_advertised()) {
        if verb.is_meta() || !is_over && (verb.free || pack.allows_verb(&session.state, id)) {
            commands.extend(openings(verb, seen_words));
        }
    }
    if !is_over {
        for line in session.menu() {
            let label = markup::plain(&line.label);
            let words = label.split(|c: char| !c.is_alphanumeric() && !"-'’".contains(c));
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            commands.push(words.join(" "));
            names.extend(words.into_iter().filter(|word| word.len() > 2).map(str::to_owned));
        }
        let in_room = session.scene().is_none();
        let mut reader = session.reader();
        let here = reader.state.here().some().filter(|_| in_room);
        for exit in pack.exits_of(here.unwrap_or_default()) {
            if exit.to.is_some() && reader.is_there(exit) {
                let name = &pack.directions[exit.direction].words[0];
                commands.extend(
                    pack.verbs[Standard::Go.id()]
                        .patterns
                        .iter()
                        .take(2)
                        .map(|pattern| pattern.fill(|_| name.clone())),
                );
            }
        }
        let patterns = verb.map_or(&[][..], |verb| pack.lexicon.patterns_opening(verb));
        if patterns.iter().any(|&(id, at)| pack.verbs[id].patterns[at].blanks.has(Blank::Room)) {
            let visited: Vec<_> =
                pack.all_rooms().filter(|&room| reader.world().visited(room)).collect();
            names.extend(
                visited.into_iter().filter_map(|room| known_name(&mut reader, seen_words, room)),
            );
        }
        names.extend(things_in_scope(session, seen_words).into_iter().map(|(_, name)| name));
    }
    let lower = |all: Vec<String>| all.iter().map(|phrase| phrase.to_lowercase()).collect();
    (lower(commands), lower(names))
}

/// The things that a command could name now, each with a name that the player has been shown.
pub(super) fn named_things(
    session: &mut Session,
    seen_words: &mut SeenWords,
) -> Vec<(Thing, String)> {
    seen_words.catch_up();
    things_in_scope(session, seen_words)
}

fn things_in_scope(session: &mut Session, seen_words: &SeenWords) -> Vec<(Thing, String)> {
    let (mut reader, mut things) = (session.reader(), Vec::<Thing>::new());
    let lit = reader.lit();
    reader.world().scope(lit, &mut things);
    let items = things.into_iter().filter(|&thing| thing >= Thing::FIRST_ITEM);
    items.filter_map(|item| Some((item, known_name(&mut reader, seen_words, item)?))).collect()
}

/// Scenery is never listed, and a room may have been too dark to name.
fn known_name(reader: &mut Reader<'_>, seen_words: &SeenWords, thing: Thing) -> Option<String> {
    let (pack, name) = (reader.pack, reader.name(thing));
    let (identity, is_listed) =
        (&pack.things[thing], pack.is_item(thing) && !pack.item(thing).scenery);
    if is_listed || seen_words.has(&name) {
        return Some(name.into_owned());
    }
    identity.aliases.iter().find(|alias| seen_words.has(alias)).cloned()
}

/// A verb's words up to the first blank: of its first pattern, and of the others that it shares a
/// first word with. An author's verb that needs no thing may be a magic word.
fn openings<'a>(verb: &'a Verb, seen_words: &'a SeenWords) -> impl Iterator<Item = String> + 'a {
    let is_common =
        !verb.own_default && !verb.authored || verb.is_built_in() || verb.takes(Blank::Item);
    let first = verb.patterns.iter().find_map(|pattern| match pattern.pieces.first() {
        Some(Piece::Word(word)) => Some(word.as_str()),
        _ => None,
    });
    let patterns = verb.patterns.iter().filter(move |pattern| pattern.words().next() == first);
    let opening = |pattern: &crate::words::Pattern| {
        pattern.written.split('{').next().unwrap_or_default().trim().to_owned()
    };
    patterns.map(opening).enumerate().filter_map(move |(at, words)| {
        let is_known = is_common && (at == 0 || verb.is_built_in()) || seen_words.has(&words);
        is_known.then_some(words)
    })
}
