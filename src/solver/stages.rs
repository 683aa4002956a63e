//! Which searches to run, cheapest first, until every question is answered or the limits are hit.

use std::sync::Arc;

use super::budget::{Budget, Limit, Limits, Pulse};
use super::conclusions::Fidelity;
use super::reduce::Slice;
use super::search::{Loose, Plan, Search, Seen, Shortfall};
use super::{Answers, Question, Why, reduce::relaxation};
use crate::game::State;
use crate::pack::{Outcome, Pack};
use crate::value::Id;

/// Enough for most small games, and too few to notice in a large one.
const FIRST_LOOK: usize = 2_000;
/// For searches that are worth a try, but that nothing depends on.
pub(super) const SIDE_SEARCH: usize = 400_000;

const STEPS_WITH_LISTS: u64 = 600_000_000;

pub(super) struct Solver<'s, 'b> {
    pub(super) pack: &'s Arc<Pack>,
    pub(super) slice: &'s Arc<Slice>,
    /// A position in play to start from, in place of the opening.
    pub(super) position: Option<&'s State>,
    pub(super) questions: &'s [Question],
    pub(super) budget: &'s mut Budget<'b>,
    pub(super) answers: Answers,
    /// A chance of winning that some real way of playing achieves.
    pub(super) odds_at_least: f64,
    /// Whether a whole and exact graph has been searched for dead ends.
    pub(super) has_all_dead_ends: bool,
    /// Whether the game is known to get past its opening without ending.
    pub(super) ever_waits: bool,
    /// The last action of each dead end so far, and where it was taken.
    pub(super) fatal: Vec<(crate::value::Value, Option<crate::game::Action>)>,
}

/// Answers the questions about a game from its opening.
pub(crate) fn solve(
    pack: &Arc<Pack>,
    questions: &[Question],
    limits: Limits,
    pulse: Pulse<'_>,
) -> Answers {
    let slice = Arc::new(Slice::new(pack));
    // The states of a board or a deck are seldom few enough to finish, and each is slow.
    let steps = (slice.has_lists(pack) && limits.states.is_none()).then_some(STEPS_WITH_LISTS);
    let mut budget = Budget::new(Limits { steps: limits.steps.or(steps), ..limits }, pulse);
    Solver::new(pack, &slice, None, questions, &mut budget).run()
}

impl Slice {
    fn has_lists(&self, pack: &Pack) -> bool {
        self.keyed.iter().any(|&slot| pack.slots[slot].of.list)
    }

    /// The cap on the states of one search. A state with a list in it costs far more.
    pub(super) fn most_states(&self, pack: &Pack, limits: Limits) -> usize {
        limits.states.unwrap_or(if self.has_lists(pack) { 1_000_000 } else { 12_000_000 })
    }
}

impl<'s, 'b> Solver<'s, 'b> {
    pub(super) fn new(
        pack: &'s Arc<Pack>,
        slice: &'s Arc<Slice>,
        position: Option<&'s State>,
        questions: &'s [Question],
        budget: &'s mut Budget<'b>,
    ) -> Self {
        let answers = Answers {
            endings: pack.endings.iter().map(|_| (None, None)).collect(),
            ..Answers::default()
        };
        Self {
            pack,
            slice,
            position,
            questions,
            budget,
            answers,
            odds_at_least: 0.0,
            has_all_dead_ends: false,
            ever_waits: false,
            fatal: Vec::new(),
        }
    }

    pub(super) fn wants(&self, question: Question) -> bool {
        self.questions.contains(&question) && !self.answers.is_answered(question)
    }

    pub(super) fn is_done(&self) -> bool {
        self.budget.interrupted || !self.questions.iter().any(|&question| self.wants(question))
    }

    pub(super) fn run(mut self) -> Answers {
        let mut exact = self.search(Plan::default());
        let _ = self.advance(&mut exact, ("taking a first look", 0.3), FIRST_LOOK, Fidelity::Exact);
        self.bound_from_above();
        self.with_portables();
        self.head_for_a_win();
        self.with_accumulator();
        self.in_full(&mut exact);
        if self.budget.interrupted {
            self.answers.limit = Some(Limit::Interrupted);
        }
        if self.questions.iter().all(|&question| self.answers.is_answered(question)) {
            self.answers.limit = None;
        }
        self.answers
    }

    pub(super) fn search(&self, plan: Plan) -> Search {
        Search::new(self.pack, self.slice, plan, self.position)
    }

