use crate::pack::Standard;
use crate::value::{DirectionId, Thing, Value, VerbId};

/// One thing that a player can do: no lists, no `all`, no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// A choice of the waiting scene by position, and its item if it has `each`.
    Choose(u32, Thing),
    /// A number or a text, for the waiting scene's question.
    Answer(Value),
    Go(DirectionId),
    Do(Invocation),
}

/// A verb with its blanks filled. An unfilled blank is nothing, or `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Invocation {
    pub(crate) verb: VerbId,
    pub(crate) item: Thing,
    pub(crate) other: Thing,
    pub(crate) room: Thing,
    pub(crate) number: Option<Value>,
    pub(crate) topic: Option<Value>,
}

impl Action {
    /// The verb that must be allowed for it, unless it is a scene's own.
    #[inline]
    pub(crate) fn verb(self) -> Option<VerbId> {
        match self {
            Self::Choose(..) | Self::Answer(_) => None,
            Self::Go(_) => Some(Standard::Go.id()),
            Self::Do(invocation) => Some(invocation.verb),
        }
    }
}

impl Invocation {
    pub(crate) fn new(verb: VerbId, item: Thing, other: Thing) -> Self {
        Self { verb, item, other, ..Self::default() }
    }

    pub(crate) fn standard(verb: Standard, item: Thing) -> Self {
        Self::new(verb.id(), item, Thing::NOTHING)
    }
}
