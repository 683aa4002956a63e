//! `search` lists what is in or on an item.

use super::common::{ITEM_HOLDS_THINGS, ITEM_IS_CLOSED};
use super::definition::Noun::{Item, Other};
use super::definition::Step::{AfterRulesOr, If, Show, Tell};
use super::definition::Test::{All, Any, Not, Occupied, Trait};
use super::definition::{Definition, Listing, Refusal, Test, View};
use crate::pack::{Argument, Message};
use crate::script::Trait::{Container, Person, Transparent};

const NOTHING_FOUND: Message = Message::new("nothing_found", &[Argument::Item]);

pub(super) const VERB: Definition = Definition {
    id: "search",
    refusals: &[Refusal::NO_ITEM],
    steps: &[
        If(FINDS_SOMETHING, &[Show(View::Contents)], &[]),
        AfterRulesOr(&[If(
            FINDS_SOMETHING,
            &[],
            &[If(
                ITEM_IS_CLOSED,
                &[Tell(Message::IsClosed, Item, Other)],
                &[Tell(NOTHING_FOUND, Item, Other)],
            )],
        )]),
    ],
    listing: Listing::Polite,
    ..Definition::PLAIN
};

const FINDS_SOMETHING: Test =
    All(&[Any(&[SHOWS_CONTENTS, Trait(Item, Transparent)]), Occupied(Item)]);

const SHOWS_CONTENTS: Test = All(&[
    Any(&[ITEM_HOLDS_THINGS, Trait(Item, Person)]),
    Not(&All(&[Trait(Item, Container), ITEM_IS_CLOSED])),
]);
