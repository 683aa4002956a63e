//! `wear` puts on a wearable item.

use super::common::ITEM_IS_CARRIED;
use super::definition::Noun::{Item, Other, Player};
use super::definition::Step::{Move, Set, Tell};
use super::definition::Test::{All, Flag, Not, Trait};
use super::definition::{Carried, Definition, Listing, Preference, Refusal};
use crate::pack::Flag::Worn;
use crate::pack::{Argument, Message};
use crate::script::Trait::Wearable;

const WORN: Message = Message::new("worn", &[Argument::Item]);
const CANNOT_WEAR: Message = Message::new("cannot_wear", &[Argument::Item]);
const ALREADY_WORN: Message = Message::new("already_worn", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "wear",
    carried: Some(Carried { noun: Item, only_if: Trait(Item, Wearable) }),
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Not(&Trait(Item, Wearable)), CANNOT_WEAR),
        Refusal::NOT_YOURS,
        Refusal::new(Not(&ITEM_IS_CARRIED), Message::NotCarrying),
        Refusal::new(Flag(Item, Worn), ALREADY_WORN),
    ],
    steps: &[Move(Item, Player), Set(Item, Worn, true), Tell(WORN, Item, Other)],
    listing: Listing::Unrefused,
    prefers: [
        Preference::Passing(All(&[Trait(Item, Wearable), Not(&Flag(Item, Worn))])),
        Preference::Anything,
    ],
    ..Definition::PLAIN
};
