//! Meta commands, such as `undo` and `restart`, which are no actions in the game.

use std::sync::Arc;

use super::{Host, Session};
use crate::command::{Command, Line};
use crate::pack::{Message, Meta, Standard};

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
            Meta::About => self.about(),
            Meta::Verbose | Meta::Brief => {
                self.memory.is_brief = verb == Meta::Brief;
                self.say(if self.memory.is_brief {
                    Message::NowBrief
                } else {
                    Message::NowVerbose
                });
            }
            Meta::Topics => self.list_topics(),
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
                self.say(Message::Goodbye);
                self.reply.quit = true;
            }
        }
        !self.reply.quit
    }

    fn back(&mut self, typed: &str) -> bool {
        let can_go =
            self.pack.allows_verb(&self.state, Standard::Go.id()) && self.state.ending().is_none();
        let is_lost = self.state.here().some().is_some_and(|here| self.pack.room(here).maze);
        match self.recall.previous_room.some().filter(|_| can_go && !is_lost) {
            Some(room) => return self.act(&Command::Travel(room), typed, None),
            None => self.say(Message::NoWayBack),
        }
        false
    }

    fn again(&mut self, host: &mut dyn Host) -> bool {
        // After a game of reflexes or on a board it means another game. Elsewhere that could throw away hours.
        let scene = self.state.ending().and(self.state.scene()).map(|it| &self.pack.scenes[it]);
        let has_options =
            scene.and_then(|it| it.ask.as_ref()).is_some_and(|it| it.options.is_some());
        if has_options || scene.is_some_and(|it| it.timer.is_some() && it.has_hotkeys()) {
            return self.restart(host);
        }
        let last = self.recall.last_command.clone();
        let line = Line::new(&last, &self.pack.language).ok().filter(|line| line.goes_on(0));
        // The same words can mean `again` itself in another place, or in an edited save.
        match line.as_ref().map(|line| self.parse(line, |parser| parser.read(0))) {
            Some(reading) if !matches!(reading.command, Ok(Command::Meta(verb, _)) if verb != Meta::Back) => {
                self.obey(reading, host)
            }
            _ => {
                self.say(Message::NothingToRepeat);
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
            self.say(if count == 0 { Message::NotANumber } else { nothing });
            return false;
        };
        let shown = if commands.len() <= 5 {
            commands.join(", ")
        } else {
            format!("{}, … {last}", commands[0])
        };
        self.reply.rewound = true;
        self.say(done.words(&shown));
        self.show_position();
        true
    }

    /// Shows where the player is, without anything happening.
    pub(super) fn show_position(&mut self) {
        self.reply.changed = true;
        self.narrate(|narrator, reader| {
            narrator.advance_variants = false;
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
        let mut fresh = Self {
            trace: self.trace.take(),
            log: self.log.take(),
            ..Self::new(Arc::clone(&self.pack), seed, rolls)
        };
        fresh.reply = super::Reply {
            text: self.reply.text.clone(),
            understood: self.reply.understood,
            rewound: self.reply.rewound,
            ..Default::default()
        };
        fresh.memory.is_brief = self.memory.is_brief;
        fresh.say(Message::Restarted);
        match fresh.open() {
            Ok(()) => *self = fresh,
            Err(fault) => {
                (self.trace, self.log, self.reply.fault) = (fresh.trace, fresh.log, Some(fault));
                self.say(Message::Fault);
            }
        }
        self.reply.fault.is_none()
    }
}
