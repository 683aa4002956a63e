//! The next step towards a win, from where a player stands.

use std::sync::Arc;

use super::budget::{Budget, Limits, Pulse};
use super::context::Solver;
use super::reduce::Slice;
use super::search::Share;
use super::{Answers, Question};
use crate::effects::Effects;
use crate::game::State;
use crate::pack::Pack;
use crate::play::{Hint, Position};

/// Gives hints for one pack.
#[derive(Debug)]
pub(crate) struct Hinter {
    pack: Arc<Pack>,
    effects: Option<Effects>,
}

impl Hinter {
    pub(crate) fn new(pack: &Arc<Pack>) -> Self {
        let effects = Budget::new(Limits::default(), &mut |_| None).lower(pack);
        Self { pack: Arc::clone(pack), effects }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_for(&self, pack: &Arc<Pack>) -> bool {
        Arc::ptr_eq(&self.pack, pack)
    }

    /// Whether luck can play a part, so that a hint is better for knowing the odds.
    #[cfg(feature = "cli")]
    pub(crate) fn has_chance(&self) -> bool {
        self.effects.as_ref().is_none_or(|it| it.terms.ids().any(|term| it.terms[term].is_draw()))
    }

    /// A step of the shortest win that can be found within the limits, or how far back one lies.
    pub(crate) fn by_search(
        &self,
        position: &Position<'_>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Hint {
        let mut budget = Budget::new(limits, pulse);
        let mut solve = |state: &State, put_back: &[[u64; 2]]| -> Answers {
            if state.ending().is_some() {
                return Answers { winnable: Some(false), ..Answers::default() };
            }
            let slice =
                Arc::new(Slice::new(&self.pack, self.effects.as_ref(), Some(state), &mut budget));
            let mut solver =
                Solver::new(&self.pack, &slice, Some(state), &[Question::Winnable], &mut budget);
            solver.pins =
                put_back.iter().map(|&[roll, total]| Share::of_rolls(roll, roll, total)).collect();
            solver.run()
        };
        if position.state.ending().is_some_and(|ending| self.pack.is_win(ending)) {
            return Hint::Unknown;
        }
        let answers = solve(position.state, position.put_back);
        match (
            answers.winnable,
            answers.walkthrough.and_then(|route| {
                Some((route.commands.into_iter().next()?, route.rolls.is_empty()))
            }),
        ) {
            (_, Some((command, true))) => return Hint::Step { command },
            (_, Some((command, false))) => return Hint::Gamble { command, odds: None },
            (Some(false), _) => {}
            _ => return Hint::Unknown,
        }
        // Undo brings back the same dice, but the solver cannot follow them back through its turns.
        if !position.put_back.is_empty() {
            return Hint::Lost { undo: None };
        }
        // Every position before a winnable one is winnable too, so a binary search finds the last.
        let (mut lost, mut winnable) = (0, None);
        while lost + 1 < winnable.unwrap_or(position.turns.len() + 1) {
            let back = winnable
                .map_or((2 * lost + 1).min(position.turns.len()), |winnable: usize| {
                    lost.midpoint(winnable)
                });
            let mut earlier = position.state.clone();
            position.turns[..back]
                .iter()
                .flat_map(|turn| turn.iter().rev())
                .for_each(|&(slot, value)| earlier.overwrite(slot, value));
            match solve(&earlier, &[]).winnable {
                Some(true) => winnable = Some(back),
                Some(false) => lost = back,
                None => break,
            }
        }
        Hint::Lost { undo: winnable }
    }
}
