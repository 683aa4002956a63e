//! What the parser makes of one command.

use super::question::Question;
use crate::game::Action;
use crate::pack::{Message, Meta};
use crate::value::Thing;

/// One command of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    One(Action),
    /// One action for each thing of a list, or of "all".
    Each(Vec<Action>),
    /// Walk to a room that has been visited.
    Travel(Thing),
    /// A verb such as `save`, and what was typed after it.
    Meta(Meta, String),
}

/// Why a command cannot be carried out as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Say(Message, Details),
    Ask(Question),
}

/// The arguments of a problem's message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) item: Thing,
    pub(crate) words: String,
    pub(crate) list: String,
}

impl Problem {
    pub(crate) fn plain(message: Message) -> Self {
        Self::Say(message, Details::default())
    }

    pub(super) fn about(message: Message, item: Thing) -> Self {
        Self::Say(message, Details { item, ..Details::default() })
    }

    pub(super) fn listing(message: Message, list: String) -> Self {
        Self::Say(message, Details { list, ..Details::default() })
    }

    pub(super) fn quoting(message: Message, words: &str) -> Self {
        const MOST: usize = 60;
        let cut = words.char_indices().nth(MOST).map(|(at, _)| format!("{}…", &words[..at]));
        let words = cut.unwrap_or_else(|| words.to_owned());
        Self::Say(message, Details { words, ..Details::default() })
    }
}

pub(super) type Parsed = Result<Command, Problem>;

#[derive(Debug)]
pub(crate) struct Reading<'l> {
    pub(crate) command: Parsed,
    /// The command as it was typed.
    pub(crate) typed: &'l str,
    /// How it was read, if that took a guess at what was meant.
    pub(crate) read_as: Option<String>,
    /// The word at which the next command starts.
    pub(crate) next: usize,
}

impl Reading<'_> {
    /// Whether the words themselves are the trouble, so that other words might do.
    pub(super) fn is_unrecognised(&self) -> bool {
        let Err(Problem::Say(message, ..)) = self.command else { return false };
        !matches!(
            message,
            Message::NothingToActOn
                | Message::AboutPlayer
                | Message::NotYourself
                | Message::IsClosed
                | Message::NotInside
                | Message::RightHere
                | Message::TooFew
                | Message::OnlyDescribed
        )
    }
}
