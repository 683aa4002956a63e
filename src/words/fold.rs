use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::markup::is_unprintable;
use crate::value::limits;

/// One word without its case, accents, apostrophes and hyphens: `Reese’s` is `reeses`.
pub(crate) fn fold(word: &str) -> String {
    if word.is_ascii() {
        let mut folded = word.to_ascii_lowercase();
        if !folded.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            folded.retain(|c| !is_joiner(c));
        }
        return folded;
    }
    // Only the marks of Latin, Greek and Cyrillic are accents. In other scripts they are vowels.
    let accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let plain = word.nfkd().default_case_fold().nfkd().filter(|&c| !accent(c) && !is_joiner(c));
    plain.map(unstruck).collect()
}

/// Letters whose stroke Unicode does not count as an accent.
fn unstruck(letter: char) -> char {
    match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        other => other,
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´' | '-' | '‐' | '‑')
}

/// Whether a letter belongs to a script written without spaces, where each letter is a word.
/// `grammar/command.pest` has the same ranges.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The folded words of a name, a label or a verb's words.
pub(crate) fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut push = |word: &str| words.extend(Some(fold(word)).filter(|word| !word.is_empty()));
    let (mut start, mut after_unspaced) = (0, false);
    for (at, c) in text.char_indices() {
        if !c.is_ascii() && is_combining_mark(c) {
            continue;
        }
        let in_word = c.is_alphanumeric() || is_joiner(c);
        if !in_word || after_unspaced || is_unspaced(c) {
            push(&text[start..at]);
            start = if in_word { at } else { at + c.len_utf8() };
        }
        after_unspaced = is_unspaced(c);
    }
    push(&text[start..]);
    words
}

/// Whether two texts say the same, whatever their case, accents, punctuation and first article.
pub(crate) fn same_answer(a: &str, b: &str, is_article: impl Fn(&str) -> bool) -> bool {
    let gist = |text| {
        let mut words = split(text);
        if words.len() > 1 && is_article(&words[0]) {
            words.remove(0);
        }
        words
    };
    let (first, second) = (gist(a), gist(b));
    // Texts of symbols alone, such as a board's cells, have no words to compare.
    if first.is_empty() { a == b } else { first == second }
}

/// A text that a player can type and that says the same as this one, if there is any.
pub(crate) fn as_typed(text: &str) -> Option<String> {
    let is_untypeable = |c| is_unprintable(c) || c == '\n' || c == char::REPLACEMENT_CHARACTER;
    let typed = if split(text).is_empty() {
        // Symbols and spaces alone are compared exactly.
        Some(text).filter(|text| !text.contains(is_untypeable))?.to_owned()
    } else {
        text.replace(is_untypeable, " ").split_whitespace().collect::<Vec<_>>().join(" ")
    };
    (typed.chars().count() <= limits::LINE_CHARS).then_some(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_joiners_fold_away() {
        assert_eq!(split("Cafe\u{301} CAFÉ Reese’s Hi-C"), ["cafe", "cafe", "reeses", "hic"]);
        assert_eq!(split("ВЗЯТЬ Straße, Dr. West"), ["взять", "strasse", "dr", "west"]);
    }

    #[test]
    fn unspaced_scripts_split_into_letters() {
        assert_eq!(split("鍵を取る ok"), ["鍵", "を", "取", "る", "ok"]);
    }

    #[test]
    fn answers_ignore_a_leading_article_but_symbols_stay_apart() {
        let same = |a, b| same_answer(a, b, |word| word == "an");
        assert!(same("An Echo!", "echo"));
        assert!(!same("an", "echo"));
        assert!(!same("#", "@"));
    }
}
