//! The functions on lists. A list is never changed: each makes a new one.

use crate::game::fault::Cause;
use crate::game::machine::{Machine, Run};
use crate::game::{Dice, Sink};
use crate::script::{Arithmetic, Expr, ListFunction};
use crate::value::{Base, Heap, Number, Register, Span, Value, limits};

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    #[inline(never)]
    pub(in crate::game) fn list_function(
        &mut self,
        function: ListFunction,
        arguments: &[Expr],
        span: Span,
    ) -> Run<Value> {
        let (id, arguments) = match arguments {
            [list, rest @ ..]
                if !matches!(function, ListFunction::Literal | ListFunction::Range) =>
            {
                (self.value(list)?, rest)
            }
            _ => (Heap::EMPTY, arguments),
        };
        let (list, start) = (self.state.heap.list(id).clone(), self.state.scratch.len());
        match function {
            ListFunction::Length => return Ok(Number::whole(list.len() as i64).value()),
            ListFunction::Index => return Ok(list[self.position_in(&list, &arguments[0], span)?]),
            ListFunction::First | ListFunction::Last => {
                let end = if function == ListFunction::First { list.first() } else { list.last() };
                return end.map_or_else(
                    || self.fault(Cause::NoSuchPosition(Number::ONE, 0), span),
                    |&end| Ok(end),
                );
            }
            ListFunction::Position(of) => {
                let found = self.find(&list, &arguments[0], of, span)?;
                return Ok(Number::whole(found.map_or(0, |index| index as i64 + 1)).value());
            }
            ListFunction::Sum => {
                self.spend(list.len(), span)?;
                return list.iter().try_fold(Value::ZERO, |sum, &next| {
                    self.calculate(Arithmetic::Add, sum, next, span)
                });
            }
            ListFunction::Without(of) => {
                let Some(index) = self.find(&list, &arguments[0], of, span)? else { return Ok(id) };
                self.state.scratch.extend(list[..index].iter().chain(&list[index + 1..]));
            }
            ListFunction::Join => {
                let second = self.value(&arguments[0])?;
                self.state.scratch.extend(list.iter().chain(self.state.heap.list(second).iter()));
            }
            ListFunction::Slice => {
                let (from, to) =
                    (self.whole(&arguments[0], span)?, self.whole(&arguments[1], span)?);
                let within = (from.max(1) - 1) as usize..to.clamp(0, list.len() as i64) as usize;
                self.state.scratch.extend_from_slice(list.get(within).unwrap_or_default());
            }
            ListFunction::Replace => {
                let (index, value) =
                    (self.position_in(&list, &arguments[0], span)?, self.value(&arguments[1])?);
                self.state.scratch.extend_from_slice(&list);
                self.state.scratch[start + index] = value;
            }
            ListFunction::Sort => {
                self.state.scratch.extend_from_slice(&list);
                self.state.scratch[start..].sort_unstable();
            }
            ListFunction::Literal => drop(self.stack(arguments)?),
            ListFunction::Range => {
                let (low, high) =
                    (self.whole(&arguments[0], span)?, self.whole(&arguments[1], span)?);
                let numbers = (low..=high).take(limits::LIST_LENGTH + 1);
                self.state.scratch.extend(numbers.map(|number| Number::whole(number).value()));
            }
        }
        self.finish_list(start, span)
    }

    #[inline(never)]
    pub(in crate::game) fn filter(
        &mut self,
        member: Register,
        [list, keep]: &[Expr; 2],
        span: Span,
    ) -> Run<Value> {
        let list = self.value(list)?;
        let (list, start) = (self.state.heap.list(list).clone(), self.state.scratch.len());
        self.spend(list.len(), span)?;
        for &value in list.iter() {
            self.state.registers[member] = value;
            if self.test(keep)? {
                self.state.scratch.push(value);
            }
        }
        self.finish_list(start, span)
    }

    #[inline(never)]
    pub(in crate::game) fn map(
        &mut self,
        member: Register,
        [list, value]: &[Expr; 2],
        span: Span,
    ) -> Run<Value> {
        let list = self.value(list)?;
        let (list, start) = (self.state.heap.list(list).clone(), self.state.scratch.len());
        self.spend(list.len(), span)?;
        for &each in list.iter() {
            self.state.registers[member] = each;
            let mapped = self.value(value)?;
            self.state.scratch.push(mapped);
        }
        self.finish_list(start, span)
    }

    #[inline(never)]
    pub(in crate::game) fn contents(&mut self, place: &Expr) -> Run<Value> {
        let (place, start) = (self.thing(place)?, self.state.scratch.len());
        for position in 0..self.state.contents(place).len() {
            let item = self.state.contents(place)[position];
            if self.pack.item(item).whole != place {
                self.state.scratch.push(item.value());
            }
        }
        Ok(self.store_list(start))
    }

    fn find(&mut self, list: &[Value], member: &Expr, of: Base, span: Span) -> Run<Option<usize>> {
        let wanted = self.value(member)?;
        // Comparing numbers is far quicker than a step of any other kind.
        self.spend(if of == Base::Text { list.len() } else { list.len() / 16 }, span)?;
        Ok(match of {
            Base::Text => list.iter().position(|&text| self.same_text(text, wanted)),
            _ => list.iter().position(|&value| value == wanted),
        })
    }

    fn position_in(&mut self, list: &[Value], position: &Expr, span: Span) -> Run<usize> {
        let position = self.value(position)?.number();
        match position.as_whole().filter(|whole| (1..=list.len() as i64).contains(whole)) {
            Some(whole) => Ok(whole as usize - 1),
            None => self.fault(Cause::NoSuchPosition(position, list.len()), span),
        }
    }

    fn finish_list(&mut self, start: usize, span: Span) -> Run<Value> {
        let length = self.state.scratch.len() - start;
        if length > limits::LIST_LENGTH {
            return self.fault(Cause::ListTooLong, span);
        }
        self.spend(length / 4 + 1, span)?;
        Ok(self.store_list(start))
    }

    /// Makes a list of all that is in the scratch space from `start` on.
    fn store_list(&mut self, start: usize) -> Value {
        let list = self.state.heap.add_list(&self.state.scratch[start..]);
        self.state.scratch.truncate(start);
        list
    }
}
