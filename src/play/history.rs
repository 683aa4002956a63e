//! The turns that can be undone and redone. A turn keeps only what it changed.

use super::memory::{Note, Recall};
use crate::game::{Change, SeededDice};

#[derive(Debug)]
pub(super) struct Turn {
    pub(super) command: String,
    /// With `dice` and `recall`: the values from before the turn, or once it is undone, from after.
    pub(super) changes: Vec<Change>,
    /// Kept only if the turn drew.
    pub(super) dice: Option<Box<SeededDice>>,
    pub(super) recall: Recall,
    /// How many notes the memory had before it.
    pub(super) mark: usize,
}

#[derive(Debug, Default)]
pub(super) struct History {
    pub(super) done: Vec<Turn>,
    pub(super) undone: Vec<(Turn, Vec<Note>)>,
}
