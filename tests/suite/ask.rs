//! Scenes that ask for a number or for a line of text.

use serde_json::json;
use tallow::{Ask, Value};

use crate::player::{Player, pack};

const MARKET: &str = r#"
pack = { format = 1, title = "Market", start = "sacks" }
stats = { gold = 2500, sacks = 0, hero = "" }

[scenes.sacks]
text = "How many sacks?"
ask = { type = "number", min = -2, max = "gold / 2", needs = "answer != 13", else = "Unlucky.", do = "sacks += answer; gold -= 2 * answer; goto name" }
choices.none = { text = "Walk on", do = "goto riddle" }

[scenes.name]
text = "Your name?"
ask = { type = "text", say = "Hello, {answer}.", do = "hero = answer; goto riddle" }

[scenes.riddle]
text = "What has cities but no houses?"
ask = { type = "text", needs = "answer == 'map'", else = "No.", do = "end through" }

[endings.through]
outcome = "win"
"#;

#[test]
fn a_number_within_the_bounds_is_the_answer_and_never_a_line_of_the_menu() {
    for (typed, sacks) in [
        ("1", "1"),
        ("0", "0"),
        ("-2", "-2"),
        (" 7 ", "7"),
        ("three", "3"),
        ("1,250", "1250"),
        ("all", "1250"),
    ] {
        let mut player = Player::of(MARKET);
        assert!(matches!(player.frame.ask, Some(Ask::Number { min: -2, max: 1250, .. })));
        assert_eq!(
            (&*player.play(typed).number("sacks"), player.place()),
            (sacks, "name"),
            "{typed}"
        );
    }
    assert_eq!(Player::of(MARKET).play("walk on").place(), "riddle");
}

#[test]
fn a_bad_answer_asks_again_and_costs_nothing() {
    let mut player = Player::of(MARKET);
    let before = player.world();
    for typed in ["1251", "-3", "1.5", "", "lots", "1e3", "99999999999999999999999"] {
        player.reply(typed);
        assert_eq!(player.says("Type a whole number from -2 to 1250.").world(), before, "{typed}");
    }
    assert_eq!(player.reply("13"), "Unlucky.\n\nHow many sacks?");
    assert_eq!(player.world(), before);
}

#[test]
fn a_text_is_kept_as_it_was_typed_and_is_never_read_as_anything_else() {
    for (typed, kept) in [
        ("  Ada Lovelace ", "Ada Lovelace"),
        ("Mr. Salt and Mrs. Pepper", "Mr. Salt and Mrs. Pepper"),
        ("Zoë 北 🎲", "Zoë 北 🎲"),
        ("{gold} *bold*", "{gold} *bold*"),
        ("Q", "Q"),
        ("42", "42"),
        ("\"undo\"", "undo"),
    ] {
        let mut player = Player::of(MARKET);
        assert_eq!(player.play("1").frame.ask, Some(Ask::Text));
        player.play(typed).says(&format!("Hello, {kept}."));
        let restored = Player::restored(&pack(MARKET), &player.game.save());
        assert_eq!(restored.frame.stat("hero"), Some(Value::Text(kept.into())));
    }
}

#[test]
fn an_empty_or_unreadable_text_asks_again() {
    let mut player = Player::of(MARKET);
    let before = player.play("1").world();
    for typed in ["", "   ", "\u{1b}[2J", &"x".repeat(5000)] {
        player.reply(typed);
        assert_eq!(player.says("Type your answer.").world(), before);
    }
}

#[test]
fn a_riddle_forgives_case_and_articles_and_its_answer_wins_over_a_command() {
    for typed in ["map", "MAP", "a map", "The map."] {
        assert_eq!(Player::of(MARKET).play("walk on").play(typed).place(), "through", "{typed}");
    }
    assert_eq!(Player::of(MARKET).play("walk on; atlas").says("No.").place(), "riddle");
}

#[test]
fn a_game_is_saved_and_restored_at_either_question() {
    let mut player = Player::of(MARKET);
    player.play("save one; 5; save two; Ada; restore two");
    assert_eq!(
        (player.place(), &player.save()["stats"]),
        ("name", &json!({"gold": 2490, "sacks": 5, "hero": ""}))
    );
    assert_eq!(player.play("restore one").frame.text, "Restored \"one\".\n\nHow many sacks?");
    assert_eq!(player.play("2").number("gold"), "2496");
}

#[test]
fn answers_are_undone_and_redone_even_past_refused_ones() {
    let mut player = Player::of(MARKET);
    assert_eq!(player.play("5; Ada; atlas; globe").reply("undo"), "Undone: Ada\n\nYour name?");
    assert_eq!(player.frame.stat("hero"), Some(Value::Text(String::new())));
    assert_eq!(player.play("undo").world(), Player::of(MARKET).world());
    assert_eq!(
        player.play("13; redo 2; chart").frame.stat("hero"),
        Some(Value::Text("Ada".into()))
    );
}

#[test]
fn a_question_without_text_says_what_it_wants() {
    let pack = "pack = { format = 1, title = 'T', start = 'door' }
        scenes.door.ask = { type = 'number', max = 9, say = 'No.' }";
    let mut player = Player::of(pack);
    assert_eq!(player.reply("look"), "Type a whole number from 0 to 9.");
    assert_eq!(player.reply("hint"), "This game has no winning ending to work towards.");
}
