//! `drop` leaves an item in the room, or in the container that the player is in.

use super::common::{HOLDS_SEAT, ITEM_IS_CARRIED, OTHER_IS_FULL};
use super::definition::Noun::{Here, Item, Other, Seat};
use super::definition::Step::{If, Move, Stop, Tell};
use super::definition::Test::{All, Flag, Full, Missing, Not, Trait};
use super::definition::{Definition, Listing, Preference, Refusal};
use super::take_off::TAKE_OFF_FIRST;
use crate::pack::Flag::Worn;
use crate::pack::{Argument, Message};
use crate::script::Trait::{Container, Fixed};

const DROPPED: Message = Message::new("dropped", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "drop",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::NOT_YOURS,
        Refusal::new(Trait(Item, Fixed), Message::FixedInPlace),
        Refusal::new(Not(&ITEM_IS_CARRIED), Message::NotCarrying),
        Refusal::new(Missing(Here), Message::NotNow),
        Refusal { when: All(&[Trait(Seat, Container), Full(Seat)]), about: Seat, ..OTHER_IS_FULL },
    ],
    steps: &[
        // A rule for taking it off may have put the player's seat inside it.
        If(Flag(Item, Worn), &[TAKE_OFF_FIRST, If(HOLDS_SEAT, &[Stop], &[])], &[]),
        If(Trait(Seat, Container), &[Move(Item, Seat)], &[Move(Item, Here)]),
        Tell(DROPPED, Item, Other),
    ],
    listing: Listing::Unrefused,
    prefers: [Preference::Carried, Preference::Anything],
    ..Definition::PLAIN
};
