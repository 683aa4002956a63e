//! The transcript format, and `tallow test`.

use tallow::Pack;

use crate::support::{FERRY, Folder, edit};

const BELL: &str = r#"
pack = { format = 1, title = "Bell", start = "tower" }
stats.rung = 0
[scenes.tower.choices]
ring = { say = "Dong.", do = "rung += 1; roll echo" }
rest = { do = "end asleep" }
[tables.echo]
near = "Near."
far = "Far."
[endings.asleep]
outcome = "win"
"#;

const RUNG: &str = "\
# The first peal.
@transcript 1
@seed 5
@rolls 2

Bell
  1. Ring
  2. Rest

# Now for it.
> ring
Dong.

Far.
  1. Ring
  2. Rest

# That is all.
";

fn bell(transcript: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("bell/pack.toml", BELL);
    folder.write("bell/tests/a.txt", transcript);
    folder
}

fn test(folder: &Folder, options: &[&str]) -> (i32, String) {
    let run = folder.run(&[&["test", "bell"], options].concat());
    (run.status, run.out.replace("bell\\tests\\", "bell/tests/").replace("bell\\", "bell/"))
}

#[test]
fn every_bundled_game_passes_its_own_tests_at_full_coverage_and_through_saves() {
    for name in Pack::bundled_names() {
        let run = Folder::new().run(&["test", name, "--coverage"]);
        assert!(run.status == 0 && run.out.contains("Coverage: 100%"), "{}{}", run.out, run.err);
        assert!(!run.out.contains("warning"), "{}", run.out);
        let run = Folder::new().run(&["test", name, "--through-saves"]);
        assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    }
}

#[test]
fn a_transcript_passes_whatever_an_editor_did_to_its_line_ends() {
    let passed = (0, "ok      bell/tests/a.txt (1 command)\n1 transcript: 1 passed\n".to_owned());
    for text in [
        RUNG.to_owned(),
        format!("\u{feff}{}", RUNG.replace('\n', "\r\n")),
        RUNG.replace('\n', " \t\n"),
        edit(RUNG, "\n# Now for it.\n> ring\n", ">ring\n\n# A remark.\n"),
        RUNG.trim_end().to_owned(),
    ] {
        assert_eq!(test(&bell(text), &[]), passed);
    }
}

#[test]
fn a_difference_is_shown_with_its_line_and_fails() {
    let folder = bell(RUNG);
    folder.write("bell/pack.toml", edit(BELL, "Dong.", "Ding."));
    let expected = "\
FAILED  bell/tests/a.txt

  bell/tests/a.txt:11: > ring
  - Dong.
  + Ding.

    Far.

1 transcript: 1 failed
`-` is what the transcript has, and `+` what the game says now. If the game is right, run `tallow test bell --update`.
";
    assert_eq!(test(&folder, &[]), (1, expected.into()));
    assert_eq!(folder.read("bell/tests/a.txt"), RUNG);
}

#[test]
fn update_accepts_the_change_and_keeps_comments_and_line_ends() {
    for end in ["\n", "\r\n"] {
        let folder = bell(RUNG.replace('\n', end));
        folder.write("bell/pack.toml", edit(BELL, "Dong.", "Ding."));
        let expected = "updated bell/tests/a.txt (1 reply)\n1 transcript: 1 updated\n";
        assert_eq!(test(&folder, &["--update"]), (0, expected.into()));
        assert_eq!(
            folder.read("bell/tests/a.txt"),
            edit(RUNG, "Dong.", "Ding.").replace('\n', end)
        );
    }
}

#[test]
fn a_list_of_commands_becomes_a_transcript() {
    let folder = bell("> rest\n");
    assert_eq!(test(&folder, &["--update"]).0, 0);
    let expected = "@transcript 1\n@seed 0\n\nBell\n  1. Ring\n  2. Rest\n\n\
                    > rest\nYou have won.\nYou can undo, restore, restart or quit.\n";
    assert_eq!(folder.read("bell/tests/a.txt"), expected);
}

