//! The `try` statement, which carries out a verb in the middle of a script.

use super::fault::Cause;
use super::machine::{Machine, Run};
use super::{Dice, Invocation, Sink};
use crate::pack::{Message, Rule, Standard, Underway};
use crate::script::Expr;
use crate::value::{DirectionId, Span, Thing, VerbId, limits};

const NONE: Thing = Thing::NOTHING;

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    #[inline(never)]
    pub(super) fn try_verb(&mut self, verb: VerbId, given: &[Option<Expr>; 5], span: Span) -> Run {
        let mut values = [None; 5];
        for (value, expr) in values.iter_mut().zip(given) {
            *value = expr.as_ref().map(|expr| self.value(expr)).transpose()?;
        }
        let [item, other, room, number, topic] = values;
        let [item, other, room] = [item, other, room].map(|it| it.map_or(NONE, Thing::from_value));
        let invocation = Invocation { room, number, topic, ..Invocation::new(verb, item, other) };
        self.trying(span, |machine| machine.take_and_perform(invocation))
    }

    #[inline(never)]
    pub(super) fn try_go(&mut self, direction: DirectionId, span: Span) -> Run {
        self.trying(span, |machine| machine.go_towards(direction))
    }

    /// Runs a `try`, and then restores the registers, which its rules share with the script around it.
    fn trying(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Run) -> Run {
        if Underway::tries(&self.state.underway) >= limits::TRIES {
            return self.fault(Cause::TooManyTries, span);
        }
        self.spend(self.pack.registers / 64, span)?;
        let registers = self.state.registers.clone();
        self.state.underway.push(Underway::Try);
        self.sink.try_begins();
        let run = work(self);
        if run.is_ok() {
            self.sink.try_succeeds();
        }
        self.state.underway.pop();
        self.state.registers = registers;
        run.inspect_err(|_| self.failed_at = self.failed_at.or(Some(span)))
    }

    /// Picks up what the verb needs, as play does for a command that is typed.
    fn take_and_perform(&mut self, invocation: Invocation) -> Run {
        if let Some(item) = self.world().not_yet_carried(invocation)
            && self.out_of_reach(invocation)?.is_none()
            && self.world().refusal_before_taking(invocation).is_none()
            && !self.pack.verbs[Standard::Take.id()].off
        {
            self.tell(Message::FirstTaking, item, NONE)?;
            self.perform(Invocation::standard(Standard::Take, item))?;
            if !self.world().has(item) {
                return Ok(());
            }
        }
        self.perform_if_able(invocation)
    }

    /// Fires the first of a reaction's rules that applies and is not already under way.
    #[inline]
    pub(super) fn fire_reaction(&mut self, rules: &[Rule]) -> Run<bool> {
        if !self.pack.has_try {
            return self.fire_first(rules);
        }
        for rule in rules {
            let own = Underway::Rule(rule.point);
            if !self.state.underway.contains(&own) && self.applies(rule)? {
                self.state.underway.push(own);
                let run = self.fire(rule);
                self.state.underway.pop();
                return run.map(|()| true);
            }
        }
        Ok(false)
    }
}
