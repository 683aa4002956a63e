//! The items that can be left lying anywhere, and so multiply the states.

use super::relevance::Relevance;
use crate::pack::{Layout, Pack, Standard};
use crate::value::{Id, Slot, Thing};

#[derive(Debug, Default)]
pub(crate) struct Portables {
    /// The items of which no script asks where they lie, and in which nothing can be put.
    pub(crate) plain: Vec<Thing>,
    /// Those of them that it can never help to put down: no script asks whether they are carried,
    /// and no rule makes anything of taking or dropping them.
    pub(crate) idle: Vec<Thing>,
    /// Where an item can lie: every room, and every holder that stays in its room for good.
    pub(crate) spots: Vec<Thing>,
}

impl Portables {
    pub(super) fn new(pack: &Pack, found: &Relevance<'_>) -> Self {
        // A light that lies in a dark room decides whether its text is worked out.
        let is_risky = |room| {
            pack.room(room).dark.is_some()
                && pack.things[room].text.is_some_and(|text| pack.texts[text].risky)
        };
        if pack.rooms.is_empty() || pack.all_rooms().any(is_risky) {
            return Self::default();
        }
        let is_plain = |&item: &Thing| {
            found.items[item.index()]
                && !found.located[item.index()]
                && !pack.item(item).fixed
                && !pack.item(item).holds_things()
        };
        let plain: Vec<_> = pack.all_items().filter(is_plain).collect();

        let handling =
            [Standard::Take, Standard::Drop, Standard::Put, Standard::TakeOff].map(Standard::id);
        let is_ruled = handling.iter().any(|verb| found.shared[verb.index()])
            || found.pairs.iter().any(|&(thing, verb)| {
                verb == Standard::Put.id() || pack.is_room(thing) && handling.contains(&verb)
            });
        let is_busy = is_ruled
            || found.slots[Slot::EQUIPPED.index()]
            || found.time_matters && !found.wait_stands_for_all();
        let is_idle = |&item: &Thing| {
            let worn = found.slots[pack.layout.flag(crate::pack::Flag::Worn, item).index()]
                && pack.item(item).wearable;
            !is_busy
                && !worn
                && !found.tested[item.index()]
                && !handling.iter().any(|&verb| found.pairs.contains(&(item, verb)))
        };
        let stays = |item: Thing| {
            let mut inner = item;
            while pack.is_item(inner)
                && pack.item(inner).fixed
                && !pack.item(inner).wearable
                && !found.written[Layout::place(inner).index()]
            {
                inner = pack.start_of(inner);
            }
            pack.is_room(inner)
        };
        let holders = pack
            .all_items()
            .filter(|&item| pack.item(item).holds_things() && !pack.item(item).door && stays(item));
        Self {
            idle: plain.iter().copied().filter(is_idle).collect(),
            plain,
            spots: holders.chain(pack.all_rooms()).collect(),
        }
    }
}
