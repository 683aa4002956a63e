//! The tree of the grammar's `things`.

use std::ops::Range;

use pest::iterators::Pair;

use super::grammar::Rule;
use super::tags::Tags;

/// The words in an `{item}` or an `{other}`.
#[derive(Debug, Default)]
pub(in crate::command) struct NounPhrases {
    pub(in crate::command) wanted: Vec<NounPhrase>,
    pub(in crate::command) left_out: Vec<NounPhrase>,
    /// The position of "except".
    pub(in crate::command) except: Option<usize>,
}

/// One member of a list.
#[derive(Debug, Default)]
pub(in crate::command) struct NounPhrase {
    /// All of it but its place.
    pub(in crate::command) head: Range<usize>,
    pub(in crate::command) selector: Selector,
    /// Empty for "it", "me" and a bare "all".
    pub(in crate::command) name: Range<usize>,
    pub(in crate::command) owner: Option<usize>,
    /// "the box", in "the key in the box".
    pub(in crate::command) place: Option<Range<usize>>,
}

/// How a noun phrase picks among things. Some have the position of the word that says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::command) enum Selector {
    #[default]
    Name,
    All,
    /// "them all".
    AllOf(usize),
    Pronoun(usize),
    Player,
    Count(usize),
    Ordinal(usize),
    Whichever,
    Other,
}

impl NounPhrases {
    pub(in crate::command) fn parse(tags: &Tags) -> Option<Self> {
        let mut phrases = Self::default();
        for pair in tags.parse(Rule::things)? {
            match pair.as_rule() {
                Rule::noun_phrase => phrases.wanted.push(NounPhrase::new(pair, tags)),
                Rule::exceptions => {
                    phrases.except = Some(tags.range(&pair).start);
                    let list = pair.into_inner().filter(|it| it.as_rule() == Rule::noun_phrase);
                    phrases.left_out.extend(list.map(|pair| NounPhrase::new(pair, tags)));
                }
                _ => {}
            }
        }
        Some(phrases)
    }
}

impl NounPhrase {
    fn new(pair: Pair<'_, Rule>, tags: &Tags) -> Self {
        let mut phrase = Self::default();
        for part in pair.into_inner().flatten() {
            let range = tags.range(&part);
            match part.as_rule() {
                Rule::head => phrase.head = range,
                Rule::name => phrase.name = range,
                Rule::place => phrase.place = Some(range),
                Rule::owner => phrase.owner = Some(range.start),
                Rule::everything => phrase.selector = Selector::All,
                Rule::pronoun if phrase.selector == Selector::All => {
                    phrase.selector = Selector::AllOf(range.start);
                }
                Rule::pronoun => phrase.selector = Selector::Pronoun(range.start),
                Rule::player => phrase.selector = Selector::Player,
                Rule::count => phrase.selector = Selector::Count(range.start),
                Rule::ordinal => phrase.selector = Selector::Ordinal(range.start),
                Rule::whichever => phrase.selector = Selector::Whichever,
                Rule::other => phrase.selector = Selector::Other,
                _ => {}
            }
        }
        phrase
    }
}
