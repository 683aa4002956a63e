use std::ops::Range;

use pest::Parser as _;

use super::token::{Break, Token, TokenKind};
use crate::pack::{Language, Message};
use crate::value::limits;
use crate::words::markup::is_unprintable;
use crate::words::{fold, split};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/command.pest"]
struct Grammar;

/// A typed line, in words.
#[derive(Debug)]
pub(crate) struct Line<'l> {
    pub(in crate::command) text: &'l str,
    pub(in crate::command) tokens: Vec<Token>,
}

impl<'l> Line<'l> {
    /// The error is the reason to give for not reading the line.
    pub(crate) fn new(text: &'l str, language: &Language) -> Result<Self, Message> {
        if text.len() > limits::LINE_CHARS && text.chars().count() > limits::LINE_CHARS {
            return Err(Message::LineTooLong);
        }
        if text.contains(|c| is_unprintable(c) || c == '\n' || c == char::REPLACEMENT_CHARACTER) {
            return Err(Message::LineUnreadable);
        }
        let (mut tokens, mut after) = (Vec::new(), Break::None);
        for pair in Grammar::parse(Rule::line, text).map_err(|_| Message::LineUnreadable)?.flatten()
        {
            let written = pair.as_str();
            let (kind, word) = match pair.as_rule() {
                Rule::plain | Rule::word => (TokenKind::Word, fold(written)),
                Rule::number => (TokenKind::Number, written.to_owned()),
                Rule::quoted => (TokenKind::Quoted, split(written).join(" ")),
                Rule::tag => (TokenKind::Tag, written[1..].to_owned()),
                rule => {
                    after = match rule {
                        Rule::stop => Break::Stop,
                        Rule::comma if after != Break::Stop => Break::Comma,
                        _ => after,
                    };
                    continue;
                }
            };
            let classes = if kind == TokenKind::Word { language.classes_of(&word) } else { 0 };
            let bytes = pair.as_span().start()..pair.as_span().end();
            tokens.push(Token {
                word,
                kind,
                after: std::mem::replace(&mut after, Break::None),
                bytes,
                classes,
            });
        }
        Ok(Self { text, tokens })
    }

    /// Whether anything is left to read from this word on.
    pub(crate) fn goes_on(&self, from: usize) -> bool {
        from < self.tokens.len()
    }

    /// All that was typed from this word on.
    pub(crate) fn rest(&self, from: usize) -> &'l str {
        self.typed(&self.tokens[from..])
    }

    /// Some words as they were typed.
    pub(in crate::command) fn typed(&self, tokens: &[Token]) -> &'l str {
        tokens
            .first()
            .zip(tokens.last())
            .map_or("", |(first, last)| &self.text[first.bytes.start..last.bytes.end])
    }

    /// Some bytes of the line, with each of a command's words as it has been respelled since it was
    /// typed, so that it is not guessed at twice.
    pub(in crate::command) fn as_read(&self, command: &[Token], range: Range<usize>) -> String {
        let mut text = self.text[range.clone()].to_owned();
        let is_within =
            |token: &&Token| range.contains(&token.bytes.start) && token.kind == TokenKind::Word;
        for token in command.iter().rev().filter(is_within) {
            let within = token.bytes.start - range.start..token.bytes.end - range.start;
            if fold(&text[within.clone()]) != token.word {
                text.replace_range(within, &token.word);
            }
        }
        text
    }

    /// The words inside a quotation.
    pub(in crate::command) fn unquoted(
        &self,
        quotation: &Token,
        language: &Language,
    ) -> Vec<Token> {
        let typed = &self.text[quotation.bytes.clone()];
        let inner = Line::new(typed.trim_matches(['"', '“', '”']), language);
        let start = quotation.bytes.end - typed.trim_start_matches(['"', '“', '”']).len();
        let shifted = |token: Token| Token {
            bytes: start + token.bytes.start..start + token.bytes.end,
            ..token
        };
        inner.map_or_else(|_| Vec::new(), |inner| inner.tokens.into_iter().map(shifted).collect())
    }

    /// The same as [`typed`](Self::typed), but a quotation on its own gives what is inside it.
    pub(in crate::command) fn verbatim(&self, tokens: &[Token]) -> String {
        let mut typed = self.typed(tokens).chars();
        if matches!(tokens, [Token { kind: TokenKind::Quoted, .. }]) {
            typed.next();
            typed.next_back();
            return typed.as_str().replace("\"\"", "\"");
        }
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return String::new();
        };
        // Symbols that touch the words belong to them, as in "$5" and "C++".
        let is_symbol = |c: char| c.is_ascii_punctuation() && !".,;:!?\"".contains(c);
        let start = self.text[..first.bytes.start].trim_end_matches(is_symbol).len();
        let end = self.text.len() - self.text[last.bytes.end..].trim_start_matches(is_symbol).len();
        self.text[start..end].to_owned()
    }
}
