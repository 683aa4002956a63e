//! `take` moves an item into the hands.

use super::common::ITEM_HOLDS_THINGS;
use super::definition::Noun::{Item, Other, Player};
use super::definition::Step::{Move, Tell};
use super::definition::Test::{At, Trait};
use super::definition::{Definition, Listing, Preference, Refusal};
use crate::pack::{Argument, Message};
use crate::script::Trait::Fixed;

const TAKEN: Message = Message::new("taken", &[Argument::Item]);
const ALREADY_HAVE: Message = Message::new("already_have", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "take",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(At(Item, Player), ALREADY_HAVE),
        Refusal::new(Trait(Item, Fixed), Message::FixedInPlace),
    ],
    steps: &[Move(Item, Player), Tell(TAKEN, Item, Other)],
    listing: Listing::Unrefused,
    other_is_source: true,
    prefers: [Preference::Unrefused, Preference::Passing(ITEM_HOLDS_THINGS)],
    ..Definition::PLAIN
};
