//! `take_off` stops wearing an item.

use super::common::NO_FREE_HAND;
use super::definition::Noun::{Item, Nothing, Other};
use super::definition::Step::{If, Perform, Set, Stop, Tell};
use super::definition::Test::{Flag, Not};
use super::definition::{Definition, Listing, Refusal, Step};
use crate::pack::Flag::Worn;
use crate::pack::{Argument, Message};

const TAKEN_OFF: Message = Message::new("taken_off", &[Argument::Item]);
const NOT_WORN: Message = Message::new("not_worn", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "take_off",
    refusals: &[Refusal::NO_ITEM, Refusal::new(Not(&Flag(Item, Worn)), NOT_WORN), NO_FREE_HAND],
    steps: &[Set(Item, Worn, false), Tell(TAKEN_OFF, Item, Other)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};

/// Takes off a worn item on the way to something else, and stops if a rule kept it on.
pub(super) const TAKE_OFF_FIRST: Step =
    If(Flag(Item, Worn), &[Perform(&VERB, Item, Nothing), If(Flag(Item, Worn), &[Stop], &[])], &[]);
