//! `drop` leaves an item in the room.

use super::common::ITEM_IS_CARRIED;
use super::definition::Noun::{Here, Item, Other};
use super::definition::Step::{Move, Tell};
use super::definition::Test::{Missing, Not, Trait};
use super::definition::{Definition, Listing, Preference, Refusal};
use super::take_off::TAKE_OFF_FIRST;
use crate::pack::{Argument, Message};
use crate::script::Trait::Fixed;

const DROPPED: Message = Message::new("dropped", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "drop",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Trait(Item, Fixed), Message::FixedInPlace),
        Refusal::new(Not(&ITEM_IS_CARRIED), Message::NotCarrying),
        Refusal::new(Missing(Here), Message::NotNow),
    ],
    steps: &[TAKE_OFF_FIRST, Move(Item, Here), Tell(DROPPED, Item, Other)],
    listing: Listing::Unrefused,
    prefers: [Preference::Carried, Preference::Anything],
    ..Definition::PLAIN
};
