use smallvec::SmallVec;

use crate::game::{BadRoll, Dice, SeededDice};

pub(crate) type Rolls = SmallVec<[u64; 4]>;

/// Dice for one step at a time, which note what they gave.
#[derive(Debug)]
pub(crate) struct Luck {
    /// The rolls to give first.
    script: Rolls,
    pub(super) random: SeededDice,
    pub(super) rolls: Rolls,
}

impl Luck {
    pub(super) fn new(seed: u64) -> Self {
        Self { script: Rolls::new(), random: SeededDice::new(seed, &[]), rolls: Rolls::new() }
    }

    pub(super) fn prepare(&mut self, script: &[u64]) {
        self.script = Rolls::from_slice(script);
        self.rolls.clear();
    }

    /// A number from 0 up to but not including `count`, which is no part of the game's dice.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.random.uniform(count as u64).unwrap_or(1) as usize - 1
    }
}

impl Dice for Luck {
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        let roll = match self.script.get(self.rolls.len()) {
            Some(&roll) => roll.min(total),
            None => self.random.uniform(total)?,
        };
        self.rolls.push(roll);
        Ok(roll)
    }
}
