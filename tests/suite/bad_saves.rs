//! A save that cannot be restored says why, and one that was tampered with does no harm.

use serde_json::{Value, json};
use tallow::{Game, SaveErrorKind};

use crate::fixtures::{SAVES, mill};
use crate::player::{Player, pack};
use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

fn refusal(save: &str) -> (SaveErrorKind, String) {
    let error = Game::restore(&pack(FERRY), save).unwrap_err();
    (error.kind(), error.to_string())
}

#[test]
fn a_save_cut_short_anywhere_is_damaged() {
    let (ferry, save) = (pack(FERRY), Player::of(FERRY).game.save());
    for end in 0..save.trim_end().len() {
        assert_eq!(Game::restore(&ferry, &save[..end]).unwrap_err().kind(), SaveErrorKind::Damaged);
    }
    assert_eq!(refusal(&save[..20]).1, "the save is cut short or damaged (2:18).");
}

#[test]
fn what_is_no_save_at_all_is_damaged() {
    for text in ["null", "[]", "{}", "\0", FERRY, r#"{"tallow_save": 1}"#, &"[".repeat(100_000)] {
        assert_eq!(refusal(text).0, SaveErrorKind::Damaged);
    }
}

#[test]
fn a_newer_save_says_so_whatever_else_it_holds() {
    let expected = (SaveErrorKind::Newer, "the save was made by a newer Tallow.".into());
    assert_eq!(refusal(r#"{"all": "new", "tallow_save": 2}"#), expected);
}

#[test]
fn a_save_of_another_pack_names_that_pack() {
    let expected = "the save belongs to another game, \"The Lighthouse\".";
    assert_eq!(
        refusal(&Player::of(LIGHTHOUSE).game.save()),
        (SaveErrorKind::Foreign, expected.into())
    );
}

#[test]
fn a_byte_order_mark_other_line_ends_and_unknown_fields_do_no_harm() {
    let save = Player::of(FERRY).play("sing").game.save();
    let edited = format!("\u{feff}{}", edit(&save, "{", "{\"later\": [1],").replace('\n', "\r\n"));
    assert_eq!(Player::restored(&pack(FERRY), &edited).game.save(), save);
}

#[test]
fn a_refused_restore_leaves_the_game_in_hand_and_its_undo_as_they_were() {
    let own = Player::of(FERRY).game.save();
    for bad in [
        own[..50].to_owned(),
        edit(&own, "\"tallow_save\": 1", "\"tallow_save\": 2"),
        edit(&own, "\"quay\"", "\"pier\""),
        Player::of(LIGHTHOUSE).game.save(),
    ] {
        let folder = Folder::with_pack(FERRY);
        folder.write(
            "tests/a.txt",
            format!("> sing\n> restore\n@found {}\n> 1\n> undo 2\n", json!(bad)),
        );
        folder.write("tests/b.txt", "> sing\n> 1\n> undo 2\n");
        assert_eq!(folder.run(&["test", "game.toml", "--update"]).status, 0);
        let [with, without] = ["tests/a.txt", "tests/b.txt"].map(|name| folder.read(name));
        assert!(with.contains("\nNothing was restored: "), "{with}");
        assert_eq!(with.split_once("> 1").unwrap().1, without.split_once("> 1").unwrap().1);
    }
}

/// The JSON pointer of every value in a save.
fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
    all.push(at.to_owned());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, &format!("{at}/{key}"), all));
        }
        Value::Array(members) => {
            members.iter().take(1).for_each(|first| pointers(first, &format!("{at}/0"), all));
        }
        _ => {}
    }
}

#[test]
fn any_value_in_any_field_is_refused_or_gives_a_game_that_plays_and_saves() {
    let odd = json!([null, -1, u64::MAX, "\u{1b}[2J\u{4}", "player", "loft", "naming", []]);
    let (mut refused, mut restored) = (0, 0);
    for (_, save) in &SAVES[..2] {
        let (save, mut all): (Value, _) = (serde_json::from_str(save).unwrap(), Vec::new());
        pointers(&save, "", &mut all);
        for (pointer, value) in
            all.iter().flat_map(|at| odd.as_array().unwrap().iter().map(move |odd| (at, odd)))
        {
            let mut tampered = save.clone();
            *tampered.pointer_mut(pointer).unwrap() = value.clone();
            let Ok((mut game, mut frame)) = Game::restore(mill(), &tampered.to_string()) else {
                refused += 1;
                continue;
            };
            for line in ["1", "again"] {
                assert!(!frame.text.contains(['\u{1b}', '\u{4}']), "{pointer}: {frame:?}");
                frame = game.play(line);
            }
            assert!(Game::restore(mill(), &game.save()).is_ok(), "{pointer} = {value}");
            restored += 1;
        }
    }
    assert!(refused > 100 && restored > 100, "{refused} refused, {restored} restored");
}
