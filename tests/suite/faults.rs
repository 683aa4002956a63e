//! A mistake that shows only in play is shown to the author, and costs the player nothing.

use serde_json::Value;

use crate::findings::{hall, script};
use crate::support::Folder;

#[test]
fn a_fault_shows_its_source_line() {
    let folder = Folder::with_pack(&script("gold = 6 / gold"));
    let run = folder.pipe(&["play", "game.toml", "--seed", "1"], "wait\n");
    let expected = "\
error[division-by-zero]: this divides by zero
   ╭─[game.toml:8:27]
 8 │ after.wait.do = '''gold = 6 / gold '''
   ·                           ────────
   ╰────
  help: test the divisor first, as in `if n == 0 then 0 else total / n`
";
    assert_eq!((run.status, &*run.err), (0, expected));
    let told =
        "> wait\nThe game has a mistake there, so that was taken back. You can go on, or save.\n";
    assert!(run.out.contains(told), "{}", run.out);
}

#[test]
fn every_fault_takes_its_command_back_and_play_goes_on() {
    let faults = [
        ("gold = 1 % (gold - 5)", "division-by-zero"),
        ("say '{1 / (gold - 5)}'", "division-by-zero"),
        ("gold *= 9000000000000", "overflow"),
        ("give draw(items, false)", "empty-draw"),
        ("roll never", "empty-draw"),
        ("goto spin", "endless-turn"),
        ("for a in 1..2000 { for b in 1..2000 {} }", "endless-turn"),
        ("gold = [1, 2][gold]", "out-of-range"),
        ("gold = random(1, gold / 2)", "out-of-range"),
        ("gold = length(1..20000)", "limit"),
        (&format!("for a in 1..9000 {{ say '{}' }}", "a".repeat(200)), "limit"),
        ("move lamp to lamp", "inside-itself"),
        ("remove equipped", "impossible-step"),
        ("goto stuck", "no-way-on"),
    ];
    let rest = "after.listen.do = 'gold += 1'\n[items.lamp]\nat = 'hall'\n\
        [tables.never]\nrow.if = 'gold < 0'\n[scenes.spin]\ndo = 'goto spin'\n\
        [scenes.stuck]\ndo = 'if gold < 0 { leave }'\n";
    for (fault, code) in faults {
        let folder = Folder::with_pack(&(script(&format!("gold = 5; give lamp; {fault}")) + rest));
        let run = folder.pipe(
            &["play", "game.toml", "--json", "--save-dir", "saves"],
            "wait\nlisten\nsave here\n",
        );
        assert!(run.err.starts_with(&format!("error[{code}]: ")), "{fault}: {}", run.err);
        let frames: Vec<Value> = run.out.lines().map(|line| line.parse().unwrap()).collect();
        let gold: Vec<_> =
            frames.iter().map(|frame| frame["stats"]["gold"].as_i64().unwrap()).collect();
        assert_eq!((run.status, gold), (0, vec![0, 0, 1, 1]), "{fault}");
        assert_eq!(frames[1]["inventory"], serde_json::json!([]), "{fault}");
        assert_eq!(folder.path().join("saves").read_dir().unwrap().count(), 1, "{fault}");
    }
}

#[test]
fn no_text_of_a_pack_sends_escape_codes() {
    let pack = hall(
        r#"name = "H@"
text = "T@ {motto} {'@'}"
exits."out@" = { to = "hall", say = "@" }
after.wait.do = "say '@'; goto menu"
[stats.motto]
start = "@"
label = "@"
[items.lamp]
name = "lamp @"
article = "@"
at = "hall"
[verbs.rub]
words = "rub@ {item}"
say = "@"
[scenes.menu.choices]
go = { text = "@", do = "end over" }
[endings.over]
outcome = "win"
text = "@""#,
    );
    let pack = pack.replace("\"Hall\"", "\"@\"\nauthor = \"@\"\nversion = \"@\"\nstatus = \"@\"");
    let folder = Folder::with_pack(&pack.replace('@', r"\u001b]0;x\u0007\u009b2J\r\u202e\u0001"));
    let run =
        folder.pipe(&["play", "game.toml"], "take lamp\ni\nstats\nexits\nhelp\nmap\nwait\n1\n");
    assert_eq!(run.status, 0, "{}", run.err);
    assert!(run.out.contains("T�]0;x��2J���"), "{}", run.out);
    assert!(
        !run.out.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
        "{:?}",
        run.out
    );
}
