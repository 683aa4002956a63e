//! Which searches to run, cheapest first, until every question is answered or the limits are hit.

use std::sync::Arc;

use super::budget::{Budget, Limit, Limits, Pulse};
use super::context::{Fidelity, SIDE_SEARCH, Solver};
use super::reduce::Slice;
use super::search::{Loose, Reduction, Search};
use super::{Answers, Question};
use crate::pack::Pack;
use crate::play::Route;
use crate::value::Id;

/// The states of the first, unreduced search. It settles most small games, and takes milliseconds.
const FIRST_LOOK: usize = 2_000;
/// The work that random play gets before the full search.
const RANDOM_STEPS: u64 = 20_000_000;
const STEPS_WITH_LISTS: u64 = 600_000_000;

/// Answers the questions about a game from its opening.
pub(crate) fn solve(
    pack: &Arc<Pack>,
    questions: &[Question],
    limits: Limits,
    pulse: Pulse<'_>,
) -> Answers {
    solve_with_evidence(pack, questions, &[], limits, pulse)
}

/// The same, given some routes that may reach endings, such as those of the pack's transcripts.
pub(crate) fn solve_with_evidence(
    pack: &Arc<Pack>,
    questions: &[Question],
    evidence: &[Route],
    limits: Limits,
    pulse: Pulse<'_>,
) -> Answers {
    let mut budget = Budget::new(limits, pulse);
    let effects = budget.lower(pack);
    let slice = Arc::new(Slice::new(pack, effects.as_ref(), None, &mut budget));
    // The states of a board or a deck are seldom few enough to finish, and each is slow.
    if slice.has_lists(pack) && limits.states.is_none() {
        budget.limits.steps.get_or_insert(STEPS_WITH_LISTS);
    }
    let mut solver = Solver::new(pack, &slice, None, questions, &mut budget);
    for route in evidence {
        solver.learn_from(route);
    }
    solver.run()
}

impl Solver<'_, '_> {
    pub(super) fn run(mut self) -> Answers {
        let mut exact = self.search(Reduction::default());
        let _ = self.advance(&mut exact, ("taking a first look", 0.3), FIRST_LOOK, Fidelity::Exact);
        self.bound_from_above();
        let traps = self.find_traps_if_large();
        self.with_portables();
        self.search_greedily();
        self.with_accumulator();
        self.play_at_random(0.1, RANDOM_STEPS);
        let traps = traps.unwrap_or_else(|| self.find_traps());
        self.in_full(&mut exact);
        self.list_traps(traps);
        self.play_at_random(1.0, 10 * RANDOM_STEPS);
        if self.has_failed_replay {
            self.withdraw_what_the_graphs_promised();
        }
        if self.budget.interrupted {
            self.answers.limit = Some(Limit::Interrupted);
        }
        if self.questions.iter().all(|&question| self.answers.is_answered(question)) {
            self.answers.limit = None;
        }
        self.answers
    }

    /// A graph with a move that the game does not have still bounds it from above, but says
    /// nothing of what a player can be sure of.
    fn withdraw_what_the_graphs_promised(&mut self) {
        let answers = &mut self.answers;
        answers.limit = Some(Limit::Replay);
        answers.dead_end_free.take_if(|is_free| *is_free);
        answers
            .probability
            .take_if(|odds| *odds > 0.0 && (self.slice.has_chance || answers.winnable.is_none()));
    }

    /// Rules out the endings that not even the delete relaxation reaches.
    pub(super) fn bound_from_above(&mut self) {
        if let Some(seen) = &self.slice.at_most {
            let pack = self.pack;
            self.rule_out(seen, |ending| seen.points[pack.endings[ending].point.index()]);
        }
        self.conclude();
    }

    pub(super) fn search_greedily(&mut self) {
        if !self.is_done()
            && self.answers.winnable.is_none()
            && (self.slice.accumulators.is_empty() || !self.pack.rooms.is_empty())
        {
            let mut greedy = self.search(Reduction {
                kept: self.slice.portables.plain.clone(),
                greedy: true,
                stops_at_a_win: true,
                ..Reduction::default()
            });
            let states =
                if self.pack.rooms.len() > Loose::MOST_SPOTS { usize::MAX } else { SIDE_SEARCH };
            let _ =
                self.advance(&mut greedy, ("heading for a win", 0.5), states, Fidelity::Partial);
        }
    }

    pub(super) fn with_accumulator(&mut self) {
        for &accumulator in self.slice.accumulators.iter().take(2) {
            if (!self.is_done() || self.wants_shorter_routes()) && !self.has_too_many_arrangements()
            {
                let mut search = self
                    .search(Reduction { accumulator: Some(accumulator), ..Reduction::default() });
                let _ = self.advance(&mut search, ("searching", 0.75), usize::MAX, Fidelity::Exact);
            }
        }
    }

    /// Whether the ways to leave things lying about are far more than any search can hold.
    fn has_too_many_arrangements(&self) -> bool {
        let portables = &self.slice.portables;
        let arrangements = (portables.spots.len() as f64).powi(portables.plain.len() as i32);
        arrangements > 50.0 * self.slice.most_states(self.pack, self.budget.limits) as f64
    }

    /// The search with no reduction but the slice, in rounds, so that an early answer ends it.
    fn in_full(&mut self, exact: &mut Search) {
        let most = self.slice.most_states(self.pack, self.budget.limits);
        let most = if self.has_too_many_arrangements() {
            most.min(SIDE_SEARCH / (1 + self.slice.portables.plain.len()))
        } else {
            most
        };
        let mut states = FIRST_LOOK;
        while states < most && exact.graph.is_partial {
            let lists_more = self.questions.contains(&Question::DeadEnds)
                && self.answers.dead_end_free == Some(false)
                && !self.answers.has_all_dead_ends
                || self.wants_shorter_routes();
            if self.is_done() && !(lists_more && states < SIDE_SEARCH && !self.budget.interrupted) {
                return;
            }
            states = most.min(if states < SIDE_SEARCH {
                SIDE_SEARCH.min(states * 15)
            } else {
                states * 6
            });
            if self.advance(exact, ("searching every state", 0.8), states, Fidelity::Exact)
                != Err(Limit::States.into())
            {
                return;
            }
        }
    }
}
