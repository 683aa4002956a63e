//! Routes that cost no search: those that the caller knows, and those of random play.

use super::Question;
use super::context::Solver;
use super::plan::{Runner, play_out};
use crate::game::Step;
use crate::play::Route;
use crate::value::EndingId;

impl Solver<'_, '_> {
    /// Takes note of the ending that a route reaches, if it reaches one.
    pub(super) fn learn_from(&mut self, route: &Route) {
        if let Some(ending) = self.ending_of(route) {
            self.note_ending(ending, route.clone());
            self.conclude();
        }
    }

    /// The ending that a route reaches when it is typed.
    pub(super) fn ending_of(&self, route: &Route) -> Option<EndingId> {
        if self.position.is_none() {
            return route.replay(self.pack)?.0.state.ending();
        }
        let mut runner = Runner::new(self.pack, self.slice, self.position, 0);
        runner.moves(route).and_then(|_| runner.ending())
    }

    /// Keeps a route to an ending, unless a shorter one is known.
    pub(super) fn note_ending(&mut self, ending: EndingId, route: Route) {
        let is_best = |known: &Option<Route>| {
            known.as_ref().is_none_or(|it| route.commands.len() <= it.commands.len())
        };
        self.ever_waits |= !route.commands.is_empty();
        // A walkthrough that is proved shortest may have been shown already.
        if self.pack.is_win(ending) && is_best(&self.answers.walkthrough) && !self.answers.shortest
        {
            (self.answers.winnable, self.answers.walkthrough) = (Some(true), Some(route.clone()));
        }
        if is_best(&self.answers.endings[ending].1) {
            self.answers.endings[ending] = (Some(true), Some(route));
        }
    }

    /// Plays at random for so many steps, or until no ending is left unknown.
    pub(super) fn play_at_random(&mut self, share: f64, steps: u64) {
        let is_open = |solver: &Self| {
            let has_no_win = solver.answers.winnable.is_none() && !solver.is_done();
            solver.wants(Question::Endings) || has_no_win
        };
        if self.position.is_some() || !is_open(self) {
            return;
        }
        self.budget.stage("playing at random", share);
        let (until, mut runner) = (
            self.budget.spent() + steps,
            Runner::new(self.pack, self.slice, None, self.budget.spent()),
        );
        for game in 1_usize.. {
            // Most games are short, and each length is played twice as seldom as the one before.
            let (length, mut found) = (40 << game.trailing_zeros().min(8), Vec::new());
            let answers = &self.answers;
            let played = play_out(&mut runner, length, self.budget, &mut |runner, moves, step| {
                let is_new = match (step, runner.ending()) {
                    (Step::Fault(fault), _) => answers.lacks(fault) && found.is_empty(),
                    (_, ending) => ending.is_some_and(|it| answers.endings[it].0.is_none()),
                };
                found.extend(is_new.then(|| (moves.to_vec(), step)));
            });
            for (moves, step) in found {
                let route = runner.route(&moves);
                match step {
                    Step::Fault(fault)
                        if route.replay(self.pack).is_some_and(|(_, faults)| faults) =>
                    {
                        self.answers.faults.push((fault, route));
                    }
                    _ => self.learn_from(&route),
                }
            }
            runner.forget();
            if played.is_err() || self.budget.spent() > until || !is_open(self) {
                return;
            }
        }
    }
}
