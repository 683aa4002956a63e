//! Lowers the functions on lists. A list whose possible members are known is spelt out, so that a
//! goal such as "all fifteen treasures are at home" becomes one condition for each.

use super::lowering::{Context, Lowering};
use crate::effects::{Opaque, Term};
use crate::script::{Comparison, Expr, ListFunction};
use crate::value::{Base, Number, Register, TermId, Thing, Value};

/// The longest list that a filter is spelt out for.
const MOST_MEMBERS: usize = 512;

impl Lowering<'_> {
    /// Each value that a list may hold, in order, with the condition under which it does.
    pub(super) fn members(&mut self, list: TermId) -> Option<Vec<(Value, TermId)>> {
        if self.as_written {
            return None;
        }
        let pack = self.pack;
        let members: Vec<_> = match self.terms[list] {
            Term::Constant(list) => {
                pack.heap.list(list).iter().map(|&member| (member, TermId::TRUE)).collect()
            }
            Term::Filtered(ref members) => members.to_vec(),
            Term::Contents(place) if self.terms.is_pure(place) => {
                // What is nowhere is not in `nothing`.
                let is_nowhere = self.terms.equals(place, Thing::NOTHING.value());
                let is_somewhere = self.terms.not(is_nowhere);
                let member = |item: Thing| {
                    let is_there = self.is_at(item, place);
                    let whole = pack.item(item).whole.some();
                    let is_part =
                        whole.map_or(TermId::FALSE, |it| self.terms.equals(place, it.value()));
                    let is_listed = self.terms.not(is_part);
                    (item.value(), self.terms.all(&[is_somewhere, is_there, is_listed]))
                };
                pack.all_items().map(member).collect()
            }
            _ => return None,
        };
        self.spend(members.len()).then_some(members)
    }

    pub(super) fn filter(&mut self, member: Register, [list, keep]: &[Expr; 2]) -> TermId {
        let list = self.term(list);
        let is_short = self.most_members(list) <= MOST_MEMBERS as f64;
        let is_outermost = self.context(Context::InFilter) == TermId::FALSE;
        let members = if is_short && is_outermost { self.members(list) } else { None };
        self.within(Context::InFilter, TermId::TRUE, |lowering| {
            let Some(members) = members else {
                let any = lowering.terms.add(Term::Member(list));
                lowering.bind(member, any);
                let keep = lowering.term(keep);
                return lowering.terms.opaque(Opaque::Safe, &[list, keep]);
            };
            let kept = members.into_iter().filter_map(|(value, is_there)| {
                let constant = lowering.terms.constant(value);
                lowering.bind(member, constant);
                let keep = lowering.term(keep);
                let both = lowering.terms.all(&[is_there, keep]);
                (both != TermId::FALSE).then_some((value, both))
            });
            let kept = kept.collect();
            lowering.terms.add(Term::Filtered(kept))
        })
    }

    pub(super) fn map(&mut self, member: Register, [list, value]: &[Expr; 2]) -> TermId {
        let list = self.term(list);
        let any = self.terms.add(Term::Member(list));
        self.bind(member, any);
        let value = self.within(Context::InFilter, TermId::TRUE, |lowering| lowering.term(value));
        self.terms.opaque(Opaque::Safe, &[list, value])
    }

    pub(super) fn list_function(&mut self, function: ListFunction, arguments: &[Expr]) -> TermId {
        let terms = self.each_term(arguments);
        let sort = match function {
            ListFunction::Length => match self.members(terms[0]) {
                Some(members) => return self.terms.count(members.iter().map(|&(_, it)| it)),
                None => Opaque::Length,
            },
            ListFunction::Range => match self.short_range(&terms) {
                Some(members) => {
                    self.spend(members.len() / 16);
                    return self.terms.add(Term::Filtered(members));
                }
                None => Opaque::MayFault,
            },
            ListFunction::Index | ListFunction::First | ListFunction::Last => {
                let check = self.terms.opaque(Opaque::MayFault, &terms);
                let member = self.terms.add(Term::Member(terms[0]));
                return self.terms.after(&[check], member);
            }
            ListFunction::Position(of) => return self.position(of, terms[0], terms[1]),
            // Appending once in a turn cannot fill a list within the turns that the solver allows for.
            ListFunction::Join
                if matches!(&arguments[1], Expr::List(ListFunction::Literal, one, _) if one.len() == 1)
                    && self.context(Context::InLoop) == TermId::FALSE =>
            {
                Opaque::Safe
            }
            ListFunction::Literal | ListFunction::Without(_) | ListFunction::Sort => Opaque::Safe,
            ListFunction::Join
            | ListFunction::Slice
            | ListFunction::Replace
            | ListFunction::Sum => Opaque::MayFault,
        };
        self.terms.opaque(sort, &terms)
    }

    fn short_range(&self, ends: &[TermId]) -> Option<Box<[(Value, TermId)]>> {
        let whole = |end: TermId| self.terms.value(end)?.number().as_whole();
        let (first, last) = (whole(ends[0])?, whole(ends[1])?);
        let member = |number| (Number::whole(number).value(), TermId::TRUE);
        (last - first < MOST_MEMBERS as i64).then(|| (first..=last).map(member).collect())
    }

    /// Where the members are known, this is `Select(is a member, some position, 0)`.
    fn position(&mut self, of: Base, list: TermId, wanted: TermId) -> TermId {
        let position = self.terms.opaque(Opaque::Length, &[list, wanted]);
        let is_plain = of != Base::Text && self.terms.is_pure(position);
        let is_short = self.most_members(list) <= MOST_MEMBERS as f64;
        let Some(members) = self.members(list).filter(|_| is_plain && is_short) else {
            return position;
        };
        // The wrapper keeps a stat from looking as if it were only compared.
        let wanted = match self.terms[wanted] {
            Term::Slot(slot) if self.pack.is_number_stat(slot) => {
                self.terms.add(Term::Then([TermId::UNKNOWN, wanted]))
            }
            _ => wanted,
        };
        let options = members.into_iter().map(|(value, is_there)| {
            let is_same = self.terms.equals(wanted, value);
            self.terms.all(&[is_same, is_there])
        });
        let options: Vec<_> = options.collect();
        let is_member = self.terms.any(&options);
        let position = self.terms.add(Term::Opaque(Opaque::Position, Box::new([position])));
        self.terms.add(Term::Select([is_member, position, TermId::FALSE]))
    }

    /// `contains(xs, x)` is compiled as `position(xs, x) > 0`, which is whether `x` is a member.
    pub(super) fn membership(
        &self,
        how: Comparison,
        left: TermId,
        right: TermId,
    ) -> Option<TermId> {
        let Term::Select([is_member, position, TermId::FALSE]) = self.terms[left] else {
            return None;
        };
        let is_position = matches!(self.terms[position], Term::Opaque(Opaque::Position, _));
        (is_position && how == Comparison::Greater && right == TermId::FALSE).then_some(is_member)
    }
}
