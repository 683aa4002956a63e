//! Play by lines in a real pseudo-terminal: editing, the look of the screen, and autosaves.

use std::os::unix::process::ExitStatusExt as _;

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{Folder, LIGHTHOUSE, edit};

const OFFER: &str = "Continue where you left off?";

const CAMP: &str = r#"
[pack]
format = 1
title = "Camp"
start = "fire"
status = "Night {turns}"
[stats]
warmth = { start = 6, min = 0, max = 10, label = "Warmth" }
[scenes.fire]
text = "The fire is *very* low, and the wood that is left is wet right through. 古い灯台の扉がゆっくりと開いて、中から光が漏れる。"
choices.feed = { text = "Feed it the last dry page of your notebook", do = "warmth += 2" }
"#;

/// Leaves a game in progress, with the brass key in hand.
fn take_key_and_leave(folder: &Folder) {
    let mut terminal = Terminal::play(folder, &[]);
    terminal.prompts_after("Porch").press("take brass key\r").prompts_after("colder");
    assert!(terminal.press("\x03").ends().success());
    assert!(terminal.screen().contains("Your place is kept"));
}

#[test]
fn a_line_can_be_edited_and_called_up_again() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Porch").press("pen crte\x1b[D\x1b[Da\x01o\r");
    terminal.prompts_after("> open crate\nYou open the crate.");
    terminal.press("\x1b[A\r").prompts_after("> open crate\nThe crate is already open.");
}

#[test]
fn lines_that_are_typed_ahead_or_pasted_are_all_played() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Porch").press("open crate\rtake lantern\r").prompts_after("Taken.");
    terminal.press("\x1b[200~east\ni\x1b[201~\r").prompts_after("You are carrying a lantern.");
    terminal.shows("Nets hang");
}

#[test]
fn tab_completes_what_is_in_view_and_nothing_hidden() {
    let secrets = "[verbs.xyzzy]\nwords = ['xyzzy']\nsay = 'Poof.'\n[items.lever]\nat = 'porch'\nscenery = true";
    let folder = Folder::with_pack(&format!("{LIGHTHOUSE}\n{secrets}"));
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Porch").press("xy\t!").ends_with("> xy!");
    terminal.press("\x15take l\t!").ends_with("> take l!");
    terminal.press("\x15ope\tcr\t\r").prompts_after("> open crate\nYou open");
    terminal.press("take l\tthen eas\t").ends_with("> take lantern then east");
}

#[test]
fn a_narrow_window_gets_wrapped_text_and_bars() {
    let folder = Folder::with_pack(CAMP);
    let mut terminal = Terminal::start(&folder, &["play", "game.toml"], (40, 24), &[]);
    assert_eq!(
        terminal.prompts_after("Camp").screen(),
        "Camp

The fire is very low, and the wood that
is left is wet right through. 古い灯台
の扉がゆっくりと開いて、中から光が漏れ
る。
  1. Feed it the last dry page of your
     notebook

Night 0   Warmth ██████░░░░
>"
    );
    assert!(terminal.written().contains("is \x1b[3mvery\x1b[23m low"));
    terminal.press("fe\t\r").ends_with("Night 1   Warmth ████████░░\n>");
}

#[test]
fn no_color_has_no_styles() {
    let folder = Folder::with_pack(CAMP);
    let mut terminal =
        Terminal::start(&folder, &["play", "game.toml"], (80, 24), &[("NO_COLOR", "1")]);
    let written = terminal.prompts_after("Warmth ██████░░░░").written();
    let is_style = |code: &str| {
        code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
    };
    assert!(!written.split("\x1b[").skip(1).any(is_style), "{written:?}");
}

#[test]
fn plain_and_dumb_terminals_get_no_escape_codes_or_drawing() {
    for (flag, term) in [(&["--plain"][..], "xterm"), (&[], "dumb"), (&[], "emacs")] {
        let (folder, arguments) =
            (Folder::with_pack(CAMP), [&["play", "game.toml"], flag].concat());
        let mut terminal = Terminal::start(&folder, &arguments, (80, 40), &[("TERM", term)]);
        terminal.prompts_after("[Night 0]").press("stats\r").prompts_after("Warmth: 6\n");
        assert!(terminal.press("\x03").ends().success());
        assert!(!terminal.written().contains(['\x1b', '█']));
        assert!(terminal.screen().contains("This game's seed was"));
    }
}

#[test]
fn ctrl_c_loses_nothing_and_the_next_start_continues() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    take_key_and_leave(&folder);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after(OFFER).press("yes\r").prompts_after("Continuing.\n\nPorch");
    terminal.press("i\r").prompts_after("You are carrying a brass key.");
}

#[test]
fn the_seed_is_shown_at_the_end_only_if_it_was_random() {
    for (arguments, is_shown) in [(&[][..], true), (&["--seed", "4"], false)] {
        let folder = Folder::with_pack(LIGHTHOUSE);
        let mut terminal = Terminal::play(&folder, arguments);
        assert!(terminal.prompts_after("Porch").press("quit\r").ends().success());
        assert_eq!(terminal.screen().contains("This game's seed was"), is_shown);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "nothing to save");
    }
}

