use super::Key;
use crate::script::Expr;
use crate::value::{PointId, Span, TextId};

#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) key: Key,
    pub(crate) outcome: Outcome,
    pub(crate) text: Option<TextId>,
    pub(crate) when: Option<(Expr, Span)>,
    pub(crate) point: PointId,
}

/// How a game turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The player won.
    Win,
    /// The player lost.
    Lose,
    /// The story is over, and was neither won nor lost.
    Neutral,
}

#[cfg(feature = "page")]
impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        ["win", "lose", "neutral"][self as usize]
    }
}
