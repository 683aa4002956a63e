//! Dice whose outcomes the planner chooses.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher as _};

use smallvec::SmallVec;

use crate::game::{BadRoll, Dice, SeededDice};
use crate::value::Span;

/// The outcome wanted of one draw in a step. It is known by where it stands in the pack, so that it
/// keeps its meaning when other draws come and go around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wish {
    at: Span,
    /// How many draws the step has made there before.
    earlier: u32,
    roll: u64,
}

impl Wish {
    /// Puts the draws of a step in some order, so that a set of wishes is tried only once.
    pub(super) fn is_before(self, other: Self) -> bool {
        (self.at, self.earlier) < (other.at, other.earlier)
    }
}

pub(crate) type Wishes = SmallVec<[Wish; 1]>;

/// How the draws come out that no wish is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Unwished {
    /// Every `chance` fails, a table gives its likeliest row, and any other draw its first outcome.
    #[default]
    Quiet,
    /// The same, but any other draw gives its last outcome.
    High,
    Random,
    /// Each draw in the pack keeps to its first outcome, to its last, or to chance, as this seed decides.
    Habit(u64),
}

/// A draw that the last step made.
#[derive(Clone, Debug)]
pub(super) struct Draw {
    made: Wish,
    total: u64,
    /// The first roll of each outcome, if the outcomes have weights.
    firsts: SmallVec<[u64; 2]>,
    /// Whether it came out as it does by `Unwished::Quiet`.
    is_quiet: bool,
}

#[derive(Debug)]
pub(crate) struct Luck {
    pub(super) unwished: Unwished,
    pub(super) draws: Vec<Draw>,
    wishes: Wishes,
    /// Rolls that answer the next draws in order, whatever is wished.
    pub(super) script: VecDeque<u64>,
    random: SeededDice,
    at: Span,
}

impl Luck {
    /// Scenes can draw and `goto` each other for as long as the draws come out one way.
    const DRAWS_BEFORE_RANDOM: usize = 1_000;

    pub(super) fn new(seed: u64) -> Self {
        Self {
            unwished: Unwished::Quiet,
            draws: Vec::new(),
            wishes: Wishes::new(),
            script: VecDeque::new(),
            random: SeededDice::new(seed, &[]),
            at: Span::default(),
        }
    }

    pub(super) fn prepare(&mut self, wishes: &[Wish]) {
        self.wishes = Wishes::from_slice(wishes);
        self.draws.clear();
    }

    /// A number from 0 up to but not including `count`, which is no part of the game's dice.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.random.uniform(count as u64).unwrap_or(1) as usize - 1
    }

    pub(super) fn rolls(&self) -> impl Iterator<Item = u64> {
        self.draws.iter().map(|draw| draw.made.roll)
    }

    /// What to wish for so that quiet dice repeat the last step.
    pub(super) fn granted(&self) -> Wishes {
        self.draws.iter().filter(|draw| !draw.is_quiet).map(|draw| draw.made).collect()
    }

    /// A wish for each other outcome of each of the last step's draws, or for a few where there are
    /// many.
    pub(super) fn alternatives(&mut self) -> Vec<Wish> {
        const MOST_EACH: u64 = 6;
        let mut all = Vec::new();
        for draw in &self.draws {
            let mut rolls: SmallVec<[u64; 6]> = match draw.total {
                _ if !draw.firsts.is_empty() => draw.firsts.iter().copied().collect(),
                ..=MOST_EACH => (1..=draw.total).collect(),
                total => [1, total]
                    .into_iter()
                    .chain((0..2).filter_map(|_| self.random.uniform(total).ok()))
                    .collect(),
            };
            rolls.retain(|roll| *roll != draw.made.roll);
            all.extend(rolls.into_iter().map(|roll| Wish { roll, ..draw.made }));
        }
        all
    }

    fn roll(&mut self, total: u64, firsts: SmallVec<[u64; 2]>, quiet: u64) -> Result<u64, BadRoll> {
        let earlier = self
            .draws
            .iter()
            .rfind(|draw| draw.made.at == self.at)
            .map_or(0, |it| it.made.earlier + 1);
        let wish = self.wishes.iter().rfind(|wish| (wish.at, wish.earlier) == (self.at, earlier));
        let roll = match (self.script.pop_front().or(wish.map(|wish| wish.roll)), self.unwished) {
            (Some(roll), _) => roll.clamp(1, total),
            (None, _) if self.draws.len() > Self::DRAWS_BEFORE_RANDOM => {
                self.random.uniform(total)?
            }
            (None, Unwished::Habit(seed)) => match habit(seed, self.at) % 3 {
                0 => 1,
                1 => total,
                _ => self.random.uniform(total)?,
            },
            (None, Unwished::Random) => self.random.uniform(total)?,
            (None, Unwished::High) if firsts.is_empty() => total,
            (None, Unwished::Quiet | Unwished::High) => quiet,
        };
        let roll = firsts.iter().copied().rfind(|&first| first <= roll).unwrap_or(roll);
        self.draws.push(Draw {
            made: Wish { at: self.at, earlier, roll },
            total,
            firsts,
            is_quiet: roll == quiet,
        });
        Ok(roll)
    }
}

/// A number that looks random, but is the same for the same seed and subject.
pub(super) fn habit(seed: u64, subject: impl Hash) -> usize {
    let mut hasher = DefaultHasher::new();
    (seed, subject).hash(&mut hasher);
    (hasher.finish() >> 32) as usize
}

impl Dice for Luck {
    fn locate(&mut self, at: Span) {
        self.at = at;
    }

    fn uniform(&mut self, total: u64) -> Result<u64, BadRoll> {
        self.roll(total, SmallVec::new(), 1)
    }

    fn weighted(&mut self, weights: &[u64], total: u64) -> Result<u64, BadRoll> {
        let outcomes = weights
            .iter()
            .scan(1, |next, &weight| Some((std::mem::replace(next, *next + weight), weight)));
        let possible = outcomes.filter(|&(_, weight)| weight > 0);
        // A `chance` has two outcomes, and fails with the second.
        let quiet =
            possible.clone().max_by_key(|&(_, weight)| if weights.len() == 2 { 0 } else { weight });
        self.roll(
            total,
            possible.map(|(first, _)| first).collect(),
            quiet.map_or(1, |(first, _)| first),
        )
    }
}
