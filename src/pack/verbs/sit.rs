//! `sit` enters something, and sits there.

use super::common::ITEM_IS_ENTERABLE;
use super::definition::Noun::{self, Item, Nothing};
use super::definition::Step::{If, Refuse, Reply, Seat, Tell};
use super::definition::Test::Missing;
use super::definition::{Definition, Preference};
use super::enter::MAKE_READY;
use crate::pack::{Argument, Message, Posture};

const SAT: Message = Message::new("sat", &[Argument::Item]);
const SIT_WHERE: Message = Message::new("sit_where", &[]);

pub(super) const VERB: Definition = Definition {
    id: "sit",
    steps: &[If(
        Missing(Item),
        &[
            If(Missing(Noun::Seat), &[Refuse(SIT_WHERE)], &[]),
            Seat(Noun::Seat, Posture::Sitting),
            Tell(SAT, Noun::Seat, Nothing),
        ],
        &[If(
            ITEM_IS_ENTERABLE,
            &[MAKE_READY, Seat(Item, Posture::Sitting), Tell(SAT, Item, Nothing)],
            &[Reply],
        )],
    )],
    prefers: [Preference::Passing(ITEM_IS_ENTERABLE), Preference::Anything],
    ..Definition::PLAIN
};
