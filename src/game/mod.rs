//! The rules of play: the state, the one step, and the actions on offer.
//! Imports `pack` and what it imports. Knows nothing of typed lines, and prints nothing.

mod action;
mod dice;
mod eval;
mod event;
mod exits;
mod fault;
mod listed_forms;
mod machine;
mod menu;
mod naming;
mod offers;
mod options;
mod people;
mod perform;
#[cfg(test)]
mod read_log;
mod refusals;
mod render;
mod scenes;
mod scope;
mod seats;
mod state;
mod step;
mod tries;

pub(crate) use action::{Action, Invocation};
pub(crate) use dice::{BadRoll, Dice, SeededDice};
pub(crate) use event::{Event, Silent, Sink};
pub(crate) use fault::Fault;
pub(crate) use machine::{Reader, evaluate};
pub(crate) use menu::Entry;
pub(crate) use offers::{Offers, Typed};
#[cfg(test)]
pub(crate) use read_log::slots_read;
pub(crate) use render::Page;
pub(crate) use scope::{Sense, World};
pub(crate) use state::{Change, State};
#[cfg(feature = "page")]
pub(crate) use step::run_script;
pub(crate) use step::{Step, begin, fall_back, step};
