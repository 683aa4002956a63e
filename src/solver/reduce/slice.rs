use super::candidates::Candidates;
use super::faults::fragile_cells;
use super::footprints::Footprints;
use super::input::Input;
use super::liveness::Liveness;
use super::portables::Portables;
use super::relaxation::Relaxation;
use super::relevance::{Relevance, Time};
use super::symmetry::{interchangeable, moving_other_copies};
use super::values::Values;
use crate::effects::{Effects, Trigger};
use crate::game::Action;
use crate::game::State;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit, Limits};
use crate::solver::seen::Seen;
use crate::value::{Base, HashSet, Id, OperatorId, Slot, Thing, Value, VerbId};

/// The part of a game that a search must follow, from one starting state on.
#[derive(Debug, Default)]
pub(crate) struct Slice {
    /// The slots that can change, and that can affect an ending, a draw, a fault or an action.
    pub(crate) keyed: Vec<Slot>,
    /// Stats that are only added to and compared.
    pub(crate) accumulators: Vec<Slot>,
    pub(crate) liveness: Liveness,
    pub(crate) footprints: Footprints,
    pub(crate) portables: Portables,
    pub(crate) candidates: Candidates,
    /// The first of each set of copies that differ only in where they are.
    pub(crate) interchangeable: Vec<Thing>,
    /// The verbs that must be tried on each of those copies all the same.
    pub(crate) on_each_copy: HashSet<(VerbId, Thing)>,
    /// Whether any verb that takes no turn is worth trying, in a scene that lists no verbs.
    pub(crate) has_free_verbs: bool,
    /// Whether a search must try every command, and not only the candidates.
    pub(crate) tries_everything: bool,
    pub(crate) input: Input,
    pub(crate) has_chance: bool,
    /// An action that only passes a turn, in a game where that matters.
    pub(crate) waiting: Option<Action>,
    /// All that can be entered, held or reached at most, if that was worked out.
    pub(crate) at_most: Option<Seen>,
    /// The values that each slot can take.
    values: Vec<Values>,
}

impl Slice {
    /// From a position in play, or from the opening. Without effects, or without the budget to
    /// read them, nothing is left out.
    pub(crate) fn new(
        pack: &Pack,
        effects: Option<&Effects>,
        position: Option<&State>,
        budget: &mut Budget<'_>,
    ) -> Self {
        budget.stage("working out what matters", 0.6);
        let sliced = effects.and_then(|effects| Self::of(pack, effects, position, budget).ok());
        sliced.unwrap_or_else(|| Self::whole(pack))
    }

    /// No reduction at all.
    pub(crate) fn whole(pack: &Pack) -> Self {
        Self {
            keyed: pack.slots.ids().collect(),
            input: Input::unknown(&pack.offered),
            has_free_verbs: true,
            tries_everything: true,
            has_chance: true,
            ..Self::default()
        }
    }

    fn of(
        pack: &Pack,
        effects: &Effects,
        position: Option<&State>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let fresh = State::new(pack);
        let origin = position.unwrap_or(&fresh);
        let mut relaxation = Relaxation::new((pack, effects), origin, position.is_none(), budget)?;
        let at_most = Some(relaxation.seen());
        let values = relaxation.cells()[..pack.slots.len()].to_vec();
        let mut found = Relevance::new(&mut relaxation, budget)?;
        // A search types the texts that keyed slots hold, and the pack may not spell this one out.
        let holds_new_text = |slot: Slot| {
            pack.slots[slot].of.base == Base::Text && origin.get(slot) != pack.slots[slot].start
        };
        let is_keyed = |&slot: &Slot| {
            found.is_relevant(slot)
                && (!values[slot.index()].is_single()
                    || slot == Slot::SCENE
                    || holds_new_text(slot))
        };
        let keyed: Vec<_> = pack.slots.ids().filter(is_keyed).collect();
        let accumulates = |slot: &Slot| {
            pack.is_number_stat(*slot)
                && pack.slots[*slot].max == Value::MAX
                && !found.opaque[slot.index()]
        };
        let mut accumulators: Vec<_> = keyed.iter().copied().filter(accumulates).collect();
        if !accumulators.is_empty() {
            let fragile = fragile_cells(found.relaxation, &found.terms);
            accumulators.retain(|slot| !fragile[slot.index()]);
        }
        let (portables, input) = (Portables::new(&mut found), Input::new(&mut found));
        let liveness = Liveness::new(&found, &keyed, accumulators.first().copied());
        Ok(Self {
            interchangeable: interchangeable(&mut found),
            on_each_copy: moving_other_copies(&mut found),
            footprints: Footprints::new(&mut found, &keyed, &accumulators, &liveness),
            liveness,
            candidates: Candidates::new(&found, &portables),
            has_free_verbs: found
                .active
                .ones()
                .map(|id| &effects.operators[OperatorId::new(id)])
                .any(|operator| {
                    !operator.takes_turn
                        && matches!(operator.trigger, Trigger::Verb(..) | Trigger::Exit(..))
                }),
            tries_everything: found.time == Time::PassedByAnything,
            input,
            has_chance: found.has_chance,
            waiting: found.waiting(),
            keyed,
            accumulators,
            portables,
            at_most,
            values,
        })
    }

    /// Whether what it found also holds from another state, whose texts and lists are numbered
    /// as those of its own.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn holds_for(&self, state: &State) -> bool {
        self.values.iter().zip(0..).all(|(values, slot)| values.contains(state.get(Slot(slot))))
    }

    /// The cap on the states of one search. A state with a list in it costs far more.
    pub(crate) fn most_states(&self, pack: &Pack, limits: Limits) -> usize {
        limits.states.unwrap_or(if self.has_lists(pack) { 1_000_000 } else { 12_000_000 })
    }

    /// Whether the ways to leave things lying about are too many for any search to follow.
    pub(crate) fn is_large(&self) -> bool {
        const MOST_ARRANGEMENTS: f64 = 1e18;
        (self.portables.spots.len() as f64).powi(self.portables.count as i32) > MOST_ARRANGEMENTS
    }

    pub(crate) fn has_lists(&self, pack: &Pack) -> bool {
        self.keyed.iter().any(|&slot| pack.slots[slot].of.list)
    }
}
