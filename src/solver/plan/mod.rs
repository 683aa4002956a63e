//! Finds routes in games that are too large to search in full. Nothing here proves that something
//! is impossible, and every route is replayed through the parser before it counts.

mod luck;
mod playouts;
mod runner;

pub(super) use playouts::play_out;
pub(super) use runner::Runner;
