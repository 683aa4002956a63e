//! Fuzzing with `proptest`: sound inputs are mutated, and whatever fails is shrunk. A test run tries a
//! few seeded cases of each target. `docs/robustness.md` has the commands for long runs.

mod mutation;
mod playing;
mod targets;

use std::cell::Cell;
use std::io::Write as _;
use std::time::{Duration, Instant};

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

fn seed() -> u64 {
    setting("FUZZ_SEED").unwrap_or(1)
}

/// Past the test harness, which would keep the figures of a long run to itself.
fn report(figures: &str) {
    let _ = writeln!(std::io::stderr(), "{figures}");
}

/// Tries so many cases, or with `FUZZ_SECONDS` as many as fit. `check` says whether the input was
/// accepted, since a target that refuses everything tests little.
fn fuzz<S: Strategy>(name: &str, cases: u32, inputs: &S, check: impl Fn(S::Value) -> bool) {
    let (start, seconds) = (Instant::now(), setting("FUZZ_SECONDS"));
    let (tried, accepted, slowest) =
        (Cell::new(0_u64), Cell::new(0_u64), Cell::new(Duration::ZERO));
    for round in 0.. {
        let rng_seed = RngSeed::Fixed(seed() << 32 | round);
        let config = Config {
            cases,
            rng_seed,
            failure_persistence: None,
            max_shrink_iters: 300,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(inputs, |input| {
            let began = Instant::now();
            accepted.set(accepted.get() + u64::from(check(input)));
            tried.set(tried.get() + 1);
            slowest.set(slowest.get().max(began.elapsed()));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
        if seconds.is_none_or(|seconds| start.elapsed().as_secs() >= seconds) {
            break;
        }
    }
    let (tried, accepted, slowest) = (tried.get(), accepted.get(), slowest.get());
    assert!(accepted > 0, "{name}: none of {tried} inputs was accepted");
    if seconds.is_some() {
        let took = start.elapsed().as_secs();
        report(&format!(
            "{name}: {tried} cases in {took} s, {accepted} accepted, slowest {slowest:.0?}"
        ));
    }
}
