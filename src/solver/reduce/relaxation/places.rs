//! Where items may be: inside what, within reach, and in the light.

use smallvec::{SmallVec, smallvec};

use super::Relaxation;
use crate::effects::{Effect, Target, each_effect};
use crate::game::Sense;
use crate::pack::{Flag, Layout, Meaning, Property};
use crate::script::Comparison;
use crate::solver::reduce::values::Values;
use crate::value::{Id, OrderedSet, Slot, TermId, Thing};

impl Relaxation<'_> {
    pub(super) fn survey_places(&mut self) {
        let pack = self.pack;
        let is_on = |&item: &Thing| self.origin.is(pack.layout.flag(Flag::Light, item));
        let (mut lights, mut is_any): (OrderedSet<_>, _) =
            (pack.all_items().filter(is_on).collect(), false);
        for block in self.effects.blocks() {
            each_effect(block, &mut |effect, _| match effect {
                Effect::Set(Target::Slot(slot), _) => {
                    if let Meaning::Flag(Flag::Light, item) = pack.slots[*slot].meaning {
                        lights.insert(item);
                    }
                }
                Effect::Set(Target::Property(property, _), _) => {
                    is_any |= matches!(pack.properties[*property], Property::Flag(Flag::Light));
                }
                _ => {}
            });
        }
        self.lights =
            if is_any { pack.all_items().collect() } else { lights.into_iter().collect() };
        for room in pack.all_rooms() {
            for &item in &pack.room(room).shared {
                self.shared_rooms.entry(item).or_default().push(room);
            }
        }
    }

    /// The items that may give light.
    pub(crate) fn lights(&mut self) -> Vec<Thing> {
        let (pack, mut lights) = (self.pack, self.lights.clone());
        lights.retain(|&item| {
            self.read(pack.layout.flag(Flag::Light, item).index()).may_hold()
                && pack.item(item).switch.is_none_or(|on| self.read(on.index()).may_hold())
        });
        lights
    }

    /// The items that an item may be directly in or on.
    pub(crate) fn holders(&mut self, item: Thing) -> SmallVec<[Thing; 4]> {
        let pack = self.pack;
        match self.read(Layout::place(item).index()) {
            Values::Set(all) => {
                let things = all.iter().copied().map(Thing::from_value);
                things.take_while(|&it| !pack.is_room(it)).filter(|&it| pack.is_item(it)).collect()
            }
            Values::Interval(..) => pack.all_items().collect(),
        }
    }

    /// An item, and all that it may be inside by way of holders that pass the test.
    pub(crate) fn nest(
        &mut self,
        item: Thing,
        mut passes: impl FnMut(&mut Self, Thing) -> bool,
    ) -> SmallVec<[Thing; 4]> {
        let (mut nest, mut done): (SmallVec<[Thing; 4]>, _) = (smallvec![item], 0);
        while let Some(&inner) = nest.get(done) {
            for holder in self.holders(inner) {
                self.work += 1 + nest.len() / 16;
                if !nest.contains(&holder) && passes(self, holder) {
                    nest.push(holder);
                }
            }
            // Once it holds every item, there is nothing left to find.
            done = if nest.len() == self.pack.layout.items { nest.len() } else { done + 1 };
        }
        nest
    }

    /// The items that may be directly in a place.
    pub(crate) fn may_be_in(&mut self, place: TermId) -> Vec<Thing> {
        let place = self.values(place);
        self.pack.all_items().filter(|&item| self.may_be_directly_in(item, &place)).collect()
    }

    fn may_be_directly_in(&mut self, item: Thing, place: &Values) -> bool {
        place.compare(Comparison::Equal, self.read(Layout::place(item).index())).may_hold()
    }

    pub(super) fn may_be_within(&mut self, thing: Thing, outer: &Values) -> bool {
        self.pack.is_item(thing)
            && (self.may_be_directly_in(thing, outer)
                || self
                    .nest(thing, |_, _| true)
                    .into_iter()
                    .any(|it| self.may_be_directly_in(it, outer)))
    }

    /// Whether a sense may pass from outside a holder to something that it holds, or to a part.
    fn may_admit(&mut self, holder: Thing, sense: Sense) -> bool {
        let facts = self.pack.item(holder);
        if facts.has_parts || facts.transparent && sense == Sense::Sight {
            true
        } else if facts.container && facts.openable && !facts.enterable {
            self.read(self.pack.layout.flag(Flag::Open, holder).index()).may_hold()
        } else {
            facts.holds_things()
        }
    }

    pub(super) fn may_be_in_reach(&mut self, item: Thing) -> bool {
        let is_reached = self.reachable[item.index()] || self.may_sense(item, Sense::Touch);
        self.reachable.set(item.index(), is_reached);
        is_reached
    }

    pub(super) fn may_sense(&mut self, item: Thing, sense: Sense) -> bool {
        let (mut places, mut may_be_felt) = (Vec::new(), false);
        for inner in self.nest(item, |this, holder| this.may_admit(holder, sense)) {
            let own = self.read(Layout::place(inner).index()).clone();
            places.extend(self.things(&own));
            places.extend(self.shared_rooms.get(&inner).into_iter().flatten());
            may_be_felt |= self.pack.item(inner).in_dark || self.pack.item(inner).enterable;
        }
        places.contains(&Thing::PLAYER)
            || places.into_iter().any(|place| {
                self.pack.is_room(place)
                    && self.may_be_at(Slot::HERE, place.value())
                    && (may_be_felt || self.may_be_lit(place))
            })
    }

    fn may_be_lit(&mut self, room: Thing) -> bool {
        let near = Values::of([Thing::PLAYER.value(), room.value()]);
        self.values(self.effects.is_dark(self.pack, room)).may_fail()
            || self.lights().into_iter().any(|light| {
                let shared = &self.pack.room(room).shared;
                self.may_be_within(light, &near)
                    || !shared.is_empty()
                        && self.nest(light, |_, _| true).iter().any(|it| shared.contains(it))
            })
    }
}
