//! Fits a list of lines on a card.

use unicode_width::UnicodeWidthStr as _;

/// Keeps the first lines of a list that would crowd out the rest of the map.
pub(super) fn shortened(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let left_out = lines.len() + 1 - most;
        lines.truncate(most - 1);
        lines.push(format!("and {left_out} more"));
    }
    lines
}

/// Breaks each entry of a list into lines, and indents those that carry one on.
pub(super) fn wrapped(entries: &[String], width: usize) -> Vec<String> {
    let lines = |entry: &String| {
        let narrowed = if entry.width() > width { width - 2 } else { width };
        let mut lines = crate::grid::wrap(entry, narrowed, 6);
        lines[1..].iter_mut().for_each(|line| line.insert_str(0, "  "));
        lines
    };
    entries.iter().flat_map(lines).collect()
}
