//! The bundled Snake.

use crate::support::Folder;

#[test]
fn it_checks_clean_and_its_transcripts_pass() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/content/snake");
    for arguments in [["check", pack, "--deny-warnings"], ["test", pack, "--coverage"]] {
        let run = Folder::new().run(&arguments);
        assert_eq!(run.status, 0, "{run:#?}");
    }
}

#[test]
fn of_the_hundred_rolls_80_are_normal_10_shrinking_and_10_foody() {
    let rolls: Vec<_> = (1..=101).map(|roll| format!("{roll},1")).collect();
    let arguments = [
        "play",
        "snake",
        "--json",
        "--debug",
        "--set",
        "width=110",
        "--set",
        "height=1",
        "--rolls",
    ];
    let run = Folder::new().pipe(
        &[&arguments[..], &[&rolls.join(",")]].concat(),
        "/do for piece in 2..100 { run serve }\n/do run serve\n",
    );
    let last: serde_json::Value = serde_json::from_str(run.out.lines().last().unwrap()).unwrap();
    let counts =
        ["normal", "shrinking", "foody"].map(|sort| last["stats"][sort].as_array().unwrap().len());
    assert_eq!(counts, [80, 10, 10]);
    assert!(last["text"].as_str().unwrap().contains("101"), "there is no 101st roll: {last}");
}

#[test]
fn no_board_is_too_small_to_start() {
    let run = Folder::new().run(&["play", "snake", "--set", "width=1", "--set", "height=1"]);
    assert!(run.out.contains("The snake fills the board. Your score is 0."), "{run:#?}");
}

#[test]
fn after_the_end_another_game_can_be_asked_for() {
    for line in ["again", "play again", "new game"] {
        let input = format!("up\nup\nup\nup\nup\nup\n{line}\n");
        let run = Folder::new().pipe(&["play", "snake", "--json", "--rolls", "1,1"], input);
        let frames: Vec<_> = run.out.lines().collect();
        assert!(frames[6].contains("The snake hits the wall."), "{run:#?}");
        assert!(
            frames[7].contains("Starting again.") && frames[7].contains("\"turns\":0"),
            "{run:#?}"
        );
    }
}
