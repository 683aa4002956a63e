use std::ops::Range;

use crate::pack::{Language, WordClass};
pub(in crate::command) use crate::words::TokenKind;

#[derive(Clone, Debug)]
pub(in crate::command) struct Token {
    /// Folded. An id keeps its case, and a quotation has its words with spaces between.
    pub(in crate::command) word: String,
    pub(in crate::command) kind: TokenKind,
    /// The punctuation before it.
    pub(in crate::command) after: Break,
    pub(in crate::command) bytes: Range<usize>,
    /// A [`WordClass::bit`] for each list of small words that it is in.
    pub(super) classes: u64,
}

/// The punctuation between two tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Break {
    None,
    Comma,
    Stop,
}

const FUNCTION_WORDS: u64 = WordClass::Article.bit()
    | WordClass::Filler.bit()
    | WordClass::And.bit()
    | WordClass::Then.bit()
    | WordClass::All.bit()
    | WordClass::Except.bit()
    | WordClass::It.bit()
    | WordClass::Them.bit()
    | WordClass::Me.bit()
    | WordClass::Of.bit()
    | WordClass::One.bit()
    | WordClass::Yes.bit()
    | WordClass::No.bit()
    | WordClass::Ordinal.bit()
    | WordClass::Cardinal.bit();

impl Token {
    pub(in crate::command) fn is(&self, class: WordClass) -> bool {
        self.classes & class.bit() != 0
    }

    /// Whether it is a function word, such as "the" or "and", which names nothing by itself.
    pub(in crate::command) fn is_function_word(&self) -> bool {
        self.classes & FUNCTION_WORDS != 0
    }

    pub(in crate::command) fn is_pronoun(&self) -> bool {
        [WordClass::It, WordClass::Him, WordClass::Her, WordClass::Them]
            .iter()
            .any(|&class| self.is(class))
    }

    pub(in crate::command) fn respelled(&self, word: &str, language: &Language) -> Self {
        Self { word: word.to_owned(), classes: language.classes_of(word), ..self.clone() }
    }
}

/// How many tokens at the start spell a phrase of a class, such as "except for".
pub(in crate::command) fn opens_with(
    tokens: &[Token],
    class: WordClass,
    language: &Language,
) -> Option<usize> {
    let first = tokens
        .first()
        .filter(|first| first.classes & (class.bit() | Language::OPENS_PHRASE) != 0)?;
    let phrases = language.list(class).iter().filter(|phrase| phrase.starts_with(&first.word));
    let spelled = |phrase: &String| {
        let length = phrase.split(' ').count();
        tokens
            .get(..length)?
            .iter()
            .map(|token| token.word.as_str())
            .eq(phrase.split(' '))
            .then_some(length)
    };
    phrases.filter_map(spelled).max()
}
