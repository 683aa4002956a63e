//! One source line with its labels, cut to fit a screen and drawn by miette.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, SourceCode, SourceSpan, SpanContents,
};
use unicode_width::UnicodeWidthChar as _;

use crate::diagnostic::{Severity, Sources};
use crate::render::Look;
use crate::value::Span;
use crate::words::markup::printable;

/// The most columns of a line that are shown, and how many of a longer line's go before the mark.
const WIDTH: usize = 100;
const LEAD: usize = 30;

pub(super) struct Excerpt<'a> {
    sources: &'a Sources,
    /// The span that the excerpt was cut around.
    around: Span,
    /// The bytes of the file that are shown, and those of their whole line.
    window: Range<usize>,
    line: Range<usize>,
    labels: Vec<LabeledSpan>,
}

impl<'a> Excerpt<'a> {
    pub(super) fn around(
        sources: &'a Sources,
        span: Span,
        label: Option<String>,
        look: Look,
    ) -> Self {
        let source = sources.file(span);
        let text = &source.text;
        let mark = text.floor_char_boundary(span.start as usize);
        let (_, line) = source.line_at(mark);
        let width = width(look);
        let forwards = |from: usize| from + fitting(text[from..line.end].chars(), width);
        let backwards =
            |from: usize, most| from - fitting(text[line.start..from].chars().rev(), most);
        let start = if forwards(line.start) >= line.end.min(span.end as usize + LEAD) {
            line.start
        } else {
            backwards(mark, LEAD).min(backwards(line.end, width))
        };
        let window = start..forwards(start);
        let mut excerpt = Self { sources, around: span, window, line, labels: Vec::new() };
        excerpt.mark(span, label);
        excerpt
    }

    pub(super) fn shows(&self, span: Span) -> bool {
        span.file == self.around.file && self.window.contains(&(span.start as usize))
    }

    /// A span of several lines is marked on its first.
    pub(super) fn mark(&mut self, span: Span, label: Option<String>) {
        let [start, end] = [span.start, span.end].map(|at| self.up_to(at as usize).len());
        self.labels.push(LabeledSpan::new(label, start, end - start));
    }

    /// What is shown of the line before a byte of the file.
    fn up_to(&self, offset: usize) -> String {
        let text = &self.sources.file(self.around).text;
        let end = text.floor_char_boundary(offset.clamp(self.window.start, self.window.end));
        let cut = if self.window.start > self.line.start { "…" } else { "" };
        format!("{cut}{}", printable(&text[self.window.start..end]))
    }

    pub(super) fn text(&self) -> String {
        self.up_to(self.window.end) + if self.window.end < self.line.end { "…" } else { "" }
    }

    pub(super) fn draw(self, severity: Severity, colour: bool) -> String {
        let mut theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let style = match severity {
            Severity::Error => theme.styles.error,
            Severity::Warning => theme.styles.warning,
            Severity::Note => theme.styles.advice,
        };
        theme.styles.highlights = vec![style];
        let at = self.sources.locate(self.around);
        let text = self.text() + "\n";
        let line = Line { file: at.file.to_owned(), text, number: at.line, column: at.column };
        let report = MietteDiagnostic::new("").with_labels(self.labels);
        let mut drawn = String::new();
        // Writing to a string cannot fail.
        let _ = GraphicalReportHandler::new_themed(theme)
            .tab_width(1)
            .render_report(&mut drawn, miette::Report::new(report).with_source_code(line).as_ref());
        // The first line is miette's own heading, which has no room for a code.
        drawn.split_once('\n').map_or_else(String::new, |(_, snippet)| snippet.to_owned())
    }
}

/// A line that the terminal wraps would part from its marks.
fn width(look: Look) -> usize {
    const GUTTER: usize = 11;
    let columns = look.columns.map(usize::from);
    columns.map_or(WIDTH, |columns| columns.saturating_sub(GUTTER).clamp(LEAD + 10, WIDTH))
}

/// The bytes of as many characters as fit in some columns.
fn fitting(characters: impl Iterator<Item = char>, mut columns: usize) -> usize {
    let fits = |c: &char| {
        let left = columns.checked_sub(c.width().unwrap_or(1).max(1));
        columns = left.unwrap_or(0);
        left.is_some()
    };
    characters.take_while(fits).map(char::len_utf8).sum()
}

/// Gives miette the cut line under its true position. It would count columns in bytes.
struct Line {
    file: String,
    text: String,
    number: usize,
    column: usize,
}

impl SourceCode for Line {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            (0..self.text.len()).into(),
            self.number - 1,
            self.column - 1,
            1,
        )))
    }
}
