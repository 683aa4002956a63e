//! The one tokenizer. It cuts typed lines, and the names and patterns that they are matched against.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

/// The marks that may open or close a quotation.
pub(crate) const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// Digits, which may have a minus sign and a fraction.
    Number,
    /// Words to be taken as they stand. A quote inside them is written twice.
    Quoted,
    /// `#brass_key`: a thing by its id, where no words could tell it from another.
    Id,
    Comma,
    /// A full stop, or another mark that ends a sentence.
    Stop,
}

/// The tokens of a typed line. Any other symbol is passed over as a space is.
pub(crate) fn tokenize(text: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    scan(text, token_at)
}

/// The words of a name, a label or any other text, in which no symbol has a meaning.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    scan(text, |rest| Some(((), word_length(rest)?))).map(|((), range)| &text[range])
}

/// `first` gives the kind and the length of the token at the start of some text, if one starts there.
fn scan<K>(
    text: &str,
    first: impl Fn(&str) -> Option<(K, usize)>,
) -> impl Iterator<Item = (K, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, letter) = (at, text[at..].chars().next()?);
            if let Some((kind, length)) = (letter != ' ').then(|| first(&text[at..])).flatten() {
                at += length;
                return Some((kind, start..at));
            }
            at += letter.len_utf8();
        }
    })
}

fn token_at(text: &str) -> Option<(TokenKind, usize)> {
    let first = text.chars().next()?;
    let word = || Some((TokenKind::Word, word_length(text)?));
    match first {
        '.' | ';' | '!' | '?' | '。' | '｡' | '！' | '？' => {
            Some((TokenKind::Stop, first.len_utf8()))
        }
        ',' | '、' | '､' | '，' | '،' => Some((TokenKind::Comma, first.len_utf8())),
        '&' => Some((TokenKind::Word, 1)),
        '#' => {
            let id = run_length(&text[1..], |c| is_letter(c) || is_unspaced(c) || c == '_');
            (id > 0).then_some((TokenKind::Id, id + 1))
        }
        '-' | '0'..='9' => number_length(text).map(|end| (TokenKind::Number, end)).or_else(word),
        _ if QUOTES.contains(&first) => Some((TokenKind::Quoted, quotation_length(text)?)),
        _ => word(),
    }
}

fn run_length(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn word_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if is_unspaced(first) {
        let end = first.len_utf8();
        return Some(end + run_length(&text[end..], is_mark));
    }
    let run = &text[..run_length(text, |c| is_letter(c) || is_joiner(c))];
    is_letter(first).then(|| run.trim_end_matches(is_joiner).len())
}

/// Digits that run on into letters, as in "2nd" and "11-foot", are a word.
fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| {
        Some(from + run_length(&text[from..], |c| c.is_ascii_digit())).filter(|&end| end > from)
    };
    let whole = digits(usize::from(text.starts_with('-')))?;
    let end = text[whole..].starts_with('.').then(|| digits(whole + 1)).flatten().unwrap_or(whole);
    let rest = &text[end..];
    (!rest.strip_prefix(is_joiner).unwrap_or(rest).starts_with(is_letter)).then_some(end)
}

fn quotation_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix(QUOTES)?;
    loop {
        rest = &rest[rest.find(QUOTES)?..];
        match rest.strip_prefix("\"\"") {
            Some(after) => rest = after,
            None => return Some(text.len() - rest.strip_prefix(QUOTES)?.len()),
        }
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || !c.is_ascii() && !is_unspaced(c) && !is_joiner(c) && (c.is_alphanumeric() || is_mark(c))
}

/// A mark that belongs to the letter before it. Half-width katakana has its own two.
fn is_mark(c: char) -> bool {
    is_combining_mark(c) || matches!(c, '\u{ff9e}' | '\u{ff9f}')
}

/// An apostrophe, a hyphen, or an invisible mark such as a soft hyphen. None of them ends a word.
pub(super) fn is_joiner(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´' | '׳' | '״' | '-' | '‐' | '‑')
        || matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2060}' | '\u{feff}')
}

/// The parts of a text's words, as its apostrophes and hyphens divide them.
pub(super) fn parts_of(text: &str) -> impl Iterator<Item = &str> {
    let is_visible_joiner = |c| matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´' | '-' | '‐' | '‑');
    words_of(text).flat_map(move |word| word.split(is_visible_joiner))
}

/// Whether a letter belongs to a script written without spaces, where each letter is a word.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff66}'..='\u{ff9d}')
        && c.is_alphanumeric()
}

#[cfg(test)]
mod tests {
    use super::TokenKind::{Comma, Id, Number, Quoted, Stop, Word};
    use super::*;

    #[test]
    fn a_line_has_numbers_quotations_ids_and_punctuation() {
        let line = r#"say "a ""b"". c", -2.5 2nd #key_1; o'clock "open"#;
        let tokens: Vec<_> = tokenize(line).map(|(kind, range)| (kind, &line[range])).collect();
        let expected = [
            (Word, "say"),
            (Quoted, r#""a ""b"". c""#),
            (Comma, ","),
            (Number, "-2.5"),
            (Word, "2nd"),
            (Id, "#key_1"),
            (Stop, ";"),
            (Word, "o'clock"),
            (Word, "open"),
        ];
        assert_eq!(tokens, expected);
    }
}
