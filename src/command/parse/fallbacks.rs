//! Readings of last resort, for a command that fits no pattern as it stands.

use super::blanks::Filling;
use crate::command::lex::line::Line;
use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::reading::{Command, Details, Parsed, Problem, Reading};
use crate::command::resolve::fit::Fit;
use crate::command::resolve::nouns::Role;
use crate::game::{Action, Invocation};
use crate::pack::{Message, Standard, WordClass};
use crate::value::Thing;
use crate::words::{Blank, Blanks, Piece, is_near, split};

impl Parser<'_, '_> {
    /// "look north" and "examine the room": plain in meaning, so nothing is guessed.
    pub(super) fn idiom(&mut self, tokens: &[Token]) -> Option<Parsed> {
        // Help shows its examples in quotes, and some players type those too.
        if let [quotation @ Token { kind: TokenKind::Quoted, .. }] = tokens {
            let inner = self.line.unquoted(quotation, &self.pack.language);
            let is_plain =
                !inner.is_empty() && inner.iter().all(|token| token.kind != TokenKind::Quoted);
            return is_plain.then(|| self.single_command(&inner));
        }
        let (pack, in_room) = (self.pack, self.reader.state.scene().is_none());
        let simply = |verb: Standard| {
            Some(Ok(Command::One(Action::Do(Invocation::standard(verb, Thing::NOTHING)))))
        };
        for &(verb, pattern) in pack.lexicon.patterns_opening(&tokens[0].word) {
            if verb == Standard::Examine.id()
                && let [words @ .., Piece::Blank(_)] =
                    &pack.verbs[verb].patterns[pattern].pieces[..]
                && let Some((typed, rest)) = tokens.split_at_checked(words.len())
                && words
                    .iter()
                    .zip(typed)
                    .all(|(word, token)| matches!(word, Piece::Word(word) if *word == token.word))
            {
                if self.is_here(rest) {
                    return simply(Standard::Look);
                } else if in_room
                    && !rest.is_empty()
                    && (self.directions(rest).iter().any(|way| way.opposite().is_some())
                        || self.way_next_door(rest).is_some())
                {
                    return simply(Standard::Exits);
                } else if let Some(named) = self.after_direction(rest) {
                    let mut filling = Filling::default();
                    filling[Blank::Item as usize] = named;
                    return Some(self.fill(verb, tokens, &filling));
                }
            }
        }
        None
    }

