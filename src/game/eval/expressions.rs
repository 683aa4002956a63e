//! The value of an expression.

use crate::game::fault::Cause;
use crate::game::machine::{Machine, Run};
use crate::game::{Dice, Event, Page, Sink};
use crate::pack::Parameter;
use crate::script::{Arithmetic, Comparison, Expr};
use crate::value::{KindId, Number, Span, TextId, Thing, Value};

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// Leaves are most of any expression, and are read here without a call.
    #[inline]
    pub(in crate::game) fn value(&mut self, expr: &Expr) -> Run<Value> {
        match expr {
            Expr::Constant(value) => Ok(*value),
            Expr::Slot(slot) => Ok(self.state.get(*slot)),
            _ => self.compound(expr),
        }
    }

    #[inline]
    pub(in crate::game) fn test(&mut self, expr: &Expr) -> Run<bool> {
        match expr {
            Expr::Compare(how, sides) => {
                self.sink.evaluating(expr);
                self.compare(*how, sides)
            }
            _ => Ok(self.value(expr)?.is_true()),
        }
    }

    #[inline]
    pub(in crate::game) fn thing(&mut self, expr: &Expr) -> Run<Thing> {
        self.value(expr).map(Thing::from_value)
    }

    #[inline(never)]
    fn compound(&mut self, expr: &Expr) -> Run<Value> {
        self.sink.evaluating(expr);
        let pack = self.pack;
        Ok(match expr {
            Expr::Register(register) => self.state.registers[*register],
            Expr::Property(property, thing) => {
                match pack.property_slot(*property, self.thing(thing)?) {
                    Some(slot) => self.state.get(slot),
                    None => pack.properties[*property].default(),
                }
            }
            Expr::Formula(formula, arguments, span) => {
                let formula = &pack.formulas[*formula];
                self.spend(formula.cost, *span)?;
                self.pass(arguments, &formula.parameters)?;
                self.value(&formula.value)?
            }
            Expr::Not(inner) => (!self.test(inner)?).into(),
            Expr::And(terms) => (!self.any_is(terms, false)?).into(),
            Expr::Or(terms) => self.any_is(terms, true)?.into(),
            Expr::Compare(how, sides) => self.compare(*how, sides)?.into(),
            Expr::Arithmetic(operator, sides, span) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.calculate(*operator, left, right, *span)?
            }
            Expr::Conditional(arms, otherwise) => {
                for [condition, value] in arms {
                    if self.test(condition)? {
                        return self.value(value);
                    }
                }
                self.value(otherwise)?
            }
            Expr::Has(item) => {
                let item = self.thing(item)?;
                self.world().has(item).into()
            }
            Expr::Constant(value) => *value,
            Expr::Slot(slot) => self.state.get(*slot),
            Expr::Trait(asked, thing) => pack.has_trait(self.thing(thing)?, *asked).into(),
            Expr::SameText(sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.same_text(left, right).into()
            }
            Expr::Mentions(sides) => self.mentions(sides)?.into(),
            Expr::SameLetters(sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.sink.compared_texts(left, right);
                // The heap stores each text once.
                (left == right).into()
            }
            Expr::NumberIn(text, otherwise, span) => {
                self.number_in(text, otherwise.as_deref(), *span)?
            }
            Expr::Round(rounding, inner) => rounding.apply(self.value(inner)?),
            Expr::Count(kind) => Number::whole(self.count_carried(*kind)).value(),
            Expr::Adjacent(rooms) => {
                let (from, to) = (self.thing(&rooms[0])?, self.thing(&rooms[1])?);
                pack.is_adjacent(from, to).into()
            }
            Expr::Lit(room) => {
                let room = self.thing(room)?;
                self.is_lit(room)?.into()
            }
            Expr::Contents(place) => self.contents(place)?,
            Expr::Text(text) => self.text_value(*text)?,
            Expr::List(function, arguments, span) => {
                self.list_function(*function, arguments, *span)?
            }
            Expr::Filter(register, parts, span) => self.filter(*register, parts, *span)?,
            Expr::Map(register, parts, span) => self.map(*register, parts, *span)?,
            Expr::Chance(odds, span) => self.chance(odds, *span)?.into(),
            Expr::Random(bounds, span) => self.random(bounds, *span)?,
            Expr::Draw(list, span) => self.draw_member(list, *span)?,
        })
    }

    // The rarer cases are never inlined, so that `compound` has a small stack frame.
    #[inline(never)]
    fn text_value(&mut self, text: TextId) -> Run<Value> {
        let mut words = String::new();
        self.write(text, &mut Page::new(&mut words))?;
        self.spend(words.len(), self.pack.texts[text].span)?;
        Ok(self.state.heap.add_text(&words))
    }

    #[inline(never)]
    fn number_in(&mut self, text: &Expr, otherwise: Option<&Expr>, span: Span) -> Run<Value> {
        let text = self.value(text)?;
        self.spend(self.state.heap.text(text).len() / 16, span)?;
        match (Number::parse(self.state.heap.text(text).trim()), otherwise) {
            (Ok(number), _) => Ok(number.value()),
            (Err(_), Some(otherwise)) => self.value(otherwise),
            (Err(_), None) => self.fault(Cause::NotANumber, span),
        }
    }

    #[inline(never)]
    fn chance(&mut self, odds: &[Expr; 2], span: Span) -> Run<bool> {
        let (some, all) = (self.value(&odds[0])?.number(), self.value(&odds[1])?.number());
        let (Some(lucky), Some(total @ 1..)) = (some.as_whole(), all.as_whole()) else {
            return self.fault(Cause::BadChance(some, all), span);
        };
        let lucky = lucky.clamp(0, total) as u64;
        Ok(self.draw(Some(&[lucky, total as u64 - lucky]), total as u64, span)? <= lucky)
    }

    #[inline(never)]
    fn random(&mut self, bounds: &[Expr; 2], span: Span) -> Run<Value> {
        let (low, high) = (self.whole(&bounds[0], span)?, self.whole(&bounds[1], span)?);
        let roll = self.draw(None, (high - low + 1).max(0) as u64, span)?;
        Ok(Number::whole(low + roll as i64 - 1).value())
    }

    #[inline(never)]
    fn draw_member(&mut self, list: &Expr, span: Span) -> Run<Value> {
        let list = self.value(list)?;
        let roll = self.draw(None, self.state.heap.list(list).len() as u64, span)?;
        Ok(self.state.heap.list(list)[roll as usize - 1])
    }

    #[inline]
    fn any_is(&mut self, terms: &[Expr], wanted: bool) -> Run<bool> {
        for term in terms {
            if self.test(term)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn compare(&mut self, how: Comparison, sides: &[Expr; 2]) -> Run<bool> {
        let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
        if S::WATCHES {
            if let Expr::Slot(slot) = sides[0] {
                self.sink.compared(slot, left, how, right);
            }
            if let Expr::Slot(slot) = sides[1] {
                self.sink.compared(slot, right, how.mirrored(), left);
            }
        }
        Ok(how.holds(left, right))
    }

    #[inline]
    pub(in crate::game) fn calculate(
        &mut self,
        operator: Arithmetic,
        left: Value,
        right: Value,
        span: Span,
    ) -> Run<Value> {
        match operator.apply(left, right) {
            Some(value) => Ok(value),
            None if operator.divides() && right == Value::ZERO => {
                self.fault(Cause::DivisionByZero, span)
            }
            None => self.fault(Cause::Overflow, span),
        }
    }

    pub(in crate::game) fn whole(&mut self, expr: &Expr, span: Span) -> Run<i64> {
        let number = self.value(expr)?.number();
        number.as_whole().map_or_else(|| self.fault(Cause::NotWhole(number), span), Ok)
    }

    #[inline(never)]
    pub(in crate::game) fn same_text(&mut self, left: Value, right: Value) -> bool {
        self.spend_on_texts([left, right]);
        self.sink.compared_texts(left, right);
        self.pack.language.is_same_answer(self.state.heap.text(left), self.state.heap.text(right))
    }

    /// Leaves the values on top of the scratch space, and returns where they start.
    #[inline]
    pub(in crate::game) fn stack(&mut self, values: &[Expr]) -> Run<usize> {
        let start = self.state.scratch.len();
        for value in values {
            let value = self.value(value)?;
            self.state.scratch.push(value);
        }
        Ok(start)
    }

    /// All arguments are worked out before any is passed, as one may call the same formula.
    #[inline]
    pub(in crate::game) fn pass(&mut self, arguments: &[Expr], parameters: &[Parameter]) -> Run {
        if !arguments.is_empty() {
            let start = self.stack(arguments)?;
            for (parameter, value) in parameters.iter().zip(self.state.scratch.drain(start..)) {
                self.state.registers[parameter.register] = value;
            }
        }
        Ok(())
    }

    /// One draw from 1 to `total`.
    pub(in crate::game) fn draw(
        &mut self,
        weights: Option<&[u64]>,
        total: u64,
        at: Span,
    ) -> Run<u64> {
        self.dice.locate(at);
        let roll = match weights {
            _ if total == 0 => return self.fault(Cause::EmptyDraw, at),
            Some(weights) => self.dice.weighted(weights, total),
            None => self.dice.uniform(total),
        };
        let roll = roll.or_else(|bad| self.fault(Cause::BadRoll(bad), at))?;
        self.emit(Event::Drew { at, roll, total })?;
        Ok(roll)
    }

    #[inline(never)]
    fn count_carried(&mut self, kind: KindId) -> i64 {
        let (start, mut count) = (self.state.scratch.len(), 0);
        let mut next = Some(Thing::PLAYER);
        while let Some(holder) = next {
            for position in 0..self.state.contents(holder).len() {
                let item = self.state.contents(holder)[position];
                count += i64::from(self.pack.is_of_kind(item, kind));
                if !self.state.contents(item).is_empty() {
                    self.state.scratch.push(item.value());
                }
            }
            let waiting = self.state.scratch.len() > start;
            next = waiting.then(|| self.state.scratch.pop()).flatten().map(Thing::from_value);
        }
        count
    }
}
