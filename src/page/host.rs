//! The `Host` of a game in a page. The page keeps the saves, and hands them over with each line.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Clock;
use crate::play::{Hint, Host, MemoryHost, Position, Route};
use crate::solver::{Hinter, Limits, Policy};

/// A phone has far less memory to give than a terminal.
const SEARCH: Limits = Limits {
    states: None,
    bytes: 300 << 20,
    time: Some(Duration::from_secs(3)),
    steps: None,
    threads: 1,
};
/// Best play is worked out once, and serves the hints that follow.
const BEST_PLAY: Limits = Limits { time: Some(Duration::from_secs(10)), ..SEARCH };

pub(super) struct PageHost {
    pub(super) saves: MemoryHost,
    /// What has been saved since the page was last told.
    pub(super) stored: BTreeMap<String, String>,
    /// For a restart. Without one, the same dice are drawn again.
    pub(super) seed: Option<u64>,
    pub(super) has_restored: bool,
    pub(super) has_restarted: bool,
    clock: Clock,
    routes: Vec<Route>,
    hinter: Option<Hinter>,
    policy: Option<Policy>,
    is_policy_too_slow: bool,
}

impl PageHost {
    pub(super) fn new(clock: Clock, routes: Vec<Route>) -> Self {
        Self {
            saves: MemoryHost::default(),
            stored: BTreeMap::new(),
            seed: None,
            has_restored: false,
            has_restarted: false,
            clock,
            routes,
            hinter: None,
            policy: None,
            is_policy_too_slow: false,
        }
    }

    fn by_policy(&mut self, position: &Position<'_>) -> Option<Hint> {
        self.policy.as_mut()?.hint(position)
    }
}

impl Host for PageHost {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        self.stored.insert(name.into(), save.into());
        self.saves.store(name, save)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        self.has_restored = true;
        self.saves.fetch(name)
    }

    fn names(&mut self) -> Vec<String> {
        self.saves.names()
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        if let Some(hint) = self.by_policy(position) {
            return hint;
        }
        let stopwatch = || super::stopwatch(self.clock);
        let routes = || std::mem::take(&mut self.routes);
        let hinter = self
            .hinter
            .get_or_insert_with(|| Hinter::new(position.pack, routes, SEARCH, &mut stopwatch()));
        // Where there are odds to work out, the search only has to find a win that needs no luck.
        let wants_odds = hinter.has_odds() && !self.is_policy_too_slow;
        let time = SEARCH.time.map(|time| if wants_odds { time / 4 } else { time });
        let by_search = hinter.by_search(position, Limits { time, ..SEARCH }, &mut stopwatch());
        if wants_odds
            && position.state.ending().is_none()
            && matches!(by_search, Hint::Gamble { .. } | Hint::Unknown)
        {
            let from = Some(position.state);
            self.policy = Policy::new(position.pack, from, BEST_PLAY, &mut stopwatch()).ok();
            self.is_policy_too_slow = self.policy.is_none();
        }
        self.by_policy(position).unwrap_or(by_search)
    }

    fn fresh_seed(&mut self) -> Option<u64> {
        self.has_restarted = true;
        self.seed
    }
}
