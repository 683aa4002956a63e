/// Whether a text is letters, digits and `_`.
pub(crate) fn is_id(text: &str) -> bool {
    let letter = |c: char| {
        c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
    };
    !text.is_empty() && text.chars().all(letter)
}

/// The words that no stat, formula, item, room or variable may be called.
pub(crate) const RESERVED: [&str; 16] = [
    "if", "then", "else", "and", "or", "not", "true", "false", "here", "equipped", "nothing",
    "player", "turns", "item", "other", "it",
];
