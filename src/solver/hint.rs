//! The next step towards a win, from where a player stands.

use std::sync::Arc;

use super::budget::{Budget, Limits, Pulse};
use super::context::Solver;
use super::reduce::Slice;
use super::{Answers, Policy, Question};
use crate::command::line_for;
use crate::effects::Effects;
use crate::game::{Reader, State};
use crate::pack::Pack;
use crate::play::{Hint, Position};

/// Gives hints for one pack.
#[derive(Debug)]
pub(crate) struct Hinter {
    pack: Arc<Pack>,
    effects: Option<Effects>,
    /// Best play from some earlier position. Working it out can take longer than a hint may.
    pub(crate) policy: Option<Policy>,
}

impl Hinter {
    pub(crate) fn new(pack: &Arc<Pack>) -> Self {
        let effects = Budget::new(Limits::default(), &mut |_| None).lower(pack);
        Self { pack: Arc::clone(pack), effects, policy: None }
    }

    pub(crate) fn is_for(&self, pack: &Arc<Pack>) -> bool {
        Arc::ptr_eq(&self.pack, pack)
    }

    /// Whether a hint here would be better for a [`Policy`] that starts here.
    pub(crate) fn wants_policy(&mut self, state: &State) -> bool {
        self.effects.as_ref().is_none_or(|it| it.terms.ids().any(|term| it.terms[term].is_draw()))
            && state.ending().is_none()
            && self.policy.as_mut().and_then(|policy| policy.best_from(&self.pack, state)).is_none()
    }

    /// The best choice and its odds, if the policy knows this position and it can be won.
    pub(crate) fn by_policy(&mut self, state: &State) -> Option<Hint> {
        let (action, odds) =
            self.policy.as_mut()?.best_from(&self.pack, state).filter(|(_, odds)| *odds > 0.0)?;
        let command =
            line_for(&mut Reader { pack: &self.pack, state: &mut state.clone() }, action?);
        Some(if odds >= 1.0 {
            Hint::Step { command }
        } else {
            Hint::Gamble { command, odds: Some(odds) }
        })
    }

    /// A step of the shortest win that can be found within the limits, or how far back one lies.
    pub(crate) fn by_search(
        &self,
        position: &Position<'_>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Hint {
        let mut budget = Budget::new(limits, pulse);
        let mut solve = |state: &State| -> Answers {
            match state.ending() {
                Some(_) => Answers { winnable: Some(false), ..Answers::default() },
                None => {
                    let slice = Arc::new(Slice::new(
                        &self.pack,
                        self.effects.as_ref(),
                        Some(state),
                        &mut budget,
                    ));
                    Solver::new(&self.pack, &slice, Some(state), &[Question::Winnable], &mut budget)
                        .run()
                }
            }
        };
        if position.state.ending().is_some_and(|ending| self.pack.is_win(ending)) {
            return Hint::Unknown;
        }
        let answers = solve(position.state);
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
            match solve(&earlier).winnable {
                Some(true) => winnable = Some(back),
                Some(false) => lost = back,
                None => break,
            }
        }
        Hint::Lost { undo: winnable }
    }
}