    /// The thing in "up the chimney" and "out of the window".
    fn after_direction<'t>(&self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        let is_linking = |token: &Token| {
            token.is_function_word() || self.pack.lexicon.verb_words().contains(&token.word)
        };
        let (way, rest) = tokens.split_at_checked(1)?;
        let unlinked =
            rest.split_first().filter(|(first, _)| is_linking(first)).map(|(_, rest)| rest);
        [rest].into_iter().chain(unlinked).find(|named| {
            !named.is_empty() && self.is_direction(way) && self.names_something(named)
        })
    }

    /// Reads a name or a number that has no verb, and says whether it could.
    pub(super) fn read_alone(&mut self, tokens: &[Token], reading: &mut Reading<'_>) -> bool {
        let bare = self.without_fillers(tokens);
        let read = self.name_alone(bare).or_else(|| self.number_alone(bare));
        read.map(|read| (reading.command, reading.read_as) = read).is_some()
    }

    /// A thing's name alone examines it, and a room's name goes there.
    fn name_alone(&mut self, tokens: &[Token]) -> Option<(Parsed, Option<String>)> {
        if self.reader.state.scene().is_some() || tokens.iter().all(Token::is_function_word) {
            return None;
        }
        let role = |verb: Standard, blank| Role {
            verb: verb.id(),
            blank,
            command: tokens,
            other: Thing::NOTHING,
        };
        let (pack, found) = (self.pack, self.in_view(tokens));
        let examine = &pack.verbs[Standard::Examine.id()];
        if !found.is_empty() && examine.free && !examine.off {
            let item = self.choose(found, tokens, role(Standard::Examine, Blank::Item));
            let command = item.map(|item| {
                Command::One(Action::Do(Invocation::standard(Standard::Examine, item)))
            });
            let shown = command.as_ref().ok().map(|command| self.shown(command, tokens));
            return Some((command, shown));
        }
        let (room, command) = match self.way_to_room(tokens, role(Standard::Go, Blank::Room)) {
            // Where "go to" would ask which room, the name alone means the one next door.
            Err(Problem::Ask(_)) => self.way_next_door(tokens)?,
            way => way.ok()?,
        };
        if self.fit(room, tokens) < Some(Fit::Head) {
            return None;
        }
        let pattern = pack.verbs[Standard::Go.id()]
            .patterns
            .iter()
            .find(|pattern| pattern.blanks.has(Blank::Room))?;
        Some((Ok(command), Some(pattern.fill(|_| self.line.typed(tokens).to_owned()))))
    }

    /// "147" at a safe: a number alone is for the one verb that this room has a rule for, and that
    /// takes nothing else.
    fn number_alone(&mut self, tokens: &[Token]) -> Option<(Parsed, Option<String>)> {
        let (pack, state) = (self.pack, &*self.reader.state);
        let here = state.here().some().filter(|_| state.scene().is_none())?;
        let number = self.number(tokens).filter(|_| tokens[0].kind == TokenKind::Number)?;
        let takes_only_a_number = |form: &Blanks| form.has(Blank::Number) && form.count() == 1;
        let mut verbs = pack.verbs.entries().filter(|&(id, verb)| {
            verb.is_advertised()
                && verb.forms.iter().any(takes_only_a_number)
                && pack.reactions(here, id).any(|reaction| reaction.verb.is_some())
        });
        let (verb, _) = verbs.next().filter(|_| verbs.next().is_none())?;
        let alone = Invocation::new(verb, Thing::NOTHING, Thing::NOTHING);
        let command =
            Command::One(Action::Do(Invocation { number: Some(number.value()), ..alone }));
        let shown = self.shown(&command, tokens);
        Some((Ok(command), Some(shown)))
    }

    /// The command without the adjectives that a description, but no name, puts before its nouns.
    pub(super) fn without_description(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (here, mut kept) = (self.reader.state.here().some()?, tokens.to_vec());
        for at in (1..tokens.len().saturating_sub(1)).rev() {
            let pair = [tokens[at].word.clone(), tokens[at + 1].word.clone()];
            if tokens[at].is_function_word() || self.pack.lexicon.verb_words().contains(&pair[0]) {
                continue;
            }
            let named = self.in_view(&kept[at + 1..(at + 2).min(kept.len())]);
            if !named.is_empty()
                && !self.names_something(&tokens[at..at + 2])
                && named.iter().chain([&here]).any(|&thing| self.describes(thing, &pair))
            {
                kept.remove(at);
            }
        }
        (kept.len() < tokens.len()).then_some(kept)
    }

    /// "n n e" and "open box thne look": the first command, if the rest is plainly another.
    pub(super) fn split_run_on(
        &mut self,
        tokens: &[Token],
        from: usize,
        reading: &mut Reading<'_>,
    ) -> bool {
        let lexicon = &self.pack.lexicon;
        let is_way = |token: &Token| {
            lexicon.directions_called(&token.word).iter().any(|way| way.opposite().is_some())
        };
        let all_ways = tokens.len() > 1
            && tokens.iter().all(is_way)
            && (tokens.len() > 2
                || lexicon
                    .directions_called(&format!("{}{}", tokens[0].word, tokens[1].word))
                    .is_empty());
        let joins = |token: &Token| {
            let joiners = [WordClass::Then, WordClass::And]
                .into_iter()
                .flat_map(|class| self.pack.language.list(class));
            !self.means_something(token) && { joiners }
                .any(|word| is_near(&token.word, word) && self.is_plain_slip(&token.word, word))
        };
        let slip = || {
            (1..tokens.len().saturating_sub(1))
                .find(|&at| self.is_command_word(&tokens[at + 1].word) && joins(&tokens[at]))
        };
        let Some((end, next)) =
            all_ways.then_some((1, 1)).or_else(|| slip().map(|at| (at, at + 1)))
        else {
            return false;
        };
        let tokens = &tokens[..end];
        let mut first = Reading {
            command: self.single_command(tokens),
            typed: reading.typed,
            read_as: None,
            next: from + next,
        };
        if first.is_unrecognised() {
            self.guess(tokens, &mut first);
        }
        let Ok(command) = &first.command else { return false };
        first.read_as = first.read_as.or_else(|| Some(self.shown(command, tokens)));
        *reading = first;
        true
    }

    /// Replaces "not here" or "unknown verb" with a better message if the words are in a
    /// description or in the menu. Says whether it did, in which case no spelling is guessed.
    pub(super) fn explain_described_noun(&mut self, reading: &mut Reading<'_>) -> bool {
        let Err(Problem::Say(message, Details { words: typed, .. })) = &mut reading.command else {
            return false;
        };
        let is_alone = *message == Message::UnknownVerb && typed == reading.typed;
        if *message != Message::NotHere && !is_alone {
            return false;
        }
        let (pack, words) = (self.pack, split(typed));
        let is_plain = |word: &String| {
            pack.things_called(word).iter().all(|&thing| pack.is_room(thing))
                && pack.language.classes_of(word) & !WordClass::Here.bit() == 0
                && !pack.lexicon.verb_words().contains(word)
        };
        let here = self.reader.state.here().some().filter(|_| words.last().is_some_and(is_plain));
        // The thing last named has most likely just been examined.
        let last = Some(self.context.it).filter(|it| here.is_some() && self.scope.contains(it));
        if here.into_iter().chain(last).any(|thing| self.describes(thing, &words)) {
            *message = Message::OnlyDescribed;
        } else if !is_alone && words.last().is_some_and(|word| self.is_in_menu(word)) {
            *message = Message::NotNow;
        }
        matches!(*message, Message::OnlyDescribed | Message::NotNow)
    }

    /// For "oops lamp": the line that failed, with "lamp" in place of its first unknown word.
    pub(crate) fn correcting(&self, failed: &str) -> Option<String> {
        let (oops, mended) = self.line.tokens.split_first()?;
        if !oops.is(WordClass::Oops) || mended.is_empty() || self.is_command_word(&oops.word) {
            return None;
        }
        let failed = Line::new(failed, &self.pack.language).ok()?;
        let is_out_of_view = |token: &&Token| {
            token.kind == TokenKind::Word
                && !token.is_function_word()
                && !token.is(WordClass::Oops)
                && !self.pack.lexicon.verb_words().contains(&token.word)
                && !self.names_something(std::slice::from_ref(token))
        };
        let wrong = &failed.tokens.iter().find(is_out_of_view)?.bytes;
        Some(
            [&failed.text[..wrong.start], self.line.typed(mended), &failed.text[wrong.end..]]
                .concat(),
        )
    }
}
