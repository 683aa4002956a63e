//! Which searches to run, cheapest first, until every question is answered or the limits are hit.

use std::sync::Arc;

use super::budget::{Budget, Limit, Limits, Pulse};
use super::context::{Fidelity, Onlooker, SIDE_SEARCH, Solver};
use super::reduce::Slice;
use super::search::{Reduction, Search};
use super::{Answers, Question};
use crate::pack::Pack;
use crate::play::Route;
use crate::value::Id;

/// The states of the first, unreduced search. It settles most small games, and takes milliseconds.
const FIRST_LOOK: usize = 2_000;
/// The work that random play gets before the full search.
const RANDOM_STEPS: u64 = 20_000_000;
/// The work that the planner gets before the searches, and after those that are quick.
const FIRST_PLANS: u64 = 5_000_000;
const LATER_PLANS: u64 = 300_000_000;
const STEPS_WITH_LISTS: u64 = 600_000_000;

/// What `solve` is asked, and what it is given to work with.
pub(crate) struct Request<'r> {
    pub(crate) questions: &'r [Question],
    pub(crate) limits: Limits,
    /// Routes that may reach endings, such as those of the pack's transcripts.
    pub(crate) evidence: &'r [Route],
    pub(crate) onlooker: Option<Onlooker<'r>>,
}

impl<'r> Request<'r> {
    pub(crate) fn new(questions: &'r [Question], limits: Limits) -> Self {
        Self { questions, limits, evidence: &[], onlooker: None }
    }
}

/// Answers some questions about a game from its opening.
pub(crate) fn solve<'r>(pack: &Arc<Pack>, request: Request<'r>, pulse: Pulse<'r>) -> Answers {
    let Request { questions, limits, evidence, onlooker } = request;
    let mut budget = Budget::new(limits, pulse);
    let effects = budget.lower(pack);
    let slice = Arc::new(Slice::new(pack, effects.as_ref(), None, &mut budget));
    // The states of a board or a deck are seldom few enough to finish, and each is slow.
    if slice.has_lists(pack) && limits.states.is_none() {
        budget.limits.steps.get_or_insert(STEPS_WITH_LISTS);
    }
    let mut solver = Solver::new(pack, &slice, None, questions, &mut budget);
    (solver.effects, solver.onlooker) = (effects.as_ref(), onlooker);
    for route in evidence {
        solver.learn_from(route);
    }
    solver.run();
    solver.answers
}

impl Solver<'_, '_> {
    pub(super) fn run(&mut self) {
        let (mut exact, is_large) = (self.search(Reduction::default()), self.slice.is_large());
        let first_look =
            if is_large { ("taking a first look", 0.03) } else { ("taking a first look", 0.3) };
        if !(is_large && self.is_done()) {
            let _ = self.advance(
                &mut exact,
                first_look,
                if is_large { FIRST_LOOK / 10 } else { FIRST_LOOK },
                Fidelity::Exact,
            );
        }
        self.bound_from_above();
        self.rejoin();
        self.plan_briefly();
        if is_large {
            self.plan_large_game();
        }
        self.with_portables();
        self.with_accumulator();
        self.play_at_random(0.1, RANDOM_STEPS);
        self.in_full(&mut exact, SIDE_SEARCH / 10);
        self.plan_a_win(0.3, self.planning_steps(LATER_PLANS));
        self.plan_endings(0.2, self.planning_steps(LATER_PLANS));
        self.play_at_random(0.2, self.planning_steps(10 * RANDOM_STEPS));
        let traps = if is_large { Vec::new() } else { self.find_traps() };
        self.in_full(&mut exact, usize::MAX);
        self.list_traps(traps);
        self.play_at_random(0.3, 10 * RANDOM_STEPS);
        self.plan_a_win(0.9, self.planning_steps(30 * LATER_PLANS));
        self.plan_endings(0.9, self.planning_steps(3 * LATER_PLANS));
        if !is_large {
            self.polish_walkthrough();
            self.avoid_luck();
        }
        if self.has_failed_replay {
            self.withdraw_what_the_graphs_promised();
        }
        if self.budget.interrupted {
            self.answers.limit = Some(Limit::Interrupted);
        }
        if self.questions.iter().all(|&question| self.answers.is_answered(question)) {
            self.answers.limit = None;
        }
    }

    /// On one thread and by steps alone, so that a game that is then searched in full gets the same
    /// routes every time.
    fn plan_briefly(&mut self) {
        if self.slice.is_large() && self.budget.limits.threads > 1 {
            return;
        }
        let threads = std::mem::replace(&mut self.budget.limits.threads, 1);
        let steps = self.planning_steps(FIRST_PLANS);
        self.plan_a_win(0.3, steps);
        self.plan_endings(0.2, steps);
        self.budget.limits.threads = threads;
    }

    /// The searches that follow are unlikely to finish, so the planner comes first.
    fn plan_large_game(&mut self) {
        let is_all = self.questions == [Question::Winnable];
        self.plan_a_win(if is_all { 0.95 } else { 0.6 }, self.planning_steps(30 * LATER_PLANS));
        self.polish_walkthrough();
        self.avoid_luck();
        self.answers.is_large = true;
        self.conclude();
        self.play_at_random(0.05, RANDOM_STEPS);
        self.plan_endings(0.2, self.planning_steps(LATER_PLANS));
        let traps = self.find_traps();
        self.list_traps(traps);
        self.conclude();
    }

    /// A cap on states is a wish for a quick answer, so it caps the planner's work too.
    fn planning_steps(&self, steps: u64) -> u64 {
        const STEPS_PER_STATE: u64 = 1_000;
        self.budget
            .limits
            .states
            .map_or(steps, |states| steps.min((states as u64).saturating_mul(STEPS_PER_STATE)))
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
    fn in_full(&mut self, exact: &mut Search, most: usize) {
        let most = self.slice.most_states(self.pack, self.budget.limits).min(most);
        let most = if self.has_too_many_arrangements() {
            most.min(SIDE_SEARCH / (1 + self.slice.portables.plain.len()))
        } else {
            most
        };
        let mut states = exact.graph.states().max(1);
        while states < most && exact.graph.is_partial {
            let lists_more = self.questions.contains(&Question::DeadEnds)
                && self.answers.dead_end_free == Some(false)
                && !self.answers.has_all_dead_ends
                || self.wants_shorter_routes();
            let lists_more = lists_more && !self.answers.is_large;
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
