//! Where one command ends and the next begins. Names come first: neither "Dr. West" nor
//! "salt and vinegar" is two commands.

use crate::command::lex::token::{Break, Token, TokenKind, opens_with};
use crate::command::parser::Parser;
use crate::pack::WordClass;
use crate::value::limits;

impl Parser<'_, '_> {
    /// How many of the words belong to the first command, and where the second starts.
    pub(super) fn first_command(&mut self, tokens: &[Token]) -> (usize, usize) {
        let language = &self.pack.language;
        for at in 1..tokens.len().min(limits::COMMAND_WORDS + 2) {
            let mut next = at;
            let mut certain = tokens[at].after == Break::Stop;
            loop {
                let then = opens_with(&tokens[next..], WordClass::Then, language);
                certain |= then.is_some();
                match then.or_else(|| opens_with(&tokens[next..], WordClass::And, language)) {
                    Some(length) => next += length,
                    None => break,
                }
            }
            let possible = certain || next > at || tokens[at].after == Break::Comma;
            if !possible || self.is_within_name(&tokens[at - 1..tokens.len().min(next + 1)]) {
                continue;
            }
            if !certain && next == at && self.is_addressed(&tokens[..at]) {
                break;
            }
            let (before, after) =
                (self.without_fillers(&tokens[..at]), self.without_fillers(&tokens[next..]));
            // "Please, take it" and "Take it. Thanks!" are each one command.
            if !before.is_empty()
                && (certain || !after.is_empty() && self.opens_command(before, after))
            {
                return (at, if after.is_empty() { tokens.len() } else { next });
            }
        }
        (tokens.len(), tokens.len())
    }

    /// Whether these words, with a break between them, are part of one thing's name.
    fn is_within_name(&self, tokens: &[Token]) -> bool {
        let joined_by_word = tokens.len() > 2;
        self.pack.things_called(&tokens[0].word).iter().take(100).any(|&thing| {
            let identity = &self.pack.things[thing];
            let written = std::iter::once(&identity.name).chain(&identity.aliases);
            written.zip(&self.pack.naming(thing).names).any(|(written, name)| {
                (joined_by_word || written.contains(['.', ',', '!', '?', ';']))
                    && name
                        .windows(tokens.len())
                        .any(|words| words.iter().eq(tokens.iter().map(|token| &token.word)))
            })
        })
    }

    /// After "and" or a comma: whether a new command follows, and not the next thing of a list.
    fn opens_command(&mut self, before: &[Token], after: &[Token]) -> bool {
        let first = &after[0];
        if self.reader.state.scene().is_some()
            && (first.kind == TokenKind::Number || self.opens_choice(first))
        {
            return true;
        }
        let is_verb = self.is_command_word(&first.word)
            || first.is(WordClass::Unused)
            || self.is_misspelt_verb(first);
        let length = after.iter().skip(1).position(|token| {
            token.after != Break::None || token.is(WordClass::And) || token.is(WordClass::Then)
        });
        let phrase = &after[..length.map_or(after.len(), |length| length + 1)];
        is_verb && (before.len() == 1 || !self.names_something(phrase))
    }
}
