//! The routes and hints of games that are too large to search in full.

use std::fmt::Write as _;
use std::io::{BufRead as _, BufReader};
use std::process::Stdio;

use tallow::{Game, Pack};

use crate::support::{Folder, game};
use crate::treasure_hunts::treasure_hunt;

/// A coin toss wins at once, and so does fetching the key from two rooms away.
const TOSS_OR_KEY: &str = r#"
[pack]
format = 1
title = "Toss or key"
start = "hall"
[rooms]
hall.exits.north = "passage"
passage.exits.north = "store"
store = {}
[items.key]
at = "store"
[verbs.toss]
words = ["toss"]
do = "if chance(1, 2) { end out }"
[endings]
out = { outcome = "win", text = "Out.", when = "has(key)" }
"#;

fn commands(route: &serde_json::Value) -> Vec<String> {
    serde_json::from_value(route["commands"].clone()).unwrap()
}

#[test]
fn a_win_that_needs_no_luck_is_preferred() {
    let folder = Folder::with_pack(TOSS_OR_KEY);
    let solve = |more: &[&str]| {
        folder.run(&[&["solve", "game.toml", "--format", "json"], more].concat()).json()
    };
    let sure = ["north", "north", "take key"];
    assert_eq!(commands(&solve(&["--only", "winnable"])["walkthrough"]), sure);
    assert_eq!(commands(&solve(&["--only", "shortest"])["walkthrough"]), ["toss"]);
    let all = solve(&[]);
    assert_eq!(commands(&all["walkthrough"]), ["toss"]);
    assert_eq!(commands(&all["safest"]), sure);
}

#[test]
fn no_step_of_a_planned_route_can_be_left_out() {
    let folder = Folder::with_pack(&treasure_hunt(3, None));
    let answers =
        folder.run(&["solve", "game.toml", "--only", "winnable", "--format", "json"]).json();
    let route = commands(&answers["walkthrough"]);
    let wins = |lines: &[String]| {
        let played = folder.pipe(&["play", "game.toml", "--json"], lines.join("\n") + "\n");
        let last: serde_json::Value =
            serde_json::from_str(played.out.lines().last().unwrap()).unwrap();
        !last["ending"].is_null()
    };
    assert!(wins(&route));
    for position in (0..route.len()).step_by(5) {
        let shorter = [&route[..position], &route[position + 1..]].concat();
        assert!(!wins(&shorter), "`{}` at {position} is not needed", route[position]);
    }
}

#[test]
fn a_nudge_names_the_next_puzzle_and_not_the_next_footstep() {
    let folder = Folder::with_pack(&TOSS_OR_KEY.replace("chance(1, 2)", "false"));
    let played = folder.pipe(&["play", "game.toml"], "hint\nhint\n").out;
    assert!(played.contains("Think about the key. Ask again"), "{played}");
    assert!(played.contains("Try: north"), "{played}");
}

#[test]
fn a_nudge_names_the_room_of_a_puzzle_that_is_about_no_item() {
    let pack = TOSS_OR_KEY.replace("chance(1, 2)", "here == passage");
    let played = Folder::with_pack(&pack).pipe(&["play", "game.toml"], "hint\n").out;
    assert!(played.to_lowercase().contains("at this place: passage."), "{played}");
}

/// Embedded hints count steps, so this does not depend on the speed of the machine.
#[test]
fn the_cave_has_a_hint_near_its_end() {
    let files = ["game.toml", "rooms.toml"]
        .map(|name| (name, std::fs::read_to_string(format!("{}/{name}", game("cave"))).unwrap()));
    let (mut cave, _) = Game::start(&Pack::load(files).unwrap(), 56).unwrap();
    let lines = std::fs::read_to_string(game("cave-four-from-a-win.txt")).unwrap();
    for line in lines.lines().filter(|line| *line != "hint") {
        cave.play(line);
    }
    let [nudge, command] = ["hint"; 2].map(|line| cave.play(line).text);
    assert!(nudge.contains("Think about the marked rod"), "{nudge}");
    assert!(command.to_lowercase().contains("northeast"), "{command}");
}

#[test]
fn an_answer_is_written_while_the_search_goes_on() {
    let mut pack = treasure_hunt(1, None);
    let _ = write!(
        pack,
        "\n[endings.never]\noutcome = 'lose'\ntext = 'No.'\nwhen = 'turns * turns == 2'\n"
    );
    let folder = Folder::with_pack(&pack);
    let mut command = folder.command(&["solve", "game.toml", "--timeout", "3000"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let has_route = lines.any(|line| line.starts_with("Walkthrough"));
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_route && is_running);
}
