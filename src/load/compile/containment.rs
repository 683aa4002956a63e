//! No item may start inside itself, or too deep inside others.

use crate::diagnostic::{Code, Diagnostic};
use crate::load::resolve::names::Names;
use crate::load::resolve::reporter::Reporter;
use crate::pack::{Layout, Pack};
use crate::value::{Thing, limits};

/// An item that is inside itself is put nowhere, so that later passes do not loop.
pub(super) fn check(names: &Names<'_>, pack: &mut Pack, report: &mut Reporter) {
    for item in pack.all_items() {
        let at_span = |item: Thing| {
            let entry = names.things[item.item_index()].1;
            let key = if pack.item(item).whole.some().is_some() { "part_of" } else { "at" };
            names.kinds.inherited(pack, item, entry, key).map_or(entry.span, |at| report.inside(at))
        };

        let outer =
            |&inner: &Thing| Some(pack.start_of(inner)).filter(|&place| pack.is_item(place));
        let chain: Vec<_> =
            std::iter::successors(outer(&item), outer).take(limits::CONTAINMENT + 1).collect();
        let (id, span) = (pack.id_of(item), || at_span(item));
        let help = "give one of them a room, or \"player\", as its `at`";
        let problem = match chain.iter().position(|&outer| outer == item) {
            Some(0) => Diagnostic::new(
                Code::InsideItself,
                span(),
                format!("`{id}` is inside itself"),
                "give it a room, or \"player\", as its `at`",
            ),
            Some(length) => {
                let (holder, last) = (pack.id_of(chain[0]), chain[length - 1]);
                let through = if length == 1 {
                    "each inside the other"
                } else {
                    "each inside the other, by way of further items"
                };
                Diagnostic::new(
                    Code::InsideItself,
                    span(),
                    format!("`{id}` and `{holder}` are {through}"),
                    help,
                )
                .label(format!("`{id}` is in `{holder}`"))
                .also(at_span(last), format!("`{}` is in `{id}`", pack.id_of(last)))
            }
            None if chain.len() > limits::CONTAINMENT
                && !chain[..limits::CONTAINMENT].contains(&chain[limits::CONTAINMENT]) =>
            {
                Diagnostic::new(
                    Code::Limit,
                    span(),
                    format!("`{id}` is inside more than {} other items", limits::CONTAINMENT),
                    help,
                )
            }
            None => continue,
        };
        if problem.code == Code::Limit {
            return report.problems.give_up(problem);
        }
        report.problems.push(problem);
        pack.slots[Layout::place(item)].start = Thing::NOTHING.value();
    }
}
