use crate::game::{BadRoll, Dice};

/// A roll, and the total that it was out of.
pub(super) type Draw = [u64; 2];

/// Dice for one step, which give it the luck of another as nearly as they can.
///
/// A draw takes the next roll that was out of the same total, so a step that draws once more or
/// less still gets the right rolls for the rest. Failing that it takes the highest, with which no
/// `chance` comes up.
#[derive(Debug, Default)]
pub(crate) struct Steered {
    unused: Vec<Draw>,
    /// Each draw so far, with a roll for each of its other outcomes.
    made: Vec<(Draw, Vec<u64>)>,
}

impl Steered {
    /// The most outcomes of one draw that are worth trying.
    const MOST_OUTCOMES: usize = 12;

    pub(crate) fn like(draws: &[Draw]) -> Self {
        Self { unused: draws.to_vec(), made: Vec::new() }
    }

    /// Dice for each way in which just one of the first `draws` could have gone otherwise.
    pub(crate) fn variations(&self, draws: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for (position, ([_, total], others)) in self.made.iter().enumerate().take(draws) {
            for &roll in others {
                let earlier = self.made[..position].iter().map(|(draw, _)| *draw);
                all.push(Self { unused: earlier.chain([[roll, *total]]).collect(), made: vec![] });
            }
        }
        all
    }

    /// Each outcome is given as its first and last roll.
    fn draw(&mut self, total: u64, outcomes: impl Iterator<Item = (u64, u64)>) -> u64 {
        let position = self.unused.iter().position(|&[_, own]| own == total);
        let roll = position.map_or(total, |position| self.unused.remove(position)[0]);
        let others =
            outcomes.filter(|&(first, last)| first <= last && !(first..=last).contains(&roll));
        let others = others.map(|(first, _)| first).take(Self::MOST_OUTCOMES).collect();
        self.made.push(([roll, total], others));
        roll
    }
}

impl Dice for Steered {
    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        let gap = total.div_ceil(Self::MOST_OUTCOMES as u64) as usize;
        Ok(self.draw(total, (1..=total).step_by(gap).map(|roll| (roll, roll))))
    }

    fn weighted(&mut self, weights: &[u64], total: u64) -> Result<u64, BadRoll> {
        let outcomes = weights.iter().scan(0, |passed, &weight| {
            *passed += weight;
            Some((*passed - weight + 1, *passed))
        });
        Ok(self.draw(total, outcomes))
    }
}
