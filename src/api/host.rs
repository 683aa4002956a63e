use std::time::Duration;

use crate::play::{Hint, Host, MemoryHost, Position};
use crate::solver::{Hinter, Limits};

/// A hint is bounded by work and not by a clock, so that a game stays the same on every machine.
const HINT_LIMITS: Limits =
    Limits { states: None, bytes: 128 << 20, time: None, steps: Some(50_000_000), threads: 1 };

/// Keeps an embedded game's saves in memory, and searches for its hints.
#[derive(Default)]
pub(super) struct Embedded {
    saves: MemoryHost,
    /// Made at the first hint.
    hinter: Option<Hinter>,
}

impl Host for Embedded {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        self.saves.store(name, save)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        self.saves.fetch(name)
    }

    fn names(&mut self) -> Vec<String> {
        self.saves.names()
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        let mut pulse = |_| Some(Duration::ZERO);
        self.hinter
            .get_or_insert_with(|| Hinter::new(position.pack, Vec::new, HINT_LIMITS, &mut pulse))
            .by_search(position, HINT_LIMITS, &mut pulse)
    }
}
