//! `look` describes the room.

use super::definition::Step::Show;
use super::definition::{Definition, View};

pub(super) const VERB: Definition =
    Definition { id: "look", steps: &[Show(View::Room)], ..Definition::PLAIN };
