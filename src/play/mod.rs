//! One player's game: narration, undo, saves and transcripts. Imports `command` and what it imports.
//! Whatever lies outside the game, such as stored saves and hints, is asked of a [`Host`].

mod acting;
#[cfg(feature = "page")]
mod clock;
#[cfg(feature = "page")]
mod completion;
#[cfg(feature = "page")]
pub(crate) mod coverage;
#[cfg(feature = "page")]
mod debug;
mod describe;
mod frame;
mod gauge;
mod help;
mod hints;
mod history;
mod host;
mod implied;
mod intent;
#[cfg(feature = "page")]
mod keys;
#[cfg(feature = "page")]
mod lines;
mod listing;
mod memory;
mod meta;
mod narrate;
mod prompt;
mod proofreader;
mod replaying;
mod restore;
mod restorer;
mod route;
mod run_out;
mod save;
mod save_commands;
mod save_error;
#[cfg(feature = "page")]
mod screenful;
mod sentence;
mod session;
mod several;
mod step_log;
mod story_match;
mod story_position;
#[cfg(feature = "page")]
pub(crate) mod styled;
#[cfg(feature = "page")]
mod surroundings;
mod topics;
#[cfg(feature = "page")]
mod transcript;
mod undo;

#[cfg(feature = "page")]
pub(crate) use clock::{Clock, RunningTimer};
#[cfg(feature = "page")]
pub(crate) use completion::{SeenWords, complete};
pub use frame::{Ask, Choice, Ending, Frame, Value};
pub(crate) use host::{Aim, Draws, Hint, Host, MemoryHost, Position};
#[cfg(feature = "page")]
pub(crate) use keys::Keys;
pub(crate) use proofreader::Proofreader;
pub(crate) use route::Route;
#[cfg(feature = "page")]
pub(crate) use save_commands::save_name;
pub(crate) use save_error::SaveError;
#[cfg(feature = "page")]
pub(crate) use screenful::Screenful;
pub(crate) use session::{Reply, Session};
#[cfg(feature = "page")]
pub(crate) use surroundings::Surroundings;
#[cfg(feature = "page")]
pub(crate) use transcript::{Difference, Recorder, Transcript};
