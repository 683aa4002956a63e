//! A known route as real steps on the whole state, for the analyses that ask "what if?" along it.

mod dice;
mod stride;
mod walker;

pub(super) use dice::Steered;
pub(super) use stride::{Stride, Write};
pub(super) use walker::Walker;
