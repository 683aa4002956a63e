//! Lowers exits, their locks and doors, and arriving in a room, as `game::exits` runs them.

use super::lowering::{Context, Lowered, Lowering, Shared};
use super::rules::Command;
use crate::effects::{Opaque, Stop, Term};
use crate::pack::{Exit, Flag, Lock, Message, Standard, UNLOCK_FIRST};
use crate::value::{Slot, TermId, Thing, Value};

impl<'p> Lowering<'p> {
    /// For each exit that has a thing as its door: whether the player is in the exit's room, that
    /// room, and the exit. A thing that is not a constant is taken to be no door.
    pub(super) fn exits_through(&mut self, door: TermId) -> Vec<(TermId, Thing, &'p Exit)> {
        let pack = self.pack;
        let door = self.terms.thing(door).filter(|&it| pack.is_item(it) && pack.item(it).door);
        let Some(door) = door else { return Vec::new() };
        self.spend(pack.rooms.len() / 16);
        let here = self.slot(Slot::HERE);
        let exits = pack.all_rooms().filter_map(|it| Some((it, pack.room(it).exit_through(door)?)));
        exits.map(|(room, exit)| (self.terms.equals(here, room.value()), room, exit)).collect()
    }

    pub(super) fn go_through(&mut self, door: TermId) {
        let mut arms = self.arms();
        for (is_here, room, exit) in self.exits_through(door) {
            self.arm(&mut arms, is_here, |lowering| lowering.go(room, exit));
        }
        self.close(arms);
    }

    /// The player is known to be in the room that the exit leads from.
    pub(super) fn go(&mut self, from: Thing, exit: &Exit) {
        self.span = exit.span;
        let is_there = exit.rule.as_ref().map_or(TermId::TRUE, |rule| self.applies(rule));
        self.require(is_there, None, Message::NoWay);
        let room = self.terms.constant(exit.to.unwrap_or_default().value());
        let command =
            Command { room, ..Command::new(Standard::Go.id(), TermId::FALSE, TermId::FALSE) };
        let pass = |lowering: &mut Self| {
            exit.rule.as_ref().inspect(|rule| lowering.fire(rule));
            if let Some(to) = exit.to {
                let is_tried = lowering.tries() > 0;
                if is_tried {
                    lowering.set_slot(lowering.pack.layout.visited(from), Value::TRUE);
                }
                let arrival = lowering.arrival(to);
                lowering.call(arrival);
                lowering.forget_everything();
                let here = lowering.terms.add(Term::Slot(Slot::HERE));
                let has_arrived = lowering.terms.equals(here, to.value());
                lowering.assume(has_arrived, true);
                lowering.after(command);
                if is_tried {
                    lowering.stop(Stop::Leave);
                }
            }
        };
        self.before_rules(command);
        self.instead_or(command, |lowering| {
            let needs = lowering.condition(exit.needs.as_deref());
            lowering.require(needs, exit.otherwise, Message::WayBlocked);
            lowering.get_up_for(exit, |it| it.pass_lock(exit, &pass));
        });
    }

    /// Unlocks and opens what is in the way, and then, unless a rule kept it shut, does `pass`.
    fn pass_lock(&mut self, exit: &Exit, pass: &dyn Fn(&mut Self)) {
        match exit.lock {
            None => pass(self),
            Some(Lock::Key { key, locked }) => {
                let (is_locked, key) = (self.slot(locked), self.terms.constant(key.value()));
                self.when(is_locked, |lowering| {
                    let has_key = lowering.has_key(key);
                    lowering.require(has_key, exit.otherwise, Message::WayLocked);
                    lowering.set_slot(locked, Value::FALSE);
                    lowering.tell(Message::UnlockWay);
                });
                pass(self);
            }
            Some(Lock::Door(door)) => {
                let item = self.terms.constant(door.value());
                let opening = Command::new(Standard::Open.id(), item, TermId::FALSE);
                let (is_closed, mut arms) = (self.is_closed(door), self.arms());
                self.arm(&mut arms, is_closed, |lowering| {
                    lowering.perform(opening);
                    let is_closed = lowering.is_closed(door);
                    let is_open = lowering.terms.not(is_closed);
                    lowering.when(is_open, pass);
                });
                self.arm(&mut arms, TermId::TRUE, |it| it.follow(&[UNLOCK_FIRST], opening, pass));
                self.close(arms);
            }
        }
    }

    fn is_closed(&mut self, item: Thing) -> TermId {
        if !self.pack.item(item).openable {
            return TermId::FALSE;
        }
        let is_open = self.slot(self.pack.layout.flag(Flag::Open, item));
        self.terms.not(is_open)
    }

