//! `wait` passes a turn.

use super::definition::Noun::Nothing;
use super::definition::Step::Tell;
use super::definition::{Definition, Listing};
use crate::pack::Message;

const WAITED: Message = Message::new("waited", &[]);

pub(super) const VERB: Definition = Definition {
    id: "wait",
    steps: &[Tell(WAITED, Nothing, Nothing)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
