//! A diagnostic in the form that leaves the program: plain data, or one line of text.

use super::{Diagnostic, Severity, Sources};
use crate::value::Span;
use crate::words::markup::printable;

/// A [`Diagnostic`] that no longer needs its sources. Lines and columns count characters from 1,
/// and are missing where it concerns the pack as a whole.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Record {
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) help: String,
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) related: Vec<Place>,
}

/// Some characters of a file. The end is the position just after them.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Place {
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) column: Option<usize>,
    pub(crate) end_line: Option<usize>,
    pub(crate) end_column: Option<usize>,
    pub(crate) label: Option<String>,
}

impl Place {
    fn new(sources: &Sources, span: Span, label: Option<&str>) -> Self {
        let (start, end) = (sources.locate(span), sources.locate(Span { start: span.end, ..span }));
        Self {
            file: Some(start.file.to_owned()),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
            label: label.map(one_line),
        }
    }
}

impl Diagnostic {
    pub(crate) fn record(&self, sources: &Sources) -> Record {
        let place = |span| Place::new(sources, span, self.label.as_deref());
        let related = |(span, label): &(Span, String)| Place::new(sources, *span, Some(label));
        Record {
            severity: self.severity(),
            code: self.code.name(),
            message: one_line(&self.message),
            help: shortened(&self.help),
            place: self.span.map(place).unwrap_or_default(),
            related: self.related.iter().map(related).collect(),
        }
    }
}

/// The short form: `file:line:column: severity[code]: message`.
impl std::fmt::Display for Record {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.place.file, self.place.line.zip(self.place.column)) {
            (Some(file), Some((line, column))) => write!(out, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, _) => {}
        }
        write!(out, "{}[{}]: {}", self.severity.name(), self.code, self.message)
    }
}

fn one_line(text: &str) -> String {
    shortened(&text.replace(['\n', '\t', '\u{2028}', '\u{2029}'], " "))
}

/// Messages quote the author between backticks, and the quoted words can be anything.
fn shortened(text: &str) -> String {
    const QUOTED: usize = 100;
    const BETWEEN: usize = 2_000;
    let piece = |(position, piece): (usize, &str)| {
        let most = if position % 2 == 1 { QUOTED } else { BETWEEN };
        match piece.char_indices().nth(most) {
            Some((end, _)) => format!("{}…", &piece[..end]),
            None => piece.to_owned(),
        }
    };
    let pieces: Vec<_> = text.splitn(200, '`').enumerate().map(piece).collect();
    printable(&pieces.join("`")).into_owned()
}
