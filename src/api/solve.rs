use std::time::Duration;

use super::Pack;
use crate::solver::{self, Question};

/// What [`Pack::solve`] may spend. Start from the default, and set the fields that matter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most states that one search may hold. Without it, a number that suits the pack.
    pub states: Option<usize>,
    /// Roughly the most memory, in bytes.
    pub memory: usize,
    /// The most work, in steps of the interpreter. It is shared among the searches, and unlike a
    /// clock it gives the same answers on every machine.
    pub steps: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        let solver::Limits { states, bytes, steps, .. } = solver::Limits::default();
        Self { states, memory: bytes, steps }
    }
}

/// What has been proved about a pack. `None` is "not known within the limits", and never a guess.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whether some commands and some luck reach a winning ending.
    pub winnable: Option<bool>,
    /// The chance of a win under best play, from 0 to 1. Best play sees what is `secret`, so for a
    /// pack with secrets this is an upper bound.
    pub win_probability: Option<f64>,
    /// The shortest win that was found.
    pub walkthrough: Option<Route>,
    /// Each ending's id, in written order, and whether it can be reached.
    pub endings: Vec<(String, Option<bool>)>,
    /// Whether no command leaves a game that could be won unwinnable, but not over.
    pub dead_end_free: Option<bool>,
    /// Routes whose last command does that.
    pub dead_ends: Vec<Route>,
}

/// A way through a game from its opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The lines to [`play`](super::Game::play).
    pub commands: Vec<String>,
    /// The draws that it needs, for [`start_with_rolls`](super::Game::start_with_rolls).
    pub rolls: Vec<u64>,
}

impl Pack {
    /// Works out whether the game can be won, how, with what odds, and where a player gets stuck.
    ///
    /// `stop` is called about every millisecond. Once it returns `true`, what is known so far is
    /// returned. The library has no clock, so this is the place for a deadline.
    pub fn solve(&self, limits: &Limits, mut stop: impl FnMut() -> bool) -> Solution {
        let Limits { states, memory, steps } = *limits;
        let limits = solver::Limits { states, bytes: memory, steps, time: None, threads: 1 };
        let mut pulse = |_: solver::Progress| (!stop()).then_some(Duration::ZERO);
        let answers =
            solver::solve(&self.0, solver::Request::new(&Question::ALL, limits), &mut pulse);
        let route = |route: solver::Route| Route { commands: route.commands, rolls: route.rolls };
        let endings = self.0.endings.iter().zip(answers.endings.iter());
        Solution {
            winnable: answers.winnable,
            win_probability: answers.probability,
            endings: endings.map(|(ending, found)| (ending.key.id.clone(), found.0)).collect(),
            walkthrough: answers.walkthrough.map(route),
            dead_end_free: answers.dead_end_free,
            dead_ends: answers.dead_ends.into_iter().map(|end| route(end.route)).collect(),
        }
    }
}
