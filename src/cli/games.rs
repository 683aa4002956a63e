//! Plays many games on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use super::phrases::grouped;
use super::progress::Meter;
use crate::pack::Pack;
use crate::simulate::{Player, Tally};
use crate::solver::Policy;

/// Some games to play.
#[derive(Clone, Copy)]
pub(super) struct Games<'g> {
    pub(super) pack: &'g Pack,
    pub(super) policy: Option<&'g Policy>,
    pub(super) seed: u64,
    pub(super) count: u64,
    /// Whether to count each point, and follow the stats through the games.
    pub(super) detailed: bool,
}

impl Games<'_> {
    pub(super) fn player(&self) -> Player<'_> {
        Player::new(self.pack, self.policy, self.seed, self.detailed)
    }
}

/// After Ctrl-C, the tally of the games that were played. The default is one thread for each core.
pub(super) fn play(games: &Games<'_>, threads: Option<NonZeroUsize>, meter: &Meter) -> Tally {
    const BATCH: u64 = 64;
    const MOST_THREADS: usize = 256;
    let next = AtomicU64::new(0);
    let work = |shows: bool| {
        let mut player = games.player();
        loop {
            let first = next.fetch_add(BATCH, Ordering::Relaxed);
            if first >= games.count || Meter::is_interrupted() {
                return player.tally;
            }
            (first..games.count.min(first + BATCH))
                .take_while(|_| !Meter::is_interrupted())
                .for_each(|game| player.play(game));
            if shows {
                meter.show(|| {
                    format!("playing: {} of {} games", grouped(first), grouped(games.count))
                });
            }
        }
    };
    let threads = threads
        .or(std::thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get)
        .min(MOST_THREADS);
    std::thread::scope(|scope| {
        // If a thread cannot be started, the others play its games.
        let others: Vec<_> = (1..threads)
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, || work(false)).ok())
            .collect();
        let mut tally = work(true);
        for other in others {
            tally.merge(&other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        tally
    })
}
