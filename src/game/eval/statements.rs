//! Statements, rules and tables.

use crate::game::fault::Cause;
use crate::game::machine::{Machine, Run, Stop};
use crate::game::{Dice, Event, Sink};
use crate::pack::{Flag, Layout, Rule, Table};
use crate::script::{Arithmetic, Expr, Statement, Target};
use crate::value::{Number, SceneId, Slot, Span, Thing, Value};

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    pub(in crate::game) fn run(&mut self, block: &[(Statement, Span)]) -> Run {
        for (statement, span) in block {
            self.spend(1, *span)?;
            match statement {
                Statement::Assign(target, operator, value) => {
                    self.assign(target, *operator, value, *span)?;
                }
                Statement::If(arms) => {
                    for (condition, block) in arms {
                        if self.test(condition)? {
                            self.run(block)?;
                            break;
                        }
                    }
                }
                Statement::Say(text) => self.say(Some(*text))?,
                Statement::GotoScene(scene, arguments) => {
                    self.stack(arguments)?;
                    return self.halt(Stop::Scene(*scene));
                }
                Statement::Call(scene, arguments) => return self.call(*scene, arguments, *span),
                Statement::Return => {
                    self.run(&self.pack.calls.pop)?;
                    return self.fault(Cause::NoCaller, *span);
                }
                Statement::End(ending) => return self.halt(Stop::End(*ending)),
                Statement::For(member, list, body) => self.repeat(*member, list, body, *span)?,
                Statement::While(condition, body) => self.repeat_while(condition, body, *span)?,
                Statement::Break => return self.halt(Stop::Break),
                Statement::Fail(text) => {
                    self.failed_at = Some(*span);
                    return self.say(*text).and_then(|()| self.halt(Stop::Refused));
                }
                Statement::Roll(table) => self.roll(&self.pack.tables[*table], *span)?,
                Statement::Run(script, arguments) => {
                    let script = &self.pack.scripts[*script];
                    self.pass(arguments, &script.parameters)?;
                    self.run(&script.body)?;
                }
                Statement::Try(verb, values) => self.try_verb(*verb, values, *span)?,
                Statement::TryGo(direction) => self.try_go(*direction, *span)?,
                Statement::Move(item, place) => {
                    let (item, place) = (self.thing(item)?, self.thing(place)?);
                    self.move_by_script(item, place, *span)?;
                }
                Statement::Equip(item) => self.equip(item, *span)?,
                Statement::GotoRoom(room) => {
                    return match self.thing(room)? {
                        room if self.pack.is_room(room) => self.halt(Stop::Room(room)),
                        _ => self.fault(Cause::NoRoom, *span),
                    };
                }
                Statement::Leave if self.state.here() == Thing::NOTHING => {
                    return self.fault(Cause::NoRoom, *span);
                }
                Statement::Leave => return self.halt(Stop::Leave),
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn call(&mut self, scene: SceneId, arguments: &[Expr], span: Span) -> Run {
        let calls = &self.pack.calls;
        if calls.is_too_deep.as_ref().map_or(Ok(false), |it| self.test(it))? {
            return self.fault(Cause::Recursion, span);
        }
        self.run(&calls.push)?;
        self.stack(arguments)?;
        self.halt(Stop::Scene(scene))
    }

    #[inline(never)]
    fn equip(&mut self, item: &Expr, span: Span) -> Run {
        let item = self.thing(item)?;
        if item != Thing::NOTHING && !self.world().has(item) {
            self.move_by_script(item, Thing::PLAYER, span)?;
        }
        self.state.set(Slot::EQUIPPED, item.value());
        Ok(())
    }

    #[inline]
    fn assign(
        &mut self,
        target: &Target,
        operator: Option<Arithmetic>,
        value: &Expr,
        span: Span,
    ) -> Run {
        let mut value = self.value(value)?;
        let slot = match target {
            Target::Slot(slot) => *slot,
            Target::Property(property, thing) => {
                match self.pack.property_slot(*property, self.thing(thing)?) {
                    Some(slot) => slot,
                    None => return self.fault(Cause::NoSuchProperty, span),
                }
            }
            Target::Register(register) => {
                if let Some(operator) = operator {
                    value =
                        self.calculate(operator, self.state.registers[*register], value, span)?;
                }
                self.state.registers[*register] = value;
                return Ok(());
            }
        };
        if let Some(operator) = operator {
            value = self.calculate(operator, self.state.get(slot), value, span)?;
        }
        self.store(slot, value);
        Ok(())
    }

    #[inline]
    fn store(&mut self, slot: Slot, value: Value) {
        let bounds = &self.pack.slots[slot];
        let held = value.max(bounds.min).min(bounds.max);
        if S::WATCHES && held != value {
            self.sink.clamped(slot);
        }
        self.state.set(slot, held);
    }

    #[inline(never)]
    fn move_by_script(&mut self, item: Thing, place: Thing, span: Span) -> Run {
        if !self.pack.is_item(item) {
            return self.fault(Cause::NoItem, span);
        }
        if place == item || self.world().surroundings(place).any(|outer| outer == item) {
            return self.fault(Cause::InsideItself, span);
        }
        self.relocate(item, place);
        self.check_seat();
        Ok(())
    }

    /// Moves an item. What leaves the player's hands is no longer worn or equipped.
    pub(in crate::game) fn relocate(&mut self, item: Thing, place: Thing) {
        // Coming into the game does not count as a move.
        if let Some(initial) = self.pack.item(item).initial
            && self.state.place(item) != Thing::NOTHING
        {
            self.state.set(initial.moved, Value::TRUE);
        }
        self.state.set(Layout::place(item), place.value());
        if S::WATCHES {
            self.sink.moved(item);
        }
        if place != Thing::PLAYER {
            self.state.set(self.pack.layout.flag(Flag::Worn, item), Value::FALSE);
            if !self.world().has(self.state.equipped()) {
                self.state.set(Slot::EQUIPPED, Thing::NOTHING.value());
            }
        }
    }

    #[inline]
    pub(in crate::game) fn applies(&mut self, rule: &Rule) -> Run<bool> {
        Ok(!rule.spent.is_some_and(|spent| self.state.is(spent))
            && self.holds(rule.condition.as_ref())?)
    }

    /// Marks a `once` rule as spent, and runs a rule's `say` and `do`. It does not test the `if`.
    #[inline]
    pub(in crate::game) fn fire(&mut self, rule: &Rule) -> Run {
        if let Some(spent) = rule.spent {
            self.state.set(spent, Value::TRUE);
        }
        self.say_and_do(rule)
    }

    #[inline]
    pub(in crate::game) fn say_and_do(&mut self, rule: &Rule) -> Run {
        if let Some(point) = rule.point {
            self.emit(Event::Reached(point))?;
        }
        self.say(rule.say)?;
        self.run(&rule.body)
    }

    /// Fires the first rule that applies, and says whether there was one.
    pub(in crate::game) fn fire_first(&mut self, rules: &[Rule]) -> Run<bool> {
        for rule in rules {
            if self.applies(rule)? {
                return self.fire(rule).map(|()| true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn roll(&mut self, table: &Table, span: Span) -> Run {
        self.spend(table.rows.len() / 8, span)?;
        let row = if let Some(weights) = &table.fixed_weights {
            self.pick(weights, span)?
        } else {
            let mut weights = std::mem::take(&mut self.state.weights);
            weights.clear();
            for row in &table.rows {
                let weight =
                    Number(if self.applies(&row.rule)? { self.value(&row.weight.0)?.0 } else { 0 });
                match weight.as_whole() {
                    Some(whole @ 0..) => weights.push(whole as u64),
                    _ => return self.fault(Cause::BadWeight(weight), row.weight.1),
                }
            }
            let row = self.pick(&weights, span);
            self.state.weights = weights;
            row?
        };
        self.fire(&table.rows[row].rule)
    }

    fn pick(&mut self, weights: &[u64], span: Span) -> Run<usize> {
        let Some(total) = weights.iter().try_fold(0_u64, |sum, &weight| sum.checked_add(weight))
        else {
            return self.fault(Cause::Overflow, span);
        };
        let (roll, mut passed) = (self.draw(Some(weights), total, span)?, 0);
        let before = weights.iter().take_while(|&&weight| {
            passed += weight;
            passed < roll
        });
        Ok(before.count())
    }
}
