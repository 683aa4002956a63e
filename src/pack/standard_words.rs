//! Looks names up in `content/standard/` at compile time, so that a verb or a message
//! without its words is a compile error.
//!
//! No TOML parser runs in a `const`, so this reads only how lines start: `key =` for a message and
//! `[verbs.ID]` for a verb. Iterators do not run there either, hence the `while` loops.

const MESSAGES: &str = include_str!("../../content/standard/messages.toml");
const VERBS: &str = concat!(
    include_str!("../../content/standard/verbs.toml"),
    include_str!("../../content/standard/extra_verbs.toml"),
);

pub(super) const MESSAGE_COUNT: usize = {
    let (mut count, mut rest) = (0, MESSAGES);
    while let Some((_, after)) = next_key(rest) {
        (count, rest) = (count + 1, after);
    }
    count
};

/// The keys of `messages.toml`, in written order.
pub(super) static MESSAGE_KEYS: [&str; MESSAGE_COUNT] = {
    let (mut keys, mut index, mut rest) = ([""; MESSAGE_COUNT], 0, MESSAGES);
    while let Some((key, after)) = next_key(rest) {
        keys[index] = key;
        (index, rest) = (index + 1, after);
    }
    keys
};

/// Where a key is in [`MESSAGE_KEYS`].
pub(super) const fn require_message(key: &str) -> usize {
    let mut index = 0;
    while index < MESSAGE_COUNT {
        if matches!(after(MESSAGE_KEYS[index], key), Some(rest) if rest.is_empty()) {
            return index;
        }
        index += 1;
    }
    fail(&["add the line `", key, " = \"...\"` to content/standard/messages.toml"])
}

pub(super) const fn require_verb(id: &str) {
    let mut rest = VERBS;
    while !rest.is_empty() {
        if let Some(rest) = after(rest, "[verbs.")
            && let Some(rest) = after(rest, id)
            && after(rest, "]").is_some()
        {
            return;
        }
        rest = next_line(rest);
    }
    fail(&["add `[verbs.", id, "]` and its `words` to content/standard/verbs.toml"])
}

/// Stops the compilation with these parts, joined, as the error. A `const` cannot use `format!`.
pub(super) const fn fail(mut parts: &[&str]) -> ! {
    let (mut buffer, mut length) = ([0; 512], 0);
    while let [part, rest @ ..] = parts {
        let free = buffer.split_at_mut(length).1;
        free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
        (length, parts) = (length + part.len(), rest);
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => unreachable!(),
    }
}

/// The key of the first line that starts with `key =`, and the lines after that one.
const fn next_key(mut text: &str) -> Option<(&str, &str)> {
    while !text.is_empty() {
        let mut rest = text.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'_', tail @ ..] = rest {
            rest = tail;
        }
        let key = text.split_at(text.len() - rest.len()).0;
        text = next_line(text);
        if !key.is_empty() && matches!(rest.trim_ascii_start(), [b'=', ..]) {
            return Some((key, text));
        }
    }
    None
}

/// The text without its first line.
const fn next_line(text: &str) -> &str {
    let mut rest = text.as_bytes();
    while let [first, tail @ ..] = rest {
        rest = tail;
        if *first == b'\n' {
            break;
        }
    }
    text.split_at(text.len() - rest.len()).1
}

/// `str::strip_prefix`, for a `const`.
pub(super) const fn after<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (mut rest, mut wanted) = (text.as_bytes(), prefix.as_bytes());
    while let ([a, rest_tail @ ..], [b, wanted_tail @ ..]) = (rest, wanted)
        && *a == *b
    {
        (rest, wanted) = (rest_tail, wanted_tail);
    }
    if wanted.is_empty() { Some(text.split_at(prefix.len()).1) } else { None }
}
