//! The entry points, and the order in which the readings of a command are tried.

use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem, Reading};
use crate::command::syntax::sentence::Sentence;
use crate::pack::{Message, Meta};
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
        if rest.is_empty()
            && matches!(line.text.trim(), "?" | "？")
            && !self.pack.verbs[Meta::Help.id()].off
        {
            return whole(Ok(Command::Meta(Meta::Help, String::new())));
        } else if rest.is_empty() {
            return whole(Err(Problem::plain(Message::EmptyLine)));
        }
        let sentence = self.sentence(rest);
        let (tokens, next) = (&rest[..sentence.length], sentence.next);
        let mut reading = Reading {
            command: self.command(tokens, &sentence),
            typed: line.typed(tokens),
            read_as: None,
            next: from + next,
        };
        if reading.is_unrecognised()
            && !self.supply_listener(&tokens[sentence.bare], &mut reading)
            && !self.split_run_on(tokens, from, &mut reading)
            && !self.read_alone(tokens, &mut reading)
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
            let sentence = parser.sentence(tokens);
            (!tokens.is_empty() && sentence.next == tokens.len())
                .then(|| parser.command(&tokens[..sentence.length], &sentence))
        };
        self.whole_line(tokens).or_else(|| single(self))?.ok()
    }

    /// Reads tokens that should be one command.
    pub(super) fn single_command(&mut self, tokens: &[Token]) -> Parsed {
        let sentence = self.sentence(tokens);
        let is_single = sentence.length == tokens.len();
        self.command(tokens, &if is_single { sentence } else { Sentence::plain(tokens.len()) })
    }

    /// A pack's own patterns may use any word, so the words are tried as they stand before they are
    /// tried without fillers, or as an order.
    fn command(&mut self, tokens: &[Token], sentence: &Sentence) -> Parsed {
        let (mut parsed, bare) = (self.command_as_typed(tokens), &tokens[sentence.bare.clone()]);
        if bare.is_empty() && matches!(parsed, Err(Problem::Say(Message::UnknownVerb, ..))) {
            return Err(Problem::plain(Message::EmptyLine));
        }
        if parsed.is_err() && !bare.is_empty() && bare.len() < tokens.len() {
            parsed = self.command_as_typed(bare);
        }
        match sentence.addressee.clone() {
            Some(addressee) if parsed.is_err() => self
                .addressed(bare, &tokens[addressee], &tokens[sentence.clause.clone()])
                .unwrap_or(parsed),
            _ => parsed,
        }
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
            Ok(Command::Meta(_, ref argument)) if !argument.is_empty() => {
                // "save her" is the choice "Save her yourself", and no name for a saved game.
                self.choice_in_part(tokens).unwrap_or(parsed)
            }
            Ok(_) => parsed,
            Err(Problem::Ask(_)) => self.choice_in_part(tokens).unwrap_or(parsed),
            Err(_) => self.choice_in_part(tokens).or_else(|| self.idiom(tokens)).unwrap_or(parsed),
        }
    }
}
