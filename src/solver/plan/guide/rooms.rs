//! Ties a rule to the room that it runs in.
//!
//! A relaxed plan can stand in every room at once. So that a rule's conditions are met in one
//! place, each rule is tied to its room wherever that is known: "the dog is here", in a rule that
//! also needs the guard here, becomes "the dog is in the guard's room".

use super::build::Builder;
use super::condition::{Atom, Condition, ConditionId};
use super::rules::Rule;
use crate::pack::Layout;
use crate::solver::reduce::Values;
use crate::value::{Slot, Thing};

/// A rule that can run in more rooms than this is not built for each of them.
const MOST_ROOMS: usize = 6;

impl Builder<'_, '_, '_> {
    fn is_portable(&self, item: Thing) -> bool {
        self.symbolic.possible(Layout::place(item)).contains(Thing::PLAYER.value())
    }

    /// The few rooms in which a condition can hold, if it says that much.
    pub(super) fn rooms_of(&mut self, id: ConditionId) -> Option<Vec<Thing>> {
        let pack = self.symbolic.relaxation.pack;
        let rooms = match self.symbolic.conditions[id].clone() {
            Condition::Literal(Atom::Is(Slot::HERE, room), true) => {
                vec![Some(Thing::from_value(room)).filter(|&it| pack.is_room(it))?]
            }
            Condition::Literal(atom @ (Atom::Near(item) | Atom::InReach(item)), true) => {
                let Values::Set(places) = self.symbolic.possible(Layout::place(item)) else {
                    return None;
                };
                let places = places
                    .iter()
                    .copied()
                    .map(Thing::from_value)
                    .filter(|&it| it != Thing::NOTHING);
                let stays_out =
                    atom == Atom::Near(item) || places.clone().all(|place| pack.is_room(place));
                (stays_out && !pack.item(item).spans_rooms())
                    .then(|| places.filter(|&it| pack.is_room(it)).collect())?
            }
            Condition::All(parts) => {
                parts.iter().filter_map(|&part| self.rooms_of(part)).min_by_key(Vec::len)?
            }
            Condition::Any(parts) => {
                let mut all = parts
                    .iter()
                    .map(|&part| self.rooms_of(part))
                    .collect::<Option<Vec<_>>>()?
                    .concat();
                all.sort_unstable();
                all.dedup();
                all
            }
            Condition::Literal(..) | Condition::AtLeast(..) | Condition::Luck => return None,
        };
        (rooms.len() <= MOST_ROOMS).then_some(rooms)
    }

    /// The item that a condition wants the player to be with, wherever that is.
    fn companion(&self, id: ConditionId) -> Option<Thing> {
        self.symbolic.conditions.disjuncts(id).into_iter().find_map(|part| {
            match self.symbolic.conditions[part] {
                Condition::Literal(Atom::Near(item) | Atom::InReach(item), true) => Some(item),
                _ => None,
            }
        })
    }

    /// A rule's conditions, without the alternatives that its other conditions rule out. In no known
    /// room, the player can go to only one item, and must carry the others; and what must not be there
    /// must be apart from that one.
    pub(super) fn preconditions(&mut self, rule: Rule, room: Option<Thing>) -> Vec<ConditionId> {
        let mut parts = self.symbolic.conditions.conjuncts(rule.condition);
        let conditions = &self.symbolic.conditions;
        let literal = |part| {
            if let Condition::Literal(atom, holds) = conditions[part] {
                Some((atom, holds))
            } else {
                None
            }
        };
        // Each is compared with every part, and ruling out fewer only makes the guide more hopeful.
        let required: Vec<_> = parts.iter().filter_map(|&part| literal(part)).take(64).collect();
        let is_ruled_out = |(atom, holds): (Atom, bool)| {
            required.iter().any(|&(own, own_holds)| match (own, atom) {
                (Atom::Is(a, x), Atom::Is(b, y)) if a == b && x != y => own_holds && holds,
                _ => own == atom && own_holds != holds,
            })
        };
        let possible = |&part: &ConditionId| {
            let mut ways = conditions.disjuncts(part);
            ways.retain(|&way| !literal(way).is_some_and(is_ruled_out));
            ways
        };
        let ways: Vec<_> = parts.iter().map(possible).collect();
        parts = ways.iter().map(|ways| self.symbolic.conditions.any(ways)).collect();
        let conditions = &self.symbolic.conditions;
        parts.retain(|&part| match conditions[part] {
            Condition::Literal(Atom::InReach(item), true) => {
                !conditions.needs_held(rule.condition, item)
            }
            _ => true,
        });
        let companions = parts.iter().filter_map(|&part| self.companion(part));
        let main = companions.min_by_key(|&item| self.is_portable(item)).filter(|_| room.is_none());
        for part in &mut parts {
            if let (Condition::Literal(Atom::Near(unwanted), false), Some(main)) =
                (&self.symbolic.conditions[*part], main)
                && *unwanted != main
            {
                *part = self.symbolic.conditions.literal(Atom::Apart([main, *unwanted]), true);
            }
            let is_lying =
                matches!(self.symbolic.conditions[*part], Condition::Literal(Atom::Near(_), _));
            if let Some(item) =
                self.companion(*part).filter(|&it| main.is_some_and(|main| main != it))
                && self.is_portable(item)
                && !is_lying
            {
                *part = self.symbolic.conditions.literal(Atom::Has(item), true);
            }
        }
        parts
    }
}
