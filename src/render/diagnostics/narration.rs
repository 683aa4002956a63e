//! A diagnostic in sentences, for a screen reader.

use super::excerpt::{Excerpt, labelled_spans};
use crate::diagnostic::{Diagnostic, Sources};
use crate::render::Look;

pub(super) fn narrate(sources: &Sources, diagnostic: &Diagnostic, look: Look) -> String {
    let record = diagnostic.record(sources);
    let mut lines = vec![format!("{} {}: {}", record.severity.name(), record.code, record.message)];
    for (span, label) in labelled_spans(diagnostic, &record) {
        let at = sources.locate(span);
        let label = label.map(|label| format!(": {label}")).unwrap_or_default();
        lines.push(format!("In {}, line {}, column {}{label}.", at.file, at.line, at.column));
        let text = Excerpt::around(sources, span, look).text();
        if !text.trim().is_empty() {
            lines.push(format!("The line reads: {}", text.trim()));
        }
    }
    if !record.help.is_empty() {
        lines.push(format!("Help: {}", record.help));
    }
    lines.join("\n") + "\n"
}
