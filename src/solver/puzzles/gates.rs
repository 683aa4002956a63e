//! Finds what each deed needs at any distance, such as the bridge on the way to it.
//!
//! The route's changes are withheld from the delete relaxation, and then allowed in order, except
//! those of one deed. A later deed that is out of reach when its turn comes needs that one. As
//! nothing is lost in the relaxation, it knows no carrying limit and no clock, and monsters do not
//! get in its way.

use super::deed::Doer;
use super::trials::Findings;
use crate::effects::Effects;
use crate::game::State;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::reduce::Relaxation;
use crate::solver::trail::Write;
use crate::value::{HashSet, Id, Slot, Value};

/// A slot has a value.
type Fact = (Slot, Value);

struct Gates<'a> {
    game: (&'a Pack, &'a Effects),
    start: &'a State,
    found: &'a Findings,
    counters: &'a HashSet<Slot>,
    /// For each deed of the player's, the facts that it was the first to bring about.
    firsts: Vec<Vec<Fact>>,
}

/// Each pair is a deed and a later one that needs it. `start` is the state after the opening.
pub(super) fn find(
    game: (&Pack, &Effects),
    start: &State,
    (found, counters): (&Findings, &HashSet<Slot>),
    budget: &mut Budget<'_>,
) -> Result<Vec<[usize; 2]>, Limit> {
    let mut known: HashSet<Fact> = game.0.slots.ids().map(|slot| (slot, start.get(slot))).collect();
    let firsts = found.deeds.iter().map(|deed| {
        let facts = deed.changes.iter().map(|change| (change.slot, change.new));
        let new = facts.filter(|&fact| known.insert(fact) && deed.action().is_some());
        new.filter(|(slot, _)| ![Slot::HERE, Slot::ENDING].contains(slot)).collect()
    });
    let gates = Gates { game, start, found, counters, firsts: firsts.collect() };
    let anyway = gates.out_of_reach(None, budget)?;
    let mut pairs = Vec::new();
    for gate in (0..found.deeds.len()).filter(|&deed| !gates.firsts[deed].is_empty()) {
        let behind = gates.out_of_reach(Some(gate), budget)?.into_iter();
        pairs.extend(behind.filter(|it| *it > gate && !anyway.contains(it)).map(|it| [gate, it]));
    }
    Ok(pairs)
}

impl Gates<'_> {
    /// The deeds that the relaxation cannot do in their turn, without the changes of one deed.
    fn out_of_reach(
        &self,
        without: Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<usize>, Limit> {
        let from = without.unwrap_or(0);
        let withheld = self.firsts[from..].iter().flatten().copied();
        let mut relaxation =
            Relaxation::withholding(self.game, self.start, false, withheld, budget)?;
        let mut missed = Vec::new();
        for (number, deed) in self.found.deeds.iter().enumerate().skip(from) {
            if Some(number) != without {
                relaxation.allow(&self.firsts[number], budget)?;
            }
            let may_hold = |slot: Slot, value| relaxation.cells()[slot.index()].contains(value);
            let may_be_made =
                |it: &Write| self.counters.contains(&it.slot) || may_hold(it.slot, it.new);
            let is_in_reach = matches!(deed.doer, Doer::EachTurn(_))
                || deed.changes.iter().all(may_be_made)
                    && (!self.found.is_local[number] || may_hold(Slot::HERE, deed.room.value()));
            missed.extend((!is_in_reach).then_some(number));
        }
        Ok(missed)
    }
}
