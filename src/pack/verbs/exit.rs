//! `exit` gets out of, or off, what the player is in or on. Typed alone, it has that as its item.

use super::common::{IS_SEATED, ITEM_IS_CLOSED, ITEM_IS_SEAT};
use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{If, Refuse, Reply, Seat, Tell};
use super::definition::Test::{All, Missing, Trait};
use super::definition::{Definition, Listing, Preference};
use crate::pack::{Argument, Message, Posture};
use crate::script::Trait::Container;

const GOT_OUT: Message = Message::new("got_out", &[Argument::Item]);
const NOT_WITHIN: Message = Message::new("not_within", &[]);

pub(super) const VERB: Definition = Definition {
    id: "exit",
    steps: &[If(
        ITEM_IS_SEAT,
        &[
            If(All(&[Trait(Item, Container), ITEM_IS_CLOSED]), &[Refuse(Message::IsClosed)], &[]),
            Seat(Nothing, Posture::Unstated),
            Tell(GOT_OUT, Item, Nothing),
        ],
        &[If(Missing(Item), &[Refuse(NOT_WITHIN)], &[Reply])],
    )],
    listing: Listing::Passing(All(&[IS_SEATED, Missing(Item)])),
    prefers: [Preference::Passing(ITEM_IS_SEAT), Preference::Anything],
    ..Definition::PLAIN
};