#[test]
fn a_signal_leaves_the_terminal_as_found_and_the_game_saved() {
    for signal in [Signal::TERM, Signal::HUP] {
        let folder = Folder::with_pack(LIGHTHOUSE);
        let mut terminal = Terminal::play(&folder, &[]);
        terminal.prompts_after("Porch").press("east\r").prompts_after("Nets hang");
        assert_eq!(terminal.signal(signal).ends().signal(), Some(signal.as_raw()));
        Terminal::play(&folder, &[]).prompts_after(OFFER).press("\r").prompts_after("Nets hang");
    }
}

#[test]
fn declining_and_restarting_keep_the_game_that_was_given_up() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    take_key_and_leave(&folder);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after(OFFER).press("no\r").prompts_after("type: restore autosave 1");
    terminal.press("east\r").prompts_after("Nets hang");
    terminal.press("restart\r").prompts_after("type: restore autosave 2");
    terminal.press("wait\r").prompts_after("Time passes.");
    let out =
        folder.pipe(&["play", "game.toml", "--load", "autosave 1"], "i\nrestore autosave 2\n").out;
    assert!(out.contains("You are carrying a brass key.") && out.contains("Nets hang"), "{out}");
}

#[test]
fn two_games_at_once_each_have_their_own_autosave() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let mut first = Terminal::play(&folder, &[]);
    first.prompts_after("Porch").press("east\r").prompts_after("Nets hang");
    take_key_and_leave(&folder);
    first.press("take iron key\r").prompts_after("Taken.");
    for (name, key) in [("autosave 1", "an iron key"), ("autosave 2", "a brass key")] {
        let out = folder.pipe(&["play", "game.toml", "--load", name], "i\n").out;
        assert!(out.contains(&format!("You are carrying {key}.")), "{out}");
    }
}

#[test]
fn a_finished_game_is_not_offered() {
    let folder = Folder::with_pack(&edit(
        LIGHTHOUSE,
        "after.take = \"It is colder than it should be.\"",
        "after.take.do = 'end saved'",
    ));
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Porch").press("take brass key\r").prompts_after("You have won.");
    terminal.press("\x04").ends();
    assert!(
        Terminal::play(&folder, &[])
            .ends_with("\n>")
            .screen()
            .starts_with("The Lighthouse\n\nA ship")
    );
}

#[test]
fn an_autosave_that_no_longer_fits_is_kept_and_the_player_told() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    take_key_and_leave(&folder);
    folder.write("game.toml", LIGHTHOUSE.replace("porch", "stoop"));
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Nothing was restored: it was made in \"porch\"");
    terminal.press("wait\r").prompts_after("Time passes.");
    folder.write("game.toml", LIGHTHOUSE);
    assert!(
        folder
            .pipe(&["play", "game.toml", "--load", "autosave 1"], "i\n")
            .out
            .contains("carrying a brass key")
    );
}

#[test]
fn a_failing_autosave_says_so_once() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let mut terminal = Terminal::play(&folder, &["--save-dir", "game.toml"]);
    terminal.prompts_after("Porch").press("wait\reast\r").prompts_after("Nets hang");
    assert_eq!(terminal.screen().matches("not being saved automatically").count(), 1);
}

#[test]
fn an_edit_is_shown_above_a_half_typed_line() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let mut terminal = Terminal::play(&folder, &["--watch"]);
    terminal.prompts_after("Porch").press("east\r").prompts_after("Nets hang");
    terminal.press("take ir").ends_with("> take ir");
    folder.write("game.toml", edit(LIGHTHOUSE, "Nets hang", "Ropes hang"));
    terminal.shows("Reloaded.\n\nShed\nRopes hang").ends_with("> take ir");
    terminal.press("\t\r").prompts_after("Taken.");
}

#[test]
fn a_continued_game_is_recorded_so_that_it_replays() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    take_key_and_leave(&folder);
    folder.write("pack/game.toml", LIGHTHOUSE);
    folder.write("pack/tests/bug.txt", "");
    let mut terminal = Terminal::play(&folder, &["--record", "pack/tests/bug.txt"]);
    terminal.prompts_after(OFFER).press("y\rup\r").prompts_after("Ninety iron steps.");
    assert!(folder.read("pack/tests/bug.txt").contains("Ninety iron steps."));
    let run = folder.run(&["test", "pack"]);
    assert_eq!(run.status, 0, "{run:#?}");
}

#[test]
fn a_folder_that_is_replaced_whole_is_still_watched() {
    let folder = Folder::new();
    folder.write("pack/game.toml", LIGHTHOUSE);
    let mut terminal = Terminal::start(&folder, &["play", "pack", "--watch"], (80, 50), &[]);
    terminal.prompts_after("Porch").press("east\r").prompts_after("Nets hang");
    for (old, thing) in [("first", "Ropes hang"), ("second", "Hooks hang")] {
        std::fs::rename(folder.path().join("pack"), folder.path().join(old)).unwrap();
        folder.write("pack/game.toml", edit(LIGHTHOUSE, "Nets hang", thing));
        terminal.shows(thing);
    }
}
