use fixedbitset::FixedBitSet;

use crate::pack::Pack;

/// What came about anywhere in a search. For a game that cannot be won, the rest is the reason.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    /// The rooms that were entered and the items that were held.
    pub(crate) things: FixedBitSet,
    pub(crate) points: FixedBitSet,
}

impl Seen {
    pub(crate) fn new(pack: &Pack) -> Self {
        Self {
            things: FixedBitSet::with_capacity(pack.things.len()),
            points: FixedBitSet::with_capacity(pack.points.len()),
        }
    }
}
