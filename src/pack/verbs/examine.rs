//! `examine` describes an item.

use super::definition::Step::Show;
use super::definition::{Definition, Refusal, View};

pub(super) const VERB: Definition = Definition {
    id: "examine",
    refusals: &[Refusal::NO_ITEM],
    steps: &[Show(View::Item)],
    ..Definition::PLAIN
};
