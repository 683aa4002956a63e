//! The commands that act on the play and not in the game.

use std::sync::Arc;

use super::narrate::NO_WORDS;
use super::{Hint, Host, Position, Session};
use crate::command::{Command, Line};
use crate::game::{Action, Invocation};
use crate::pack::{Message, Meta, Standard};
use crate::value::Thing;

/// The name of a save that was given none.
const DEFAULT_SAVE: &str = "default";

/// A save's name as hosts get it, or `None` if it could be taken for a path.
pub(crate) fn save_name(typed: &str) -> Option<String> {
    use unicode_normalization::UnicodeNormalization as _;
    let name: String =
        typed.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect();
    let allowed = |c: char| {
        c.is_alphanumeric()
            || " -_".contains(c)
            || unicode_normalization::char::is_combining_mark(c)
    };
    // A file's name has 255 bytes at most, and a letter that another folds to is written in threefold.
    let bytes = |c: char| {
        c.len_utf8()
            * if caseless::default_case_fold_str(&c.to_string()).chars().eq([c]) { 1 } else { 3 }
    };
    let fits = name.chars().count() <= 60 && name.chars().map(bytes).sum::<usize>() <= 240;
    (fits && name.chars().all(allowed))
        .then(|| if name.is_empty() { DEFAULT_SAVE.into() } else { name })
}

impl Session {
    /// Says whether the rest of the line should be carried out.
    pub(super) fn meta(
        &mut self,
        verb: Meta,
        argument: &str,
        typed: &str,
        host: &mut dyn Host,
    ) -> bool {
        match verb {
            Meta::Help => self.help(),
            Meta::Map => self.map(),
            Meta::Hint => self.hint(host),
            Meta::Back => return self.back(typed),
            Meta::Again => return self.again(host),
            Meta::Undo => {
                return self.rewind(
                    argument,
                    Self::undo,
                    [Message::Undone, Message::NothingToUndo],
                );
            }
            Meta::Redo => {
                return self.rewind(
                    argument,
                    Self::redo,
                    [Message::Redone, Message::NothingToRedo],
                );
            }
            Meta::Save => return self.store(argument, host),
            Meta::Restore => return self.fetch(argument, host),
            Meta::Saves => {
                let list = self.list_of_saves(&host.names());
                self.narrate(|narrator, _| narrator.verbatim(&list));
            }
            Meta::Restart => return self.restart(host),
            Meta::Quit => {
                self.say(Message::Goodbye, NO_WORDS);
                self.reply.quit = true;
            }
        }
        !self.reply.quit
    }

    fn back(&mut self, typed: &str) -> bool {
        let can_go =
            self.pack.allows_verb(&self.state, Standard::Go.id()) && self.state.ending().is_none();
        match self.recall.previous_room.some().filter(|_| can_go) {
            Some(room) => return self.act(&Command::Travel(room), typed, None),
            None => self.say(Message::NoWayBack, NO_WORDS),
        }
        false
    }

    fn again(&mut self, host: &mut dyn Host) -> bool {
        let last = self.recall.last_command.clone();
        let line = Line::new(&last, &self.pack.language).ok().filter(|line| line.goes_on(0));
        // The same words can mean `again` itself in another place, or in an edited save.
        match line.as_ref().map(|line| self.parse(line, |parser| parser.read(0))) {
            Some(reading) if !matches!(reading.command, Ok(Command::Meta(verb, _)) if verb != Meta::Back) => {
                self.obey(reading, host)
            }
            _ => {
                self.say(Message::NothingToRepeat, NO_WORDS);
                false
            }
        }
    }

