//! What to say of words that name nothing. It never denies what is in view, and never names what
//! has not been seen.

use super::fit::Fit;
use super::nouns::Role;
use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::reading::Problem;
use crate::pack::{Message, WordClass};
use crate::value::{DirectionId, Thing};

/// How far into some words a name is looked for.
const MOST_WORDS: usize = 8;

impl Parser<'_, '_> {
    pub(super) fn not_here(&self, thing: Thing) -> Problem {
        Problem::about(if self.lit { Message::NotHereNow } else { Message::TooDark }, thing)
    }

    /// "The lamp isn't here", if the words fit just one thing that the player has seen.
    pub(super) fn seen_elsewhere(&self, tokens: &[Token]) -> Option<Problem> {
        let mut known = self.anywhere(tokens);
        known.retain(|thing| self.pack.is_item(*thing) && (self.context.seen)(*thing));
        (known.len() == 1).then(|| self.not_here(known[0]))
    }

    pub(super) fn misread(&self, tokens: &[Token], role: Role<'_>) -> Problem {
        if let Some(problem) = self.seen_elsewhere(tokens) {
            return problem;
        }
        // "touch the tree with the rope", "push the tree hard"
        if let Some(name) = self.leading_name(tokens) {
            return self.suggesting(name, tokens, role);
        }
        // "touch the moon with the rope"
        let end = tokens.iter().position(|token| token.is(WordClass::Preposition));
        if let Some(end) = end.filter(|&end| !tokens[..end].iter().all(|it| self.is_linking(it))) {
            return self.misread(&tokens[..end], role);
        }
        // "push against the tree", "examine the top of the tree"
        let starts =
            (1..tokens.len().min(MOST_WORDS)).filter(|&at| self.is_linking(&tokens[at - 1]));
        if let Some(name) = { starts }.find_map(|at| self.leading_name(&tokens[at..])) {
            return self.suggesting(name, tokens, role);
        }
        let name = &tokens
            [tokens[..tokens.len() - 1].iter().take_while(|it| self.is_linking(it)).count()..];
        let typed = self.line.typed(name);
        if self.exit_called(name).is_some_and(|way| way.opposite().is_none() && self.is_listed(way))
        {
            Problem::listing(Message::NotUnderstood, typed.to_owned())
        } else if !self.lit {
            Problem::plain(Message::TooDark)
        } else if self.is_here(name) {
            Problem::quoting(Message::OnlyDescribed, typed)
        } else {
            Problem::quoting(Message::NotHere, typed)
        }
    }

    /// Offers the command with only a name in place of some of its words.
    pub(super) fn suggesting(&self, name: &[Token], words: &[Token], role: Role<'_>) -> Problem {
        let line = self.line.replacing(role.command, words, self.line.typed(name));
        Problem::listing(Message::NotUnderstood, line)
    }

    /// The longest name of something in view, or pronoun, that the words start with.
    fn leading_name<'t>(&self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        let is_name = |&end: &usize| {
            let (name, next) = (&tokens[..end], tokens.get(end));
            // "brass" is the brass key in "brass with rope", and not in "brass moon".
            let is_whole = next.is_none_or(|next| next.is(WordClass::Preposition));
            let fits = |&thing: &Thing| is_whole || self.fit(thing, name) != Some(Fit::Part);
            self.plural(name).iter().any(fits)
                || is_whole
                    && matches!(name, [only] if only.is_pronoun() || only.is(WordClass::All) || only.is(WordClass::Me))
        };
        (1..=tokens.len().min(MOST_WORDS)).rev().find(is_name).map(|end| &tokens[..end])
    }

    /// Whether a word belongs between a verb and a noun, as "with", "off" and "up" do.
    fn is_linking(&self, token: &Token) -> bool {
        let lexicon = &self.pack.lexicon;
        token.is(WordClass::Preposition)
            || token.is(WordClass::Of)
            || token.is(WordClass::And)
            || lexicon.verb_words().contains(&token.word)
                && lexicon.patterns_opening(&token.word).is_empty()
                && !token.is_function_word()
                && !token.is(WordClass::Here)
    }

    /// Whether an exit of this room is always among those that the player is told of.
    fn is_listed(&self, way: DirectionId) -> bool {
        let exit = self.pack.room(self.reader.state.here()).exit(way);
        exit.is_some_and(|exit| exit.to.is_some() && exit.condition().is_none())
    }
}
