//! Scenes with hotkeys and timers, in a real pseudo-terminal.

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::support::{Folder, edit};

const LIFT: &str = r#"
[pack]
format = 1
title = "Lift"
start = "lift"
[stats]
storey = 0
[formulas]
patience = 1000
[scenes.lift]
text = "Storey {storey}."
[scenes.lift.choices]
rise = { hotkey = "up", do = "storey += 1" }
sink = { hotkey = "s", needs = "storey > 0", else = "This is the bottom.", do = "storey -= 1" }
ring = { say = "A bell rings.", once = true }
[endings.roof]
when = "storey == 3"
outcome = "win"
text = "The roof."
"#;

const HELP: &str = "Esc: pause, or type a command";

fn timed() -> Folder {
    let timer = "[scenes.lift]\ntimer = { seconds = 'patience', choice = 'rise' }";
    Folder::with_pack(&edit(LIFT, "[scenes.lift]", timer))
}

#[test]
fn a_key_picks_at_once_and_the_scene_is_redrawn_in_place() {
    let folder = Folder::with_pack(LIFT);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.ends_with(HELP).press("S").ends_with("This is the bottom.");
    terminal.press("x\x1b[A").shows("Storey 1.").ends_with(HELP);
    assert_eq!(
        terminal.screen(),
        format!("Lift\n\nStorey 1.\n[↑] Rise  [s] Sink  [3] Ring\n{HELP}")
    );
    terminal
        .press("3")
        .ends_with(&format!("Lift\n\nA bell rings.\n\nStorey 1.\n[↑] Rise  [s] Sink\n{HELP}"));
    assert!(!terminal.written().contains("\x1b[2J"), "clearing the screen would flicker");
    assert!(terminal.press("\x03").ends().success());
}

#[test]
fn escape_pauses_for_commands_and_enter_goes_on() {
    let folder = timed();
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.ends_with(HELP).press("\x1b").prompts_after("Paused.");
    terminal.press("save\r").prompts_after("Saved as \"default\".").press("\r").ends_with(HELP);
    terminal.press("\x1b[A").shows("Storey 1.");
    assert!(terminal.press("\x1bquit\r").ends().success());
    assert!(terminal.screen().contains("> quit\nGoodbye."));
}

#[test]
fn the_clock_takes_its_choice_and_the_transcript_replays_without_one() {
    let folder = timed();
    folder.write("pack/game.toml", folder.read("game.toml"));
    folder.write("pack/tests/clock.txt", "");
    let mut terminal =
        Terminal::play(&folder, &["--set", "patience=0.02", "--record", "pack/tests/clock.txt"]);
    terminal.prompts_after("The roof.").press("undo\r").prompts_after("Paused.");
    assert_eq!(folder.read("pack/tests/clock.txt").matches("> rise\n").count(), 3);
    assert_eq!(folder.run(&["test", "pack"]).status, 0);
}

#[test]
fn there_is_no_clock_with_plain() {
    let folder = timed();
    let mut terminal = Terminal::play(&folder, &["--set", "patience=0.000001", "--plain"]);
    terminal.prompts_after("Storey 0.\n  1. Rise").press("up\r").prompts_after("Storey 1.");
    assert!(terminal.press("\x04").ends().success());
    assert!(!terminal.written().contains("Storey 2.") && !terminal.written().contains('\x1b'));
}

#[test]
fn a_signal_saves_the_very_last_move_and_the_game_continues_paused() {
    let folder = timed();
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.ends_with(HELP).press("\x1b[A\x1b[A").shows("Storey 2.").signal(Signal::TERM).ends();
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("Continue").press("\r").prompts_after("Storey 2.\n\nPaused.");
}

#[test]
fn a_timed_question_is_answered_by_typing() {
    let folder = Folder::with_pack(
        r#"
[pack]
format = 1
title = "Sphinx"
start = "riddle"
[scenes.riddle]
text = "What has keys?"
ask = { type = "text", say = "You say {answer}.", do = "end over" }
timer = { seconds = 1000, choice = "silence" }
choices.silence = { do = "end over" }
[endings.over]
outcome = "neutral"
"#,
    );
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("██████████ ").press("a piank\x7fo").ends_with("> a piano");
    terminal.press("\r").prompts_after("  1. Silence\n> a piano\nYou say a piano.");
}

