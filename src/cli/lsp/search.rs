//! Runs the solver behind the editor, until it is done or the next edit cancels it.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;

use crate::cli::evidence;
use crate::cli::packs::Origin;
use crate::ide::{Analysis, Problem};
use crate::solver::{Answers, Limits, Request, WARNING_QUESTIONS, solve};

/// A pause in typing that is long enough to be worth starting a search in.
const PAUSE: Duration = Duration::from_millis(250);
const MOST_TIME: Duration = Duration::from_secs(20);
const MOST_BYTES: usize = 800 << 20;
const STACK_BYTES: usize = 8 << 20;

/// A search under way. Dropping it stops the search.
pub(super) struct Search(Arc<()>);

/// What a search has proved so far.
pub(super) struct Finding {
    search: Weak<()>,
    pub(super) answers: Answers,
    pub(super) marks: Vec<Problem>,
}

impl Search {
    /// `origin` is where the pack's transcripts are, whose routes give the solver a start.
    pub(super) fn start(
        analysis: &Arc<Analysis>,
        origin: Origin,
        findings: &Sender<Finding>,
    ) -> Option<Self> {
        let (pack, token) = (Arc::clone(analysis.pack()?), Arc::new(()));
        let (analysis, search, findings) =
            (Arc::clone(analysis), Arc::downgrade(&token), findings.clone());
        let work = move || {
            std::thread::sleep(PAUSE);
            let is_wanted = || search.strong_count() > 0;
            let report = |answers: &Answers, is_final| {
                let (answers, marks) = (answers.clone(), analysis.marks(answers, is_final));
                // The server may have ended.
                let _ = findings.send(Finding { search: search.clone(), answers, marks });
            };
            if !is_wanted() {
                return;
            }
            let (routes, started) = (evidence::routes(&origin, &pack), Instant::now());
            let limits = Limits { time: Some(MOST_TIME), bytes: MOST_BYTES, ..Limits::default() };
            let pulse = &mut |_| is_wanted().then(|| started.elapsed());
            let onlooker = &mut |answers: &Answers| report(answers, false);
            let request = Request {
                evidence: &routes,
                onlooker: Some(onlooker),
                ..Request::new(&WARNING_QUESTIONS, limits)
            };
            let answers = solve(&pack, request, pulse);
            if is_wanted() {
                report(&answers, true);
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok().map(|_| Self(token))
    }

    pub(super) fn made(&self, finding: &Finding) -> bool {
        finding.search.ptr_eq(&Arc::downgrade(&self.0))
    }
}
