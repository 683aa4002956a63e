//! Turns a path through the graph into commands and rolls that a player can replay.

use super::outcomes::Outcomes;
use super::{Node, Search};
use crate::command::line_for;
use crate::game::{Fault, Reader, Step};
use crate::play::Route;
use crate::value::Span;

/// One step of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// The move, by its position in the graph.
    pub(crate) index: u32,
    pub(crate) to: Node,
    /// The accumulator's value there.
    pub(crate) value: i64,
}

/// How a route ends.
pub(crate) struct Finish {
    /// The rule that the last action ran, or else the thing, exit or choice that it was about.
    pub(crate) span: Option<Span>,
    pub(crate) fault: Option<Fault>,
}

impl Search {
    /// Walks a path on the whole state, with nothing sliced away. With `fault`, its last move is
    /// to meet a fault at that span. `None` if the game does not do as the graph says.
    pub(crate) fn route(&mut self, path: &[Leg], fault: Option<Span>) -> Option<(Route, Finish)> {
        self.origin();
        let found = self.walk(path, fault).filter(|(route, _)| {
            !self.from_opening || route.leads_to(&self.pack, &self.state, fault.is_some())
        });
        self.state.rewind(0);
        found
    }

    fn walk(&mut self, path: &[Leg], fault: Option<Span>) -> Option<(Route, Finish)> {
        let (mut route, mut finish) = (Route::default(), Finish { span: None, fault: None });
        let mut rolls_used = 0;
        self.dice.pins.clone_from(&self.first_pins);
        for (position, &leg) in path.iter().enumerate() {
            let action = self.graph.action(leg.index);
            route.commands.extend(action.map(|action| {
                line_for(&mut Reader { pack: &self.pack, state: &mut self.state }, action)
            }));
            let subject = action.and_then(|action| action.subject(&self.pack, &self.state));
            let step = self.take(leg, fault.filter(|_| position + 1 == path.len()))?;
            finish.fault = if let Step::Fault(met) = step { Some(met) } else { None };
            // A roll that was put back stands once, and the draw that uses it has the last word.
            route.rolls.resize(route.rolls.len().max(rolls_used + self.dice.rolls().len()), 0);
            for (own, roll) in route.rolls[rolls_used..].iter_mut().zip(self.dice.rolls()) {
                *own = roll;
            }
            rolls_used += if step == Step::Done { self.dice.rolls().len() } else { 0 };
            self.dice.pins = self.dice.pins_after(step == Step::Done);
            finish.span = self.watcher.cause(&self.pack, action).or(subject);
        }
        Some((route, finish))
    }

    /// Finds the outcome of a leg's move that leads where the leg does, or that meets the fault.
    fn take(&mut self, leg: Leg, fault: Option<Span>) -> Option<Step> {
        let (action, mark) = (self.graph.action(leg.index), self.state.journal().len());
        self.dice.first();
        for _ in 0..Outcomes::MOST_RUNS {
            self.watcher.first_point = None;
            self.watcher.moved.clear();
            let step = self.run(action);
            let (base, pins) = self.pinned.split(leg.to);
            let is_right = match (step, fault) {
                (Step::Fault(met), Some(wanted)) => met.span == wanted,
                (_, Some(_)) => false,
                (_, None) => self.locate(&self.state).is_some_and(|(at, held)| {
                    let is_same =
                        held == leg.value && *self.dice.pins_after(step == Step::Done) == *pins;
                    at == base && (is_same || !self.graph.is_waiting(at))
                }),
            };
            if is_right {
                return Some(step);
            }
            self.state.rewind(mark);
            if !self.dice.advance() {
                break;
            }
        }
        None
    }
}
