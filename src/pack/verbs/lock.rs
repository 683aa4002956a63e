//! `lock` closes an item and locks it with its key.

use super::common::AROUND_SEAT;
use super::definition::Noun::{Item, ItemKey, Other};
use super::definition::Step::{Set, Tell};
use super::definition::Test::{Any, Flag, KeyAtHand, Missing, Not, Same};
use super::definition::{Carried, Definition, Listing, Preference, Refusal};
use crate::pack::Flag::{Locked, Open};
use crate::pack::{Argument, Message};
use crate::words::Blank;

const LOCKED: Message = Message::new("locked", &[Argument::Item, Argument::Other]);
const ALREADY_LOCKED: Message = Message::new("already_locked", &[Argument::Item, Argument::Other]);

pub(super) const VERB: Definition = Definition {
    id: "lock",
    carried: Some(Carried::always(Other)),
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::NOT_YOURS,
        Refusal::new(Flag(Item, Locked), ALREADY_LOCKED),
        Refusal::new(Missing(ItemKey), Message::NoLock),
        Refusal::new(Not(&Any(&[Missing(Other), Same(Other, ItemKey)])), Message::WrongKey),
        Refusal::new(Not(&KeyAtHand(ItemKey)), Message::NoKey),
        AROUND_SEAT,
    ],
    steps: &[Set(Item, Open, false), Set(Item, Locked, true), Tell(LOCKED, Item, Other)],
    listing: Listing::Unrefused,
    redundant: Some(Blank::Other),
    prefers: [Preference::Unrefused, Preference::Carried],
    ..Definition::PLAIN
};
