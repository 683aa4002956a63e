//! Being in or on something enterable: getting out to walk, and travelling in a vehicle.

use super::machine::{Machine, Run};
use super::{Dice, Invocation, Sense, Sink, World};
use crate::pack::{Exit, Flag, Lock, Posture, Standard};
use crate::value::Thing;

impl World<'_> {
    /// What the player is in or on.
    #[inline]
    pub(crate) fn seat(self) -> Option<Thing> {
        Thing::from_value(self.state.get(self.pack.seat?.within)).some()
    }

    pub(crate) fn posture(self) -> Posture {
        self.pack.seat.map(|it| Posture::from_value(self.state.get(it.posture))).unwrap_or_default()
    }

    /// The player's seat, if it is a closed container that keeps a sense from the room.
    #[inline]
    pub(crate) fn shut_in(self, sense: Sense) -> Option<Thing> {
        self.seat().filter(|&seat| self.pack.item(seat).container && !self.admits(seat, sense))
    }

    /// Whether an item lies in the player's room, at any depth, as a seat must.
    pub(crate) fn lies_here(self, item: Thing) -> bool {
        self.surroundings(item).any(|place| place == self.state.here())
    }

    /// `exit` alone has the seat as its item, so that the seat's rules apply.
    #[inline]
    pub(super) fn with_seat(self, invocation: Invocation) -> Invocation {
        if invocation.verb == Standard::Exit.id() && invocation.item == Thing::NOTHING {
            Invocation { item: self.seat().unwrap_or_default(), ..invocation }
        } else {
            invocation
        }
    }

    fn is_on_foot_or_riding(self) -> bool {
        self.seat().is_none_or(|seat| self.pack.item(seat).vehicle)
    }

    /// Whether an exit is locked, and the player has no key to it.
    fn is_barred(self, exit: &Exit) -> bool {
        match exit.lock {
            Some(Lock::Key { key, locked }) => self.state.is(locked) && !self.has_key(key),
            Some(Lock::Door(door)) => {
                self.flag(Flag::Locked, door) && !self.has_key(self.pack.key_of(door))
            }
            None => false,
        }
    }
}

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    pub(super) fn take_seat(&mut self, seat: Thing, posture: Posture) {
        if let Some(slots) = self.pack.seat {
            self.state.set(slots.within, seat.value());
            self.state.set(slots.posture, posture.value());
        }
    }

    /// Gets out of a seat in order to take an exit. `false` if a rule kept the player there.
    /// Nobody gets up for a lock that will refuse them, as the refusal would take that back.
    #[inline]
    pub(super) fn get_up_for(&mut self, exit: &Exit) -> Run<bool> {
        if self.world().is_on_foot_or_riding() || exit.to.is_none() || self.world().is_barred(exit)
        {
            return Ok(true);
        }
        self.perform(Invocation::standard(Standard::Exit, Thing::NOTHING))?;
        Ok(self.world().is_on_foot_or_riding())
    }

    /// A vehicle comes along to a room. Any other seat is left behind.
    #[inline]
    pub(super) fn bring_seat(&mut self, room: Thing) {
        match self.world().seat() {
            Some(seat) if self.pack.item(seat).vehicle => self.relocate(seat, room),
            Some(_) => self.take_seat(Thing::NOTHING, Posture::Unstated),
            None => {}
        }
    }

    /// A script that takes the seat out of the room leaves the player on the floor.
    #[inline]
    pub(super) fn check_seat(&mut self) {
        if self.world().seat().is_some_and(|seat| !self.world().lies_here(seat)) {
            self.take_seat(Thing::NOTHING, Posture::Unstated);
        }
    }
}
