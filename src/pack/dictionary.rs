use std::sync::LazyLock;

use crate::value::HashSet;

/// Whether `content/standard/dictionary.txt` has a folded word. It is read when first needed.
pub(super) fn is_in_dictionary(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("../../content/standard/dictionary.txt").lines();
        lines.filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace).collect()
    });
    WORDS.contains(word)
}
