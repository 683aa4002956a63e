//! `wait` passes a turn.

use super::definition::Noun::Nothing;
use super::definition::Step::Tell;
use super::definition::{Definition, Listing};
use crate::pack::Message;

pub(super) const VERB: Definition = Definition {
    id: "wait",
    steps: &[Tell(Message::Waited, Nothing, Nothing)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
