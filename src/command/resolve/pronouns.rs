//! What "it", "him", "her", "them" and "Janet's" stand for.

use smallvec::smallvec;

use super::nouns::{Role, Things};
use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::reading::Problem;
use crate::pack::{Message, Pronoun, WordClass};
use crate::value::Thing;
use crate::words::fold;

impl Parser<'_, '_> {
    /// The things in view that a pronoun stands for. There is at least one.
    pub(super) fn referents(&self, pronoun: &Token, role: Role<'_>) -> Result<Things, Problem> {
        let mut meant: Things = if pronoun.is(WordClass::Them) && !self.context.them.is_empty() {
            self.context.them.into()
        } else {
            let unclear = || {
                let typed = self.line.typed(std::slice::from_ref(pronoun));
                Problem::quoting(Message::UnclearPronoun, typed)
            };
            smallvec![self.referent(pronoun, role).ok_or_else(unclear)?]
        };
        let first = meant[0];
        meant.retain(|thing| self.scope.contains(thing));
        if meant.is_empty() { Err(self.not_here(first)) } else { Ok(meant) }
    }

    /// The thing last named that suits the pronoun. In "give it to him", "it" is not also him.
    fn referent(&self, pronoun: &Token, role: Role<'_>) -> Option<Thing> {
        let last = self.context.it.some();
        let mut named = last.into_iter().chain(self.context.earlier.iter().copied());
        let is_personal = pronoun.is(WordClass::Him) || pronoun.is(WordClass::Her);
        let is_for = |thing: Thing| match self.pack.pronoun(thing) {
            Some(Pronoun::He) => pronoun.is(WordClass::Him),
            Some(Pronoun::She) => pronoun.is(WordClass::Her),
            Some(Pronoun::They) => pronoun.is(WordClass::Them),
            Some(Pronoun::It) => pronoun.is(WordClass::It),
            None => !is_personal || self.is_someone(thing),
        };
        let suits = |thing: &Thing| *thing != role.other && is_for(*thing);
        if is_personal {
            let mut present = self.scope.iter().copied().filter(suits);
            let alone = present.next().filter(|_| present.next().is_none());
            return named
                .find(suits)
                .or(alone)
                .or(last.filter(|&it| self.pack.pronoun(it).is_none()));
        }
        named.find(suits).or(last)
    }

    /// Whether a thing is someone to talk to, as far as the pack shows.
    pub(in crate::command) fn is_someone(&self, thing: Thing) -> bool {
        let (pack, identity) = (self.pack, &self.pack.things[thing]);
        let is_social = |verb| ["talk", "ask", "tell", "give"].contains(&&*pack.verbs[verb].key.id);
        let is_proper = identity.article.as_deref() == Some("") || pack.naming(thing).proper;
        pack.pronoun(thing).is_some()
            || identity.reactions.iter().any(|reaction| reaction.verb.is_some_and(is_social))
            || is_proper && pack.item(thing).fixed && !pack.item(thing).scenery
    }

    /// The things in view that a word such as "Janet's" is the possessive of.
    pub(in crate::command) fn owners(&self, token: &Token) -> Things {
        let language = &self.pack.language;
        let parts = self.line.text[token.bytes.clone()].rsplit_once(['\'', '’']);
        parts
            .filter(|(_, ending)| language.is(WordClass::Owner, &fold(ending)))
            .map(|(name, _)| self.in_view(&[token.respelled(&fold(name), language)]))
            .unwrap_or_default()
    }
}
