//! Carries out a verb: its `before` and `instead` rules, what it does, and its `after` rules.

use super::machine::{Machine, Run};
use super::{Dice, Event, Invocation, Sense, Sink};
use crate::pack::{Layout, Message, Noun, Step, Timing, View};
use crate::value::{Heap, Register, Slot, Thing};

const NONE: Thing = Thing::NOTHING;

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// A verb as the player gives it: the things must be within reach, and carried if need be.
    pub(super) fn act(&mut self, invocation: Invocation) -> Run {
        if !self.pack.allows_verb(self.state, invocation.verb) {
            return self.refuse(Message::NotNow, NONE, NONE);
        }
        self.perform_if_able(invocation)
    }

    #[inline]
    pub(super) fn perform_if_able(&mut self, invocation: Invocation) -> Run {
        match self.obstacle(invocation)? {
            Some((message, item)) => self.refuse(message, item, NONE),
            None => self.perform(invocation),
        }
    }

    /// The thing that keeps a verb from being tried at all, with the reason.
    #[inline]
    pub(super) fn obstacle(&mut self, invocation: Invocation) -> Run<Option<(Message, Thing)>> {
        Ok(self.out_of_reach(invocation)?.or_else(|| {
            let world = self.world();
            let item = world.not_yet_carried(invocation)?;
            Some((world.refusal_before_taking(invocation).unwrap_or(Message::NotCarrying), item))
        }))
    }

    #[inline]
    pub(super) fn out_of_reach(&mut self, invocation: Invocation) -> Run<Option<(Message, Thing)>> {
        let sense = Sense::of(&self.pack.verbs[invocation.verb]);
        let person = self.pack.verbs[invocation.verb].order.map_or(NONE, |order| order.person);
        for item in [person, invocation.item, invocation.other] {
            if item != NONE && !self.world().senses(item, sense, false) {
                let (lit, world) = (self.lit()?, self.world());
                if !world.senses(item, sense, lit) {
                    return Ok(Some(match () {
                        () if world.senses(item, Sense::Sight, lit) => {
                            (Message::InTheWay, world.barrier(item))
                        }
                        () if lit => (Message::NotHereNow, item),
                        () => (Message::TooDark, item),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// A verb with its rules. The engine also performs one on the way to another.
    pub(super) fn perform(&mut self, invocation: Invocation) -> Run {
        let invocation = self.world().with_seat(invocation);
        let addressed = invocation.addressed(self.pack);
        if !self.before(addressed)? || self.react(Timing::Instead, addressed)? {
            return Ok(());
        }
        let verb = &self.pack.verbs[invocation.verb];
        let goes_on = if let Some(definition) = verb.definition() {
            if let Some(refusal) = self.world().refusal(invocation) {
                let [about, with] =
                    [refusal.about, refusal.with].map(|noun| self.world().noun(noun, invocation));
                return self.refuse(refusal.message, about, with);
            }
            self.follow(definition.steps, invocation, self.state.equipped())?
        } else {
            self.bind(invocation);
            // A verb without a `say` or `do` of its own must still not leave the player in silence.
            self.reply(invocation)?
                || self.fire_first(self.pack.default_of(invocation.verb))?
                || self.follow(Step::UNANSWERED, invocation, NONE)?
        };
        if goes_on {
            self.react(Timing::After, addressed)?;
        }
        Ok(())
    }

    /// Runs the `before` rules. `false` if they took away a thing that the verb needs.
    #[inline]
    pub(super) fn before(&mut self, invocation: Invocation) -> Run<bool> {
        let mark = self.state.journal().len();
        if !(self.pack.has_before && self.react(Timing::Before, invocation)?) {
            return Ok(true);
        }
        let has_moved = |item| {
            let mut changes = self.state.journal()[mark..].iter();
            let first = changes.find(|(slot, _)| *slot == Layout::place(item));
            first.is_some_and(|&(slot, old)| self.state.get(slot) != old)
        };
        if [invocation.item, invocation.other].into_iter().filter_map(Thing::some).any(has_moved)
            && let Some((message, item)) = self.obstacle(invocation)?
        {
            return self.tell(message, item, NONE).map(|()| false);
        }
        Ok(true)
    }

    /// Runs a definition's steps. `false` if one of them stopped the verb.
    pub(super) fn follow(
        &mut self,
        steps: &[Step],
        invocation: Invocation,
        equipped: Thing,
    ) -> Run<bool> {
        let thing = |machine: &Self, noun| {
            if noun == Noun::Equipped { equipped } else { machine.world().noun(noun, invocation) }
        };
        for step in steps {
            match *step {
                Step::If(test, yes, no) => {
                    let steps = if self.world().passes(&test, invocation) { yes } else { no };
                    if !steps.is_empty() && !self.follow(steps, invocation, equipped)? {
                        return Ok(false);
                    }
                }
                Step::Move(item, place) => self.relocate(thing(self, item), thing(self, place)),
                Step::Set(item, flag, value) => {
                    self.state.set(self.pack.layout.flag(flag, thing(self, item)), value.into());
                }
                Step::Switch(on) => {
                    if let Some(switch) = self.pack.item(invocation.item).switch {
                        self.state.set(switch, on.into());
                    }
                }
                Step::Seat(seat, posture) => self.take_seat(thing(self, seat), posture),
                Step::Reply => {
                    self.bind(invocation);
                    self.fire_first(self.pack.default_of(invocation.verb))?;
                }
                Step::Equip(item) => self.state.set(Slot::EQUIPPED, thing(self, item).value()),
                Step::Tell(message, item, other) => {
                    self.tell(message, thing(self, item), thing(self, other))?;
                }
                Step::Show(view) => self.show(view, invocation.item)?,
                Step::Perform(verb, item, other) => {
                    let (item, other) = (thing(self, item), thing(self, other));
                    self.perform(Invocation::new(verb.verb(), item, other))?;
                }
                Step::GoThrough => self.go_through(invocation.item)?,
                Step::Refuse(message) => self.refuse(message, invocation.item, NONE)?,
                Step::Stop => return Ok(false),
                Step::AfterRulesOr(steps) => {
                    if !self.react(Timing::After, invocation)? {
                        self.follow(steps, invocation, equipped)?;
                    }
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn show(&mut self, view: View, item: Thing) -> Run {
        match view {
            View::Room => self.look(Event::Look),
            View::Item => {
                self.proofread(self.pack.things[item].text)?;
                self.emit(Event::Examine(item))
            }
            View::Contents => self.emit(Event::Contents(item)),
            View::Inventory => self.emit(Event::Inventory),
            View::Stats => self.emit(Event::Stats),
            View::Exits => self.emit(Event::Exits),
        }
    }

    fn bind(&mut self, invocation: Invocation) {
        self.state.bind(Register::ITEM, invocation.item.value());
        self.state.bind(Register::OTHER, invocation.other.value());
        self.state.bind(Register::ROOM, invocation.room.value());
        self.state.bind(Register::NUMBER, invocation.number.unwrap_or_default());
        self.state.bind(Register::TOPIC, invocation.topic.unwrap_or(Heap::EMPTY));
    }

    /// Tries the rules of the item, the other item and the room. The first `instead` that applies
    /// is the only one, but every other rule gets its turn. Says whether any applied.
    pub(super) fn react(&mut self, timing: Timing, invocation: Invocation) -> Run<bool> {
        let (pack, mut applied) = (self.pack, false);
        if !pack.verbs[invocation.verb].authored {
            return Ok(false);
        }
        let other = if invocation.other == invocation.item { NONE } else { invocation.other };
        for thing in [invocation.item, other, self.state.here()] {
            let reactions = pack.reactions(thing, invocation.verb);
            for reaction in reactions.filter(|reaction| reaction.timing == timing) {
                self.bind(invocation);
                applied |= self.fire_reaction(&reaction.rules)?;
                if applied && timing == Timing::Instead {
                    return Ok(true);
                }
            }
        }
        Ok(applied)
    }
}
