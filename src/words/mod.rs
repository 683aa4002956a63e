//! Words as the engine compares, matches and shows them. Imports `value` only.

mod fold;
pub(crate) mod markup;
mod near;
mod pattern;

pub(crate) use fold::{as_typed, fold, is_unspaced, same_answer, split};
pub(crate) use near::{closest, is_slip};
pub(crate) use pattern::{Blank, Blanks, Pattern, PatternError, Piece};
