//! `tallow explain`, and every example that it shows.

use crate::support::Folder;

/// An example's heading, such as "Wrong, after typing `wait`:", and its pack.
fn examples(folder: &Folder, code: &str) -> [(String, String); 2] {
    let mut found: Vec<(String, String)> = Vec::new();
    for line in folder.run(&["explain", code]).out.lines() {
        if line.starts_with("Wrong") || line.starts_with("Right") {
            found.push((line.into(), String::new()));
        } else if let (Some((_, pack)), Some(line)) = (found.last_mut(), line.strip_prefix("    "))
        {
            pack.extend([line, "\n"]);
        }
    }
    found.try_into().unwrap_or_else(|found| panic!("{code} has {found:?}"))
}

fn codes_found(folder: &Folder) -> Vec<String> {
    let json = folder.run(&["check", "game.toml", "--format", "json"]).json();
    let all = json["diagnostics"].as_array().unwrap().iter();
    all.map(|one| one["code"].as_str().unwrap().to_owned()).collect()
}

fn listed(folder: &Folder) -> Vec<String> {
    let list = folder.run(&["explain"]).out;
    let rows = list.lines().filter(|line| line.starts_with("  "));
    rows.flat_map(str::split_whitespace).map(str::to_owned).collect()
}

#[test]
fn every_wrong_example_gives_its_code_and_every_right_one_gives_none() {
    let (folder, mut failures) = (Folder::new(), Vec::new());
    for code in listed(&folder) {
        let [(how, wrong), (_, right)] = examples(&folder, &code);
        let typed = how.split('`').nth(1);
        if how.contains("Windows-1252") {
            folder.write("game.toml", wrong.chars().map(|c| c as u8).collect::<Vec<_>>());
        } else {
            folder.write("game.toml", wrong);
        }
        let found = codes_found(&folder);
        let played = |typed: &str| folder.pipe(&["play", "game.toml"], format!("{typed}\n")).err;
        let fault = typed.map(played).filter(|shown| shown.starts_with(&format!("error[{code}]")));
        if fault.is_none() && !found.contains(&code) {
            failures.push(format!("the wrong example of {code} gives {found:?}"));
        }
        folder.write("game.toml", right);
        let found = codes_found(&folder);
        if !found.is_empty() || typed.is_some_and(|typed| !played(typed).is_empty()) {
            failures.push(format!("the right example of {code} gives {found:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn the_manual_explains_each_code_once() {
    let manual = include_str!("../../docs/diagnostics.md");
    let mut explained: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    let mut codes = listed(&Folder::new());
    explained.sort_unstable();
    codes.sort_unstable();
    assert_eq!(explained, codes);
}

#[test]
fn a_code_can_be_pasted_with_its_brackets() {
    let expected = r#"error[single-equals]

One `=` sets a value. Two compare.

Wrong:

    [pack]
    format = 1
    title = "The Hall"
    start = "hall"

    [stats]
    gold = 0

    [rooms.hall]
    dark = "gold = 0"

Right:

    [pack]
    format = 1
    title = "The Hall"
    start = "hall"

    [stats]
    gold = 0

    [rooms.hall]
    dark = "gold == 0"
"#;
    assert_eq!(Folder::new().run(&["explain", "error[single-equals]:"]).out, expected);
}

#[test]
fn an_unknown_code_gets_a_suggestion() {
    let run = Folder::new().run(&["explain", "unkown-room"]);
    let expected = "error: there is no code called `unkown-room`. Did you mean `unknown-room`? `tallow explain` lists them all.\n";
    assert_eq!((run.status, &*run.out, &*run.err), (2, "", expected));
}
