//! The share of what real players type that is understood, by Tallow and by Inform 6's library.
//!
//! `TALLOW_PHRASINGS` names a table with the columns `phrasing`, `typed` and `estimated`. In a
//! phrasing, `X` and `Y` stand for things, `T` for a topic and `DIR` for a compass point.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::measure::{Bench, TALLOW, baseline_binary, find, row};

const MOVES: [&str; 5] = ["DIR", "up", "down", "in", "out"];

/// A phrasing is understood if it is with any of these as `X` and `Y`, as some verbs need a person.
const THINGS: [[&str; 2]; 3] = [["pebble", "crate"], ["guard", "pebble"], ["coin", "guard"]];

const PACK: &str = r#"
pack = { format = 1, title = "Room", start = "hall" }
rooms.hall = { exits.north = "yard" }
rooms.yard = {}
items.coin = { at = "player" }
items.acorn = { at = "player" }
items.feather = { at = "hall" }
items.pebble = { at = "crate" }
items.crate = { at = "hall", container = true, fixed = true }
items.guard = { at = "hall", fixed = true }
messages.read_as = "GUESSED {words}"
messages.what = "UNREAD"
messages.where = "UNREAD"
"#;

const STORY: &str = r#"
Constant Story "Room"; Constant Headline "^";
Include "Parser"; Include "VerbLib";
Object hall "Hall" with description "", n_to yard has light;
Object yard "Yard" with description "", s_to hall has light;
Object coin "coin" with name 'coin';
Object acorn "acorn" with name 'acorn';
Object feather "feather" hall with name 'feather';
Object crate "crate" hall with name 'crate' has container open static;
Object pebble "pebble" crate with name 'pebble';
Object guard "guard" hall with name 'guard' has animate;
[ Initialise; location = hall; move coin to player; move acorn to player; ];
[ ParserError; print "UNREAD^"; rtrue; ];
Include "Grammar";
"#;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Unread,
    Understood,
    /// It was taken for a slip, and carried out as some other line.
    Guessed,
}

/// Each phrasing that is no move, with its estimated count.
fn table(path: &Path) -> Vec<(String, u32)> {
    let text = std::fs::read_to_string(path).expect("TALLOW_PHRASINGS must name a text file");
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| {
        let cells: Vec<_> = line.split('\t').collect();
        let count = cells.get(2).and_then(|count| count.parse().ok());
        (cells[0].to_owned(), count.unwrap_or_else(|| panic!("no estimate in {line:?}")))
    });
    rows.filter(|(phrasing, count)| *count > 0 && !MOVES.contains(&&**phrasing)).collect()
}

fn lines(phrasing: &str) -> Vec<String> {
    let line = |[x, y]: [&str; 2]| {
        let words = phrasing.split(' ').map(|word| match word {
            "X" => x,
            "Y" => y,
            "T" => "weather",
            "DIR" => "north",
            word => word,
        });
        words.collect::<Vec<_>>().join(" ")
    };
    let mut lines = THINGS.map(line).to_vec();
    lines.dedup();
    lines
}

/// What a new game prints for a line. A `look` comes first, for `again` to repeat.
fn play(bench: &Bench, program: &Path, arguments: &[&str], line: &str, last: &str) -> String {
    let mut child = Command::new(program)
        .args(arguments)
        .current_dir(bench.0.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(format!("look\n{line}\n{last}").as_bytes()).unwrap();
    String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout).into_owned()
}

fn tallow(bench: &Bench, program: &Path, line: &str) -> Reading {
    let output = play(bench, program, &["play", "room.toml", "--json"], line, "");
    let frame: serde_json::Value = serde_json::from_str(output.lines().nth(2).unwrap()).unwrap();
    match frame["text"].as_str().unwrap() {
        text if text.contains("GUESSED") => Reading::Guessed,
        text if text.contains("UNREAD") || frame["understood"] == false => Reading::Unread,
        _ => Reading::Understood,
    }
}

fn inform(bench: &Bench, frotz: &Path, line: &str) -> Reading {
    // The answer is for the lines that ask whether the player is sure.
    let last = if ["restart", "quit"].contains(&line) { "no\n" } else { "" };
    let output = play(bench, frotz, &["-m", "-p", "-q", "room.z5"], line, last);
    assert!(output.contains("crate"), "the story did not run: {output}");
    let is_unread = output.contains("UNREAD") || output.contains(" do you want to ");
    if is_unread { Reading::Unread } else { Reading::Understood }
}

fn measure(name: &str, table: &[(String, u32)], read: impl Fn(&str) -> Reading) {
    let reading = |phrasing: &str| lines(phrasing).iter().map(|line| read(line)).max();
    let readings: Vec<_> = table.iter().map(|(phrasing, _)| reading(phrasing)).collect();
    let rows = |wanted| table.iter().zip(&readings).filter(move |(_, it)| **it == Some(wanted));
    let total: u32 = table.iter().map(|(_, count)| count).sum();
    let share = |wanted| {
        f64::from(rows(wanted).map(|((_, count), _)| count).sum::<u32>()) * 100.0 / f64::from(total)
    };
    let first = |wanted| {
        let phrasings = rows(wanted).take(12).map(|((phrasing, _), _)| phrasing.as_str());
        phrasings.collect::<Vec<_>>().join(", ")
    };
    row(name, format!("{:.1}% understood", share(Reading::Understood)));
    row("  Commonest that are not", first(Reading::Unread));
    let guessed = rows(Reading::Guessed).count();
    row("  Carried out as another line", format!("{guessed} {}", first(Reading::Guessed)));
}

pub fn run(bench: &Bench) {
    const NAME: &str = "Players' phrasings, but for moves";
    let named = std::env::var_os("TALLOW_PHRASINGS").filter(|path| !path.is_empty());
    let Some(table) = named.map(|path| table(Path::new(&path))) else {
        return row(NAME, "skipped: TALLOW_PHRASINGS is not set");
    };
    bench.write("room.toml", PACK);
    measure(NAME, &table, |line| tallow(bench, &PathBuf::from(TALLOW), line));
    if let Some(baseline) = baseline_binary() {
        measure("Baseline", &table, |line| tallow(bench, &baseline, line));
    }
    let Some((compiler, frotz)) = find("inform6").zip(find("dfrotz")) else {
        return row("Inform 6's library", "skipped: not installed");
    };
    bench.write("room.inf", STORY);
    bench.time(1, &compiler, &["-v5", "-~S", "room.inf", "room.z5"], "");
    measure("Inform 6's library", &table, |line| inform(bench, &frotz, line));
}
