use super::Interval;
use crate::game::{Action, Event, Fault, Sink, State};
use crate::pack::Pack;
use crate::play::Proofreader;
use crate::script::Comparison;
use crate::solver::seen::Seen;
use crate::value::{Id, OrderedSet, PointId, Slot, Span, Thing, Value};

/// The sink of a search. It formats no text, and notes only the fields below.
#[derive(Debug)]
pub(crate) struct Watcher {
    pub(crate) seen: Seen,
    /// The first rule that the step ran.
    pub(crate) first_point: Option<PointId>,
    /// Each item that was moved, even to where it already was.
    pub(crate) moved: Vec<Thing>,
    pub(crate) accumulator: Option<Slot>,
    /// The accumulator's value before the step.
    pub(crate) value: i64,
    /// The values for which every comparison so far would have come out the same.
    pub(crate) guard: Interval,
    pub(crate) was_clamped: bool,
    /// The pairs of texts that were compared, since this was last cleared.
    pub(crate) compared_texts: OrderedSet<[Value; 2]>,
    proofreader: Option<Box<Proofreader>>,
}

impl Watcher {
    pub(crate) fn new(pack: &Pack, accumulator: Option<Slot>) -> Self {
        Self {
            seen: Seen::new(pack),
            first_point: None,
            moved: Vec::new(),
            accumulator,
            value: 0,
            guard: Interval::ALL,
            was_clamped: false,
            compared_texts: OrderedSet::default(),
            proofreader: Proofreader::for_pack(pack),
        }
    }

    /// The rule that a verb ran first, which is the likeliest cause of what came of it.
    pub(crate) fn cause(&self, pack: &Pack, action: Option<Action>) -> Option<Span> {
        let rule =
            &pack.points[self.first_point.filter(|_| matches!(action, Some(Action::Do(_))))?];
        (!rule.path.starts_with("each_turn.")).then_some(rule.span)
    }
}

impl Sink for Watcher {
    const WATCHES: bool = true;

    #[inline]
    fn event(&mut self, pack: &Pack, state: &mut State, event: Event) -> Result<(), Fault> {
        if let Event::Reached(point) = event {
            self.seen.points.insert(point.index());
            self.first_point.get_or_insert(point);
        }
        self.proofreader.as_mut().map_or(Ok(()), |it| it.event(pack, state, event))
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

    fn compared_texts(&mut self, left: Value, right: Value) {
        self.compared_texts.insert([left, right]);
    }

    fn clamped(&mut self, slot: Slot) {
        self.was_clamped |= Some(slot) == self.accumulator;
    }

    fn moved(&mut self, item: Thing) {
        self.moved.push(item);
    }
}
