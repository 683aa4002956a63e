//! The stages that ask the planner for the routes that the searches have not found.

use super::Question;
use super::budget::Budget;
use super::context::Solver;
use super::plan::{Found, Planner};
use crate::value::{EndingId, Id};

impl<'s> Solver<'s, '_> {
    /// Lends out the planner, which is built when it is first needed. `None` if it cannot be.
    fn with_planner<T>(
        &mut self,
        stage: (&'static str, f64),
        work: impl FnOnce(&Planner<'s>, &mut Budget<'_>) -> Option<T>,
    ) -> Option<T> {
        if self.planner.is_none() {
            self.budget.stage("working out what leads to the endings", 0.5);
            let game = (self.pack, self.effects?, self.slice);
            self.planner = Planner::new(game, self.position, self.budget).ok();
        }
        self.budget.stage(stage.0, stage.1);
        work(self.planner.as_ref()?, self.budget)
    }

    fn needs_win(&self) -> bool {
        self.answers.winnable.is_none() && !self.is_done()
    }

    fn learn(&mut self, found: Option<Found>) {
        if let Some(Found { route, waypoints }) = found {
            self.learn_from(&route);
            if self.answers.walkthrough == Some(route) {
                self.itinerary = waypoints;
            }
        }
    }

    /// Looks for a win for at most so many steps, in a share of what is left.
    pub(super) fn plan_a_win(&mut self, share: f64, steps: u64) {
        if self.needs_win() {
            let wins = self.pack.wins();
            let found = self.with_planner(("planning a win", share), |it, budget| {
                it.find(&wins, steps, budget)
            });
            self.learn(found);
        }
    }

    /// The same for each ending that is still in doubt. They divide the steps and the share.
    pub(super) fn plan_endings(&mut self, share: f64, steps: u64) {
        let is_open = |solver: &Self, id: EndingId| {
            solver.wants(Question::Endings)
                && solver.answers.endings[id].0.is_none()
                && !solver.is_done()
        };
        let open: Vec<_> = self.pack.endings.ids().filter(|&id| is_open(self, id)).collect();
        for &ending in &open {
            if is_open(self, ending) {
                let (stage, steps) = (
                    ("planning a way to an ending", share / open.len() as f64),
                    steps / open.len() as u64,
                );
                let found =
                    self.with_planner(stage, |it, budget| it.find(&[ending], steps, budget));
                self.learn(found);
            }
        }
    }

    /// Tries to join one of the ways to win that are known from other positions.
    pub(super) fn rejoin(&mut self) {
        if self.needs_win() && !self.itineraries.is_empty() {
            let (wins, known) = (self.pack.wins(), self.itineraries);
            let found = self.with_planner(("joining a known way", 0.6), |it, budget| {
                it.rejoin(known, &wins, budget)
            });
            self.learn(found);
        }
    }

    fn wants_walkthrough(&self) -> bool {
        let is_asked = |question| self.questions.contains(&question);
        !self.budget.interrupted && (is_asked(Question::Winnable) || is_asked(Question::Shortest))
    }

    /// Shortens a walkthrough that came from a transcript or from random play.
    pub(super) fn polish_walkthrough(&mut self) {
        let wins = self.pack.wins();
        let is_polished =
            !self.itinerary.is_empty() || wins.iter().any(|id| self.searched_for[id.index()]);
        if let Some(route) =
            self.answers.walkthrough.clone().filter(|_| self.wants_walkthrough() && !is_polished)
        {
            let found = self.with_planner(("shortening the walkthrough", 0.5), |it, budget| {
                it.polish(&route, &wins, budget)
            });
            self.learn(found);
        }
    }

    /// Looks for a win that needs no luck, if the walkthrough does. It takes the walkthrough's place,
    /// unless that is wanted for being the shortest.
    pub(super) fn avoid_luck(&mut self) {
        const STEPS: u64 = 5_000_000;
        let is_wanted = self.questions.contains(&Question::Winnable) && self.wants_walkthrough();
        let Some(lucky) = self.answers.lucky_walkthrough().filter(|_| is_wanted).cloned() else {
            return;
        };
        let wins = self.pack.wins();
        let found =
            self.with_planner(("looking for a win that needs no luck", 0.5), |planner, budget| {
                planner
                    .needs_luck(&lucky)
                    .then(|| planner.find_without_luck(&wins, STEPS, budget))?
            });
        let Some(found) =
            found.filter(|it| self.ending_of(&it.route).is_some_and(|id| wins.contains(&id)))
        else {
            return;
        };
        let is_as_short = found.route.commands.len() <= lucky.commands.len();
        if self.answers.shortest && self.questions.contains(&Question::Shortest) && !is_as_short {
            self.answers.safest = Some(found.route);
        } else {
            self.answers.shortest &= is_as_short;
            (self.answers.walkthrough, self.itinerary) = (Some(found.route), found.waypoints);
        }
    }
}
