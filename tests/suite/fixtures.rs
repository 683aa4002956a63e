//! Format 1 is kept for good: the files under `tests/fixtures/v1` must always load and play.

use std::sync::LazyLock;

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

#[test]
fn the_saves_restore_with_nothing_lost() {
    for (name, save) in SAVES {
        let (then, now) = (
            serde_json::from_str::<serde_json::Value>(save).unwrap(),
            Player::restored(mill(), save).save(),
        );
        for (field, value) in then.as_object().unwrap() {
            // A table may gain fields.
            match value.as_object() {
                Some(table) => {
                    for (key, value) in table {
                        assert_eq!(&now[field][key], value, "{name}: {field}.{key}");
                    }
                }
                None => assert_eq!(&now[field], value, "{name}: {field}"),
            }
        }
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
