//! What `tallow test` prints about differences and coverage.

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use crossterm::style::Stylize as _;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{ChangeTag, DiffOp, group_diff_ops};

use crate::pack::{Pack, PointKind};
use crate::play::Difference;
use crate::play::coverage::Coverage;
use crate::render::phrases::counted;
use crate::words::markup::{one_line, printable};

/// Once a game has gone another way, every later reply differs and says nothing new.
const MOST_REPLIES: usize = 3;
const MOST_LINES: usize = 40;

pub(super) fn differences(file: &str, differences: &[Difference<'_>], colour: bool) -> String {
    let mut out = String::new();
    for Difference { line, command, expected, actual } in differences.iter().take(MOST_REPLIES) {
        let command = command.as_deref().unwrap_or("the opening");
        let _ =
            writeln!(out, "\n  {file}:{line}: {}", &command[..command.floor_char_boundary(200)]);
        let lines = changes(expected, actual, colour);
        for line in lines.iter().take(MOST_LINES) {
            let _ = writeln!(out, "{}{line}", if line.is_empty() { "" } else { "  " });
        }
        if lines.len() > MOST_LINES {
            let _ = writeln!(
                out,
                "    … and {}",
                counted(lines.len() - MOST_LINES, "more line", "more lines")
            );
        }
    }
    if differences.len() > MOST_REPLIES {
        let rest = counted(
            differences.len() - MOST_REPLIES,
            "later reply differs",
            "later replies differ",
        );
        let _ = writeln!(out, "\n  {rest} too.");
    }
    out + "\n"
}

/// The lines that differ, each with two of its neighbours on either side.
fn changes(expected: &str, actual: &str, colour: bool) -> Vec<String> {
    let [expected, actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let mut lines = Vec::new();
    for group in group_diff_ops(diff(&expected, &actual), 2) {
        lines.extend((!lines.is_empty()).then(|| "  …".to_owned()));
        for change in group.iter().flat_map(|operation| operation.iter_changes(&expected, &actual))
        {
            let line = format!("{} {}", change.tag(), printable(change.value()));
            lines.push(match change.tag() {
                ChangeTag::Delete if colour => line.red().to_string(),
                ChangeTag::Insert if colour => line.green().to_string(),
                _ => line.trim_end().to_owned(),
            });
        }
    }
    lines
}

/// Myers' diff, which settles for a longer one after a second. `similar::capture_diff` does the
/// same, but would compile every other algorithm in too.
fn diff(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + Duration::from_secs(1));
    let Ok(()) = myers::diff_deadline(&mut hook, old, 0..old.len(), new, 0..new.len(), deadline);
    hook.into_inner().into_inner().into_ops()
}

pub(super) fn coverage(pack: &Pack, coverage: &Coverage<'_>) -> String {
    let (missed, total, mut out) = (coverage.missed(), coverage.total(), String::from("\n"));
    for point in &missed {
        let kind = match point.kind {
            PointKind::Text => "text",
            PointKind::Choice => "choice",
            PointKind::Rule => "rule",
            PointKind::Row => "table row",
            PointKind::Ending => "ending",
        };
        let line =
            format!("{}: {kind} not reached: {}", pack.sources.locate(point.span), point.path);
        let _ = writeln!(out, "{}", one_line(&line));
    }
    let reached = total - missed.len();
    let percent = (100 * reached).checked_div(total).unwrap_or(100);
    let _ = writeln!(
        out,
        "Coverage: {percent}% ({reached} of {total} texts, choices, rules, table rows and endings)"
    );
    out
}
