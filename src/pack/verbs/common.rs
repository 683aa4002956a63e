//! Tests that several verbs share.

use super::definition::Noun::{Item, Other, Player};
use super::definition::Test::{self, All, Any, Flag, Not, Openable, Trait, Within};
use crate::pack::Flag::Open;
use crate::script::Trait::{Container, Surface};

pub(super) const ITEM_IS_CARRIED: Test = Within(Item, Player);

pub(super) const ITEM_IS_CLOSED: Test = All(&[Openable(Item), Not(&Flag(Item, Open))]);

pub(super) const OTHER_IS_CLOSED: Test = All(&[Openable(Other), Not(&Flag(Other, Open))]);

pub(super) const ITEM_HOLDS_THINGS: Test = Any(&[Trait(Item, Container), Trait(Item, Surface)]);

pub(super) const OTHER_HOLDS_THINGS: Test = Any(&[Trait(Other, Container), Trait(Other, Surface)]);
