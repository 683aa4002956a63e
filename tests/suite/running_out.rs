//! What play says at a menu that has run out.

use crate::support::Folder;

const DRY: &str = include_str!("../packs/verdicts/menu-runs-out.toml");
const NOTICE: &str =
    "There is nothing left to choose here. You can undo, restore, restart or quit.";

/// How often the reply to each line has the notice.
fn notices(pack: &str, lines: &str) -> Vec<usize> {
    let run = Folder::with_pack(pack).pipe(&["play", "game.toml", "--json"], lines);
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out.lines().skip(1).map(|frame| frame.matches(NOTICE).count()).collect()
}

#[test]
fn it_says_so_when_it_happens_and_for_whatever_is_typed_there() {
    let lines = "y\nx\n1\nxyzzy\n\nlook\nundo\nredo\nquit\n";
    assert_eq!(notices(DRY, lines), [0, 1, 1, 1, 1, 1, 0, 1, 0]);
    let run = Folder::with_pack(DRY).pipe(&["play", "game.toml"], "y\nx\n1\n");
    let expected = format!("> x\nX.\n\nAsk away.\n\n{NOTICE}\n\n> 1\n{NOTICE}\n");
    assert!(run.out.contains(&expected), "{}", run.out);
}

#[test]
fn a_menu_with_any_way_on_has_not_run_out() {
    for way_on in [
        "choices.z = { free = true, say = 'Z.' }",
        "verbs = ['wait']",
        "ask = { type = 'text', do = 'end fin' }",
        "[verbs.pray]\nwords = ['pray']\nfree = true\ndo = 'end fin'",
        "[verbs.pray]\nwords = ['pray']\nfree = true\ndo = 'if chance(1, 1000) { end fin }'",
        "[verbs.dial]\nwords = ['dial {number}']\nfree = true\ndo = 'if number * 2 == 14 { end fin }'",
    ] {
        assert_eq!(notices(&format!("{DRY}{way_on}"), "y\nx\nlook\n"), [0; 3], "{way_on}");
    }
}

#[test]
fn a_free_verb_that_only_talks_and_a_question_with_no_answer_are_no_way_on() {
    for idle in [
        "[verbs.pray]\nwords = ['pray']\nfree = true\nsay = 'Silence.'",
        "ask = { type = 'number', min = 1, max = '2 - turns', do = 'end fin' }",
    ] {
        assert_eq!(notices(&format!("{DRY}{idle}"), "y\nx\n"), [0, 1], "{idle}");
    }
}
