//! Where each changing value lies in the flat state, and what it means.

use crate::value::{Id, PropertyId, SceneId, Slot, Thing, Type, Value};

/// A yes-or-no fact about every item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    Open,
    Locked,
    Worn,
    Light,
}

impl Flag {
    pub(crate) const ALL: [Self; 4] = [Self::Open, Self::Locked, Self::Worn, Self::Light];

    pub(crate) fn name(self) -> &'static str {
        ["open", "locked", "worn", "light"][self as usize]
    }
}

/// The state opens with the slots that [`Slot`] names. Every item's place follows, then each
/// [`Flag`] of every item, then whether each room has been visited, then all the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) items: usize,
}

impl Layout {
    pub(crate) fn first_room(self) -> Thing {
        Thing::new(Thing::FIRST_ITEM.index() + self.items)
    }

    #[inline]
    pub(crate) fn place(item: Thing) -> Slot {
        Slot::FIRST_PLACE.plus(item.item_index())
    }

    /// The item whose place a slot holds.
    #[inline]
    pub(crate) fn placed_by(self, slot: Slot) -> Option<Thing> {
        let index = slot.0.wrapping_sub(Slot::FIRST_PLACE.0);
        ((index as usize) < self.items).then(|| Thing(Thing::FIRST_ITEM.0 + index))
    }

    #[inline]
    pub(crate) fn flag(self, flag: Flag, item: Thing) -> Slot {
        Self::place(item).plus(self.items * (flag as usize + 1))
    }

    pub(crate) fn visited(self, room: Thing) -> Slot {
        Slot::FIRST_PLACE.plus(self.items * Flag::ALL.len() + room.item_index())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SlotInfo {
    pub(crate) meaning: Meaning,
    pub(crate) of: Type,
    pub(crate) start: Value,
    pub(crate) min: Value,
    pub(crate) max: Value,
    /// Whether it is hidden from the player.
    pub(crate) secret: bool,
}

impl SlotInfo {
    /// A slot without bounds.
    pub(crate) fn new(meaning: Meaning, of: Type, start: Value) -> Self {
        Self { meaning, of, start, min: Value::MIN, max: Value::MAX, secret: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// One of those that [`Slot`] names.
    Engine,
    Place(Thing),
    Flag(Flag, Thing),
    On(Thing),
    /// An item with an `initial` has been moved.
    Moved(Thing),
    /// One of the [`SeatSlots`](super::SeatSlots).
    Seat,
    Visited(Thing),
    /// By position in the pack's stats.
    Stat(usize),
    Property(PropertyId, Thing),
    /// By position in the scene's variables.
    Variable(SceneId, usize),
    /// By position in the scene's choices.
    Chosen(SceneId, usize),
    /// A `once` choice with `each` has been taken for this item.
    ChosenFor(SceneId, usize, Thing),
    /// The lock between two rooms, and its key.
    Lock([Thing; 3]),
    Spent(Box<RuleName>),
    Visits(Counted),
    /// The same count, up to where no comparison in the pack can tell the difference.
    CappedVisits(Counted),
    /// A place on the stack of calls, or the variable of a caller that waits there.
    Calling,
}

/// What `visits` can be asked of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counted {
    Scene(SceneId),
    Room(Thing),
}

/// What a save knows a `once` rule by. Rules have no ids, and authors insert and reword them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct RuleName {
    /// The item, room, kind, table or other entry that carries it, with its earlier ids.
    pub(crate) owner: Vec<String>,
    /// The keys from there, as in `after.take`.
    pub(crate) path: String,
    /// Its position among the `once` rules at that path.
    pub(crate) position: usize,
    /// Checksums of its `if`, `say` and `do`.
    pub(crate) marks: [u32; 3],
}

impl RuleName {
    /// The checksum of a key that the rule does not have.
    pub(crate) const ABSENT: u32 = 0x811c_9dc5;
}
