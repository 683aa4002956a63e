//! Finds entries whose order a formatter would change. The formatter Tombi moves a table's own
//! lines above the `[headers]` of its children. That matters, as written order decides the numbers
//! of a menu, which row a roll picks, and which ending is tested first.

use super::kinds::Kinds;
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::load::toml::node::{Field, Node};

pub(super) fn check(root: &Node<'_>, kinds: &Kinds<'_>, report: &mut Reporter) {
    let sections = ["stats", "each_turn", "endings"].into_iter().chain(kinds.ids.keys().copied());
    let within = |section, key| root.entries(section).iter().map(move |it| it.node.entries(key));
    let ordered = sections
        .map(|section| root.entries(section))
        .chain(root.entries("tables").iter().map(|table| table.node.fields()))
        .chain(within("scenes", "choices"))
        .chain(within("scenes", "locals"))
        .chain(within("rooms", "exits"));
    for entries in ordered {
        let is_overtaken = |pair: &&[Field<'_>]| {
            pair[0].span.file == pair[1].span.file
                && is_in_header(&pair[0], &report.sources)
                && !is_in_header(&pair[1], &report.sources)
                && !["allow", "was"].contains(&&*pair[1].key)
        };
        let Some([earlier, later]) = entries.windows(2).find(is_overtaken) else { continue };
        let message = format!(
            "a formatter may move `{}` ahead of `{}`, and their order counts",
            later.key, earlier.key
        );
        let help =
            format!("give `{}` a `[header]` of its own too, or move its table up", later.key);
        let warning = Diagnostic::new(Code::FragileOrder, later.span, message, help);
        report.problems.push(warning.also(earlier.span, "this stands before its parent table"));
    }
}

/// Whether a key is first written in a `[header]`, and not before an `=`.
fn is_in_header(field: &Field<'_>, sources: &Sources) -> bool {
    let before = sources.file(field.span).text.get(..field.span.range().start).unwrap_or_default();
    before.rsplit(['\n', '{', ',']).next().is_some_and(|start| start.trim_start().starts_with('['))
}
