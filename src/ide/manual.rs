//! What the manual's tables say of a word of the script language, so that the two cannot differ.

use crate::value::{Base, Type};

const PAGE: &str = include_str!("../../docs/scripts.md");

/// The values that every pack can name.
pub(super) const BUILT_IN: [(&str, Type); 9] = [
    ("here", Type::ROOM),
    ("player", Type::PLACE),
    ("nothing", Type::one(Base::Nothing)),
    ("equipped", Type::ITEM),
    ("within", Type::ITEM),
    ("turns", Type::NUMBER),
    ("carried", Type::list_of(Base::Item(None))),
    ("items", Type::list_of(Base::Item(None))),
    ("rooms", Type::list_of(Base::Room)),
];

/// How a word is used. One word can be several of these, as `remove` is.
#[derive(Clone, Copy)]
pub(super) enum Usage {
    Statement,
    Function,
    Name,
    /// The first word of a hole in a text.
    Tag,
}

/// The first row whose first cell shows the word so used, as two paragraphs of Markdown.
pub(super) fn about(word: &str, usage: Usage) -> Option<String> {
    let shows = |example: &str| {
        let after = |text: &'_ str| text.strip_prefix(word).map(|rest| rest.chars().next());
        match usage {
            Usage::Statement => matches!(after(example), Some(None | Some(' '))),
            Usage::Function => after(example.trim_start_matches('{')) == Some(Some('(')),
            Usage::Name => example == word,
            Usage::Tag => {
                example.split('{').skip(1).any(|tag| matches!(after(tag), Some(Some(' ' | '}'))))
            }
        }
    };
    let mut rows = PAGE
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.strip_suffix('|')?.split_once(" |"));
    let (examples, meaning) =
        rows.find(|(first, _)| first.split('`').skip(1).step_by(2).any(shows))?;
    Some(format!("{examples}\n\n{}", without_links(meaning.trim())))
}

/// Keeps only the text of each Markdown link, as an editor cannot open the manual's pages.
fn without_links(text: &str) -> String {
    let mut plain = text.to_owned();
    while let Some(middle) = plain.find("](")
        && let (Some(open), Some(length)) = (plain[..middle].rfind('['), plain[middle..].find(')'))
    {
        plain.replace_range(middle..=middle + length, "");
        plain.remove(open);
    }
    plain
}
