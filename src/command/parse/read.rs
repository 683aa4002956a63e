//! The entry points, and the order in which the readings of a command are tried.

use crate::command::lex::token::{Token, opens_with};
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem, Reading};
use crate::pack::{Message, Meta, WordClass};
use crate::value::limits;

impl<'l> Parser<'_, 'l> {
    /// Reads the command that starts at a word of the line.
    pub(crate) fn read(&mut self, from: usize) -> Reading<'l> {
        let line = self.line;
        let rest = &line.tokens[from..];
        let whole = |command| Reading {
            command,
            typed: line.typed(rest),
            read_as: None,
            next: line.tokens.len(),
        };
        if let Some(command) = self.whole_line(rest) {
            return whole(command);
        }
        if rest.is_empty() && matches!(line.text.trim(), "?" | "？") {
            return whole(Ok(Command::Meta(Meta::Help, String::new())));
        } else if rest.is_empty() {
            return whole(Err(Problem::plain(Message::EmptyLine)));
        }
        let (length, next) = self.first_command(rest);
        let tokens = &rest[..length];
        let mut reading = Reading {
            command: self.command_ignoring_fillers(tokens),
            typed: line.typed(tokens),
            read_as: None,
            next: from + next,
        };
        if reading.is_unrecognised()
            && !self.split_run_on(tokens, from, &mut reading)
            && !self.explain_described_noun(&mut reading)
        {
            self.guess(tokens, &mut reading);
        }
        if let Err(Problem::Ask(question)) = &mut reading.command {
            question.continue_with(line.typed(&rest[next..]));
        }
        reading
    }

    /// The line's command, if it is one command and needs no guess.
    pub(in crate::command) fn read_exactly(&mut self) -> Option<Command> {
        let tokens = &self.line.tokens[..];
        let single = |parser: &mut Self| {
            (!tokens.is_empty() && parser.first_command(tokens).1 == tokens.len()).then(|| {
                let (length, _) = parser.first_command(tokens);
                parser.command_ignoring_fillers(&tokens[..length])
            })
        };
        self.whole_line(tokens).or_else(|| single(self))?.ok()
    }

    /// Reads one command, and failing that reads it without its "please" and "I want to".
    pub(super) fn command_ignoring_fillers(&mut self, tokens: &[Token]) -> Parsed {
        let as_typed = self.command_as_typed(tokens);
        let bare = if as_typed.is_ok() { tokens } else { self.without_fillers(tokens) };
        match bare.len() {
            0 if matches!(as_typed, Err(Problem::Say(Message::UnknownVerb, ..))) => {
                Err(Problem::plain(Message::EmptyLine))
            }
            length if length == 0 || length == tokens.len() => as_typed,
            _ => self.command_as_typed(bare),
        }
    }

    pub(super) fn without_fillers<'t>(&self, mut tokens: &'t [Token]) -> &'t [Token] {
        let filler = |tokens: &[Token]| opens_with(tokens, WordClass::Filler, &self.pack.language);
        while let Some(length) = filler(tokens) {
            tokens = &tokens[length..];
        }
        while let Some(length) = (1..=tokens.len().min(3))
            .find(|&length| filler(&tokens[tokens.len() - length..]) == Some(length))
        {
            tokens = &tokens[..tokens.len() - length];
        }
        tokens
    }

    fn command_as_typed(&mut self, tokens: &[Token]) -> Parsed {
        if tokens.len() > limits::COMMAND_WORDS {
            return Err(Problem::plain(Message::LineTooLong));
        }
        if let Some(parsed) = self.number_answer(tokens).or_else(|| self.choice_in_full(tokens)) {
            return parsed;
        }
        let parsed = self.verb(tokens);
        match parsed {
            Ok(_) => parsed,
            Err(Problem::Ask(_)) => self.choice_in_part(tokens).unwrap_or(parsed),
            Err(_) => self.choice_in_part(tokens).or_else(|| self.idiom(tokens)).unwrap_or(parsed),
        }
    }
}
