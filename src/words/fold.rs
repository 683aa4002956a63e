use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use super::markup::is_unprintable;
use super::tokenizer::{is_joiner, parts_of, words_of};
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
    // Joiners go first, as `´` would decompose to a space and an accent.
    let letters = word.chars().filter(|&c| !is_joiner(c)).nfkd().default_case_fold().nfkd();
    let mut folded = String::with_capacity(word.len());
    for letter in letters.filter(|&c| !is_optional_mark(c) && !is_joiner(c)) {
        match plain_spelling(letter) {
            Some(plain) => folded.push_str(plain),
            None => folded.push(letter),
        }
    }
    folded
}

/// The accents of Latin, Greek and Cyrillic, and the vowel marks that Hebrew and Arabic mostly leave
/// out. The marks of other scripts are part of the spelling.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}')
        || matches!(c, '\u{610}'..='\u{61a}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}')
}

/// How a letter that Unicode does not decompose is typed on a keyboard that lacks it.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'œ' => "oe",
        'æ' => "ae",
        'þ' => "th",
        _ => return None,
    })
}

/// The folded words of a name, a label or a verb's words.
pub(crate) fn split(text: &str) -> Vec<String> {
    words_of(text).map(fold).filter(|word| !word.is_empty()).collect()
}

/// The same, divided at apostrophes and hyphens too: `Hi-C` is `hi` and `c`.
pub(crate) fn split_finely(text: &str) -> Vec<String> {
    parts_of(text).map(fold).filter(|word| !word.is_empty()).collect()
}

/// Whether some typed word is among the written ones only if accents are ignored, as `ano` is for
/// `año`. Where both are on offer, the one that is spelt as typed wins.
pub(crate) fn differs_in_accents(typed: &str, written: &str) -> bool {
    if typed.is_ascii() && written.is_ascii() {
        return false;
    }
    let exact = |word: &str| -> String {
        word.chars().filter(|&c| !is_joiner(c)).nfkc().default_case_fold().nfkc().collect()
    };
    words_of(typed).any(|typed| {
        let mut alike = words_of(written).filter(|word| fold(word) == fold(typed)).peekable();
        alike.peek().is_some() && alike.all(|word| exact(word) != exact(typed))
    })
}

/// The folded words of a phrase, without its first article.
pub(crate) fn phrase_words(phrase: &str, is_article: impl Fn(&str) -> bool) -> Vec<String> {
    let mut words = split(phrase);
    if words.len() > 1 && is_article(&words[0]) {
        words.remove(0);
    }
    words
}

/// Whether two texts say the same, whatever their case, accents, punctuation and first article.
pub(crate) fn same_answer(a: &str, b: &str, is_article: impl Fn(&str) -> bool) -> bool {
    let (first, second) = (phrase_words(a, &is_article), phrase_words(b, &is_article));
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
    fn what_a_keyboard_may_lack_folds_away() {
        let pairs = [
            ("d´or", "d'or"),
            ("œuf Æsir", "oeuf aesir"),
            ("lan\u{ad}tern", "lantern"),
            ("מַפְתֵּחַ", "מפתח"),
            ("مِفْتَاح", "مفتاح"),
            ("ｶｷﾞ", "カギ"),
        ];
        for (written, typed) in pairs {
            assert_eq!(split(written), split(typed));
        }
        assert_ne!(split("カギ"), split("カキ"));
        assert_ne!(split("किला"), split("कला"));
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
