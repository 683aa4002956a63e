use std::time::Duration;

use crate::play::{Hint, Host, MemoryHost, Position};
use crate::solver::{Hinter, Limits};

/// A hint is bounded by work and not by a clock, so that a game stays the same on every machine.
const HINT_LIMITS: Limits =
    Limits { states: None, bytes: 128 << 20, time: None, steps: Some(50_000_000), threads: 1 };

/// Keeps an embedded game's saves in memory, and searches for its hints.
#[derive(Default)]
pub(super) struct Embedded(MemoryHost);

impl Host for Embedded {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        self.0.store(name, save)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        self.0.fetch(name)
    }

    fn names(&mut self) -> Vec<String> {
        self.0.names()
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        Hinter::new(position.pack).by_search(position, HINT_LIMITS, &mut |_| Some(Duration::ZERO))
    }
}
