//! Statements and expressions, on sets of values.

use smallvec::smallvec;

use super::{Relaxed, Values, collect, combine, either, may_be};
use crate::effects::visit;
use crate::pack::{Flag, Layout};
use crate::script::{Expr, Statement, Target};
use crate::value::{Id, Number, Slot, Span, Thing, Value};

impl Relaxed<'_> {
    pub(super) fn block(&mut self, block: &[(Statement, Span)]) {
        for (statement, _) in block {
            self.statement(statement);
            if statement.stops() {
                return;
            }
        }
    }

    fn things(&mut self, expr: &Expr) -> Vec<Thing> {
        self.values(expr).map_or_else(
            || self.pack.things.ids().collect(),
            |values| values.into_iter().map(Thing::from_value).collect(),
        )
    }

    fn statement(&mut self, statement: &Statement) {
        let pack = self.pack;
        self.work += 1;
        match statement {
            Statement::Assign(target, operator, value) => {
                let value = self.values(value);
                let slots = match target {
                    Target::Slot(slot) => vec![*slot],
                    Target::Property(property, thing) => self
                        .things(thing)
                        .into_iter()
                        .filter_map(|thing| pack.property_slot(*property, thing))
                        .collect(),
                    Target::Register(_) => Vec::new(),
                };
                self.work += slots.len();
                for slot in slots {
                    let result = operator.map(|operator| {
                        combine(&self.slots[slot], &value, |old, value| operator.apply(old, value))
                    });
                    self.allow(slot, result.as_ref().unwrap_or(&value));
                }
            }
            Statement::If(arms) => {
                for (condition, block) in arms {
                    let holds = self.values(condition);
                    if may_be(&holds, Value::TRUE) {
                        self.block(block);
                    }
                    if !may_be(&holds, Value::FALSE) {
                        break;
                    }
                }
            }
            Statement::For(_, _, block) => self.block(block),
            Statement::Run(script, _) if self.routines.insert((false, script.index())) => {
                self.block(&pack.scripts[*script].body);
            }
            Statement::Roll(table) if self.routines.insert((true, table.index())) => {
                for row in &pack.tables[*table].rows {
                    if row.weight.0.constant() != Some(Value::ZERO)
                        && self.may_hold(row.rule.condition.as_ref())
                    {
                        self.fire(&row.rule);
                    }
                }
            }
            Statement::Move(item, _) | Statement::Equip(item) => {
                let places = visit::operands(statement)
                    .get(1)
                    .map_or(Some(smallvec![Thing::PLAYER.value()]), |place| self.values(place));
                for item in self.things(item).into_iter().filter(|&item| pack.is_item(item)) {
                    self.work += 1;
                    self.allow(Layout::place(item), &places);
                    self.allow(pack.layout.flag(Flag::Worn, item), &either(true, false));
                }
            }
            Statement::GotoScene(scene, _) => self.changed |= !self.scenes.put(scene.index()),
            Statement::GotoRoom(room) => {
                self.things(room).into_iter().for_each(|room| self.enter(room));
            }
            Statement::End(ending) => self.seen.points.insert(pack.endings[*ending].point.index()),
            _ => {}
        }
    }

    pub(super) fn values(&mut self, expr: &Expr) -> Values {
        let pack = self.pack;
        self.work += 1;
        match expr {
            Expr::Constant(value) => Some(smallvec![*value]),
            Expr::Slot(slot) => self.slots[*slot].clone(),
            Expr::Formula(formula, ..) => {
                self.formulas.get(&formula.index()).cloned().unwrap_or_else(|| {
                    let values = self.values(&pack.formulas[*formula].value);
                    self.formulas.insert(formula.index(), values.clone());
                    values
                })
            }
            Expr::Not(inner) => {
                let inner = self.values(inner);
                either(may_be(&inner, Value::TRUE), may_be(&inner, Value::FALSE))
            }
            Expr::And(terms) | Expr::Or(terms) => {
                let (decisive, terms): (_, Vec<_>) = (
                    Value::from(matches!(expr, Expr::Or(_))),
                    terms.iter().map(|term| self.values(term)).collect(),
                );
                let (decided, undecided) = (
                    terms.iter().any(|term| may_be(term, decisive)),
                    terms.iter().all(|term| may_be(term, Value::from(!decisive.is_true()))),
                );
                if decisive.is_true() {
                    either(undecided, decided)
                } else {
                    either(decided, undecided)
                }
            }
            Expr::Compare(how, sides) => {
                // Only `here` is known by what has been entered, since it has too many values.
                if let (
                    crate::script::Comparison::Equal,
                    [Expr::Slot(Slot::HERE), Expr::Constant(room)]
                    | [Expr::Constant(room), Expr::Slot(Slot::HERE)],
                ) = (how, &**sides)
                {
                    return either(true, room.0 == 0 || self.seen.things[room.0 as usize]);
                }
                combine(&self.values(&sides[0]), &self.values(&sides[1]), |left, right| {
                    Some(how.holds(left, right).into())
                })
            }
            Expr::Arithmetic(operator, sides, _) => {
                combine(&self.values(&sides[0]), &self.values(&sides[1]), |left, right| {
                    operator.apply(left, right)
                })
            }
            Expr::Has(item) => either(
                true,
                self.things(item)
                    .iter()
                    .any(|&item| pack.is_item(item) && self.seen.things[item.index()]),
            ),
            Expr::Count(kind) => {
                self.work += pack.kinds[*kind].members.len() / 8;
                let most = pack.kinds[*kind]
                    .members
                    .iter()
                    .filter(|item| self.seen.things[item.index()])
                    .count();
                // Nothing else is done with these values, so there can be more than a slot holds.
                (most <= 2_000)
                    .then(|| (0..=most as i64).map(|count| Number::whole(count).value()).collect())
            }
            Expr::Conditional(arms, otherwise) => {
                let values: Option<Vec<_>> = arms
                    .iter()
                    .map(|[_, value]| value)
                    .chain([&**otherwise])
                    .map(|value| self.values(value))
                    .collect();
                collect(values?.into_iter().flatten())
            }
            Expr::Draw(list, _) => collect(pack.heap.list(list.constant()?).iter().copied()),
            _ => None,
        }
    }
}