    fn rewind(
        &mut self,
        count: &str,
        once: fn(&mut Self) -> Option<String>,
        [done, nothing]: [Message; 2],
    ) -> bool {
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(0) };
        let commands: Vec<_> = (0..count).map_while(|_: u64| once(self)).collect();
        let Some(last) = commands.last() else {
            self.say(if count == 0 { Message::NotANumber } else { nothing }, NO_WORDS);
            return false;
        };
        let shown = if commands.len() <= 5 {
            commands.join(", ")
        } else {
            format!("{}, … {last}", commands[0])
        };
        self.reply.rewound = true;
        self.say(done, [&shown, ""]);
        self.show_position();
        true
    }

    /// Shows where the player is, without anything happening.
    pub(super) fn show_position(&mut self) {
        self.reply.changed = true;
        self.narrate(|narrator, reader| {
            narrator.afresh = false;
            narrator.space();
            match reader.state.ending().map(|ending| &reader.pack.endings[ending]) {
                Some(ending) => {
                    ending.text.map_or(Ok(()), |text| narrator.paragraph(reader, text))?;
                    narrator.verdict(reader, ending.outcome)
                }
                None => narrator.tell(reader, crate::game::Event::Look),
            }
        });
    }

    fn restart(&mut self, host: &mut dyn Host) -> bool {
        let (seed, rolls) =
            host.fresh_seed().map_or((self.seed, &self.first_rolls[..]), |seed| (seed, &[]));
        let mut fresh =
            Self { trace: self.trace.take(), ..Self::new(Arc::clone(&self.pack), seed, rolls) };
        fresh.reply = super::Reply {
            text: self.reply.text.clone(),
            understood: self.reply.understood,
            rewound: self.reply.rewound,
            ..Default::default()
        };
        fresh.say(Message::Restarted, NO_WORDS);
        match fresh.open() {
            Ok(()) => *self = fresh,
            Err(fault) => {
                (self.trace, self.reply.fault) = (fresh.trace, Some(fault));
                self.say(Message::Fault, NO_WORDS);
            }
        }
        self.reply.fault.is_none()
    }

    fn store(&mut self, typed: &str, host: &mut dyn Host) -> bool {
        let name = save_name(typed).ok_or_else(|| self.message(Message::BadSaveName, NO_WORDS));
        let stored = name.and_then(|name| host.store(&name, &self.save()).map(|()| name));
        match &stored {
            Ok(name) => self.say(Message::Saved, [name, ""]),
            Err(why) => self.say(Message::NotSaved, [&crate::words::markup::printable(why), ""]),
        }
        stored.is_ok()
    }

    fn list_of_saves(&mut self, names: &[String]) -> String {
        let list = self.narrate(|narrator, reader| narrator.list(reader, names, Message::ListAnd));
        self.message(if names.is_empty() { Message::NoSaves } else { Message::Saves }, ["", &list])
    }

    fn no_such_save(&mut self, name: &str, names: &[String]) -> String {
        let why = self.message(Message::NoSuchSave, [name, ""]);
        if names.is_empty() { why } else { format!("{why}\n{}", self.list_of_saves(names)) }
    }

    fn fetch(&mut self, typed: &str, host: &mut dyn Host) -> bool {
        let restored = self.fetch_named(typed, host);
        if let Err(why) = &restored {
            self.say(Message::NotRestored, [why, ""]);
        }
        restored.is_ok()
    }

    /// Restores a save that the host keeps, or says in the pack's words why it cannot.
    pub(super) fn fetch_named(&mut self, typed: &str, host: &mut dyn Host) -> Result<(), String> {
        let name = save_name(typed).ok_or_else(|| self.message(Message::BadSaveName, NO_WORDS))?;
        let fetched =
            host.fetch(&name).map_err(|why| crate::words::markup::printable(&why).into_owned())?;
        let save = fetched.ok_or_else(|| self.no_such_save(&name, &host.names()))?;
        let announcement = self.message(Message::Restored, [&name, ""]);
        self.take_over(&save, &announcement).map_err(|error| self.reason(&error))
    }

    /// For `--load`: the same, in place of [`begin`](Self::begin).
    pub(crate) fn begin_from(
        &mut self,
        name: &str,
        host: &mut dyn Host,
    ) -> Result<super::Reply, String> {
        self.fetch_named(name, host)?;
        self.reply.understood = true;
        Ok(self.finish(true))
    }

    fn hint(&mut self, host: &mut dyn Host) {
        if !self.pack.header.hints {
            return self.say(Message::HintsOff, NO_WORDS);
        } else if !self.pack.has_win() {
            return self.say(Message::HintNoGoal, NO_WORDS);
        }
        let turns = self.history.done.iter().rev().map(|turn| &turn.changes[..]).collect();
        match host.hint(&Position { pack: &self.pack, state: &self.state, turns }) {
            Hint::Step { command } if self.recall.nudged => {
                self.say(Message::HintCommand, [&command, ""]);
            }
            Hint::Step { command } => self.nudge(&command),
            Hint::Gamble { command, odds: Some(odds) } => {
                // Rounding must not turn a risk into a certainty, nor a hope into none.
                let percent = if odds > 1.0 - 1e-9 {
                    100.0
                } else {
                    ((odds * 1000.0).round() / 10.0).clamp(0.1, 99.9)
                };
                self.say(Message::HintOdds, [&command, &percent.to_string()]);
            }
            Hint::Gamble { command, odds: None } => self.say(Message::HintLuck, [&command, ""]),
            Hint::Lost { undo: Some(turns) } => self.say_count(Message::HintUndo, turns, NO_WORDS),
            Hint::Lost { undo: None } => self.say(Message::HintLost, NO_WORDS),
            Hint::Unknown if self.state.ending().is_some() => self.say(Message::GameOver, NO_WORDS),
            Hint::Unknown => self.say(Message::HintUnknown, NO_WORDS),
        }
    }

    fn nudge(&mut self, command: &str) {
        let reading = Line::new(command, &self.pack.language)
            .ok()
            .map(|line| self.parse(&line, |parser| parser.read(0).command));
        let (message, item) = match reading {
            Some(Ok(Command::One(Action::Go(_)))) => (Message::HintMove, Thing::NOTHING),
            Some(Ok(Command::One(
                Action::Do(Invocation { item, .. }) | Action::Choose(_, item),
            ))) if item != Thing::NOTHING => (Message::HintThing, item),
            _ => (Message::HintHere, Thing::NOTHING),
        };
        self.narrate(|narrator, reader| narrator.line(reader, message, item, NO_WORDS));
        self.recall.nudged = true;
    }
}
