//! The puzzle dependency chart: which steps of a winning route must come before which.
//!
//! `deed` splits the route into what the player and the `each_turn` rules did. Two analyses then
//! find what each deed needs. `trials` takes an earlier change back and runs the real step again,
//! which is exact but sees one step at a time. `gates` forbids a change in the delete relaxation,
//! which sees every way round the map. `needs` keeps what leads to the win, and `fold` makes of that
//! the few cards of a `chart`.

mod chart;
mod deed;
mod fold;
mod gates;
mod history;
mod needs;
mod trials;

pub(crate) use chart::{Act, Chart, Puzzle};
