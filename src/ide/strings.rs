//! The code inside a TOML string: which language it is, and where each of its words lies.

use std::ops::Range;

use super::analysis::Analysis;
use super::lexer::{Kind, Language, lex};
use crate::load::SourceMap;
use crate::load::index::CodeString;
use crate::value::Span;

/// A word or a mark of code.
pub(super) struct Word {
    pub(super) kind: Kind,
    pub(super) at: Span,
    /// Whether a dot comes straight before it.
    pub(super) follows_dot: bool,
    /// Whether `(` comes straight after it.
    pub(super) is_called: bool,
}

/// The quotes that a TOML string starts with.
pub(super) fn quotes_of(written: &str) -> &str {
    let is_long = written.starts_with("\"\"\"") || written.starts_with("'''");
    written.get(..if is_long { 3 } else { 1 }).unwrap_or_default()
}

/// What a TOML string means. Its closing quotes may be missing.
pub(super) fn decode(written: &str) -> String {
    let (source, mut text) = (toml_parser::Source::new(written), String::new());
    if let Some(raw) = source.lex().next().and_then(|token| source.get(token)) {
        let _ = raw.decode_scalar(&mut text, &mut ());
    }
    text
}

impl Analysis {
    /// What the loader noted of the string that starts here, if it compiled it.
    pub(super) fn compiled(&self, string: Span) -> Option<&CodeString> {
        let all = &self.index.strings;
        let start = |span: Span| (span.file, span.start);
        all.binary_search_by_key(&start(string), |it| start(it.at)).ok().map(|at| &all[at])
    }

    /// `None` for a string that holds no code, such as an id.
    pub(super) fn language(&self, string: Span, node: usize) -> Option<Language> {
        let allowed = self.allowed_at(&self.tree(string.file).path(node));
        let is =
            |noun: &str| allowed.string().is_some_and(|description| description.contains(noun));
        if allowed.key.is_some_and(|key| key.name == "story") {
            Some(Language::Outline)
        } else if is("script") {
            Some(Language::Script)
        } else if let Some(compiled) = self.compiled(string) {
            Some(if compiled.is_text { Language::Text } else { Language::Expression })
        } else if is("condition") || is("expression") {
            Some(Language::Expression)
        } else {
            is("text").then_some(Language::Text)
        }
    }

    /// The code in a string, which is given with its quotes.
    pub(super) fn words_in(&self, string: Span, node: usize) -> Vec<Word> {
        let Some(language) = self.language(string, node) else { return Vec::new() };
        let written = self.written(string);
        if language == Language::Text && !written.contains('{') {
            return Vec::new();
        }
        let (text, map) = (decode(written), SourceMap::of(&self.partial.sources, string));
        let word = |kind, at: &Range<usize>| Word {
            kind,
            at: map.span(at),
            follows_dot: text[..at.start].ends_with('.') && !text[..at.start].ends_with(".."),
            is_called: text[at.end..].starts_with('('),
        };
        lex(&text, language).lexemes.iter().map(|lexeme| word(lexeme.kind, &lexeme.at)).collect()
    }
}
