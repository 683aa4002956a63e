//! What can be learnt about a pack without a player: warnings, proofs, odds, coverage and maps.
//! Imports everything but `cli`, which passes in the clock, the stop signal and the threads.

pub(crate) mod coverage;
pub(crate) mod map;
pub(crate) mod simulation;
pub(crate) mod solver;
pub(crate) mod visit;
pub(crate) mod warnings;
