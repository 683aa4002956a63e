//! Typos and shortened words. Only words that mean nothing are respelled, and only into words for
//! what is in view, so a guess never gives anything away. A guess is carried out only if it mends a
//! plain slip. Any other is offered.

use std::borrow::Cow;

use crate::command::lex::token::{Break, Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::phrasing::{line_for, without_ids};
use crate::command::question::Question;
use crate::command::reading::{Command, Problem, Reading};
use crate::game::Action;
use crate::pack::{Message, Meta, WordClass};
use crate::value::Thing;
use crate::words::is_near;

const MOST_WORDS: usize = 12;
const MOST_READINGS: usize = 100;
/// What a change counts for if it mends no plain slip: more than any number of those that do.
const DOUBTFUL: usize = MOST_WORDS + 1;

fn spelt_out(tokens: &[Token]) -> String {
    let word = |token: &Token| {
        format!("{}{}", if token.after == Break::Comma { ", " } else { " " }, token.word)
    };
    tokens.iter().map(word).collect::<String>().trim_start_matches([',', ' ']).to_owned()
}

fn is_drastic(command: &Command) -> bool {
    matches!(command, Command::Meta(Meta::Quit | Meta::Restart | Meta::Restore | Meta::Save, _))
}

impl<'p> Parser<'p, '_> {
    /// Replaces a failed reading with the one near match, or with a question about several.
    pub(super) fn guess(&mut self, tokens: &[Token], reading: &mut Reading<'_>) {
        if tokens.len() > MOST_WORDS {
            return;
        }
        let (mut found, mut question) = (Vec::<(Command, Vec<Token>)>::new(), None);
        let mut fewest = usize::MAX;
        let described = self.without_description(tokens).map(|tokens| (0, tokens));
        for (changes, respelled) in
            described.into_iter().chain(self.respellings(tokens).into_iter().skip(1))
        {
            let is_plain = changes < DOUBTFUL;
            match self.single_command(&respelled) {
                _ if changes > fewest || !is_plain && question.is_some() => break,
                _ if changes > 0 && self.gives_away_a_secret(tokens, &respelled) => {}
                // A verb that the game has no use for is not worth offering.
                Ok(Command::One(Action::Do(invocation)))
                    if !is_plain && self.pack.verbs[invocation.verb].is_unasked() => {}
                Ok(command) if found.iter().all(|(known, _)| *known != command) => {
                    fewest = changes;
                    found.push((command, respelled));
                }
                _ if !is_plain => {}
                Err(Problem::Ask(asked)) => question = question.or(Some(asked)),
                // With "exmaine moon", the moon is the more useful thing to hear about.
                Err(
                    problem @ Problem::Say(
                        Message::NotHere | Message::NotHereNow | Message::TooDark,
                        ..,
                    ),
                ) if matches!(reading.command, Err(Problem::Say(Message::UnknownVerb, ..)))
                    && respelled[1..]
                        .iter()
                        .zip(&tokens[1..])
                        .all(|(new, old)| new.word == old.word) =>
                {
                    reading.command = Err(problem);
                }
                _ => {}
            }
        }
        // An offer stays close to what was typed, so that the player sees which word is in doubt.
        let line = |(command, tokens): &(Command, Vec<Token>)| {
            if fewest < DOUBTFUL { self.shown(command, tokens) } else { spelt_out(tokens) }
        };
        let mut lines: Vec<_> = found.iter().map(line).collect();
        match (&mut found[..], question) {
            ([], None) => {}
            ([], Some(question)) => reading.command = Err(Problem::Ask(question)),
            ([(command, _)], _) if fewest >= DOUBTFUL || is_drastic(command) => {
                reading.command = Err(Problem::quoting(Message::DidYouMean, &lines[0]));
            }
            ([(command, _)], _) => {
                (reading.command, reading.read_as) = (Ok(command.clone()), lines.pop());
            }
            (several, _) => {
                let choices: Vec<_> = self
                    .menu()
                    .iter()
                    .filter(|line| {
                        several.iter().any(|(command, _)| *command == Command::One(line.action()))
                    })
                    .cloned()
                    .collect();
                let question = if choices.len() == several.len() {
                    Question::which_choice(self.menu(), &choices)
                } else {
                    Question::which_line(lines)
                };
                reading.command = Err(Problem::Ask(question));
            }
        }
    }

    pub(super) fn shown(&mut self, command: &Command, tokens: &[Token]) -> String {
        let exact = if let Command::One(action @ (Action::Do(_) | Action::Go(_))) = command {
            Some(line_for(&mut self.reader, *action))
        } else {
            None
        };
        let named = exact.map(|line| without_ids(self.pack, &line));
        named.filter(|line| !line.contains('#')).unwrap_or_else(|| spelt_out(tokens))
    }

    /// The words as typed, then every way to respell them, those with the fewest changes first.
    fn respellings(&mut self, tokens: &[Token]) -> Vec<(usize, Vec<Token>)> {
        let in_view = self.words_in_view(tokens);
        let mut all = vec![(0, tokens.to_vec())];
        for (at, token) in tokens.iter().enumerate() {
            let earlier = all.len();
            for word in self.candidates(token, &in_view) {
                let cost = if self.is_plain_slip(&token.word, &word) { 1 } else { DOUBTFUL };
                for from in 0..earlier.min(MOST_READINGS.saturating_sub(all.len())) {
                    let (changes, mut respelled) = all[from].clone();
                    respelled[at] = token.respelled(&word, &self.pack.language);
                    all.push((changes + cost, respelled));
                }
            }
        }
        all.sort_by_key(|(changes, _)| *changes);
        all
    }

    /// Whether what was typed is no real word, and is another cut short or fumbled.
    pub(super) fn is_plain_slip(&self, typed: &str, word: &str) -> bool {
        (word.starts_with(typed) || self.pack.is_finger_slip(typed, word))
            && !self.pack.is_real_word(typed)
    }

    /// The words of the menu, of what is in view, of this room's exits, and of visited rooms.
    fn words_in_view(&mut self, tokens: &[Token]) -> Vec<Cow<'p, str>> {
        let (pack, menu) = (self.pack, self.menu().to_vec());
        let mut things: Vec<Thing> = self.scope.to_vec();
        let mut words: Vec<Cow<'p, str>> =
            menu.iter().flat_map(|line| self.words_of(line)).map(Cow::Owned).collect();
        if let Some(here) = self.reader.state.here().some() {
            let listed = pack.room(here).exits.iter().filter(|exit| {
                exit.to.is_some()
                    && exit.direction.opposite().is_none()
                    && self.reader.is_there(exit)
            });
            words.extend(
                listed
                    .flat_map(|exit| &pack.directions[exit.direction].words)
                    .flat_map(|name| crate::words::split(name))
                    .map(Cow::Owned),
            );
            let names_room = |&(verb, pattern): &(_, usize)| {
                pack.verbs[verb].patterns[pattern].blanks.has(crate::words::Blank::Room)
            };
            // This walks the visited rooms, so it is kept for a command that may be about one.
            if tokens.iter().any(|token| !self.means_something(token))
                && tokens
                    .iter()
                    .any(|token| pack.lexicon.patterns_opening(&token.word).iter().any(names_room))
            {
                let rooms = crate::command::route::known_rooms(&mut self.reader);
                things.extend(rooms.filter(|&room| self.knows_room(room)));
            }
        }
        for thing in things {
            match pack.things[thing].changing_name {
                None => words.extend(pack.naming(thing).words.iter().map(Cow::from)),
                Some(_) => words.extend(self.naming(thing).words.iter().cloned().map(Cow::from)),
            }
        }
        words.sort_unstable();
        words.dedup();
        words
    }

    /// Whether a word can open a command.
    pub(in crate::command) fn is_command_word(&self, word: &str) -> bool {
        let lexicon = &self.pack.lexicon;
        !lexicon.patterns_opening(word).is_empty() || !lexicon.directions_called(word).is_empty()
    }

    /// Whether the pack or its language knows a word, which is then no typo.
    pub(super) fn means_something(&self, token: &Token) -> bool {
        token.kind != TokenKind::Word
            || token.is_function_word()
            || token.is(WordClass::Unused) && token.bytes == self.line.tokens[0].bytes
            || self.pack.lexicon.is_verb_word(&token.word)
            || !self.pack.things_called(&token.word).is_empty()
    }

    /// Whether a word can only be a slip for one that opens a command.
    pub(in crate::command) fn is_misspelt_verb(&mut self, token: &Token) -> bool {
        if self.means_something(token) {
            return false;
        }
        let in_view = self.words_in_view(&[]);
        let near = self.candidates(token, &in_view);
        near.iter().any(|word| self.is_command_word(word) && self.is_plain_slip(&token.word, word))
            && near.iter().all(|word| in_view.binary_search(&word.into()).is_err())
    }

    fn candidates(&self, token: &Token, in_view: &[Cow<'_, str>]) -> Vec<String> {
        let (pack, typed) = (self.pack, token.word.as_str());
        if token.kind != TokenKind::Word
            || token.is_function_word()
            || in_view.binary_search(&typed.into()).is_ok()
        {
            return Vec::new();
        }
        let (in_menu, verb_words) =
            (self.reader.state.scene().is_some(), pack.lexicon.verb_words());
        let (is_known, length) = (self.means_something(token), typed.chars().count());
        let may_be_short =
            if in_menu { length >= 2 } else { length >= 3 && !verb_words.contains(typed) };
        let near = |word: &&Cow<'_, str>| {
            may_be_short && word.starts_with(typed) || !is_known && is_near(typed, word)
        };
        let mut words: Vec<_> = in_view.iter().filter(near).map(ToString::to_string).collect();
        if is_known {
            return words;
        }
        // Two commands run together, as in "inventoryx", are not a slip for the first.
        let glued = |word: &str| {
            typed.strip_prefix(word).is_some_and(|rest| {
                self.is_command_word(word) && self.is_command_word(rest) && !word.ends_with(rest)
            })
        };
        // Two letters changing places are a slip even in the shortest word, as in "pick pu".
        let swapped = |word: &str| length == 2 && word.chars().eq(typed.chars().rev());
        let small = [
            WordClass::All,
            WordClass::Except,
            WordClass::Filler,
            WordClass::Article,
            WordClass::And,
            WordClass::It,
            WordClass::Them,
        ]
        .into_iter()
        .flat_map(|class| pack.language.list(class))
        // Correcting a word to an article or a filler would drop it from the command, so that needs
        // the same letters: "thin" in "take thin key" does not become "this".
        .filter(|word| {
            let is_empty = pack.language.is(WordClass::Article, word)
                || pack.language.is(WordClass::Filler, word) && word.len() < 6;
            !is_empty
                || word.len() == typed.len() && word.chars().all(|letter| typed.contains(letter))
        });
        let mut verbs: Vec<_> = verb_words
            .iter()
            .filter(|word| !pack.language.is(WordClass::Article, word))
            .chain(small)
            .filter(|word| (is_near(typed, word) || swapped(word)) && !glued(word))
            .collect();
        // "tak" is "take" cut short before it is "talk" with a letter missing.
        if verbs.iter().any(|word| word.starts_with(typed) && self.is_command_word(word)) {
            verbs.retain(|word| word.starts_with(typed));
        }
        if length > 2 && !verbs.iter().any(|word| self.is_command_word(word)) {
            verbs.extend(verb_words.iter().filter(|word| word.starts_with(typed)));
        }
        verbs.sort_unstable();
        verbs.dedup();
        words.extend(verbs.into_iter().cloned());
        words
    }
}
