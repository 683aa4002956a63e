//! Runs the real step over every action and outcome, and records the graph of states.

mod actions;
mod codec;
mod copying;
mod expansion;
mod explorer;
mod graph;
mod index;
mod keys;
mod loose;
mod outcomes;
mod pending;
mod pins;
mod precedents;
mod recall;
mod reduction;
mod states;
mod summoning;
mod watcher;
mod witness;

pub(super) use actions::Actions;
pub(super) use explorer::Search;
use graph::{Arrival, Outcome};
pub(super) use graph::{Graph, Interval, Move, Node, StoredEdge};
pub(super) use index::Index;
pub(super) use loose::Loose;
pub(super) use pins::{Pins, pins_from};
pub(super) use reduction::{Reduction, Shortfall};
pub(super) use watcher::Watcher;
pub(super) use witness::Leg;
