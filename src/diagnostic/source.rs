use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::value::Span;

/// One of a pack's files, decoded, with `\n` line ends.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Whether it holds the standard words, which are no part of the author's work.
    pub(crate) standard: bool,
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters start before each multiple of [`STRIDE`] bytes.
    characters: OnceLock<Vec<usize>>,
}

/// Counting from a line's start would be quadratic for many mistakes on one long line.
const STRIDE: usize = 512;

impl Source {
    pub(crate) fn new(name: String, text: String, standard: bool) -> Self {
        Self { name, text, standard, ..Self::default() }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let totals = self.characters.get_or_init(|| {
            let mut totals = vec![0];
            for chunk in bytes.chunks(STRIDE) {
                totals.push(totals[totals.len() - 1] + count(chunk));
            }
            totals
        });
        totals[offset / STRIDE] + count(&bytes[offset - offset % STRIDE..offset])
    }

    /// The number, from 1, of the line that holds a byte, and that line's bytes without its end.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1))
    }
}

/// All of a pack's files. A [`Span`] names one by its position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(pub(crate) Arc<[Source]>);

/// Where a span starts, as people count: lines and characters from 1.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Location<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Sources {
    pub(crate) fn file(&self, span: Span) -> &Source {
        &self.0[span.file as usize]
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.file(span).text.get(span.range()).unwrap_or_default()
    }

    pub(crate) fn locate(&self, span: Span) -> Location<'_> {
        let source = self.file(span);
        let start = source.text.floor_char_boundary(span.start as usize);
        let (line, bytes) = source.line_at(start);
        Location {
            file: &source.name,
            line,
            column: source.characters_before(start) - source.characters_before(bytes.start) + 1,
        }
    }
}
