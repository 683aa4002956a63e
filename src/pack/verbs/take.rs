//! `take` moves an item into the hands.

use super::common::{HOLDS_SEAT, IN_USE, ITEM_HOLDS_THINGS, NO_FREE_HAND};
use super::definition::Noun::{Item, Other, Player, Seat};
use super::definition::Step::{Move, Tell};
use super::definition::Test::{At, Attached, Trait};
use super::definition::{Definition, Listing, Preference, Refusal};
use crate::pack::{Argument, Message};
use crate::script::Trait::Fixed;

const TAKEN: Message = Message::new("taken", &[Argument::Item]);
const ALREADY_HAVE: Message = Message::new("already_have", &[Argument::Item]);
const IS_A_PART: Message = Message::new("is_a_part", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "take",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(At(Item, Player), ALREADY_HAVE),
        Refusal::new(Attached(Item), IS_A_PART),
        Refusal::NOT_YOURS,
        Refusal::new(Trait(Item, Fixed), Message::FixedInPlace),
        Refusal { about: Seat, ..Refusal::new(HOLDS_SEAT, IN_USE) },
        NO_FREE_HAND,
    ],
    steps: &[Move(Item, Player), Tell(TAKEN, Item, Other)],
    listing: Listing::Unrefused,
    other_is_source: true,
    prefers: [Preference::Unrefused, Preference::Passing(ITEM_HOLDS_THINGS)],
    ..Definition::PLAIN
};
