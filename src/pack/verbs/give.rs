//! `give` offers a carried item to someone, who declines it.

use super::definition::Noun::{Item, Other};
use super::definition::Step::{AfterRulesOr, Tell};
use super::definition::{Carried, Definition, Listing, Preference, Refusal};
use crate::pack::Message;

pub(super) const VERB: Definition = Definition {
    id: "give",
    carried: Some(Carried::always(Item)),
    refusals: &[Refusal::NO_ITEM],
    steps: &[AfterRulesOr(&[Tell(Message::NotWanted, Item, Other)])],
    listing: Listing::Polite,
    prefers: [Preference::Carried, Preference::Anything],
    ..Definition::PLAIN
};
