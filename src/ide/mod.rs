//! What an editor asks of a pack, with or without errors. An [`Analysis`] answers every question.
//! It does no I/O, has no clock or threads, and knows no protocol.
//!
//! Names and their meanings come from the loader's index, and keys from its schema. Only `tree` and
//! `lexer` read the source again, since text that is half typed must still be understood. Inside
//! this folder a position is a `Span` of the text as the loader tidied it, and it leaves as a
//! [`Place`] in the text as it was given. Imports `solver` and what it imports.

mod analysis;
mod complete;
mod edit;
mod fixes;
mod highlights;
mod hover;
mod insert;
mod keys;
mod lexer;
mod manual;
mod marks;
mod odds;
mod offsets;
mod outline;
mod place;
mod problems;
mod references;
mod rename;
mod ruler;
mod sort;
mod strings;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use crate::load::index::Class;
pub(crate) use analysis::Analysis;
pub(crate) use complete::Completions;
pub(crate) use edit::Edit;
pub(crate) use fixes::Fix;
pub(crate) use highlights::Highlight;
pub(crate) use hover::Hover;
pub(crate) use outline::Entry;
pub(crate) use place::Place;
pub(crate) use problems::Problem;
pub(crate) use ruler::{Encoding, Ruler};
pub(crate) use sort::Sort;
pub(crate) use tree::sections_of;
