//! Matches a command against the verbs' patterns.

use std::cmp::Reverse;

use super::blanks::Filling;
use super::secrets::may_ask_for_rest;
use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::{Command, Parsed, Problem};
use crate::command::resolve::nouns::Role;
use crate::game::Action;
use crate::pack::{Message, Standard, WordClass};
use crate::value::{Thing, VerbId};
use crate::words::{Blank, Piece};

/// How near a failed reading came. The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    needs_only_an_answer: bool,
    words_matched: usize,
    filled_every_blank: bool,
    /// "get" asks what, not where; "go to attic" is about a room, not a direction.
    wants_no_direction: bool,
    /// "enter crate" is refused as a way to go, not answered as "go to crate" is.
    is_about_the_verb: bool,
    is_main_pattern: bool,
    pieces_left: Reverse<usize>,
}

struct Attempt<'t> {
    tokens: &'t [Token],
    verb: VerbId,
    pattern: usize,
    /// Whether to look at patterns that the words only begin. That waits until all have failed.
    unfinished: bool,
    nearest: Option<(Nearness, Problem)>,
}

impl Attempt<'_> {
    fn note(&mut self, nearness: Nearness, problem: Problem) {
        if self.nearest.as_ref().is_none_or(|(best, _)| nearness > *best) {
            self.nearest = Some((nearness, problem));
        }
    }
}

impl Parser<'_, '_> {
    pub(super) fn verb(&mut self, tokens: &[Token]) -> Parsed {
        let (pack, first) = (self.pack, &tokens[0]);
        if let Some(parsed) = (first.kind == TokenKind::Id).then(|| self.by_ids(tokens)).flatten() {
            return parsed;
        }
        let opening = if first.kind == TokenKind::Id {
            &[]
        } else {
            pack.lexicon.patterns_opening(&first.word)
        };
        let unworded = pack.lexicon.patterns_opening("");
        let mut attempt =
            Attempt { tokens, verb: VerbId(0), pattern: 0, unfinished: false, nearest: None };
        // An exit of this room called "ladder" or "leave" wins over a verb with that word.
        if let Some(direction) = self.exit_called(tokens).filter(|_| !self.is_pack_verb(opening)) {
            return Ok(Command::One(Action::Go(direction)));
        }
        let has_place = tokens.iter().skip(1).any(|token| token.is(WordClass::Locative));
        // In "look up cats in the book", the "in" is a pattern's before it is a noun phrase's.
        for (reads_places, unfinished) in [(false, false), (true, false), (true, true)] {
            self.reads_places = reads_places;
            if reads_places && !unfinished {
                if !has_place || matches!(attempt.nearest, Some((_, Problem::Ask(_)))) {
                    continue;
                }
                attempt.nearest = None;
            }
            for &(verb, pattern) in opening.iter().chain(unworded) {
                if pack.allows_verb(self.reader.state, verb) {
                    (attempt.verb, attempt.pattern, attempt.unfinished) =
                        (verb, pattern, unfinished);
                    if let Some(command) =
                        self.match_pieces(&mut attempt, (0, 0), Filling::default())
                    {
                        return Ok(command);
                    }
                }
            }
        }
        // Half of a secret command is answered as if the game did not have it.
        let opening: Vec<_> =
            opening.iter().copied().filter(|&(verb, _)| !pack.verbs[verb].secret).collect();
        let allowed = |&&(verb, _): &&(VerbId, usize)| pack.allows_verb(self.reader.state, verb);
        Err(match attempt.nearest {
            Some((_, problem)) => problem,
            None if self.reader.state.scene().is_some()
                && (opening.is_empty() || !opening.iter().all(|pattern| allowed(&pattern))) =>
            {
                // With a word of the menu in it, the command is more likely a choice put another way.
                let is_barred = !opening.is_empty()
                    && !tokens
                        .iter()
                        .any(|token| !token.is_function_word() && self.is_in_menu(&token.word));
                Problem::plain(if is_barred { Message::NotNow } else { Message::NoSuchChoice })
            }
            None if opening.is_empty() && first.is(WordClass::Oops) => {
                Problem::plain(Message::NothingToCorrect)
            }
            None if opening.is_empty() && self.is_direction(&tokens[..1]) => {
                Problem::listing(Message::NotUnderstood, first.word.clone())
            }
            None if opening.is_empty() => {
                let message = if first.is(WordClass::Unused) {
                    Message::UnusedVerb
                } else {
                    Message::UnknownVerb
                };
                Problem::quoting(message, self.line.typed(&tokens[..1]))
            }
            None => {
                let shown = opening.iter().filter(allowed).rev().take(3).map(|&(verb, pattern)| {
                    pack.verbs[verb].patterns[pattern].fill(|_| "…".into())
                });
                Problem::listing(Message::NotUnderstood, shown.collect::<Vec<_>>().join(", "))
            }
        })
    }

