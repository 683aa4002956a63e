/// Whether `typed` is a likely slip of the fingers for `word`. Both are folded.
pub(crate) fn is_slip(typed: &str, word: &str) -> bool {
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