#[test]
fn snake_is_steered_by_the_arrows_in_a_small_window() {
    let arguments = ["play", "snake", "--set", "pace=1000", "--rolls", "1,77,1,1"];
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &arguments, (40, 24), &[]);
    terminal.shows("Score 0").press("\x1b[A\x1b[D").shows("Score 1   Length 2");
    terminal.shows("\n# . . . @ o . . . . . . . . . . . . . #\n");
    terminal.press("\x1b[C").ends_with("The snake can't turn back on itself.");
    assert_eq!(terminal.screen().matches('@').count(), 1);
}

#[test]
fn after_snake_a_late_arrow_calls_up_no_command() {
    let folder = Folder::new();
    let arguments = ["play", "snake", "--set", "pace=0.01", "--rolls", "1,1"];
    let mut terminal = Terminal::start(&folder, &arguments, (60, 40), &[]);
    terminal.ends_with(HELP).press("\x1b[A");
    terminal.prompts_after("You can undo, restore, restart or quit.").press("about\r");
    terminal.prompts_after("what you can do.").press("again\r");
    terminal.ends_with(HELP).press("\x1b[A");
    terminal.prompts_after("You can undo, restore, restart or quit.");
    terminal.press("\x1b[Aqu").ends_with("> qu");
}

#[test]
fn a_timer_runs_only_while_its_if_holds() {
    let timer = "[scenes.lift]\ntimer = { seconds = 0.01, choice = 'rise', if = 'turns > 0' }";
    let folder = Folder::with_pack(&edit(LIFT, "[scenes.lift]", timer));
    let mut terminal = Terminal::play(&folder, &["--record", "ride.txt"]);
    terminal.ends_with(HELP);
    std::thread::sleep(std::time::Duration::from_millis(200));
    terminal.press("3").prompts_after("The roof.").press("quit\r").ends();
    let ride = folder.read("ride.txt");
    assert_eq!(ride.lines().find(|line| line.starts_with('>')), Some("> ring"), "{ride}");
}

#[test]
fn an_unknown_key_does_not_stop_the_clock() {
    let folder = timed();
    let mut terminal = Terminal::play(&folder, &["--set", "patience=0.3"]);
    terminal.shows("Storey").press("\x1b[E").shows("The roof.");
}

#[test]
fn what_is_typed_ahead_of_a_scene_with_keys_is_not_played_after_it() {
    let lobby =
        "[scenes.lobby]\ntext = 'The lobby.'\nchoices.board = { do = 'goto lift' }\n[scenes.lift]";
    let pack = edit(&edit(LIFT, "start = \"lift\"", "start = 'lobby'"), "[scenes.lift]", lobby);
    let folder = Folder::with_pack(&pack);
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.prompts_after("The lobby.").press("board\rquit\r").ends_with(HELP);
    terminal.press("\x1b[A\x1b[A\x1b[A").prompts_after("The roof.");
    terminal.press("\x1b[A").ends_with("> board");
}

#[test]
fn waiting_for_keys_leaves_the_shells_terminal_blocking() {
    let folder = timed();
    let mut terminal = Terminal::play(&folder, &[]);
    terminal.ends_with(HELP).press("\x1b[A").shows("Storey 1.");
    assert!((0..1000).all(|_| terminal.blocks()));
}

#[test]
fn keys_cannot_hold_off_a_steady_clock() {
    let scene = "[scenes.lift]\ntimer = { seconds = 0.3, choice = 'rise', steady = true }\n\
                 choices.fidget.hotkey = 'f'";
    let pack = edit(&edit(LIFT, "[scenes.lift.choices]", ""), "[scenes.lift]", scene);
    let pack = ["rise", "sink", "ring"]
        .iter()
        .fold(pack, |pack, id| edit(&pack, &format!("\n{id} ="), &format!("\nchoices.{id} =")));
    let folder = Folder::with_pack(&pack);
    let mut terminal = Terminal::play(&folder, &["--record", "ride.txt"]);
    terminal.ends_with(HELP);
    let has_arrived = (0..1200).any(|_| {
        terminal.press("f");
        std::thread::sleep(std::time::Duration::from_millis(50));
        folder.read("ride.txt").contains("The roof.")
    });
    assert!(has_arrived);
}
