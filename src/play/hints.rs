//! Puts the [`Host`]'s hint into words: first a nudge, and the command itself if asked again.

use super::sentence::Sentence;
use super::{Aim, Hint, Host, Position, Session};
use crate::command::{Command, Line, line_to_show, read_exactly};
use crate::game::Action;
use crate::pack::Message;
use crate::value::Thing;

impl Session {
    pub(super) fn hint(&mut self, host: &mut dyn Host) {
        if !self.pack.header.hints {
            return self.say(Message::HintsOff);
        } else if !self.pack.has_win() {
            return self.say(Message::HintNoGoal);
        }
        let turns = self.history.done.iter().rev().map(|turn| &turn.changes[..]).collect();
        let put_back = self.put_back.as_ref().filter(|(_, dice)| *dice == self.dice);
        let put_back = put_back.map_or(&[][..], |(draws, _)| draws);
        match host.hint(&Position { pack: &self.pack, state: &self.state, turns, put_back }) {
            Hint::Step { command, .. } if self.recall.nudged => {
                let command = self.as_shown(command);
                self.say(Message::HintCommand.words(&command));
            }
            Hint::Step { command, aim } => {
                let nudge = aim
                    .and_then(|aim| self.nudge_towards(&aim))
                    .unwrap_or_else(|| self.nudge_at(&command));
                self.narrate(|narrator, reader| narrator.line(reader, nudge));
                self.recall.nudged = true;
            }
            Hint::Gamble { command, odds: Some(odds) } => {
                // Rounding must not turn a risk into a certainty, nor a hope into none.
                let percent = if odds > 1.0 - 1e-9 {
                    100.0
                } else {
                    ((odds * 1000.0).round() / 10.0).clamp(0.1, 99.9)
                };
                let command = self.as_shown(command);
                self.say(Message::HintOdds.words(&command).list(&percent.to_string()));
            }
            Hint::Gamble { command, odds: None } => {
                let command = self.as_shown(command);
                self.say(Message::HintLuck.words(&command));
            }
            Hint::Lost { undo: Some(turns) } => self.say(Message::HintUndo.number(turns)),
            Hint::Lost { undo: None } => self.say(Message::HintLost),
            Hint::Hidden => self.say(Message::HintHidden),
            Hint::SeemsLost => self.say(Message::HintSeemsLost),
            Hint::Unknown if self.state.ending().is_some() => self.say(Message::GameOver),
            Hint::Unknown => self.say(Message::HintUnknown),
        }
    }

    /// The solver names a choice by its id, which is not for the player to read.
    fn as_shown(&mut self, command: String) -> String {
        match read_exactly(&mut self.reader(), &command) {
            Some(Command::One(choice @ Action::Choose(..))) => {
                line_to_show(&mut self.reader(), choice)
            }
            _ => command,
        }
    }

    fn nudge_towards(&self, aim: &Aim) -> Option<Sentence<'static>> {
        let (Aim::Item(id) | Aim::Room(id)) = aim;
        let thing = self.pack.thing_named(id)?;
        match aim {
            Aim::Item(_) => self.pack.is_item(thing).then(|| Message::HintThing.item(thing)),
            Aim::Room(_) => {
                let is_named =
                    self.pack.is_room(thing) && self.memory.knows_name(&self.pack, thing);
                is_named.then(|| Message::HintRoom.room(thing))
            }
        }
    }

    fn nudge_at(&mut self, command: &str) -> Sentence<'static> {
        let reading = Line::new(command, &self.pack.language)
            .ok()
            .map(|line| self.parse(&line, |parser| parser.read(0).command));
        let (message, item) = match reading {
            Some(Ok(Command::One(Action::Go(_)))) => (Message::HintMove, Thing::NOTHING),
            Some(Ok(Command::One(Action::Do(it))))
                if let Some(order) = self.pack.verbs[it.verb].order =>
            {
                (Message::HintThing, order.person)
            }
            Some(Ok(Command::One(action))) if let Some(item) = action.item().some() => {
                (Message::HintThing, item)
            }
            _ => (Message::HintHere, Thing::NOTHING),
        };
        message.item(item)
    }
}
