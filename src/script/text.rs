use super::{Article, Expr};
use crate::value::{PointId, Register, Span, TextId, Type};

/// Something to say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    /// Ways of saying it, taken in turn. Never empty in a loaded pack.
    pub(crate) variants: Vec<Vec<Part>>,
    pub(crate) order: Order,
    /// Its keys, by which saves remember the next variant. Empty if it has only one.
    pub(crate) path: String,
    pub(crate) span: Span,
    /// Set for the pack's own prose, which coverage counts.
    pub(crate) point: Option<PointId>,
    /// Whether it calculates or indexes, and so can fail a command even when nobody reads it.
    pub(crate) risky: bool,
}

/// The order in which a text's variants come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    /// Round and round, from one that the seed picks.
    #[default]
    Seeded,
    /// From the first, and staying on the last.
    Sequence,
    /// Round and round, from the first.
    Cycle,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Prose(Box<str>),
    /// A value. A thing, or each thing of a list, is named with the article.
    Value {
        value: Expr,
        of: Type,
        article: Article,
    },
    /// Words that the engine supplies to one of its messages.
    Argument(TextArgument),
    Text(TextId),
    Capitalised(Vec<Part>),
    /// The first arm whose condition holds.
    If(Vec<(Expr, Vec<Part>)>),
    For(Register, Expr, Vec<Part>),
}

/// The arguments of a message that are finished text, and so can only be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextArgument {
    Words,
    List,
}
