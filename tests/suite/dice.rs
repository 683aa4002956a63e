//! A seed gives the same game for good. The vectors were worked out apart from the engine and from
//! `rand`, by a Python rendering of `SplitMix64`, Xoshiro256++ and Lemire's mapping.

use serde_json::json;
use tallow::Game;

use crate::player::{Player, pack};
use crate::support::Folder;

const DRAWS: &str = r#"
pack = { format = 1, title = "Draws", start = "top" }
[scenes.top]
ask = { type = "number", min = 1, max = 999999999999, do = "let n = random(1, answer); say n" }
"#;

#[test]
fn a_seed_gives_these_words_and_these_draws() {
    let totals = [10, 10, 10, 6, 6, 1, 100, 1_000_000, 999_999_999_999_u64];
    let vectors = [
        (
            0,
            ["e220a8397b1dcdaf", "6e789e6aa1b965f4", "06c45d188009454f", "f88bb8a8724c81ec"],
            "4 4 4 1 3 1 86 845509 294885672661",
        ),
        (
            42,
            ["bdd732262feb6e95", "28efe333b266f103", "47526757130f9f52", "581ce1ff0e4ae394"],
            "9 4 10 5 5 1 13 605123 207717171624",
        ),
        (
            u64::MAX,
            ["e4d971771b652c20", "e99ff867dbf682c9", "382ff84cb27281e9", "6d1db36ccba982d2"],
            "4 10 9 2 4 1 89 486634 634852788993",
        ),
    ];
    for (seed, words, draws) in vectors {
        let (game, frame) = Game::start(&pack(DRAWS), seed).unwrap();
        let mut player = Player { game, frame };
        assert_eq!(player.save()["dice"]["state"], json!(words));
        assert_eq!(
            totals.map(|total| player.reply(&total.to_string()).to_owned()).join(" "),
            draws
        );
    }
}

#[test]
fn a_draw_that_would_be_biased_is_made_again() {
    // From these words the generator gives 0, which is rejected, and then 8388625.
    let mut save = Player::of(DRAWS).save();
    save["dice"]["state"] = json!(["0", "1", "0", "0"]);
    let mut player = Player::restored(&pack(DRAWS), &save.to_string());
    player.play("10");
    assert_eq!(
        player.save()["dice"]["state"],
        json!(["0000200000000000", "0000000000020000", "0000000000000001", "0000200004000000"])
    );
}

#[test]
fn scripted_rolls_come_first_and_then_the_seed_starts() {
    let (mut game, _) = Game::start_with_rolls(&pack(DRAWS), 42, &[7, 1]).unwrap();
    assert_eq!(["10"; 5].map(|total| game.play(total).text), ["7", "1", "9", "4", "10"]);
}

#[test]
fn a_roll_outside_its_draw_is_a_wrong_call_that_names_the_range_and_the_place() {
    for roll in ["0", "11"] {
        let run =
            Folder::with_pack(DRAWS).pipe(&["play", "game.toml", "--rolls", roll], "10\n10\n");
        let expected = format!(
            "error: --rolls: the scripted roll {roll} is outside this draw's range of 1 to 10, at game.toml:4:69\n"
        );
        assert_eq!((run.status, run.err), (2, expected));
    }
    for rolls in ["x", "1,,2", "1.5", "99999999999999999999"] {
        let run = Folder::new().run(&["play", "--rolls", rolls]);
        assert!(run.status == 2 && run.err.contains("--rolls") && run.out.is_empty(), "{run:#?}");
    }
}

#[test]
fn without_a_seed_the_one_that_was_picked_is_shown_and_plays_the_same_game() {
    let (folder, lines) = (Folder::with_pack(DRAWS), "1000000\n1000000\n");
    let first = folder.pipe(&["play", "game.toml"], lines).out;
    let (game, seed) = first.rsplit_once("This game's seed was ").unwrap();
    let seed = seed.strip_suffix(".\n").unwrap();
    assert_eq!(folder.pipe(&["play", "game.toml", "--seed", seed], lines).out, game);
}
