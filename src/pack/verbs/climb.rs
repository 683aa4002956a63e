//! `climb` takes the exit that has the item as its door, such as a ladder.

use super::definition::Definition;
use super::definition::Noun::Item;
use super::definition::Step::{AfterRulesOr, GoThrough, If, Refuse};
use super::definition::Test::LeadsOut;
use crate::pack::{Argument, Message};

const CANNOT_CLIMB: Message = Message::new("cannot_climb", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "climb",
    steps: &[If(LeadsOut(Item), &[GoThrough], &[AfterRulesOr(&[Refuse(CANNOT_CLIMB)])])],
    ..Definition::PLAIN
};
