//! What is carried, what is lit, and what is within reach.

use smallvec::SmallVec;

use super::State;
use crate::pack::{Exit, Flag, Pack, Verb};
use crate::value::Thing;

/// How the player is to get at a thing. Only sight passes through what is `transparent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Sight,
    Touch,
}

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
        let is_locked_in = |inner| {
            let holder = self.state.place(inner);
            self.pack.is_item(holder)
                && self.flag(Flag::Locked, holder)
                && !(self.shows_contents(holder) || self.is_attached(inner))
        };
        let nest = std::iter::once(key).chain(self.surroundings(key));
        self.has(key) && !nest.filter(|&it| self.pack.is_item(it)).any(is_locked_in)
    }

    /// Whether an item is now a part of another.
    #[inline]
    pub(crate) fn is_attached(self, item: Thing) -> bool {
        self.pack.item(item).whole.some().is_some_and(|whole| self.state.place(item) == whole)
    }

    pub(crate) fn is_on(self, item: Thing) -> bool {
        self.pack.item(item).switch.is_some_and(|on| self.state.is(on))
    }

    #[inline]
    pub(crate) fn shines(self, item: Thing) -> bool {
        self.flag(Flag::Light, item)
            && self.pack.item(item).switch.is_none_or(|on| self.state.is(on))
    }

    /// Whether a holder, or the player's hands, can take no more. What is fixed or worn is free.
    pub(super) fn is_full(self, holder: Thing) -> bool {
        self.pack.limit_of(holder).is_some_and(|limit| {
            let counts = |&&item: &&Thing| {
                !(self.pack.item(item).fixed
                    || holder == Thing::PLAYER && self.flag(Flag::Worn, item))
            };
            self.state.contents(holder).iter().filter(counts).count() >= limit as usize
        })
    }

    #[inline]
    pub(crate) fn is_closed(self, item: Thing) -> bool {
        self.pack.item(item).openable && !self.flag(Flag::Open, item)
    }

    /// Whether what is in or on an item can be seen and reached.
    #[inline]
    pub(crate) fn shows_contents(self, item: Thing) -> bool {
        let holder = self.pack.item(item);
        if holder.container { !self.is_closed(item) } else { holder.holds_things() }
    }

    /// Whether a sense passes between an item's inside and its outside.
    #[inline]
    pub(crate) fn admits(self, item: Thing, sense: Sense) -> bool {
        self.shows_contents(item) || sense == Sense::Sight && self.pack.item(item).transparent
    }

    /// Appends all that can be seen in a place, each holder before what it holds.
    pub(crate) fn gather(self, place: Thing, found: &mut impl Extend<Thing>) {
        self.any_among(self.state.contents(place), |item| {
            found.extend([item]);
            false
        });
    }

    /// Appends an item, its parts and all that can be seen in or on those.
    pub(crate) fn gather_from(self, item: Thing, found: &mut impl Extend<Thing>) {
        self.any_among(&[item], |item| {
            found.extend([item]);
            false
        });
    }

    /// Tests some items, their parts and all that can be seen in or on those.
    fn any_among(self, items: &[Thing], mut test: impl FnMut(Thing) -> bool) -> bool {
        // Scripts can nest items to any depth, so this does not recurse.
        let mut outer = SmallVec::<[_; 4]>::new();
        let (mut inner, mut only_parts) = (items.iter(), false);
        loop {
            match inner.next() {
                Some(&item) if only_parts && !self.is_attached(item) => {}
                Some(&item) if test(item) => return true,
                Some(&item) => {
                    let sees_in = self.admits(item, Sense::Sight);
                    if sees_in || self.pack.item(item).has_parts {
                        outer.push((inner, only_parts));
                        (inner, only_parts) = (self.state.contents(item).iter(), !sees_in);
                    }
                }
                None => match outer.pop() {
                    Some(rest) => (inner, only_parts) = rest,
                    None => return false,
                },
            }
        }
    }

    /// The doors and backdrops that stand in a room, though their place is another.
    pub(crate) fn shared_with(self, room: Thing) -> impl Iterator<Item = Thing> + 'a {
        let shared = room.some().map_or(&[][..], |room| &self.pack.room(room).shared);
        shared.iter().copied().filter(move |&item| {
            let place = self.state.place(item);
            place != room && (self.pack.item(item).door || place == self.pack.start_of(item))
        })
    }

    /// This room's exit that has an item as its door.
    pub(crate) fn exit_through(self, door: Thing) -> Option<&'a Exit> {
        self.pack.room(self.state.here().some()?).exit_through(door)
    }

    /// Whether something shines in a room. What the player has with them counts where they are.
    pub(super) fn has_light(self, room: Thing) -> bool {
        let shines_among = |items| self.any_among(items, |item| self.shines(item));
        let shines_in = |place| shines_among(self.state.contents(place));
        room == self.state.here()
            && (shines_in(Thing::PLAYER) || self.shut_in(Sense::Sight).is_some_and(shines_in))
            || shines_in(room)
            || self.shared_with(room).any(|it| self.any_among(&[it], |item| self.shines(item)))
    }

    /// Appends all that the player can name: what is carried, then what is seen or felt in the room.
    pub(crate) fn scope(self, lit: bool, found: &mut impl Extend<Thing>) {
        self.gather(Thing::PLAYER, found);
        if lit {
            self.gather_surroundings(found);
        } else if self.pack.rarities.has_in_dark || self.seat().is_some() {
            let mut around = SmallVec::<[Thing; 16]>::new();
            self.gather_surroundings(&mut around);
            found.extend(around.into_iter().filter(|&it| self.senses(it, Sense::Sight, false)));
        }
    }

    fn gather_surroundings(self, found: &mut impl Extend<Thing>) {
        if let Some(seat) = self.shut_in(Sense::Sight) {
            found.extend([seat]);
            return self.gather(seat, found);
        }
        let here = self.state.here();
        self.gather(here, found);
        self.shared_with(here).for_each(|item| self.gather_from(item, found));
    }

    /// Whether the player can see, or touch, an item.
    pub(crate) fn senses(self, item: Thing, sense: Sense, lit: bool) -> bool {
        let (here, seat, shut_in) = (self.state.here(), self.seat(), self.shut_in(sense));
        let (mut inner, mut is_found) = (item, lit);
        while self.pack.is_item(inner) {
            let facts = self.pack.item(inner);
            is_found |= facts.in_dark || Some(inner) == seat;
            let is_shared = || facts.spans_rooms() && self.shared_with(here).any(|it| it == inner);
            if Some(inner) == shut_in || is_found && shut_in.is_none() && is_shared() {
                return true;
            }
            let place = self.state.place(inner);
            if self.pack.is_item(place)
                && !(facts.whole == place || self.admits(place, sense) || Some(place) == shut_in)
            {
                return false;
            }
            inner = place;
        }
        inner == Thing::PLAYER
            || is_found && shut_in.is_none() && inner == here && here != Thing::NOTHING
    }

    /// What keeps the player from touching an item that they can see.
    pub(super) fn barrier(self, item: Thing) -> Thing {
        let nest = std::iter::once(item).chain(self.surroundings(item));
        let mut holders = nest.zip(self.surroundings(item));
        let is_shut = |&(inner, holder): &(Thing, Thing)| {
            self.pack.is_item(holder)
                && !(self.shows_contents(holder) || self.is_attached(inner))
                && Some(holder) != self.seat()
        };
        holders.find(is_shut).map(|(_, holder)| holder).or(self.seat()).unwrap_or_default()
    }
}

impl Sense {
    /// What a verb needs of its things.
    #[inline]
    pub(crate) fn of(verb: &Verb) -> Self {
        if verb.by_sight { Self::Sight } else { Self::Touch }
    }
}
