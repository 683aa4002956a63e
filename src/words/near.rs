/// Whether `typed` is near enough to `word` to be a typo for it. Both are folded.
pub(crate) fn is_near(typed: &str, word: &str) -> bool {
    let (typed_length, length) = (typed.chars().count(), word.chars().count());
    let allowed = match typed_length.max(length) {
        0..=2 => return false,
        3..=7 => 1,
        _ => 2,
    };
    // In very short words one wrong letter is another word: `cat` is no slip for `can`.
    let swapped_only = length < 4 && typed_length == length;
    typed_length >= 3
        && length >= 3
        && typed_length.abs_diff(length) <= allowed
        // Each letter that the word lacks costs an edit, which rules most words out cheaply.
        && typed.chars().filter(|&letter| !word.contains(letter)).nth(allowed).is_none()
        && strsim::osa_distance(typed, word) <= allowed
        && (!swapped_only || typed.chars().all(|letter| word.contains(letter)))
}

/// The one edit that turns a word into what was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Two letters changed places.
    Swap,
    /// A letter was doubled, or a double letter was typed once.
    Doubling,
    Omission,
    /// A letter was added, between these two.
    Insertion(char, [Option<char>; 2]),
    /// The first was typed in place of the second.
    Substitution(char, char),
}

impl Edit {
    /// With the position of the first letter that differs. `None` if it takes more edits, or none.
    pub(crate) fn between(typed: &str, word: &str) -> Option<(Self, usize)> {
        let (typed, word): (Vec<_>, Vec<_>) = (typed.chars().collect(), word.chars().collect());
        let at = typed.iter().zip(&word).take_while(|(a, b)| a == b).count();
        let before = at.checked_sub(1).map(|before| typed[before]);
        let edit = match (&typed[at..], &word[at..]) {
            ([a, b, rest @ ..], [c, d, tail @ ..]) if (a, b, rest) == (d, c, tail) => Self::Swap,
            ([a, rest @ ..], [b, tail @ ..]) if rest == tail => Self::Substitution(*a, *b),
            ([odd, rest @ ..], tail) | (tail, [odd, rest @ ..])
                if rest == tail && before == Some(*odd) =>
            {
                Self::Doubling
            }
            ([extra, rest @ ..], tail) if rest == tail => {
                Self::Insertion(*extra, [before, rest.first().copied()])
            }
            (rest, [_, tail @ ..]) if rest == tail => Self::Omission,
            _ => return None,
        };
        Some((edit, at))
    }
}

/// The known name that an author most likely meant. Ties go to the first in alphabetical order.
pub(crate) fn closest<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = written.to_lowercase().replace([' ', '-'], "_");
    let allowed = (written.chars().count() / 3).clamp(1, 3);
    let distance = |name: &'a str| {
        // Lengths rule out most names before the costly comparison.
        let near = name.len().abs_diff(written.len()) <= allowed * 2;
        let distance = near.then(|| strsim::osa_distance(&written, &name.to_lowercase()));
        let part = || name.split('_').any(|part| part == written).then_some(allowed + 1);
        let fits = |&distance: &usize| distance <= allowed && distance < written.chars().count();
        Some((distance.filter(fits).or_else(part)?, name))
    };
    known.into_iter().filter_map(distance).min().map(|(_, name)| name)
}