    fn is_pack_verb(&self, patterns: &[(VerbId, usize)]) -> bool {
        patterns.iter().any(|&(verb, pattern)| {
            self.pack.verbs[verb].own_default
                && self.pack.verbs[verb].patterns[pattern].blanks.count() == 0
        })
    }

    /// Matches the rest of a pattern against the rest of the words, trying each length for a blank.
    fn match_pieces<'t>(
        &mut self,
        attempt: &mut Attempt<'t>,
        (piece, at): (usize, usize),
        mut filling: Filling<'t>,
    ) -> Option<Command> {
        let (pattern, tokens) =
            (&self.pack.verbs[attempt.verb].patterns[attempt.pattern], attempt.tokens);
        let words = |pieces: &[Piece]| {
            pieces.iter().filter(|piece| matches!(piece, Piece::Word(_))).count()
        };
        match (pattern.pieces.get(piece), tokens.get(at)) {
            (None, None) if !attempt.unfinished => {
                match self.fill(attempt.verb, tokens, &filling) {
                    Ok(command) => return Some(command),
                    // A pattern without words, such as "{direction}", matches any line, so its
                    // failure is not worth reporting.
                    Err(_) if words(&pattern.pieces) == 0 && !self.is_direction(tokens) => {}
                    Err(problem) => {
                        let nearness = Nearness {
                            needs_only_an_answer: matches!(problem, Problem::Ask(_)),
                            words_matched: words(&pattern.pieces),
                            filled_every_blank: true,
                            wants_no_direction: !pattern.blanks.has(Blank::Direction),
                            is_about_the_verb: !matches!(
                                problem,
                                Problem::Say(Message::RightHere, ..)
                            ),
                            ..Nearness::default()
                        };
                        attempt.note(nearness, problem);
                    }
                }
            }
            (Some(Piece::Word(word)), Some(token)) if *word == token.word => {
                return self.match_pieces(attempt, (piece + 1, at + 1), filling);
            }
            (Some(&Piece::Blank(blank)), Some(_)) => {
                let shortest =
                    if piece + 1 == pattern.pieces.len() { tokens.len() } else { at + 1 };
                for end in shortest..=tokens.len() {
                    filling[blank as usize] = &tokens[at..end];
                    if let Some(command) = self.match_pieces(attempt, (piece + 1, end), filling) {
                        return Some(command);
                    }
                }
            }
            (Some(_), None)
                if attempt.unfinished
                    && words(&pattern.pieces[..piece]) > 0
                    && may_ask_for_rest(&self.pack.verbs[attempt.verb], pattern, piece)
                    && !self.pack.verbs[attempt.verb].is_meta() =>
            {
                self.note_unfinished(attempt, piece, &filling);
            }
            _ => {}
        }
        None
    }

    /// The words ran out at this piece of the pattern, so the next blank can be asked for.
    fn note_unfinished(&self, attempt: &mut Attempt<'_>, piece: usize, filling: &Filling<'_>) {
        let (verb, command) = (attempt.verb, attempt.tokens);
        let pattern = &self.pack.verbs[verb].patterns[attempt.pattern];
        let (done, left) = pattern.pieces.split_at(piece);
        let nearness = Nearness {
            words_matched: done.iter().filter(|piece| matches!(piece, Piece::Word(_))).count(),
            wants_no_direction: verb != Standard::Go.id() && !self.pack.verbs[verb].extra,
            is_main_pattern: attempt.pattern == 0,
            pieces_left: Reverse(left.len()),
            ..Nearness::default()
        };
        if attempt.nearest.as_ref().is_some_and(|(best, _)| nearness <= *best) {
            return;
        }
        let bytes = command[0].bytes.start..command[command.len() - 1].bytes.end;
        let Some(question) = Question::what(&self.line.as_read(command, bytes), pattern, piece)
        else {
            return;
        };
        let role = |blank| Role { verb, blank, command, other: Thing::NOTHING };
        let unknown = [Blank::Item, Blank::Other]
            .into_iter()
            .filter(|&blank| !filling[blank as usize].is_empty())
            .filter_map(|blank| self.things(filling[blank as usize], role(blank)).err())
            .find(|problem| matches!(problem, Problem::Say(..)));
        let problem = match unknown {
            // The words so far are no whole command, so the pattern is the thing to suggest.
            Some(Problem::Say(Message::NotUnderstood, _)) => {
                Problem::listing(Message::NotUnderstood, pattern.fill(|_| "…".into()))
            }
            unknown => unknown.unwrap_or(Problem::Ask(question)),
        };
        attempt.note(nearness, problem);
    }
}
