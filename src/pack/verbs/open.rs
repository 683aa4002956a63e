//! `open` opens an item, unlocking it first if its key is carried.

use super::definition::Noun::{Item, ItemKey, Other};
use super::definition::Step::{Set, Show, Tell};
use super::definition::Test::{All, Flag, KeyAtHand, Not, Openable};
use super::definition::{Definition, Listing, Refusal, View};
use super::unlock::UNLOCK_FIRST;
use crate::pack::Flag::{Locked, Open};
use crate::pack::{Argument, Message};

const OPENED: Message = Message::new("opened", &[Argument::Item]);
const ALREADY_OPEN: Message = Message::new("already_open", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "open",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Not(&Openable(Item)), Message::CannotOpen),
        Refusal::NOT_YOURS,
        Refusal::new(Flag(Item, Open), ALREADY_OPEN),
        Refusal::new(All(&[Flag(Item, Locked), Not(&KeyAtHand(ItemKey))]), Message::IsLocked),
    ],
    steps: &[UNLOCK_FIRST, Set(Item, Open, true), Tell(OPENED, Item, Other), Show(View::Contents)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
