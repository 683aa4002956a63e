//! `unequip` leaves nothing equipped.

use super::definition::Noun::{Equipped, Item, Nothing};
use super::definition::Step::{Equip, Tell};
use super::definition::Test::{Any, Missing, Not, Same};
use super::definition::{Definition, Listing, Refusal};
use crate::pack::Message;
use crate::words::Blank;

pub(super) const VERB: Definition = Definition {
    id: "unequip",
    refusals: &[Refusal::new(
        Any(&[Missing(Equipped), Not(&Any(&[Missing(Item), Same(Item, Equipped)]))]),
        Message::NotEquipped,
    )],
    steps: &[Equip(Nothing), Tell(Message::Unequipped, Equipped, Nothing)],
    listing: Listing::Unrefused,
    redundant: Some(Blank::Item),
    ..Definition::PLAIN
};
