//! A scene without choices must go on somewhere.

use super::compiler::Loader;
use super::scenes::all;
use crate::diagnostic::Code;
use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{HashMap, Span};

pub(crate) fn check(loader: &mut Loader<'_>) {
    // A mistake in a script or a lost line may be what was meant to go on.
    if loader.problems.has_errors() {
        return;
    }
    let mut known = HashMap::new();
    let can_end_by_itself = !loader.pack.watched_endings.is_empty();
    for (id, entry) in all(loader) {
        let scene = &loader.pack.scenes[id];
        let may_end = can_end_by_itself && !scene.entry.body.is_empty();
        if !scene.waits() && !may_end && !goes_on(&loader.pack, &scene.entry.body, &mut known) {
            let message = format!("the scene `{}` has no choices, and goes on nowhere", entry.key);
            let help = format!(
                "add `[scenes.{}.choices]`, or a `do` that ends in `goto`, `leave` or `end`",
                entry.key
            );
            loader.error(Code::NoWayOn, entry.span, message, help);
        }
    }
}

/// `known` has the answer for each table (`true`) and script (`false`) that has been looked into.
fn goes_on(
    pack: &Pack,
    block: &[(Statement, Span)],
    known: &mut HashMap<(bool, u32), bool>,
) -> bool {
    block.iter().any(|(statement, _)| {
        let (called, mut bodies): (_, &mut dyn Iterator<Item = _>) = match statement {
            Statement::If(arms) => {
                return arms.iter().any(|(_, block)| goes_on(pack, block, known));
            }
            Statement::For(_, _, block) => return goes_on(pack, block, known),
            Statement::Run(id, _) => ((false, id.0), &mut [&pack.scripts[*id].body].into_iter()),
            Statement::Roll(id) => {
                ((true, id.0), &mut pack.tables[*id].rows.iter().map(|row| &row.rule.body))
            }
            other => return other.stops(),
        };
        known.get(&called).copied().unwrap_or_else(|| {
            let answer = Iterator::any(&mut bodies, |body| goes_on(pack, body, known));
            known.insert(called, answer);
            answer
        })
    })
}
