//! What an expression reads, and whether working it out can fail or draw.

use super::relevance::Relevance;
use crate::effects::visit;
use crate::pack::{Meaning, Pack, Property};
use crate::script::{Arithmetic, Expr, ListFunction, Part};
use crate::value::{Id, KindId, PropertyId, Register, Slot, TextId, Thing};

/// The slots of a property, on every thing that has it.
pub(super) fn slots_of(pack: &Pack, property: PropertyId) -> impl Iterator<Item = Slot> {
    pack.things.ids().filter_map(move |thing| pack.property_slot(property, thing))
}

impl Relevance<'_> {
    /// Marks all that an expression's value depends on.
    pub(super) fn read(&mut self, expr: &Expr) {
        let pack = self.pack;
        match expr {
            Expr::Slot(slot) => {
                self.opaque.insert(slot.index());
                self.read_slot(*slot);
            }
            Expr::Register(register) => {
                self.changed |= !self.registers.put(register.index());
                self.free_numbers |= *register == Register::NUMBER;
            }
            Expr::Compare(_, sides) => return self.read_comparison(sides),
            Expr::Property(property, _) if !self.properties.put(property.index()) => {
                slots_of(pack, *property).for_each(|slot| self.read_slot(slot));
            }
            Expr::Formula(formula, ..) if !self.formulas.put(formula.index()) => {
                self.read(&pack.formulas[*formula].value);
            }
            Expr::Has(item) => match item.constant() {
                Some(item) => self.test_carried(Thing::from_value(item)),
                None => self.test_kind(KindId::ITEMS),
            },
            Expr::Count(kind) => self.test_kind(*kind),
            Expr::Contents(place) => {
                self.test_kind(KindId::ITEMS);
                if place.constant() != Some(Thing::PLAYER.value()) {
                    self.located.insert_range(..);
                }
            }
            Expr::Text(text) => {
                self.builds_text = true;
                self.read_text(*text);
            }
            _ => {}
        }
        expr.children().for_each(|child| self.read(child));
    }

    /// A slot that stands alone on one side is only compared, which an accumulator may be.
    fn read_comparison(&mut self, sides: &[Expr; 2]) {
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            match (side, other) {
                (Expr::Slot(slot), Expr::Slot(same)) if slot == same => self.read(side),
                (Expr::Slot(slot), _) => self.read_slot(*slot),
                (Expr::Register(Register::NUMBER), Expr::Constant(_)) => {}
                _ => self.read(side),
            }
        }
    }

    pub(super) fn read_slot(&mut self, slot: Slot) {
        self.keep(slot);
        match self.pack.slots[slot].meaning {
            Meaning::Place(item) => {
                self.located.insert(item.index());
                self.test_carried(item);
            }
            Meaning::Flag(_, item) => self.need(item),
            _ => {}
        }
    }

    fn test_carried(&mut self, item: Thing) {
        self.tested.insert(item.index());
        self.need(item);
    }

    fn test_kind(&mut self, kind: KindId) {
        if !self.kinds.put(kind.index()) {
            self.pack.kinds[kind].members.iter().for_each(|&item| self.test_carried(item));
        }
    }

    pub(super) fn read_text(&mut self, text: TextId) {
        if self.texts.put(text.index()) {
            return;
        }
        for parts in &self.pack.texts[text].variants {
            visit::holes(parts, &mut |hole| self.read(hole));
            visit::parts_in(parts, &mut |part| {
                if let Part::Text(inner) = part {
                    self.read_text(*inner);
                }
            });
        }
    }

    /// Whether an expression draws, or can meet a fault for some values of what it reads.
    pub(super) fn is_eventful(&mut self, expr: &Expr) -> bool {
        let own = match expr {
            Expr::Chance(..) | Expr::Random(..) | Expr::Draw(..) | Expr::Filter(..) => true,
            Expr::List(function, ..) => {
                !matches!(function, ListFunction::Length | ListFunction::Literal)
            }
            Expr::Arithmetic(Arithmetic::Multiply, sides, _) => !sides.iter().any(is_modest),
            Expr::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, sides, _) => {
                sides[1].constant().is_none_or(|divisor| divisor.0.abs() < 1_000)
            }
            Expr::Arithmetic(_, sides, _) => {
                sides.iter().any(|side| side.constant().is_some() && !is_modest(side))
            }
            Expr::Formula(formula, ..) => {
                self.eventful_formulas[formula.index()].unwrap_or_else(|| {
                    let eventful = self.is_eventful(&self.pack.formulas[*formula].value);
                    *self.eventful_formulas[formula.index()].insert(eventful)
                })
            }
            Expr::Text(text) => self.pack.texts[*text].risky,
            _ => false,
        };
        own || expr.children().any(|child| self.is_eventful(child))
    }

    pub(super) fn is_flag(&self, property: PropertyId) -> bool {
        matches!(self.pack.properties[property], Property::Flag(_))
    }
}

/// A constant that can be added millions of times before a sum overflows.
pub(super) fn is_modest(expr: &Expr) -> bool {
    expr.constant().is_some_and(|value| value.0.abs() <= crate::value::Number::whole(100_000).0)
}
