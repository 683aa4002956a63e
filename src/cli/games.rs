//! Plays many games on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::progress::Meter;
use crate::render::phrases::grouped;
use crate::render::simulation::Games;
use crate::simulate::Tally;

/// Plays the games, by default on one thread for each core. It stops early at Ctrl-C or when the
/// meter passes `deadline`, and then tallies only the games that were played to their end.
pub(super) fn play(
    games: &Games<'_>,
    threads: Option<NonZeroUsize>,
    deadline: Option<Duration>,
    meter: &Meter,
) -> Tally {
    const BATCH: u64 = 64;
    const MOST_THREADS: usize = 256;
    let next = AtomicU64::new(0);
    let must_stop = || meter.is_past(deadline);
    let work = |shows_progress: bool| {
        let mut player = games.player();
        loop {
            let first = next.fetch_add(BATCH, Ordering::Relaxed);
            if first >= games.count || must_stop() {
                return player.tally;
            }
            (first..games.count.min(first + BATCH))
                .take_while(|_| !must_stop())
                .for_each(|game| player.play(game, &must_stop));
            if shows_progress {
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
