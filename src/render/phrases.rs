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

/// "All is lost after …", with the fatal command as `quote` shows it.
pub(crate) fn loss(dead_end: &DeadEnd, quote: impl Fn(&str) -> String) -> String {
    let cause = dead_end.route.commands.last().map_or("the opening".into(), |last| quote(last));
    format!("All {} lost after {cause}", if dead_end.certain { "is" } else { "can be" })
}

/// A fault in play, whose help starts with how to meet it.
pub(crate) fn met(fault: &Fault, how: &str) -> Diagnostic {
    let diagnostic = fault.diagnostic();
    Diagnostic { help: format!("{how}\n{}", diagnostic.help), ..diagnostic }
}
