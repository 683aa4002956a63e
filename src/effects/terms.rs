//! Stores each different term once, and folds what is already known.

use std::ops::Index;

use super::{Opaque, Term};
use crate::script::{Arithmetic, Comparison};
use crate::value::{Id, Number, OrderedSet, Slot, TermId, Thing, Value};

/// A term comes after all the terms inside it, so one pass in order can work out a fact about each.
#[derive(Debug)]
pub(crate) struct Terms {
    all: OrderedSet<Term>,
    /// For each term, whether it is certain neither to draw nor to fault.
    pure: Vec<bool>,
}

impl TermId {
    /// A value has no tag, so this is also 0, `nothing` and the empty list.
    pub(crate) const FALSE: Self = Self(0);
    /// This is also the player.
    pub(crate) const TRUE: Self = Self(1);
    /// Any value at all.
    pub(crate) const UNKNOWN: Self = Self(2);
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Self { all: OrderedSet::default(), pure: Vec::new() };
        terms.constant(Value::FALSE);
        terms.constant(Value::TRUE);
        terms.add(Term::Opaque(Opaque::Safe, Box::new([])));
        terms
    }
}

impl Index<TermId> for Terms {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.all[id.index()]
    }
}

impl Terms {
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = TermId> + use<> {
        (0..self.len()).map(TermId::new)
    }

    /// Whether working it out is certain neither to draw nor to fault, whatever it reads.
    pub(crate) fn is_pure(&self, term: TermId) -> bool {
        self.pure[term.index()]
    }

    pub(crate) fn value(&self, term: TermId) -> Option<Value> {
        if let Term::Constant(value) = self[term] { Some(value) } else { None }
    }

    pub(crate) fn thing(&self, term: TermId) -> Option<Thing> {
        self.value(term).map(Thing::from_value)
    }

    /// The slot and the constant, if the term asks whether the one equals the other.
    pub(crate) fn slot_equals(&self, term: TermId) -> Option<(Slot, Value)> {
        let Term::Compare(Comparison::Equal, [left, right]) = self[term] else { return None };
        let Term::Slot(slot) = self[left] else { return None };
        Some((slot, self.value(right)?))
    }

    /// Visits each simple condition that must have one value for `term` to be `wanted`.
    pub(crate) fn implied(&self, term: TermId, wanted: bool, visit: &mut impl FnMut(TermId, bool)) {
        match (&self[term], wanted) {
            (Term::Not(inner), _) => self.implied(*inner, !wanted, visit),
            (Term::All(parts), true) | (Term::Any(parts), false) => {
                // Only a few levels are looked into, as shared terms can nest exponentially.
                for &part in parts {
                    match self[part] {
                        Term::Not(inner) => visit(inner, !wanted),
                        _ => visit(part, wanted),
                    }
                }
            }
            _ => visit(term, wanted),
        }
    }

    /// The conditions that a term counts, if it holds only where all of them do.
    pub(crate) fn all_counted(&self, term: TermId) -> Option<&[TermId]> {
        let Term::Compare(Comparison::Equal | Comparison::GreaterOrEqual, [count, least]) =
            self[term]
        else {
            return None;
        };
        let Term::Count(conditions) = &self[count] else { return None };
        (self.value(least)? == Number::whole(conditions.len() as i64).value()).then_some(conditions)
    }

    /// Some terms and all those inside them, each once.
    pub(crate) fn inside(&self, outer: impl IntoIterator<Item = TermId>) -> OrderedSet<TermId> {
        let (mut found, mut done): (OrderedSet<_>, _) = (outer.into_iter().collect(), 0);
        while let Some(&term) = found.get_index(done) {
            found.extend(self[term].children());
            done += 1;
        }
        found
    }

    pub(super) fn add(&mut self, term: Term) -> TermId {
        let is_pure = !term.is_draw()
            && !matches!(
                term,
                Term::Arithmetic(..) | Term::Opaque(Opaque::MayFault | Opaque::Narration, _)
            )
            && term.children().all(|child| self.is_pure(child));
        let (index, is_new) = self.all.insert_full(term);
        if is_new {
            self.pure.push(is_pure);
        }
        TermId::new(index)
    }

