//! Finds `*emphasis*`. It is found at load, so that a star in a player's words is only a star.

use crate::script::Part;
use crate::words::markup::EMPHASIS;

/// Replaces each pair of stars around some words on one line with [`EMPHASIS`] marks, and each
/// `\*` with a plain star.
pub(super) fn mark(parts: &mut [Part]) {
    if !parts.iter().any(|part| matches!(part, Part::Prose(prose) if prose.contains('*'))) {
        return;
    }
    let (mut open, mut pairs) = (None, Vec::new());
    for (index, part) in parts.iter().enumerate() {
        let Part::Prose(prose) = part else { continue };
        for (at, found) in prose.match_indices(['*', '\n']) {
            if found == "*" && prose[..at].ends_with('\\') {
                continue;
            }
            // A hole next to the star counts as a letter, and the edge of the text as a space.
            let before =
                prose[..at].chars().next_back().or((index > 0).then_some('x')).unwrap_or(' ');
            let after = prose[at + 1..]
                .chars()
                .next()
                .or((index + 1 < parts.len()).then_some('x'))
                .unwrap_or(' ');
            let hugs = |inner: char, outer: char| {
                !inner.is_whitespace()
                    && inner != '*'
                    && outer != '*'
                    && !outer.is_ascii_alphanumeric()
            };
            open = match open {
                _ if found == "\n" => None,
                Some(start) if hugs(before, after) => {
                    pairs.extend([start, (index, at)]);
                    None
                }
                _ if hugs(after, before) => Some((index, at)),
                unchanged => unchanged,
            };
        }
    }
    for stars in pairs.chunk_by(|a, b| a.0 == b.0) {
        if let Part::Prose(prose) = &mut parts[stars[0].0] {
            let is_star = |at| stars.binary_search_by_key(&at, |star| star.1).is_ok();
            *prose = prose
                .char_indices()
                .map(|(at, c)| if is_star(at) { EMPHASIS } else { c })
                .collect();
        }
    }
    for part in parts {
        if let Part::Prose(prose) = part
            && prose.contains("\\*")
        {
            *prose = prose.replace("\\*", "*").into();
        }
    }
}
