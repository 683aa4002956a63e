//! Saves on disk.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;
use std::time::Duration;

use crate::support::{FERRY, Folder, LIGHTHOUSE, Run, edit};

fn play(folder: &Folder, more: &[&str], input: &str) -> Run {
    folder.pipe(&[&["play", "game.toml", "--save-dir", "saves"], more].concat(), input)
}

fn files(folder: &Folder, under: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path().join(under)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn piped_play_writes_nothing_unless_asked() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.pipe(&["play", "game.toml"], "east\nsaves\nrestore\nrestart\nquit\n");
    assert_eq!(files(&folder, ""), ["game.toml"]);
}

#[cfg(target_os = "linux")]
#[test]
fn saves_live_in_the_data_folder_for_each_pack() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.write("ferry.toml", FERRY);
    folder.pipe(&["play", "game.toml"], "east\nsave\n");
    folder.pipe(&["play", "ferry.toml"], "save\n");
    assert_eq!(files(&folder, ".local/share/tallow/saves"), ["the-last-ferry", "the-lighthouse"]);
    let out = folder.run(&["play", "game.toml", "--load", "default"]).out;
    assert!(out.starts_with("Restored \"default\".\n\nShed\n"), "{out}");
}

#[test]
fn neither_an_id_nor_a_name_is_ever_a_path() {
    let folder = Folder::with_pack(&edit(LIGHTHOUSE, "format = 1", "format = 1\nid = '../Up'"));
    let out = play(&folder, &[], "save NUL\nsave Été 2\nsaves\n").out;
    assert!(out.contains("Saved games: nul and été 2."), "{out}");
    assert_eq!(files(&folder, "saves/%2E%2E%2F%55p"), ["%6Eul.json", "été 2.json"]);
    let run = play(&folder, &["--load", "../game"], "");
    assert_eq!(
        (run.status, &*run.err),
        (2, "error: --load: a name is at most 60 letters, digits, spaces, - and _.\n")
    );
}

#[test]
fn a_pack_with_a_new_id_finds_the_saves_of_its_old_one() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    play(&folder, &[], "east\nsave\n");
    folder.write(
        "game.toml",
        edit(LIGHTHOUSE, "format = 1", "format = 1\nid = 'beacon'\nwas = ['The Lighthouse']"),
    );
    assert!(play(&folder, &["--load", "default"], "").out.contains("Nets hang"));
}

#[test]
fn a_save_that_was_sent_loads_from_the_save_folder_itself_if_it_is_this_packs() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    play(&folder, &[], "east\nsave\n");
    folder.write("saves/sent.json", folder.read("saves/the-lighthouse/default.json"));
    assert!(play(&folder, &["--load", "sent"], "").out.contains("Nets hang"));
    folder.write("game.toml", FERRY);
    let err = play(&folder, &["--load", "sent"], "").err;
    assert_eq!(err, "error: --load: the save belongs to another game, \"The Lighthouse\".\n");
}

#[test]
fn a_failed_save_says_so_and_leaves_nothing_behind() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    folder.write("saves/the-lighthouse/one.json/in the way", "");
    let run = play(&folder, &[], "save one\neast\n");
    assert!(
        run.out.contains("The game was not saved: ") && run.out.contains("Nets hang"),
        "{run:#?}"
    );
    assert_eq!(files(&folder, "saves/the-lighthouse"), ["one.json"]);
}

#[test]
fn restart_draws_new_dice_only_without_a_seed() {
    let seeds = |more: &[&str]| {
        let out =
            play(&Folder::with_pack(FERRY), &[more, &["--json"]].concat(), "restart\nrestart\n")
                .out;
        let seed = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["seed"].as_u64();
        out.lines().map(seed).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((seeds(&["--seed", "7"]), seeds(&[])), (1, 3));
}

/// Kills two games that are both saving under one name as fast as they can, then loads that save.
/// Returns how many kills fell inside a write, and so left a draft.
fn kill_during_saves(rounds: u64) -> usize {
    let folder = Folder::with_pack(LIGHTHOUSE);
    for round in 0..rounds {
        let mut games = [(); 2].map(|()| {
            let mut command = folder.command(&["play", "game.toml", "--save-dir", "saves"]);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
        });
        for game in &mut games {
            game.stdin.as_mut().unwrap().write_all(b"take brass key\nsave\n").unwrap();
            let mut lines = BufReader::new(game.stdout.as_mut().unwrap()).lines();
            assert!(lines.any(|line| line.unwrap().starts_with("Saved")));
        }
        for game in &mut games {
            let lines = "east\nsave\nwest\nsave\n".repeat(150);
            game.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        }
        std::thread::sleep(Duration::from_micros(500 + round * 7919 % 10_000));
        for game in &mut games {
            game.kill().unwrap();
            game.wait().unwrap();
        }
        let run = play(&folder, &["--load", "default"], "i\nsaves\n");
        assert!(
            run.out.contains("carrying a brass key") && run.out.contains("Saved games: default.\n"),
            "{run:#?}"
        );
    }
    files(&folder, "saves/the-lighthouse").len() - 1
}

#[test]
fn a_kill_during_a_save_never_harms_it() {
    kill_during_saves(4);
}

#[test]
#[ignore = "starts 900 processes"]
fn nor_do_three_hundred_rounds_of_kills() {
    let drafts = kill_during_saves(300);
    eprintln!("{drafts} of 600 kills fell inside a write");
    assert!(drafts > 0);
}

#[test]
fn a_name_that_is_no_save_is_answered_with_those_that_are() {
    let run =
        Folder::with_pack(LIGHTHOUSE).pipe(&["play", "game.toml"], "save day5\nrestore day 5\n");
    assert!(run.out.contains("no save called \"day 5\".\nSaved games: day5."), "{}", run.out);
}
