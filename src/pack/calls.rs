//! `call` and `return`, as plain statements over a few slots. All is empty in a pack without a `call`.

use crate::script::{Block, Expr};
use crate::value::{HashSet, Number, SceneId, Slot, Span, Value};

#[derive(Debug, Default)]
pub(crate) struct Calls {
    /// The callers that are waiting for a `return`, the latest first. Each holds a [`Caller`], or 0.
    pub(crate) stack: Vec<Slot>,
    /// Holds where one more `call` would be recursion, or would not fit on the stack.
    pub(crate) is_too_deep: Option<Expr>,
    /// Puts the current scene on the stack, and keeps its variables.
    pub(crate) push: Block,
    /// Takes the latest caller off the stack and goes back to it. It runs to its end only if there
    /// is none.
    pub(crate) pop: Block,
    /// Empties the stack.
    pub(crate) forget: Block,
    /// Where each `return` is written.
    pub(crate) returns: HashSet<Span>,
}

/// The scene in which a `call` was made. `None` is the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caller(pub(crate) Option<SceneId>);

impl Caller {
    pub(crate) fn stored(self) -> Value {
        Number::whole(SceneId::stored(self.0).0 + 1).value()
    }

    pub(crate) fn from_stored(value: Value) -> Option<Self> {
        let number = u32::try_from(value.number().as_whole()?).ok()?.checked_sub(1)?;
        Some(Self(number.checked_sub(1).map(SceneId)))
    }
}
