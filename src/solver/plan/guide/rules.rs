//! A rule is one way through an operator, or through what the game does each turn: all the guards
//! on that way as one condition, and a change that it makes.

use super::condition::{Atom, Condition, ConditionId, Conditions};
use super::symbolic::Symbolic;
use crate::effects::Trigger;
use crate::solver::reduce::Values;
use crate::value::{EndingId, HashMap, HashSet, OperatorId, OrderedMap, Slot, Thing, Value};

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Action(OperatorId),
    /// Any turn that passes.
    Turn,
    /// Nothing but its condition, as with an ending's `when`.
    Itself,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rule {
    pub(super) cause: Cause,
    pub(super) condition: ConditionId,
}

/// What a rule does to a slot, other than set it to a constant.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Copy(Slot),
    Add(i64),
    SetToOneOf(Values),
}

/// The rules, by the slot that they change.
#[derive(Default)]
pub(super) struct Rules {
    pub(super) constants: HashMap<Slot, OrderedMap<Value, Vec<Rule>>>,
    pub(super) others: HashMap<Slot, Vec<(Rule, Change)>>,
}

impl Rules {
    fn setting(&self, slot: Slot, value: Value) -> impl Iterator<Item = Rule> {
        self.constants.get(&slot).and_then(|it| it.get(&value)).into_iter().flatten().copied()
    }

    pub(super) fn changes(&self, rule: Rule, slot: Slot) -> bool {
        let mut constants =
            self.constants.get(&slot).into_iter().flat_map(|it| it.values().flatten());
        let mut others = self.others.get(&slot).into_iter().flatten();
        constants.any(|own| own.cause == rule.cause)
            || others.any(|(own, _)| own.cause == rule.cause)
    }

    /// The rules that lose the game, or send the player to a room where it is lost whatever they do.
    pub(super) fn fatal(&self, symbolic: &Symbolic<'_, '_>) -> Vec<Rule> {
        let (pack, conditions) = (symbolic.relaxation.pack, &symbolic.conditions);
        let losses = pack.endings.ids().filter(|&id| !pack.is_win(id));
        let mut fatal: Vec<_> =
            losses.flat_map(|id| self.setting(Slot::ENDING, EndingId::stored(Some(id)))).collect();
        let deadly_room = |rule: &Rule| {
            let mut parts = conditions.conjuncts(rule.condition);
            parts.retain(|&part| !conditions.is_about_scene(part));
            let [only] = parts[..] else { return None };
            let Condition::Literal(Atom::Is(Slot::HERE, room), true) = conditions[only] else {
                return None;
            };
            (!matches!(rule.cause, Cause::Action(_))).then_some(room)
        };
        let rooms: Vec<_> = fatal.iter().filter_map(deadly_room).collect();
        fatal.extend(rooms.into_iter().flat_map(|room| self.setting(Slot::HERE, room)));
        fatal
    }

    /// Drops the other changes of a rule that loses the game, as no plan can use them.
    pub(super) fn forget_fatal_changes(&mut self, symbolic: &Symbolic<'_, '_>) {
        let fatal: HashSet<_> = self.fatal(symbolic).into_iter().collect();
        let others = self
            .constants
            .iter_mut()
            .filter(|(slot, _)| ![Slot::ENDING, Slot::HERE].contains(slot));
        for rules in others.flat_map(|(_, by_value)| by_value.values_mut()) {
            rules.retain(|rule| !fatal.contains(rule));
        }
    }

    /// If a turn's rule reads a flag that only actions set and every turn clears, the same rule as a
    /// part of each of those actions.
    pub(super) fn as_parts_of_actions(
        &self,
        rule: Rule,
        conditions: &mut Conditions,
    ) -> Option<Vec<Rule>> {
        if rule.cause != Cause::Turn {
            return None;
        }
        let mut parts = conditions.conjuncts(rule.condition);
        let setters = |part: ConditionId| {
            let Condition::Literal(Atom::Is(flag, Value::TRUE), true) = conditions[part] else {
                return None;
            };
            let always_clears = |rule: Rule| {
                let mut parts = conditions.conjuncts(rule.condition).into_iter();
                rule.cause == Cause::Turn
                    && parts.all(|other| other == part || conditions.is_about_scene(other))
            };
            let setters: Vec<_> = self.setting(flag, Value::TRUE).collect();
            let is_by_actions = setters.iter().all(|rule| matches!(rule.cause, Cause::Action(_)));
            (is_by_actions && self.setting(flag, false.into()).any(always_clears))
                .then_some(setters)
        };
        let found =
            parts.iter().enumerate().find_map(|(position, &part)| Some((position, setters(part)?)));
        let (position, setters) = found?;
        let merged = setters.into_iter().map(|setter| {
            parts[position] = setter.condition;
            Rule { condition: conditions.all(&parts), ..setter }
        });
        Some(merged.collect())
    }

    /// A verb with two items, such as `throw`, gives a way to put an item down for every other item
    /// in the game. None of those is kept where there is a plainer way, and else only a few.
    pub(super) fn prune(&mut self, symbolic: &Symbolic<'_, '_>) {
        const MOST_KEPT: usize = 3;
        let (conditions, relaxation) = (&symbolic.conditions, &symbolic.relaxation);
        for (&slot, rules) in &mut self.others {
            let Some(item) = relaxation.pack.layout.placed_by(slot) else { continue };
            let other_of = |(rule, change): &(Rule, Change)| {
                let (Cause::Action(operator), Change::Copy(Slot::HERE)) = (rule.cause, change)
                else {
                    return None;
                };
                let Trigger::Verb(invocation, _) = relaxation.effects.operators[operator].trigger
                else {
                    return None;
                };
                conditions.needs_held(rule.condition, item).then_some(invocation.other)
            };
            let mut quota = if rules.iter().any(|it| other_of(it) == Some(Thing::NOTHING)) {
                0
            } else {
                MOST_KEPT
            };
            rules.retain(|it| {
                let is_roundabout = other_of(it).is_some_and(|other| other != Thing::NOTHING);
                let is_kept = !is_roundabout || quota > 0;
                quota -= usize::from(is_roundabout && is_kept);
                is_kept
            });
        }
    }
}
