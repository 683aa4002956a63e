//! A typed line becomes actions, and an action becomes a line that parses back to it.
//! Imports `game` and what it imports.
//!
//! A line is read one command at a time, each against the state that the one before it left.

mod lex;
mod parse;
mod parser;
mod phrasing;
mod question;
mod resolve;
mod route;
#[cfg(test)]
mod tests;

pub(crate) use lex::line::Line;
pub(crate) use parse::choices::{MenuLine, menu_lines};
pub(crate) use parser::{Command, Context, Parser, Problem, Reading};
pub(crate) use phrasing::line_for;
pub(crate) use question::Question;
pub(crate) use route::route;