    pub(super) fn arrival(&mut self, room: Thing) -> Lowered {
        self.share(Shared::Arrival(room), |lowering| {
            let pack = lowering.pack;
            lowering.span = pack.things[room].key.span;
            lowering.drop_scene();
            lowering.bring_seat(room);
            lowering.forget_calls();
            lowering.statements(&pack.room(room).counting);
            lowering.set_slot(Slot::HERE, room.value());
            let (visited, entering) =
                (pack.layout.visited(room), lowering.terms.constant(room.value()));
            lowering.within(Context::Entering, entering, |lowering| {
                lowering.fire_first(&pack.room(room).enter);
                lowering.fire_first(&pack.room(room).also_enter);
            });
            lowering.look_in(room);
            lowering.set_slot(visited, Value::TRUE);
            TermId::UNKNOWN
        })
    }

    /// Meets any fault in describing the room.
    pub(super) fn look(&mut self) {
        self.narrate();
        let scene = self.slot(Slot::SCENE);
        let is_in_a_room = self.terms.equals(scene, Value::ZERO);
        self.when(is_in_a_room, |lowering| {
            let here = lowering.slot(Slot::HERE);
            if let Some(room) = lowering.terms.thing(here).and_then(Thing::some) {
                return lowering.look_in(room);
            }
            let looking = lowering.share(Shared::Looking, |lowering| {
                let mut arms = lowering.arms();
                for room in lowering.pack.all_rooms() {
                    if lowering.may_fault_in(room) {
                        let is_here = lowering.terms.equals(here, room.value());
                        lowering.arm(&mut arms, is_here, |it| it.look_in(room));
                    }
                }
                lowering.close(arms);
                TermId::UNKNOWN
            });
            lowering.call(looking);
        });
    }

    fn may_fault_in(&self, room: Thing) -> bool {
        let pack = self.pack;
        pack.things[room].text.is_some_and(|text| pack.texts[text].risky)
            || pack.rarities.initials.iter().any(|(_, initial)| pack.texts[initial.text].risky)
            || pack.room(room).dark.as_ref().is_some_and(|dark| dark.constant().is_none())
    }

    fn look_in(&mut self, room: Thing) {
        self.narrate();
        if self.may_fault_in(room) {
            let is_dark = self.is_dark(room);
            let parts = [self.terms.not(is_dark), self.terms.add(Term::HasLight)];
            let is_lit = self.terms.any(&parts);
            self.when(is_lit, |lowering| {
                lowering.say(lowering.pack.things[room].text);
                lowering.say_initials(room);
            });
        }
    }

    /// Meets any fault in the `initial` of an item that may be described.
    fn say_initials(&mut self, room: Thing) {
        let (pack, room) = (self.pack, self.terms.constant(room.value()));
        let initials = pack.rarities.initials.iter();
        for &(item, initial) in initials.filter(|(_, it)| pack.texts[it.text].risky) {
            let (is_moved, constant) =
                (self.slot(initial.moved), self.terms.constant(item.value()));
            let is_here = if pack.item(item).spans_rooms() {
                TermId::TRUE
            } else {
                self.is_within(constant, room)
            };
            let parts = [self.terms.not(is_moved), is_here];
            let is_shown = self.terms.all(&parts);
            self.when(is_shown, |lowering| lowering.say(Some(initial.text)));
        }
    }

    /// Whether one can see in a room.
    pub(super) fn is_lit(&mut self, room: TermId) -> TermId {
        let pack = self.pack;
        if self.as_written || !self.spend(pack.rooms.len() / 16) {
            return self.terms.opaque(Opaque::Safe, &[room]);
        }
        let known = self.terms.thing(room);
        let rooms = pack.all_rooms().filter(|&it| known.is_none_or(|known| known == it));
        let cases = rooms.filter(|&it| pack.room(it).dark.is_some()).map(|it| {
            let parts = [self.terms.equals(room, it.value()), self.is_dark(it)];
            self.terms.all(&parts)
        });
        let cases: Vec<_> = cases.collect();
        let is_dark = self.terms.any(&cases);
        let parts = [self.terms.not(is_dark), self.terms.add(Term::LightIn(room))];
        let is_lit = self.terms.any(&parts);
        self.terms.after(&[room], is_lit)
    }

    pub(super) fn is_dark(&mut self, room: Thing) -> TermId {
        self.pack.room(room).dark.as_ref().map_or(TermId::FALSE, |dark| self.term(dark))
    }
}
