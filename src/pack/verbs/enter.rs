//! `enter` goes through a door.

use super::definition::Noun::Item;
use super::definition::Step::{AfterRulesOr, GoThrough, If, Refuse};
use super::definition::Test::LeadsOut;
use super::definition::{Definition, Refusal};
use crate::pack::{Argument, Message};

const CANNOT_ENTER: Message = Message::new("cannot_enter", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "enter",
    refusals: &[Refusal::NO_ITEM],
    steps: &[If(LeadsOut(Item), &[GoThrough], &[AfterRulesOr(&[Refuse(CANNOT_ENTER)])])],
    ..Definition::PLAIN
};
