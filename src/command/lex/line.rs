use std::ops::Range;

use super::token::{Break, Token, TokenKind};
use crate::pack::{Language, Message};
use crate::value::limits;
use crate::words::markup::is_unprintable;
use crate::words::{QUOTES, fold, split, tokenize};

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
        for (kind, bytes) in tokenize(text) {
            let written = &text[bytes.clone()];
            let word = match kind {
                TokenKind::Word => fold(written),
                TokenKind::Number => written.to_owned(),
                TokenKind::Quoted => split(written).join(" "),
                TokenKind::Id => written[1..].to_owned(),
                TokenKind::Comma | TokenKind::Stop => {
                    let is_stop = kind == TokenKind::Stop || after == Break::Stop;
                    after = if is_stop { Break::Stop } else { Break::Comma };
                    continue;
                }
            };
            let classes = if kind == TokenKind::Word { language.classes_of(&word) } else { 0 };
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

    /// A command with other words in place of some of its own.
    pub(in crate::command) fn replacing(
        &self,
        command: &[Token],
        old: &[Token],
        new: &str,
    ) -> String {
        let before = command[0].bytes.start..old[0].bytes.start;
        let after = old[old.len() - 1].bytes.end..command[command.len() - 1].bytes.end;
        [&self.as_read(command, before), new, &self.as_read(command, after)].concat()
    }

    /// The words inside a quotation.
    pub(in crate::command) fn unquoted(
        &self,
        quotation: &Token,
        language: &Language,
    ) -> Vec<Token> {
        let typed = &self.text[quotation.bytes.clone()];
        let inner = Line::new(typed.trim_matches(QUOTES), language);
        let start = quotation.bytes.end - typed.trim_start_matches(QUOTES).len();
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
