//! Conditions in negation normal form, over the few kinds of fact that the guide reasons about.

use std::ops::Index;

use crate::effects::{Term, Terms};
use crate::game::{State, World};
use crate::pack::{Layout, Pack};
use crate::value::{OrderedSet, Slot, TermId, Thing, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Atom {
    Is(Slot, Value),
    /// A counter holds at least this much.
    Reaches(Slot, Value),
    /// The item lies in the room that the player is in.
    Near(Thing),
    /// Two items are in different places.
    Apart([Thing; 2]),
    Has(Thing),
    InReach(Thing),
    /// A comparison of sums, which the guide can test but not take apart.
    Holds(TermId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ConditionId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Condition {
    /// The atom has this truth value.
    Literal(Atom, bool),
    All(Box<[ConditionId]>),
    Any(Box<[ConditionId]>),
    AtLeast(usize, Box<[ConditionId]>),
    /// A draw must come out one particular way.
    Luck,
}

/// Stores each different condition once.
#[derive(Debug)]
pub(super) struct Conditions(OrderedSet<Condition>);

impl ConditionId {
    pub(super) const TRUE: Self = Self(0);
    pub(super) const FALSE: Self = Self(1);
    pub(super) const LUCK: Self = Self(2);

    pub(super) fn of(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}

impl Default for Conditions {
    fn default() -> Self {
        let first = [Condition::All(Box::new([])), Condition::Any(Box::new([])), Condition::Luck];
        Self(first.into_iter().collect())
    }
}

impl Index<ConditionId> for Conditions {
    type Output = Condition;

    fn index(&self, id: ConditionId) -> &Condition {
        &self.0[id.0 as usize]
    }
}

impl Conditions {
    fn add(&mut self, condition: Condition) -> ConditionId {
        ConditionId(self.0.insert_full(condition).0 as u32)
    }

    pub(super) fn literal(&mut self, atom: Atom, holds: bool) -> ConditionId {
        self.add(Condition::Literal(atom, holds))
    }

    pub(super) fn all(&mut self, parts: &[ConditionId]) -> ConditionId {
        self.junction(parts, true)
    }

    pub(super) fn any(&mut self, parts: &[ConditionId]) -> ConditionId {
        self.junction(parts, false)
    }

    pub(super) fn junction(&mut self, parts: &[ConditionId], is_all: bool) -> ConditionId {
        let mut flat = Vec::new();
        for &part in parts {
            match (&self[part], is_all) {
                _ if part == ConditionId::of(!is_all) => return part,
                (Condition::All(inner), true) | (Condition::Any(inner), false) => {
                    flat.extend(inner);
                }
                _ => flat.push(part),
            }
        }
        flat.sort_unstable();
        flat.dedup();
        match flat[..] {
            [only] => only,
            _ if is_all => self.add(Condition::All(flat.into())),
            _ => self.add(Condition::Any(flat.into())),
        }
    }

    pub(super) fn at_least(&mut self, count: i64, parts: &[ConditionId]) -> ConditionId {
        let count = count - parts.iter().filter(|&&part| part == ConditionId::TRUE).count() as i64;
        let open: Box<[_]> =
            parts.iter().copied().filter(|&part| part > ConditionId::FALSE).collect();
        match usize::try_from(count) {
            Ok(0) | Err(_) => ConditionId::TRUE,
            Ok(1) => self.any(&open),
            Ok(count) if count > open.len() => ConditionId::FALSE,
            Ok(count) if count == open.len() => self.all(&open),
            Ok(count) => self.add(Condition::AtLeast(count, open)),
        }
    }

    /// A draw is taken to fail whenever that is wanted.
    pub(super) fn negated(&mut self, id: ConditionId) -> ConditionId {
        let (parts, needed) = match self[id].clone() {
            Condition::Luck | Condition::Literal(Atom::InReach(_), _) => return ConditionId::TRUE,
            Condition::Literal(atom, holds) => return self.literal(atom, !holds),
            Condition::All(parts) => (parts.clone(), parts.len()),
            Condition::Any(parts) => (parts, 1),
            Condition::AtLeast(needed, parts) => (parts, needed),
        };
        let parts: Vec<_> = parts.iter().map(|&part| self.negated(part)).collect();
        self.at_least((parts.len() + 1 - needed) as i64, &parts)
    }

    /// The parts of an `All`, or else the condition itself.
    pub(super) fn conjuncts(&self, id: ConditionId) -> Vec<ConditionId> {
        if let Condition::All(parts) = &self[id] { parts.to_vec() } else { vec![id] }
    }

    /// Whether a guard only asks which scene the game is in, as every turn's rules do.
    pub(super) fn is_about_scene(&self, id: ConditionId) -> bool {
        matches!(self[id], Condition::Literal(Atom::Is(Slot::SCENE, _), _))
    }

    /// Whether a condition holds only while an item is carried.
    pub(super) fn needs_held(&self, id: ConditionId, item: Thing) -> bool {
        let held = [Atom::Has(item), Atom::Is(Layout::place(item), Thing::PLAYER.value())];
        let is_held = |part| held.iter().any(|&atom| self[part] == Condition::Literal(atom, true));
        self.conjuncts(id).into_iter().any(is_held)
    }

    /// The parts of an `Any`, or else the condition itself.
    pub(super) fn disjuncts(&self, id: ConditionId) -> Vec<ConditionId> {
        if let Condition::Any(parts) = &self[id] { parts.to_vec() } else { vec![id] }
    }
}

impl Atom {
    /// `None` for the atoms about the player's surroundings, which the guide reaches through rooms.
    #[inline]
    pub(super) fn holds(self, pack: &Pack, terms: &Terms, state: &State) -> Option<bool> {
        match self {
            Self::Is(slot, value) => Some(state.get(slot) == value),
            Self::Reaches(slot, value) => Some(state.get(slot) >= value),
            Self::Apart([one, other]) => Some(state.place(one) != state.place(other)),
            Self::Has(item) => Some(World { pack, state }.has(item)),
            Self::Holds(term) => calculate(terms, term, state).map(Value::is_true),
            Self::Near(_) | Self::InReach(_) => None,
        }
    }
}

/// Whether a term is only arithmetic on slots, and small enough to work out in every state.
pub(super) fn is_calculable(terms: &Terms, term: TermId) -> bool {
    const MOST_TERMS: usize = 16;
    let inside = terms.inside([term]);
    let is_plain = |&id: &TermId| {
        matches!(
            terms[id],
            Term::Constant(_)
                | Term::Slot(_)
                | Term::Arithmetic(..)
                | Term::Round(..)
                | Term::Compare(..)
        )
    };
    inside.len() <= MOST_TERMS && inside.iter().all(is_plain)
}

fn calculate(terms: &Terms, term: TermId, state: &State) -> Option<Value> {
    let of = |term| calculate(terms, term, state);
    match terms[term] {
        Term::Constant(value) => Some(value),
        Term::Slot(slot) => Some(state.get(slot)),
        Term::Arithmetic(operator, [left, right]) => operator.apply(of(left)?, of(right)?),
        Term::Round(rounding, inner) => Some(rounding.apply(of(inner)?)),
        Term::Compare(how, [left, right]) => Some(how.holds(of(left)?, of(right)?).into()),
        _ => None,
    }
}
