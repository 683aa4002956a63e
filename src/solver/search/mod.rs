//! Runs the real step over every action and outcome, and records the graph of states.

mod actions;
mod codec;
mod expansion;
mod explorer;
mod graph;
mod loose;
mod outcomes;
mod pins;
mod reduction;
mod states;
mod summoning;
mod watcher;
mod witness;

pub(super) use actions::Actions;
pub(super) use explorer::Search;
use graph::{Arrival, Move, Outcome, StoredEdge};
pub(super) use graph::{Graph, Interval, Node};
pub(super) use loose::Loose;
pub(super) use pins::{Pins, Share};
pub(super) use reduction::{Reduction, Shortfall};
pub(super) use watcher::Watcher;
pub(super) use witness::Leg;
