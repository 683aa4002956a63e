//! `tallow check`: its formats, its exit status, and where its marks fall.

use serde_json::json;

use crate::findings::{diagnostics, hall, lines, marked};
use crate::support::{FERRY, Folder};

const EVERY_KEY: &str = include_str!("../packs/every-key.toml");

#[test]
fn the_bundled_games_have_no_errors_or_warnings() {
    let content = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("content");
    let games = content.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let games = games.filter(|path| path.join("pack.toml").exists());
    let names: Vec<_> =
        games.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect();
    let arguments =
        ["check", "--deny-warnings"].into_iter().chain(names.iter().map(String::as_str));
    let run = Folder::new().run(&arguments.collect::<Vec<_>>());
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn a_sound_pack_says_so_only_to_people() {
    let folder = Folder::with_pack(FERRY);
    let out = |format| folder.run(&["check", "game.toml", "--format", format]).out;
    assert_eq!(out("human"), "game.toml: no mistakes found\n");
    assert_eq!(out("short"), "");
    assert_eq!(out("json"), "{\"diagnostics\":[],\"errors\":0,\"warnings\":0}\n");
}

#[test]
fn json_gives_both_places_of_a_mistake_across_files() {
    let folder = Folder::new();
    folder.write("game/a.toml", hall(""));
    folder.write("game/b.toml", "\n[rooms.hall]\n");
    let file = |name| format!("game{}{name}", std::path::MAIN_SEPARATOR);
    let expected = json!({"errors": 1, "warnings": 0, "diagnostics": [{
        "severity": "error", "code": "defined-twice", "message": "`hall` is defined twice",
        "help": "remove one of them, or give it another name", "pack": "game",
        "file": file("b.toml"), "line": 2, "column": 8, "end_line": 2, "end_column": 12,
        "label": "defined again here",
        "related": [{"file": file("a.toml"), "line": 7, "column": 8, "end_line": 7, "end_column": 12,
                     "label": "first defined here"}],
    }]});
    assert_eq!(folder.run(&["check", "game", "--format", "json"]).json(), expected);
    let drawn = folder.run(&["check", "game"]).out;
    assert!(drawn.contains("b.toml:2:8]") && drawn.contains("a.toml:7:8]"), "{drawn}");
}

#[test]
fn warnings_fail_only_when_denied_and_never_stop_play() {
    let folder = Folder::with_pack(&hall("[items.lamp]\n"));
    let run = folder.run(&["check", "game.toml", "--format", "short"]);
    let expected = "game.toml:8:8: warning[lost-item]: the item `lamp` is nowhere, and nothing brings it into the game\n";
    assert_eq!((run.status, &*run.out), (0, expected));
    assert_eq!(folder.run(&["check", "game.toml", "--deny-warnings"]).status, 1);
    assert_eq!(folder.run(&["play", "game.toml"]).status, 0);
    folder.write(
        "game.toml",
        hall("[items.lamp]\n").replace("[stats]", "allow = [\"lost-item\"]\n[stats]"),
    );
    assert_eq!(folder.run(&["check", "game.toml", "--deny-warnings"]).status, 0);
}

#[test]
fn a_missing_pack_does_not_stop_the_others() {
    let folder = Folder::with_pack(&hall("drak = true\n"));
    let run = folder.run(&["check", "nowhere", "game.toml", "--format", "short"]);
    assert_eq!(run.out, "game.toml:8:1: error[unknown-key]: a room has no key called `drak`\n");
    let expected = "error: there is no file, folder or bundled game called `nowhere`.\n\
        `tallow list` shows the bundled games, and `tallow new my-game` starts a pack of your own.\n";
    assert_eq!((run.status, &*run.err), (2, expected));
}

#[test]
fn a_long_line_is_cut_around_its_mistake() {
    let before = "é".repeat(1_000) + &"e".repeat(89_000);
    let pack = hall(&format!("text = \"{before}{{glod}}{}\"\n", "z".repeat(200)));
    let expected = format!(
        "error[unknown-name]: there is nothing called `glod`
   ╭─[game.toml:8:90010]
 8 │ …{}{{glod}}{}…
   · {}────
   ╰────
  help: did you mean `gold`?

game.toml: 1 error. For an example, try `tallow explain unknown-name`.
",
        "e".repeat(29),
        "z".repeat(65),
        " ".repeat(31)
    );
    assert_eq!(Folder::with_pack(&pack).run(&["check", "game.toml"]).out, expected);
}

#[test]
fn a_long_name_is_cut_in_its_message() {
    let pack = hall(&format!("exits.up = \"{}\"\n", "a".repeat(50_000)));
    let out = Folder::with_pack(&pack).run(&["check", "game.toml", "--format", "short"]).out;
    let name = "a".repeat(100);
    assert_eq!(
        out,
        format!("game.toml:8:13: error[unknown-room]: there is no room called `{name}…`\n")
    );
}

#[test]
fn ten_thousand_errors_are_counted_and_not_all_shown() {
    let rooms = lines(10_000, |n| format!("[rooms.room_{n}]\nexits.up = \"rom_{n}\""));
    let folder = Folder::with_pack(&hall(&rooms));
    let short = folder.run(&["check", "game.toml", "--format", "short"]).out;
    let rest = "9900 more not shown (9900 errors): `tallow check --format json` lists them all";
    assert_eq!((short.lines().count(), short.lines().last()), (101, Some(rest)));
    let human = folder.run(&["check", "game.toml"]).out;
    assert_eq!(human.matches("error[").count(), 25);
    assert_eq!(human.matches("did you mean `room_").count(), 25);
    assert!(human.ends_with(
        "game.toml: 10000 errors. For an example, try `tallow explain unknown-room`.\n"
    ));
}

#[test]
fn a_mark_falls_on_its_word_whatever_comes_before() {
    let packs = [
        r#"text = "\"\t\\ \u00e9\U0001F56F {glod}""#,
        "text = \"Café 灯台 🕯 {glod}\"",
        "text = '\\n {glod}'",
        "text = \"\"\"\nOne.\r\nTwo \\\r\n    {glod}\"\"\"",
        "enter.do = '''\r\n# é\r\nif gold > 0 {\r\n\tsay \"{if gold > 1}{glod}{end}\"\r\n}'''",
        r#"enter.do = "say \"\\\"é\"\ngold = glod""#,
        "text = \"\"\"{glod\\\n   }\"\"\"",
    ]
    .map(hall);
    for (pack, found) in packs.iter().zip(diagnostics(&packs)) {
        assert_eq!(
            found.iter().map(|one| marked(pack, one)).collect::<Vec<_>>(),
            ["glod"],
            "{pack}"
        );
    }
}

/// Checks that each change is the one mistake of its pack, and is marked.
fn assert_each_is_found(
    changes: impl Iterator<Item = (usize, usize, String)>,
    codes: &[&str],
) -> usize {
    let change = |(at, length, wrong): (usize, usize, String)| {
        ([&EVERY_KEY[..at], &wrong, &EVERY_KEY[at + length..]].concat(), wrong)
    };
    let (packs, wrong): (Vec<_>, Vec<_>) = changes.map(change).unzip();
    for ((pack, wrong), found) in packs.iter().zip(wrong).zip(diagnostics(&packs)) {
        let marks: Vec<_> = found.iter().map(|one| marked(pack, one)).collect();
        assert_eq!(marks, [wrong], "{found:#?}");
        assert!(codes.contains(&found[0]["code"].as_str().unwrap()), "{found:#?}");
    }
    packs.len()
}

#[test]
fn a_misspelt_name_is_found_in_every_key_that_can_hold_one() {
    let defined = EVERY_KEY.find("gold = {").unwrap();
    let uses = EVERY_KEY.match_indices("gold").skip(1).filter(|(at, _)| *at != defined);
    assert!(
        assert_each_is_found(uses.map(|(at, _)| (at, 4, "glod".into())), &["unknown-name"]) > 60
    );
}

#[test]
fn a_misspelt_key_is_found_in_every_section() {
    let keys = [
        "title",
        "status",
        "start",
        "params",
        "value",
        "exits",
        "needs",
        "door",
        "enter",
        "instead",
        "locals",
        "timer",
        "seconds",
        "verbs",
        "each",
        "weight",
        "words",
        "outcome",
        "when",
        "type",
        "once",
        "also_enter",
        "steady",
        "options",
    ];
    let is_key = |at: usize, key: &str| {
        EVERY_KEY[..at].ends_with([' ', '\n'])
            && [" =", "."].iter().any(|next| EVERY_KEY[at + key.len()..].starts_with(next))
    };
    let places = keys.iter().flat_map(|key| EVERY_KEY.match_indices(key));
    // A kind takes any key, as the name of a property.
    let kinds = EVERY_KEY.find("[kinds]").unwrap()..EVERY_KEY.find("[rooms.hall]").unwrap();
    let places = places.filter(|&(at, key)| is_key(at, key) && !kinds.contains(&at));
    let doubled = places.map(|(at, key)| (at, key.len(), format!("{}{key}", &key[..1])));
    assert!(assert_each_is_found(doubled, &["unknown-key"]) > 30);
}

#[test]
fn neither_a_pack_nor_a_file_name_sends_escape_codes() {
    let folder = Folder::new();
    let name = if cfg!(unix) { "a\u{1b}[2J\n.toml" } else { "a.toml" };
    folder.write(
        name,
        hall("\"\\u001b[2J\\n\" = 1\nexits.up = \"\u{9b}2J\u{202e}\"\nname = \"\u{1b}[2J\"\n"),
    );
    for format in ["human", "short", "json"] {
        let run = folder.run(&["check", name, "--format", format]);
        assert_eq!(run.status, 1);
        assert!(!run.out.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{:?}", run.out);
        assert!(
            format != "short" || run.out.lines().all(|line| line.contains(".toml:")),
            "{}",
            run.out
        );
    }
}

#[test]
fn a_plain_game_narrates_its_mistakes() {
    let folder = Folder::with_pack(&hall("[items.gold]\n"));
    let expected = "\
error defined-twice: `gold` is defined twice
In game.toml, line 8, column 8: defined again here.
The line reads: [items.gold]
In game.toml, line 6, column 1: first defined here.
The line reads: gold = { start = 0, label = \"Gold\" }
Help: stats, formulas, items and rooms share their ids: remove one, or rename it
";
    assert_eq!(folder.run(&["play", "game.toml", "--plain"]).err, expected);
}
