//! `go` has no steps here. The parser turns its words into an exit, and `game::exits` takes that.

use super::definition::Test::All;
use super::definition::{Definition, Refusal};
use crate::pack::Message;

pub(super) const VERB: Definition = Definition {
    id: "go",
    refusals: &[Refusal::new(All(&[]), Message::Refused)],
    ..Definition::PLAIN
};
