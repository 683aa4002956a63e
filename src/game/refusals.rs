//! Answers a standard verb's tests in a state, and so whether it would be refused.

use super::{Invocation, State, World};
use crate::pack::{Message, Noun, Pack, Refusal, Test};
use crate::value::{Thing, VerbId};

impl World<'_> {
    /// Why the engine would refuse a verb if no rule stepped in.
    #[inline]
    pub(crate) fn refusal(self, invocation: Invocation) -> Option<&'static Refusal> {
        let refusals = self.pack.verbs[invocation.verb].definition()?.refusals;
        refusals.iter().find(|refusal| self.passes(&refusal.when, invocation))
    }

    /// The refusal that makes it pointless to pick up what a verb needs, if there is one.
    pub(crate) fn refusal_before_taking(self, invocation: Invocation) -> Option<Message> {
        let refusal = self.refusal(invocation)?;
        refusal.before_taking.then_some(refusal.message)
    }

    /// The portable thing that must be picked up before a verb can be tried.
    #[inline]
    pub(crate) fn not_yet_carried(self, invocation: Invocation) -> Option<Thing> {
        let carried = self.pack.verbs[invocation.verb].definition()?.carried.as_ref()?;
        let thing = self.noun(carried.noun, invocation).some()?;
        let is_lacking = !self.has(thing) && !self.pack.item(thing).fixed;
        (is_lacking && self.passes(&carried.only_if, invocation)).then_some(thing)
    }

    /// Nearly every test asks for one of the first few, which are found here without a call.
    #[inline]
    pub(super) fn noun(self, noun: Noun, invocation: Invocation) -> Thing {
        match noun {
            Noun::Item => invocation.item,
            Noun::Other => invocation.other,
            Noun::Equipped => self.state.equipped(),
            Noun::Player => Thing::PLAYER,
            _ => self.any_noun(noun, invocation.item, invocation.other),
        }
    }

    #[inline(never)]
    fn any_noun(self, noun: Noun, item: Thing, other: Thing) -> Thing {
        match noun {
            Noun::Item => item,
            Noun::Other => other,
            Noun::ItemKey => self.pack.key_of(item),
            Noun::OtherKey => self.pack.key_of(other),
            Noun::Owner => self.owner(item).or(self.owner(other)).unwrap_or_default(),
            Noun::Equipped => self.state.equipped(),
            Noun::Seat => self.seat().unwrap_or_default(),
            Noun::Here => self.state.here(),
            Noun::Player => Thing::PLAYER,
            Noun::Nothing => Thing::NOTHING,
        }
    }

    /// Most tests are simple, and are answered here without a call.
    #[inline]
    pub(crate) fn passes(self, test: &Test, invocation: Invocation) -> bool {
        match *test {
            Test::Missing(Noun::Item) => invocation.item == Thing::NOTHING,
            Test::All([]) => true,
            Test::Not(test) => !self.work_out(test, invocation),
            _ => self.work_out(test, invocation),
        }
    }

    fn work_out(self, test: &Test, invocation: Invocation) -> bool {
        let (pack, thing) = (self.pack, |noun| self.noun(noun, invocation));
        let item = |noun| Some(thing(noun)).filter(|&thing| pack.is_item(thing));
        match *test {
            Test::Not(test) => !self.passes(test, invocation),
            Test::All(tests) => tests.iter().all(|test| self.passes(test, invocation)),
            Test::Any(tests) => tests.iter().any(|test| self.passes(test, invocation)),
            Test::Same(a, b) => thing(a) == thing(b),
            Test::Missing(noun) => thing(noun) == Thing::NOTHING,
            Test::Trait(noun, asked) => pack.has_trait(thing(noun), asked),
            Test::Openable(noun) => item(noun).is_some_and(|item| pack.item(item).openable),
            Test::Flag(noun, flag) => item(noun).is_some_and(|item| self.flag(flag, item)),
            Test::At(noun, place) => {
                item(noun).is_some_and(|item| self.state.place(item) == thing(place))
            }
            Test::Within(inner, outer) => {
                let outer = thing(outer);
                self.surroundings(thing(inner)).any(|place| place == outer)
            }
            Test::Full(noun) => self.is_full(thing(noun)),
            Test::HandsFull => self.is_full(Thing::PLAYER),
            Test::Attached(noun) => item(noun).is_some_and(|item| self.is_attached(item)),
            Test::On(noun) => item(noun).is_some_and(|item| self.is_on(item)),
            Test::KeyAtHand(noun) => self.has_key(thing(noun)),
            Test::LeadsOut(noun) => self.exit_through(thing(noun)).is_some(),
            Test::Owned(noun) => self.owner(thing(noun)).is_some(),
            Test::Occupied(noun) => {
                self.state.contents(thing(noun)).iter().any(|&item| !self.is_attached(item))
            }
        }
    }
}

impl Pack {
    /// Whether a verb can be used where a game waits.
    #[inline]
    pub(crate) fn allows_verb(&self, state: &State, verb: VerbId) -> bool {
        let is_allowed = self.verbs[verb].free
            || state.scene().is_none_or(|scene| self.scenes[scene].verbs.contains(&verb));
        is_allowed && !self.verbs[verb].off
    }
}
