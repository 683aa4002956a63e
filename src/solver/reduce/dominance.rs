//! Finds the actions that name a thing to no purpose. If `open gate with spoon` does just what
//! `open gate` does, a search need not try it, nor keep track of the spoon.

use fixedbitset::FixedBitSet;

use crate::effects::{Effects, Opaque, Operator, Term, Terms, Trigger, each_effect};
use crate::game::Invocation;
use crate::value::{HashMap, Id, TermId, Thing};
use crate::words::Blank;

/// The operators for which another has the same effects, and needs no more.
pub(super) fn dominated_operators(effects: &Effects) -> FixedBitSet {
    let mut dominated = FixedBitSet::with_capacity(effects.operators.len());
    // A message that can fault may do so for one thing and not for another.
    if effects.terms.ids().any(|id| matches!(effects.terms[id], Term::Opaque(Opaque::Narration, _)))
    {
        return dominated;
    }
    let verbs = effects.operators.entries().filter_map(|(id, operator)| match operator.trigger {
        Trigger::Verb(invocation, form) => Some(((invocation, form), id)),
        Trigger::Choice(..) | Trigger::Answer(_) | Trigger::Exit(..) => None,
    });
    let verbs: HashMap<_, _> = verbs.collect();
    let inexact = inexact_terms(&effects.terms);
    for (&(invocation, form), &id) in &verbs {
        let shorter = [
            (Invocation { other: Thing::NOTHING, ..invocation }, form.without(Blank::Other)),
            (Invocation { item: Thing::NOTHING, ..invocation }, form.without(Blank::Item)),
        ];
        let mut shorter = shorter.iter().filter_map(|key| verbs.get(key)).filter(|&&it| it != id);
        let operators = &effects.operators;
        let is_dominated = shorter.any(|&it| dominates(&operators[it], &operators[id]));
        dominated.set(id.index(), is_dominated && is_exact(&operators[id], &inexact));
    }
    dominated
}

/// Both are of one verb, and so are on offer in the same scenes.
fn dominates(short: &Operator, long: &Operator) -> bool {
    short.body == long.body && short.needs.iter().all(|need| long.needs.contains(need))
}

/// The terms with something opaque in them. Two uses of such a term may stand for different
/// expressions: `contains(weapons, other)` is one term whatever `other` is.
fn inexact_terms(terms: &Terms) -> FixedBitSet {
    let mut inexact = FixedBitSet::with_capacity(terms.len());
    for id in terms.ids() {
        let is_inexact = match &terms[id] {
            Term::Opaque(..) => true,
            Term::Then([TermId::UNKNOWN, value]) => inexact[value.index()],
            term => term.children().any(|child| inexact[child.index()]),
        };
        inexact.set(id.index(), is_inexact);
    }
    inexact
}

/// Calls need not be followed, as a routine is lowered anew for each thing that it reads.
fn is_exact(operator: &Operator, inexact: &FixedBitSet) -> bool {
    let mut found = operator.needs.iter().any(|need| inexact[need.index()]);
    each_effect(&operator.body, &mut |effect, _| {
        found |= effect.terms().any(|term| inexact[term.index()]);
    });
    !found
}
