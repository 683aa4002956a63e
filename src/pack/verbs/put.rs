//! `put` places an item in a container or on a surface.

use super::common::{ITEM_HOLDS_THINGS, OTHER_HOLDS_THINGS, OTHER_IS_CLOSED, OTHER_IS_FULL};
use super::definition::Noun::{Item, Other};
use super::definition::Step::{If, Move, Stop, Tell};
use super::definition::Test::{All, Any, At, Not, Owned, Same, Trait, Within};
use super::definition::{Carried, Definition, Listing, Preference, Refusal};
use super::take_off::TAKE_OFF_FIRST;
use crate::pack::{Argument, Message};
use crate::script::Trait::{Container, Fixed};

const PUT_IN: Message = Message::new("put_in", &[Argument::Item, Argument::Other]);
const PUT_ON: Message = Message::new("put_on", &[Argument::Item, Argument::Other]);
const NOT_A_HOLDER: Message = Message::new("not_a_holder", &[Argument::Item, Argument::Other]);
const INSIDE_ITSELF: Message = Message::new("inside_itself", &[Argument::Item, Argument::Other]);
const ALREADY_PLACED: Message = Message::new("already_placed", &[Argument::Item, Argument::Other]);

pub(super) const VERB: Definition = Definition {
    id: "put",
    carried: Some(Carried::always(Item)),
    refusals: &[
        Refusal::NO_ITEM,
        Refusal::NOT_YOURS,
        Refusal::new(Trait(Item, Fixed), Message::FixedInPlace),
        Refusal::new(Not(&OTHER_HOLDS_THINGS), NOT_A_HOLDER),
        Refusal { when: Owned(Other), about: Other, ..Refusal::NOT_YOURS },
        Refusal::new(Any(&[Same(Item, Other), Within(Other, Item)]), INSIDE_ITSELF),
        Refusal { before_taking: true, ..Refusal::new(At(Item, Other), ALREADY_PLACED) },
        Refusal {
            about: Other,
            ..Refusal::new(All(&[Trait(Other, Container), OTHER_IS_CLOSED]), Message::IsClosed)
        },
        OTHER_IS_FULL,
    ],
    steps: &[
        TAKE_OFF_FIRST,
        // A rule for taking it off may have moved things.
        If(Within(Other, Item), &[Stop], &[]),
        Move(Item, Other),
        If(Trait(Other, Container), &[Tell(PUT_IN, Item, Other)], &[Tell(PUT_ON, Item, Other)]),
    ],
    listing: Listing::Unrefused,
    prefers: [Preference::Carried, Preference::Passing(ITEM_HOLDS_THINGS)],
    ..Definition::PLAIN
};
