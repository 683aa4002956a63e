//! The trees of the grammar's `line` and `spoken`.

use std::ops::Range;

use super::grammar::Rule;
use super::tags::Tags;

/// The first command of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::command) struct Sentence {
    /// How many tokens it has, with its fillers.
    pub(in crate::command) length: usize,
    /// The same without its fillers.
    pub(in crate::command) bare: Range<usize>,
    /// Who is spoken to, if it is an order.
    pub(in crate::command) addressee: Option<Range<usize>>,
    /// The verb and what fills its blanks.
    pub(in crate::command) clause: Range<usize>,
    /// The token at which the next command starts.
    pub(in crate::command) next: usize,
}

impl Sentence {
    /// One clause of so many tokens, and nothing else.
    pub(in crate::command) fn plain(length: usize) -> Self {
        Self { length, bare: 0..length, addressee: None, clause: 0..length, next: length }
    }

    pub(in crate::command) fn parse(tags: &Tags) -> Self {
        // Most lines have nothing in them for the grammar to find.
        if tags.are_only_words() { Self::plain(tags.tokens()) } else { Self::by_grammar(tags) }
    }

    fn by_grammar(tags: &Tags) -> Self {
        let Some(pairs) = tags.parse(Rule::line) else { return Self::plain(tags.tokens()) };
        let mut sentence = Self { next: tags.tokens(), ..Self::default() };
        for pair in pairs.flatten() {
            let range = tags.range(&pair);
            match pair.as_rule() {
                Rule::command => sentence.length = range.end,
                Rule::order => sentence.bare = range,
                Rule::addressee => sentence.addressee = Some(range),
                Rule::clause if sentence.addressee.is_some() => sentence.clause = range,
                Rule::clause => (sentence.bare, sentence.clause) = (range.clone(), range),
                Rule::rest => sentence.next = range.start,
                _ => {}
            }
        }
        sentence
    }
}

/// How many of the tokens in a `{topic}` are its subject.
pub(in crate::command) fn subject_length(tags: &Tags) -> usize {
    let subject = (!tags.are_only_words()).then(|| tags.parse(Rule::spoken)?.next()).flatten();
    subject.map_or(tags.tokens(), |subject| tags.range(&subject).end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(letters: &str) -> Sentence {
        Sentence::by_grammar(&Tags::from_letters(letters))
    }

    #[test]
    fn the_grammar_reads_plain_words_as_the_shortcut_does() {
        for letters in ["", "w", "www"] {
            assert_eq!(parsed(letters), Sentence::plain(letters.len()));
        }
    }

    #[test]
    fn a_command_ends_at_its_link() {
        let cases = [
            ("ww&w,tvw", 4, 5),
            ("ww,fvw", 2, 2),
            ("f,ww,f", 4, 4),
            ("ww.f", 2, 3),
            ("ww:b.v", 5, 5),
            ("ww:w&v", 6, 6),
            ("ww:w&vw", 4, 5),
            ("ww:w&V", 4, 5),
            ("ww&vw:w", 2, 3),
            ("n,ww.w", 3, 3),
        ];
        for (letters, length, next) in cases {
            let sentence = parsed(letters);
            assert_eq!((sentence.length, sentence.next), (length, next), "{letters}");
        }
    }

    #[test]
    fn an_order_has_an_addressee_and_a_clause() {
        let Sentence { addressee, clause, bare, .. } = parsed("fTnn>fwwf");
        assert_eq!((addressee, clause, bare), (Some(2..4), 6..8, 1..8));
    }
}
