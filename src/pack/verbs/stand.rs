//! `stand` gets up from a seat, or with an item enters that and stands there.

use super::common::{IS_SEATED, ITEM_IS_ENTERABLE};
use super::definition::Noun::{Item, Nothing};
use super::definition::Step::{If, Perform, Reply, Seat, Tell};
use super::definition::Test::{All, Missing};
use super::definition::{Definition, Preference};
use super::enter::MAKE_READY;
use super::exit;
use crate::pack::{Argument, Message, Posture};

const STOOD: Message = Message::new("stood", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "stand",
    steps: &[If(
        ITEM_IS_ENTERABLE,
        &[MAKE_READY, Seat(Item, Posture::Standing), Tell(STOOD, Item, Nothing)],
        &[If(
            All(&[Missing(Item), IS_SEATED]),
            &[Perform(&exit::VERB, Nothing, Nothing)],
            &[Reply],
        )],
    )],
    prefers: [Preference::Passing(ITEM_IS_ENTERABLE), Preference::Anything],
    ..Definition::PLAIN
};
