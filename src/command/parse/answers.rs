//! Answers to a scene's `ask`, and whatever else must be read before a line is divided.

use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem};
use crate::game::Action;
use crate::pack::{Ask, Message, Meta, WordClass};
use crate::value::{Number, limits};
use crate::words::same_answer;

impl<'p> Parser<'p, '_> {
    fn ask(&self) -> Option<&'p Ask> {
        let state = &self.reader.state;
        self.pack.scenes[state.scene().filter(|_| state.ending().is_none())?].ask.as_ref()
    }

    /// A choice's text, a text answer and a save's name may each hold full stops and "and".
    pub(super) fn whole_line(&mut self, tokens: &[Token]) -> Option<Parsed> {
        let is_short = !tokens.is_empty() && tokens.len() <= limits::COMMAND_WORDS;
        let ask = self.ask();
        if ask.is_some_and(|ask| ask.bounds.is_none()) {
            return Some(self.text_answer(tokens, is_short));
        }
        if let Some(answer) = ask.and_then(|_| self.number_answer(tokens)) {
            return Some(answer);
        }
        if !is_short || tokens.len() == 1 {
            return None;
        }
        self.choice_in_full(tokens)
            .filter(Result::is_ok)
            .or_else(|| self.named_save(tokens).filter(|_| self.choice_in_part(tokens).is_none()))
    }

    /// The name is all the rest of the line, so that `save ../x` is refused and not read as `save`.
    fn named_save(&mut self, tokens: &[Token]) -> Option<Parsed> {
        let is_saving = |&&(verb, _): &&(_, usize)| {
            matches!(self.pack.verbs[verb].meta(), Some(Meta::Save | Meta::Restore))
        };
        self.pack.lexicon.patterns_opening(&tokens[0].word).iter().find(is_saving)?;
        let chained = tokens.iter().skip(1).any(|token| {
            token.is(WordClass::Then) || self.line.text[..token.bytes.start].ends_with(". ")
        });
        match self.verb(tokens) {
            Ok(Command::Meta(verb, name))
                if !chained && !name.is_empty() && tokens[1].kind != TokenKind::Quoted =>
            {
                let typed_from = self
                    .line
                    .text
                    .rfind(&name)
                    .and_then(|at| tokens.iter().rfind(|token| token.bytes.end <= at));
                let name =
                    typed_from.map_or(&*name, |before| self.line.text[before.bytes.end..].trim());
                Some(Ok(Command::Meta(
                    verb,
                    name.strip_suffix(['.', '!']).unwrap_or(name).to_owned(),
                )))
            }
            _ => None,
        }
    }

    fn text_answer(&mut self, tokens: &[Token], is_short: bool) -> Parsed {
        let quoted = matches!(tokens, [Token { kind: TokenKind::Quoted, .. }]);
        let start = tokens
            .first()
            .filter(|first| first.bytes.start > self.line.tokens[0].bytes.start)
            .map_or(0, |first| first.bytes.start);
        let answer = if quoted {
            self.line.verbatim(tokens)
        } else {
            self.line.text[start..].trim().to_owned()
        };
        if answer.trim().is_empty() {
            return Err(Problem::plain(Message::EmptyLine));
        }
        if is_short && !quoted {
            if let Some(choice) = self.choice_in_full(tokens).filter(Result::is_ok) {
                return choice;
            }
            // "Q" may be a name, and the answer to a riddle may be "map" or even "help".
            let parsed = self.verb(tokens);
            let is_article = |word: &str| self.pack.language.is(WordClass::Article, word);
            let expected = self
                .pack
                .offered
                .texts
                .iter()
                .any(|&text| same_answer(self.pack.heap.text(text), &answer, is_article));
            if let Ok(command) = parsed
                && !expected
                && answer.chars().count() > 1
            {
                return Ok(command);
            }
        }
        Ok(Command::One(Action::Answer(self.reader.state.heap.add_text(&answer))))
    }

    /// Where a scene asks for a number, a number is the answer and never a line of the menu.
    pub(super) fn number_answer(&mut self, tokens: &[Token]) -> Option<Parsed> {
        let [min, max] = self.reader.bounds(self.ask()?)?;
        let grouped = self
            .line
            .typed(tokens)
            .split(',')
            .enumerate()
            .all(|(group, digits)| group == 0 || digits.len() == 3);
        // "1,5" may be meant as a decimal, and must not be taken for two answers.
        let is_digits =
            self.line.typed(tokens).bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        let number = match tokens {
            [only] if only.kind == TokenKind::Number => self.number(tokens),
            [only] if only.is(WordClass::All) => Some(max),
            [_] => Some(self.number(tokens)?),
            [_, ..] if grouped && tokens.iter().all(|token| token.kind == TokenKind::Number) => {
                Number::parse(&self.line.typed(tokens).replace(',', "")).ok()
            }
            [_, ..] if is_digits => None,
            _ => return None,
        };
        let valid =
            number.filter(|number| (min..=max).contains(number) && number.as_whole().is_some());
        Some(
            valid
                .map(|number| Command::One(Action::Answer(number.value())))
                .ok_or(Problem::plain(Message::NoSuchChoice)),
        )
    }
}
