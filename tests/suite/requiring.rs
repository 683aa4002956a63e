//! `tallow solve --require`

use crate::support::{Folder, LIGHTHOUSE, Run};

fn solve(pack: &str, options: &str) -> Run {
    let arguments: Vec<_> = ["solve", "game.toml"].into_iter().chain(options.split(' ')).collect();
    Folder::with_pack(pack).run(&arguments)
}

#[test]
fn what_is_proved_passes_in_silence() {
    let run = solve(LIGHTHOUSE, "--require winnable,all-endings");
    assert_eq!((run.status, &*run.err), (0, ""));
}

#[test]
fn what_is_required_is_asked_despite_only_and_named_once() {
    let options =
        "--only shortest --format json --require no-dead-ends --require winnable,no-dead-ends";
    let run = solve(LIGHTHOUSE, options);
    let expected = "error: `no-dead-ends` is required, and does not hold: the game can go on when it can no longer be won\n";
    assert_eq!((run.status, &*run.err), (1, expected));
    assert_eq!(run.json()["dead_end_free"], false);
}

#[test]
fn unknown_is_not_proved() {
    let pack = r#"
        pack = { format = 1, title = "T", start = "a" }
        stats.n = 0
        endings.won = { outcome = "win", when = "n * n == 2" }
        scenes.a.choices.on.do = "n += 1"
    "#;
    assert_eq!(solve(pack, "--max-states 10").status, 0);
    let run = solve(pack, "--max-states 10 --require winnable,all-endings");
    let why = "is required, and is not proved: the game has more states than the search may hold (--max-states)";
    let expected = format!(
        "error: `winnable` {why}\nerror: `all-endings` {why}. No route was found to `won`\n"
    );
    assert_eq!((run.status, run.err), (1, expected));
}

#[test]
fn each_claim_that_fails_says_why() {
    let pack = r#"
        pack = { format = 1, title = "T", start = "a" }
        endings = { fin.outcome = "neutral", never.outcome = "lose" }
        scenes.a.choices.on.do = "end fin"
    "#;
    let run = solve(pack, "--require all-endings,winnable");
    let expected = "\
error: `winnable` is required, and does not hold: the game has no winning ending
error: `all-endings` is required, and does not hold: no play reaches `never`
";
    assert_eq!((run.status, &*run.err), (1, expected));
    assert_eq!(solve(pack, "--require fun").status, 2);
}
