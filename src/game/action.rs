use super::State;
use crate::pack::{Ask, Pack, Standard};
use crate::value::{DirectionId, Span, Thing, Value, VerbId};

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

fn waiting_question<'p>(pack: &'p Pack, state: &State) -> Option<&'p Ask> {
    pack.scenes[state.scene()?].ask.as_ref()
}

impl Action {
    /// Whether it is a topic, or the answer to a question for text.
    pub(crate) fn takes_text(self, pack: &Pack, state: &State) -> bool {
        match self {
            Self::Answer(_) => {
                waiting_question(pack, state).is_some_and(|ask| ask.bounds.is_none())
            }
            Self::Do(invocation) => invocation.topic.is_some(),
            Self::Choose(..) | Self::Go(_) => false,
        }
    }

    /// Whether it answers a question whose every answer is on offer, as it has `options`.
    pub(crate) fn picks_option(self, pack: &Pack, state: &State) -> bool {
        matches!(self, Self::Answer(_))
            && waiting_question(pack, state).is_some_and(|ask| ask.options.is_some())
    }

    pub(super) fn with_text(self, text: Value) -> Self {
        match self {
            Self::Answer(_) => Self::Answer(text),
            Self::Do(invocation) => Self::Do(Invocation { topic: Some(text), ..invocation }),
            Self::Choose(..) | Self::Go(_) => self,
        }
    }

    /// The choice, question, exit or thing that it is about, in the state that it is taken in.
    pub(crate) fn subject(self, pack: &Pack, state: &State) -> Option<Span> {
        match self {
            Self::Choose(choice, _) => {
                Some(pack.scenes[state.scene()?].choices[choice as usize].key.span)
            }
            Self::Answer(_) => Some(waiting_question(pack, state)?.span),
            Self::Go(direction) => Some(pack.room(state.here().some()?).exit(direction)?.span),
            Self::Do(invocation) => {
                let person = pack.verbs[invocation.verb].order.map(|order| order.person);
                Some(
                    pack.things[person.or(invocation.item.some()).unwrap_or(state.here())].key.span,
                )
            }
        }
    }

    /// The item that it is done to, or `nothing`.
    pub(crate) fn item(self) -> Thing {
        match self {
            Self::Do(Invocation { item, .. }) | Self::Choose(_, item) => item,
            Self::Go(_) | Self::Answer(_) => Thing::NOTHING,
        }
    }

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
