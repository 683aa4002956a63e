//! Symbolic evaluation: a term as conditions on the state in which a step begins.
//!
//! What the guide cannot express is taken to be whatever is wanted.

use smallvec::{SmallVec, smallvec};

use super::condition::{Atom, ConditionId, Conditions, is_calculable};
use crate::effects::{Target, Term, Terms};
use crate::pack::{Flag, Layout};
use crate::script::{Arithmetic, Comparison};
use crate::solver::reduce::{Relaxation, Values};
use crate::value::{Base, HashMap, Id, Number, Slot, TermId, Thing, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Constant(Value),
    /// What a slot held when the step began, plus a constant.
    Slot(Slot, i64),
    Unknown,
}

/// What a term may be, each under its condition.
pub(super) type Cases = SmallVec<[(ConditionId, Symbol); 1]>;

/// A number with no more values than this is followed value by value. Any other is a counter.
const MOST_ENUMERATED: usize = 12;
const MOST_CASES: usize = 300;

pub(super) struct Symbolic<'r, 'a> {
    pub(super) relaxation: &'r mut Relaxation<'a>,
    pub(super) terms: &'a Terms,
    pub(super) conditions: Conditions,
    /// What variables and numbers have been set to on the way here, the latest last.
    pub(super) assigned: Vec<(Target, Cases)>,
    /// Counts down. At 0 nothing more is looked into.
    pub(super) work_left: usize,
    /// For each term, whether it reads something that `assigned` can hold.
    is_local: Vec<bool>,
    memo: HashMap<(TermId, bool), ConditionId>,
}

impl<'r, 'a> Symbolic<'r, 'a> {
    pub(super) fn new(relaxation: &'r mut Relaxation<'a>, work: usize) -> Self {
        let (pack, terms) = (relaxation.pack, &relaxation.effects.terms);
        let mut is_local: Vec<bool> = Vec::with_capacity(terms.len());
        for id in terms.ids() {
            is_local.push(match terms[id] {
                Term::Slot(slot) => pack.is_number_stat(slot),
                Term::Variable(_) => true,
                ref term => term.children().any(|child| is_local[child.index()]),
            });
        }
        Self {
            relaxation,
            terms,
            conditions: Conditions::default(),
            assigned: Vec::new(),
            work_left: work,
            is_local,
            memo: HashMap::new(),
        }
    }

    pub(super) fn possible(&self, slot: Slot) -> &Values {
        &self.relaxation.cells()[slot.index()]
    }

    pub(super) fn is_counter(&self, slot: Slot) -> bool {
        let of = self.relaxation.pack.slots[slot].of;
        let is_few =
            matches!(self.possible(slot), Values::Set(all) if all.len() <= MOST_ENUMERATED);
        of.base == Base::Number
            && !of.list
            && !is_few
            && slot != Slot::SCENE
            && slot != Slot::ENDING
    }

    pub(super) fn is(&mut self, slot: Slot, value: Value, wanted: bool) -> ConditionId {
        match self.possible(slot) {
            possible if !possible.contains(value) => ConditionId::of(!wanted),
            possible if possible.is_single() => ConditionId::of(wanted),
            _ if self.relaxation.pack.slots[slot].of == Type::CONDITION => {
                self.conditions.literal(Atom::Is(slot, (value.is_true() == wanted).into()), true)
            }
            _ => self.conditions.literal(Atom::Is(slot, value), wanted),
        }
    }

    /// The condition under which a term is true, or is false.
    pub(super) fn condition(&mut self, term: TermId, wanted: bool) -> ConditionId {
        let is_shared = !self.is_local[term.index()] || self.assigned.is_empty();
        if let Some(&known) = self.memo.get(&(term, wanted)).filter(|_| is_shared) {
            return known;
        }
        let values = self.relaxation.values(term);
        self.work_left = self.work_left.saturating_sub(1);
        let condition = match (values.may_hold(), values.may_fail()) {
            (true, true) if self.work_left == 0 => ConditionId::TRUE,
            (true, true) => self.take_apart(term, wanted),
            (may_hold, may_fail) => ConditionId::of(if wanted { may_hold } else { may_fail }),
        };
        if is_shared {
            self.memo.insert((term, wanted), condition);
        }
        condition
    }

