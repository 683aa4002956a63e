//! Finds a phrase in a text.

use super::fold::{phrase_words, split};

/// Whether a text has a phrase's words, whole and in a row. Case, accents, punctuation and the
/// phrase's first article do not count. No text mentions a phrase that has no words.
pub(crate) fn mentions(text: &str, phrase: &str, is_article: impl Fn(&str) -> bool) -> bool {
    // A search asks this very often, and mostly of plain words that are not there.
    let is_folded = |text: &str| text.bytes().all(|it| it.is_ascii_lowercase() || it == b' ');
    let last = phrase.rsplit(' ').next().unwrap_or_default();
    if is_folded(text) && is_folded(last) && !text.contains(last) {
        return false;
    }
    let wanted = phrase_words(phrase, is_article);
    !wanted.is_empty() && split(text).windows(wanted.len()).any(|words| words == wanted)
}

#[cfg(test)]
mod tests {
    fn mentions(text: &str, phrase: &str) -> bool {
        super::mentions(text, phrase, |word| word == "the")
    }

    #[test]
    fn a_phrase_is_whole_words_in_a_row() {
        assert!(mentions("that RED hát, there", "red hat"));
        assert!(mentions("his hat", "The Hat"));
        assert!(mentions("赤い帽子のこと", "帽子"));
        assert!(!mentions("that", "hat"));
        assert!(!mentions("red felt hat", "red hat"));
        assert!(!mentions("hat red", "red hat"));
        assert!(!mentions("hat?", "?"));
        assert!(!mentions("", ""));
    }
}
