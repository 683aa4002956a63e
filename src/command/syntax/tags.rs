//! What the grammar reads in place of words.

use std::ops::Range;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
use smallvec::SmallVec;

use super::grammar::{Grammar, Rule};

/// The part that a token can play. `grammar/command.pest` describes each, under the same letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(in crate::command) enum Tag {
    Word = b'w',
    Comma = b',',
    FullStop = b'.',
    And = b'&',
    Then = b't',
    Filler = b'f',
    Verb = b'v',
    LoneVerb = b'V',
    Person = b'n',
    Tell = b'T',
    To = b'>',
    TopicMark = b':',
    Abbreviation = b'b',
    Courtesy = b'c',
    Article = b'a',
    Demonstrative = b'd',
    Pronoun = b'p',
    Me = b'm',
    All = b'*',
    Except = b'-',
    Number = b'2',
    Ordinal = b'#',
    Whichever = b'?',
    Other = b'o',
    Of = b'/',
    Owner = b's',
    Locative = b'@',
    Preposition = b'_',
}

/// A tag for each of some tokens, and for the punctuation between them.
#[derive(Default)]
pub(in crate::command) struct Tags {
    letters: SmallVec<[u8; 16]>,
    tokens: usize,
}

impl Tags {
    /// How many tokens have been tagged.
    pub(in crate::command) fn tokens(&self) -> usize {
        self.tokens
    }

    /// Tags the next `count` tokens.
    pub(in crate::command) fn push(&mut self, tag: Tag, count: usize) {
        self.letters.extend(std::iter::repeat_n(tag as u8, count));
        self.tokens += count;
    }

    /// Adds a [`Tag::Comma`] or a [`Tag::FullStop`], which is no token.
    pub(in crate::command) fn punctuate(&mut self, tag: Tag) {
        self.letters.push(tag as u8);
    }

    pub(in crate::command) fn ends_with(&self, tag: Tag) -> bool {
        self.letters.last() == Some(&(tag as u8))
    }

    pub(super) fn are_only_words(&self) -> bool {
        self.letters.iter().all(|&letter| letter == Tag::Word as u8)
    }

    pub(super) fn parse(&self, rule: Rule) -> Option<Pairs<'_, Rule>> {
        Grammar::parse(rule, str::from_utf8(&self.letters).ok()?).ok()
    }

    /// The positions of the tokens that a rule matched.
    pub(super) fn range(&self, pair: &Pair<'_, Rule>) -> Range<usize> {
        let is_token = |&&letter: &&u8| letter != Tag::Comma as u8 && letter != Tag::FullStop as u8;
        let position = |offset| self.letters[..offset].iter().filter(is_token).count();
        position(pair.as_span().start())..position(pair.as_span().end())
    }

    #[cfg(test)]
    pub(super) fn from_letters(letters: &str) -> Self {
        Self { letters: letters.bytes().collect(), tokens: letters.replace([',', '.'], "").len() }
    }
}
