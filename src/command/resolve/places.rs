//! Directions and rooms, as a command names them.

use super::fit::Fit;
use super::nouns::{Role, Things, prefer};
use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem};
use crate::game::Action;
use crate::pack::{Message, Standard, WordClass};
use crate::value::{DirectionId, Thing};

impl Parser<'_, '_> {
    pub(in crate::command) fn directions(&self, tokens: &[Token]) -> &[DirectionId] {
        let lexicon = &self.pack.lexicon;
        let called = |tokens: &[Token]| match tokens {
            [only] => lexicon.directions_called(&only.word),
            [first, ..] if tokens.len() <= 8 && lexicon.opens_direction(&first.word) => lexicon
                .directions_called(
                    &tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" "),
                ),
            _ => &[],
        };
        match called(tokens) {
            [] if tokens.len() > 1 && tokens[0].is(WordClass::Article) => called(&tokens[1..]),
            found => found,
        }
    }

    pub(in crate::command) fn is_direction(&self, tokens: &[Token]) -> bool {
        !self.directions(tokens).is_empty()
    }

    /// The exit of this room that some words name.
    pub(in crate::command) fn exit_called(&self, tokens: &[Token]) -> Option<DirectionId> {
        let here = self
            .reader
            .state
            .here()
            .some()
            .filter(|_| self.pack.allows_verb(self.reader.state, Standard::Go.id()))?;
        self.directions(tokens)
            .iter()
            .copied()
            .find(|&direction| self.pack.room(here).exit(direction).is_some())
    }

    /// Whether some words are for the room that the player is in, or for its floor.
    pub(in crate::command) fn is_here(&self, tokens: &[Token]) -> bool {
        let Some((last, rest)) = tokens.split_last() else { return false };
        let named = |here| self.lit && self.fit(here, tokens) >= Some(Fit::Head);
        self.reader.state.here().some().is_some_and(|here| {
            last.is(WordClass::Here) && rest.iter().all(|token| token.is(WordClass::Article))
                || named(here)
        })
    }

    /// The room that some words name and the command that goes there: a visited room, or else one
    /// that the description says is next door.
    pub(in crate::command) fn way_to_room(
        &mut self,
        tokens: &[Token],
        role: Role<'_>,
    ) -> Result<(Thing, Command), Problem> {
        match self.room(tokens, role) {
            Ok(room) => Ok((room, Command::Travel(room))),
            Err(problem @ Problem::Ask(_)) => Err(problem),
            Err(problem) => self.way_next_door(tokens).ok_or(problem),
        }
    }

    /// "go to" a room, or to where a thing was last seen.
    pub(in crate::command) fn go_to(&mut self, tokens: &[Token], role: Role<'_>) -> Parsed {
        let problem = match self.way_to_room(tokens, role) {
            Ok((_, command)) => return Ok(command),
            Err(problem @ Problem::Ask(_)) => return Err(problem),
            Err(problem) => problem,
        };
        let in_view = self.in_view(tokens);
        if !in_view.is_empty() {
            return Err(Problem::about(Message::RightHere, self.choose(in_view, tokens, role)?));
        }
        let mut things = self.anywhere(tokens);
        things.retain(|thing| (self.context.last_place)(*thing) != Thing::NOTHING);
        if things.is_empty() {
            return Err(problem);
        }
        let thing = self.choose(things, tokens, role)?;
        match (self.context.last_place)(thing) {
            room if self.pack.is_room(room) && room != self.reader.state.here() => {
                Ok(Command::Travel(room))
            }
            _ => Err(self.not_here(thing)),
        }
    }

    /// Whether the player has been in a room and, if it can be dark, has seen its name.
    pub(in crate::command) fn knows_room(&self, room: Thing) -> bool {
        self.reader.world().visited(room)
            && (self.pack.room(room).dark.is_none() || (self.context.seen)(room))
    }

    /// The one exit to a room that the words name, if the description gives that room's name.
    /// Returns the room, and the command that takes the exit.
    pub(in crate::command) fn way_next_door(
        &mut self,
        tokens: &[Token],
    ) -> Option<(Thing, Command)> {
        let (pack, here) = (self.pack, self.reader.state.here().some()?);
        let mut ways = Vec::new();
        for exit in pack.room(here).exits.iter().filter(|_| !pack.room(here).maze) {
            if let Some(to) = exit.to.filter(|&to| self.fit(to, tokens).is_some())
                && self.reader.is_there(exit)
                && self.describes(here, &self.naming(to).names[0].clone())
            {
                ways.push((to, Command::One(Action::Go(exit.direction))));
            }
        }
        ways.pop().filter(|_| ways.is_empty())
    }

    /// A room. One that has not been visited can be named only for a pack's own verb, and is
    /// never offered in a question.
    pub(in crate::command) fn room(
        &self,
        tokens: &[Token],
        role: Role<'_>,
    ) -> Result<Thing, Problem> {
        let visited = |room| self.knows_room(room);
        let mut rooms: Things = self.anywhere(tokens);
        rooms.retain(|thing| {
            self.pack.is_room(*thing) && (visited(*thing) || role.verb != Standard::Go.id())
        });
        prefer(&mut rooms, |room| self.fit(room, tokens) == Some(Fit::Exact));
        if rooms.len() > 1 {
            rooms.retain(|room| visited(*room));
        }
        if rooms.is_empty() {
            Err(Problem::plain(Message::NoRoute))
        } else {
            self.choose(rooms, tokens, role)
        }
    }
}
