//! Format 1 is kept for good: the files under `tests/fixtures` must always load and play.

#[path = "../fixtures/v1/program.rs"]
mod program;

use std::sync::LazyLock;

use serde_json::Value;
use tallow::Pack;

use crate::player::Player;
use crate::support::Folder;

macro_rules! fixtures {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!("../fixtures/v1/", $folder, "/", $name)))),+]
    };
}

pub const FILES: [(&str, &str); 4] =
    fixtures!("pack": "messages.toml", "pack.toml", "scenes.toml", "world.toml");
pub const SAVES: [(&str, &str); 4] =
    fixtures!("saves": "question.json", "scene.json", "ask.json", "ending.json");

pub fn mill() -> &'static Pack {
    static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::load(FILES).unwrap());
    &PACK
}

#[test]
fn the_transcripts_replay() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/pack");
    let run = Folder::new().run(&["test", pack]);
    assert!(
        run.status == 0 && run.out.ends_with("2 transcripts: 2 passed\n"),
        "{}{}",
        run.out,
        run.err
    );
}

/// Restores a save, and checks that saving again keeps all that it had.
#[track_caller]
fn restored_whole(pack: &Pack, save: &str) -> Player {
    let player = Player::restored(pack, save);
    assert_keeps(&serde_json::from_str(save).unwrap(), &player.save(), "save");
    player
}

/// A table may gain fields, and nothing else may change.
#[track_caller]
fn assert_keeps(then: &Value, now: &Value, path: &str) {
    match then.as_object() {
        Some(table) => {
            for (key, value) in table {
                assert_keeps(value, &now[key], &format!("{path}.{key}"));
            }
        }
        None => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn the_saves_restore_with_nothing_lost() {
    for (_, save) in SAVES {
        restored_whole(mill(), save);
    }
}

#[test]
fn the_saves_play_on() {
    let [mut question, mut scene, mut ask, ending] =
        SAVES.map(|(_, save)| Player::restored(mill(), save));
    assert_eq!(question.play("brass").frame.inventory, ["brass_key", "boots"]);
    assert_eq!(scene.choices(), ["sacks", "dice", "ledger", "bye"]);
    assert_eq!(scene.play("leave; turn millstones").says("Flour: 2.5.").place(), "turning");
    assert_eq!(ask.play("2").number("coins"), "8");
    assert_eq!(
        ending.frame.text,
        "The sails turn. Flour: 2.5.\n\nYou have won.\nYou can undo, restore, restart or quit."
    );
}

#[test]
fn a_program_written_against_the_first_release_still_works() {
    program::main().unwrap();
}

#[test]
fn a_save_of_each_first_game_goes_on_from_where_it_was() {
    let saves = fixtures!("bundled": "spooky-camping.json", "haunted-mansion.json", "snake.json");
    let frames = fixtures!(
        "bundled": "spooky-camping.frame.json", "haunted-mansion.frame.json", "snake.frame.json"
    );
    for ((name, save), (_, frame)) in saves.into_iter().zip(frames) {
        let pack = Pack::bundled(name.trim_end_matches(".json")).unwrap();
        let mut player = Player::restored(&pack, save);
        let then: Value = serde_json::from_str(frame).unwrap();
        let now = serde_json::to_value(&player.frame).unwrap();
        for field in ["scene", "room", "stats", "inventory", "equipped", "turns", "seed"] {
            assert_keeps(&then[field], &now[field], &format!("{name}: {field}"));
        }
        let next = player.game.actions().remove(0);
        player.play(&next);
    }
}

#[test]
fn the_saves_of_the_second_release_restore_whole_and_play_on() {
    let pack = crate::player::pack(include_str!("../fixtures/v1.1/pack.toml"));
    let [mut lawn, mut call, mut guess] = [
        include_str!("../fixtures/v1.1/saves/lawn.json"),
        include_str!("../fixtures/v1.1/saves/call.json"),
        include_str!("../fixtures/v1.1/saves/guess.json"),
    ]
    .map(|save| restored_whole(&pack, save));

    lawn.play("look")
        .says("in the cart")
        .says("a penny")
        .play("i")
        .says("lit torch")
        .says("two pennies");
    lawn.play("examine moon")
        .says("A cloud crosses it.")
        .play("ask keeper about stars")
        .says("She shrugs.");
    assert_eq!(lawn.play("north; turn on lever; look").says("in the cart").place(), "dome");

    assert_eq!(call.play("drink").choices().len(), 3);
    call.play("tea")
        .says("The pot is dry after 3 visits.")
        .play("this")
        .says("She opens the dome.");
    assert_eq!((call.place(), call.number("trust").as_str()), ("lawn", "2"));

    assert_eq!(guess.play("s2; tick; tick; note").place(), "seen");
}

#[test]
fn a_save_of_the_second_release_keeps_an_item_of_another_kind() {
    let pack = crate::player::pack(include_str!("../fixtures/v1.1/kinds.toml"));
    restored_whole(&pack, include_str!("../fixtures/v1.1/saves/kinds.json"))
        .says("Your pet is the saw.");
}
