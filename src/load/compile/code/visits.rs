//! `visits(…)`. Only the scenes and rooms that it is asked of are counted.
//!
//! Each has two counters. One is exact. The other is read wherever the count is compared with a
//! constant, and stops just above the greatest of those. So `visits(cell) > 2` leaves a game with
//! finitely many states, and the solver can still prove things of it.

use super::compiler::Compiler;
use super::unit::Unit;
use crate::load::index::Class;
use crate::load::resolve::lookup::Wanted;
use crate::load::resolve::slots::add_slot;
use crate::pack::{Counted, Formula, Meaning, Parameter};
use crate::script::syntax::{At, Expression, Form, Name};
use crate::script::{Arithmetic, Comparison, Expr, Statement, Target};
use crate::value::{FormulaId, Number, Slot, Thing, Type, Value, limits};

impl Unit<'_, '_> {
    pub(super) fn visits(&mut self, place: &Expression<'_>, at: &At) -> Expr {
        let name = match &place.form {
            Form::Name(name) => Some(name.clone()),
            Form::Number(digits) => Some(Name { text: digits, at: place.at.clone() }),
            _ => None,
        };
        if let Some(name) = name {
            let holds_room = self.scope.find(name.text).is_some_and(|it| it.of == Type::ROOM);
            match self.compiler.names.scenes.get(name.text) {
                Some(&scene) if !holds_room => {
                    self.note(&name, &[Class::Scene]);
                    return Expr::Slot(self.compiler.counters_of(Counted::Scene(scene))[0]);
                }
                _ if !self.is_value(name.text) => {
                    return self.unknown(Wanted::Destination, &name).0;
                }
                _ => {}
            }
        }
        let room = self.room(place);
        match room.constant().map(Thing::from_value).filter(|&it| self.compiler.pack.is_room(it)) {
            Some(room) => Expr::Slot(self.compiler.counters_of(Counted::Room(room))[0]),
            None => Expr::Formula(self.compiler.room_formulas()[0], [room].into(), self.span(at)),
        }
    }
}

impl Compiler<'_> {
    /// If `count` is a `visits(…)`, has it read a counter that only goes far enough for a comparison.
    pub(super) fn cap_visits(&mut self, count: &mut Expr, compared_with: Value) {
        let cap = compared_with.number().floor().plus(Number::ONE).map(Number::value);
        let Some(cap) = cap.filter(|&cap| cap < Number::whole(limits::VISITS).value()) else {
            return;
        };
        if let Expr::Slot(slot) = count
            && let Meaning::Visits(place) = self.pack.slots[*slot].meaning
        {
            *slot = self.raise_cap(place, cap);
        } else if let (Expr::Formula(id, ..), Some([exact, capped])) =
            (count, self.counters.formulas)
            && *id == exact
        {
            *id = capped;
            if cap > self.counters.cap_of_rooms && self.can_compile(self.pack.rooms.len() / 16) {
                self.counters.cap_of_rooms = cap;
                for room in self.pack.all_rooms() {
                    self.raise_cap(Counted::Room(room), cap);
                }
            }
        }
    }

    fn raise_cap(&mut self, place: Counted, cap: Value) -> Slot {
        let [_, capped] = self.counters_of(place);
        let info = &mut self.pack.slots[capped];
        info.max = info.max.max(cap);
        capped
    }

    fn counters_of(&mut self, place: Counted) -> [Slot; 2] {
        let pack = &mut *self.pack;
        *self.counters.slots.entry(place).or_insert_with(|| {
            let both =
                [(Meaning::Visits(place), limits::VISITS), (Meaning::CappedVisits(place), 0)];
            let slots = both.map(|(meaning, most)| {
                let slot = add_slot(pack, meaning, Type::NUMBER, Value::ZERO);
                (pack.slots[slot].min, pack.slots[slot].max) =
                    (Value::ZERO, Number::whole(most).value());
                slot
            });
            let span = pack.key_of_counted(place).span;
            let add_one = |slot| {
                let one = Expr::Constant(Number::ONE.value());
                (Statement::Assign(Target::Slot(slot), Some(Arithmetic::Add), one), span)
            };
            *match place {
                Counted::Scene(scene) => &mut pack.scenes[scene].counting,
                Counted::Room(room) => &mut pack.room_mut(room).counting,
            } = slots.map(add_one).into();
            slots
        })
    }

    fn room_formulas(&mut self) -> [FormulaId; 2] {
        if let Some(formulas) = self.counters.formulas {
            return formulas;
        }
        let formulas = [0, 1].map(|which| {
            let register = self.register();
            let arms = self.pack.all_rooms().map(|room| {
                let sides = [Expr::Register(register), Expr::Constant(room.value())];
                let count = self.counters_of(Counted::Room(room))[which];
                [Expr::Compare(Comparison::Equal, Box::new(sides)), Expr::Slot(count)]
            });
            let value = Expr::Conditional(arms.collect(), Box::new(Expr::Constant(Value::ZERO)));
            self.pack.formulas.push(Formula {
                parameters: vec![Parameter { name: "room".into(), of: Type::ROOM, register }],
                value,
                cost: 1 + self.pack.rooms.len() / 16,
                of: Type::NUMBER,
            })
        });
        *self.counters.formulas.insert(formulas)
    }
}
