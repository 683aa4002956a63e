//! `climb` takes the exit that has the item as its door, such as a ladder, or else enters it.

use super::common::ITEM_IS_ENTERABLE;
use super::definition::Definition;
use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{AfterRulesOr, GoThrough, If, Perform, Refuse};
use super::definition::Test::LeadsOut;
use super::enter;
use crate::pack::{Argument, Message};

const CANNOT_CLIMB: Message = Message::new("cannot_climb", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "climb",
    steps: &[If(
        LeadsOut(Item),
        &[GoThrough],
        &[If(
            ITEM_IS_ENTERABLE,
            &[Perform(&enter::VERB, Item, Nothing)],
            &[AfterRulesOr(&[Refuse(CANNOT_CLIMB)])],
        )],
    )],
    ..Definition::PLAIN
};
