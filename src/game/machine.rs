use super::dice::NoDice;
use super::fault::Cause;
use super::{Dice, Event, Fault, Silent, Sink, State, World};
use crate::pack::{Message, Pack};
use crate::script::Expr;
use crate::value::{EndingId, SceneId, Span, TextId, Thing, Value, limits};

/// Runs a pack's scripts and the standard verbs on a state, for one step.
pub(crate) struct Machine<'a, D, S> {
    pub(super) pack: &'a Pack,
    pub(super) state: &'a mut State,
    pub(super) dice: &'a mut D,
    pub(super) sink: &'a mut S,
    pub(super) steps_left: u32,
    /// Why the last [`Halt`] was returned.
    pub(super) stop: Stop,
    /// The `fail` or `try` that refused the step, if one did.
    pub(super) failed_at: Option<Span>,
    /// Whether a changing name is being written.
    pub(super) is_naming: bool,
}

/// Stops whatever is running. The reason is kept in the machine, so results stay small.
#[derive(Debug)]
pub(crate) struct Halt;

pub(super) type Run<T = ()> = Result<T, Halt>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Refused,
    Fault(Fault),
    /// Its arguments are on top of the scratch space.
    Scene(SceneId),
    Room(Thing),
    Leave,
    /// The loop around the `break` catches this.
    Break,
    End(EndingId),
}

impl<'a, D: Dice, S: Sink> Machine<'a, D, S> {
    #[inline]
    pub(super) fn new(
        pack: &'a Pack,
        state: &'a mut State,
        dice: &'a mut D,
        sink: &'a mut S,
    ) -> Self {
        let (steps_left, stop) = (limits::STEPS, Stop::Refused);
        Self { pack, state, dice, sink, steps_left, stop, failed_at: None, is_naming: false }
    }

    #[inline]
    pub(super) fn world(&self) -> World<'_> {
        World { pack: self.pack, state: self.state }
    }

    #[inline]
    pub(super) fn halt<T>(&mut self, stop: Stop) -> Run<T> {
        self.stop = stop;
        Err(Halt)
    }

    #[cold]
    pub(super) fn fault<T>(&mut self, cause: Cause, span: Span) -> Run<T> {
        self.halt(Stop::Fault(Fault { cause, span }))
    }

    /// Counts work against the limit of one turn.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize, span: Span) -> Run {
        match self.steps_left.checked_sub(steps as u32) {
            Some(left) => self.steps_left = left,
            None => return self.fault(Cause::TooManySteps, span),
        }
        Ok(())
    }

    /// Counts the work of reading some texts. If that is too much, the next `spend` faults.
    pub(super) fn spend_on_texts(&mut self, texts: [Value; 2]) {
        const BYTES_PER_STEP: usize = 64;
        let bytes: usize = texts.map(|text| self.state.heap.text(text).len()).iter().sum();
        self.steps_left = self.steps_left.saturating_sub((bytes / BYTES_PER_STEP) as u32);
    }

    #[inline]
    pub(super) fn emit(&mut self, event: Event) -> Run {
        self.sink.event(self.pack, self.state, event).or_else(|fault| self.halt(Stop::Fault(fault)))
    }

    #[inline]
    pub(super) fn say(&mut self, text: Option<TextId>) -> Run {
        self.proofread(text)?;
        text.map_or(Ok(()), |text| self.emit(Event::Say(text)))
    }

    pub(super) fn tell(&mut self, message: Message, item: Thing, other: Thing) -> Run {
        self.emit(Event::Message(message, item, other))
    }

    pub(super) fn refuse(&mut self, message: Message, item: Thing, other: Thing) -> Run {
        self.tell(message, item, other)?;
        self.halt(Stop::Refused)
    }

    /// Refuses unless a `needs` holds.
    #[inline]
    pub(super) fn require(
        &mut self,
        needs: Option<&(Expr, Span)>,
        otherwise: Option<TextId>,
        message: Message,
    ) -> Run {
        if self.holds(needs)? { Ok(()) } else { self.decline(otherwise, message) }
    }

    /// Refuses with the author's `else`, or failing that with the engine's words.
    pub(super) fn decline(&mut self, otherwise: Option<TextId>, message: Message) -> Run {
        if otherwise.is_some() {
            self.say(otherwise)?;
            self.halt(Stop::Refused)
        } else {
            self.refuse(message, Thing::NOTHING, Thing::NOTHING)
        }
    }

    #[inline]
    pub(super) fn holds(&mut self, condition: Option<&(Expr, Span)>) -> Run<bool> {
        condition.map_or(Ok(true), |(condition, _)| self.test(condition))
    }

    #[inline]
    pub(super) fn lit(&mut self) -> Run<bool> {
        self.is_lit(self.state.here())
    }

    pub(super) fn is_lit(&mut self, room: Thing) -> Run<bool> {
        let pack = self.pack;
        match pack.is_room(room).then(|| pack.room(room).dark.as_ref()).flatten() {
            Some(dark) => Ok(!self.test(dark)? || self.world().has_light(room)),
            None => Ok(true),
        }
    }
}

/// The value of an expression that may draw. `None` after a fault.
pub(crate) fn evaluate(
    pack: &Pack,
    state: &mut State,
    expr: &Expr,
    dice: &mut impl Dice,
) -> Option<Value> {
    let value = Machine::new(pack, state, dice, &mut Silent).value(expr).ok();
    state.scratch.clear();
    value
}

/// Evaluates conditions and text between steps. It changes no slot.
pub(crate) struct Reader<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) state: &'a mut State,
}

impl Reader<'_> {
    #[inline]
    pub(super) fn read<T>(
        &mut self,
        work: impl FnOnce(&mut Machine<'_, NoDice, Silent>) -> Run<T>,
    ) -> Result<T, Fault> {
        let (mut dice, mut sink, scratch) = (NoDice, Silent, self.state.scratch.len());
        let mut machine = Machine::new(self.pack, self.state, &mut dice, &mut sink);
        work(&mut machine).map_err(|Halt| {
            machine.state.scratch.truncate(scratch);
            match machine.stop {
                Stop::Fault(fault) => fault,
                _ => unreachable!("only a statement can stop without a fault"),
            }
        })
    }

    pub(crate) fn world(&self) -> World<'_> {
        World { pack: self.pack, state: self.state }
    }

    pub(crate) fn value(&mut self, expr: &Expr) -> Result<Value, Fault> {
        self.read(|machine| machine.value(expr))
    }

    /// Whether the player can see. The step has already met any fault in the room's `dark`.
    pub(crate) fn lit(&mut self) -> bool {
        let is_dark = self.read(|machine| Ok(!machine.lit()?));
        is_dark != Ok(true)
    }
}
