//! Runs the real step over every action and outcome, and records the graph of states.

mod actions;
mod codec;
mod expansion;
mod explorer;
mod graph;
mod loose;
mod outcomes;
mod reduction;
mod states;
mod summoning;
mod watcher;
mod witness;

pub(super) use explorer::Search;
use graph::{Arrival, Move, Outcome, StoredEdge};
pub(super) use graph::{Graph, Interval, Node};
pub(super) use loose::Loose;
pub(super) use reduction::{Reduction, Shortfall};
pub(super) use witness::Leg;
pub(crate) use witness::Route;
