//! Proves whether a game can be won, how, with what odds, and where a player gets stuck.
//!
//! `reduce` reads the guarded effects to find what a search can leave out. `search` runs the real
//! step to build a graph, and `judge` answers questions about a graph. `stages` chooses which
//! searches a pack needs. Imports `effects` and what it imports, and has no clock of its own.

mod answers;
mod budget;
mod conclusions;
mod context;
mod dead_ends;
mod dropped_items;
mod evidence;
mod hint;
mod judge;
mod plan;
mod planning;
#[cfg(feature = "page")]
mod policy;
#[cfg(feature = "page")]
mod puzzles;
mod reduce;
mod search;
mod secrets;
mod seen;
mod stages;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod trail;
mod traps;
#[cfg(feature = "page")]
mod verdict;
#[cfg(feature = "page")]
mod warnings;
mod why;

pub(crate) use crate::play::Route;
pub(crate) use answers::{Answers, DeadEnd, Question};
#[cfg(feature = "page")]
pub(crate) use budget::Limit;
pub(crate) use budget::{Limits, Progress};
pub(crate) use hint::Hinter;
#[cfg(feature = "page")]
pub(crate) use policy::Policy;
#[cfg(feature = "page")]
pub(crate) use puzzles::{Act, Chart, Puzzle};
pub(crate) use stages::{Request, solve};
#[cfg(feature = "page")]
pub(crate) use warnings::{WARNING_QUESTIONS, by_searching, warnings_from};
pub(crate) use why::Why;
