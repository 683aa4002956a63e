use crate::solver::budget::Limit;
use crate::value::{Slot, Thing};

/// How a search reduces the game, beyond its slice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reduction {
    /// A stat to leave out of the keys. The edges say what they add to it and need of it.
    pub(crate) accumulator: Option<Slot>,
    /// Items that are never put down. Every route found is real, but some are left out.
    pub(crate) kept: Vec<Thing>,
    /// Items whose place is not recorded once they are put down. No route is left out, but some
    /// of those found are not real.
    pub(crate) loose: Vec<Thing>,
    /// Whether that holds even before they are first taken.
    pub(crate) loose_from_start: bool,
    pub(crate) stops_at_a_win: bool,
}

/// Why a search did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    Limit(Limit),
    /// The reduction does not suit this pack, and its graph must not be used.
    Unsuitable,
}

impl From<Limit> for Shortfall {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
