//! The full-sized games in `tests/games` are won from nothing, by routes that replay.

use serde_json::Value;

use crate::support::{Folder, game};
use crate::treasure_hunts::treasure_hunt;

/// A folder with the game as `game`, without the transcripts that would give a win away.
fn without_tests(name: &str) -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(game(name)).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            let name = format!("game/{}", entry.file_name().to_str().unwrap());
            folder.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

fn solve(folder: &Folder, pack: &str, question: &str) -> Value {
    folder.run(&["solve", pack, "--only", question, "--format", "json", "--timeout", "600"]).json()
}

/// Types a route into a game, and gives the id of its ending.
fn ending_of(folder: &Folder, pack: &str, route: &Value) -> String {
    let rolls: Vec<_> = route["rolls"].as_array().unwrap().iter().map(Value::to_string).collect();
    let rolls = format!("--rolls={}", rolls.join(","));
    let mut arguments = vec!["play", pack, "--json"];
    arguments.extend(route["rolls"].get(0).map(|_| &*rolls));
    let commands: Vec<String> = serde_json::from_value(route["commands"].clone()).unwrap();
    let run = folder.pipe(&arguments, commands.join("\n") + "\n");
    let frames: Vec<Value> = run.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(frames.len(), commands.len() + 1, "{}", run.err);
    assert!(frames.iter().all(|frame| frame["understood"] == true && frame["fault"].is_null()));
    frames[commands.len()]["ending"]["id"].as_str().expect("the route ends the game").into()
}

fn winning_ending(folder: &Folder, pack: &str) -> String {
    let answers = solve(folder, pack, "winnable");
    assert_eq!(answers["winnable"], true, "{answers}");
    ending_of(folder, pack, &answers["walkthrough"])
}

#[test]
fn a_small_treasure_hunt_is_won() {
    assert_eq!(winning_ending(&Folder::new(), &game("treasure-hunt.toml")), "rich");
}

#[test]
fn a_hunt_of_100_rooms_is_won_with_and_without_a_carrying_limit() {
    for (seed, limit) in [(1, None), (2, None), (1, Some(7)), (2, Some(2))] {
        let folder = Folder::with_pack(&treasure_hunt(seed, limit));
        assert_eq!(winning_ending(&folder, "game.toml"), "rich");
    }
}

#[test]
fn the_cave_is_won_by_its_transcript() {
    assert_eq!(winning_ending(&Folder::new(), &game("cave")), "master");
}

#[test]
fn the_cave_is_won_without_its_transcript() {
    assert_eq!(winning_ending(&without_tests("cave"), "game"), "master");
}

#[test]
fn hammurabi_is_won() {
    assert_eq!(winning_ending(&without_tests("hammurabi"), "game"), "fantastic");
}

#[test]
fn every_ending_of_the_wumpus_is_reached() {
    let folder = without_tests("wumpus");
    let answers = solve(&folder, "game", "endings");
    for ending in ["slain", "eaten", "fell"] {
        assert_eq!(answers["endings"][ending], true, "{answers}");
        assert_eq!(ending_of(&folder, "game", &answers["routes"][ending]), ending);
    }
}
