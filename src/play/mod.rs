//! One player's game: narration, undo, saves and transcripts. Imports `command` and what it imports.
//! Whatever lies outside the game, such as stored saves and hints, is asked of a [`Host`].

mod acting;
#[cfg(feature = "cli")]
mod clock;
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
mod intent;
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
#[cfg(feature = "cli")]
mod screenful;
mod sentence;
mod session;
mod step_log;
mod topics;
#[cfg(feature = "cli")]
pub(crate) mod styled;
#[cfg(feature = "page")]
mod surroundings;
mod story_match;
mod story_position;
#[cfg(feature = "cli")]
mod transcript;
mod undo;

#[cfg(feature = "cli")]
pub(crate) use clock::Clock;
#[cfg(feature = "cli")]
pub(crate) use completion::{SeenWords, complete};
pub use frame::{Ask, Choice, Ending, Frame, Value};
pub(crate) use host::{Aim, Hint, Host, MemoryHost, Position};
#[cfg(feature = "page")]
pub(crate) use keys::Keys;
pub(crate) use proofreader::Proofreader;
pub(crate) use route::Route;
#[cfg(feature = "page")]
pub(crate) use save_commands::save_name;
pub(crate) use save_error::SaveError;
#[cfg(feature = "cli")]
pub(crate) use screenful::Screenful;
pub(crate) use session::{Reply, Session};
#[cfg(feature = "page")]
pub(crate) use surroundings::Surroundings;
#[cfg(feature = "page")]
pub(crate) use transcript::{Difference, Recorder, Transcript};
