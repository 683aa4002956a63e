//! One source line, cut to fit a screen.

use std::ops::Range;

use unicode_width::UnicodeWidthChar as _;

use crate::diagnostic::{Diagnostic, Location, Record, Sources};
use crate::render::Look;
use crate::value::Span;
use crate::words::markup::printable;

/// The most columns of a line that are shown, and how many of a longer line's go before the mark.
const WIDTH: usize = 100;
const LEAD: usize = 30;

/// A diagnostic's own span and then the related ones, each with its label as the record words it.
pub(super) fn labelled_spans<'a>(
    diagnostic: &'a Diagnostic,
    record: &'a Record,
) -> impl Iterator<Item = (Span, Option<&'a str>)> {
    let related = diagnostic.related.iter().map(|(span, _)| *span).zip(&record.related);
    let all = diagnostic.span.map(|span| (span, &record.place)).into_iter().chain(related);
    all.map(|(span, place)| (span, place.label.as_deref()))
}

pub(super) struct Excerpt<'a> {
    sources: &'a Sources,
    /// The span that the excerpt was cut around.
    around: Span,
    /// The bytes of the file that are shown, and those of their whole line.
    window: Range<usize>,
    line: Range<usize>,
}

impl<'a> Excerpt<'a> {
    pub(super) fn around(sources: &'a Sources, span: Span, look: Look) -> Self {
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
        Self { sources, around: span, window, line }
    }

    pub(super) fn shows(&self, span: Span) -> bool {
        span.file == self.around.file && self.window.contains(&(span.start as usize))
    }

    /// The position of the span that the excerpt was cut around.
    pub(super) fn location(&self) -> Location<'a> {
        self.sources.locate(self.around)
    }

    /// The bytes of [`text`](Self::text) that a span covers. One of several lines ends with its first.
    pub(super) fn range_of(&self, span: Span) -> Range<usize> {
        self.up_to(span.start as usize).len()..self.up_to(span.end as usize).len()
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
}

/// The columns left for the line. If the terminal wrapped it, the underlines would not line up.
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
