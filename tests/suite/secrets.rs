//! Stats and properties with `secret = true`.

use crate::player::Player;
use crate::support::{Folder, edit, game};

const CUPS: &str = r#"
pack = { format = 1, title = "Cups", start = "street", do = "pea = random(1, 2)" }
stats.pea = { start = 1, min = 1, max = 2, label = "Pea", secret = true }
stats.coins = { start = 1, min = 0, max = 1, label = "Coins" }
[scenes.street]
choices.pay = { do = "coins -= 1; goto table" }
choices.home = { do = "end poorer" }
[scenes.table]
choices.left = { do = "if pea == 1 { end richer } else { end poorer }" }
choices.right = { do = "if pea == 2 { end richer } else { end poorer }" }
[endings]
richer.outcome = "win"
poorer.outcome = "lose"
"#;

/// The reply to the last of some lines.
fn last_reply(folder: &Folder, pack: &str, rolls: &str, typed: &str) -> String {
    let run = folder.pipe(&["play", pack, "--json", "--rolls", rolls], typed);
    let frame: serde_json::Value = run.out.lines().last().unwrap().parse().unwrap();
    frame["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_secret_is_saved_but_not_shown() {
    let mut player = Player::of(CUPS);
    assert!(!player.reply("stats").contains("Pea"));
    assert_eq!(player.frame.stats().map(|(id, _)| id).collect::<Vec<_>>(), ["coins"]);
    assert!(player.game.save().contains("pea"));
}

#[test]
fn a_hint_helps_as_far_as_it_can_without_the_secret() {
    let folder = Folder::with_pack(CUPS);
    for roll in ["1", "2"] {
        assert_eq!(last_reply(&folder, "game.toml", roll, "hint\nhint\n"), "Try: pay");
        let hint = last_reply(&folder, "game.toml", roll, "pay\nhint\nhint\n");
        assert!(hint.contains("depends on something that is hidden"), "{hint}");
    }
}

#[test]
fn no_hint_tells_where_the_wumpus_is() {
    // The player is in room 1, and the Wumpus in room 2 or 5.
    for (rolls, room) in [("1,1,15,15,15,15", '2'), ("1,4,15,15,15,15", '5')] {
        let hint = last_reply(&Folder::new(), &game("wumpus"), rolls, "shoot\nhint\nhint\n");
        assert!(hint.ends_with("Into which room?") && !hint.contains(room), "{hint}");
    }
}

#[test]
fn the_odds_are_called_an_upper_bound() {
    for (pack, is_bound) in [(CUPS.to_owned(), true), (edit(CUPS, ", secret = true", ""), false)] {
        let folder = Folder::with_pack(&pack);
        for arguments in [
            &["solve", "game.toml"][..],
            &["simulate", "game.toml", "--policy", "best", "--games", "10"],
            &["report", "game.toml", "--games", "10"],
        ] {
            assert_eq!(
                folder.run(arguments).out.contains("upper bound"),
                is_bound,
                "{arguments:?}"
            );
        }
        let solved = folder.run(&["solve", "game.toml", "--format", "json"]).json();
        assert_eq!(solved["win_probability_is_upper_bound"], is_bound);
    }
}
