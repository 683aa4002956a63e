//! Tests the solver, `check` and `hint` against a search that shares nothing with them: it types
//! lines into [`Game::play`](crate::Game::play), on tiny random packs.
//!
//! `generator` writes a pack from `features.txt`, and `coverage` fails if that table leaves out any
//! part of the format. `truth` searches the pack, with the `lines` that a `typist` types.
//! `comparison` says where the solver differs, and `batch` runs all this over many seeds.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `TALLOW_ORACLE_PACKS` | How many packs to try |
//! | `TALLOW_ORACLE_FIRST` | The first seed |
//! | `TALLOW_ORACLE_WITH` | Only packs that hold one of these texts, with a bar between them |
//! | `TALLOW_ORACLE_FILES` | Pack files to judge in place of random ones, separated as in `PATH` |

mod answers;
mod batch;
mod comparison;
mod coverage;
mod generator;
mod hints;
mod identity;
mod lines;
mod pins;
mod policy;
mod recall;
mod replay;
mod specimen;
mod truth;
mod typist;
mod warnings;

use batch::Batch;
use comparison::Comparison;
use specimen::Specimen;
use truth::Truth;

const QUICK_BATCH: u64 = 250;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

#[test]
fn the_solver_agrees_with_typed_play() {
    if let Some(paths) = std::env::var_os("TALLOW_ORACLE_FILES") {
        let wrong = std::env::split_paths(&paths).filter(|path| !agrees_on_file(path)).count();
        assert_eq!(wrong, 0, "the solver is wrong about some of the files");
        return;
    }
    let first = setting("TALLOW_ORACLE_FIRST").unwrap_or(0);
    let count = setting("TALLOW_ORACLE_PACKS").unwrap_or(QUICK_BATCH);
    let mut batch = Batch::default();
    let wanted = std::env::var("TALLOW_ORACLE_WITH").unwrap_or_default();
    let is_wanted = |&seed: &u64| {
        let pack = generator::random_pack(seed);
        wanted.split('|').any(|word| pack.contains(word))
    };
    (first..).filter(is_wanted).take(count as usize).for_each(|seed| batch.judge(seed));
    println!("{}", batch.tally());
    assert!(batch.all_agree(), "{}", batch.disagreements());
    if count >= QUICK_BATCH && wanted.is_empty() {
        batch.assert_not_vacuous();
    }
}

fn agrees_on_file(path: &std::path::Path) -> bool {
    const MOST_STATES: usize = 20_000;
    println!("{}", path.display());
    let specimen = Specimen::load(std::fs::read_to_string(path).unwrap()).unwrap();
    let Some(truth) = Truth::of(&specimen, MOST_STATES) else {
        println!("  too large to search");
        return true;
    };
    println!("  {truth}");
    let found = Comparison::of(&specimen, &truth).disagreements;
    for one in &found {
        println!("  `{}` is wrong about {}: {}", one.subject, one.question, one.said);
    }
    found.is_empty()
}
