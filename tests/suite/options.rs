//! Questions that list their `options`.

use serde_json::{Value, json};

use crate::player::Player;
use crate::support::{Folder, edit};

const GRID: &str = r#"
pack = { format = 1, title = "Grid", start = "dig" }
stats.dug = { type = "list of text" }
formulas.cells = "filter(map(1..3, 'B{it}'), not contains(dug, it))"
[scenes.dig]
text = "Dig where?"
ask = { type = "text", options = "cells", say = "You dig at {answer}.", do = "dug += answer; if length(dug) == 2 { if same(answer, 'B3') { end gold } else { end mud } }" }
[endings]
gold.outcome = "win"
mud.outcome = "lose"
"#;

fn options(player: &Player) -> Value {
    player.frame.to_json().parse::<Value>().unwrap()["options"].take()
}

#[test]
fn the_answer_is_the_option_as_the_pack_spells_it() {
    for typed in ["B2", "b2", "b 2", "\"b2\"", "b-2"] {
        let mut player = Player::of(GRID);
        assert_eq!(player.reply(typed), "You dig at B2.\n\nDig where?", "{typed}");
        assert_eq!(options(&player), json!(["B1", "B3"]));
    }
}

#[test]
fn any_other_answer_is_refused_and_help_lists_the_options() {
    let mut player = Player::of(GRID);
    player.play("b1");
    for typed in ["b1", "b4", "mud"] {
        assert_eq!(player.reply(typed), "That isn't one of the choices.\n\nDig where?");
        assert_eq!(player.frame.turns, 1);
    }
    player.play("help").says("Type one of these: B2, B3.");
}

#[test]
fn numbers_need_no_bounds() {
    let mut player = Player::of(
        "pack = { format = 1, title = 'Coins', start = 'pay' }\n\
         scenes.pay.ask = { type = 'number', options = [1, 5, 20], else = 'No such coin.', say = 'Paid {answer}.' }",
    );
    assert_eq!(player.reply("20"), "Paid 20.");
    assert_eq!(player.reply("7"), "No such coin.");
}

#[test]
fn the_solver_and_the_simulator_try_each() {
    let folder = Folder::with_pack(GRID);
    let solved = folder.run(&["solve", "game.toml", "--format", "json"]).json();
    assert_eq!(solved["walkthrough"]["commands"].as_array().map(Vec::len), Some(2), "{solved}");
    assert_eq!((&solved["win_probability"], &solved["unknown"]), (&json!(1.0), &json!([])));
    let arguments = ["simulate", "game.toml", "--games", "900", "--seed", "1", "--format", "json"];
    let played = folder.run(&arguments).json();
    assert!((250..350).contains(&played["wins"].as_u64().unwrap()), "a third win: {played}");
}

#[test]
fn options_that_run_out_are_a_fault() {
    let mut player = Player::of(&edit(GRID, "length(dug) == 2", "length(dug) == 9"));
    player.play("b1; b2").reply("b3");
    let fault = player.frame.fault.as_deref().unwrap_or_default();
    assert!(fault.contains("`options` hold no answer"), "{:#?}", player.frame);
}

#[test]
fn after_the_end_again_starts_another_game() {
    let mut player = Player::of(GRID);
    player.play("b1; b2; again").says("Starting again.");
    assert_eq!(options(&player), json!(["B1", "B2", "B3"]));
}
