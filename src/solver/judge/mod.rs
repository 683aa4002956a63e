//! Answers questions about a finished graph: what can be reached, how, and with what odds.
//!
//! The graph is a Markov decision process (MDP): at a node the player picks a move, and chance
//! picks one of that move's edges. One number, the accumulator, may be kept outside the nodes. A
//! state is then a node and a value: a move's guard is the interval of values that allow it, and an
//! edge's shift is what it adds. Imports `search` and `budget`, and never runs the game.

#[cfg(feature = "page")]
mod best_play;
mod components;
mod mdp;
mod odds;
mod pieces;
mod quotient;
mod reach;
mod recovery;
mod walk;

#[cfg(feature = "page")]
pub(super) use best_play::BestPlay;
pub(super) use components::Components;
pub(super) use odds::Odds;
pub(super) use quotient::Quotient;
pub(super) use reach::Region;
pub(super) use recovery::Recovery;
pub(super) use walk::{Visit, Walk};
