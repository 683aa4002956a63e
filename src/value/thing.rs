use super::{Id, Value};

/// Anything that can be, or hold, an item: nothing, the player, then every item, then every room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Thing(pub(crate) u32);

impl Thing {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const PLAYER: Self = Self(1);
    pub(crate) const FIRST_ITEM: Self = Self(2);

    pub(crate) fn from_value(value: Value) -> Self {
        Self(value.0 as u32)
    }

    pub(crate) fn value(self) -> Value {
        Value(self.0.into())
    }

    /// `None` for [`Thing::NOTHING`].
    pub(crate) fn some(self) -> Option<Self> {
        (self != Self::NOTHING).then_some(self)
    }

    /// The position among the items. Past the last item for anything else.
    pub(crate) fn item_index(self) -> usize {
        self.0.wrapping_sub(Self::FIRST_ITEM.0) as usize
    }
}

impl Id for Thing {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}
