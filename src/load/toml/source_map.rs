use super::node::Node;
use crate::diagnostic::Sources;
use crate::script::syntax::At;
use crate::value::Span;

/// Maps positions in a decoded TOML string back to its file, through quotes and escapes.
pub(crate) struct SourceMap {
    whole: Span,
    /// Decoded positions, each with its offset in the file. Between two, both advance together.
    /// The flag marks the end of a backslash that continues a line.
    anchors: smallvec::SmallVec<[(usize, usize, bool); 1]>,
    /// Where in the string positions count from. An outline is parsed a line at a time.
    pub(crate) origin: usize,
}

impl SourceMap {
    pub(crate) fn new(sources: &Sources, node: &Node<'_>) -> Self {
        Self::of(sources, node.span)
    }

    /// `whole` is the string with its quotes.
    pub(crate) fn of(sources: &Sources, whole: Span) -> Self {
        let (raw, start) = (sources.text(whole), whole.start as usize);
        let long = raw.starts_with("\"\"\"") || raw.starts_with("'''");
        let mut at = if long { 3 + usize::from(raw[3..].starts_with('\n')) } else { 1 };
        let (mut decoded, mut anchors) = (0, smallvec::smallvec![(0, start + at, false)]);
        while let Some(before) =
            raw.get(at..).filter(|_| raw.starts_with('"')).and_then(|rest| rest.find('\\'))
        {
            let (written, meant) = escape(&raw[at + before..]);
            at += before + written;
            decoded += before + meant;
            anchors.push((decoded, start + at, meant == 0));
        }
        Self { whole, anchors, origin: 0 }
    }

    pub(crate) fn span(&self, at: &At) -> Span {
        let offset = |position: usize, is_end: bool| {
            let mut after = self.anchors.partition_point(|&(decoded, ..)| decoded <= position);
            // A span that ends where a line is continued stops before the backslash.
            while is_end && matches!(self.anchors[after - 1], (at, _, true) if at == position) {
                after -= 1;
            }
            let (decoded, raw, _) = self.anchors[after - 1];
            (raw + position - decoded).min(self.whole.end as usize)
        };
        let start = offset(self.origin + at.start, false);
        Span::new(self.whole.file, start..offset(self.origin + at.end, true).max(start))
    }
}

/// The bytes that an escape takes in the file, and in the decoded string.
fn escape(text: &str) -> (usize, usize) {
    let digits = match text.as_bytes().get(1) {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(b' ' | b'\t' | b'\n') => {
            return (text.len() - text[1..].trim_start_matches([' ', '\t', '\n']).len(), 0);
        }
        _ => return (2, 1),
    };
    let code = text.get(2..2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}
