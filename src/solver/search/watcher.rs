use super::Interval;
use crate::game::{Event, Fault, Sink, State};
use crate::pack::Pack;
use crate::script::Comparison;
use crate::solver::seen::Seen;
use crate::value::{Id, PointId, Slot, Thing, Value};

/// The sink of a search. It formats no text, and notes only the fields below.
#[derive(Debug)]
pub(super) struct Watcher {
    pub(super) seen: Seen,
    /// The first rule that the step ran.
    pub(super) first_point: Option<PointId>,
    /// Each item that was moved, even to where it already was.
    pub(super) moved: Vec<Thing>,
    pub(super) accumulator: Option<Slot>,
    /// The accumulator's value before the step.
    pub(super) value: i64,
    /// The values for which every comparison so far would have come out the same.
    pub(super) guard: Interval,
    pub(super) was_clamped: bool,
}

impl Watcher {
    pub(super) fn new(pack: &Pack, accumulator: Option<Slot>) -> Self {
        Self {
            seen: Seen::new(pack),
            first_point: None,
            moved: Vec::new(),
            accumulator,
            value: 0,
            guard: Interval::ALL,
            was_clamped: false,
        }
    }
}

impl Sink for Watcher {
    const WATCHES: bool = true;

    #[inline]
    fn event(&mut self, _: &Pack, _: &mut State, event: Event) -> Result<(), Fault> {
        if let Event::Reached(point) = event {
            self.seen.points.insert(point.index());
            self.first_point.get_or_insert(point);
        }
        Ok(())
    }

    #[inline]
    fn compared(&mut self, slot: Slot, Value(value): Value, how: Comparison, Value(other): Value) {
        if Some(slot) == self.accumulator {
            let turning = match how {
                Comparison::Equal | Comparison::NotEqual => Interval(other, other),
                Comparison::Less | Comparison::GreaterOrEqual => Interval(other, i64::MAX),
                Comparison::Greater | Comparison::LessOrEqual => Interval(i64::MIN, other),
            };
            self.guard =
                self.guard.meet(turning.around(value).before(value.saturating_sub(self.value)));
        }
    }

    fn clamped(&mut self, slot: Slot) {
        self.was_clamped |= Some(slot) == self.accumulator;
    }

    fn moved(&mut self, item: Thing) {
        self.moved.push(item);
    }
}
