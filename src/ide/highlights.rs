//! What to colour in a file, beyond what any TOML editor does.

use super::analysis::Analysis;
use super::lexer::Kind;
use super::manual::BUILT_IN;
use super::sort::Sort;
use super::strings::Word;
use super::tree::Role;
use crate::load::index::{Among, Class};
use crate::value::Span;

/// Some bytes of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Highlight {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) sort: Sort,
}

impl Analysis {
    /// The code inside strings, and each id. They are in order, and none overlaps another.
    pub(crate) fn highlights(&self, file: usize) -> Vec<Highlight> {
        let Some(Span { file, .. }) = self.cursor(file, 0) else { return Vec::new() };
        let (tree, mut found) = (self.tree(file), Vec::new());
        for token in &tree.tokens {
            let span = Span::new(file, token.at.clone());
            match token.role {
                Role::Key(node) => {
                    let first = tree.tokens[tree.nodes[node].spellings[0]].at.clone();
                    let sort = self.sort_at(self.unquoted(span));
                    let sort = sort.or_else(|| self.sort_at(self.unquoted(Span::new(file, first))));
                    found.extend(sort.map(|sort| (self.unquoted(span), sort)));
                }
                Role::String(node) => {
                    let words = self.words_in(span, node);
                    let sort = self.sort_at(self.unquoted(span)).filter(|_| words.is_empty());
                    found.extend(sort.map(|sort| (self.unquoted(span), sort)));
                    found.extend(words.iter().filter_map(|it| Some((it.at, self.sort_of(it)?))));
                }
                _ => {}
            }
        }
        let mut highlights: Vec<Highlight> = Vec::new();
        for (span, sort) in found {
            let mut start = span.start as usize;
            for line in self.written(span).split('\n') {
                let place = self.place(Span::new(file, start..start + line.len()));
                let free = highlights.last().map_or(0, |last| last.end);
                let place = place.filter(|place| free <= place.start && place.start < place.end);
                highlights.extend(place.map(|it| Highlight { start: it.start, end: it.end, sort }));
                start += line.len() + 1;
            }
        }
        highlights
    }

    /// What the name at a span was resolved to.
    fn sort_at(&self, span: Span) -> Option<Sort> {
        let mention = self.mentions_at(span).first().filter(|mention| mention.at == span)?;
        match (self.definition_of(mention), mention.among) {
            (Some(definition), _) => Some(Sort::Defined(definition.class)),
            (None, Among::Given(_)) => Some(Sort::BuiltIn),
            (None, _) => None,
        }
    }

    fn sort_of(&self, word: &Word) -> Option<Sort> {
        let is_built_in = || BUILT_IN.iter().any(|&(name, _)| name == self.written(word.at));
        Some(match word.kind {
            Kind::Name | Kind::Number if let Some(sort) = self.sort_at(word.at) => sort,
            Kind::Name if word.follows_dot => Sort::Defined(Class::Property),
            Kind::Name if word.is_called => Sort::Function,
            Kind::Name if is_built_in() => Sort::BuiltIn,
            Kind::Name => Sort::Defined(Class::Variable),
            Kind::Statement | Kind::Tag | Kind::Keyword => Sort::Keyword,
            Kind::Number => Sort::Number,
            Kind::Quoted => Sort::Quoted,
            Kind::Comment => Sort::Comment,
            Kind::Separator if self.written(word.at).ends_with(['\n', 'n']) => return None,
            Kind::Operator | Kind::Separator | Kind::OpenHole | Kind::CloseHole => Sort::Operator,
        })
    }
}
