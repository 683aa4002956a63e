//! A refusal or a fault puts the dice back, so the draws that it made will come up again.
//!
//! Each draw is a point of [0, 1), and roll `k` of `total` is the `k`th of `total` equal parts. The
//! player is taken to have seen a draw that was put back, which pins its point to an interval.

/// Stands for 1. Every total up to 16 divides it.
const WHOLE: u64 = 720_720;
const ANYWHERE: (u64, u64) = (0, WHOLE);

#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub(super) roll: u64,
    pub(super) total: u64,
    pub(super) at: crate::value::Span,
}

impl Draw {
    pub(super) fn can_be_pinned(self) -> bool {
        WHOLE.is_multiple_of(self.total)
    }
}

/// What is known of the next draws, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pins(Vec<(u64, u64)>);

impl Pins {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The chance of these draws, and what is known once the first `used` of them are gone.
    /// `None` if they cannot come up.
    pub(super) fn after(&self, draws: &[Draw], used: usize) -> Option<(f64, Self)> {
        let (mut pins, mut chance) = (self.0.clone(), 1.0);
        pins.resize(pins.len().max(draws.len()), ANYWHERE);
        for (pin, draw) in pins.iter_mut().zip(draws) {
            let part = WHOLE / draw.total;
            let (low, high) = (pin.0.max((draw.roll - 1) * part), pin.1.min(draw.roll * part));
            if low >= high {
                return None;
            }
            chance *= (high - low) as f64 / (pin.1 - pin.0) as f64;
            *pin = (low, high);
        }
        pins.drain(..used);
        while pins.pop_if(|pin| *pin == ANYWHERE).is_some() {}
        Some((chance, Self(pins)))
    }
}
