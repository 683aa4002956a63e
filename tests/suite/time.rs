//! `--timeout`, and how the actions on offer grow with the things in view.

use crate::findings::{hall, lines};
use crate::player::Player;
use crate::support::Folder;

/// A hall full of coins, and a box.
fn coins(count: usize, place: &str, rule: &str) -> String {
    let coins = lines(count, |it| format!("c{it} = {{ name = 'c{it}x coin', at = '{place}' }}"));
    hall(&format!(
        "{rule}\n[items]\nbox = {{ at = 'hall', container = true, fixed = true }}\n{coins}"
    ))
}

const ENDLESS: [&str; 4] = ["--games", "1000000000000", "--timeout", "0.3"];

#[test]
fn simulate_stops_at_the_timeout_with_the_games_that_it_has() {
    let folder = Folder::with_pack(&coins(100, "hall", ""));
    let simulate = |more: &[&str]| folder.run(&[&["simulate", "game.toml"], more].concat());
    assert!(simulate(&ENDLESS).out.contains(", out of time (--timeout)\n"));
    let none = simulate(&["--timeout", "0", "--format", "json"]).json();
    assert_eq!((&none["games"], &none["limit"]), (&0.into(), &"time".into()));
    assert!(none["win_rate"].is_null());
    let whole =
        Folder::new().run(&["simulate", "spooky-camping", "--games", "5", "--format", "json"]);
    assert!(whole.json()["limit"].is_null());
}

#[test]
fn report_stops_at_the_timeout_and_says_so() {
    let folder = Folder::with_pack(&coins(100, "hall", ""));
    let run = folder.run(&[&["report", "game.toml"][..], &ENDLESS].concat());
    assert_eq!(run.status, 0);
    assert!(run.out.contains("Time ran out before all the games were played"));
}

#[test]
fn the_actions_on_offer_grow_in_step_with_the_things_in_view() {
    for rule in ["", "after.wait = 'Time drags.'", "[verbs]\nwait.off = true"] {
        let [few, more, most] = [10, 20, 30]
            .map(|count| Player::of(&coins(count, "player", rule)).game.actions().len());
        assert_eq!(more - few, most - more, "{rule}");
    }
}
