//! Small changes to a sound input, which get much further into a parser than random bytes do.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// What tends to trouble any parser.
pub const AWKWARD: &[&str] = &[
    "",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "\0",
    "\u{1}",
    "\u{4}",
    "\u{1b}[2J",
    "\u{85}",
    "\u{a0}",
    "\u{feff}",
    "\u{202e}",
    "\u{2028}",
    "\u{301}",
    "é",
    "İ",
    "ß",
    "ﬁ",
    "北",
    "🎲",
    "٣",
    "½",
    "\"",
    "'",
    "“",
    "\\",
    "\\u0000",
    "#",
    "@",
    ">",
    "!",
    "?",
    "*",
    ".",
    "..",
    ",",
    ";",
    ":",
    "=",
    "-",
    "_",
    "/",
    "%",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "0",
    "1",
    "-1",
    "0.5",
    "0.0000001",
    "1e9",
    "999999999999",
    "9223372036854775807",
    "18446744073709551616",
    "null",
    "true",
    "nan",
];

#[derive(Clone, Debug)]
enum Change {
    Delete(usize),
    Insert(String),
    /// Puts a word in place of the one that is there.
    Swap(String),
    /// The same, with a word from elsewhere in the input.
    Borrow(Index),
    Repeat(usize, usize),
    DeleteLine,
    CopyLine(Index),
    Truncate,
}

fn changes(words: Vec<String>) -> impl Strategy<Value = Vec<(Index, Change)>> {
    let word = prop_oneof![
        6 => select(words),
        3 => select(AWKWARD).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    let change = prop_oneof![
        3 => (1..8_usize).prop_map(Change::Delete),
        4 => word.clone().prop_map(Change::Insert),
        8 => word.prop_map(Change::Swap),
        6 => any::<Index>().prop_map(Change::Borrow),
        2 => (1..12_usize, select(&[2, 2, 3, 3, 50, 3000][..])).prop_map(|(length, times)| Change::Repeat(length, times)),
        3 => Just(Change::DeleteLine),
        2 => any::<Index>().prop_map(Change::CopyLine),
        1 => Just(Change::Truncate),
    ];
    prop::collection::vec((any::<Index>(), change), 0..4)
}

/// The stretch around a position whose characters all pass a test.
fn around(text: &str, at: usize, belongs: fn(char) -> bool) -> std::ops::Range<usize> {
    text[..at].trim_end_matches(belongs).len()
        ..text.len() - text[at..].trim_start_matches(belongs).len()
}

fn apply(text: &mut String, place: Index, change: &Change) {
    let find = |text: &str, place: Index| text.floor_char_boundary(place.index(text.len() + 1));
    let word = |text: &str, at| around(text, at, |c| c.is_alphanumeric() || c == '_');
    let line = |text: &str, at| around(text, at, |c| c != '\n');
    let at = find(text, place);
    let (range, with) = match change {
        Change::Delete(length) => {
            (at..text.ceil_char_boundary((at + length).min(text.len())), String::new())
        }
        Change::Insert(new) => (at..at, new.clone()),
        Change::Swap(new) => (word(text, at), new.clone()),
        Change::Borrow(from) => (word(text, at), text[word(text, find(text, *from))].to_owned()),
        Change::Repeat(length, times) => {
            (at..at, text[at..text.floor_char_boundary(at + length)].repeat(*times))
        }
        Change::DeleteLine => (line(text, at), String::new()),
        Change::CopyLine(from) => {
            let start = line(text, at).start;
            (start..start, text[line(text, find(text, *from))].to_owned() + "\n")
        }
        Change::Truncate => (at..text.len(), String::new()),
    };
    text.replace_range(range, &with);
}

/// One of the seeds with up to three changes, which may bring in some of the words.
pub fn mutated(seeds: Vec<String>, words: &str) -> impl Strategy<Value = String> + use<> {
    let words = words.split('|').map(str::to_owned).collect();
    (select(seeds), changes(words)).prop_map(|(mut text, changes)| {
        for (place, change) in &changes {
            apply(&mut text, *place, change);
        }
        text
    })
}
