//! `enter` goes through a door, or gets into or onto something enterable.

use super::common::{IS_SEATED, ITEM_IS_CLOSED, ITEM_IS_ENTERABLE, ITEM_IS_SEAT};
use super::definition::Noun::{Here, Item, Nothing};
use super::definition::Step::{AfterRulesOr, GoThrough, If, Perform, Refuse, Seat, Stop, Tell};
use super::definition::Test::{All, Any, LeadsOut, Not, Trait, Within};
use super::definition::{Definition, Listing, Preference, Refusal, Step};
use super::exit;
use crate::pack::{Argument, Message, Posture};
use crate::script::Trait::Container;

const CANNOT_ENTER: Message = Message::new("cannot_enter", &[Argument::Item]);
const GOT_IN: Message = Message::new("got_in", &[Argument::Item]);
const ALREADY_WITHIN: Message = Message::new("already_within", &[Argument::Item]);
const PUT_DOWN_FIRST: Message = Message::new("put_down_first", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "enter",
    refusals: &[Refusal::NO_ITEM, Refusal::new(ITEM_IS_SEAT, ALREADY_WITHIN)],
    steps: &[If(
        LeadsOut(Item),
        &[GoThrough],
        &[If(
            ITEM_IS_ENTERABLE,
            &[MAKE_READY, Seat(Item, Posture::Unstated), Tell(GOT_IN, Item, Nothing)],
            &[AfterRulesOr(&[Refuse(CANNOT_ENTER)])],
        )],
    )],
    listing: Listing::Passing(All(&[ITEM_IS_ENTERABLE, Not(&ITEM_IS_SEAT)])),
    prefers: [Preference::Passing(Any(&[ITEM_IS_ENTERABLE, LeadsOut(Item)])), Preference::Anything],
    ..Definition::PLAIN
};

/// Checks that the item can be got into, and gets out of any other seat. It stops if a rule kept
/// the player there, or took the item away.
pub(super) const MAKE_READY: Step = If(
    ITEM_IS_SEAT,
    &[],
    &[
        If(Not(&Within(Item, Here)), &[Refuse(PUT_DOWN_FIRST)], &[]),
        If(All(&[Trait(Item, Container), ITEM_IS_CLOSED]), &[Refuse(Message::IsClosed)], &[]),
        If(IS_SEATED, &[Perform(&exit::VERB, Nothing, Nothing)], &[]),
        If(Any(&[IS_SEATED, Not(&Within(Item, Here))]), &[Stop], &[]),
    ],
);
