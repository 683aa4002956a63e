use crate::script::{Block, Expr};
use crate::value::{PointId, Slot, Span, TextId, VerbId};

/// When the condition holds: say, then do.
#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub(crate) condition: Option<(Expr, Span)>,
    /// True once a `once` rule has run.
    pub(crate) spent: Option<Slot>,
    pub(crate) say: Option<TextId>,
    pub(crate) body: Block,
    /// `None` for a rule of the standard verbs.
    pub(crate) point: Option<PointId>,
}

/// Rules of which the first that holds applies.
pub(crate) type Rules = Box<[Rule]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    Before,
    Instead,
    After,
    /// One of an item's `topics`. Unless an `instead` applies, it is what `ask` and `tell` do.
    Topic,
    /// One of a person's `orders`.
    Order,
}

impl Timing {
    /// The key that such rules are written under.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::Instead => "instead",
            Self::After => "after",
            Self::Topic => "topics",
            Self::Order => "orders",
        }
    }
}

/// Something that has begun in this step and is not yet over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Underway {
    /// A reaction's rule. It does not apply to the verbs that it tries.
    Rule(Option<PointId>),
    Try,
}

impl Underway {
    /// How many `try` statements are under way, one inside another.
    pub(crate) fn tries(all: &[Self]) -> usize {
        all.iter().filter(|&&one| one == Self::Try).count()
    }
}

/// A `before.VERB`, an `instead.VERB` or an `after.VERB`.
#[derive(Debug)]
pub(crate) struct Reaction {
    pub(crate) timing: Timing,
    /// `None` for `any`.
    pub(crate) verb: Option<VerbId>,
    pub(crate) rules: Rules,
    /// The verbs that would fall back on it, but have an `after` of their own beside it.
    pub(crate) not_for: Vec<VerbId>,
    /// Its verb, as written.
    pub(crate) span: Span,
}

/// Those for a verb come before those for its fallback, and those for `any` come last.
pub(crate) type Reactions = Vec<Reaction>;

/// A piece of a pack that play can reach.
#[derive(Debug)]
pub(crate) struct Point {
    pub(crate) kind: PointKind,
    /// Its keys, as in `scenes.quay.choices.sing`.
    pub(crate) path: String,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PointKind {
    Text,
    Choice,
    Rule,
    Row,
    Ending,
}
