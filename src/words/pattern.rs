use std::ops::Range;

use super::markup::one_line;
use super::split;

/// A blank in a verb's words, which the player fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blank {
    Item,
    Other,
    Room,
    Number,
    Topic,
    Direction,
}

impl Blank {
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::Item, "item"),
        (Self::Other, "other"),
        (Self::Room, "room"),
        (Self::Number, "number"),
        (Self::Topic, "topic"),
        (Self::Direction, "direction"),
    ];

    /// What stands between its braces.
    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// A set of blanks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Blanks(u8);

impl Blanks {
    #[inline]
    pub(crate) fn with(self, blank: Blank) -> Self {
        Self(self.0 | 1 << blank as u8)
    }

    #[inline]
    pub(crate) fn without(self, blank: Blank) -> Self {
        Self(self.0 & !(1 << blank as u8))
    }

    #[inline]
    pub(crate) fn has(self, blank: Blank) -> bool {
        self.with(blank) == self
    }

    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Word(String),
    Blank(Blank),
}

/// One way to type a verb: `pour {item} on {other}`.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) written: String,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) blanks: Blanks,
}

#[derive(Debug)]
pub(crate) enum PatternError {
    Unclosed(Range<usize>),
    UnknownBlank(Range<usize>),
    RepeatedBlank(Range<usize>),
    TooManyBlanks,
    OtherWithoutItem,
    NoWords,
}

impl Pattern {
    /// Each further blank multiplies the ways in which a line can be divided.
    pub(crate) const MOST_BLANKS: u32 = 3;

    pub(crate) fn parse(written: &str) -> Result<Self, PatternError> {
        let (mut pieces, mut blanks, mut at) = (Vec::new(), Blanks::default(), 0);
        loop {
            let open = written[at..].find('{').map_or(written.len(), |found| at + found);
            pieces.extend(split(&written[at..open]).into_iter().map(Piece::Word));
            if open == written.len() {
                break;
            }
            let length = written[open..].find('}').ok_or(PatternError::Unclosed(open..open + 1))?;
            let name = open + 1..open + length;
            let known = Blank::ALL.iter().find(|(_, known)| *known == written[name.clone()].trim());
            let &(blank, _) = known.ok_or(PatternError::UnknownBlank(name.clone()))?;
            if blanks.has(blank) {
                return Err(PatternError::RepeatedBlank(name));
            }
            blanks = blanks.with(blank);
            pieces.push(Piece::Blank(blank));
            at = name.end + 1;
        }
        if blanks.count() > Self::MOST_BLANKS {
            Err(PatternError::TooManyBlanks)
        } else if blanks.has(Blank::Other) && !blanks.has(Blank::Item) {
            Err(PatternError::OtherWithoutItem)
        } else if pieces.len() == blanks.count() as usize && !blanks.has(Blank::Direction) {
            Err(PatternError::NoWords)
        } else {
            Ok(Self { written: one_line(written), pieces, blanks })
        }
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Word(word) => Some(word.as_str()),
            Piece::Blank(_) => None,
        })
    }

    /// `None` if the pattern starts with a blank.
    pub(crate) fn opening_word(&self) -> Option<&str> {
        match self.pieces.first()? {
            Piece::Word(word) => Some(word),
            Piece::Blank(_) => None,
        }
    }

    /// The pattern as written, with its blanks filled in.
    pub(crate) fn fill(&self, mut filling: impl FnMut(Blank) -> String) -> String {
        let mut blanks = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Blank(blank) => Some(*blank),
            Piece::Word(_) => None,
        });
        let mut parts = self.written.split('{');
        let mut line = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            line.extend(blanks.next().map(&mut filling));
            line.push_str(part.split_once('}').map_or(part, |(_, rest)| rest));
        }
        line
    }
}
