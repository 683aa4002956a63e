//! `use` unlocks, as in "use key on door", and otherwise gives a polite answer.

use super::definition::Noun::{Item, Other, OtherKey};
use super::definition::Step::{AfterRulesOr, If, Perform, Tell};
use super::definition::Test::{All, Missing, Not, Same};
use super::definition::{Definition, Listing, Refusal, Test};
use super::unlock;
use crate::pack::{Argument, Message};

const NO_USE: Message = Message::new("no_use", &[Argument::Item, Argument::Other]);

pub(super) const VERB: Definition = Definition {
    id: "use",
    refusals: &[Refusal::NO_ITEM],
    steps: &[If(
        IS_ITS_KEY,
        &[Perform(&unlock::VERB, Other, Item)],
        &[AfterRulesOr(&[Tell(NO_USE, Item, Other)])],
    )],
    listing: Listing::PoliteUnless(IS_ITS_KEY),
    ..Definition::PLAIN
};

const IS_ITS_KEY: Test = All(&[Not(&Missing(OtherKey)), Same(Item, OtherKey)]);
