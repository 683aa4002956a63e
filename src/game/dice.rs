use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use crate::value::Span;

/// A scripted roll that its draw cannot give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BadRoll {
    pub(crate) roll: u64,
    pub(crate) total: u64,
}

/// Where chance comes from. Every draw is one number from 1 to a total, which is never 0.
pub(crate) trait Dice {
    /// Is told where in the pack the next draw is written.
    #[inline]
    fn locate(&mut self, _at: Span) {}

    /// A draw in which each number is a different outcome.
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll>;

    /// The numbers are dealt to outcomes in order, as many to each as its weight. A search needs
    /// to try only one number of each outcome.
    fn weighted(&mut self, _weights: &[u64], total: u64) -> Result<u64, BadRoll> {
        self.uniform(total)
    }
}

/// Scripted rolls first, then Xoshiro256++. The generator and the mapping onto `1..=total` are
/// part of the format: saves and transcripts depend on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeededDice {
    generator: Xoshiro256PlusPlus,
    pub(crate) rolls: VecDeque<u64>,
}

impl SeededDice {
    pub(crate) fn new(seed: u64, rolls: &[u64]) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            rolls: rolls.iter().copied().collect(),
        }
    }

    pub(crate) fn resume(state: [u64; 4], rolls: &[u64]) -> Self {
        let bytes = std::array::from_fn(|at| state[at / 8].to_le_bytes()[at % 8]);
        Self {
            generator: Xoshiro256PlusPlus::from_seed(bytes),
            rolls: rolls.iter().copied().collect(),
        }
    }

    /// The whole state of dice that have no scripted rolls. It is quicker to copy than they are.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn generator(&self) -> Xoshiro256PlusPlus {
        self.generator.clone()
    }

    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn set_generator(&mut self, generator: Xoshiro256PlusPlus) {
        self.generator = generator;
    }

    /// The generator's four words, which `rand` gives out only through serde.
    pub(crate) fn state(&self) -> [u64; 4] {
        let fields = serde_json::to_value(&self.generator)
            .and_then(|mut all| serde_json::from_value(all["s"].take()));
        fields.expect("rand keeps the state in a field `s`, which the tests of saves rely on too")
    }
}

impl Dice for SeededDice {
    #[inline]
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        if let Some(roll) = self.rolls.pop_front() {
            return if (1..=total).contains(&roll) {
                Ok(roll)
            } else {
                Err(BadRoll { roll, total })
            };
        }
        // The high half of a 128-bit product, drawn again in the rare cases that would bias it.
        loop {
            let product = u128::from(self.generator.next_u64()) * u128::from(total);
            let low = product as u64;
            if low >= total || low >= total.wrapping_neg() % total {
                return Ok((product >> 64) as u64 + 1);
            }
        }
    }
}

/// For conditions and text, in which the loader allows no chance.
pub(crate) struct NoDice;

impl Dice for NoDice {
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        Err(BadRoll { roll: 0, total })
    }
}
