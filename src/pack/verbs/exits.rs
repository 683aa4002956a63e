//! `exits` lists the ways out.

use super::definition::Step::Show;
use super::definition::{Definition, View};

pub(super) const VERB: Definition =
    Definition { id: "exits", steps: &[Show(View::Exits)], ..Definition::PLAIN };
