//! Answers `hint` within two seconds. The odds of a large game take longer to work out, so
//! that goes on in the background and serves the hints that follow.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::cli::evidence;
use crate::cli::packs::Origin;
use crate::play::{Hint, Position};
use crate::solver::{Hinter, Limits, Policy};

// Each of these counts from the moment that the hint was asked for.
/// For making the `Hinter`, which the first hint does.
const SETUP_TIME: Duration = Duration::from_millis(550);
/// For the search, while a policy is being worked out in the background.
const SHARED_SEARCH_TIME: Duration = Duration::from_millis(880);
/// For the whole hint.
const MOST_TIME: Duration = Duration::from_millis(1_900);

pub(super) struct Hints {
    hinter: Hinter,
    /// Best play from some earlier position. Working it out can take longer than a hint may.
    policy: Option<Policy>,
    /// Where the policy under way will arrive. Its thread stops when the token is dropped.
    pending: Option<(Receiver<Policy>, Arc<()>)>,
}

impl Hints {
    /// `known` is kept from one hint to the next, until `--watch` loads another pack.
    pub(super) fn give(known: &mut Option<Self>, origin: &Origin, position: &Position<'_>) -> Hint {
        let started = Instant::now();
        known.take_if(|hints| !hints.hinter.is_for(position.pack));
        let hints = known.get_or_insert_with(|| {
            let limits = Limits { time: Some(SETUP_TIME), ..Limits::default() };
            let routes = || evidence::routes(origin, position.pack);
            let hinter =
                Hinter::new(position.pack, routes, limits, &mut |_| Some(started.elapsed()));
            Self { hinter, policy: None, pending: None }
        });
        hints.hint(position, started)
    }

    fn hint(&mut self, position: &Position<'_>, started: Instant) -> Hint {
        match self.pending.as_ref().map(|(arrival, _)| arrival.try_recv()) {
            Some(Ok(policy)) => (self.policy, self.pending) = (Some(policy), None),
            Some(Err(TryRecvError::Disconnected)) => self.pending = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        if let Some(hint) = self.by_policy(position) {
            return hint;
        }
        let is_known =
            self.policy.as_mut().is_some_and(|it| it.knows(position.pack, position.state));
        let is_wanted = self.hinter.has_odds() && position.state.ending().is_none() && !is_known;
        if self.pending.is_none() && is_wanted {
            self.start_policy(position);
        }
        // While a policy is pending, the search leaves it the other cores and the rest of the time.
        let (time, threads) = if self.pending.is_some() {
            (SHARED_SEARCH_TIME, 1)
        } else {
            (MOST_TIME, Limits::cores())
        };
        let limits = Limits { time: Some(time), threads, ..Limits::default() };
        let by_search = self.hinter.by_search(position, limits, &mut |_| Some(started.elapsed()));
        // Wait for the policy only where it could give a better hint. A win that needs no luck
        // cannot be bettered, and a lost game has no odds.
        if let (Hint::Gamble { .. } | Hint::Unknown, Some((arrival, _))) =
            (&by_search, &self.pending)
            && let Ok(policy) = arrival.recv_timeout(MOST_TIME.saturating_sub(started.elapsed()))
        {
            (self.policy, self.pending) = (Some(policy), None);
        }
        self.by_policy(position).unwrap_or(by_search)
    }

    fn by_policy(&mut self, position: &Position<'_>) -> Option<Hint> {
        self.policy.as_mut()?.hint(position)
    }

    fn start_policy(&mut self, position: &Position<'_>) {
        let (pack, state, token) =
            (Arc::clone(position.pack), position.state.clone(), Arc::new(()));
        let ((sender, arrival), wanted): (_, Weak<()>) = (mpsc::channel(), Arc::downgrade(&token));
        let work = move || {
            let started = Instant::now();
            let limits = Limits {
                time: Some(Duration::from_secs(30)),
                bytes: 800 << 20,
                ..Limits::default()
            };
            let policy = Policy::new(&pack, Some(&state), limits, &mut |_| {
                wanted.upgrade().map(|_| started.elapsed())
            });
            policy.map(|policy| sender.send(policy).is_ok())
        };
        self.pending = std::thread::Builder::new()
            .stack_size(8 << 20)
            .spawn(work)
            .ok()
            .map(|_| (arrival, token));
    }
}
