//! What an embedder sees: thin wrappers that hide every inner type, since whatever is public is
//! kept for good. Imports everything but `cli`.

mod errors;
mod game;
mod host;
mod pack;
mod solve;

pub use errors::{Diagnostic, LoadError, SaveError, SaveErrorKind};
pub use game::Game;
pub use pack::Pack;
pub use solve::{Limits, Route, Solution};
