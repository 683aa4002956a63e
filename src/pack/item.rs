use super::{Flag, Key, Reactions};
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
    #[inline]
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
