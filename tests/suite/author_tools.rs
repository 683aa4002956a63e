//! `play --watch`, `--debug` and `--record`, through a pipe.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;

use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

/// Plays a watched pack. Each step is an edit or nothing, lines to type, and a line to wait for.
fn watch(
    folder: &Folder,
    arguments: &[&str],
    steps: &[(Option<String>, &str, &str)],
) -> (String, String) {
    let mut command = folder.command(&[&["play", "--watch", "--seed", "1"], arguments].concat());
    let mut game = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut lines, mut out) = (BufReader::new(game.stdout.take().unwrap()).lines(), String::new());
    for (edited, typed, awaited) in steps {
        if let Some(edited) = edited {
            std::fs::rename(folder.write(".draft", edited), folder.path().join("game.toml"))
                .unwrap();
        }
        game.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
        let mut read = lines.by_ref().map(Result::unwrap).inspect(|line| out.extend([line, "\n"]));
        assert!(read.any(|line| line.contains(awaited)));
    }
    (out, String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap())
}

#[test]
fn each_save_by_renaming_reloads_while_the_prompt_waits() {
    for pack in ["game.toml", "."] {
        let steps = [
            (None, "take brass key\neast\n", "Nets hang"),
            (Some(edit(LIGHTHOUSE, "Nets", "Ropes")), "", "Ropes hang"),
            (
                Some(edit(&edit(LIGHTHOUSE, "Nets", "Oars"), "The Lighthouse", "Reef")),
                "",
                "Oars hang",
            ),
            (None, "i\n", "You are carrying a brass key."),
        ];
        let (out, err) = watch(&Folder::with_pack(LIGHTHOUSE), &[pack], &steps);
        assert_eq!((out.matches("Reloaded.\n\nShed\n").count(), &*err), (2, ""));
    }
}

#[test]
fn a_broken_edit_is_shown_once_and_the_old_pack_runs_on() {
    let steps = [
        (None, "", "Porch"),
        (
            Some(edit(LIGHTHOUSE, "east = \"shed\"", "east = \"shod\"")),
            "",
            "Not reloaded: the pack has mistakes.",
        ),
        (None, "east\n", "Nets hang"),
        (Some(LIGHTHOUSE.into()), "", "Reloaded."),
    ];
    let (_, err) = watch(&Folder::with_pack(LIGHTHOUSE), &["game.toml", "--plain"], &steps);
    assert_eq!(err.matches("In game.toml, line 18, ").count(), 1, "{err}");
}

#[test]
fn an_edit_that_removes_the_players_room_waits_until_they_leave_it() {
    let steps = [
        (None, "east\n", "Nets hang"),
        (
            Some(LIGHTHOUSE.replace("shed", "hut")),
            "",
            "you are in `shed`, which the new version lacks",
        ),
        (None, "west\neast\n", "Hut"),
    ];
    assert!(
        watch(&Folder::with_pack(LIGHTHOUSE), &["game.toml"], &steps)
            .0
            .contains("gone from it: shed.\n\nPorch")
    );
}

#[test]
fn a_reload_adds_no_line_to_json() {
    let steps = [(None, "", "Porch"), (Some(edit(LIGHTHOUSE, "Nets", "Ropes")), "east\n", "Ropes")];
    let (out, err) = watch(&Folder::with_pack(LIGHTHOUSE), &["game.toml", "--json"], &steps);
    assert!(out.lines().count() == 2 && err.starts_with("Reloaded."), "{out}{err}");
}

#[test]
fn a_bundled_pack_cannot_be_watched() {
    let run = Folder::new().run(&["play", "snake", "--watch"]);
    assert!(run.status == 2 && run.err.contains("tallow new my-game --from snake"), "{run:#?}");
}

