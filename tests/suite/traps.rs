//! Dead ends in games that are too large to search in full.

use serde_json::Value;

use crate::support::{Folder, edit, game};

/// The well is two rooms off the way to the shrine.
const SHRINE: &str = r#"
[pack]
format = 1
title = "Shrine"
start = "hall"

[kinds.offerings]

[rooms]
hall.exits = { north = "shrine", east = "yard" }
yard.exits = { east = "garden" }
garden = {}
shrine = {}

[offerings]
cup.at = "hall"
coin.at = "hall"

[items.well]
at = "garden"
fixed = true
instead.give = { if = "contains(offerings, item)", do = "remove item" }

[endings.blessed]
outcome = "win"
when = "here == shrine and count(offerings) == 2"
"#;

fn last_commands(answers: &Value) -> Vec<&str> {
    answers["dead_ends"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["after"].as_str().unwrap())
        .collect()
}

/// What is found from a transcript that wins, when no search can get anywhere.
fn solve(pack: &str) -> Value {
    let folder = Folder::new();
    folder.write("game/pack.toml", pack);
    folder.write(
        "game/tests/win.txt",
        "@transcript 1\n@seed 1\n\n> take cup\n\n> take coin\n\n> north\n",
    );
    folder
        .run(&["solve", "game", "--only", "dead-ends", "--max-states", "1", "--format", "json"])
        .json()
}

#[test]
fn a_dead_end_off_the_route_is_found_once_by_the_shortest_way() {
    let answers = solve(SHRINE);
    assert_eq!(answers["dead_end_free"], false);
    assert_eq!(last_commands(&answers), ["give cup to well"]);
    let found = &answers["dead_ends"][0];
    assert_eq!(
        found["commands"],
        serde_json::json!(["take cup", "east", "east", "give cup to well"])
    );
    assert_eq!((&found["line"], &found["by_chance"]), (&22.into(), &false.into()));
}

#[test]
fn a_loss_that_can_be_made_good_is_no_dead_end() {
    let answers = solve(&edit(SHRINE, "remove item", "move item to hall"));
    assert_eq!(answers["dead_end_free"], Value::Null);
}

#[test]
fn the_blame_goes_to_the_step_after_which_there_was_no_way_back() {
    let answers =
        solve(&edit(SHRINE, r#"east = "garden""#, r#"down = { to = "garden", one_way = true }"#));
    assert_eq!(last_commands(&answers), ["down"]);
}

#[test]
fn a_dead_end_by_bad_luck_is_told_apart() {
    let answers = solve(&edit(SHRINE, "remove item", "if chance(1, 50) { remove item }"));
    assert_eq!(answers["dead_ends"][0]["by_chance"], true);
}

#[test]
fn each_way_to_ruin_the_cave_is_reported_once() {
    let options =
        ["--only", "dead-ends", "--max-states", "100", "--timeout", "900", "--format", "json"];
    let answers = Folder::new().run(&[&["solve", &game("cave")], &options[..]].concat()).json();
    assert_eq!(answers["dead_end_free"], false);
    let found = last_commands(&answers);
    for cause in ["eat food", "little bird", "troll", "ming vase", "vending machine"] {
        assert_eq!(found.iter().filter(|it| it.contains(cause)).count(), 1, "{cause}: {found:?}");
    }
}
