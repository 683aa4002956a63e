//! What people own, and how they answer questions and orders.

use super::machine::{Machine, Run};
use super::{Dice, Invocation, Reader, Sink, World};
use crate::pack::{Message, Order, Pack, Standard, Topic};
use crate::value::{Register, Thing};
use crate::words::{Blank, Blanks};

const NONE: Thing = Thing::NOTHING;

impl Invocation {
    /// The order to a person to do this. For `go`, its room is where the exit leads. A gift to the
    /// player has no `other`. `None` if the thing is no person.
    pub(crate) fn ordered(mut self, pack: &Pack, person: Thing) -> Option<Self> {
        if pack.verbs[self.verb].ignores_other() {
            self.other = NONE;
        }
        let with_form = |is_wanted: &dyn Fn(Order) -> bool, asked: Self| {
            let fits = |verb| pack.verbs[verb].forms.contains(&asked.blanks());
            let found = pack.orders(person).find(|&(verb, order)| is_wanted(order) && fits(verb));
            found.map(|(verb, _)| Self { verb, ..asked })
        };
        let ruled = |verb| with_form(&|order| order.is_ruled && order.verb == verb, self);
        let unruled = |item| with_form(&|order| !order.is_ruled, Self::new(self.verb, item, NONE));
        ruled(self.verb)
            .or_else(|| ruled(pack.verbs[self.verb].fallback?))
            .or_else(|| unruled(self.item))
            .or_else(|| unruled(NONE))
    }

    /// The command as the player's own rules see it. An order is something done to its person.
    #[inline]
    pub(super) fn addressed(self, pack: &Pack) -> Self {
        pack.verbs[self.verb].order.map_or(self, |order| Self::new(self.verb, order.person, NONE))
    }

    /// The blanks that it fills.
    pub(crate) fn blanks(self) -> Blanks {
        let all = [
            (Blank::Item, self.item != NONE),
            (Blank::Other, self.other != NONE),
            (Blank::Room, self.room != NONE),
            (Blank::Number, self.number.is_some()),
            (Blank::Topic, self.topic.is_some()),
        ];
        let filled = all.into_iter().filter(|&(_, is_filled)| is_filled);
        filled.fold(Blanks::default(), |blanks, (blank, _)| blanks.with(blank))
    }
}

impl World<'_> {
    /// The person who has an item, at any depth.
    #[inline]
    pub(crate) fn owner(self, item: Thing) -> Option<Thing> {
        if self.pack.people.is_empty() {
            return None;
        }
        self.surroundings(item).find(|&outer| self.pack.pronoun(outer).is_some())
    }
}

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// Runs the first of the `topics` or `orders` that applies. Says whether there was an answer,
    /// which there always is to an order.
    pub(super) fn reply(&mut self, invocation: Invocation) -> Run<bool> {
        let (pack, order) = (self.pack, self.pack.verbs[invocation.verb].order);
        if order.is_some_and(|order| order.verb == Standard::Go.id()) {
            self.require_exit_to(invocation.room)?;
        }
        for reaction in pack.replies(invocation.verb, invocation.item) {
            if self.fire_first(&reaction.rules)? {
                return Ok(true);
            }
        }
        let Some(order) = order else { return Ok(false) };
        self.tell(Message::Declines, order.person, NONE).map(|()| true)
    }

    fn require_exit_to(&mut self, room: Thing) -> Run {
        let pack = self.pack;
        for exit in pack.exits_of(self.state.here()) {
            if exit.to == Some(room) && self.is_there(exit)? {
                return Ok(());
            }
        }
        self.refuse(Message::NoWay, NONE, NONE)
    }

    /// Whether a text mentions a phrase.
    #[inline(never)]
    pub(super) fn mentions(&mut self, [text, phrase]: &[crate::script::Expr; 2]) -> Run<bool> {
        let (is_known, text, phrase) =
            (phrase.constant().is_some(), self.value(text)?, self.value(phrase)?);
        if !is_known {
            // A search then tries the phrase itself.
            self.sink.compared_texts(text, phrase);
        }
        self.spend_on_texts([text, phrase]);
        Ok(self.pack.mentions(self.state.heap.text(text), self.state.heap.text(phrase)))
    }
}

impl Reader<'_> {
    /// Whether a topic's `if` and `once` would let it answer now.
    pub(crate) fn answers(&mut self, topic: &Topic) -> bool {
        let rules = &self.pack.things[topic.owner].reactions[topic.reaction].rules;
        let (nouns, phrase) = (self.state.nouns(), self.state.heap.add_text(&topic.phrases[0].0));
        self.state.bind(Register::ITEM, topic.owner.value());
        self.state.bind(Register::OTHER, NONE.value());
        self.state.bind(Register::TOPIC, phrase);
        let answers = rules.iter().any(|rule| self.read(|it| it.applies(rule)) == Ok(true));
        self.state.set_nouns(nouns);
        answers
    }
}
