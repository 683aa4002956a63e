//! `unlock` unlocks an item with its key.

use super::definition::Noun::{Item, ItemKey, Other};
use super::definition::Step::{If, Perform, Refuse, Set, Stop, Tell};
use super::definition::Test::{All, Any, Flag, KeyAtHand, Missing, Not, Same};
use super::definition::{Carried, Definition, Listing, Preference, Refusal, Step};
use crate::pack::Flag::Locked;
use crate::pack::{Argument, Message};
use crate::words::Blank;

const UNLOCKED: Message = Message::new("unlocked", &[Argument::Item, Argument::Other]);
const NOT_LOCKED: Message = Message::new("not_locked", &[Argument::Item, Argument::Other]);

pub(super) const VERB: Definition = Definition {
    id: "unlock",
    carried: Some(Carried::always(Other)),
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::NOT_YOURS,
        Refusal::new(All(&[Missing(ItemKey), Not(&Flag(Item, Locked))]), Message::NoLock),
        Refusal::new(Not(&Flag(Item, Locked)), NOT_LOCKED),
        Refusal::new(Not(&Any(&[Missing(Other), Same(Other, ItemKey)])), Message::WrongKey),
        Refusal::new(Not(&KeyAtHand(ItemKey)), Message::NoKey),
    ],
    steps: &[Set(Item, Locked, false), Tell(UNLOCKED, Item, ItemKey)],
    listing: Listing::Unrefused,
    redundant: Some(Blank::Other),
    prefers: [Preference::Passing(Flag(Item, Locked)), Preference::Carried],
    ..Definition::PLAIN
};

/// Unlocks a locked item on the way to something else, and stops if a rule kept it locked.
pub(crate) const UNLOCK_FIRST: Step = If(
    Flag(Item, Locked),
    &[
        If(Not(&KeyAtHand(ItemKey)), &[Refuse(Message::IsLocked)], &[]),
        Perform(&VERB, Item, ItemKey),
        If(Flag(Item, Locked), &[Stop], &[]),
    ],
    &[],
);
