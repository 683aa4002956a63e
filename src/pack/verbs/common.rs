//! Tests and refusals that several verbs share.

use super::definition::Noun::{Item, Other, Player, Seat};
use super::definition::Refusal;
use super::definition::Test::{
    self, All, Any, Flag, Full, HandsFull, Missing, Not, Openable, Same, Trait, Within,
};
use crate::pack::Flag::Open;
use crate::pack::{Argument, Message};
use crate::script::Trait::{Container, Enterable, Surface};

pub(super) const ITEM_IS_CARRIED: Test = Within(Item, Player);

pub(super) const ITEM_IS_CLOSED: Test = All(&[Openable(Item), Not(&Flag(Item, Open))]);

pub(super) const OTHER_IS_CLOSED: Test = All(&[Openable(Other), Not(&Flag(Other, Open))]);

pub(super) const ITEM_HOLDS_THINGS: Test = Any(&[Trait(Item, Container), Trait(Item, Surface)]);

pub(super) const OTHER_HOLDS_THINGS: Test = Any(&[Trait(Other, Container), Trait(Other, Surface)]);

pub(super) const ITEM_IS_ENTERABLE: Test = Trait(Item, Enterable);

pub(super) const IS_SEATED: Test = Not(&Missing(Seat));

pub(super) const ITEM_IS_SEAT: Test = All(&[IS_SEATED, Same(Seat, Item)]);

/// The player is in or on the item, at any depth.
pub(super) const HOLDS_SEAT: Test = Any(&[ITEM_IS_SEAT, Within(Seat, Item)]);

const HANDS_FULL: Message = Message::new("hands_full", &[Argument::Item]);
const NO_ROOM: Message = Message::new("no_room", &[Argument::Item, Argument::Other]);

/// For a verb that would add to what the hands hold.
pub(super) const NO_FREE_HAND: Refusal = Refusal::new(HandsFull, HANDS_FULL);

pub(super) const OTHER_IS_FULL: Refusal =
    Refusal { about: Other, ..Refusal::new(Full(Other), NO_ROOM) };

pub(super) const IN_USE: Message = Message::new("in_use", &[Argument::Item]);

/// For a verb that would shut the player's seat inside something else.
pub(super) const AROUND_SEAT: Refusal =
    Refusal { about: Seat, ..Refusal::new(Within(Seat, Item), IN_USE) };
