//! Tallow plays text adventures written as TOML, and proves whether they can be won.
//!
//! Load a [`Pack`], start a [`Game`] of it, and [`play`](Game::play) one line at a time. The library
//! touches no terminal, clock or disk. Turn off the default `cli` feature to leave out what does.
//!
//! ```
//! use tallow::{Game, Pack};
//!
//! let pack = Pack::load([(
//!     "cell.toml",
//!     r#"
//!     pack = { format = 1, title = "The Cell", start = "cell" }
//!     scenes.cell.choices.door = { text = "Try the door", do = "end free" }
//!     endings.free = { outcome = "win", text = "It was never locked." }
//!     "#,
//! )])?;
//! let (mut game, opening) = Game::start(&pack, 7)?;
//! assert_eq!(opening.choices[0].text, "Try the door");
//! assert_eq!(game.play("door").ending.unwrap().id, "free");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A web page uses only part of what the command line does, and the linker drops the rest.
#![cfg_attr(all(feature = "page", not(feature = "cli")), allow(dead_code, unused_imports))]

// Each module imports only those above it.
mod value;

mod words;

mod diagnostic;

mod script;

mod pack;

mod load;

mod game;

#[cfg(test)]
mod testing;

mod command;

mod grid;

mod play;

mod effects;

mod lint;

mod solver;

#[cfg(feature = "cli")]
mod simulate;

#[cfg(feature = "page")]
mod render;

#[cfg(feature = "page")]
mod ide;

#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;

mod api;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(test, feature = "cli"))]
mod tests;

pub use api::{
    Diagnostic, Game, Limits, LoadError, Pack, Route, SaveError, SaveErrorKind, Solution,
};
pub use diagnostic::Severity;
pub use pack::Outcome;
pub use play::{Ask, Choice, Ending, Frame, Value};
