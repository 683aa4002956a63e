use super::{Key, Rule};
use crate::script::Expr;
use crate::value::Span;

#[derive(Debug, Default)]
pub(crate) struct Table {
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) key: Key,
    pub(crate) rows: Vec<Row>,
    /// The rows' weights, if no row has a condition and every weight is a constant.
    pub(crate) fixed_weights: Option<Vec<u64>>,
}

#[derive(Debug)]
pub(crate) struct Row {
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) id: String,
    pub(crate) weight: (Expr, Span),
    pub(crate) rule: Rule,
}
