//! Lowers the `try` statement, as `game::tries` runs it.
//!
//! A verb's rules depend on its things, so a thing that is known only in play is split into one
//! case for each item. What is under way is known, which unrolls a `try` that leads back to itself.

use super::lowering::{Context, Lowering, Shared};
use super::rules::Command;
use crate::effects::{Opaque, Stop, Target, Term};
use crate::pack::{Message, Rule, Standard, Underway};
use crate::script::Expr;
use crate::value::{DirectionId, Register, Slot, TermId, Thing, Value, VerbId, limits};

impl Lowering<'_> {
    pub(super) fn try_verb(&mut self, verb: VerbId, given: &[Option<Expr>; 5]) {
        let [item, other, room, number, topic] = given.each_ref().map(|expr| {
            let term = expr.as_ref().map_or(TermId::FALSE, |expr| self.term(expr));
            let is_typed = matches!(self.terms[term], Term::TypedNumber | Term::TypedText);
            if is_typed { term } else { self.hold(term) }
        });
        self.trying(|lowering| {
            lowering.bind_command(Command { verb, item, other, room, number, topic });
            lowering.for_each_case(item, &|lowering, item| {
                lowering.for_each_case(other, &|it, other| it.try_on(verb, item, other));
            });
        });
    }

    pub(super) fn try_go(&mut self, direction: DirectionId) {
        self.trying(|lowering| {
            let going = lowering.share(Shared::TryGo(direction), |lowering| {
                let (pack, here) = (lowering.pack, lowering.slot(Slot::HERE));
                lowering.spend(pack.rooms.len() / 16);
                let mut arms = lowering.arms();
                for room in pack.all_rooms() {
                    if let Some(exit) = pack.room(room).exit(direction) {
                        let is_here = lowering.terms.equals(here, room.value());
                        lowering.arm(&mut arms, is_here, |it| it.go(room, exit));
                    }
                }
                lowering.arm(&mut arms, TermId::TRUE, |it| it.refuse(Message::NoWay));
                lowering.close(arms);
                TermId::UNKNOWN
            });
            lowering.call(going);
        });
    }

    fn trying(&mut self, lower: impl FnOnce(&mut Self)) {
        if self.tries() >= limits::TRIES {
            return self.stop(Stop::Fault);
        }
        self.keeping_registers(|lowering| lowering.under(Underway::Try, lower));
    }

    fn for_each_case(&mut self, thing: TermId, lower: &dyn Fn(&mut Self, Thing)) {
        if let Some(thing) = self.terms.thing(thing) {
            return lower(self, thing);
        }
        let mut arms = self.arms();
        for item in self.pack.all_items() {
            if !self.spend(1) {
                return;
            }
            let is_it = self.terms.equals(thing, item.value());
            self.arm(&mut arms, is_it, |lowering| lower(lowering, item));
        }
        self.arm(&mut arms, TermId::TRUE, |lowering| lower(lowering, Thing::NOTHING));
        self.close(arms);
    }

    /// The verb's room, number and topic are in their registers.
    fn try_on(&mut self, verb: VerbId, item: Thing, other: Thing) {
        let tried = self.share(Shared::Try(verb, item, other), |lowering| {
            let [item, other] = [item, other].map(|it| lowering.terms.constant(it.value()));
            let [room, number, topic] =
                [Register::ROOM, Register::NUMBER, Register::TOPIC].map(|it| lowering.register(it));
            lowering.take_and_perform(Command { verb, item, other, room, number, topic });
            TermId::UNKNOWN
        });
        self.call(tried);
    }

    fn take_and_perform(&mut self, command: Command) {
        let pack = self.pack;
        let definition = pack.verbs[command.verb].definition();
        let carried = definition.and_then(|it| it.carried);
        let Some(carried) = carried.filter(|_| !pack.verbs[Standard::Take.id()].off) else {
            return self.perform_if_able(command);
        };
        self.meet_darkness();
        // The last prerequisite is that the thing is carried, and the others are about reach.
        let mut must_take = self.prerequisites(command);
        must_take.last_mut().into_iter().for_each(|last| *last = self.terms.not(*last));
        let mut is_pointless = TermId::FALSE;
        for refusal in definition.into_iter().flat_map(|it| it.refusals).rev() {
            let holds = self.test(&refusal.when, command);
            is_pointless = if refusal.before_taking {
                self.terms.any(&[holds, is_pointless])
            } else {
                let parts = [self.terms.not(holds), is_pointless];
                self.terms.all(&parts)
            };
        }
        must_take.push(self.terms.not(is_pointless));
        let (must_take, variable) = (self.terms.all(&must_take), self.new_variable());
        self.set(Target::Variable(variable), TermId::TRUE);
        self.when(must_take, |lowering| {
            let item = lowering.noun(carried.noun, command);
            lowering.tell(Message::FirstTaking);
            lowering.perform(Command::new(Standard::Take.id(), item, TermId::FALSE));
            let has = lowering.has(item);
            lowering.set(Target::Variable(variable), has);
        });
        let goes_on = self.terms.add(Term::Variable(variable));
        self.when(self.current(goes_on), |lowering| lowering.perform_if_able(command));
    }

    fn perform_if_able(&mut self, command: Command) {
        self.meet_darkness();
        for need in self.prerequisites(command) {
            self.require(need, None, Message::NotHereNow);
        }
        self.perform(command);
    }

    /// Asking what is in reach works out the room's `dark`, which a script may just have made fault.
    pub(super) fn meet_darkness(&mut self) {
        let meeting = self.share(Shared::Darkness, |lowering| {
            lowering.spend(lowering.pack.rooms.len() / 16);
            let all = lowering.pack.all_rooms().map(|room| lowering.is_dark(room));
            let mut risky: Vec<_> = all.collect();
            risky.retain(|&dark| !lowering.terms.is_pure(dark));
            if !risky.is_empty() {
                risky.push(lowering.terms.add(Term::HasLight));
                let may_fault = lowering.terms.opaque(Opaque::MayFault, &risky);
                lowering.evaluate(may_fault);
            }
            TermId::UNKNOWN
        });
        self.call(meeting);
    }

    /// A reaction's rule does not apply to the verbs that it tries.
    pub(super) fn reaction_applies(&mut self, rule: &Rule) -> TermId {
        if self.underway_here().contains(&Underway::Rule(rule.point)) {
            return TermId::FALSE;
        }
        self.applies(rule)
    }

    pub(super) fn fire_reaction(&mut self, rule: &Rule) {
        if self.pack.has_try {
            self.under(Underway::Rule(rule.point), |lowering| lowering.fire(rule));
        } else {
            self.fire(rule);
        }
    }

    /// How many `try` statements are around the code being lowered.
    pub(super) fn tries(&mut self) -> usize {
        Underway::tries(self.underway_here())
    }

    fn underway_here(&mut self) -> &[Underway] {
        if !self.pack.has_try {
            return &[];
        }
        let position = self.context(Context::Underway);
        &self.underway[self.terms.value(position).unwrap_or_default().0 as usize]
    }

    fn under(&mut self, one: Underway, lower: impl FnOnce(&mut Self)) {
        let all = self.underway_here().iter().copied().chain([one]).collect();
        let (position, _) = self.underway.insert_full(all);
        let position = self.terms.constant(Value(position as i64));
        self.within(Context::Underway, position, lower);
    }
}
