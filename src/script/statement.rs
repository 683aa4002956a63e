use super::{Arithmetic, Expr};
use crate::value::{
    DirectionId, EndingId, PropertyId, Register, SceneId, ScriptId, Slot, Span, TableId, TextId,
    Value, VerbId,
};

pub(crate) type Block = Box<[(Statement, Span)]>;

/// A typed statement, with every name resolved.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// With an operator, the target's own value is its left side.
    Assign(Target, Option<Arithmetic>, Expr),
    /// The first arm whose condition holds. An `else` is an arm that always does.
    If(Box<[(Expr, Block)]>),
    For(Register, Expr, Block),
    While(Expr, Block),
    /// Leaves the innermost loop, which is in the same script.
    Break,
    Say(TextId),
    Fail(Option<TextId>),
    Roll(TableId),
    Run(ScriptId, Box<[Expr]>),
    /// A verb with its item, other thing, room, number and topic, where it has those.
    Try(VerbId, Box<[Option<Expr>; 5]>),
    TryGo(DirectionId),
    /// An item and its new place. `give` and `remove` are moves too.
    Move(Expr, Expr),
    Equip(Expr),
    GotoScene(SceneId, Box<[Expr]>),
    GotoRoom(Expr),
    /// A `goto` that first notes where to come back to, in the pack's `calls`.
    Call(SceneId, Box<[Expr]>),
    Return,
    Leave,
    End(EndingId),
}

impl Statement {
    /// The blocks directly inside it.
    pub(crate) fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(arms) => arms.iter().map(|(_, block)| block).collect(),
            Self::For(_, _, block) | Self::While(_, block) => vec![block],
            Self::Assign(..)
            | Self::Break
            | Self::Say(_)
            | Self::Fail(_)
            | Self::Roll(_)
            | Self::Run(..)
            | Self::Try(..)
            | Self::TryGo(_)
            | Self::Move(..)
            | Self::Equip(_)
            | Self::GotoScene(..)
            | Self::GotoRoom(_)
            | Self::Call(..)
            | Self::Return
            | Self::Leave
            | Self::End(_) => Vec::new(),
        }
    }

    /// Whether this may leave the loop that it is in.
    pub(crate) fn may_break(&self) -> bool {
        let in_block = |block: &Block| block.iter().any(|(inner, _)| inner.may_break());
        matches!(self, Self::Break)
            || matches!(self, Self::If(arms) if arms.iter().any(|(_, block)| in_block(block)))
    }

    /// Whether this always stops the script that it is in, without looking into calls.
    pub(crate) fn stops(&self) -> bool {
        match self {
            Self::Fail(_)
            | Self::GotoScene(..)
            | Self::GotoRoom(_)
            | Self::Call(..)
            | Self::Return
            | Self::Leave
            | Self::End(_) => true,
            Self::If(arms) => {
                arms.last().is_some_and(|(condition, _)| condition.constant() == Some(Value::TRUE))
                    && arms.iter().all(|(_, block)| block.iter().any(|(inner, _)| inner.stops()))
            }
            Self::Assign(..)
            | Self::For(..)
            | Self::While(..)
            | Self::Break
            | Self::Say(_)
            | Self::Roll(_)
            | Self::Run(..)
            | Self::Try(..)
            | Self::TryGo(_)
            | Self::Move(..)
            | Self::Equip(_) => false,
        }
    }
}

/// What an assignment changes.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Slot(Slot),
    Register(Register),
    Property(PropertyId, Expr),
}
