//! `inventory` lists what is carried.

use super::definition::Step::Show;
use super::definition::{Definition, View};

pub(super) const VERB: Definition =
    Definition { id: "inventory", steps: &[Show(View::Inventory)], ..Definition::PLAIN };
