//! Wording that several subcommands share.

use crate::diagnostic::Diagnostic;
use crate::game::Fault;
use crate::solver::{DeadEnd, Route};

/// 1,234,567
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

/// "1 reply", or "1,200 replies".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

pub(crate) fn actions(route: &Route) -> String {
    counted(route.commands.len(), "action", "actions")
}

/// The words before the command that leads into a dead end.
pub(crate) fn all_is_lost(dead_end: &DeadEnd) -> &'static str {
    if dead_end.certain { "All is lost after" } else { "All can be lost after" }
}

/// The same, for one from which not even a losing ending can be reached.
pub(crate) fn no_ending(dead_end: &DeadEnd) -> &'static str {
    if dead_end.certain { "No ending is left after" } else { "No ending may be left after" }
}

/// The diagnostic of a fault in play, with `how` to reproduce it at the start of its help.
pub(crate) fn fault_diagnostic(fault: &Fault, how: &str) -> Diagnostic {
    let diagnostic = fault.diagnostic();
    Diagnostic { help: format!("{how}\n{}", diagnostic.help), ..diagnostic }
}
