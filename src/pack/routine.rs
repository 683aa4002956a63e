//! Formulas and scripts: the code that other code calls by name.

use super::Key;
use crate::script::{Block, Expr};
use crate::value::{Register, Type};

/// A value that a caller passes in.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) of: Type,
    pub(crate) register: Register,
}

#[derive(Debug)]
pub(crate) struct Formula {
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) value: Expr,
    /// The steps that one use counts for: a long formula counts for more.
    pub(crate) cost: usize,
    pub(crate) of: Type,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) key: Key,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) body: Block,
}
