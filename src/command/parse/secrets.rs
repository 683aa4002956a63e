//! Keeps the parser's guesses and questions from giving away the words of a secret verb.

use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::pack::Verb;
use crate::words::{Pattern, Piece};

impl Parser<'_, '_> {
    /// Whether a correction supplies a word of a secret command, as in "opne sesame". A slip in
    /// what fills its blanks may still be corrected.
    pub(super) fn gives_away_a_secret(&self, typed: &[Token], respelled: &[Token]) -> bool {
        let has = |tokens: &[Token], word: &str| tokens.iter().any(|token| token.word == word);
        let secret = self.pack.verbs.iter().filter(|verb| verb.secret);
        secret.flat_map(|verb| &verb.patterns).any(|pattern| {
            pattern.words().all(|word| has(respelled, word))
                && !pattern.words().all(|word| has(typed, word))
        })
    }
}

/// Whether the player may be asked for the rest of a pattern, from one of its pieces on.
pub(super) fn may_ask_for_rest(verb: &Verb, pattern: &Pattern, piece: usize) -> bool {
    !verb.secret || pattern.pieces[piece..].iter().all(|piece| matches!(piece, Piece::Blank(_)))
}
