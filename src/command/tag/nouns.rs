//! Tags the words of a blank for the grammar's `things`.

use crate::command::lex::token::{Break, Token, opens_with};
use crate::command::parser::Parser;
use crate::command::syntax::noun_phrases::NounPhrases;
use crate::command::syntax::tags::{Tag, Tags};
use crate::pack::WordClass;

/// How many commas, "and"s and prepositions a name is followed across.
const MOST_JOINTS: usize = 4;

impl Parser<'_, '_> {
    /// `None` if the words are no list of noun phrases.
    pub(in crate::command) fn noun_phrases(&self, tokens: &[Token]) -> Option<NounPhrases> {
        let mut tags = Tags::default();
        while let rest @ [token, ..] = &tokens[tags.tokens()..] {
            let is_first = tags.tokens() == 0;
            if !is_first && token.after != Break::None {
                tags.punctuate(Tag::Comma);
            }
            let joint = self.joint(rest);
            let may_be_name = is_first || joint.is_none() && !token.is(WordClass::Of);
            let name = may_be_name.then(|| self.name_length(rest)).flatten();
            let (tag, length) = name
                .map(|length| (Tag::Word, length))
                .or(joint)
                .unwrap_or_else(|| (self.tag_of(token), 1));
            tags.push(tag, length);
        }
        NounPhrases::parse(&tags)
    }

    /// The word or phrase that ends a name, if the tokens start with one.
    fn joint(&self, tokens: &[Token]) -> Option<(Tag, usize)> {
        let joints = [
            (WordClass::Except, Tag::Except),
            (WordClass::And, Tag::And),
            (WordClass::Locative, Tag::Locative),
            (WordClass::Preposition, Tag::Preposition),
        ];
        joints
            .into_iter()
            .find_map(|(class, tag)| Some((tag, opens_with(tokens, class, &self.pack.language)?)))
    }

    /// The length of the longest name of something in view that the tokens start with.
    fn name_length(&self, tokens: &[Token]) -> Option<usize> {
        let is_end = |&at: &usize| {
            tokens.get(at).is_none_or(|token| {
                token.after != Break::None || self.joint(&tokens[at..]).is_some()
            })
        };
        let ends = (1..=tokens.len()).filter(is_end).take(MOST_JOINTS);
        ends.filter(|&end| {
            self.names_something(&tokens[..end]) || self.is_plural_name(&tokens[..end])
        })
        .last()
    }

    /// "two keys" is a count and a name, even where there is a "two-pronged key".
    fn is_plural_name(&self, tokens: &[Token]) -> bool {
        self.tag_of(&tokens[0]) == Tag::Word && !self.plural(tokens).is_empty()
    }

    fn tag_of(&self, token: &Token) -> Tag {
        let is_article = token.is(WordClass::Article) || token.is(WordClass::Possessive);
        let plain = [
            (WordClass::All, Tag::All),
            (WordClass::Me, Tag::Me),
            (WordClass::Any, Tag::Whichever),
            (WordClass::Other, Tag::Other),
            (WordClass::Of, Tag::Of),
        ];
        match (is_article, token.is_pronoun()) {
            (true, true) => Tag::Demonstrative,
            (true, false) => Tag::Article,
            (false, true) => Tag::Pronoun,
            _ if self.ordinal(token).is_some() => Tag::Ordinal,
            _ if self.number(std::slice::from_ref(token)).is_some() => Tag::Number,
            _ if !self.owners(token).is_empty() => Tag::Owner,
            _ => plain.into_iter().find(|&(class, _)| token.is(class)).map_or(Tag::Word, |it| it.1),
        }
    }
}
