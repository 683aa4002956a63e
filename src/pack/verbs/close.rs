//! `close` closes an item.

use super::common::AROUND_SEAT;
use super::definition::Noun::{Item, Other};
use super::definition::Step::{Set, Tell};
use super::definition::Test::{Flag, Not, Openable};
use super::definition::{Definition, Listing, Refusal};
use crate::pack::Flag::Open;
use crate::pack::{Argument, Message};

const CLOSED: Message = Message::new("closed", &[Argument::Item]);
const ALREADY_CLOSED: Message = Message::new("already_closed", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "close",
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Not(&Openable(Item)), Message::CannotOpen),
        Refusal::NOT_YOURS,
        Refusal::new(Not(&Flag(Item, Open)), ALREADY_CLOSED),
        AROUND_SEAT,
    ],
    steps: &[Set(Item, Open, false), Tell(CLOSED, Item, Other)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
