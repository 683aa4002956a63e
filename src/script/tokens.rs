//! An approximate tokeniser, for explaining source that the grammar has rejected.

use super::syntax::At;

/// The words that start a statement.
pub(super) const STATEMENTS: [&str; 21] = [
    "let", "if", "for", "say", "fail", "roll", "run", "move", "give", "remove", "equip", "unequip",
    "try", "goto", "call", "return", "again", "leave", "end", "while", "break",
];

pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn first_token(text: &str) -> &str {
    match text.chars().next() {
        Some(first) if is_letter(first) => text.split(|c| !is_letter(c)).next().unwrap_or(text),
        Some(first) if !first.is_whitespace() => &text[..first.len_utf8()],
        _ => "",
    }
}

pub(super) fn last_token(text: &str) -> At {
    let text = text.trim_end();
    let word = text.trim_end_matches(is_letter).len();
    let start =
        if word < text.len() { word } else { text.char_indices().last().map_or(0, |(at, _)| at) };
    start..text.len()
}

/// Whether a token stands between two parts of an expression.
pub(super) fn joins(token: &str) -> bool {
    matches!(token, "then" | "else" | "and" | "or")
        || token.starts_with(['+', '-', '*', '/', '%', '<', '>', '=', '!', '.'])
}

#[cfg(feature = "page")]
pub(crate) fn statement_words() -> &'static [&'static str] {
    &STATEMENTS
}