    pub(super) fn explore(
        &mut self,
        search: &mut Search,
        (doing, share): (&'static str, f64),
        states: usize,
    ) -> Result<(), Shortfall> {
        self.budget.stage(doing, share);
        let explored = search.explore(
            states.min(self.slice.most_states(self.pack, self.budget.limits)),
            self.budget,
        );
        self.answers.states = self.answers.states.max(search.graph.states());
        if let Err(Shortfall::Limit(limit)) = explored {
            self.answers.limit = Some(limit);
        }
        explored
    }

    /// Takes a search further, and learns what can be learnt from it.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        stage: (&'static str, f64),
        states: usize,
        fidelity: Fidelity,
    ) -> Result<(), Shortfall> {
        let explored = self.explore(search, stage, states);
        if explored != Err(Shortfall::Unsuitable) {
            self.budget.stage("drawing conclusions", if explored.is_ok() { 0.9 } else { 0.5 });
            if let Err(limit) = self.harvest(search, fidelity) {
                self.answers.limit = Some(limit);
            }
        }
        explored
    }

    /// Takes note that nothing happens in the game but what a search has seen.
    pub(super) fn rule_out(
        &mut self,
        seen: &Seen,
        is_possible: impl Fn(crate::value::EndingId) -> bool,
    ) {
        for id in self.pack.endings.ids().filter(|&id| !is_possible(id)) {
            self.answers.endings[id].0.get_or_insert(false);
        }
        let mut wins = self
            .pack
            .endings
            .entries()
            .filter(|(_, ending)| ending.outcome == Outcome::Win)
            .peekable();
        let has_win = wins.peek().is_some();
        if self.answers.winnable.is_none()
            && wins.all(|(id, _)| self.answers.endings[id].0 == Some(false))
        {
            (self.answers.winnable, self.answers.probability) = (Some(false), Some(0.0));
            self.answers.why = has_win.then(|| Why::new(self.pack, self.slice, seen));
        }
    }

    pub(super) fn bound_from_above(&mut self) {
        if self.position.is_none()
            && (self.wants(Question::Endings) || !self.is_done() && self.answers.winnable.is_none())
        {
            self.budget.stage("working out what could happen at most", 0.4);
            match relaxation::at_most(self.pack, self.budget) {
                Ok(seen) => self
                    .rule_out(&seen, |ending| seen.points[self.pack.endings[ending].point.index()]),
                Err(limit) => self.answers.limit = Some(limit),
            }
        }
        self.conclude();
    }

    /// Fills in what follows from the answers so far.
    pub(super) fn conclude(&mut self) {
        let answers = &mut self.answers;
        if answers.winnable == Some(true)
            && (!self.slice.has_chance || self.odds_at_least >= 1.0 - 1e-12)
        {
            answers.probability.get_or_insert(1.0);
        }
        if answers.winnable == Some(false) && self.ever_waits {
            (answers.dead_end_free, self.has_all_dead_ends) = (Some(false), true);
        }
    }

    pub(super) fn head_for_a_win(&mut self) {
        if !self.is_done()
            && self.answers.winnable.is_none()
            && (self.slice.accumulators.is_empty() || !self.pack.rooms.is_empty())
        {
            let mut greedy = self.search(Plan {
                kept: self.slice.portables.plain.clone(),
                greedy: true,
                stops_at_a_win: true,
                ..Plan::default()
            });
            let states =
                if self.pack.rooms.len() > Loose::MOST_SPOTS { usize::MAX } else { SIDE_SEARCH };
            let _ =
                self.advance(&mut greedy, ("heading for a win", 0.5), states, Fidelity::Partial);
        }
    }

    pub(super) fn with_accumulator(&mut self) {
        for &accumulator in self.slice.accumulators.iter().take(2) {
            if !self.is_done() && !self.is_hopeless() {
                let mut search =
                    self.search(Plan { accumulator: Some(accumulator), ..Plan::default() });
                let _ = self.advance(&mut search, ("searching", 0.75), usize::MAX, Fidelity::Exact);
            }
        }
    }

    /// Whether the ways to leave things lying about are far more than any search can hold.
    fn is_hopeless(&self) -> bool {
        let portables = &self.slice.portables;
        let arrangements = (portables.spots.len() as f64).powi(portables.plain.len() as i32);
        arrangements > 50.0 * self.slice.most_states(self.pack, self.budget.limits) as f64
    }

    /// The search with no reduction but the slice, in rounds, so that an early answer ends it.
    fn in_full(&mut self, exact: &mut Search) {
        let most = self.slice.most_states(self.pack, self.budget.limits);
        let most = if self.is_hopeless() {
            most.min(SIDE_SEARCH / (1 + self.slice.portables.plain.len()))
        } else {
            most
        };
        let mut states = FIRST_LOOK;
        while states < most && exact.graph.is_partial {
            let lists_more = self.questions.contains(&Question::DeadEnds)
                && self.answers.dead_end_free == Some(false)
                && !self.has_all_dead_ends;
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
