//! Draws that have been put back.
//!
//! A refused command puts the dice back, so the draws that it made will come up again. The player is
//! taken to have seen them. Each is pinned: known to lie in some share of the dice's range, whatever
//! the total of the next draw. The pins are part of a search's state.

use smallvec::SmallVec;

use super::Node;
use crate::play::Draws;
use crate::value::{HashMap, OrderedSet};

/// A part of the range of the generator's words, from `low` up to but not including `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Share {
    low: u128,
    high: u128,
}

/// What is known of the next draws, in order. The last is never the whole range.
pub(crate) type Pins = SmallVec<[Share; 1]>;

/// What some refused steps, all from the same dice, have shown between them.
pub(crate) fn pins_from(put_back: &[Draws]) -> Pins {
    let mut pins = Pins::new();
    for draws in put_back {
        pins.resize(pins.len().max(draws.len()), Share::WHOLE);
        for (pin, &[roll, total]) in pins.iter_mut().zip(draws) {
            // A scripted roll is the same number whatever the total, so two shares may not meet.
            let shown = Share::of_rolls(roll, roll, total);
            *pin = if pin.chance_of(shown) > 0.0 { pin.meet(shown) } else { shown };
        }
    }
    pins
}

impl Share {
    pub(super) const WHOLE: Self = Self { low: 0, high: 1 << 64 };

    /// The words that give a roll from `first` to `last`, in a draw from 1 to `total`.
    pub(crate) fn of_rolls(first: u64, last: u64, total: u64) -> Self {
        let below = |rolls: u64| (u128::from(rolls) << 64).div_ceil(u128::from(total));
        Self { low: below(first - 1), high: below(last) }
    }

    /// The least and the greatest roll that it can give in a draw from 1 to `total`.
    pub(super) fn rolls(self, total: u64) -> [u64; 2] {
        [self.low, self.high - 1].map(|word| ((word * u128::from(total)) >> 64) as u64 + 1)
    }

    pub(super) fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The chance that a word in this share lies in the other too.
    pub(super) fn chance_of(self, other: Self) -> f64 {
        let both = self.meet(other);
        both.high.saturating_sub(both.low) as f64 / (self.high - self.low) as f64
    }
}

/// The nodes that have pins. Each has the same key as a node without them, which is its base.
#[derive(Debug, Default)]
pub(super) struct PinnedNodes {
    pins: OrderedSet<Pins>,
    by_base: HashMap<(Node, usize), Node>,
    by_node: HashMap<Node, (Node, usize)>,
}

impl PinnedNodes {
    /// `new_node` is called if there is no such node yet.
    pub(super) fn node(&mut self, base: Node, pins: Pins, new_node: impl FnOnce() -> Node) -> Node {
        let key = (base, self.pins.insert_full(pins).0);
        let node = *self.by_base.entry(key).or_insert_with(new_node);
        self.by_node.insert(node, key);
        node
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_node.is_empty()
    }

    /// A node's base, and its pins.
    #[inline]
    pub(super) fn split(&self, node: Node) -> (Node, &[Share]) {
        self.by_node.get(&node).map_or((node, &[]), |&(base, pins)| (base, &self.pins[pins]))
    }
}
