//! Compiles code: resolves the names in an expression, script, text or rule, checks its types, and
//! folds its constants. May import `resolve`, and none of the passes that call it.
//!
//! This is a recursive descent, and a string can call a routine that holds more strings. So each
//! file adds the methods for one construct to `Compiler` or to `Unit`, and those call each other.

mod assignments;
mod calls;
mod changing_names;
pub(crate) mod compiler;
mod copies;
mod emphasis;
mod expressions;
pub(crate) mod finder;
mod instances;
mod jumps;
mod lists;
mod literals;
mod loops;
mod message_arguments;
mod names;
mod outline_errors;
mod outlines;
pub(crate) mod owner;
mod pieces;
mod properties;
mod routines;
mod rules;
pub(crate) mod scope;
mod statements;
mod strings;
mod syntax_errors;
mod tables;
mod text_functions;
mod texts;
mod tries;
mod unit;
mod visits;

#[cfg(test)]
pub(crate) use calls::function_names;
#[cfg(feature = "page")]
pub(crate) use {calls::function_usages, properties::trait_names};
