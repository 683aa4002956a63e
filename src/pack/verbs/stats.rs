//! `stats` shows the stats that have a label.

use super::definition::Step::Show;
use super::definition::{Definition, View};

pub(super) const VERB: Definition =
    Definition { id: "stats", steps: &[Show(View::Stats)], ..Definition::PLAIN };
