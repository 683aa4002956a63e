//! A typed line becomes actions, and an action becomes a line that parses back to it.
//! Imports `game` and what it imports.
//!
//! `lex` makes the tokens, `tag` says what part each can play, and `syntax` parses those tags by
//! `grammar/command.pest`. `parse` matches a clause to a choice or a verb, and `resolve` finds the
//! things that its noun phrases name. A line is read one command at a time, each against the state
//! that the one before it left.

mod lex;
mod menu;
mod parse;
mod parser;
mod phrasing;
mod question;
mod reading;
mod resolve;
mod route;
mod syntax;
mod tag;
#[cfg(test)]
mod tests;

pub(crate) use lex::line::Line;
pub(crate) use menu::{MenuLine, menu_lines};
pub(crate) use parser::{Context, Parser};
pub(crate) use phrasing::{line_for, line_to_show, read_exactly, without_ids};
pub(crate) use question::Question;
pub(crate) use reading::{Command, Details, Problem, Reading};
pub(crate) use route::route;
