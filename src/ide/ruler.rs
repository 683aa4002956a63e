//! Turns byte offsets into the lines and code units that editors count in, and back.

/// The code units that are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

/// A character that takes fewer code units than bytes.
#[derive(Clone, Copy)]
struct Wide {
    /// Where it starts and ends, in bytes.
    bytes: [usize; 2],
    /// The same, in code units.
    units: [usize; 2],
}

pub(crate) struct Ruler {
    /// Where each line starts and ends, in bytes and without its line break.
    lines: Vec<[usize; 2]>,
    wide: Vec<Wide>,
    length: usize,
}

impl Ruler {
    pub(crate) fn new(text: &str, encoding: Encoding) -> Self {
        let (mut lines, mut start) = (Vec::new(), 0);
        for (at, _) in text.match_indices(['\r', '\n']) {
            if at >= start {
                lines.push([start, at]);
                start = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
            }
        }
        lines.push([start, text.len()]);
        let (mut wide, mut saved) = (Vec::new(), 0);
        if encoding != Encoding::Utf8 && !text.is_ascii() {
            for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
                let width = if encoding == Encoding::Utf16 { letter.len_utf16() } else { 1 };
                let bytes = [at, at + letter.len_utf8()];
                wide.push(Wide { bytes, units: [at - saved, at - saved + width] });
                saved += letter.len_utf8() - width;
            }
        }
        Self { lines, wide, length: text.len() }
    }

    /// How many code units come before a byte.
    pub(crate) fn units(&self, offset: usize) -> usize {
        self.convert(offset.min(self.length), |wide| (wide.bytes, wide.units))
    }

    /// The byte that has this many code units before it.
    pub(crate) fn offset(&self, units: usize) -> usize {
        self.convert(units.min(self.length), |wide| (wide.units, wide.bytes)).min(self.length)
    }

    /// A count that ends inside a character stands for that character's start.
    fn convert(&self, count: usize, sides: fn(&Wide) -> ([usize; 2], [usize; 2])) -> usize {
        let before = self.wide.partition_point(|wide| sides(wide).0[0] < count);
        match self.wide[..before].last().map(sides) {
            Some((from, to)) if count < from[1] => to[0],
            Some((from, to)) => to[1] + count - from[1],
            None => count,
        }
    }

    /// The line and the column, both from 0.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.lines.partition_point(|[start, _]| *start <= offset) - 1;
        let [start, end] = self.lines[line];
        (line, self.units(offset.min(end)) - self.units(start))
    }

    /// A column past the end of its line is that line's end, and likewise a line past the last.
    pub(crate) fn offset_at(&self, line: usize, column: usize) -> usize {
        let Some(&[start, end]) = self.lines.get(line) else { return self.length };
        self.offset(self.units(start).saturating_add(column)).min(end)
    }
}
