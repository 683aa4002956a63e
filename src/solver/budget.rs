//! What a search may spend. The caller owns the clock, so the library needs none.

use std::time::Duration;

use crate::effects::Effects;
use crate::pack::Pack;

/// Why a search stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limit {
    States,
    Memory,
    Time,
    Steps,
    /// Some step has more outcomes or answers than can be tried.
    Branching,
    /// The game does more with a typed number or text than compare it. JSON has one name for this
    /// and for `Branching`.
    #[serde(rename = "branching")]
    Input,
    Interrupted,
    /// A route that the search found did not replay through the parser.
    Replay,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// States in any one search. Without it, a default that suits the pack.
    pub(crate) states: Option<usize>,
    pub(crate) bytes: usize,
    pub(crate) time: Option<Duration>,
    /// Work in all, counted in statements, for a verdict that must not depend on the machine.
    pub(crate) steps: Option<u64>,
    /// With more than one, the route that is found can differ from run to run.
    pub(crate) threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            states: None,
            bytes: 1_700 << 20,
            time: Some(Duration::from_mins(2)),
            steps: None,
            threads: 1,
        }
    }
}

#[cfg(feature = "page")]
impl Limits {
    /// As many threads as this machine runs at once.
    pub(crate) fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) doing: &'static str,
    pub(crate) states: usize,
}

/// Called every millisecond or so. Returns the time spent so far, or `None` to stop the search.
pub(crate) type Pulse<'p> = &'p mut dyn FnMut(Progress) -> Option<Duration>;

pub(crate) struct Budget<'b> {
    pub(super) limits: Limits,
    pub(super) progress: Progress,
    pulse: Pulse<'b>,
    spent: u64,
    next_pulse: u64,
    elapsed: Duration,
    /// The part of the time and the steps after which the present stage must stop.
    share: f64,
    pub(super) interrupted: bool,
}

impl<'b> Budget<'b> {
    const STEPS_PER_PULSE: u64 = 100_000;

    pub(super) fn new(limits: Limits, pulse: Pulse<'b>) -> Self {
        Self {
            limits,
            progress: Progress::default(),
            pulse,
            spent: 0,
            next_pulse: 0,
            elapsed: Duration::ZERO,
            share: 1.0,
            interrupted: false,
        }
    }

    /// Starts a stage that may use a part of whatever is left, so that later ones get their turn.
    pub(super) fn stage(&mut self, doing: &'static str, part: f64) {
        let by_time = self
            .limits
            .time
            .map_or(0.0, |time| self.elapsed.as_secs_f64() / time.as_secs_f64().max(1e-9));
        let used = by_time
            .max(self.limits.steps.map_or(0.0, |steps| self.spent as f64 / steps as f64))
            .min(1.0);
        (self.progress.doing, self.share, self.next_pulse) = (doing, used + (1.0 - used) * part, 0);
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Lowers a pack to guarded effects, unless that would take more than a part of the steps.
    pub(super) fn lower(&mut self, pack: &Pack) -> Option<Effects> {
        const MOST_WORK: usize = 8_000_000;
        const STEPS_PER_UNIT: usize = 4;
        let share =
            self.limits.steps.map_or(usize::MAX, |steps| steps as usize / STEPS_PER_UNIT / 2);
        let lowered = Effects::of(pack, share.min(MOST_WORK));
        let work = lowered.as_ref().map_or(share.min(MOST_WORK), |(_, work)| *work);
        self.spent += (work * STEPS_PER_UNIT) as u64;
        lowered.map(|(effects, _)| effects)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.spent += steps as u64;
        if self.spent < self.next_pulse { Ok(()) } else { self.check_limits() }
    }

    fn check_limits(&mut self) -> Result<(), Limit> {
        match (self.pulse)(self.progress) {
            Some(elapsed) if !self.interrupted => self.elapsed = elapsed,
            _ => {
                self.interrupted = true;
                return Err(Limit::Interrupted);
            }
        }
        let steps = self.limits.steps.map_or(u64::MAX, |steps| (steps as f64 * self.share) as u64);
        if self.spent > steps {
            Err(Limit::Steps)
        } else if self
            .limits
            .time
            .is_some_and(|time| self.elapsed.as_secs_f64() > time.as_secs_f64() * self.share)
        {
            Err(Limit::Time)
        } else {
            self.next_pulse = (self.spent + Self::STEPS_PER_PULSE).min(steps.saturating_add(1));
            Ok(())
        }
    }
}

impl Limit {
    /// Completes "unknown: …".
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::States => "the game has more states than the search may hold (--max-states)",
            Self::Memory => "the search reached its cap on memory",
            Self::Time => "the search ran out of time (--timeout)",
            Self::Steps => {
                "the search stopped at its default limit on work (give --max-states to search for longer)"
            }
            Self::Branching => "one command has more outcomes or answers than can be tried",
            Self::Input => {
                "the game keeps or calculates with what the player types, so not everything that could be typed was tried"
            }
            Self::Interrupted => "the search was interrupted",
            Self::Replay => {
                "a route that the search found did not replay, which is a bug in Tallow"
            }
        }
    }
}
