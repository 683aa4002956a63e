//! A question's `options`: the answers that it accepts.

use super::machine::{Machine, Run};
use super::{Dice, Reader, Sink};
use crate::pack::Ask;
use crate::value::{Number, OrderedSet, Value, limits};
use crate::words::markup::is_unprintable;
use crate::words::{as_typed, split};

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// The option that an answer names. A question without options takes any answer as it is.
    pub(super) fn option_named(&mut self, ask: &Ask, answer: Value) -> Run<Option<Value>> {
        let Some(options) = &ask.options else { return Ok(Some(answer)) };
        let options = self.value(options)?;
        let (heap, language) = (&self.state.heap, &self.pack.language);
        let options = heap.list(options);
        if options.contains(&answer) || ask.bounds.is_some() {
            return Ok(options.contains(&answer).then_some(answer));
        }
        let find = |is_named: &dyn Fn(&str) -> bool| {
            options.iter().copied().find(|&option| is_named(heap.text(option)))
        };
        // "b 7" names "B7".
        let (typed, run_together) = (heap.text(answer), |text: &str| split(text).concat());
        let letters = run_together(typed);
        Ok(find(&|option| language.is_same_answer(option, typed))
            .or_else(|| find(&|option| !letters.is_empty() && run_together(option) == letters)))
    }

    /// Calls `visit` with what to type for each option that can be typed, until it returns `true`.
    /// Says whether it did.
    pub(super) fn any_option(
        &mut self,
        ask: &Ask,
        mut visit: impl FnMut(Value) -> bool,
    ) -> Run<bool> {
        let Some(options) = &ask.options else { return Ok(false) };
        let (options, bounds) = (self.value(options)?, self.bounds(ask)?);
        let options = self.state.heap.list(options).clone();
        Ok(options.iter().any(|&option| {
            let typed = match bounds {
                Some([min, max]) => option
                    .number()
                    .as_whole()
                    .and((min..=max).contains(&option.number()).then_some(option)),
                None => self.typed_form(option),
            };
            typed.is_some_and(&mut visit)
        }))
    }

    fn typed_form(&mut self, option: Value) -> Option<Value> {
        let text = self.state.heap.text(option);
        let is_odd = |c| is_unprintable(c) || c == '\n' || c == char::REPLACEMENT_CHARACTER;
        if text.trim().is_empty() {
            None
        } else if text.len() < limits::LINE_CHARS / 2 && !text.contains(is_odd) {
            Some(option)
        } else {
            as_typed(text).map(|typed| self.state.heap.add_text(&typed))
        }
    }
}

/// These ignore a fault in the list, as the step reports it.
impl Reader<'_> {
    /// What to type for each option, in order and each once. Empty if there are no `options`.
    pub(crate) fn options(&mut self, ask: &Ask) -> OrderedSet<Value> {
        let mut options = OrderedSet::default();
        let mut keep = |option| {
            options.insert(option);
            false
        };
        let _ = self.read(|machine| machine.any_option(ask, &mut keep));
        options
    }

    /// The same, as words.
    pub(crate) fn written_options(&mut self, ask: &Ask) -> Vec<String> {
        let options = self.options(ask).into_iter();
        match ask.bounds {
            Some(_) => options.map(|number| number.number().exact().to_string()).collect(),
            None => options.map(|text| self.state.heap.text(text).to_owned()).collect(),
        }
    }

    /// The least and the greatest option of a question for a number. They cross if it has none.
    pub(super) fn span_of_options(&mut self, ask: &Ask) -> [Number; 2] {
        let options = self.options(ask);
        let ends = options.iter().min().zip(options.iter().max());
        ends.map_or([Number::ONE, Number(0)], |(min, max)| [min.number(), max.number()])
    }
}
