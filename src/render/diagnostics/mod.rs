//! Shows diagnostics: drawn, narrated for a screen reader, or one to a line.

mod drawing;
mod excerpt;
mod narration;

use super::Look;
use crate::diagnostic::{Diagnostic, Record, Severity, Sources};

/// Past these, more only pushes the first mistakes off the screen.
const MOST_IN_FULL: usize = 25;
const MOST_LINES: usize = 100;

/// Diagnostics as people read them, with their source lines.
pub(crate) fn human(sources: &Sources, diagnostics: &[Diagnostic], look: Look) -> String {
    capped(diagnostics, MOST_IN_FULL, "\n", |diagnostic| drawing::draw(sources, diagnostic, look))
}

/// The same in sentences, with nothing drawn.
pub(crate) fn narrated(sources: &Sources, diagnostics: &[Diagnostic], look: Look) -> String {
    capped(diagnostics, MOST_IN_FULL, "\n", |diagnostic| {
        narration::narrate(sources, diagnostic, look)
    })
}

/// One line for each. `pack` stands for the file of those that have none.
pub(crate) fn short(sources: &Sources, diagnostics: &[Diagnostic], pack: &str) -> String {
    capped(diagnostics, MOST_LINES, "", |diagnostic| {
        format!("{}\n", record(sources, diagnostic, pack))
    })
}

pub(crate) fn record(sources: &Sources, diagnostic: &Diagnostic, pack: &str) -> Record {
    let mut record = diagnostic.record(sources);
    record.place.file.get_or_insert_with(|| pack.to_owned());
    record
}

/// "2 errors and 1 warning", or nothing if there are none.
pub(crate) fn tally<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let mut counts = [0_usize; 3];
    for one in diagnostics {
        counts[one.severity() as usize] += 1;
    }
    let counted = |severity: Severity| match counts[severity as usize] {
        0 => None,
        1 => Some(format!("1 {}", severity.name())),
        many => Some(format!("{many} {}s", severity.name())),
    };
    let all = [Severity::Error, Severity::Warning, Severity::Note].map(counted);
    match all.into_iter().flatten().collect::<Vec<_>>().as_slice() {
        [errors, warnings, notes] => format!("{errors}, {warnings} and {notes}"),
        fewer => fewer.join(" and "),
    }
}

/// Shows the gravest, in the order given, and counts the rest.
fn capped(
    diagnostics: &[Diagnostic],
    most: usize,
    between: &str,
    show: impl Fn(&Diagnostic) -> String,
) -> String {
    let mut order: Vec<_> = (0..diagnostics.len()).collect();
    order.sort_by_key(|&at| diagnostics[at].severity());
    let (shown, hidden) = order.split_at_mut(most.min(diagnostics.len()));
    shown.sort_unstable();
    let mut blocks: Vec<_> = shown.iter().map(|&at| show(&diagnostics[at])).collect();
    if !hidden.is_empty() {
        let rest = tally(hidden.iter().map(|&at| &diagnostics[at]));
        let more = hidden.len();
        blocks.push(format!(
            "{more} more not shown ({rest}): `tallow check --format json` lists them all\n"
        ));
    }
    blocks.join(between)
}
