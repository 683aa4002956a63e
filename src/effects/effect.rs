//! Guarded effects: what a step does, in a few forms that name no verb and no statement.

use crate::game::Invocation;
use crate::value::{
    DirectionId, EndingId, PointId, PropertyId, RoutineId, SceneId, ScriptId, Slot, Span, TableId,
    TermId, Thing, VariableId,
};
use crate::words::Blanks;

/// Effects in the order in which they happen, each with the place in the pack that it comes from.
pub(crate) type Block = Box<[(Effect, Span)]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// A slot then holds the value within its bounds.
    Set(Target, TermId),
    /// Works a term out, only for its draws and faults.
    Evaluate(TermId),
    /// The first arm whose guard holds.
    When(Box<[(TermId, Block)]>),
    /// Once for each member of a list.
    Repeat(TermId, Block),
    Call(RoutineId),
    /// Notes that a rule, choice, row or ending was reached. It changes nothing.
    Reach(PointId),
    /// Ends this block, and whatever called it.
    Stop(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Slot(Slot),
    Variable(VariableId),
    /// A property of a thing that is known only in play.
    Property(PropertyId, TermId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The whole step is taken back.
    Refuse,
    /// The whole step is taken back, and the author is told.
    Fault,
    Room(TermId),
    Scene(SceneId),
    Leave,
    End(EndingId),
}

/// Effects that several places share. No routine calls itself, and each calls only earlier ones.
#[derive(Debug)]
pub(crate) struct Routine {
    pub(crate) origin: Origin,
    pub(crate) body: Block,
    /// Whether every way through it meets a [`Stop`].
    pub(crate) always_stops: bool,
    /// Whether it can do anything but refuse.
    pub(super) is_active: bool,
    /// A bound on the statements that one call runs.
    pub(super) steps: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Script(ScriptId),
    Table(TableId),
    /// Part of what the engine does around a pack's rules.
    Engine,
}

/// One action that a player can take, with all its things filled in.
#[derive(Debug)]
pub(crate) struct Operator {
    pub(crate) trigger: Trigger,
    /// Whether the game waits in a room or scene that allows it.
    pub(crate) available: TermId,
    /// It is refused unless these hold as well. None of them draws or faults.
    pub(crate) needs: Box<[TermId]>,
    pub(crate) takes_turn: bool,
    pub(crate) body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    /// A choice by position, and its item if it has `each`.
    Choice(SceneId, u32, Thing),
    Answer(SceneId),
    Exit(Thing, DirectionId),
    /// A verb in one of its forms. Any number or topic is left for the search to fill in.
    Verb(Invocation, Blanks),
}

/// Visits each effect of a block, and of the blocks inside it. Calls are not followed.
pub(crate) fn each_effect<'a>(
    block: &'a [(Effect, Span)],
    visit: &mut impl FnMut(&'a Effect, Span),
) {
    for (effect, span) in block {
        visit(effect, *span);
        effect.blocks().for_each(|block| each_effect(block, visit));
    }
}

impl Effect {
    /// The blocks directly inside it.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        let (arms, body): (&[_], _) = match self {
            Self::When(arms) => (arms, None),
            Self::Repeat(_, body) => (&[], Some(body)),
            Self::Set(..) | Self::Evaluate(_) | Self::Call(_) | Self::Reach(_) | Self::Stop(_) => {
                (&[], None)
            }
        };
        arms.iter().map(|(_, block)| block).chain(body)
    }

    /// The terms that it works out itself, without those of its blocks.
    pub(crate) fn terms(&self) -> impl Iterator<Item = TermId> {
        let (arms, own): (&[_], _) = match *self {
            Self::When(ref arms) => (arms, [None, None]),
            Self::Set(Target::Property(_, thing), value) => (&[], [Some(value), Some(thing)]),
            Self::Set(Target::Slot(_) | Target::Variable(_), term)
            | Self::Evaluate(term)
            | Self::Repeat(term, _)
            | Self::Stop(Stop::Room(term)) => (&[], [Some(term), None]),
            Self::Call(_) | Self::Reach(_) | Self::Stop(_) => (&[], [None, None]),
        };
        arms.iter().map(|(guard, _)| *guard).chain(own.into_iter().flatten())
    }

    /// The guard, if all that this does is refuse the step when that holds.
    pub(crate) fn refusal(&self) -> Option<TermId> {
        let Self::When(arms) = self else { return None };
        let [(guard, block)] = &arms[..] else { return None };
        let [notes @ .., (Self::Stop(Stop::Refuse), _)] = &block[..] else { return None };
        notes.iter().all(|(effect, _)| matches!(effect, Self::Reach(_))).then_some(*guard)
    }

    /// Whether every way through it meets a [`Stop`] that is not inside a call.
    pub(crate) fn stops_without_calls(&self) -> bool {
        self.always_stops(&|_| false)
    }

    /// Whether every way through it meets a [`Stop`]. `call_stops` says that of a routine.
    pub(crate) fn always_stops(&self, call_stops: &impl Fn(RoutineId) -> bool) -> bool {
        match self {
            Self::Stop(_) => true,
            Self::Call(routine) => call_stops(*routine),
            Self::When(arms) => {
                let stops = |block: &Block| block.iter().any(|(it, _)| it.always_stops(call_stops));
                arms.last().is_some_and(|(guard, _)| *guard == TermId::TRUE)
                    && arms.iter().all(|(_, block)| stops(block))
            }
            Self::Set(..) | Self::Evaluate(_) | Self::Repeat(..) | Self::Reach(_) => false,
        }
    }
}
