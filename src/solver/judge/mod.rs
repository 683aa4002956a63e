//! Answers questions about a finished graph: what can be reached, how, and with what odds.

mod components;
mod cycles;
mod odds;
mod reach;
mod recovery;
mod walk;

pub(super) use components::Components;
pub(super) use odds::Odds;
pub(super) use reach::Region;
pub(super) use recovery::Recovery;
pub(super) use walk::{Visit, Walk};
