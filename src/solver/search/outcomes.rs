use crate::game::{BadRoll, Dice};

/// Dice that go through every outcome of a step, one run at a time, like an odometer.
#[derive(Debug, Default)]
pub(super) struct Outcomes {
    /// For each draw of this run: the outcome taken, and how many there are.
    wheels: Vec<[u64; 2]>,
    /// The lowest number of each outcome taken.
    pub(super) rolls: Vec<u64>,
    pub(super) chance: f64,
}

impl Outcomes {
    /// Scenes can draw and `goto` each other without waiting, so a step may make any number of draws.
    const MOST_DRAWS: usize = 200;
    /// The runs of one step after which the rest of its outcomes count as unknown.
    pub(super) const MOST_RUNS: usize = 200_000;

    pub(super) fn first(&mut self) {
        self.wheels.clear();
        self.rewind();
    }

    fn rewind(&mut self) {
        self.rolls.clear();
        self.chance = 1.0;
    }

    /// Moves on to the next outcome, and says whether there is one.
    #[inline]
    pub(super) fn advance(&mut self) -> bool {
        self.rewind();
        while let Some([taken, count]) = self.wheels.last_mut() {
            *taken += 1;
            if taken < count {
                return true;
            }
            self.wheels.pop();
        }
        false
    }

    fn turn(&mut self, count: u64) -> Result<u64, BadRoll> {
        if self.rolls.len() == Self::MOST_DRAWS {
            return Err(BadRoll { roll: 0, total: count });
        }
        if self.rolls.len() == self.wheels.len() {
            self.wheels.push([0, count]);
        }
        Ok(self.wheels[self.rolls.len()][0])
    }
}

impl Dice for Outcomes {
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        let roll = self.turn(total)? + 1;
        self.chance /= total as f64;
        self.rolls.push(roll);
        Ok(roll)
    }

    fn weighted(&mut self, weights: &[u64], total: u64) -> Result<u64, BadRoll> {
        let possible = || weights.iter().filter(|&&weight| weight > 0);
        let taken = self.turn(possible().count() as u64)? as usize;
        let roll = possible().take(taken).sum::<u64>() + 1;
        self.chance *= possible().nth(taken).map_or(0.0, |&weight| weight as f64 / total as f64);
        self.rolls.push(roll);
        Ok(roll)
    }
}
