//! The verbs and exits that a search has a use for, filed so that a state's can be listed quickly.

use smallvec::SmallVec;

use super::portables::Portables;
use super::relevance::Relevance;
use crate::effects::{Operator, Term, Terms, Trigger};
use crate::game::{Action, World};
use crate::pack::Pack;
use crate::value::{Base, Id, IdVec, OperatorId, Slot, Thing, Value};
use crate::words::Blanks;

/// An active operator.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// Without any number or topic.
    pub(crate) action: Action,
    pub(crate) form: Blanks,
    /// The position of its verb and form, by which actions are listed.
    pub(crate) rank: u32,
    /// Some of its preconditions. Trying one that fails them would only cost time.
    checks: SmallVec<[(Check, bool); 2]>,
    /// The item that it only handles, and whether that can put the item down.
    pub(crate) handles: Option<(Thing, bool)>,
}

#[derive(Clone, Copy, Debug)]
enum Check {
    Equals(Slot, Value),
    Has(Thing),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    /// Those that name no item.
    pub(crate) general: Vec<Candidate>,
    /// For an item, those that name it first. For a room, its exits.
    pub(crate) by_thing: IdVec<Thing, Vec<Candidate>>,
}

impl Candidates {
    pub(super) fn new(found: &Relevance<'_, '_>, portables: &Portables) -> Self {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        let mut all = Self {
            general: Vec::new(),
            by_thing: pack.things.iter().map(|_| Vec::new()).collect(),
        };
        let (mut rank, mut last) = (0, None);
        for id in found.active.ones().map(OperatorId::new) {
            let operator = &effects.operators[id];
            let (action, form, owner, verb) = match operator.trigger {
                Trigger::Choice(..) | Trigger::Answer(_) => continue,
                Trigger::Exit(room, direction) => {
                    (Action::Go(direction), Blanks::default(), room, None)
                }
                Trigger::Verb(it, form) => (Action::Do(it), form, it.item, Some(it.verb)),
            };
            rank += u32::from(last.replace((verb, form)) != Some((verb, form)));
            let handles = portables.handling.get(&id).map(|it| (it.item, it.puts_down));
            let candidate = Candidate {
                action,
                form,
                rank,
                checks: checks(pack, &effects.terms, operator),
                handles,
            };
            match owner.some() {
                Some(owner) => all.by_thing[owner].push(candidate),
                None => all.general.push(candidate),
            }
        }
        all
    }
}

/// Numbers are left out, as the accumulator has no one value while the actions are listed.
fn checks(pack: &Pack, terms: &Terms, operator: &Operator) -> SmallVec<[(Check, bool); 2]> {
    let mut checks = SmallVec::new();
    for &need in &operator.needs {
        terms.implied(need, true, &mut |term, holds| {
            checks.extend(match (&terms[term], terms.slot_equals(term)) {
                (_, Some((slot, value)))
                    if pack.slots[slot].of.base != Base::Number && !pack.slots[slot].of.list =>
                {
                    Some((Check::Equals(slot, value), holds))
                }
                (&Term::Slot(slot), _) => Some((Check::Equals(slot, Value::FALSE), !holds)),
                (&Term::Within([item, outer]), _) if terms.thing(outer) == Some(Thing::PLAYER) => {
                    terms.thing(item).map(|item| (Check::Has(item), holds))
                }
                _ => None,
            });
        });
    }
    checks
}

impl Candidate {
    #[inline]
    pub(crate) fn may_work(&self, world: World<'_>) -> bool {
        self.checks.iter().all(|&(check, wanted)| match check {
            Check::Equals(slot, value) => (world.state.get(slot) == value) == wanted,
            Check::Has(item) => world.has(item) == wanted,
        })
    }
}
