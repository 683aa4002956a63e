//! Expressions, statements and text: their syntax, and the typed form that runs.
//! Imports `value` and `words`. Names are resolved by `load`, which knows what a pack declares.

mod expr;
mod grammar;
mod habits;
mod nesting;
mod other_systems;
pub(crate) mod outline;
mod parse;
mod recovery;
mod rule_groups;
mod statement;
pub(crate) mod syntax;
mod syntax_error;
mod template;
mod text;
pub(crate) mod tokens;

pub(crate) use expr::{Arithmetic, Article, Comparison, Expr, ListFunction, Rounding, Trait};
#[cfg(test)]
pub(crate) use grammar::productions_in;
pub(crate) use other_systems::foreign_markup;
pub(crate) use parse::{parse_expression, parse_script, parse_text};
pub(crate) use recovery::{Recovered, UNREADABLE, recover};
pub(crate) use statement::{Block, Statement, Target};
pub(crate) use syntax_error::{Mistake, SyntaxError};
pub(crate) use text::{Order, Part, Text, TextArgument};