#[test]
fn output_that_looks_like_anything_else_is_escaped_and_still_compared() {
    let folder = bell("> ring\n");
    let signs = "'''{pre}> rest\n# one\n@seed 1\n! two\n\\three{end}'''";
    folder.write("bell/pack.toml", edit(BELL, "\"Dong.\"", signs));
    test(&folder, &["--update"]);
    assert!(
        folder
            .read("bell/tests/a.txt")
            .contains("> ring\n\\> rest\n\\# one\n\\@seed 1\n\\! two\n\\\\three\n")
    );
    assert_eq!(test(&folder, &[]).0, 0);
    folder.write("bell/pack.toml", edit(&folder.read("bell/pack.toml"), "# one", "# 1"));
    assert_eq!(test(&folder, &[]).0, 1);
}

#[test]
fn a_fault_is_part_of_the_output_and_is_pointed_out() {
    let folder = bell("@transcript 1\n@rolls 3\n> ring\n");
    let (status, out) = test(&folder, &["--update"]);
    let fault = "the scripted roll 3 is outside this draw's range of 1 to 2";
    assert!(
        status == 0 && out.contains(&format!("a.txt:3: warning: {fault}, at bell/pack.toml:5:")),
        "{out}"
    );
    assert!(folder.read("bell/tests/a.txt").ends_with(&format!("\n! {fault}\n")));
}

#[test]
fn what_cannot_be_played_fails_with_its_line_and_is_never_overwritten() {
    let cases: [(&[u8], &str); 10] = [
        (b"Notes for testers.\n", "1: this is not a transcript"),
        (b"", "1: this is not a transcript"),
        (b"@transcript 2\n@new\n", "1: this transcript is in format 2"),
        (b"@transcript 1\n@seed x\n", "2: `@seed` takes a whole number"),
        (b"> ring\n@rolls 1\n", "2: `@rolls` belongs above the first command"),
        (b"> ring\n@sede 1\n", "2: `@sede` means nothing in a transcript"),
        (b"> hint\n@hint {\n", "2: what follows `@hint` is damaged"),
        (b"> ring\n\xff\n", "2: this line is not UTF-8"),
        (b"@transcript 1\n@set gold=1\n", "1: `@set`: `gold` names no stat"),
        (b"@transcript 1\n@from {}\n", "1: the game cannot begin: the save is cut short"),
    ];
    let folder = bell(RUNG);
    for ((bytes, _), number) in cases.iter().zip(0..) {
        folder.write(&format!("bell/tests/{number}.txt"), bytes);
    }
    let (status, out) = test(&folder, &["--update"]);
    assert!(status == 1 && out.ends_with("11 transcripts: 1 passed, 10 failed\n"), "{out}");
    for ((bytes, expected), number) in cases.iter().zip(0..) {
        assert!(out.contains(&format!("bell/tests/{number}.txt:{expected}")), "{expected}: {out}");
        assert_eq!(
            std::fs::read(folder.path().join(format!("bell/tests/{number}.txt"))).unwrap(),
            *bytes
        );
    }
}

#[test]
fn coverage_lists_what_no_transcript_reaches_and_counts_those_that_set_values() {
    let folder = bell(RUNG);
    let (status, out) = test(&folder, &["--coverage"]);
    let expected = "
bell/pack.toml:6:1: choice not reached: scenes.tower.choices.rest
bell/pack.toml:8:1: table row not reached: tables.echo.near
bell/pack.toml:8:8: text not reached: tables.echo.near.say
bell/pack.toml:10:10: ending not reached: endings.asleep
Coverage: 50% (4 of 8 texts, choices, rules, table rows and endings)
";
    assert!(status == 0 && out.ends_with(expected), "{out}");
    folder.write("bell/tests/more/b.txt", "@transcript 1\n@rolls 1\n@set rung=5\n> ring\n> rest\n");
    assert!(test(&folder, &["--update", "--coverage"]).1.contains("Coverage: 100% (8 of 8"));
}

#[test]
fn a_pack_without_tests_is_told_so_and_does_not_pass() {
    let run = Folder::with_pack(FERRY).run(&["test", "game.toml"]);
    assert!(run.status == 1 && run.out.starts_with("game.toml has no tests"), "{run:#?}");
}

