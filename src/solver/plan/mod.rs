//! Finds routes in games that are too large to search in full. Nothing here proves that something
//! is impossible, and every route is replayed through the parser before it counts.
//!
//! `guide` turns the guarded effects into a graph that gives a relaxed plan from any state.
//! `best_first` searches the real game with that as its heuristic, `detours` leads it out of
//! local minima, `attempts` restarts it in different styles on every core, and `polish` shortens what it finds.

mod attempts;
mod best_first;
mod detours;
mod frontier;
mod guide;
mod itinerary;
mod luck;
mod playouts;
mod polish;
mod rejoin;
mod runner;
mod style;
mod successors;
#[cfg(test)]
mod tests;

pub(super) use attempts::{Found, Planner};
pub(super) use itinerary::Waypoint;
pub(super) use playouts::play_out;
pub(super) use runner::Runner;
