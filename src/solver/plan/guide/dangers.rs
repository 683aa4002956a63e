//! What the player needs before entering or acting in a room in which a turn can lose the game.

use super::build::Builder;
use super::condition::{Atom, Condition, ConditionId};
use super::graph::{Guide, NodeId};
use super::rules::Rule;
use crate::pack::Layout;
use crate::value::{Slot, Thing};

impl Builder<'_, '_, '_> {
    /// For a danger that needs the player to be near a fixed item, the room where that item now is.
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

    /// The parts of a danger that the player can do something about, without its countdowns. `None`
    /// if it has no countdown, or nothing else.
    fn without_countdown(&self, danger: ConditionId) -> Option<Vec<ConditionId>> {
        let symbolic = &*self.symbolic;
        let slot_of = |part: ConditionId| match symbolic.conditions[part] {
            Condition::Literal(Atom::Is(slot, _) | Atom::Reaches(slot, _), _) => Some(slot),
            _ => None,
        };
        let mut parts = symbolic.conditions.conjuncts(danger);
        parts.retain(|&part| !matches!(slot_of(part), Some(Slot::HERE | Slot::SCENE)));
        let (countdowns, causes): (Vec<_>, Vec<_>) = parts.into_iter().partition(|&part| {
            slot_of(part).is_some_and(|slot| symbolic.relaxation.pack.is_number_stat(slot))
        });
        (!countdowns.is_empty() && !causes.is_empty()).then_some(causes)
    }

    /// Whether a rule changes one of the causes of a danger.
    fn removes(&self, rule: Rule, causes: &[ConditionId]) -> bool {
        causes.iter().any(|&cause| match self.symbolic.conditions[cause] {
            Condition::Literal(Atom::Near(item), _) => {
                self.rules.changes(rule, Layout::place(item))
            }
            Condition::Literal(Atom::Is(slot, _), _) => self.rules.changes(rule, slot),
            _ => false,
        })
    }

    /// What it takes to act in a room: that no countdown is running there, unless this rule stops it.
    pub(super) fn has_time(&mut self, room: Thing, rule: Option<Rule>) -> NodeId {
        let dangers = self.dangers.get(&room).into_iter().flatten();
        let slow: Vec<_> = dangers
            .filter_map(|&danger| self.without_countdown(danger))
            .filter(|causes| !rule.is_some_and(|rule| self.removes(rule, causes)))
            .collect();
        let slow = slow.iter().map(|causes| self.symbolic.conditions.all(causes)).collect();
        self.escapes(room, slow)
    }

    fn escapes(&mut self, room: Thing, dangers: Vec<ConditionId>) -> NodeId {
        let conditions = &mut self.symbolic.conditions;
        let escapes: Vec<_> = dangers.into_iter().map(|it| conditions.negated(it)).collect();
        let is_safe = conditions.all(&escapes);
        let ways = vec![self.condition(is_safe, Some(room)), Guide::RISK];
        self.gate(ways, 1)
    }

    /// What it takes to enter a room: that nothing there is fatal at once.
    pub(super) fn is_safe(&mut self, room: Thing) -> NodeId {
        let mut dangers = self.dangers.get(&room).cloned().unwrap_or_default();
        dangers.retain(|&danger| self.without_countdown(danger).is_none());
        self.escapes(room, dangers)
    }
}
