//! The one step, which play, tests, simulation and proof all run.

use super::fault::Cause;
use super::machine::{Halt, Machine, Run, Stop};
use super::{Action, Dice, Event, Fault, Sink, State};
use crate::pack::{Outcome, Pack, Standard};
use crate::value::{EndingId, Number, Slot, Value, limits};

/// How a step went. Unless it is `Done`, the state is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Done,
    Refused,
    Fault(Fault),
}

/// Takes a fresh state to the first point at which the game waits. It is never `Refused`: with no
/// earlier point to go back to, a refusal is a fault.
pub(crate) fn begin(
    pack: &Pack,
    state: &mut State,
    dice: &mut impl Dice,
    sink: &mut impl Sink,
) -> Step {
    let mut machine = Machine::new(pack, state, dice, sink);
    match machine.transact(false, |machine| machine.run(&pack.header.opening)) {
        Step::Refused => Step::Fault(Fault {
            cause: Cause::RefusedOpening,
            span: machine.failed_at.unwrap_or(pack.header.key.span),
        }),
        step => step,
    }
}

/// Runs statements as a step that takes no turn.
#[cfg(feature = "page")]
pub(crate) fn run_script(
    pack: &Pack,
    state: &mut State,
    script: &[(crate::script::Statement, crate::value::Span)],
    dice: &mut impl Dice,
    sink: &mut impl Sink,
) -> Step {
    Machine::new(pack, state, dice, sink).transact(false, |machine| machine.run(script))
}

/// Takes the fallbacks that are due, as a step that takes no turn.
pub(crate) fn fall_back(
    pack: &Pack,
    state: &mut State,
    dice: &mut impl Dice,
    sink: &mut impl Sink,
) -> Step {
    Machine::new(pack, state, dice, sink).transact(false, Machine::fall_back)
}

/// Carries out an action, and all that follows from it, until the game waits or ends.
#[inline]
pub(crate) fn step(
    pack: &Pack,
    state: &mut State,
    action: Action,
    dice: &mut impl Dice,
    sink: &mut impl Sink,
) -> Step {
    if state.ending().is_some() {
        return Step::Refused;
    }
    let turn = !action.is_free(pack, state);
    Machine::new(pack, state, dice, sink).transact(turn, |machine| {
        // A choice or an option is on offer or not as the player saw it, before this turn is counted.
        if let Action::Choose(choice, item) = action {
            machine.require_shown(choice as usize, item)?;
        }
        let option = match action {
            Action::Answer(answer) => machine.option_in_scene(answer)?,
            Action::Choose(..) | Action::Go(_) | Action::Do(_) => None,
        };
        if turn {
            let turns = machine.state.get(Slot::TURNS).0.saturating_add(Number::ONE.0);
            machine.state.set(Slot::TURNS, Value(turns));
        }
        match action {
            Action::Choose(choice, item) => machine.choose(choice as usize, item),
            Action::Answer(answer) => machine.answer(answer, option),
            Action::Go(direction) => machine.go(direction),
            Action::Do(invocation) if turn => {
                machine.act(invocation).and_then(|()| machine.fall_back())
            }
            Action::Do(invocation) => machine.act(invocation),
        }
    })
}

impl Action {
    /// Whether it takes no turn.
    #[inline]
    pub(crate) fn is_free(self, pack: &Pack, state: &State) -> bool {
        match self {
            Self::Choose(choice, _) => {
                let choice =
                    state.scene().and_then(|scene| pack.scenes[scene].choices.get(choice as usize));
                choice.is_some_and(|choice| choice.free)
            }
            Self::Answer(_) => false,
            Self::Go(_) => pack.verbs[Standard::Go.id()].free,
            Self::Do(invocation) => pack.verbs[invocation.verb].free,
        }
    }
}

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// Runs an action and all that follows from it. A refusal or a fault rolls the state back.
    #[inline]
    fn transact(&mut self, turn: bool, action: impl FnOnce(&mut Self) -> Run) -> Step {
        let (mark, in_room) = (self.state.journal().len(), self.state.scene().is_none());
        let run = action(self);
        let settled = self.settle(run, turn && in_room);
        self.state.work += u64::from(limits::STEPS - self.steps_left);
        let Err(Halt) = settled else { return Step::Done };
        self.state.scratch.clear();
        self.state.rewind(mark);
        match self.stop {
            Stop::Fault(fault) => Step::Fault(fault),
            _ => Step::Refused,
        }
    }

    /// Follows each `goto`, `leave` and `end` in a loop, so that scenes need no stack.
    fn settle(&mut self, mut run: Run, mut each_turn_due: bool) -> Run {
        loop {
            run = match (run, self.stop) {
                (Ok(()), _) if each_turn_due && self.state.scene().is_none() => {
                    each_turn_due = false;
                    let rules = &self.pack.each_turn;
                    rules.iter().try_for_each(|rules| self.fire_first(rules).map(drop))
                }
                (Ok(()), _) => return self.wait(),
                (Err(Halt), Stop::Refused | Stop::Fault(_) | Stop::Break) => return Err(Halt),
                (Err(Halt), Stop::End(ending)) => return self.end(ending),
                (Err(Halt), Stop::Leave) => self.leave_scene(),
                (Err(Halt), Stop::Scene(scene)) => match self.ending_due(true)? {
                    Some(ending) => return self.end(ending),
                    None => self.enter_scene(scene),
                },
                (Err(Halt), Stop::Room(room)) => match self.ending_due(true)? {
                    Some(ending) => return self.end(ending),
                    None => self.enter_room(room),
                },
            };
        }
    }

    #[inline]
    fn ending_due(&mut self, losing_only: bool) -> Run<Option<EndingId>> {
        for &id in &self.pack.watched_endings {
            let ending = &self.pack.endings[id];
            if losing_only && ending.outcome != Outcome::Lose {
                break;
            }
            if self.holds(ending.when.as_ref())? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    fn end(&mut self, id: EndingId) -> Run {
        let ending = &self.pack.endings[id];
        self.state.scratch.clear();
        self.state.set(Slot::ENDING, EndingId::stored(Some(id)));
        self.emit(Event::Reached(ending.point))?;
        self.say(ending.text)?;
        self.emit(Event::Ended(id))
    }

    /// Ends the game if an ending is due. Otherwise checks what the player is about to be shown for
    /// faults, while the step can still be taken back.
    fn wait(&mut self) -> Run {
        if let Some(ending) = self.ending_due(false)? {
            return self.end(ending);
        }
        self.proofread(self.pack.header.status)?;
        let Some(scene) = self.state.scene().map(|scene| &self.pack.scenes[scene]) else {
            return Ok(());
        };
        if !scene.waits() {
            self.fault(Cause::NoWayOn, scene.key.span)
        } else if scene.risky {
            self.proofread_menu(scene)
        } else {
            Ok(())
        }
    }
}