    fn take_apart(&mut self, id: TermId, wanted: bool) -> ConditionId {
        match self.terms[id] {
            Term::Not(inner) => self.condition(inner, !wanted),
            Term::Then([_, inner]) => self.condition(inner, wanted),
            Term::All(ref parts) | Term::Any(ref parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|&part| self.condition(part, wanted)).collect();
                self.conditions.junction(&parts, matches!(self.terms[id], Term::All(_)) == wanted)
            }
            Term::Select([test, yes, no]) => {
                let arms = [(true, yes), (false, no)].map(|(holds, value)| {
                    let parts = [self.condition(test, holds), self.condition(value, wanted)];
                    self.conditions.all(&parts)
                });
                self.conditions.any(&arms)
            }
            Term::Compare(how, [left, right]) => self.comparison(id, how, [left, right], wanted),
            Term::Within([inner, outer]) => {
                self.for_cases(inner, |this, inner| match (inner, this.terms.thing(outer)) {
                    (Symbol::Constant(item), Some(outer))
                        if this.relaxation.pack.is_item(Thing::from_value(item)) =>
                    {
                        let item = Thing::from_value(item);
                        if outer == Thing::PLAYER && !this.relaxation.holders(item).is_empty() {
                            this.conditions.literal(Atom::Has(item), wanted)
                        } else {
                            this.is(Layout::place(item), outer.value(), wanted)
                        }
                    }
                    _ => ConditionId::TRUE,
                })
            }
            Term::InReach(item) if wanted => self.conditions.literal(Atom::InReach(item), true),
            Term::InView(item) if wanted => {
                let nest = self.relaxation.nest(item, |_, _| true);
                if nest[1..].iter().any(|&holder| self.relaxation.pack.item(holder).transparent) {
                    ConditionId::TRUE
                } else {
                    self.conditions.literal(Atom::InReach(item), true)
                }
            }
            Term::LightIn(_) if wanted => self.has_light(),
            Term::Chance(_) if wanted => ConditionId::LUCK,
            Term::Slot(_) | Term::Variable(_) | Term::Property(..) => {
                self.for_cases(id, |this, symbol| match symbol {
                    Symbol::Constant(value) => ConditionId::of(value.is_true() == wanted),
                    Symbol::Slot(slot, _) => this.is(slot, Value::TRUE, wanted),
                    Symbol::Unknown => ConditionId::TRUE,
                })
            }
            _ => ConditionId::TRUE,
        }
    }

    /// Whether something that shines is carried, or lies where the player is.
    pub(super) fn has_light(&mut self) -> ConditionId {
        let pack = self.relaxation.pack;
        let lights = self.relaxation.lights().into_iter().map(|light| {
            let is_carried = self.conditions.literal(Atom::Has(light), true);
            let is_near = self.conditions.literal(Atom::Near(light), true);
            let parts = [
                self.is(pack.layout.flag(Flag::Light, light), Value::TRUE, true),
                pack.item(light)
                    .switch
                    .map_or(ConditionId::TRUE, |on| self.is(on, Value::TRUE, true)),
                self.conditions.any(&[is_carried, is_near]),
            ];
            self.conditions.all(&parts)
        });
        let lights: Vec<_> = lights.collect();
        self.conditions.any(&lights)
    }

    fn for_cases(
        &mut self,
        term: TermId,
        mut of: impl FnMut(&mut Self, Symbol) -> ConditionId,
    ) -> ConditionId {
        let cases = self.cases(term).into_iter().map(|(guard, symbol)| {
            let parts = [guard, of(self, symbol)];
            self.conditions.all(&parts)
        });
        let cases: Vec<_> = cases.collect();
        self.conditions.any(&cases)
    }

    fn comparison(
        &mut self,
        id: TermId,
        how: Comparison,
        [left, right]: [TermId; 2],
        wanted: bool,
    ) -> ConditionId {
        let how = if wanted { how } else { how.negated() };
        if let (Term::Count(members), Some(count)) = (&self.terms[left], self.terms.value(right)) {
            return self.count(members, how, count.number());
        }
        self.for_cases(left, |this, left| {
            this.for_cases(right, |this, right| {
                this.compare(how, left, right).unwrap_or_else(|| {
                    if is_calculable(this.terms, id) {
                        this.conditions.literal(Atom::Holds(id), wanted)
                    } else {
                        ConditionId::TRUE
                    }
                })
            })
        })
    }

    /// `count(kind) >= n` is n of the members' conditions, and `< n` so many of their negations.
    fn count(&mut self, members: &[TermId], how: Comparison, count: Number) -> ConditionId {
        let [floor, ceiling] = [count.floor(), count.ceil()].map(|it| it.as_whole().unwrap_or(0));
        let mut bound = |count: i64, is_least: bool| {
            let parts: Vec<_> =
                members.iter().map(|&member| self.condition(member, is_least)).collect();
            self.conditions
                .at_least(if is_least { count } else { members.len() as i64 - count }, &parts)
        };
        let (parts, is_all) = match how {
            Comparison::GreaterOrEqual => return bound(ceiling, true),
            Comparison::Greater => return bound(floor + 1, true),
            Comparison::LessOrEqual => return bound(floor, false),
            Comparison::Less => return bound(ceiling - 1, false),
            Comparison::Equal => ([bound(ceiling, true), bound(floor, false)], true),
            Comparison::NotEqual => ([bound(floor + 1, true), bound(ceiling - 1, false)], false),
        };
        self.conditions.junction(&parts, is_all)
    }

    /// `None` if the guide has no atom for it.
    fn compare(&mut self, how: Comparison, left: Symbol, right: Symbol) -> Option<ConditionId> {
        let is_equal = how == Comparison::Equal;
        Some(match (left, right) {
            (Symbol::Constant(left), Symbol::Constant(right)) => {
                ConditionId::of(how.holds(left, right))
            }
            (Symbol::Slot(a, x), Symbol::Slot(b, y)) if a == b => {
                ConditionId::of(how.holds(Value(x), Value(y)))
            }
            (Symbol::Constant(_) | Symbol::Slot(Slot::HERE, _), Symbol::Slot(..)) => {
                return self.compare(how.mirrored(), right, left);
            }
            (Symbol::Slot(slot, offset), Symbol::Constant(value)) if self.is_counter(slot) => {
                let value = value.0.saturating_sub(offset);
                let mut reaches = |least: i64, holds| {
                    self.conditions.literal(Atom::Reaches(slot, Value(least)), holds)
                };
                let parts = match how {
                    Comparison::GreaterOrEqual => return Some(reaches(value, true)),
                    Comparison::Greater => return Some(reaches(value + 1, true)),
                    Comparison::LessOrEqual => return Some(reaches(value + 1, false)),
                    Comparison::Less => return Some(reaches(value, false)),
                    Comparison::Equal | Comparison::NotEqual => {
                        [reaches(value, is_equal), reaches(value + 1, !is_equal)]
                    }
                };
                // The two bounds could each be met by a rule that misses the value itself.
                let exact = if is_equal {
                    self.conditions.literal(Atom::Is(slot, Value(value)), true)
                } else {
                    parts[0]
                };
                self.conditions.junction(&[parts[0], parts[1], exact], is_equal)
            }
            (Symbol::Slot(slot, _), Symbol::Constant(value)) => self.is(slot, value, is_equal),
            (Symbol::Slot(slot, _), Symbol::Slot(Slot::HERE, _)) => {
                let item = self.relaxation.pack.layout.placed_by(slot)?;
                self.conditions.literal(Atom::Near(item), is_equal)
            }
            (Symbol::Slot(a, 0), Symbol::Slot(b, 0))
                if is_equal && self.relaxation.pack.slots[a].of.base != Base::Number =>
            {
                let Values::Set(values) = self.possible(a).clone() else { return None };
                let both = values.into_iter().take(MOST_CASES).map(|value| {
                    let parts = [self.is(a, value, true), self.is(b, value, true)];
                    self.conditions.all(&parts)
                });
                let both: Vec<_> = both.collect();
                self.conditions.any(&both)
            }
            _ => return None,
        })
    }

    /// What a slot or variable holds here, in terms of the state in which the step began.
    pub(super) fn held(&mut self, target: Target) -> Cases {
        if let Some((_, cases)) = self.assigned.iter().rfind(|(own, _)| *own == target) {
            return cases.clone();
        }
        let Target::Slot(slot) = target else { return unknown() };
        let is_number =
            self.relaxation.pack.slots[slot].of.base == Base::Number && slot != Slot::SCENE;
        match self.possible(slot).clone() {
            Values::Set(all) if all.len() == 1 || is_number && !self.is_counter(slot) => all
                .into_iter()
                .map(|value| (self.is(slot, value, true), Symbol::Constant(value)))
                .collect(),
            _ => smallvec![(ConditionId::TRUE, Symbol::Slot(slot, 0))],
        }
    }

    /// The same as [`cases`](Self::cases), with a slot's values spelt out.
    pub(super) fn things(&mut self, term: TermId) -> Vec<(ConditionId, Thing)> {
        let mut things = Vec::new();
        for (guard, symbol) in self.cases(term) {
            match symbol {
                Symbol::Constant(value) => things.push((guard, Thing::from_value(value))),
                Symbol::Slot(slot, _) => {
                    for thing in
                        self.relaxation.things(self.possible(slot)).into_iter().take(MOST_CASES)
                    {
                        let parts = [guard, self.is(slot, thing.value(), true)];
                        things.push((self.conditions.all(&parts), thing));
                    }
                }
                Symbol::Unknown => {}
            }
        }
        things
    }

    pub(super) fn cases(&mut self, id: TermId) -> Cases {
        let pack = self.relaxation.pack;
        self.work_left = self.work_left.saturating_sub(1);
        let mut cases = match self.terms[id] {
            _ if self.work_left == 0 => unknown(),
            Term::Constant(value) => smallvec![(ConditionId::TRUE, Symbol::Constant(value))],
            Term::Slot(slot) => self.held(Target::Slot(slot)),
            Term::Variable(variable) => self.held(Target::Variable(variable)),
            Term::Then([_, value]) => self.cases(value),
            Term::Property(property, thing) => {
                let mut all = Cases::new();
                for (guard, thing) in self.things(thing) {
                    let default = smallvec![(
                        ConditionId::TRUE,
                        Symbol::Constant(pack.properties[property].default())
                    )];
                    let own = pack
                        .property_slot(property, thing)
                        .map_or(default, |it| self.held(Target::Slot(it)));
                    all.extend(self.under(guard, own));
                }
                all
            }
            Term::Select(_) => self.selected(id),
            Term::Arithmetic(operator, [left, right]) => {
                let (left, right, mut all) = (self.cases(left), self.cases(right), Cases::new());
                for &(guard, left) in left.iter().filter(|_| left.len() * right.len() <= MOST_CASES)
                {
                    let results =
                        right.iter().map(|&(own, right)| (own, calculate(operator, left, right)));
                    all.extend(self.under(guard, results.collect()));
                }
                all
            }
            Term::Not(_)
            | Term::All(_)
            | Term::Any(_)
            | Term::Compare(..)
            | Term::Within(_)
            | Term::Chance(_) => [true, false]
                .map(|it| (self.condition(id, it), Symbol::Constant(it.into())))
                .into_iter()
                .collect(),
            Term::Draw(_) | Term::Random(_) => match self.relaxation.values(id) {
                Values::Set(all) if all.len() <= 32 => {
                    all.iter().map(|&it| (ConditionId::LUCK, Symbol::Constant(it))).collect()
                }
                _ => smallvec![(ConditionId::LUCK, Symbol::Unknown)],
            },
            _ => unknown(),
        };
        cases.retain(|(guard, _)| *guard != ConditionId::FALSE);
        if cases.is_empty() || cases.len() > MOST_CASES { unknown() } else { cases }
    }

    /// Follows a chain of `else if` in a loop, as it can be thousands long.
    fn selected(&mut self, mut id: TermId) -> Cases {
        let (mut all, mut reached) = (Cases::new(), ConditionId::TRUE);
        while let Term::Select([test, yes, no]) = self.terms[id] {
            let [holds, fails] = [true, false].map(|wanted| {
                let parts = [reached, self.condition(test, wanted)];
                self.conditions.all(&parts)
            });
            let own = self.cases(yes);
            all.extend(self.under(holds, own));
            if all.len() > MOST_CASES {
                return unknown();
            }
            (id, reached) = (no, fails);
        }
        let last = self.cases(id);
        all.extend(self.under(reached, last));
        all
    }

    fn under(&mut self, guard: ConditionId, cases: Cases) -> Cases {
        cases
            .into_iter()
            .map(|(own, symbol)| (self.conditions.all(&[guard, own]), symbol))
            .collect()
    }
}

fn unknown() -> Cases {
    smallvec![(ConditionId::TRUE, Symbol::Unknown)]
}

fn calculate(operator: Arithmetic, left: Symbol, right: Symbol) -> Symbol {
    match (operator, left, right) {
        (_, Symbol::Constant(left), Symbol::Constant(right)) => {
            operator.apply(left, right).map_or(Symbol::Unknown, Symbol::Constant)
        }
        (
            Arithmetic::Add | Arithmetic::Subtract,
            Symbol::Slot(slot, offset),
            Symbol::Constant(value),
        ) => operator
            .apply(Value(offset), value)
            .map_or(Symbol::Unknown, |sum| Symbol::Slot(slot, sum.0)),
        _ => Symbol::Unknown,
    }
}
