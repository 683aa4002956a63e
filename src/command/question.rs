use super::lex::token::Token;
use super::menu::MenuLine;
use super::parser::Parser;
use crate::pack::Message;
use crate::value::Thing;
use crate::words::{Blank, Pattern, Piece, markup};

/// Something that the parser has asked. The answer goes into a gap in the line that prompted it,
/// which is then read again. It is all text, so a save can hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Question {
    pub(crate) before: String,
    pub(super) after: String,
    /// Empty if any words may fill the gap.
    pub(crate) options: Vec<Alternative>,
    #[serde(default)]
    wants_place: bool,
    /// Whether the gap is a topic, which any words may be.
    #[serde(default)]
    pub(super) wants_words: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Alternative {
    /// What the player types to pick it.
    pub(crate) number: usize,
    pub(crate) label: String,
    /// What then goes into the gap.
    pub(super) filling: String,
}

impl Question {
    const MOST_OPTIONS: usize = 20;

    fn among(options: impl Iterator<Item = (String, String)>) -> Self {
        let alternative = |((label, filling), number)| Alternative { number, label, filling };
        Self {
            options: options.zip(1..=Self::MOST_OPTIONS).map(alternative).collect(),
            ..Self::default()
        }
    }

    pub(super) fn which_thing(
        parser: &Parser<'_, '_>,
        command: &[Token],
        noun: &[Token],
        things: &[Thing],
    ) -> Self {
        let (pack, first, last) =
            (parser.pack, noun[0].bytes.start, noun[noun.len() - 1].bytes.end);
        let (start, end) = (command[0].bytes.start, command[command.len() - 1].bytes.end);
        let respelled = |range| parser.line.as_read(command, range);
        let options = parser
            .one_of_each(things)
            .into_iter()
            .map(|thing| (parser.name(thing).to_owned(), format!("#{}", pack.id_of(thing))));
        Self {
            before: respelled(start..first),
            after: respelled(last..end),
            ..Self::among(options)
        }
    }

    /// The options keep their numbers from the menu, which is still on the screen.
    pub(super) fn which_choice(menu: &[MenuLine], meant: &[MenuLine]) -> Self {
        let numbered = menu
            .iter()
            .zip(1..)
            .filter(|(line, _)| meant.iter().any(|meant| meant.entry == line.entry));
        let options = numbered.map(|(line, number)| Alternative {
            number,
            label: markup::plain(&line.label).trim_end_matches(['.', '!', '?']).to_owned(),
            filling: format!("#{number}"),
        });
        Self { options: options.take(Self::MOST_OPTIONS).collect(), ..Self::default() }
    }

    pub(super) fn which_line(lines: Vec<String>) -> Self {
        Self::among(lines.into_iter().map(|line| (line.clone(), line)))
    }

    /// Asks for the next blank of a pattern that the typed words left off at, if it has one.
    pub(super) fn what(typed: &str, pattern: &Pattern, reached: usize) -> Option<Self> {
        let left = &pattern.pieces[reached..];
        let blank = left.iter().position(|piece| matches!(piece, Piece::Blank(_)))?;
        let words = |pieces: &[Piece]| -> String {
            pieces
                .iter()
                .map_while(|piece| {
                    if let Piece::Word(word) = piece { Some(format!(" {word}")) } else { None }
                })
                .collect()
        };
        Some(Self {
            before: format!("{typed}{} ", words(&left[..blank])),
            after: words(&left[blank + 1..]),
            options: Vec::new(),
            wants_words: left[blank] == Piece::Blank(Blank::Topic),
            wants_place: matches!(left[blank], Piece::Blank(Blank::Direction | Blank::Room)),
        })
    }

    /// Asks for the thing that belongs between two parts of a command.
    pub(super) fn between(before: &str, after: &str) -> Self {
        Self { before: format!("{before} "), after: format!(" {after}"), ..Self::default() }
    }

    /// Keeps the rest of a chain of commands, for when this one has been settled.
    pub(super) fn continue_with(&mut self, rest: &str) {
        if !rest.is_empty() {
            self.after = format!("{}. {rest}", self.after);
        }
    }

    pub(crate) fn message(&self) -> Message {
        match (self.options.is_empty(), self.wants_place) {
            (false, _) => Message::Which,
            (true, false) => Message::What,
            (true, true) => Message::Where,
        }
    }
}
