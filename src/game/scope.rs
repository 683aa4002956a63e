//! What is carried, what is lit, and what is within reach.

use super::State;
use crate::pack::{Exit, Flag, Pack};
use crate::value::Thing;

/// A pack and a state, to ask questions of that need no expression.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) state: &'a State,
}

impl<'a> World<'a> {
    #[inline]
    pub(crate) fn flag(self, flag: Flag, item: Thing) -> bool {
        self.state.is(self.pack.layout.flag(flag, item))
    }

    pub(crate) fn visited(self, room: Thing) -> bool {
        self.state.is(self.pack.layout.visited(room))
    }

    /// The places that a thing is in, from the innermost out.
    #[inline]
    pub(crate) fn surroundings(self, thing: Thing) -> impl Iterator<Item = Thing> + 'a {
        let outer = move |&inner: &Thing| self.pack.is_item(inner).then(|| self.state.place(inner));
        std::iter::successors(outer(&thing), outer)
    }

    /// Whether it is held, worn, or inside something that is.
    #[inline]
    pub(crate) fn has(self, mut thing: Thing) -> bool {
        while self.pack.is_item(thing) {
            thing = self.state.place(thing);
            if thing == Thing::PLAYER {
                return true;
            }
        }
        false
    }

    /// Whether a key can be used: it is carried, and is not shut inside something locked.
    pub(crate) fn has_key(self, key: Thing) -> bool {
        let locks_it_in = |holder| {
            self.pack.is_item(holder)
                && self.flag(Flag::Locked, holder)
                && !self.shows_contents(holder)
        };
        self.has(key) && !self.surroundings(key).any(locks_it_in)
    }

    #[inline]
    pub(crate) fn is_closed(self, item: Thing) -> bool {
        self.pack.item(item).openable && !self.flag(Flag::Open, item)
    }

    /// Whether what is in or on an item can be seen and reached.
    #[inline]
    pub(crate) fn shows_contents(self, item: Thing) -> bool {
        let holder = self.pack.item(item);
        if holder.container { !self.is_closed(item) } else { holder.surface }
    }

    /// Appends all that can be reached in a place, each holder before what it holds.
    pub(crate) fn gather(self, place: Thing, found: &mut impl Extend<Thing>) {
        self.any_within(place, |item| {
            found.extend([item]);
            false
        });
    }

    fn any_within(self, place: Thing, mut test: impl FnMut(Thing) -> bool) -> bool {
        // Scripts can nest items to any depth, so this does not recurse.
        let mut outer = smallvec::SmallVec::<[_; 4]>::new();
        let mut inner = self.state.contents(place).iter();
        loop {
            match inner.next() {
                Some(&item) if test(item) => return true,
                Some(&item) if self.shows_contents(item) => {
                    outer.push(std::mem::replace(&mut inner, self.state.contents(item).iter()));
                }
                Some(_) => {}
                None => match outer.pop() {
                    Some(rest) => inner = rest,
                    None => return false,
                },
            }
        }
    }

    /// The doors of this room that are not already lying in it.
    pub(crate) fn doors(self) -> impl Iterator<Item = Thing> + 'a {
        let here = self.state.here();
        let doors = here.some().map_or(&[][..], |room| &self.pack.room(room).doors);
        doors.iter().copied().filter(move |&door| self.state.place(door) != here)
    }

    /// This room's exit that has an item as its door.
    pub(crate) fn exit_through(self, door: Thing) -> Option<&'a Exit> {
        self.pack.room(self.state.here().some()?).exit_through(door)
    }

    pub(super) fn has_light(self) -> bool {
        let shines = |item| self.flag(Flag::Light, item);
        self.any_within(Thing::PLAYER, shines)
            || self.any_within(self.state.here(), shines)
            || self.doors().any(|door| {
                shines(door) || self.shows_contents(door) && self.any_within(door, shines)
            })
    }

    /// Appends all that the player can reach: what is carried, then what is in the room.
    pub(crate) fn scope(self, lit: bool, found: &mut impl Extend<Thing>) {
        self.gather(Thing::PLAYER, found);
        if lit {
            self.gather(self.state.here(), found);
            for door in self.doors() {
                found.extend([door]);
                if self.shows_contents(door) {
                    self.gather(door, found);
                }
            }
        }
    }

    pub(crate) fn reaches(self, item: Thing, lit: bool) -> bool {
        let here = self.state.here();
        let outermost = self
            .surroundings(item)
            .find(|&place| !self.pack.is_item(place) || !self.shows_contents(place));
        outermost == Some(Thing::PLAYER)
            || lit
                && here != Thing::NOTHING
                && (outermost == Some(here) || self.is_door_or_in_one(item))
    }

    /// Whether an item is one of this room's doors, or can be reached in or on one.
    fn is_door_or_in_one(self, item: Thing) -> bool {
        let shows = |&place: &Thing| self.pack.is_item(place) && self.shows_contents(place);
        self.doors().any(|door| {
            door == item || self.surroundings(item).take_while(shows).any(|place| place == door)
        })
    }
}
