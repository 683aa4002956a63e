//! Runs the solver, and tells the page each answer as it comes.

use std::time::Duration;

use serde::Serialize;

use super::advice::Fixable;
use super::project::Project;
use crate::pack::Pack;
use crate::page::{Clock, stopwatch};
use crate::play::Route;
use crate::solver::{Answers, Limit, Limits, Question, Request, solve};

const LIMITS: Limits = Limits {
    states: None,
    bytes: 800 << 20,
    time: Some(Duration::from_mins(1)),
    steps: None,
    threads: 1,
};

/// `None` is "not known", so far or within the limits.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Verdicts {
    is_final: bool,
    has_win: bool,
    winnable: Option<bool>,
    walkthrough: Option<Route>,
    is_shortest: bool,
    odds: Option<String>,
    endings: Vec<Ending>,
    dead_end_free: Option<bool>,
    marks: Vec<Fixable>,
    /// Why the rest is not proved.
    limit: Option<&'static str>,
}

#[derive(Serialize)]
struct Ending {
    id: String,
    outcome: &'static str,
    reachable: Option<bool>,
    route: Option<Route>,
}

impl Project {
    pub(super) fn solve(&self, clock: Clock, tell: &dyn Fn(&Verdicts)) -> Result<Verdicts, String> {
        let pack = self.pack()?;
        let onlooker = &mut |answers: &Answers| tell(&self.verdicts(pack, answers, false));
        let (routes, pulse) = (self.routes(pack), &mut stopwatch(clock));
        let request = Request {
            evidence: &routes,
            onlooker: Some(onlooker),
            ..Request::new(&Question::ALL, LIMITS)
        };
        let answers = solve(pack, request, pulse);
        Ok(self.verdicts(pack, &answers, true))
    }

    fn verdicts(&self, pack: &Pack, answers: &Answers, is_final: bool) -> Verdicts {
        let endings = pack.endings.iter().zip(answers.endings.iter());
        let endings = endings.map(|(ending, (reachable, route))| Ending {
            id: ending.key.id.clone(),
            outcome: ending.outcome.name(),
            reachable: *reachable,
            route: route.clone(),
        });
        Verdicts {
            is_final,
            has_win: pack.has_win(),
            winnable: answers.winnable,
            walkthrough: answers.walkthrough.clone(),
            is_shortest: answers.shortest,
            odds: answers.probability.map(|chance| odds(pack, chance)),
            endings: endings.collect(),
            dead_end_free: answers.dead_end_free,
            // `limit` says what the note on an incomplete search would.
            marks: self.with_fixes(self.analysis.marks(answers, false)),
            limit: answers.limit.filter(|_| is_final).map(explanation),
        }
    }
}

/// A chance is never rounded to certainty, or to none.
fn odds(pack: &Pack, chance: f64) -> String {
    let percent = format!("{:.2}", 100.0 * chance);
    let figure = match percent.trim_end_matches('0').trim_end_matches('.') {
        "100" if chance < 1.0 - 1e-12 => "over 99.99",
        "0" if chance > 0.0 => "under 0.01",
        figure => figure,
    };
    format!("{}{figure}%", if pack.has_secrets() { "At most " } else { "" })
}

/// The usual words for these limits name options that the workshop does not have.
fn explanation(limit: Limit) -> &'static str {
    match limit {
        Limit::States | Limit::Memory | Limit::Time | Limit::Steps => {
            "the game is too large to search in full in a browser"
        }
        Limit::Branching | Limit::Input | Limit::Interrupted | Limit::Replay => limit.explanation(),
    }
}