    pub(super) fn constant(&mut self, value: Value) -> TermId {
        self.add(Term::Constant(value))
    }

    pub(super) fn opaque(&mut self, sort: Opaque, inputs: &[TermId]) -> TermId {
        let varying = inputs.iter().copied().filter(|&input| self.value(input).is_none());
        self.add(Term::Opaque(sort, varying.collect()))
    }

    pub(super) fn not(&mut self, term: TermId) -> TermId {
        match self[term] {
            Term::Constant(value) => self.constant((!value.is_true()).into()),
            Term::Not(inner) => inner,
            _ => self.add(Term::Not(term)),
        }
    }

    pub(super) fn all(&mut self, parts: &[TermId]) -> TermId {
        self.junction(parts, TermId::FALSE)
    }

    pub(super) fn any(&mut self, parts: &[TermId]) -> TermId {
        self.junction(parts, TermId::TRUE)
    }

    /// `decisive` is the value at which working out the parts stops.
    fn junction(&mut self, parts: &[TermId], decisive: TermId) -> TermId {
        const MOST_INLINED: usize = 16;
        let is_all = decisive == TermId::FALSE;
        let neutral = if is_all { TermId::TRUE } else { TermId::FALSE };
        let mut kept = Vec::new();
        for &part in parts.iter().filter(|&&part| part != neutral) {
            match (&self[part], is_all) {
                (Term::All(inner), true) | (Term::Any(inner), false)
                    if inner.len() <= MOST_INLINED =>
                {
                    kept.extend_from_slice(inner);
                }
                _ => kept.push(part),
            }
            if part == decisive {
                if kept.iter().all(|&earlier| self.is_pure(earlier)) {
                    return decisive;
                }
                break;
            }
        }
        match kept[..] {
            [] => neutral,
            [only] => only,
            _ if is_all => self.add(Term::All(kept.into())),
            _ => self.add(Term::Any(kept.into())),
        }
    }

    /// `!=` becomes "not `==`".
    pub(super) fn compare(&mut self, how: Comparison, left: TermId, right: TermId) -> TermId {
        match (self.value(left), self.value(right)) {
            (Some(left), Some(right)) => self.constant(how.holds(left, right).into()),
            (Some(_), None) => self.compare(how.mirrored(), right, left),
            _ if how == Comparison::NotEqual => {
                let equal = self.compare(Comparison::Equal, left, right);
                self.not(equal)
            }
            _ => self.add(Term::Compare(how, [left, right])),
        }
    }

    pub(super) fn equals(&mut self, term: TermId, value: Value) -> TermId {
        let value = self.constant(value);
        self.compare(Comparison::Equal, term, value)
    }

    pub(super) fn arithmetic(&mut self, how: Arithmetic, left: TermId, right: TermId) -> TermId {
        let known = self.value(left).zip(self.value(right));
        match known.and_then(|(left, right)| how.apply(left, right)) {
            Some(value) => self.constant(value),
            None => self.add(Term::Arithmetic(how, [left, right])),
        }
    }

    pub(super) fn select(&mut self, condition: TermId, yes: TermId, no: TermId) -> TermId {
        match self.value(condition) {
            Some(value) if value.is_true() => yes,
            Some(_) => no,
            None => self.add(Term::Select([condition, yes, no])),
        }
    }

    pub(super) fn count(&mut self, conditions: impl IntoIterator<Item = TermId>) -> TermId {
        let open: Box<[_]> = conditions.into_iter().filter(|&it| it != TermId::FALSE).collect();
        if open.iter().all(|&condition| condition == TermId::TRUE) {
            self.constant(Number::whole(open.len() as i64).value())
        } else {
            self.add(Term::Count(open))
        }
    }

    /// `value`, without losing the draws and faults of what was worked out before it.
    pub(super) fn after(&mut self, earlier: &[TermId], value: TermId) -> TermId {
        let impure: Vec<_> = earlier.iter().copied().filter(|&it| !self.is_pure(it)).collect();
        if impure.is_empty() {
            return value;
        }
        let first = self.opaque(Opaque::Safe, &impure);
        self.add(Term::Then([first, value]))
    }
}
