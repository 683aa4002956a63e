//! Holds the lowering and the real step together. `TALLOW_LOWERING_PACKS` sets how many random
//! packs are tried.

mod comparison;
mod interpreter;
mod limits;
mod reads;

use std::path::Path;

use crate::load::{self, bundled_names, bundled_pack};
use crate::pack::Pack;
use crate::testing::random_pack;
use comparison::{Tally, compare};

fn load_text(text: &str) -> Pack {
    load::load(vec![("test.toml".into(), text.into())], &[])
        .unwrap_or_else(|refusal| panic!("{text:.3000}\n{refusal:?}"))
}

fn toml_files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "toml"));
    let mut files: Vec<_> = paths
        .map(|path| (path.file_name().unwrap().display().to_string(), std::fs::read(path).unwrap()))
        .collect();
    files.sort();
    files
}

#[test]
fn the_step_does_what_the_lowering_allows_in_written_packs() {
    let bundled = bundled_names().map(|name| bundled_pack(name).unwrap());
    let single = toml_files("tests/packs").into_iter().map(|file| vec![file]);
    for files in bundled.chain(single).chain([toml_files("tests/fixtures/v1/pack")]) {
        let (name, mut tally) = (files[0].0.clone(), Tally::default());
        let pack = load::load(files, &[]).unwrap();
        compare(&pack, &name, 1, 150, &mut tally);
        println!("{name}: {tally:?}");
        // One step of a board, whose state is in lists, can have too many paths to try.
        let is_board = pack.slots.iter().any(|slot| slot.of.list);
        assert!(
            tally.done >= 150 && (is_board || tally.undecided * 20 <= tally.done),
            "{name}: {tally:?}"
        );
    }
}

#[test]
fn the_step_does_what_the_lowering_allows_in_random_packs() {
    let count: u64 = std::env::var("TALLOW_LOWERING_PACKS").map_or(200, |it| it.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..count {
        let text = random_pack(seed);
        compare(&load_text(&text), &format!("pack {seed}\n{text}"), seed, 12, &mut tally);
    }
    println!("{tally:?}");
    let count = count as usize;
    assert!(tally.done > 50 * count && tally.refused > 50 * count, "{tally:?}");
    assert!(tally.without_operator > 50 * count, "{tally:?}");
    assert!(tally.undecided * 1_000 <= tally.done, "{tally:?}");
}

#[test]
fn the_step_faults_only_where_the_lowering_allows() {
    let (pack, mut tally) = (load_text(include_str!("awkward.toml")), Tally::default());
    for seed in 0..10 {
        compare(&pack, "awkward.toml", seed, 40, &mut tally);
    }
    println!("{tally:?}");
    assert!(tally.faults > 200 && tally.undecided == 0, "{tally:?}");
}

#[test]
fn a_first_visit_counts_even_if_enter_sends_the_player_elsewhere() {
    let text = r#"
        pack = { format = 1, title = "Bounce", start = "hall" }
        scripts.bounce = "goto if visited(vault) then vault else hall"
        rooms.hall.exits.north = "vault"
        rooms.vault.enter = { if = "not visited(vault)", do = "run bounce" }
    "#;
    let mut tally = Tally::default();
    compare(&load_text(text), text, 0, 10, &mut tally);
    assert!(tally.done >= 10 && tally.undecided == 0, "{tally:?}");
}
