//! Runs one of the test suite's fuzz targets under libFuzzer. `.ci/fuzz/run` starts it.

#![no_main]

#[path = "../../tests/suite/fuzz/invariants.rs"]
mod invariants;
#[path = "../../tests/suite/fuzz/seeds.rs"]
mod seeds;
#[path = "../../tests/suite/fuzz/targets.rs"]
mod targets;

use std::fmt::Write as _;
use std::sync::LazyLock;
use std::{env, fs};

use targets::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
    TARGETS.into_iter().find(|target| target.name == name).expect("there is such a target")
});

/// Writes the target's seeds and its dictionary, before libFuzzer reads them.
fn prepare() -> std::io::Result<()> {
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("corpus/{}/seed-{number}", TARGET.name), seed)?;
    }
    let mut dictionary = String::new();
    for word in TARGET.words.split('|').filter(|word| !word.is_empty()) {
        dictionary.push('"');
        word.bytes().try_for_each(|byte| write!(dictionary, "\\x{byte:02x}")).expect("it is text");
        dictionary.push_str("\"\n");
    }
    fs::write(format!("corpus/{}.dict", TARGET.name), dictionary)
}

libfuzzer_sys::fuzz_target!(init: prepare().expect("the corpus can be written"), |input: &[u8]| {
    (TARGET.check)(input);
});
