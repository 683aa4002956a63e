//! `switch_off` switches off an item that has an `on`.

use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{AfterRulesOr, If, Reply, Switch, Tell};
use super::definition::Test::{All, Not, On, Trait};
use super::definition::{Definition, Listing, Preference, Refusal, Test};
use crate::pack::{Argument, Message};
use crate::script::Trait::Switchable;

const SWITCHED_OFF: Message = Message::new("switched_off", &[Argument::Item]);
const ALREADY_OFF: Message = Message::new("already_off", &[Argument::Item, Argument::Other]);

const CAN_SWITCH: Test = On(Item);

pub(super) const VERB: Definition = Definition {
    id: "switch_off",
    refusals: &[Refusal::new(All(&[Trait(Item, Switchable), Not(&On(Item))]), ALREADY_OFF)],
    steps: &[If(
        CAN_SWITCH,
        &[Tell(SWITCHED_OFF, Item, Nothing), Switch(false)],
        &[AfterRulesOr(&[Reply])],
    )],
    listing: Listing::Passing(CAN_SWITCH),
    prefers: [Preference::Passing(CAN_SWITCH), Preference::Anything],
    ..Definition::PLAIN
};
