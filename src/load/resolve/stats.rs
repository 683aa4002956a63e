//! The stats' ids, types and slots.

use super::globals::{Global, Globals};
use super::kinds::Kinds;
use super::reporter::Reporter;
use super::slots::add_slot;
use super::types::declared_type;
use crate::load::toml::node::Node;
use crate::pack::{Meaning, Pack, Stat};
use crate::value::Value;

pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    kinds: &Kinds<'_>,
    pack: &mut Pack,
    globals: &mut Globals<'a>,
    report: &mut Reporter,
) {
    for entry in root.entries("stats") {
        let of = declared_type(&entry.node, kinds, report);
        let slot = add_slot(pack, Meaning::Stat(pack.stats.len()), of, Value::ZERO);
        let stat =
            Stat { key: report.key(entry), slot, label: report.words(entry.node.get("label")) };
        pack.stats.push(stat);
        globals.declare(entry, Global::Stat(slot), report);
    }
}
