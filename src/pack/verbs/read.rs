//! `read` examines an item, and takes a turn to do it.

use super::definition::Noun::{Item, Nothing};
use super::definition::Step::Perform;
use super::definition::{Definition, Listing, Refusal};
use super::examine;

pub(super) const VERB: Definition = Definition {
    id: "read",
    refusals: &[Refusal::NO_ITEM],
    steps: &[Perform(&examine::VERB, Item, Nothing)],
    listing: Listing::PoliteLike(&examine::VERB),
    ..Definition::PLAIN
};
