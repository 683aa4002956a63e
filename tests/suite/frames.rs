//! `play --json`, the end of input and a closed pipe.

use std::io::{BufRead as _, BufReader, Write as _};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{FERRY, Folder, LIGHTHOUSE};

fn frames(pack: &str, options: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let arguments = [&["play", "game.toml", "--json", "--seed", "1"], options].concat();
    let run = Folder::with_pack(pack).pipe(&arguments, input);
    assert_eq!(run.status, 0, "{run:#?}");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_frame_has_the_whole_position() {
    let expected = json!({
        "text": "Sixes.\n\nThe dockers make room for you.",
        "understood": true, "scene": "quay", "room": null,
        "choices": [
            {"number": 1, "id": "careful", "text": "Bet one coin"},
            {"number": 2, "id": "bold", "text": "Bet 4"},
            {"number": 3, "id": "sing", "text": "Sing for them"},
        ],
        "stats": {"coins": 4}, "inventory": [], "equipped": null, "ending": null,
        "status": "4 coins", "ask": null, "turns": 1, "seed": 1, "fault": null, "quit": false,
    });
    assert_eq!(frames(FERRY, &["--rolls", "1"], "bet one\n")[1], expected);
}

#[test]
fn an_ending_has_its_id_and_outcome_and_no_menu() {
    let all = frames(FERRY, &["--rolls", "5"], "bold\n1\nundo\n");
    assert_eq!(all[1]["ending"], json!({"id": "stranded", "outcome": "lose"}));
    assert_eq!((&all[1]["choices"], &all[1]["scene"]), (&json!([]), &Value::Null));
    assert_eq!((&all[2]["understood"], &all[2]["ending"]), (&json!(false), &all[1]["ending"]));
    assert_eq!((&all[3]["ending"], &all[3]["stats"]), (&Value::Null, &json!({"coins": 3})));
}

#[test]
fn there_is_one_frame_at_the_start_and_one_for_each_line_whatever_it_holds() {
    let long = "x".repeat(100_000);
    let lines: [&[u8]; 7] = [
        b"",
        b"\xff\xfe",
        b"\x1b[2J\0",
        long.as_bytes(),
        b"open crate. take lamp\r",
        b"east",
        b"west",
    ];
    let all = frames(LIGHTHOUSE, &[], lines.join(&b'\n'));
    let understood: Vec<_> = all.iter().map(|frame| frame["understood"] == true).collect();
    assert_eq!(understood, [true, false, false, false, false, true, true, true]);
    assert_eq!((&all[6]["room"], &all[6]["inventory"]), (&json!("shed"), &json!(["lantern"])));
}

#[test]
fn numbers_are_exact() {
    let pack = r#"
        pack = { format = 1, title = "Sums", start = "top" }
        stats = { small = 0.1, large = 999999999998.000001 }
        scenes.top.choices.add.do = "small += 0.2; large += 1"
    "#;
    let run = Folder::with_pack(pack).pipe(&["play", "game.toml", "--json"], "add\n");
    assert!(run.out.contains(r#""stats":{"small":0.3,"large":999999999999.000001}"#), "{run:#?}");
}

#[test]
fn a_fault_is_in_the_frame_and_the_game_goes_on() {
    let pack = "pack = { format = 1, title = 'Sums', start = 'top' }\nstats.n = 0\n\
                scenes.top.choices = { bad.do = 'n = 1 / n', good.do = 'n += 2' }";
    let all = frames(pack, &[], "bad\ngood\nbad\n");
    assert_eq!(all[1]["fault"], "game.toml:3:38: this divides by zero");
    assert_eq!((&all[1]["turns"], &all[2]["fault"]), (&json!(0), &Value::Null));
    assert_eq!(all[3]["stats"], json!({"n": 0.5}));
}

#[test]
fn nothing_is_read_after_quit() {
    let all = frames(FERRY, &["--actions"], "quit\nsing\n");
    assert_eq!((all.len(), &all[1]["quit"]), (2, &json!(true)));
    assert!(all[0]["actions"].as_array().unwrap().len() >= 3, "{}", all[0]);
}

#[test]
fn the_end_of_input_is_a_clean_exit_at_every_prompt() {
    for input in ["", "inventory", "done\n", "done\nstay\n", "done\nstay\nflail\n"] {
        let run = Folder::new().pipe(&["play", "--rolls", "1"], input);
        assert_eq!((run.status, &*run.err), (0, ""), "{input}");
    }
}

#[test]
fn each_reply_comes_before_the_next_line_is_read_and_a_closed_pipe_is_a_clean_exit() {
    for options in [&["play", "--json"][..], &["play"]] {
        let folder = Folder::new();
        let mut command = folder.command(options);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        input.write_all(b"stats\n").unwrap();
        assert!(BufReader::new(output).lines().any(|line| line.unwrap().contains("Distance: 0")));
        // The reader has gone, so the game must stop although its input never ends.
        while input.write_all(b"stats\n").is_ok() {}
        let end = child.wait_with_output().unwrap();
        assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
    }
}
