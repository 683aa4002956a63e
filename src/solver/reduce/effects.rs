//! Which rules and statements have an effect, and what that makes matter.

use super::reads::is_modest;
use super::relevance::Relevance;
use crate::effects::visit;
use crate::pack::Rule;
use crate::script::{Arithmetic, Expr, ListFunction, Statement, Target};
use crate::value::{Id, Slot, Span, TextId, Thing, Type, Value};

impl Relevance<'_> {
    pub(super) fn condition(&mut self, condition: Option<&(Expr, Span)>) {
        if let Some((condition, _)) = condition {
            self.read(condition);
        }
    }

    /// Reads in a text do not count, unless the text can fail.
    pub(super) fn say(&mut self, text: Option<TextId>) -> bool {
        text.filter(|&text| self.pack.texts[text].risky)
            .inspect(|&text| self.read_text(text))
            .is_some()
    }

    /// Says whether any of the rules has an effect. `decisive` if it matters whether any applies.
    pub(super) fn rules(&mut self, rules: &[Rule], decisive: bool) -> bool {
        // A rule also decides whether those after it are tried.
        let mut later = false;
        for rule in rules.iter().rev() {
            later |= self.rule(rule, decisive || later);
        }
        later
    }

    pub(super) fn rule(&mut self, rule: &Rule, decisive: bool) -> bool {
        let is_spent_for_good = rule.spent.is_some_and(|spent| self.slots[spent.index()]);
        let effect = self.say(rule.say)
            | self.block(&rule.body)
            | rule.condition.as_ref().is_some_and(|(condition, _)| self.is_eventful(condition));
        if effect || decisive || is_spent_for_good {
            self.condition(rule.condition.as_ref());
            rule.spent.iter().for_each(|&spent| self.keep(spent));
        }
        effect || rule.spent.is_some() && decisive
    }

    pub(super) fn block(&mut self, block: &[(Statement, Span)]) -> bool {
        block.iter().rev().fold(false, |later, (statement, _)| self.statement(statement) | later)
    }

    /// A value on its way into something that may not matter.
    pub(super) fn value_for(&mut self, matters: bool, value: &Expr) -> bool {
        let matters = matters || self.is_eventful(value);
        if matters {
            self.read(value);
        }
        matters
    }

    fn statement(&mut self, statement: &Statement) -> bool {
        let pack = self.pack;
        let effect = match statement {
            Statement::Assign(target, operator, value) => {
                return self.assign(target, *operator, value);
            }
            Statement::If(arms) => {
                return arms.iter().rev().fold(false, |later, (condition, block)| {
                    let effect = self.block(block) | later;
                    self.value_for(effect, condition)
                });
            }
            Statement::For(_, list, block) => {
                let effect = self.block(block);
                return self.value_for(effect, list);
            }
            Statement::Say(text) => return self.say(Some(*text)),
            Statement::Fail(text) => self.say(*text) | true,
            Statement::Run(script, arguments) => {
                let definition = &pack.scripts[*script];
                let effect = self.routine(script.index(), |found| found.block(&definition.body));
                let passed = definition.parameters.iter().zip(arguments);
                return passed.fold(effect, |effect, (parameter, value)| {
                    self.value_for(self.registers[parameter.register.index()], value) | effect
                });
            }
            Statement::GotoScene(scene, arguments) => {
                for (&(_, slot), value) in pack.scenes[*scene].variables.iter().zip(arguments) {
                    self.value_for(self.slots[slot.index()], value);
                }
                return true;
            }
            Statement::Roll(table) => self.routine(pack.scripts.len() + table.index(), |found| {
                for row in &pack.tables[*table].rows {
                    found.read(&row.weight.0);
                    found.rule(&row.rule, true);
                }
                true
            }),
            Statement::Move(item, place) => self.moves(item, Some(place)),
            Statement::Equip(item) => self.moves(item, None) | self.slots[Slot::EQUIPPED.index()],
            Statement::GotoRoom(_) | Statement::Leave | Statement::End(_) => true,
        };
        visit::operands(statement)
            .into_iter()
            .fold(effect, |effect, operand| self.value_for(effect, operand))
    }

    fn routine(&mut self, index: usize, look: impl FnOnce(&mut Self) -> bool) -> bool {
        self.routines[index].unwrap_or_else(|| {
            let effect = look(self);
            *self.routines[index].insert(effect)
        })
    }

    /// Moving an item into another can fail, and makes the first go wherever the second does.
    fn moves(&mut self, item: &Expr, place: Option<&Expr>) -> bool {
        let holder = place
            .filter(|place| !matches!(place, Expr::Slot(Slot::HERE)))
            .map(|place| place.constant().map(Thing::from_value));
        match (item.constant().map(Thing::from_value), holder) {
            (Some(item), Some(Some(holder))) if self.pack.is_item(holder) => {
                for item in [item, holder] {
                    self.need(item);
                }
            }
            (Some(item), None | Some(Some(_))) => {
                return self.items[item.index()] || place.is_some() && !self.pack.is_item(item);
            }
            (None, None) => {}
            (None, Some(Some(holder))) if !self.pack.is_item(holder) => {}
            _ => self.need_all(),
        }
        true
    }

    fn assign(&mut self, target: &Target, operator: Option<Arithmetic>, value: &Expr) -> bool {
        // A list that nothing reads is taken not to outgrow its limit.
        if let (Target::Slot(slot), Expr::List(ListFunction::Join, parts, _)) = (target, value)
            && let [Expr::Slot(same), Expr::List(ListFunction::Literal, members, _)] = &**parts
            && same == slot
            && !self.slots[slot.index()]
            && !members.iter().any(|member| self.is_eventful(member))
        {
            return false;
        }
        let adds = matches!(operator, Some(Arithmetic::Add | Arithmetic::Subtract));
        let scales =
            operator.is_some() && !adds || adds && value.constant().is_some() && !is_modest(value);
        let matters = match target {
            Target::Slot(slot) => {
                if !adds {
                    self.opaque.insert(slot.index());
                }
                if scales {
                    self.keep(*slot);
                }
                self.slots[slot.index()]
            }
            Target::Register(register) => {
                self.changed |= scales && !self.registers.put(register.index());
                self.registers[register.index()]
            }
            Target::Property(property, thing) => {
                // Whether the thing has the property decides whether this fails.
                self.read(thing);
                if operator.is_some() || self.is_flag(*property) {
                    self.read(&Expr::Property(*property, Box::new(Expr::Constant(Value::ZERO))));
                }
                true
            }
        };
        // A sum that nothing reads is taken not to overflow, unless it feeds on itself. Keeping
        // whatever is calculated from shows that up.
        let is_number =
            !matches!(target, Target::Slot(slot) if self.pack.slots[*slot].of != Type::NUMBER);
        if matches!(target, Target::Slot(_))
            && (adds || is_number && !matches!(value, Expr::Slot(_)))
            && !matters
        {
            self.read(value);
        }
        self.value_for(matters, value)
    }
}
