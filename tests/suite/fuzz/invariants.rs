//! What must hold of any game, whatever it was given.

use tallow::{Frame, Game, Pack};

/// Whether narration is fit for any terminal.
pub fn is_printable(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t' || c == '\u{202e}')
}

/// A hint is a whole search, which would take up nearly all of a run.
pub fn without_hints(line: &str) -> String {
    line.replace("hint", "help")
}

/// What must hold of any frame of any pack.
pub fn check_frame(frame: &Frame) {
    let choices = frame.choices.iter().map(|choice| &choice.text);
    assert!(
        choices.chain([&frame.text]).chain(&frame.status).all(|text| is_printable(text)),
        "{frame:?}"
    );
    assert!(frame.ending.is_some() || frame.scene.is_some() || frame.room.is_some(), "{frame:?}");
    assert!(frame.ending.is_none() || frame.choices.is_empty(), "{frame:?}");
    assert!(
        frame.choices.iter().zip(1..).all(|(choice, number)| choice.number == number),
        "{frame:?}"
    );
}

/// A save restores to a game that gives the same save.
pub fn reloaded(pack: &Pack, game: &Game) -> Game {
    let save = game.save();
    let (copy, frame) =
        Game::restore(pack, &save).unwrap_or_else(|error| panic!("{error}: {save}"));
    check_frame(&frame);
    assert_eq!(copy.save(), save);
    copy
}

/// Plays a few of the actions on offer, saves and restores, looks around, and undoes them all.
pub fn try_out(pack: &Pack, game: &mut Game) {
    for round in 0..2 {
        for line in game.actions().iter().skip(round).step_by(3).take(4) {
            check_frame(&game.play(line));
        }
    }
    reloaded(pack, game);
    for line in ["look", "inventory", "stats", "help", "map", "undo 99"] {
        check_frame(&game.play(line));
    }
}
