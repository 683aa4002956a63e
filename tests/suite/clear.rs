//! `{clear}`, in a terminal and where there is no screen to clear.

use crate::player::Player;
use crate::support::{Folder, edit};

const CARDS: &str = r#"
pack = { format = 1, title = "Cards", start = "hand" }
stats.passes = 0
[scenes.hand]
text = "You hold the ace."
choices.pass = { say = "You pass.", do = "goto handover" }
choices.burn = { do = "say 'Ashes.'; say '{clear}'; say 'All gone.'" }
choices.draw = { say = "{pre}old{clear}new{end}" }
[scenes.handover]
text = """
{clear}
Hand over ({passes})."""
choices.linger = { free = false, do = "passes += 1" }
choices.ready = { do = "goto hand" }
"#;

#[test]
fn without_a_screen_it_leaves_no_trace() {
    let run = Folder::with_pack(CARDS).pipe(&["play", "game.toml"], "burn\npass\nlook\n");
    let without = CARDS.replace("say '{clear}'; ", "").replace("{clear}", "");
    let plain =
        Folder::with_pack(&without).pipe(&["play", "game.toml", "--plain"], "burn\npass\nlook\n");
    let shown =
        |out: &str| out.lines().filter(|it| !it.contains("eed")).collect::<Vec<_>>().join("\n");
    assert_eq!(shown(&run.out), shown(&plain.out));
    assert!(run.out.contains("You pass.\n\nHand over (0)."), "{run:#?}");
}

#[test]
fn a_front_end_is_told_of_it() {
    let mut player = Player::of(CARDS);
    assert!(!player.frame.to_json().contains("clear"));
    assert_eq!(player.reply("pass"), "You pass.\n\nHand over (0).");
    assert!(player.frame.to_json().contains(r#""clear":true"#));
}

#[test]
fn an_endless_loop_of_it_is_a_fault() {
    let endless = "while passes == 0 { say '{clear}' }";
    let mut player = Player::of(&edit(CARDS, "say 'Ashes.'", endless));
    player.reply("burn");
    assert!(player.frame.fault.is_some());
}

#[test]
fn a_packs_own_clear_wins() {
    let mut player =
        Player::of(&edit(CARDS, "stats.passes = 0", "stats = { passes = 0, clear = 7 }"));
    assert_eq!(player.reply("pass"), "You pass.\n\n7\nHand over (0).");
}

#[test]
fn a_stored_text_keeps_its_marks_through_a_save() {
    let pack = crate::player::pack(
        r#"pack = { format = 1, title = "T", start = "hall", do = "note = 'A{clear}*B* {pre}C{end}'" }
        stats.note = ""
        rooms.hall.instead.wait = "{note}""#,
    );
    let mut player = Player::new(&pack, &[]);
    let mut restored = Player::restored(&pack, &player.game.save());
    assert_eq!(restored.reply("wait"), player.reply("wait"));
    assert!(restored.frame.to_json().contains(r#""clear":true"#));
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::pty::Terminal;

    #[test]
    fn what_came_before_it_is_gone() {
        let folder = Folder::with_pack(CARDS);
        let mut terminal = Terminal::play(&folder, &[]);
        terminal.prompts_after("ace").press("burn\r").prompts_after("All gone.");
        assert!(terminal.screen().starts_with("All gone.\n\nYou hold"), "{}", terminal.screen());
        terminal.press("draw\r").prompts_after("new");
        assert!(terminal.screen().starts_with("new\n\nYou hold"), "{}", terminal.screen());
    }

    #[test]
    fn in_a_scenes_text_it_spares_what_the_turn_said() {
        let folder = Folder::with_pack(CARDS);
        let mut terminal = Terminal::play(&folder, &[]);
        terminal.prompts_after("ace").press("pass\r").prompts_after("Hand over");
        assert_eq!(terminal.screen(), "You pass.\n\nHand over (0).\n  1. Linger\n  2. Ready\n\n>");
        terminal.press("save\r").prompts_after("Saved");
        assert!(terminal.screen().starts_with("Saved"), "{}", terminal.screen());
    }

    #[test]
    fn a_scene_with_hotkeys_is_redrawn_from_the_top_without_being_erased() {
        let folder = Folder::with_pack(&edit(CARDS, "free = false", "hotkey = 'l'"));
        let mut terminal = Terminal::play(&folder, &[]);
        terminal.prompts_after("ace").press("pass\r").shows("Esc: pause");
        assert!(terminal.screen().starts_with("You pass.\n\nHand over (0).\n"));
        terminal.press("l").ends_with("(1).\n[l] Linger  [2] Ready\nEsc: pause, or type a command");
        assert_eq!(
            terminal.screen(),
            "Hand over (1).\n[l] Linger  [2] Ready\nEsc: pause, or type a command"
        );
        assert!(!terminal.written().contains("\x1b[2J"));
    }

    #[test]
    fn a_screen_reader_gets_every_word_and_no_code() {
        let folder = Folder::with_pack(CARDS);
        let mut terminal = Terminal::play(&folder, &["--plain"]);
        terminal.prompts_after("ace").press("burn\r").prompts_after("Ashes.\n\nAll gone.");
        assert!(!terminal.written().contains(['\x1b', '\u{5}']));
    }
}
