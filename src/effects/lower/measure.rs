//! Facts about a block that has just been lowered.

use super::lowering::Lowering;
use crate::effects::{Effect, Opaque, Stop, Target, Term, each_effect};
use crate::value::{Span, TermId, limits};

impl Lowering<'_> {
    /// Whether it can change the state, go anywhere, draw or fault.
    pub(super) fn is_active(&self, block: &[(Effect, Span)]) -> bool {
        let mut found = false;
        each_effect(block, &mut |effect, _| {
            found |= effect.terms().any(|term| !self.terms.is_pure(term))
                || match effect {
                    Effect::Set(target, _) => !matches!(target, Target::Variable(_)),
                    Effect::Call(routine) => self.routines[*routine].is_active,
                    Effect::Stop(stop) => *stop != Stop::Refuse,
                    Effect::Evaluate(_)
                    | Effect::When(_)
                    | Effect::Repeat(..)
                    | Effect::Reach(_) => false,
                };
        });
        found
    }

    /// A bound on the statements that it runs.
    pub(super) fn steps(&self, block: &[(Effect, Span)]) -> f64 {
        let steps = block.iter().map(|(effect, _)| {
            let inner = effect.blocks().map(|block| self.steps(block)).fold(0.0, f64::max);
            match effect {
                Effect::Repeat(list, _)
                    if matches!(self.terms[*list], Term::Opaque(Opaque::Rounds, _)) =>
                {
                    f64::from(limits::STEPS)
                }
                Effect::Repeat(list, _) => self.most_members(*list) * (1.0 + inner),
                Effect::Call(routine) => 1.0 + self.routines[*routine].steps,
                Effect::Set(..)
                | Effect::Evaluate(_)
                | Effect::When(_)
                | Effect::Reach(_)
                | Effect::Stop(_) => 1.0 + inner,
            }
        });
        steps.sum()
    }

    pub(super) fn most_members(&self, list: TermId) -> f64 {
        (match &self.terms[list] {
            Term::Constant(list) => self.pack.heap.list(*list).len(),
            Term::Filtered(members) => members.len(),
            Term::Contents(_) => self.pack.layout.items,
            _ => limits::LIST_LENGTH,
        }) as f64
    }
}
