//! `switch_on` switches on an item that has an `on`.

use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{AfterRulesOr, If, Reply, Switch, Tell};
use super::definition::Test::{All, Not, On, Trait};
use super::definition::{Definition, Listing, Preference, Refusal, Test};
use crate::pack::{Argument, Message};
use crate::script::Trait::Switchable;

const SWITCHED_ON: Message = Message::new("switched_on", &[Argument::Item]);
const ALREADY_ON: Message = Message::new("already_on", &[Argument::Item, Argument::Other]);

const CAN_SWITCH: Test = All(&[Trait(Item, Switchable), Not(&On(Item))]);

pub(super) const VERB: Definition = Definition {
    id: "switch_on",
    refusals: &[Refusal::new(On(Item), ALREADY_ON)],
    steps: &[If(
        CAN_SWITCH,
        &[Tell(SWITCHED_ON, Item, Nothing), Switch(true)],
        &[AfterRulesOr(&[Reply])],
    )],
    listing: Listing::Passing(CAN_SWITCH),
    prefers: [Preference::Passing(CAN_SWITCH), Preference::Anything],
    ..Definition::PLAIN
};
