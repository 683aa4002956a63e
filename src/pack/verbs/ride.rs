//! `ride` enters a vehicle.

use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{If, Perform, Reply};
use super::definition::Test::Trait;
use super::definition::{Definition, Preference};
use super::enter;
use crate::script::Trait::Vehicle;

pub(super) const VERB: Definition = Definition {
    id: "ride",
    steps: &[If(Trait(Item, Vehicle), &[Perform(&enter::VERB, Item, Nothing)], &[Reply])],
    prefers: [Preference::Passing(Trait(Item, Vehicle)), Preference::Anything],
    ..Definition::PLAIN
};
