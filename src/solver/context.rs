//! What the solver's stages share: the questions, the budget, and the answers so far.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::plan::{Planner, Waypoint};
use super::reduce::Slice;
use super::search::{Graph, Node, Pins, Reduction, Search, Shortfall};
use super::seen::Seen;
use super::{Answers, Question, Why};
use crate::effects::Effects;
use crate::game::{Action, State};
use crate::pack::{Outcome, Pack};
use crate::value::{EndingId, Id, Value};

/// The cap on states for a reduced search that may answer early, before the full search runs.
pub(super) const SIDE_SEARCH: usize = 400_000;

/// How much of the real game a search's reduction covers. Every route in its graph is real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fidelity {
    Exact,
    /// It leaves out only actions that never help. They can still lead to a dead end.
    ButForDeadEnds,
    Partial,
}

/// Is shown the answers so far, whenever there may be more of them.
pub(crate) type Onlooker<'o> = &'o mut dyn FnMut(&Answers);

pub(super) struct Solver<'s, 'b> {
    pub(super) pack: &'s Arc<Pack>,
    pub(super) slice: &'s Arc<Slice>,
    /// `None` if the pack is too large to lower. There is then no planner.
    pub(super) effects: Option<&'s Effects>,
    pub(super) planner: Option<Planner<'s>>,
    /// Ways to win from other positions, which a way from this one may join.
    pub(super) itineraries: &'s [Vec<Waypoint>],
    /// The walkthrough's own, if the planner made it.
    pub(super) itinerary: Vec<Waypoint>,
    /// A position in play to start from, in place of the opening.
    pub(super) position: Option<&'s State>,
    /// What is known of the dice there.
    pub(super) pins: Pins,
    pub(super) questions: &'s [Question],
    pub(super) budget: &'s mut Budget<'b>,
    pub(super) answers: Answers,
    pub(super) onlooker: Option<Onlooker<'b>>,
    /// A chance of winning that some real way of playing achieves.
    pub(super) odds_at_least: f64,
    /// The endings whose route a breadth-first search has found.
    pub(super) searched_for: FixedBitSet,
    /// Whether a route that a search found did not replay, so that its graph cannot be trusted.
    pub(super) has_failed_replay: bool,
    /// Whether the game is known to get past its opening without ending.
    pub(super) ever_waits: bool,
    /// The action behind each dead end so far.
    pub(super) fatal: Vec<FatalAction>,
}

/// What tells one dead end from another. A verb on a thing is the same action anywhere, but an exit
/// or a choice is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FatalAction {
    /// The room of an exit or the scene of a choice, as its slot holds it.
    pub(super) place: Value,
    pub(super) action: Option<Action>,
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
            effects: None,
            planner: None,
            itineraries: &[],
            itinerary: Vec::new(),
            position,
            pins: Pins::new(),
            questions,
            budget,
            answers,
            onlooker: None,
            odds_at_least: 0.0,
            searched_for: FixedBitSet::with_capacity(pack.endings.len()),
            has_failed_replay: false,
            ever_waits: false,
            fatal: Vec::new(),
        }
    }

    pub(super) fn wants(&self, question: Question) -> bool {
        self.questions.contains(&question) && !self.answers.is_answered(question)
    }

    /// Whether some ending has only a route from a transcript, random play or the planner, which a
    /// search could shorten.
    pub(super) fn wants_shorter_routes(&self) -> bool {
        let mut endings = self.answers.endings.entries();
        self.questions.contains(&Question::Endings)
            && endings.any(|(id, (_, route))| route.is_some() && !self.searched_for[id.index()])
    }

    /// Whether a node is an ending that a game without dead ends can always reach.
    pub(super) fn is_goal(&self, graph: &Graph, node: Node) -> bool {
        graph.ending(node).is_some_and(|ending| self.pack.is_win(ending) || !self.pack.has_win())
    }

    pub(super) fn is_done(&self) -> bool {
        self.budget.interrupted || !self.questions.iter().any(|&question| self.wants(question))
    }

    pub(super) fn search(&self, reduction: Reduction) -> Search {
        Search::new(self.pack, self.slice, reduction, self.position).with_pins(self.pins.clone())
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
            if let Err(limit) = self.draw_conclusions(search, fidelity) {
                self.answers.limit = Some(limit);
            }
        }
        explored
    }

    /// Takes note that nothing happens in the game but what a search has seen.
    pub(super) fn rule_out(&mut self, seen: &Seen, is_possible: impl Fn(EndingId) -> bool) {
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

    /// Fills in what follows from the answers so far.
    pub(super) fn conclude(&mut self) {
        let answers = &mut self.answers;
        if answers.winnable == Some(true)
            && (!self.slice.has_chance || self.odds_at_least >= 1.0 - 1e-12)
        {
            answers.probability.get_or_insert(1.0);
        }
        let can_end = answers.endings.iter().any(|(reachable, _)| *reachable != Some(false));
        if answers.winnable == Some(false) && self.ever_waits && (self.pack.has_win() || !can_end) {
            (answers.dead_end_free, answers.has_all_dead_ends) = (Some(false), true);
        }
        self.onlooker.iter_mut().for_each(|show| show(answers));
    }
}
