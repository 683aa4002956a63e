//! What the player needs before entering a room in which a turn can lose the game.

use super::build::Builder;
use super::condition::{Atom, Condition, ConditionId};
use super::graph::{Guide, NodeId};
use crate::value::{Slot, Thing};

impl Builder<'_, '_, '_> {
    /// The rooms that now hold the things which it is dangerous to be near, and which cannot be carried.
    pub(super) fn lairs(&self, danger: ConditionId) -> Vec<Thing> {
        let (conditions, relaxation) = (&self.symbolic.conditions, &self.symbolic.relaxation);
        let lair = |part| match conditions[part] {
            Condition::Literal(Atom::Near(item), true) if relaxation.pack.item(item).fixed => {
                Some(relaxation.origin.place(item))
            }
            _ => None,
        };
        conditions
            .conjuncts(danger)
            .into_iter()
            .filter_map(lair)
            .filter(|&it| relaxation.pack.is_room(it))
            .collect()
    }

    /// That a countdown has not run out yet is no escape, where there is some other.
    fn escape(&mut self, danger: ConditionId) -> ConditionId {
        let symbolic = &*self.symbolic;
        let is_lasting = |&part: &ConditionId| match symbolic.conditions[part] {
            Condition::Literal(Atom::Is(Slot::HERE | Slot::SCENE, _), _) => false,
            Condition::Literal(Atom::Is(slot, _) | Atom::Reaches(slot, _), _) => {
                !symbolic.relaxation.pack.is_number_stat(slot)
            }
            _ => true,
        };
        let lasting: Vec<_> =
            symbolic.conditions.conjuncts(danger).into_iter().filter(is_lasting).collect();
        let danger =
            if lasting.is_empty() { danger } else { self.symbolic.conditions.all(&lasting) };
        self.symbolic.conditions.negated(danger)
    }

    pub(super) fn is_safe(&mut self, room: Thing) -> NodeId {
        let dangers = self.dangers.get(&room).cloned().unwrap_or_default();
        let escapes: Vec<_> = dangers.into_iter().map(|danger| self.escape(danger)).collect();
        let is_safe = self.symbolic.conditions.all(&escapes);
        let ways = vec![self.condition(is_safe, Some(room)), Guide::RISK];
        self.gate(ways, 1)
    }
}
