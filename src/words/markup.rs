//! The marks that narration carries for a screen to style. They are control characters, which
//! [`printable`] removes from all that authors and players write, so nobody can forge one.

use std::borrow::Cow;

/// Starts and ends `*emphasis*`.
pub(crate) const EMPHASIS: char = '\u{1}';
/// Starts and ends a title, such as a room's name.
pub(crate) const HEADING: char = '\u{2}';
/// Starts and ends text whose lines must not be wrapped.
pub(crate) const PREFORMATTED: char = '\u{3}';
/// Starts and ends a stat's share of its range, in whole percent, which a screen may draw as a bar.
pub(crate) const GAUGE: char = '\u{4}';
/// Starts a fresh screen. It stands alone, with no mark to end it.
pub(crate) const CLEAR: char = '\u{5}';

/// Whether a character could steer a terminal, or reorder the text around it.
pub(crate) fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text, with `�` for each character that [`is_unprintable`].
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let ordinary = |byte: u8| (b' '..=b'~').contains(&byte) || byte == b'\n';
    if text.bytes().all(ordinary) || !text.chars().any(is_unprintable) {
        return text.into();
    }
    replace_characters(text, is_unprintable).into()
}

/// The same for a text that a script has stored, which keeps the marks that a script can write.
pub(crate) fn printable_but_for_marks(text: &str) -> String {
    replace_characters(text, |c| is_unprintable(c) && !matches!(c, EMPHASIS | PREFORMATTED | CLEAR))
}

/// The text with `\n` line ends, and `�` for each unwanted character.
fn replace_characters(text: &str, is_unwanted: impl Fn(char) -> bool) -> String {
    let shown = |c| if is_unwanted(c) { char::REPLACEMENT_CHARACTER } else { c };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

/// A printable text, with a space for each line break and tab.
pub(crate) fn one_line(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    printable(text).replace(['\n', '\t'], " ")
}

/// Appends narration without its marks.
pub(crate) fn push_plain(out: &mut String, marked: &str) {
    let mut rest = marked;
    // Blocks without a mark are passed over whole, which the compiler does many bytes at a time.
    let find_mark = |bytes: &[u8]| {
        let is_mark = |byte: &u8| *byte <= CLEAR as u8;
        let (blocks, _) = bytes.as_chunks::<16>();
        let clear = blocks
            .iter()
            .take_while(|block| !block.iter().fold(false, |any, it| any | is_mark(it)));
        let start = 16 * clear.count();
        bytes[start..].iter().position(is_mark).map(|at| start + at)
    };
    while let Some(at) = find_mark(rest.as_bytes()) {
        out.push_str(&rest[..at]);
        let gauge = rest[at..].starts_with(GAUGE);
        rest = &rest[at + 1..];
        if gauge {
            rest = rest.split_once(GAUGE).map_or("", |(_, after)| after);
        }
    }
    out.push_str(rest);
}

pub(crate) fn plain(marked: &str) -> String {
    let mut out = String::with_capacity(marked.len());
    push_plain(&mut out, marked);
    out
}

/// What follows the last [`CLEAR`], inside any marks that are open there.
#[cfg(feature = "page")]
pub(crate) fn after_clear(marked: &str) -> String {
    let Some((before, after)) = marked.rsplit_once(CLEAR) else { return marked.to_owned() };
    let is_open = |&mark: &char| before.matches(mark).count() % 2 == 1;
    let open = [PREFORMATTED, HEADING, EMPHASIS].into_iter().filter(is_open);
    open.chain(after.trim_start_matches('\n').chars()).collect()
}

/// Makes the letter at `at` a capital.
pub(crate) fn capitalise(text: &mut String, at: usize) {
    if let Some(first) = text[at..].chars().next().filter(|first| first.is_lowercase()) {
        text.replace_range(at..at + first.len_utf8(), &first.to_uppercase().to_string());
    }
}
