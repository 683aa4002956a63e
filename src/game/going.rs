//! Exits, their locks and doors, and arriving in a room.

use super::machine::{Flow, Machine};
use super::scenes::ARRIVAL_STEPS;
use super::{Deed, Dice, Event, Sink};
use crate::pack::{Exit, Lock, Message, Standard, Timing};
use crate::value::{DirectionId, Slot, Thing};

const NONE: Thing = Thing::NOTHING;

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    pub(super) fn go(&mut self, direction: DirectionId) -> Flow {
        let pack = self.pack;
        if !pack.allows_verb(self.state, Standard::Go.id()) {
            return self.refuse(Message::NotNow, NONE, NONE);
        }
        let exit = self.state.here().some().and_then(|here| pack.room(here).exit(direction));
        let Some(exit) = exit else { return self.refuse(Message::NoWay, NONE, NONE) };
        if !self.is_there(exit)? {
            return self.refuse(Message::NoWay, NONE, NONE);
        }
        let deed = Deed { room: exit.to.unwrap_or_default(), ..Deed::standard(Standard::Go, NONE) };
        if self.react(Timing::Instead, deed)? {
            return Ok(());
        }
        self.require(exit.needs.as_deref(), exit.otherwise, Message::WayBlocked)?;
        if !self.pass_lock(exit)? {
            return Ok(());
        }
        if let Some(rule) = &exit.rule {
            self.fire(rule)?;
        }
        let Some(room) = exit.to else { return Ok(()) };
        self.enter_room(room)?;
        self.react(Timing::After, deed).map(drop)
    }

    /// Whether an exit's `if` holds.
    pub(super) fn is_there(&mut self, exit: &Exit) -> Flow<bool> {
        exit.rule.as_ref().map_or(Ok(true), |rule| self.applies(rule))
    }

    /// Unlocks and opens what is in the way. `false` if a rule of the door's kept it shut.
    fn pass_lock(&mut self, exit: &Exit) -> Flow<bool> {
        match exit.lock {
            Some(Lock::Key { key, locked }) if self.state.is(locked) => {
                if !self.world().has(key) {
                    self.decline(exit.otherwise, Message::WayLocked)?;
                }
                self.state.set(locked, 0);
                self.tell(Message::UnlockWay, key, NONE)?;
            }
            Some(Lock::Door(door)) if self.world().is_closed(door) => {
                self.perform(Deed::standard(Standard::Open, door))?;
                return Ok(!self.world().is_closed(door));
            }
            Some(Lock::Door(door)) => return self.unlock_first(door),
            _ => {}
        }
        Ok(true)
    }

    pub(super) fn enter_room(&mut self, room: Thing) -> Flow {
        self.spend(ARRIVAL_STEPS, self.pack.things[room].key.span)?;
        self.drop_scene();
        self.state.set(Slot::HERE, room.value());
        // `enter` and the description can tell a first visit, but the visit counts even if `enter`
        // sends the player elsewhere.
        let flow =
            self.fire_first(&self.pack.room(room).enter).and_then(|_| self.look(Event::Arrive));
        self.state.set(self.pack.layout.visited(room), 1);
        flow
    }

    pub(super) fn look(&mut self, event: Event) -> Flow {
        if let Some(here) = self.state.here().some().filter(|_| self.state.scene().is_none())
            && self.lit()?
        {
            self.proofread(self.pack.things[here].text)?;
        }
        self.emit(event)
    }
}
