//! A scene that does not wait for the player must go somewhere else.

use crate::diagnostic::Code;
use crate::load::resolve::reporter::Reporter;
use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{HashMap, ScriptId, Span, TableId};

pub(super) fn check(pack: &Pack, report: &mut Reporter) {
    // A script with an error, or a line that could not be read, may hold the missing `goto`.
    if report.problems.has_errors() {
        return;
    }
    let mut known = HashMap::new();
    let can_end_by_itself = !pack.watched_endings.is_empty();
    for scene in pack.scenes.iter() {
        let may_end = can_end_by_itself && !scene.entry.body.is_empty();
        if !scene.waits() && !may_end && !may_leave(pack, &scene.entry.body, &mut known) {
            let id = &scene.key.id;
            let message = format!("the scene `{id}` has no choices, and goes on nowhere");
            let help = format!(
                "add `[scenes.{id}.choices]`, or a `do` that ends in `goto`, `leave` or `end`"
            );
            report.error(Code::NoWayOn, scene.key.span, message, help);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Script(ScriptId),
    Table(TableId),
}

/// Whether some path through a block stops it. `known` memoises the answer for each callee.
fn may_leave(pack: &Pack, block: &[(Statement, Span)], known: &mut HashMap<Callee, bool>) -> bool {
    block.iter().any(|(statement, _)| match statement {
        Statement::If(arms) => arms.iter().any(|(_, block)| may_leave(pack, block, known)),
        Statement::For(_, _, block) => may_leave(pack, block, known),
        Statement::Run(script, _) => call_may_leave(pack, Callee::Script(*script), known),
        Statement::Roll(table) => call_may_leave(pack, Callee::Table(*table), known),
        Statement::Fail(_)
        | Statement::Try(..)
        | Statement::TryGo(_)
        | Statement::GotoScene(..)
        | Statement::GotoRoom(_)
        | Statement::Leave
        | Statement::End(_) => true,
        Statement::Assign(..) | Statement::Say(_) | Statement::Move(..) | Statement::Equip(_) => {
            false
        }
    })
}

fn call_may_leave(pack: &Pack, callee: Callee, known: &mut HashMap<Callee, bool>) -> bool {
    if let Some(&answer) = known.get(&callee) {
        return answer;
    }
    let answer = match callee {
        Callee::Script(id) => may_leave(pack, &pack.scripts[id].body, known),
        Callee::Table(id) => {
            pack.tables[id].rows.iter().any(|row| may_leave(pack, &row.rule.body, known))
        }
    };
    known.insert(callee, answer);
    answer
}
