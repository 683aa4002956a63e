//! The values that a term may have.

use super::Relaxation;
use crate::effects::{Opaque, Term};
use crate::game::Sense;
use crate::pack::{Flag, Layout};
use crate::script::Rounding;
use crate::solver::reduce::values::Values;
use crate::value::{Id, Number, Slot, TermId, Thing, Value, limits};

impl Relaxation<'_> {
    pub(crate) fn values(&mut self, id: TermId) -> Values {
        self.work += 1;
        if self.memo[id.index()].0 != self.run {
            self.memo[id.index()] = (self.run, self.work_out(id));
        }
        self.memo[id.index()].1.clone()
    }

    fn work_out(&mut self, id: TermId) -> Values {
        let (pack, terms) = (self.pack, &self.effects.terms);
        if let Some((slot @ (Slot::HERE | Slot::SCENE), value)) = terms.slot_equals(id) {
            let may_hold = self.may_be_at(slot, value);
            let is_certain = may_hold && self.cells[slot.index()].is_single();
            if is_certain {
                self.read(slot.index());
            }
            return Values::condition(!is_certain, may_hold);
        }
        match terms[id] {
            Term::Constant(value) => Values::one(value),
            Term::Slot(slot) => self.read(slot.index()).clone(),
            Term::Variable(variable) => self.read(self.cell_of(variable)).clone(),
            Term::Property(property, thing) => {
                self.things_of(thing).into_iter().fold(Values::none(), |all, thing| {
                    match pack.property_slot(property, thing) {
                        Some(slot) => all.union(self.read(slot.index())),
                        None => all.union(&Values::one(pack.properties[property].default())),
                    }
                })
            }
            Term::Not(inner) => {
                let inner = self.values(inner);
                Values::condition(inner.may_hold(), inner.may_fail())
            }
            Term::All(ref parts) => {
                let (decided, undecided) = self.in_turn(parts, Values::may_fail, Values::may_hold);
                Values::condition(decided, undecided)
            }
            Term::Any(ref parts) => {
                let (decided, undecided) = self.in_turn(parts, Values::may_hold, Values::may_fail);
                Values::condition(undecided, decided)
            }
            Term::Compare(how, [left, right]) => {
                self.values(left).compare(how, &self.values(right))
            }
            Term::Arithmetic(operator, [left, right]) => {
                self.values(left).calculate(operator, &self.values(right))
            }
            Term::Select(_) => self.selected(id),
            Term::Round(rounding, inner) => rounded(rounding, self.values(inner)),
            Term::Count(ref conditions) => {
                let (mut least, mut most) = (0, 0);
                for &condition in conditions {
                    let holds = self.values(condition);
                    least += i64::from(!holds.may_fail() && holds.may_hold());
                    most += i64::from(holds.may_hold());
                }
                Values::whole_numbers(Number::whole(least).value(), Number::whole(most).value())
            }
            Term::Answer([low, high]) | Term::Random([low, high]) => {
                match self.values(low).ends().zip(self.values(high).ends()) {
                    Some(((low, _), (_, high))) => Values::whole_numbers(low, high),
                    None => Values::none(),
                }
            }
            Term::Within([inner, outer]) => {
                let outer = self.values(outer);
                let (mut may_fail, mut may_hold) = (false, false);
                for thing in self.things_of(inner) {
                    let is_certain = pack.is_item(thing)
                        && outer.is_single()
                        && *self.read(Layout::place(thing).index()) == outer;
                    may_fail |= !is_certain;
                    may_hold = may_hold || self.may_be_within(thing, &outer);
                }
                Values::condition(may_fail, may_hold)
            }
            Term::InReach(item) => Values::condition(true, self.may_be_in_reach(item)),
            Term::InView(item) => Values::condition(true, self.may_sense(item, Sense::Sight)),
            Term::LockedIn(item) => Values::condition(true, self.may_be_locked_in(item)),
            Term::Member(list) | Term::Draw(list) => self.members(list),
            Term::Then([_, value]) => self.values(value),
            Term::SameText(_)
            | Term::Mentions(_)
            | Term::HasLight
            | Term::LightIn(_)
            | Term::Chance(_)
            | Term::Opaque(Opaque::SameLetters, _) => Values::condition(true, true),
            Term::Opaque(Opaque::Length | Opaque::Position, _) => {
                let most = limits::LIST_LENGTH.max(pack.layout.items) as i64;
                Values::Interval(Value::ZERO, Number::whole(most).value())
            }
            Term::TypedNumber
            | Term::TypedText
            | Term::Contents(_)
            | Term::Filtered(_)
            | Term::Opaque(
                Opaque::NumberIn
                | Opaque::Rounds
                | Opaque::Safe
                | Opaque::MayFault
                | Opaque::Narration
                | Opaque::Text,
                _,
            ) => Values::ANY,
        }
    }

    fn may_be_locked_in(&mut self, item: Thing) -> bool {
        let mut holders = self.nest(item, |_, _| true).into_iter().skip(1);
        let layout = self.pack.layout;
        holders.any(|holder| self.read(layout.flag(Flag::Locked, holder).index()).may_hold())
    }

    /// Whether some part may decide an `All` or an `Any`, and whether all may leave it undecided.
    fn in_turn(
        &mut self,
        parts: &[TermId],
        decides: fn(&Values) -> bool,
        goes_on: fn(&Values) -> bool,
    ) -> (bool, bool) {
        let mut may_stop = false;
        for &part in parts {
            let values = self.values(part);
            may_stop |= decides(&values);
            if !goes_on(&values) {
                return (may_stop, false);
            }
        }
        (may_stop, true)
    }

    /// Follows a chain of `else if` in a loop, as it can be thousands long.
    fn selected(&mut self, mut id: TermId) -> Values {
        let mut all = Values::none();
        while let Term::Select([condition, yes, no]) = self.effects.terms[id] {
            let holds = self.values(condition);
            if holds.may_hold() {
                all = all.union(&self.values(yes));
            }
            if !holds.may_fail() {
                return all;
            }
            id = no;
        }
        all.union(&self.values(id))
    }

    fn members(&mut self, list: TermId) -> Values {
        match self.effects.terms[list] {
            Term::Filtered(ref members) => {
                let possible =
                    members.iter().filter(|(_, is_there)| self.values(*is_there).may_hold());
                Values::of(possible.map(|&(member, _)| member).collect::<Vec<_>>())
            }
            Term::Contents(place) => {
                Values::of(self.may_be_in(place).into_iter().map(Thing::value))
            }
            _ => match self.values(list) {
                Values::Set(lists) => Values::of(
                    lists.iter().flat_map(|&it| self.origin.heap.list(it).iter().copied()),
                ),
                Values::Interval(..) => Values::ANY,
            },
        }
    }
}

fn rounded(rounding: Rounding, values: Values) -> Values {
    match values {
        Values::Set(all) => Values::of(all.into_iter().map(|value| rounding.apply(value))),
        Values::Interval(..) if rounding == Rounding::Abs => {
            Values::Interval(Value::ZERO, Value::MAX)
        }
        Values::Interval(low, high) => {
            let [low, high] = [low, high].map(|end| match end {
                Value::MIN | Value::MAX => end,
                _ => rounding.apply(end),
            });
            Values::Interval(low, high)
        }
    }
}
