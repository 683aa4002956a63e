//! The planner's heuristic: the relaxed plan of Hoffmann and Nebel's FF, over guarded effects.
//!
//! `flatten` turns the effects into rules, each a condition and a change. `build` links the facts
//! that a goal needs to the rules that achieve them, as an AND/OR graph. `estimate` finds the
//! cheapest way through that graph from a state. It only guides, so it may be wrong either way.

mod achievers;
mod build;
mod condition;
mod dangers;
mod estimate;
mod flatten;
mod graph;
mod rooms;
mod rules;
mod symbolic;

pub(super) use estimate::{Estimator, Opportunity, Paths};
pub(super) use graph::{Guide, NodeId};
pub(super) use rules::Cause;
