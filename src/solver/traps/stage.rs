use super::hunt::Hunt;
use crate::solver::answers::MOST_DEAD_ENDS;
use crate::solver::context::Solver;
use crate::solver::trail::Walker;
use crate::solver::{DeadEnd, Question};

impl Solver<'_, '_> {
    /// Looks for dead ends around the walkthrough. They are kept for [`Self::list_traps`], as a
    /// search may yet list them all, and by the shortest routes.
    pub(in crate::solver) fn find_traps(&mut self) -> Vec<DeadEnd> {
        let is_wanted = self.questions.contains(&Question::DeadEnds)
            && self.answers.dead_end_free != Some(true)
            && !self.answers.has_all_dead_ends
            && self.position.is_none()
            && self.slice.at_most.is_some()
            && !self.budget.interrupted;
        let Some(route) = self.answers.walkthrough.as_ref().filter(|_| is_wanted) else {
            return Vec::new();
        };
        self.budget.stage("looking for dead ends along a win", 0.5);
        let Some(effects) = self.effects else { return Vec::new() };
        let mut walker = Walker::new(self.pack, self.budget);
        let Ok(trail) = walker.read(route) else { return Vec::new() };
        let traps = Hunt::new((self.pack, effects, self.slice), &trail, walker).run();
        if !traps.is_empty() {
            self.answers.dead_end_free = Some(false);
        }
        traps
    }

    /// Adds those whose cause the searches have not listed, shortest first.
    pub(in crate::solver) fn list_traps(&mut self, mut traps: Vec<DeadEnd>) {
        let listed = &mut self.answers.dead_ends;
        traps.retain(|trap| {
            let last = trap.route.commands.last();
            listed.iter().all(|it| it.span != trap.span && it.route.commands.last() != last)
        });
        traps.sort_by_key(|trap| trap.route.commands.len());
        if !self.answers.has_all_dead_ends {
            traps.truncate(MOST_DEAD_ENDS.saturating_sub(listed.len()));
            listed.extend(traps);
        }
    }
}
