//! `close` closes an item.

use super::definition::Noun::{Item, Other};
use super::definition::Step::{Set, Tell};
use super::definition::Test::{Flag, Not, Openable};
use super::definition::{Definition, Listing, Refusal};
use crate::pack::Flag::Open;
use crate::pack::Message;

pub(super) const VERB: Definition = Definition {
    id: "close",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Not(&Openable(Item)), Message::CannotOpen),
        Refusal::new(Not(&Flag(Item, Open)), Message::AlreadyClosed),
    ],
    steps: &[Set(Item, Open, false), Tell(Message::Closed, Item, Other)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
