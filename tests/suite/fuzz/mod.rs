//! Fuzzing with `proptest`: sound inputs are mutated, and whatever fails is shrunk. A test run tries a
//! few seeded cases of each target. `docs/robustness.md` has the commands for long runs.

mod invariants;
mod mutation;
mod playing;
mod seeds;
mod targets;

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use self::invariants::is_printable;
use self::mutation::mutated;
use self::targets::TARGETS;
use crate::fixtures::FILES;
use crate::support::Folder;

/// `check` says whether the input was accepted, which at least one must be.
fn fuzz<S: Strategy>(name: &str, cases: u32, inputs: &S, check: impl Fn(S::Value) -> bool) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1 << 32),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    let is_any_accepted = Cell::new(false);
    let outcome = TestRunner::new(config).run(inputs, |input| {
        is_any_accepted.set(check(input) || is_any_accepted.get());
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    assert!(is_any_accepted.get(), "{name}: no input was accepted");
}

#[test]
fn no_parser_fails_on_mutated_input() {
    for target in TARGETS {
        let inputs = mutated((target.seeds)(), target.words);
        fuzz(target.name, 30, &inputs, |input| (target.check)(input.as_bytes()));
    }
}

#[test]
fn every_seed_of_a_script_a_text_an_outline_or_a_save_is_sound() {
    let names = ["scripts", "text", "outlines", "saves"];
    for target in TARGETS.iter().filter(|target| names.contains(&target.name)) {
        for seed in (target.seeds)() {
            assert!((target.check)(seed.as_bytes()), "{seed}");
        }
    }
}

/// Ten to a case, as each case runs the binary.
#[test]
fn whatever_update_writes_then_passes() {
    let batch = prop::collection::vec(
        mutated(seeds::MILL_TRANSCRIPTS.map(String::from).into(), seeds::TRANSCRIPT_WORDS),
        10,
    );
    fuzz("transcripts", 1, &batch, |texts| {
        let folder = Folder::new();
        for (name, text) in FILES {
            folder.write(name, text);
        }
        for (number, text) in texts.iter().enumerate() {
            folder.write(&format!("tests/{number}.txt"), text);
        }
        let runs = [&["--coverage"][..], &["--update"], &[]]
            .map(|options| folder.run(&[&["test", "."], options].concat()));
        assert!(
            runs.iter()
                .all(|run| run.status < 2 && is_printable(&run.out) && is_printable(&run.err)),
            "{runs:#?}"
        );
        let [_, updating, after] = runs.map(|run| run.out);
        assert_eq!(
            after.matches("FAILED  ").count(),
            updating.matches("FAILED  ").count(),
            "{after}"
        );
        after.contains("passed")
    });
}
