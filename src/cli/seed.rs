//! A seed for a run that was given none.

/// Short enough to read out, and exact in any JSON reader.
pub(super) fn random_seed() -> u64 {
    let from_clock = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
    getrandom::u64().unwrap_or_else(from_clock) % 1_000_000_000
}
