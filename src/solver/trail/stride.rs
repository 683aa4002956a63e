use super::dice::Draw;
use crate::game::{Action, Event, Fault, Page, Reader, Sink, State};
use crate::pack::{Meaning, Pack, PointKind};
use crate::value::{HashMap, PointId, Slot, Value};

/// A step that was taken, and what came of it.
#[derive(Debug, Default)]
pub(crate) struct Stride {
    /// `None` for the opening.
    pub(crate) action: Option<Action>,
    pub(crate) draws: Vec<Draw>,
    /// The first part is what happened before any rule.
    pub(crate) parts: Vec<Part>,
    /// The first thing that the pack said to the action, if that was asked for.
    pub(crate) reply: Option<String>,
}

/// What happened from one rule, choice or row until the next.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub(crate) rule: Option<PointId>,
    /// The `each_turn` rule that it belongs to, unless it is the action's own doing.
    pub(crate) each_turn: Option<PointId>,
    pub(crate) writes: Vec<Write>,
    pub(crate) draws: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub(crate) slot: Slot,
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) old: Value,
    pub(crate) new: Value,
}

impl Stride {
    pub(crate) fn writes(&self) -> impl Iterator<Item = &Write> {
        self.parts.iter().flat_map(|part| &part.writes)
    }

    /// The parts that are the action's own doing.
    pub(crate) fn own_parts(&self) -> &[Part] {
        &self.parts[..self.parts.partition_point(|part| part.each_turn.is_none())]
    }

    pub(crate) fn own_draws(&self) -> usize {
        self.own_parts().iter().map(|part| part.draws).sum()
    }

    /// The value that it left in a slot, if it wrote one.
    pub(crate) fn left_in(&self, slot: Slot) -> Option<Value> {
        self.writes().filter(|write| write.slot == slot).last().map(|write| write.new)
    }
}

/// Hears a step, and makes a [`Stride`] of it.
pub(super) struct Recorder {
    stride: Stride,
    /// The length of the journal at the start of each part.
    marks: Vec<usize>,
    /// The length of the journal when the last rule was reached.
    heard: usize,
    wants_reply: bool,
}

impl Recorder {
    pub(super) fn new(action: Option<Action>, state: &State, wants_reply: bool) -> Self {
        let stride = Stride { action, parts: vec![Part::default()], ..Stride::default() };
        let heard = state.journal().len();
        Self { stride, marks: vec![heard], heard, wants_reply }
    }

    /// The journal holds only old values. A write's new one is the next old one of its slot.
    pub(super) fn finish(mut self, state: &State) -> Stride {
        let (mut later, mut end) = (HashMap::new(), state.journal().len());
        for (part, &start) in self.stride.parts.iter_mut().zip(&self.marks).rev() {
            for &(slot, old) in state.journal()[start..end].iter().rev() {
                let new = later.insert(slot, old).unwrap_or_else(|| state.get(slot));
                part.writes.push(Write { slot, old, new });
            }
            part.writes.reverse();
            end = start;
        }
        self.stride
    }
}

impl Sink for Recorder {
    fn event(&mut self, pack: &Pack, state: &mut State, event: Event) -> Result<(), Fault> {
        let Stride { draws, parts, reply, .. } = &mut self.stride;
        let Some(part) = parts.last_mut() else { return Ok(()) };
        match event {
            Event::Drew { roll, total, .. } => {
                part.draws += 1;
                draws.push([roll, total]);
            }
            Event::Reached(point) if pack.points[point].kind != PointKind::Text => {
                let is_each_turn = pack.points[point].path.starts_with("each_turn.");
                let each_turn = is_each_turn.then_some(point).or(part.each_turn);
                parts.push(Part { rule: Some(point), each_turn, ..Part::default() });
                // A `once` rule is spent just before it is reached.
                let last = state.journal()[self.heard..].last();
                let is_once =
                    last.is_some_and(|it| matches!(pack.slots[it.0].meaning, Meaning::Spent(_)));
                self.heard = state.journal().len();
                self.marks.push(self.heard - usize::from(is_once));
            }
            Event::Say(text) if self.wants_reply && reply.is_none() && part.each_turn.is_none() => {
                Reader { pack, state }.write(text, &mut Page::new(reply.insert(String::new())))?;
            }
            _ => {}
        }
        Ok(())
    }
}
