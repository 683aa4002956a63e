//! The items that can be left lying anywhere, and so multiply the states.

use fixedbitset::FixedBitSet;

use super::guards::{Handling, Survey};
use super::relevance::{Relevance, Time};
use crate::pack::Layout;
use crate::value::{HashMap, Id, OperatorId, Thing};

#[derive(Debug, Default)]
pub(crate) struct Portables {
    /// How many of the items that matter can be carried.
    pub(super) count: usize,
    /// The items that hold nothing, and of which no guard asks where they lie.
    pub(crate) plain: Vec<Thing>,
    /// Those of them that it can never help to put down: having one only ever prevents a refusal.
    pub(crate) idle: Vec<Thing>,
    /// Where an item can lie: every room, and every holder that nobody ever carries.
    pub(crate) spots: Vec<Thing>,
    /// The items of which some guard asks whether they are carried, other than to move them.
    pub(crate) wanted: FixedBitSet,
    /// The operators whose one relevant effect is to move an item, or to put it on or take it off.
    pub(super) handling: HashMap<OperatorId, Handling>,
}

impl Portables {
    pub(super) fn new(found: &mut Relevance<'_, '_>) -> Self {
        let pack = found.relaxation.pack;
        let spots = spots(found);
        let survey = Survey::of(found, &spots);
        let mut holders = FixedBitSet::with_capacity(pack.things.len());
        for item in pack.all_items() {
            holders.extend(survey.found.relaxation.holders(item).into_iter().map(Id::index));
        }
        let is_plain = |&item: &Thing| {
            let (slot, found) = (Layout::place(item), &survey.found);
            let places = &found.relaxation.cells()[slot.index()];
            found.is_relevant(slot)
                && !(pack.item(item).fixed || survey.located[item.index()] || holders[item.index()])
                // An order needs its person at hand without naming them as an item.
                && pack.pronoun(item).is_none()
                && places.contains(Thing::PLAYER.value())
                && !places.is_single()
        };
        let plain: Vec<_> =
            pack.all_items().filter(|_| !pack.rooms.is_empty()).filter(is_plain).collect();
        let can_skip = survey.found.time != Time::PassedByAnything;
        let idle = plain
            .iter()
            .copied()
            .filter(|item| can_skip && !survey.deciding[item.index()])
            .collect();
        let found = &survey.found;
        let is_portable = |&item: &Thing| {
            let slot = Layout::place(item);
            found.is_relevant(slot)
                && found.relaxation.cells()[slot.index()].contains(Thing::PLAYER.value())
        };
        Self {
            count: pack.all_items().filter(is_portable).count(),
            plain,
            idle,
            spots,
            wanted: survey.wanted,
            handling: survey.handling,
        }
    }
}

fn spots(found: &mut Relevance<'_, '_>) -> Vec<Thing> {
    let relaxation = &mut *found.relaxation;
    let pack = relaxation.pack;
    let mut spots: Vec<_> = pack.all_items().filter(|&it| pack.item(it).holds_things()).collect();
    spots.retain(|&holder| {
        let nest = relaxation.nest(holder, |_, _| true);
        // What lies in a spot must be as easy to get at as if it lay on the floor.
        let is_like_the_floor = |&item: &Thing| {
            let (facts, places) =
                (pack.item(item), &relaxation.cells()[Layout::place(item).index()]);
            let can_shut_the_player_in = facts.enterable && facts.openable;
            !(facts.spans_rooms() || facts.transparent || facts.in_dark || can_shut_the_player_in)
                && (item == holder || !facts.enterable)
                && pack.pronoun(item).is_none()
                && !places.contains(Thing::PLAYER.value())
        };
        pack.item(holder).capacity.is_none() && nest.iter().all(is_like_the_floor)
    });
    spots.extend(pack.all_rooms());
    spots
}
