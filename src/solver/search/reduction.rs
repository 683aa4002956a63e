use crate::solver::budget::Limit;
use crate::value::{Slot, Thing};

/// How a search reduces the game, beyond its slice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reduction {
    /// A stat to leave out of the keys. The edges say what they add to it and need of it.
    pub(crate) accumulator: Option<Slot>,
    /// Items that are never put down. Every route found is real, but some are left out.
    pub(crate) kept: Vec<Thing>,
    /// Items that, once put down, are just somewhere. No route is left out, but some are not real.
    pub(crate) loose: Vec<Thing>,
    /// Whether those are just somewhere even before they are first taken.
    pub(crate) loose_from_start: bool,
    /// Whether to go first where most has changed, and not breadth first.
    pub(crate) greedy: bool,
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
