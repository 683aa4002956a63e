//! One player's game: narration, undo, saves and transcripts. Imports `command` and what it imports.
//! Whatever lies outside the game, such as stored saves and hints, is asked of a [`Host`].

mod acting;
#[cfg(feature = "cli")]
mod clock;
#[cfg(feature = "cli")]
mod completion;
#[cfg(feature = "cli")]
pub(crate) mod coverage;
#[cfg(feature = "cli")]
mod debug;
mod describe;
mod frame;
mod gauge;
mod help;
mod hints;
mod history;
mod host;
mod implied;
#[cfg(feature = "cli")]
mod intent;
mod keys;
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
mod screenful;
mod sentence;
mod session;
mod step_log;
mod topics;
#[cfg(feature = "cli")]
pub(crate) mod styled;
#[cfg(feature = "cli")]
mod surroundings;
#[cfg(feature = "cli")]
mod story_match;
mod story_position;
mod transcript;
mod undo;

#[cfg(feature = "cli")]
pub(crate) use clock::Clock;
#[cfg(feature = "cli")]
pub(crate) use completion::{SeenWords, complete};
pub use frame::{Ask, Choice, Ending, Frame, Value};
pub(crate) use host::{Aim, Hint, Host, MemoryHost, Position};
#[cfg(feature = "cli")]
pub(crate) use keys::Keys;
pub(crate) use proofreader::Proofreader;
pub(crate) use route::Route;
#[cfg(feature = "cli")]
pub(crate) use save_commands::save_name;
pub(crate) use save_error::SaveError;
#[cfg(feature = "cli")]
pub(crate) use screenful::Screenful;
pub(crate) use session::{Reply, Session};
#[cfg(feature = "cli")]
pub(crate) use surroundings::Surroundings;
#[cfg(feature = "cli")]
pub(crate) use transcript::{Difference, Recorder, Transcript};
