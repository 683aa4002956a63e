//! Lowers being in or on something enterable, as `game::seats` runs it.

use super::lowering::{Lowering, Shared};
use super::rules::Command;
use crate::effects::{Target, Term};
use crate::pack::{Exit, Flag, Lock, Posture, Standard};
use crate::value::{Slot, TermId, Thing};

impl Lowering<'_> {
    /// What the player is in or on.
    pub(super) fn seat(&mut self) -> TermId {
        self.pack.seat.map_or(TermId::FALSE, |slots| self.slot(slots.within))
    }

    pub(super) fn is_seat(&self, thing: TermId) -> bool {
        self.pack.seat.is_some_and(|slots| self.terms[thing] == Term::Slot(slots.within))
    }

    /// Whether there is a seat, and a condition holds of it.
    pub(super) fn of_seat(&mut self, holds: impl Fn(&mut Self, Thing) -> TermId) -> TermId {
        let (pack, seat) = (self.pack, self.seat());
        self.spend(pack.rarities.enterables.len() / 4);
        let cases = pack.rarities.enterables.iter().map(|&thing| {
            let parts = [self.terms.equals(seat, thing.value()), holds(self, thing)];
            self.terms.all(&parts)
        });
        let cases: Vec<_> = cases.collect();
        self.terms.any(&cases)
    }

    /// Lowers a command, or for `exit` alone one case for each seat that can be its item.
    pub(super) fn with_seat(&mut self, command: Command, lower: impl Fn(&mut Self, Command)) {
        if command.verb != Standard::Exit.id() || command.item != TermId::FALSE {
            return lower(self, command);
        }
        let (pack, seat, mut arms) = (self.pack, self.seat(), self.arms());
        for thing in &pack.rarities.enterables {
            let item = self.terms.constant(thing.value());
            let is_it = self.terms.equals(seat, thing.value());
            self.arm(&mut arms, is_it, |it| lower(it, Command { item, ..command }));
        }
        self.arm(&mut arms, TermId::TRUE, |it| lower(it, command));
        self.close(arms);
    }

    pub(super) fn take_seat(&mut self, seat: TermId, posture: Posture) {
        if let Some(slots) = self.pack.seat {
            self.set(Target::Slot(slots.within), seat);
            self.set_slot(slots.posture, posture.value());
        }
    }

    fn must_get_up(&mut self) -> TermId {
        self.of_seat(|it, seat| it.terms.constant((!it.pack.item(seat).vehicle).into()))
    }

    /// Gets out of a seat in order to take an exit, and does `walk` unless a rule prevented that.
    pub(super) fn get_up_for(&mut self, exit: &Exit, walk: impl FnOnce(&mut Self)) {
        let must_get_up = self.must_get_up();
        if must_get_up == TermId::FALSE || exit.to.is_none() {
            return walk(self);
        }
        let is_barred = self.is_barred(exit);
        let parts = [must_get_up, self.terms.not(is_barred)];
        let (gets_up, variable) = (self.terms.all(&parts), self.new_variable());
        self.set(Target::Variable(variable), TermId::TRUE);
        self.when(gets_up, |lowering| {
            let getting_up = lowering.share(Shared::GettingUp, |lowering| {
                lowering.perform(Command::new(Standard::Exit.id(), TermId::FALSE, TermId::FALSE));
                TermId::UNKNOWN
            });
            lowering.call(getting_up);
            let is_kept = lowering.must_get_up();
            let is_free = lowering.terms.not(is_kept);
            lowering.set(Target::Variable(variable), is_free);
        });
        let is_free = self.terms.add(Term::Variable(variable));
        self.when(self.current(is_free), walk);
    }

    fn is_barred(&mut self, exit: &Exit) -> TermId {
        let (key, locked) = match exit.lock {
            Some(Lock::Key { key, locked }) => (key, locked),
            Some(Lock::Door(door)) => {
                (self.pack.key_of(door), self.pack.layout.flag(Flag::Locked, door))
            }
            None => return TermId::FALSE,
        };
        let key = self.terms.constant(key.value());
        let has_key = self.has_key(key);
        let parts = [self.slot(locked), self.terms.not(has_key)];
        self.terms.all(&parts)
    }

    /// A vehicle comes along to a room. Any other seat is left behind.
    pub(super) fn bring_seat(&mut self, room: Thing) {
        let (pack, seat, mut arms) = (self.pack, self.seat(), self.arms());
        for &vehicle in pack.rarities.enterables.iter().filter(|&&it| pack.item(it).vehicle) {
            let is_it = self.terms.equals(seat, vehicle.value());
            let [vehicle, room] = [vehicle, room].map(|it| self.terms.constant(it.value()));
            self.arm(&mut arms, is_it, |lowering| lowering.relocate(vehicle, room));
        }
        let is_left = self.must_get_up();
        self.arm(&mut arms, is_left, |it| it.take_seat(TermId::FALSE, Posture::Unstated));
        self.close(arms);
    }

    /// A script that takes the seat out of the room, by moving an item, leaves the player on the floor.
    pub(super) fn check_seat(&mut self, moved: TermId) {
        if self.pack.seat.is_none() || self.as_written {
            return;
        }
        // This follows from the test below, but lets an analysis see that most moves are harmless.
        let is_affected = self.of_seat(|lowering, seat| {
            let constant = lowering.terms.constant(seat.value());
            let ways =
                [lowering.terms.equals(moved, seat.value()), lowering.is_within(constant, moved)];
            lowering.terms.any(&ways)
        });
        self.when(is_affected, |lowering| {
            let checking = lowering.share(Shared::CheckingSeat, |lowering| {
                let here = lowering.terms.add(Term::Slot(Slot::HERE));
                let is_gone = lowering.of_seat(|lowering, seat| {
                    let seat = lowering.terms.constant(seat.value());
                    let lies_here = lowering.is_within(seat, here);
                    lowering.terms.not(lies_here)
                });
                lowering.when(is_gone, |it| it.take_seat(TermId::FALSE, Posture::Unstated));
                TermId::UNKNOWN
            });
            lowering.call(checking);
        });
    }
}
