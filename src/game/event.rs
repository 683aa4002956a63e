use super::{Fault, State};
use crate::pack::{Message, Pack};
use crate::script::Comparison;
use crate::value::{EndingId, PointId, Slot, Span, TextId, Thing, Value};

/// Something that a step makes known. It is to be told at once, from the state of that moment.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    Say(TextId),
    /// One of the engine's sentences, about an item and another.
    Message(Message, Thing, Thing),
    /// The player arrives in a room.
    Arrive,
    Look,
    Examine(Thing),
    /// What is in or on something, if anything is.
    Contents(Thing),
    Inventory,
    Stats,
    Exits,
    Ended(EndingId),
    Reached(PointId),
    Drew {
        #[cfg_attr(not(feature = "page"), expect(dead_code))]
        at: Span,
        roll: u64,
        total: u64,
    },
}

/// Hears a step. Play narrates; a search ignores nearly everything, at no cost.
pub(crate) trait Sink {
    /// Whether it wants `compared`, `clamped` and `moved` to be called.
    const WATCHES: bool = false;

    /// Reading text needs the state's scratch space, but changes no slot.
    #[inline]
    fn event(&mut self, _pack: &Pack, _state: &mut State, _event: Event) -> Result<(), Fault> {
        Ok(())
    }

    /// A slot, holding `value`, was compared with `other`.
    fn compared(&mut self, _slot: Slot, _value: Value, _how: Comparison, _other: Value) {}

    /// Two texts were compared.
    fn compared_texts(&mut self, _left: Value, _right: Value) {}

    /// An expression other than a constant or a slot is about to be worked out.
    #[inline]
    fn evaluating(&mut self, _expr: &crate::script::Expr) {}

    /// A value on its way into a slot was held within the slot's bounds.
    fn clamped(&mut self, _slot: Slot) {}

    /// A `try` begins.
    fn try_begins(&mut self) {}

    /// The latest `try` is over, and was not refused.
    fn try_succeeds(&mut self) {}

    /// An item was moved, perhaps to where it already was.
    fn moved(&mut self, _item: Thing) {}
}

pub(crate) struct Silent;

impl Sink for Silent {}
