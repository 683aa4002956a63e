//! A typed line becomes actions, and an action becomes a line that parses back to it.
//! Imports `game` and what it imports.
//!
//! A line is read one command at a time, each against the state that the one before it left.

mod answers;
mod blanks;
mod choices;
mod groups;
mod line;
mod loose;
mod nouns;
mod parser;
mod phrasing;
mod places;
mod question;
#[cfg(test)]
mod round_trip;
mod route;
mod spelling;
mod splitting;
mod verbs;

pub(crate) use choices::{MenuLine, menu_lines};
pub(crate) use line::Line;
pub(crate) use parser::{Command, Context, Parser, Problem, Reading};
pub(crate) use phrasing::line_for;
pub(crate) use question::Question;
pub(crate) use route::route;
