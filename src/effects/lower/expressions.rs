//! Lowers expressions to terms.

use super::lowering::{Lowering, Shared};
use crate::effects::{Opaque, Term};
use crate::pack::Layout;
use crate::script::{Comparison, Expr, Trait};
use crate::value::{FormulaId, KindId, PropertyId, TermId, Thing};

impl Lowering<'_> {
    pub(super) fn term(&mut self, expr: &Expr) -> TermId {
        if !self.spend(1) {
            return TermId::UNKNOWN;
        }
        let term = self.folded(expr);
        // As written, a term is a constant only where the compiled expression is one.
        let hides =
            self.as_written && expr.constant().is_none() && self.terms.value(term).is_some();
        if hides { TermId::UNKNOWN } else { term }
    }

    fn folded(&mut self, expr: &Expr) -> TermId {
        match expr {
            Expr::Constant(value) => self.terms.constant(*value),
            Expr::Slot(slot) => self.slot(*slot),
            Expr::Register(register) => {
                let bound = self.register(*register);
                if matches!(self.terms[bound], Term::Variable(_)) {
                    self.current(bound)
                } else {
                    bound
                }
            }
            Expr::Property(property, thing) => {
                let thing = self.term(thing);
                self.property(*property, thing)
            }
            Expr::Trait(asked, thing) => {
                let thing = self.term(thing);
                self.has_trait(thing, *asked)
            }
            Expr::Formula(formula, arguments, _) => self.formula(*formula, arguments),
            Expr::Not(inner) => {
                let inner = self.term(inner);
                if self.as_written {
                    self.terms.add(Term::Not(inner))
                } else {
                    self.terms.not(inner)
                }
            }
            Expr::And(parts) | Expr::Or(parts) if self.as_written => {
                let parts = self.each_term(parts);
                self.terms.opaque(Opaque::Safe, &parts)
            }
            Expr::And(parts) => self.in_turn(parts, true, Self::term),
            Expr::Or(parts) => self.in_turn(parts, false, Self::term),
            Expr::Compare(how, sides) => self.comparison(*how, sides),
            Expr::SameText(sides) => {
                let sides = self.pair(sides);
                self.same_text(sides)
            }
            Expr::Mentions(sides) => {
                let sides = self.pair(sides);
                self.mentions(sides)
            }
            Expr::SameLetters(sides) => {
                let sides = self.pair(sides);
                self.same_letters(sides)
            }
            Expr::NumberIn(text, otherwise, _) => self.number_in(text, otherwise.as_deref()),
            Expr::Arithmetic(operator, sides, _) => {
                let [left, right] = self.pair(sides);
                self.terms.arithmetic(*operator, left, right)
            }
            Expr::Round(rounding, inner) => {
                let inner = self.term(inner);
                match self.terms.value(inner) {
                    Some(value) => self.terms.constant(rounding.apply(value)),
                    None => self.terms.add(Term::Round(*rounding, inner)),
                }
            }
            Expr::Conditional(arms, otherwise) => self.conditional(arms, otherwise),
            Expr::Has(item) => {
                let item = self.term(item);
                self.has(item)
            }
            Expr::Lit(room) => {
                let room = self.term(room);
                self.is_lit(room)
            }
            Expr::Count(kind) => self.count_carried(*kind),
            Expr::Adjacent(rooms) => {
                let rooms = self.pair(rooms);
                self.adjacent(rooms)
            }
            Expr::Contents(place) => {
                let place = self.term(place);
                self.terms.add(Term::Contents(place))
            }
            Expr::Text(text) => self.text_value(*text),
            Expr::List(function, arguments, _) => self.list_function(*function, arguments),
            Expr::Filter(member, parts, _) => self.filter(*member, parts),
            Expr::Map(member, parts, _) => self.map(*member, parts),
            Expr::Chance(odds, _) => {
                let odds = self.pair(odds);
                self.terms.add(Term::Chance(odds))
            }
            Expr::Random(bounds, _) => {
                let bounds = self.pair(bounds);
                self.terms.add(Term::Random(bounds))
            }
            Expr::Draw(list, _) => {
                let list = self.term(list);
                self.terms.add(Term::Draw(list))
            }
        }
    }

    pub(super) fn pair(&mut self, [left, right]: &[Expr; 2]) -> [TermId; 2] {
        [self.term(left), self.term(right)]
    }

    pub(super) fn each_term(&mut self, exprs: &[Expr]) -> Vec<TermId> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    pub(super) fn property(&mut self, property: PropertyId, thing: TermId) -> TermId {
        match self.terms.thing(thing).map(|thing| self.pack.property_slot(property, thing)) {
            Some(Some(slot)) => self.slot(slot),
            Some(None) => self.terms.constant(self.pack.properties[property].default()),
            None => self.terms.add(Term::Property(property, thing)),
        }
    }

    /// A fact about a thing that never changes.
    pub(super) fn fact(&mut self, thing: TermId, holds: impl Fn(Thing) -> bool) -> TermId {
        match self.terms.thing(thing) {
            Some(thing) => self.terms.constant(holds(thing).into()),
            None if self.is_seat(thing) && !self.as_written && !holds(Thing::NOTHING) => {
                self.of_seat(|lowering, seat| lowering.terms.constant(holds(seat).into()))
            }
            None => self.terms.opaque(Opaque::Safe, &[thing]),
        }
    }

    pub(super) fn has_trait(&mut self, thing: TermId, asked: Trait) -> TermId {
        let pack = self.pack;
        if matches!(asked, Trait::Enterable | Trait::Vehicle) && pack.seat.is_none() {
            return self.terms.after(&[thing], TermId::FALSE);
        }
        self.fact(thing, |thing| pack.has_trait(thing, asked))
    }

    pub(super) fn has(&mut self, item: TermId) -> TermId {
        let player = self.terms.constant(Thing::PLAYER.value());
        self.is_within(item, player)
    }

    pub(super) fn is_within(&mut self, inner: TermId, outer: TermId) -> TermId {
        let is_no_item = match self.terms[inner] {
            Term::Constant(thing) => !self.pack.is_item(Thing::from_value(thing)),
            Term::Slot(slot) => slot == crate::value::Slot::HERE,
            _ => false,
        };
        if is_no_item {
            return self.terms.after(&[outer], TermId::FALSE);
        }
        self.terms.add(Term::Within([inner, outer]))
    }

    /// Whether an item is directly in a place.
    pub(super) fn is_at(&mut self, item: Thing, place: TermId) -> TermId {
        let own = self.slot(Layout::place(item));
        self.terms.compare(Comparison::Equal, own, place)
    }

    fn formula(&mut self, id: FormulaId, arguments: &[Expr]) -> TermId {
        let (formula, arguments) = (&self.pack.formulas[id], self.each_term(arguments));
        if self.as_written {
            return self.terms.opaque(Opaque::Safe, &arguments);
        }
        for (parameter, &argument) in formula.parameters.iter().zip(&arguments) {
            self.bind(parameter.register, argument);
        }
        let value = self.share(Shared::Formula(id), |lowering| lowering.term(&formula.value)).value;
        self.terms.after(&arguments, value)
    }

    fn comparison(&mut self, how: Comparison, sides: &[Expr; 2]) -> TermId {
        // The step reports a comparison only if a slot is written as one of its sides. A number
        // that gets there by another way is therefore not "only compared".
        let [left, right] = [0, 1].map(|side| {
            let term = self.term(&sides[side]);
            match self.terms[term] {
                Term::Slot(slot)
                    if self.pack.is_number_stat(slot) && !matches!(sides[side], Expr::Slot(_)) =>
                {
                    self.terms.add(Term::Then([TermId::UNKNOWN, term]))
                }
                _ => term,
            }
        });
        self.membership(how, left, right).unwrap_or_else(|| self.terms.compare(how, left, right))
    }

    fn same_text(&mut self, sides: [TermId; 2]) -> TermId {
        let [Some(left), Some(right)] = sides.map(|side| self.terms.value(side)) else {
            return self.terms.add(Term::SameText(sides));
        };
        let same = self
            .pack
            .language
            .is_same_answer(self.pack.heap.text(left), self.pack.heap.text(right));
        self.terms.constant(same.into())
    }

    fn same_letters(&mut self, sides: [TermId; 2]) -> TermId {
        match sides.map(|side| self.terms.value(side)) {
            [Some(left), Some(right)] => self.terms.constant((left == right).into()),
            _ => self.terms.add(Term::Opaque(Opaque::SameLetters, sides.into())),
        }
    }

    fn number_in(&mut self, text: &Expr, otherwise: Option<&Expr>) -> TermId {
        let text = self.term(text);
        let otherwise = match otherwise {
            Some(value) => self.term(value),
            None => self.terms.opaque(Opaque::MayFault, &[text]),
        };
        self.terms.opaque(Opaque::NumberIn, &[text, otherwise])
    }

    fn conditional(&mut self, arms: &[[Expr; 2]], otherwise: &Expr) -> TermId {
        let arms: Vec<_> = arms.iter().map(|arm| self.pair(arm)).collect();
        let otherwise = self.term(otherwise);
        arms.into_iter().rfold(otherwise, |no, [condition, yes]| {
            if self.as_written {
                self.terms.add(Term::Select([condition, yes, no]))
            } else {
                self.terms.select(condition, yes, no)
            }
        })
    }

    fn count_carried(&mut self, kind: KindId) -> TermId {
        let members = &self.pack.kinds[kind].members;
        if self.as_written || !self.spend(members.len()) {
            return TermId::UNKNOWN;
        }
        let carried = members.iter().map(|member| {
            let member = self.terms.constant(member.value());
            self.has(member)
        });
        let carried: Vec<_> = carried.collect();
        self.terms.count(carried)
    }

    fn adjacent(&mut self, rooms: [TermId; 2]) -> TermId {
        const MOST_ROOMS: usize = 512;
        let pack = self.pack;
        let (unknown, options): (_, Vec<_>) = match rooms.map(|room| self.terms.thing(room)) {
            [Some(from), Some(to)] => {
                return self.terms.constant(pack.is_adjacent(from, to).into());
            }
            [Some(from), None] if pack.is_room(from) => {
                (rooms[1], pack.room(from).exits.iter().filter_map(|exit| exit.to).collect())
            }
            [None, Some(to)] if pack.rooms.len() <= MOST_ROOMS && !self.as_written => {
                self.spend(pack.rooms.len() / 8);
                (rooms[0], pack.all_rooms().filter(|&from| pack.is_adjacent(from, to)).collect())
            }
            _ => return self.terms.opaque(Opaque::Safe, &rooms),
        };
        let options: Vec<_> =
            options.iter().map(|room| self.terms.equals(unknown, room.value())).collect();
        let any = self.terms.any(&options);
        self.terms.after(&[unknown], any)
    }
}
