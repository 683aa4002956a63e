//! One player's game: narration, undo, saves and transcripts. Imports `command` and what it imports.
//! Whatever lies outside the game, such as stored saves and hints, is asked of a [`Host`].

mod acting;
pub(crate) mod coverage;
mod debug;
mod describe;
mod frame;
mod help;
mod history;
mod host;
mod memory;
mod meta;
mod narrate;
mod prompt;
mod restore;
mod restorer;
mod save;
mod session;
mod transcript;

pub use frame::{Ask, Choice, Ending, Frame, Value};
pub(crate) use host::{Hint, Host, MemoryHost, Position};
pub(crate) use meta::save_name;
pub(crate) use restore::SaveError;
pub(crate) use session::{Reply, Session};
pub(crate) use transcript::{Difference, Recorder, Transcript};
