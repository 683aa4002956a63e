//! `give` offers a carried item to someone, who declines it.

use super::definition::Noun::{Item, Other};
use super::definition::Step::{AfterRulesOr, Tell};
use super::definition::{Carried, Definition, Listing, Preference, Refusal};
use crate::pack::{Argument, Message};

const NOT_WANTED: Message = Message::new("not_wanted", &[Argument::Item, Argument::Other]);

pub(super) const VERB: Definition = Definition {
    id: "give",
    carried: Some(Carried::always(Item)),
    refusals: &[Refusal::NO_ITEM],
    steps: &[AfterRulesOr(&[Tell(NOT_WANTED, Item, Other)])],
    listing: Listing::Polite,
    prefers: [Preference::Carried, Preference::Anything],
    ..Definition::PLAIN
};
