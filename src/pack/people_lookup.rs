//! Finds what a pack says about its people.

use super::{Order, Pack, Pronoun, Reaction, Timing, WordClass};
use crate::value::{Thing, VerbId};
use crate::words;

impl Pack {
    /// `None` for whatever is not a person.
    #[inline]
    pub(crate) fn pronoun(&self, thing: Thing) -> Option<Pronoun> {
        self.items.get(thing.item_index())?.pronoun
    }

    /// The verbs that give a person an order.
    pub(crate) fn orders(&self, person: Thing) -> impl Iterator<Item = (VerbId, Order)> {
        let all = self.verbs.entries().filter_map(|(id, verb)| Some((id, verb.order?)));
        all.filter(move |(_, order)| order.person == person)
    }

    /// The `orders` that answer an order, or else the `topics` that answer a verb on an item.
    #[inline]
    pub(crate) fn replies(&self, verb: VerbId, item: Thing) -> impl Iterator<Item = &Reaction> {
        let (owner, timing) = match self.verbs[verb].order {
            Some(order) => (order.person, Timing::Order),
            None => (item, Timing::Topic),
        };
        let all = self.things[owner].reactions.iter();
        all.filter(move |reaction| reaction.timing == timing && self.covers(reaction, verb))
    }

    pub(crate) fn mentions(&self, text: &str, phrase: &str) -> bool {
        words::mentions(text, phrase, |word| self.language.is(WordClass::Article, word))
    }

    /// The words that a text must have to mention a phrase.
    pub(crate) fn phrase_words(&self, phrase: &str) -> Vec<String> {
        words::phrase_words(phrase, |word| self.language.is(WordClass::Article, word))
    }
}
