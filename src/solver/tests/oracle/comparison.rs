//! Asks every part of the solver about one pack, and holds its answers against the truth.

use std::sync::Arc;
use std::time::Duration;

use super::answers::{Wrong, missed_faults, wrong_answers};
use super::hints::wrong_hints;
use super::policy::wrong_odds;
use super::recall::wrong_copies;
use super::warnings::wrong_warnings;
use super::{Specimen, Truth};
use crate::solver::budget::Budget;
use crate::solver::context::{Fidelity, Solver};
use crate::solver::reduce::Slice;
use crate::solver::search::Reduction;
use crate::solver::{Answers, Limits, Policy, Question, Request, solve};

/// Far more than a pack needs whose truth is known, and little enough to give up soon.
const LIMITS: Limits = Limits {
    states: Some(5_000),
    bytes: 128 << 20,
    time: None,
    steps: Some(20_000_000),
    threads: 1,
};

type Stage = fn(&mut Solver<'_, '_>);

/// A small pack is answered at the first look, so each search is also run alone.
pub(super) const STAGES: [(&str, Stage); 6] = [
    ("sliced", |solver| {
        let mut search = solver.search(Reduction::default());
        let _ = solver.advance(&mut search, ("searching", 0.8), usize::MAX, Fidelity::Exact);
    }),
    ("relaxed", |solver| solver.bound_from_above()),
    ("portables", |solver| solver.with_portables()),
    ("planner", |solver| {
        solver.plan_a_win(0.5, 300_000);
        solver.plan_endings(0.5, 300_000);
        solver.avoid_luck();
    }),
    ("accumulator", |solver| solver.with_accumulator()),
    ("traps", |solver| {
        // All that it is given is a win, as the search would leave it nothing to find.
        let mut pulse = |_| Some(Duration::ZERO);
        let won =
            solve(solver.pack, Request::new(&[Question::Winnable], LIMITS), &mut pulse).walkthrough;
        won.inspect(|route| solver.learn_from(route));
        let traps = solver.find_traps();
        solver.list_traps(traps);
    }),
];

pub(super) struct Disagreement {
    /// A reduction, or `solve`, `policy`, `check` or `hint`.
    pub(super) subject: &'static str,
    pub(super) question: &'static str,
    pub(super) said: String,
}

#[derive(Default)]
pub(super) struct Comparison {
    pub(super) disagreements: Vec<Disagreement>,
    /// Whether `solve` left nothing unknown.
    pub(super) is_complete: bool,
    /// The stages that proved, alone, whether the game can be won; or for `traps`, a dead end.
    pub(super) provers: Vec<&'static str>,
}

impl Comparison {
    pub(super) fn of(specimen: &Specimen, truth: &Truth) -> Self {
        let (pack, mut this) = (specimen.tables(), Self::default());
        let mut pulse = |_| Some(Duration::ZERO);
        let whole = solve(pack, Request::new(&Question::ALL, LIMITS), &mut pulse);
        this.is_complete = Question::ALL.iter().all(|&question| whole.is_answered(question));
        this.note("solve", wrong_answers(specimen, truth, &whole));
        if this.is_complete && whole.dead_end_free == Some(true) {
            this.note("solve", missed_faults(specimen, truth, &whole));
        }
        for ((name, _), answers) in STAGES.iter().zip(each_stage_alone(specimen)) {
            this.note(name, wrong_answers(specimen, truth, &answers));
            let proof = if *name == "traps" { answers.dead_end_free } else { answers.winnable };
            this.provers.extend(proof.map(|_| *name));
        }
        if let Ok(policy) = Policy::new(pack, None, LIMITS, &mut pulse) {
            this.note("policy", wrong_odds(specimen, truth, policy));
        }
        this.note("recall", wrong_copies(specimen));
        this.note("check", wrong_warnings(specimen, truth));
        this.note("hint", wrong_hints(specimen, truth));
        this
    }

    fn note(&mut self, subject: &'static str, mut wrong: Wrong) {
        wrong.dedup_by_key(|(question, _)| *question);
        let found =
            wrong.into_iter().map(|(question, said)| Disagreement { subject, question, said });
        self.disagreements.extend(found);
    }
}

fn each_stage_alone(specimen: &Specimen) -> [Answers; STAGES.len()] {
    let (pack, mut pulse) = (specimen.tables(), |_| Some(Duration::ZERO));
    let mut budget = Budget::new(LIMITS, &mut pulse);
    let effects = budget.lower(pack);
    let slice = Arc::new(Slice::new(pack, effects.as_ref(), None, &mut budget));
    STAGES.map(|(_, stage)| {
        let mut budget = Budget::new(LIMITS, &mut pulse);
        let mut solver = Solver::new(pack, &slice, None, &Question::ALL, &mut budget);
        solver.effects = effects.as_ref();
        stage(&mut solver);
        solver.answers
    })
}
