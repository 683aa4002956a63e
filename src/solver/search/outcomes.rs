use super::pins::{Pins, Share};
use crate::game::{BadRoll, Dice};

/// Dice that go through every outcome of a step, one run at a time, like an odometer.
#[derive(Debug, Default)]
pub(super) struct Outcomes {
    /// For each draw of this run: the outcome taken, and how many there are.
    wheels: Vec<[u64; 2]>,
    drawn: Vec<Drawn>,
    pub(super) chance: f64,
    /// What is known of the draws before the step makes them.
    pub(super) pins: Pins,
}

/// The outcome of one draw: the rolls that give it, out of a total.
#[derive(Clone, Copy, Debug)]
struct Drawn {
    first: u64,
    last: u64,
    total: u64,
}

impl Outcomes {
    /// Scenes can draw and `goto` each other without waiting, so a step may make any number of draws.
    const MOST_DRAWS: usize = 200;
    /// The runs of one step after which the rest of its outcomes count as unknown.
    pub(super) const MOST_RUNS: usize = 200_000;

    #[inline]
    pub(super) fn first(&mut self) {
        self.wheels.clear();
        self.rewind();
    }

    fn rewind(&mut self) {
        self.drawn.clear();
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

    /// The lowest roll of each outcome taken in this run.
    pub(super) fn rolls(&self) -> impl ExactSizeIterator<Item = u64> {
        self.drawn.iter().map(|drawn| drawn.first)
    }

    /// The pins that are left after this run, if the step was taken or else was put back.
    #[inline]
    pub(super) fn pins_after(&self, is_taken: bool) -> Pins {
        if is_taken || self.drawn.is_empty() {
            return self.pins.get(self.drawn.len()..).map(Pins::from_slice).unwrap_or_default();
        }
        let mut pins = self.pins.clone();
        pins.resize(pins.len().max(self.drawn.len()), Share::WHOLE);
        for (pin, drawn) in pins.iter_mut().zip(&self.drawn) {
            *pin = pin.meet(Share::of_rolls(drawn.first, drawn.last, drawn.total));
        }
        pins.truncate(pins.iter().rposition(|&pin| pin != Share::WHOLE).map_or(0, |last| last + 1));
        pins
    }

    /// The least and the greatest roll that the next draw can give.
    #[inline]
    fn range(&self, total: u64) -> [u64; 2] {
        self.pins.get(self.drawn.len()).map_or([1, total], |pin| pin.rolls(total))
    }

    /// Which of so many outcomes this run takes.
    #[inline]
    fn turn(&mut self, count: u64) -> Result<u64, BadRoll> {
        if self.drawn.len() == Self::MOST_DRAWS {
            return Err(BadRoll { roll: 0, total: count });
        }
        if self.drawn.len() == self.wheels.len() {
            self.wheels.push([0, count]);
        }
        Ok(self.wheels[self.drawn.len()][0])
    }

    #[inline]
    fn take(&mut self, first: u64, last: u64, total: u64) -> u64 {
        self.chance *= match self.pins.get(self.drawn.len()) {
            Some(pin) => pin.chance_of(Share::of_rolls(first, last, total)),
            None => (last - first + 1) as f64 / total as f64,
        };
        self.drawn.push(Drawn { first, last, total });
        first
    }
}

impl Dice for Outcomes {
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        let [least, greatest] = self.range(total);
        let roll = least + self.turn(greatest - least + 1)?;
        Ok(self.take(roll, roll, total))
    }

    fn weighted(&mut self, weights: &[u64], total: u64) -> Result<u64, BadRoll> {
        let [least, greatest] = self.range(total);
        let possible = || {
            let ends = weights.iter().scan(0, |passed, &weight| {
                *passed += weight;
                Some(((*passed - weight + 1).max(least), greatest.min(*passed)))
            });
            ends.filter(|(first, last)| first <= last)
        };
        let taken = self.turn(possible().count() as u64)? as usize;
        let (low, high) = possible().nth(taken).unwrap_or((least, greatest));
        Ok(self.take(low, high, total))
    }
}
