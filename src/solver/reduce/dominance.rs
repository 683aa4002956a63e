//! Finds the actions that name a thing to no purpose. If `open gate with spoon` does just what
//! `open gate` does, a search need not try it, nor keep track of the spoon.

use fixedbitset::FixedBitSet;

use crate::effects::{Effects, Opaque, Operator, Term, Trigger};
use crate::game::Invocation;
use crate::value::{HashMap, Id, Thing};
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
    for (&(invocation, form), &id) in &verbs {
        let shorter = [
            (Invocation { other: Thing::NOTHING, ..invocation }, form.without(Blank::Other)),
            (Invocation { item: Thing::NOTHING, ..invocation }, form.without(Blank::Item)),
        ];
        let mut shorter = shorter.iter().filter_map(|key| verbs.get(key)).filter(|&&it| it != id);
        let operators = &effects.operators;
        dominated.set(id.index(), shorter.any(|&it| dominates(&operators[it], &operators[id])));
    }
    dominated
}

/// Both are of one verb, and so are on offer in the same scenes.
fn dominates(short: &Operator, long: &Operator) -> bool {
    short.body == long.body && short.needs.iter().all(|need| long.needs.contains(need))
}
