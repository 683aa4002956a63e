//! Exits, their locks and doors, and arriving in a room.

use super::machine::{Machine, Run, Stop};
use super::scenes::ARRIVAL_STEPS;
use super::{Dice, Event, Invocation, Sink};
use crate::pack::{Exit, Lock, Message, Standard, Timing, UNLOCK_FIRST, Underway};
use crate::value::{DirectionId, Slot, Thing, Value};

const NONE: Thing = Thing::NOTHING;

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    pub(super) fn go(&mut self, direction: DirectionId) -> Run {
        if !self.pack.allows_verb(self.state, Standard::Go.id()) {
            return self.refuse(Message::NotNow, NONE, NONE);
        }
        self.go_towards(direction)
    }

    #[inline]
    pub(super) fn go_towards(&mut self, direction: DirectionId) -> Run {
        let pack = self.pack;
        let exit = self.state.here().some().and_then(|here| pack.room(here).exit(direction));
        let Some(exit) = exit else { return self.refuse(Message::NoWay, NONE, NONE) };
        self.take_exit(exit)
    }

    pub(super) fn go_through(&mut self, door: Thing) -> Run {
        let (pack, here) = (self.pack, self.state.here().some());
        here.and_then(|here| pack.room(here).exit_through(door))
            .map_or(Ok(()), |exit| self.take_exit(exit))
    }

    fn take_exit(&mut self, exit: &Exit) -> Run {
        if !self.is_there(exit)? {
            return self.refuse(Message::NoWay, NONE, NONE);
        }
        let invocation = Invocation {
            room: exit.to.unwrap_or_default(),
            ..Invocation::standard(Standard::Go, NONE)
        };
        if !self.before(invocation)? || self.react(Timing::Instead, invocation)? {
            return Ok(());
        }
        self.require(exit.needs.as_deref(), exit.otherwise, Message::WayBlocked)?;
        if !self.get_up_for(exit)? || !self.pass_lock(exit)? {
            return Ok(());
        }
        if let Some(rule) = &exit.rule {
            self.fire(rule)?;
        }
        let Some(room) = exit.to else { return Ok(()) };
        let is_tried = self.state.underway.contains(&Underway::Try);
        if is_tried {
            // The `try` may stand in the `enter` of the room that is being left.
            self.state.set(self.pack.layout.visited(self.state.here()), Value::TRUE);
        }
        self.enter_room(room)?;
        self.react(Timing::After, invocation)?;
        // A script ends when the player leaves its room, as at a `goto`. There is no scene to
        // leave by now, so this does nothing else.
        if is_tried { self.halt(Stop::Leave) } else { Ok(()) }
    }

    /// Whether an exit's `if` holds.
    pub(super) fn is_there(&mut self, exit: &Exit) -> Run<bool> {
        exit.rule.as_ref().map_or(Ok(true), |rule| self.applies(rule))
    }

    /// Unlocks and opens what is in the way. `false` if a rule of the door's kept it shut.
    fn pass_lock(&mut self, exit: &Exit) -> Run<bool> {
        match exit.lock {
            Some(Lock::Key { key, locked }) if self.state.is(locked) => {
                if !self.world().has_key(key) {
                    self.decline(exit.otherwise, Message::WayLocked)?;
                }
                self.state.set(locked, Value::FALSE);
                self.tell(Message::UnlockWay, key, NONE)?;
            }
            Some(Lock::Door(door)) if self.world().is_closed(door) => {
                self.perform(Invocation::standard(Standard::Open, door))?;
                return Ok(!self.world().is_closed(door));
            }
            Some(Lock::Door(door)) => {
                return self.follow(
                    &[UNLOCK_FIRST],
                    Invocation::standard(Standard::Open, door),
                    NONE,
                );
            }
            _ => {}
        }
        Ok(true)
    }

    pub(super) fn enter_room(&mut self, room: Thing) -> Run {
        self.spend(ARRIVAL_STEPS, self.pack.things[room].key.span)?;
        self.drop_scene();
        self.bring_seat(room);
        self.run(&self.pack.calls.forget)?;
        self.run(&self.pack.room(room).counting)?;
        self.state.set(Slot::HERE, room.value());
        // The room is marked as visited last, so that `enter` and the description can test for a
        // first visit. It is marked even if `enter` sends the player elsewhere.
        let rules = self.pack.room(room);
        let run = self
            .fire_first(&rules.enter)
            .and_then(|_| self.fire_first(&rules.also_enter))
            .and_then(|_| self.look(Event::Arrive));
        self.state.set(self.pack.layout.visited(room), Value::TRUE);
        run
    }

    /// Shows the room, after checking its description and each `initial` in it for faults.
    pub(super) fn look(&mut self, event: Event) -> Run {
        if let Some(here) = self.state.here().some().filter(|_| self.state.scene().is_none())
            && self.lit()?
        {
            self.proofread(self.pack.things[here].text)?;
            for &(item, initial) in &self.pack.rarities.initials {
                if self.pack.texts[initial.text].risky
                    && !self.state.is(initial.moved)
                    && (self.pack.item(item).spans_rooms() || self.world().lies_here(item))
                {
                    self.proofread(Some(initial.text))?;
                }
            }
        }
        self.emit(event)
    }
}
