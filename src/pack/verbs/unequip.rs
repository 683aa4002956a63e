//! `unequip` leaves nothing equipped.

use super::definition::Noun::{Equipped, Item, Nothing};
use super::definition::Step::{Equip, Tell};
use super::definition::Test::{Any, Missing, Not, Same};
use super::definition::{Definition, Listing, Refusal};
use crate::pack::{Argument, Message};
use crate::words::Blank;

const UNEQUIPPED: Message = Message::new("unequipped", &[Argument::Item]);
const NOT_EQUIPPED: Message = Message::new("not_equipped", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "unequip",
    refusals: &[Refusal::new(
        Any(&[Missing(Equipped), Not(&Any(&[Missing(Item), Same(Item, Equipped)]))]),
        NOT_EQUIPPED,
    )],
    steps: &[Equip(Nothing), Tell(UNEQUIPPED, Equipped, Nothing)],
    listing: Listing::Unrefused,
    redundant: Some(Blank::Item),
    ..Definition::PLAIN
};
