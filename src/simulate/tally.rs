use std::collections::BTreeMap;

use super::Obstacle;
use crate::game::Fault;
use crate::pack::Pack;
use crate::value::{EndingId, IdVec, Number, PointId, Type, Value};

/// What happened in some games. All of it is whole numbers, so tallies add up to the same whatever
/// their order, and the number of threads changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    /// The games that were stuck or too long.
    pub(crate) unfinished: u64,
    /// How many games could not be played, for each reason.
    pub(crate) obstacles: BTreeMap<Obstacle, u64>,
    pub(crate) steps: u64,
    /// How often each ending came, and the number of the first game that came to it.
    pub(crate) endings: IdVec<EndingId, (u64, Option<u64>)>,
    /// Each fault, how often it was met, and the first game that met it.
    pub(crate) faults: Vec<(Fault, u64, u64)>,
    /// How many games took each number of steps.
    pub(crate) lengths: Vec<u64>,
    /// The stats that are numbers, by position among the pack's stats, and how each ended up.
    pub(crate) finals: Vec<(usize, Spread)>,
    /// How often each choice, row and rule ran. Counted only in a detailed tally.
    pub(crate) points: IdVec<PointId, u64>,
    /// After each number of steps from 0, those same stats among the games that got so far.
    /// Counted only in a detailed tally.
    pub(crate) course: Vec<Vec<Spread>>,
}

/// Some values of one stat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) count: u64,
    pub(crate) min: Number,
    pub(crate) max: Number,
    sum: i128,
}

impl Default for Spread {
    fn default() -> Self {
        Self { count: 0, min: Value::MAX.number(), max: Value::MIN.number(), sum: 0 }
    }
}

impl Spread {
    pub(super) fn add(&mut self, value: Value) {
        self.merge(Self {
            count: 1,
            min: value.number(),
            max: value.number(),
            sum: value.0.into(),
        });
    }

    fn merge(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            sum: self.sum + other.sum,
        };
    }

    pub(crate) fn mean(self) -> Number {
        Number((self.sum / i128::from(self.count.max(1))) as i64)
    }
}

impl Tally {
    /// How many steps of each game a detailed tally follows.
    pub(crate) const COURSE: usize = 300;

    pub(crate) fn new(pack: &Pack, detailed: bool) -> Self {
        let numbers = pack
            .stats
            .iter()
            .enumerate()
            .filter(|(_, stat)| pack.slots[stat.slot].of == Type::NUMBER);
        let finals: Vec<_> = numbers.map(|(position, _)| (position, Spread::default())).collect();
        Self {
            endings: pack.endings.iter().map(|_| (0, None)).collect(),
            points: pack.points.iter().filter(|_| detailed).map(|_| 0).collect(),
            course: vec![
                vec![Spread::default(); finals.len()];
                if detailed { Self::COURSE + 1 } else { 0 }
            ],
            finals,
            ..Self::default()
        }
    }

    pub(super) fn note_fault(&mut self, fault: Fault, count: u64, game: u64) {
        match self.faults.binary_search_by_key(&fault.span, |(known, ..)| known.span) {
            Ok(position) => {
                let (known, earlier, first) = self.faults[position];
                self.faults[position] =
                    (if game < first { fault } else { known }, earlier + count, first.min(game));
            }
            Err(position) => self.faults.insert(position, (fault, count, game)),
        }
    }

    /// Adds a tally of other games of the same pack.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.unfinished += other.unfinished;
        for (&obstacle, count) in &other.obstacles {
            *self.obstacles.entry(obstacle).or_default() += count;
        }
        self.steps += other.steps;
        for ((count, first), (more, other_first)) in
            self.endings.iter_mut().zip(other.endings.iter())
        {
            (*count, *first) = (*count + more, first.iter().chain(other_first).min().copied());
        }
        for &(fault, count, game) in &other.faults {
            self.note_fault(fault, count, game);
        }
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        for (count, more) in self
            .lengths
            .iter_mut()
            .zip(&other.lengths)
            .chain(self.points.iter_mut().zip(other.points.iter()))
        {
            *count += more;
        }
        let finals =
            self.finals.iter_mut().zip(&other.finals).map(|((_, own), (_, other))| (own, other));
        for (spread, more) in
            finals.chain(self.course.iter_mut().flatten().zip(other.course.iter().flatten()))
        {
            spread.merge(*more);
        }
    }

    pub(crate) fn unplayed(&self) -> u64 {
        self.obstacles.values().sum()
    }

    /// Whether a share of the games means anything. Those that could not be played might have
    /// ended in any way.
    pub(crate) fn has_rates(&self) -> bool {
        self.games > 0 && self.obstacles.is_empty()
    }

    pub(crate) fn wins(&self, pack: &Pack) -> u64 {
        self.endings.entries().filter(|(id, _)| pack.is_win(*id)).map(|(_, (count, _))| count).sum()
    }

    /// Wilson's 95% interval for the share of games of which `count` were seen.
    pub(crate) fn interval(&self, count: u64) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let games = self.games.max(1) as f64;
        let (share, widening) = (count as f64 / games, Z * Z / games);
        let half = Z * (share * (1.0 - share) / games + widening / (4.0 * games)).sqrt();
        let [low, high] =
            [-half, half].map(|side| (share + widening / 2.0 + side) / (1.0 + widening));
        [if count == 0 { 0.0 } else { low }, if count == self.games { 1.0 } else { high }]
    }

    /// The number of steps within which a share of the games were over.
    pub(crate) fn length_at(&self, share: f64) -> usize {
        let (wanted, mut passed) = (((self.games as f64 * share).ceil() as u64).max(1), 0);
        let reached = self.lengths.iter().position(|count| {
            passed += count;
            passed >= wanted
        });
        reached.unwrap_or(0)
    }
}
