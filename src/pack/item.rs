use super::{Flag, Key, Reactions};
use crate::script::Trait;
use crate::value::{IdVec, KindId, Thing, Type, Value};

/// What never changes about an item, besides its [`Identity`](super::Identity).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    /// Also true of scenery and doors.
    pub(crate) fixed: bool,
    pub(crate) scenery: bool,
    pub(crate) wearable: bool,
    pub(crate) container: bool,
    pub(crate) surface: bool,
    pub(crate) openable: bool,
    /// Whether some exit has it as its `door`.
    pub(crate) door: bool,
    pub(crate) key: Option<Thing>,
}

impl Item {
    pub(crate) fn holds_things(self) -> bool {
        self.container || self.surface
    }
}

#[derive(Debug, Default)]
pub(crate) struct Kind {
    pub(crate) key: Key,
    /// For `items` and `rooms`, every item or room.
    pub(crate) members: Vec<Thing>,
    pub(crate) reactions: Reactions,
}

/// Something about a thing that can change.
#[derive(Debug)]
pub(crate) enum Property {
    Place,
    Flag(Flag),
    Visited,
    Declared {
        key: Key,
        of: Type,
        /// Its value for `nothing`, and for things of a kind that lacks it.
        default: Value,
        /// For each kind that has it, how far into a member's properties it lies.
        offsets: IdVec<KindId, Option<usize>>,
    },
}

impl Property {
    pub(crate) fn default(&self) -> Value {
        match self {
            Self::Declared { default, .. } => *default,
            _ => Value::ZERO,
        }
    }
}

impl super::Pack {
    /// What locks and unlocks a thing, or `nothing`.
    pub(crate) fn key_of(&self, thing: Thing) -> Thing {
        self.items.get(thing.item_index()).and_then(|item| item.key).unwrap_or_default()
    }

    pub(crate) fn has_trait(&self, thing: Thing, asked: Trait) -> bool {
        let item = self.items.get(thing.item_index()).copied().unwrap_or_default();
        match asked {
            Trait::Fixed => item.fixed,
            Trait::Scenery => item.scenery,
            Trait::Wearable => item.wearable,
            Trait::Container => item.container,
            Trait::Surface => item.surface,
            Trait::Plural => self.things[thing].plural,
        }
    }
}
