//! Plays a game many times over, at random or at its best, and counts what happens.

mod obstacle;
mod player;
mod tally;

pub(crate) use obstacle::Obstacle;
pub(crate) use player::{Player, Replay};
pub(crate) use tally::{Spread, Tally};

/// The steps after which a game counts as unfinished.
pub(crate) const MOST_STEPS: usize = 10_000;
