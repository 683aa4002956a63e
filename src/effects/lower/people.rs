//! Lowers what `game::people` does.

use super::lowering::{Arms, Lowering};
use super::rules::Command;
use crate::effects::Term;
use crate::pack::{Message, Standard};
use crate::value::{Slot, TermId};

impl Lowering<'_> {
    /// The command as the player's own rules see it. An order is something done to its person.
    pub(super) fn addressed(&mut self, command: Command) -> Command {
        self.pack.verbs[command.verb].order.map_or(command, |order| {
            Command::new(command.verb, self.terms.constant(order.person.value()), TermId::FALSE)
        })
    }

    /// Whether some person has a thing, at any depth.
    pub(super) fn is_owned(&mut self, thing: TermId) -> TermId {
        let people = &self.pack.people;
        self.spend(people.len());
        let within = people.iter().map(|person| {
            let person = self.terms.constant(person.value());
            self.is_within(thing, person)
        });
        let within: Vec<_> = within.collect();
        self.terms.any(&within)
    }

    /// Starts a verb's arms with the `topics` or `orders` that answer it. Each ends with `finish`.
    pub(super) fn reply_arms(&mut self, command: Command, finish: &dyn Fn(&mut Self)) -> Arms {
        let (pack, order) = (self.pack, self.pack.verbs[command.verb].order);
        if order.is_some_and(|order| order.verb == Standard::Go.id()) {
            let is_open = self.has_exit_to(command.room);
            self.require(is_open, None, Message::NoWay);
        }
        let (mut arms, item) = (self.arms(), self.terms.thing(command.item).unwrap_or_default());
        for rule in pack.replies(command.verb, item).flat_map(|reaction| &reaction.rules) {
            self.bind_command(command);
            let guard = self.applies(rule);
            self.arm(&mut arms, guard, |lowering| {
                lowering.fire(rule);
                finish(lowering);
            });
        }
        if order.is_some() {
            self.arm(&mut arms, TermId::TRUE, |lowering| {
                lowering.tell(Message::Declines);
                finish(lowering);
            });
        }
        arms
    }

    fn has_exit_to(&mut self, room: TermId) -> TermId {
        let (pack, Some(room)) = (self.pack, self.terms.thing(room)) else {
            return TermId::UNKNOWN;
        };
        self.spend(pack.rooms.len() / 4);
        let (here, mut ways) = (self.slot(Slot::HERE), Vec::new());
        for from in pack.all_rooms() {
            for exit in pack.room(from).exits.iter().filter(|exit| exit.to == Some(room)) {
                let is_there = exit.rule.as_ref().map_or(TermId::TRUE, |rule| self.applies(rule));
                let parts = [self.terms.equals(here, from.value()), is_there];
                ways.push(self.terms.all(&parts));
            }
        }
        self.terms.any(&ways)
    }

    pub(super) fn mentions(&mut self, sides: [TermId; 2]) -> TermId {
        let [Some(text), Some(phrase)] = sides.map(|side| self.terms.value(side)) else {
            return self.terms.add(Term::Mentions(sides));
        };
        let heap = &self.pack.heap;
        self.terms.constant(self.pack.mentions(heap.text(text), heap.text(phrase)).into())
    }
}