/// The reply to each line, without the opening.
fn debug(pack: &str, more: &[&str], lines: &str) -> Vec<String> {
    let arguments = [&["play", "game.toml", "--debug", "--json", "--seed", "1"], more].concat();
    let run = Folder::with_pack(pack).pipe(&arguments, lines);
    let text = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    run.out.lines().skip(1).map(text).collect()
}

#[test]
fn debug_goes_anywhere_takes_anything_and_is_undone() {
    let replies = debug(
        LIGHTHOUSE,
        &[],
        "east\n/take oil can\n/go lamp_room\n/eval oil_can.at == player\nundo 3\ni\n",
    );
    assert_eq!(replies[1], "Done.");
    assert!(replies[2].starts_with("Lamp Room\nGlass on every side. The can sloshes"));
    assert_eq!(replies[3], "yes");
    assert!(replies[4].starts_with("Undone: /go lamp_room, /take oil can, east\n\nPorch"));
    assert_eq!(replies[5], "You are carrying nothing.");
}

#[test]
fn debug_sets_and_evaluates_stats_locals_and_lists() {
    let pack = edit(
        FERRY,
        "text = \"The dockers make room for you.\"",
        "locals = { names = \"['Ann']\" }",
    );
    let lines = "/set coins 6\n/eval stake * 2\n/set names = add(names, \"Bo\")\n/eval last(names)\n/set coins += 4\n/go quay\n";
    let replies = debug(&pack, &[], lines);
    assert_eq!(replies[..4], ["Done.", "8", "Done.", "Bo"]);
    assert!(replies[4].starts_with("You jump aboard"));
    assert_eq!(replies[5], "The game is over: undo first.");
}

#[test]
fn a_wrong_debug_command_is_explained_and_changes_nothing() {
    let replies =
        debug(FERRY, &[], "/set coin 5\n/do coins = 7; coins /= coins - 7\n/eval coins\n/what\n");
    assert!(replies[0].starts_with("error: ") && replies[0].contains("`coins`"), "{replies:#?}");
    assert!(replies[1].starts_with("error: ") && replies[1].contains("zero"), "{replies:#?}");
    assert_eq!(replies[2], "3");
    assert!(replies[3].starts_with("/go PLACE"));
}

#[test]
fn trace_names_each_rule_and_draw_with_its_line() {
    let replies =
        debug(FERRY, &["--rolls", "5"], "/trace\n/eval random(1, 9)\ncareful\n/trace\nsing\n");
    let traced = "game.toml:21: scenes.quay.choices.careful\ngame.toml:21: drew 5 of 10\ngame.toml:27: tables.dice.tie\n\nA tie.";
    assert!(replies[2].starts_with(traced), "{replies:#?}");
    assert!(replies[4].starts_with("One of them pays"));
}

#[test]
fn without_debug_there_are_no_such_commands() {
    let out = Folder::with_pack(LIGHTHOUSE).pipe(&["play", "game.toml"], "/go lamp_room\n").out;
    assert!(!out.contains("Glass on every side"), "{out}");
}

#[test]
fn piped_and_json_play_record_the_same_transcript_and_it_replays() {
    let folder = Folder::with_pack(FERRY);
    folder.write("tests/one.txt", "");
    for (file, style) in [("tests/one.txt", "--plain"), ("tests/two.txt", "--json")] {
        folder.pipe(
            &["play", ".", "--seed", "3", "--record", file, style],
            "bet one\nsave\nsing\nrestore\nbold\n",
        );
    }
    assert!(folder.read("tests/one.txt").contains("\n> sing\nOne of them pays you to stop."));
    assert_eq!(folder.read("tests/one.txt"), folder.read("tests/two.txt"));
    assert_eq!(folder.run(&["test", "."]).status, 0);
}

#[test]
fn a_recording_never_replaces_the_pack() {
    let folder = Folder::with_pack(FERRY);
    assert_eq!(folder.run(&["play", "game.toml", "--record", "game.toml"]).status, 2);
    assert_eq!(folder.read("game.toml"), FERRY);
}
