//! Lowers loops. Effects have no `break`: it sets a variable, which guards the rest of its loop.

use super::lowering::{Context, Lowering};
use crate::effects::{Effect, Opaque, Target, Term};
use crate::script::{Expr, Statement};
use crate::value::{Register, Span, TermId, VariableId, limits};

impl Lowering<'_> {
    /// A short list that is known whole is unrolled.
    pub(super) fn for_each(&mut self, member: Register, list: &Expr, body: &[(Statement, Span)]) {
        const MOST_UNROLLED: f64 = 64.0;
        let list = self.term(list);
        let variable = Target::Variable(self.variable(member));
        let outer = self.open_loop(body);
        let once = |lowering: &mut Self, value| {
            lowering.set(variable, value);
            lowering.unless_broken(|lowering| lowering.statements(body));
        };
        let unrolls = self.most_members(list) <= MOST_UNROLLED
            && self.context(Context::InLoop) == TermId::FALSE;
        let members = if unrolls { self.members(list) } else { None };
        match members.filter(|all| all.iter().all(|&(_, is_there)| is_there == TermId::TRUE)) {
            Some(members) => self.within(Context::InLoop, TermId::TRUE, |lowering| {
                for (value, _) in members {
                    let value = lowering.terms.constant(value);
                    once(lowering, value);
                }
            }),
            None => self.repeat(list, once),
        }
        self.broken = outer;
    }

    /// `lower` gets a term for the member.
    pub(super) fn repeat(&mut self, list: TermId, lower: impl FnOnce(&mut Self, TermId)) {
        // The list is worked out once, before the body can change what it read.
        let held = self.new_variable();
        let cell = self.terms.add(Term::Variable(held));
        let is_listed =
            matches!(self.terms[list], Term::Constant(_) | Term::Contents(_) | Term::Filtered(_));
        let member = self.terms.add(Term::Member(if is_listed { list } else { cell }));
        if !is_listed {
            self.set(Target::Variable(held), list);
        }
        let body = self.loop_body(|lowering| lower(lowering, member));
        let steps = self.most_members(list) * (1.0 + self.steps(&body));
        if steps > f64::from(limits::STEPS / 4) {
            let may_run_out = self.terms.opaque(Opaque::MayFault, &[list]);
            self.evaluate(may_run_out);
        }
        self.emit(Effect::Repeat(list, body));
    }

    /// Any number of rounds, each of which runs the body if the condition holds.
    pub(super) fn repeat_while(&mut self, condition: &Expr, body: &[(Statement, Span)]) {
        let outer = self.open_loop(body);
        let round = |lowering: &mut Self| {
            let holds = lowering.term(condition);
            if lowering.as_written {
                lowering.emit(Effect::Evaluate(holds));
                return lowering.statements(body);
            }
            lowering.when(holds, |lowering| {
                // Any round may use up the turn's steps, so whatever keeps the loop going matters.
                let may_run_out = lowering.terms.opaque(Opaque::MayFault, &[]);
                lowering.evaluate(may_run_out);
                lowering.statements(body);
            });
        };
        let round = self.loop_body(|lowering| lowering.unless_broken(round));
        let rounds = self.terms.opaque(Opaque::Rounds, &[]);
        self.emit(Effect::Repeat(rounds, round));
        self.broken = outer;
    }

    pub(super) fn break_loop(&mut self) {
        match self.broken {
            Some(broken) => self.set(Target::Variable(broken), TermId::TRUE),
            None => self.emit(Effect::Evaluate(TermId::UNKNOWN)),
        }
    }

    /// Lowers what runs only if the innermost loop has not been left.
    pub(super) fn unless_broken(&mut self, lower: impl FnOnce(&mut Self)) {
        let Some(broken) = self.broken else { return lower(self) };
        let broken = self.terms.add(Term::Variable(broken));
        let goes_on = self.terms.not(self.current(broken));
        self.when(goes_on, lower);
    }

    /// Gives a loop its variable if it has a `break`, and returns that of the loop around it.
    fn open_loop(&mut self, body: &[(Statement, Span)]) -> Option<VariableId> {
        let has_break = !self.as_written && body.iter().any(|(statement, _)| statement.may_break());
        let broken = has_break.then(|| self.new_variable());
        if let Some(broken) = broken {
            self.set(Target::Variable(broken), TermId::FALSE);
        }
        std::mem::replace(&mut self.broken, broken)
    }
}
