//! The solver on full-sized games: those in `tests/games`, generated treasure hunts, and the packs
//! in the folder that `TALLOW_OUTSIDE_GAMES` names.

use std::io::{BufRead as _, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::measure::{Bench, TALLOW, Timing, row};
use crate::treasure_hunts::treasure_hunt;

const OWN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games");

/// Runs the rows whose names have `filter` in them.
pub fn run(bench: &Bench, filter: &str) {
    let games = Games { bench, filter };
    for (name, limit) in [("hunt", None), ("hunt, carrying 7 at most", Some(7))] {
        bench.write("hunt.toml", &treasure_hunt(1, limit));
        games.win(&format!("{name}: 100 rooms, 20 treasures"), "hunt.toml");
    }
    for name in ["cave", "hammurabi"] {
        games.win(name, &games.without_tests(&Path::new(OWN).join(name)));
    }
    games.endings("wumpus");
    games.outside();
    games.win("cave, with its transcript", &format!("{OWN}/cave"));
    games.dead_ends();
    games.hints();
}

struct Games<'a> {
    bench: &'a Bench,
    filter: &'a str,
}

impl Games<'_> {
    /// Copies a pack into the bench's folder, and gives its path there.
    fn without_tests(&self, pack: &Path) -> String {
        let name = Path::new("games").join(pack.file_name().unwrap());
        copy(pack, &self.bench.0.path().join(&name));
        name.to_str().unwrap().into()
    }

    fn solve(&self, work: &str, pack: &str, question: &str) -> Option<(Timing, Value)> {
        work.contains(self.filter).then(|| {
            let arguments =
                ["solve", pack, "--only", question, "--format", "json", "--timeout", "60"];
            let timing = self.bench.tallow(1, &arguments, "");
            let answers = serde_json::from_str(&timing.output).unwrap_or_default();
            (timing, answers)
        })
    }

    /// Says whether it was won, unless it was left out.
    fn win(&self, name: &str, pack: &str) -> Option<bool> {
        let work = format!("win {name}");
        let (timing, answers) = self.solve(&work, pack, "winnable")?;
        let outcome = match answers["winnable"].as_bool() {
            Some(true) => {
                format!("won in {} commands", length(&answers["walkthrough"]["commands"]))
            }
            Some(false) => "proved unwinnable".into(),
            None if answers.is_null() => "no answer: it did not load, or the solver failed".into(),
            None => format!("unknown, limit {}", answers["limit"]),
        };
        row(&work, format!("{timing}; {outcome}"));
        Some(answers["winnable"] == true)
    }

    fn endings(&self, name: &str) {
        let (work, pack) =
            (format!("endings of {name}"), self.without_tests(&Path::new(OWN).join(name)));
        let Some((timing, answers)) = self.solve(&work, &pack, "endings") else { return };
        let endings =
            answers["endings"].as_object().unwrap().iter().map(|(id, is_reached)| match is_reached
                .as_bool()
            {
                Some(true) => format!("{id} in {}", length(&answers["routes"][id]["commands"])),
                Some(false) => format!("{id} never"),
                None => format!("{id} unknown"),
            });
        row(&work, format!("{timing}; {}", endings.collect::<Vec<_>>().join(", ")));
    }

    fn outside(&self) {
        let Some(folder) = std::env::var_os("TALLOW_OUTSIDE_GAMES").filter(|it| !it.is_empty())
        else {
            return row("win the outside games", "skipped: TALLOW_OUTSIDE_GAMES is not set");
        };
        let entries = std::fs::read_dir(folder).expect("TALLOW_OUTSIDE_GAMES must name a folder");
        let mut packs: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        packs.retain(|path| path.is_dir() || path.extension().is_some_and(|it| it == "toml"));
        packs.sort();
        let win = |pack: &PathBuf| {
            self.win(
                &format!("outside game {}", pack.file_stem()?.display()),
                &self.without_tests(pack),
            )
        };
        let tried: Vec<_> = packs.iter().filter_map(win).collect();
        if !tried.is_empty() {
            row(
                "  Won",
                format!("{} of {}", tried.iter().filter(|&&won| won).count(), tried.len()),
            );
        }
    }

    fn dead_ends(&self) {
        let work = "dead ends of cave, with its transcript";
        if let Some((timing, answers)) = self.solve(work, &format!("{OWN}/cave"), "dead-ends") {
            row(work, format!("{timing}; {} causes", length(&answers["dead_ends"])));
        }
    }

    /// Plays the transcript, and asks for a hint before each of its commands.
    fn hints(&self) {
        let work = "hints along the transcript of cave";
        if !work.contains(self.filter) {
            return;
        }
        let transcript = std::fs::read_to_string(format!("{OWN}/cave/tests/win.txt")).unwrap();
        let seed = transcript.lines().find_map(|line| line.strip_prefix("@seed ")).unwrap();
        let mut player = Command::new(TALLOW)
            .args(["play", &format!("{OWN}/cave"), "--seed", seed, "--json"])
            .current_dir(self.bench.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = player.stdin.take().unwrap();
        let mut output = BufReader::new(player.stdout.take().unwrap()).lines();
        output.next();
        let mut answer = |line: &str| {
            writeln!(input, "{line}").unwrap();
            output.next().expect("the game answers each line").unwrap()
        };
        let (mut times, mut failures) = (Vec::new(), 0);
        for command in transcript.lines().filter_map(|line| line.strip_prefix("> ")) {
            let started = Instant::now();
            let reply = answer("hint");
            times.push(started.elapsed().as_secs_f64());
            failures +=
                usize::from(reply.contains("couldn't work out") || reply.contains("no longer"));
            answer(command);
        }
        drop(input);
        player.wait().unwrap();
        times.sort_by(f64::total_cmp);
        let (count, median, slowest) =
            (times.len(), times[times.len() / 2], times[times.len() - 1]);
        let given = count - failures;
        row(
            work,
            format!("median {median:.2} s, slowest {slowest:.2} s; {given} of {count} given"),
        );
    }
}

fn length(list: &Value) -> usize {
    list.as_array().map_or(0, Vec::len)
}

/// Copies a file, or a folder but for any `tests` in it.
fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        std::fs::create_dir_all(to.parent().unwrap()).unwrap();
        return std::fs::write(to, std::fs::read(from).unwrap()).unwrap();
    }
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.file_name() != "tests" {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    }
}