#[test]
fn packs_of_one_file_that_share_a_folder_can_each_have_their_own_tests() {
    let folder = Folder::with_pack(BELL);
    folder.write("tests/game/a.txt", RUNG);
    folder.write("tests/other/a.txt", "> wrong\n");
    assert!(folder.run(&["test", "game.toml"]).out.ends_with("1 transcript: 1 passed\n"));
}

#[test]
fn a_pack_without_its_own_folder_leaves_its_neighbours_tests_alone() {
    let folder = Folder::with_pack(BELL);
    folder.write("other.toml", FERRY);
    folder.write("tests/other/a.txt", "> wrong\n");
    folder.write("tests/peals/a.txt", RUNG);
    let run = folder.run(&["test", "game.toml", "--update"]);
    assert!(run.out.ends_with("1 transcript: 1 passed\n"), "{run:#?}");
    assert_eq!(folder.read("tests/other/a.txt"), "> wrong\n");
}

#[test]
fn a_bundled_game_cannot_be_updated() {
    let run = Folder::new().run(&["test", "spooky-camping", "--update"]);
    assert!(run.status == 2 && run.err.contains("--from spooky-camping"), "{run:#?}");
}

#[test]
fn generate_writes_a_passing_transcript_for_each_ending_and_overwrites_none() {
    let folder = Folder::with_pack(&format!(
        "{FERRY}\n[endings.never]\noutcome = 'lose'\nwhen = 'coins > 20'"
    ));
    let run = folder.run(&["test", "game.toml", "--generate"]);
    assert!(run.status == 0 && run.out.ends_with("2 transcripts: 2 passed\n"), "{run:#?}");
    assert!(run.out.contains("skipped `never`: no play reaches this ending\n"), "{run:#?}");
    assert!(folder.read("tests/ending-aboard.txt").contains("You have won."));
    let annotated = folder.read("tests/ending-stranded.txt") + "\n# Mine.\n";
    assert!(annotated.contains("You have lost."));
    folder.write("tests/ending-stranded.txt", &annotated);
    assert_eq!(folder.run(&["test", "game.toml", "--generate"]).status, 0);
    assert_eq!(folder.read("tests/ending-stranded.txt"), annotated);
}

#[test]
fn a_recorded_game_replays_without_the_saves_that_it_read() {
    let folder = Folder::with_pack(FERRY);
    let play = ["play", "game.toml", "--save-dir", "saves", "--set", "coins=5"];
    assert_eq!(folder.pipe(&play, "sing\nsave early\n1\nsave late\n").status, 0);
    std::fs::create_dir(folder.path().join("tests")).unwrap();
    let lines = "1  \nsaves\nrestore late\n\u{1b}[2J\n\nsave x\n1\nrestore x\nrestart\n1\n1\n";
    let run =
        folder.pipe(&[&play[..], &["--load", "early", "--record", "tests/b.txt"]].concat(), lines);
    assert_eq!(run.status, 0, "{run:#?}");
    std::fs::remove_dir_all(folder.path().join("saves")).unwrap();
    let recorded = folder.read("tests/b.txt");
    let notes = ["@set coins=5\n", "@from {", "@saves [", "@found {", "@typed "];
    assert_eq!(notes.map(|note| recorded.matches(note).count()), [1; 5], "{recorded}");
    let run = folder.run(&["test", "game.toml"]);
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn the_solver_learns_from_a_transcript_that_restores_or_restarts() {
    let safe = r#"pack = { format = 1, title = "Safe", start = "a" }
        stats.right = 0
        endings = { open.outcome = "win", caught.outcome = "lose" }
        [scenes.a.ask]
        type = "number"
        max = 1000
        do = "if answer != 700 + right { end caught }; right += 1; if right == 4 { end open }"
        "#;
    for detour in ["> 5\n> restart\n", "> save\n> 5\n> restore\n"] {
        let folder = Folder::new();
        folder.write("safe/pack.toml", safe);
        folder.write("safe/tests/open.txt", format!("{detour}> 700\n> 701\n> 702\n> 703\n"));
        let run = folder.run(&["solve", "safe", "--max-states", "1"]);
        assert!(run.out.contains("Winnable     yes"), "{detour}{}", run.out);
    }
}
