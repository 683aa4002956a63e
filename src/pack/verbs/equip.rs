//! `equip` makes a carried item the one that is `equipped`.

use super::common::ITEM_IS_CARRIED;
use super::definition::Noun::{Equipped, Item, Other};
use super::definition::Step::{Equip, Tell};
use super::definition::Test::{Not, Same};
use super::definition::{Carried, Definition, Listing, Refusal};
use crate::pack::{Argument, Message};

const EQUIPPED: Message = Message::new("equipped", &[Argument::Item]);
const ALREADY_EQUIPPED: Message = Message::new("already_equipped", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "equip",
    carried: Some(Carried::always(Item)),
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::new(Not(&ITEM_IS_CARRIED), Message::NotCarrying),
        Refusal::new(Same(Equipped, Item), ALREADY_EQUIPPED),
    ],
    steps: &[Equip(Item), Tell(EQUIPPED, Item, Other)],
    listing: Listing::Unrefused,
    ..Definition::PLAIN
};
