//! Entering and leaving scenes, choices, and answers.

use super::fault::Cause;
use super::machine::{Machine, Run, Stop};
use super::{Dice, Event, Sink};
use crate::pack::{Ask, Choice, Message, Scene};
use crate::value::{Number, Register, SceneId, Slot, Thing, Value};

/// Going somewhere costs more than a statement, so that scenes which lead to each other for ever
/// are stopped at once.
pub(super) const ARRIVAL_STEPS: usize = 10;

impl<'a, D: Dice, S: Sink> Machine<'a, D, S> {
    fn scene(&self) -> Option<&'a Scene> {
        self.state.scene().map(|scene| &self.pack.scenes[scene])
    }

    #[inline]
    pub(super) fn drop_scene(&mut self) {
        if let Some(scene) = self.scene() {
            for &(_, slot) in &scene.variables {
                self.state.set(slot, Value::ZERO);
            }
            self.state.set(Slot::SCENE, Value::ZERO);
        }
    }

    pub(super) fn leave_scene(&mut self) -> Run {
        if self.state.scene().is_none() {
            return Ok(());
        }
        self.drop_scene();
        self.run(&self.pack.calls.forget)?;
        self.look(Event::Look)
    }

    pub(super) fn enter_scene(&mut self, id: SceneId) -> Run {
        let scene = &self.pack.scenes[id];
        self.spend(ARRIVAL_STEPS, scene.key.span)?;
        self.drop_scene();
        self.state.set(Slot::SCENE, SceneId::stored(Some(id)));
        let (parameters, locals) = scene.variables.split_at(scene.parameters.len());
        for &(_, slot) in parameters.iter().rev() {
            let argument = self.state.scratch.pop().unwrap_or_default();
            self.state.set(slot, argument);
        }
        if scene.ends_calls {
            self.run(&self.pack.calls.forget)?;
        }
        if !scene.counting.is_empty() {
            self.run(&scene.counting)?;
        }
        for (&(_, slot), start) in locals.iter().zip(&scene.locals) {
            let start = self.value(start)?;
            self.state.set(slot, start);
        }
        self.say_and_do(&scene.entry)?;
        self.fall_back()
    }

    /// While the scene shows no choice, takes each of its fallbacks that applies, in order.
    #[inline]
    pub(super) fn fall_back(&mut self) -> Run {
        match self.scene() {
            Some(scene) if scene.has_fallback => self.take_fallbacks(scene),
            _ => Ok(()),
        }
    }

    fn take_fallbacks(&mut self, scene: &Scene) -> Run {
        for fallback in scene.choices.iter().filter(|choice| choice.fallback) {
            if !self.shows_any(scene)? && self.applies(&fallback.rule)? {
                self.state.set(fallback.chosen, Value::TRUE);
                self.fire(&fallback.rule)?;
            }
        }
        Ok(())
    }

    fn shows_any(&mut self, scene: &Scene) -> Run<bool> {
        let mut is_shown = false;
        for choice in &scene.choices {
            self.each_item(choice, |machine, item| {
                is_shown |= machine.shows(choice, item)?;
                Ok(())
            })?;
        }
        Ok(is_shown)
    }

    /// Whether a choice is on the menu, for this item if it has `each`.
    #[inline]
    pub(super) fn shows(&mut self, choice: &Choice, item: Thing) -> Run<bool> {
        self.state.bind(Register::ITEM, item.value());
        Ok(!choice.fallback
            && !choice.spent(item).is_some_and(|spent| self.state.is(spent))
            && self.holds(choice.rule.condition.as_ref())?)
    }

    /// Calls `visit` for a choice, or for each of its items.
    #[inline]
    pub(super) fn each_item(
        &mut self,
        choice: &Choice,
        mut visit: impl FnMut(&mut Self, Thing) -> Run,
    ) -> Run {
        let Some(each) = &choice.each else { return visit(self, Thing::NOTHING) };
        let list = self.value(each)?;
        for position in 0..self.state.heap.list(list).len() {
            let (earlier, rest) = self.state.heap.list(list).split_at(position);
            let item = Thing::from_value(rest[0]);
            if item != Thing::NOTHING && !earlier.contains(&rest[0]) {
                visit(self, item)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn require_shown(&mut self, position: usize, item: Thing) -> Run {
        let Some(choice) = self.scene().and_then(|scene| scene.choices.get(position)) else {
            return self.halt(Stop::Refused);
        };
        if self.shows(choice, item)? { Ok(()) } else { self.halt(Stop::Refused) }
    }

    #[inline]
    pub(super) fn choose(&mut self, position: usize, item: Thing) -> Run {
        let Some(choice) = self.scene().and_then(|scene| scene.choices.get(position)) else {
            return self.halt(Stop::Refused);
        };
        self.require(choice.needs.as_ref(), choice.otherwise, Message::Refused)?;
        self.state.set(choice.chosen, Value::TRUE);
        if let Some(spent) = choice.spent(item) {
            self.state.set(spent, Value::TRUE);
        }
        self.say_and_do(&choice.rule)?;
        self.fall_back()
    }

    /// The least and the greatest whole number that a question takes, if it takes a number.
    pub(super) fn bounds(&mut self, ask: &Ask) -> Run<Option<[Number; 2]>> {
        let Some([min, max]) = &ask.bounds else { return Ok(None) };
        Ok(Some([self.value(min)?.number().ceil(), self.value(max)?.number().floor()]))
    }

    pub(super) fn option_in_scene(&mut self, answer: Value) -> Run<Option<Value>> {
        let ask = self.scene().and_then(|scene| scene.ask.as_ref());
        ask.map_or(Ok(None), |ask| self.option_named(ask, answer))
    }

    /// `option` is the one that the answer names, which the question's rules see in its place.
    pub(super) fn answer(&mut self, answer: Value, option: Option<Value>) -> Run {
        let Some(ask) = self.scene().and_then(|scene| scene.ask.as_ref()) else {
            return self.halt(Stop::Refused);
        };
        // Not even quotes make a blank line an answer.
        if ask.bounds.is_none() && self.state.heap.text(answer).trim().is_empty() {
            return self.halt(Stop::Refused);
        }
        let number = answer.number();
        if self
            .bounds(ask)?
            .is_some_and(|[min, max]| number < min || number > max || number.floor() != number)
        {
            return self.halt(Stop::Refused);
        }
        self.state.bind(Register::ANSWER, option.unwrap_or(answer));
        if option.is_none() {
            return self.decline(ask.otherwise, Message::NoSuchChoice);
        }
        self.require(ask.needs.as_ref(), ask.otherwise, Message::Refused)?;
        self.say_and_do(&ask.rule)?;
        self.fall_back()
    }

    pub(super) fn proofread_menu(&mut self, scene: &Scene) -> Run {
        self.proofread(scene.text)?;
        for choice in &scene.choices {
            self.each_item(choice, |machine, item| {
                let shown = machine.shows(choice, item)?;
                machine.proofread(shown.then_some(choice.text))
            })?;
        }
        let Some(ask) = &scene.ask else { return Ok(()) };
        if ask.options.is_some() {
            let can_go_on = self.any_option(ask, |_| true)? || !scene.choices.is_empty();
            return if can_go_on { Ok(()) } else { self.fault(Cause::NoOption, ask.span) };
        }
        match self.bounds(ask)? {
            Some([min, max]) if min > max && scene.choices.is_empty() => {
                self.fault(Cause::NoAnswer, ask.span)
            }
            _ => Ok(()),
        }
    }
}
