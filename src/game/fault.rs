use super::BadRoll;
use crate::diagnostic::{Code, Diagnostic};
use crate::pack::Pack;
use crate::value::{Number, Span, limits};

/// A mistake in a pack that shows only in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    DivisionByZero,
    Overflow,
    EmptyDraw,
    BadWeight(Number),
    BadChance(Number, Number),
    NotWhole(Number),
    NotANumber,
    NoSuchPosition(Number, usize),
    ListTooLong,
    TooManySteps,
    TooManyTries,
    TooMuchText,
    NoWayOn,
    NoAnswer,
    NoCaller,
    Recursion,
    NoOption,
    NoRoom,
    NoItem,
    NoSuchProperty,
    InsideItself,
    RefusedOpening,
    /// Not the pack's mistake, but that of whoever scripted the rolls.
    BadRoll(BadRoll),
}

impl Fault {
    pub(crate) fn bad_roll(self) -> Option<BadRoll> {
        match self.cause {
            Cause::BadRoll(roll) => Some(roll),
            _ => None,
        }
    }

    pub(crate) fn is_overflow(self) -> bool {
        self.cause == Cause::Overflow
    }

    /// One line: the file, line and column, then the cause.
    pub(crate) fn locate(self, pack: &Pack) -> String {
        format!("{}: {}", pack.sources.locate(self.span), self.diagnostic().message)
    }

    #[expect(clippy::too_many_lines, reason = "it is a table of sentences")]
    pub(crate) fn diagnostic(self) -> Diagnostic {
        let (code, message, help): (Code, String, &str) = match self.cause {
            Cause::DivisionByZero => (
                Code::DivisionByZero,
                "this divides by zero".into(),
                "test the divisor first, as in `if n == 0 then 0 else total / n`",
            ),
            Cause::Overflow => (
                Code::Overflow,
                format!("this makes a number beyond {}", Number::MAX),
                "give the stat a `max`, or hold the value down with `min(…)`",
            ),
            Cause::EmptyDraw => (
                Code::EmptyDraw,
                "there is nothing to draw from".into(),
                "make sure that at least one outcome is possible, or test for that first",
            ),
            Cause::BadWeight(weight) => (
                Code::OutOfRange,
                format!("this weight came to {}", weight.exact()),
                "a weight is a whole number, 0 or more: try `max(0, round(…))`",
            ),
            Cause::BadChance(some, all) => (
                Code::OutOfRange,
                format!("there is no chance of {} in {}", some.exact(), all.exact()),
                "both must be whole numbers, and the second at least 1",
            ),
            Cause::NotWhole(number) => (
                Code::OutOfRange,
                format!("this needs a whole number, but got {}", number.exact()),
                "round it with `floor(…)`, `ceil(…)` or `round(…)`",
            ),
            Cause::NotANumber => (
                Code::NotANumber,
                "this text is not a number".into(),
                "say what to use for such a text, as in `number(answer, 0)`",
            ),
            Cause::NoSuchPosition(position, length) => (
                Code::OutOfRange,
                format!("a list of {length} has no position {}", position.exact()),
                "positions run from 1 to `length(…)`: test that first",
            ),
            Cause::ListTooLong => (
                Code::Limit,
                format!("this makes a list of more than {} members", limits::LIST_LENGTH),
                "keep the list shorter, for instance with `slice(…)`",
            ),
            Cause::TooManySteps => (
                Code::EndlessTurn,
                format!("this turn had not finished after {} steps", limits::STEPS),
                "look for a `while` that never ends, loops inside loops, or scenes or rooms that lead to each other without waiting for the player",
            ),
            Cause::TooManyTries => (
                Code::EndlessTurn,
                format!("this `try` is inside {} others", limits::TRIES),
                "look for a verb, an exit or an `enter` that tries what leads back to itself, and give it an `if`",
            ),
            Cause::TooMuchText => (
                Code::Limit,
                format!("this turn wrote more than {} bytes of text", limits::OUTPUT_BYTES),
                "look for a `say` in a loop, or scenes that lead to each other without waiting",
            ),
            Cause::NoWayOn => (
                Code::NoWayOn,
                "the game stopped in this scene with nothing to choose".into(),
                "give it a choice that is always shown, or make every path end in `goto`, `leave` or `end`",
            ),
            Cause::NoCaller => (
                Code::NoWayOn,
                "there is no `call` for this `return` to go back to".into(),
                "enter this scene with `call` in place of `goto`",
            ),
            Cause::Recursion => (
                Code::Cycle,
                format!(
                    "this `call` is made from within itself, or within {} others",
                    limits::CALLS
                ),
                "`return` before calling again: guard this with a stat, or use `goto`",
            ),
            Cause::NoAnswer => (
                Code::NoWayOn,
                "no whole number lies between this question's `min` and `max`".into(),
                "test for that before going to this scene, or give it a choice as well",
            ),
            Cause::NoOption => (
                Code::NoWayOn,
                "this question's `options` hold no answer that can be given".into(),
                "end the game or leave the scene before they run out, or give it a choice as well",
            ),
            Cause::NoRoom => (
                Code::ImpossibleStep,
                "there is no room to go to".into(),
                "`leave` needs a room to return to, and `goto` a room that is not `nothing`",
            ),
            Cause::NoItem => (
                Code::ImpossibleStep,
                "this needs an item, but got `nothing`".into(),
                "test for that first, as in `if item != nothing { … }`",
            ),
            Cause::NoSuchProperty => (
                Code::ImpossibleStep,
                "this changes a property of something that does not have it".into(),
                "make sure that the thing is not `nothing`, and is of a kind that has the property",
            ),
            Cause::InsideItself => (
                Code::InsideItself,
                "this would put an item inside itself".into(),
                "move the inner item out first",
            ),
            Cause::RefusedOpening => (
                Code::RefusedOpening,
                "this refuses the opening, so the game cannot begin".into(),
                "a `fail`, or a `try` that is refused, takes a command back, and none has been typed yet. Use `say` here, or start somewhere else",
            ),
            Cause::BadRoll(BadRoll { roll, total }) => (
                Code::OutOfRange,
                format!("the scripted roll {roll} is outside this draw's range of 1 to {total}"),
                "each scripted roll answers one draw, in order",
            ),
        };
        Diagnostic::new(code, self.span, message, help)
    }
}
