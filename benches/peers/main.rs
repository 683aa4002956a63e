//! Tallow beside its peers, in one run: `cargo bench`. A peer that is not installed is skipped
//! with a note. `cargo bench -- WORD` runs one part: `play`, `check`, `lsp`, `simulate`, `solve`,
//! `phrasings` or `games`. After `games`, a second word picks the rows that have it in their names.
//! `TALLOW_BASELINE` names another `tallow` binary to measure beside this one.

mod editing;
#[path = "../../tests/suite/editor.rs"]
mod editor;
mod games;
#[path = "../../tests/suite/generated.rs"]
mod generated;
mod measure;
mod phrasings;
mod rivals;
#[path = "../../tests/suite/treasure_hunts.rs"]
mod treasure_hunts;

use measure::{Bench, Timing, row};

fn peer<T>(work: &str, measured: Option<T>, figure: impl FnOnce(T) -> String) {
    row(work, measured.map_or_else(|| "skipped: not installed".into(), figure));
}

/// The same work by the binary that `TALLOW_BASELINE` names.
fn baseline(ours: &Timing, theirs: Option<Timing>) {
    if let Some(theirs) = theirs {
        // A binary that refuses the work would look fast.
        assert!(!theirs.output.is_empty(), "the baseline printed nothing");
        let ratio = ours.seconds / theirs.seconds;
        row("  Baseline", format!("{theirs}; this build takes {ratio:.2} times as long"));
    }
}

fn repeated(commands: [&str; 6], times: usize) -> String {
    (commands.join("\n") + "\n").repeat(times)
}

fn play(bench: &Bench) {
    let (start, theirs) = bench.tallow_and_baseline(101, &[], "");
    row("Start and quit, Spooky Camping", &start);
    baseline(&start, theirs);
    peer("  Open Adventure", rivals::adventure(bench, 101, ""), |theirs| {
        format!("{theirs}; Tallow takes {:.2} times as long", start.seconds / theirs.seconds)
    });

    let round = ["look", "take lamp", "east", "inventory", "west", "drop lamp"];
    let piped = |pack, rounds| {
        let timing = bench.tallow(5, &["play", pack], &repeated(round, rounds));
        assert_eq!(timing.output.matches("Taken.").count(), rounds);
        timing.seconds
    };
    let (timing, theirs) =
        bench.tallow_and_baseline(11, &["play", "8.toml"], &repeated(round, 4_000));
    assert_eq!(timing.output.matches("Taken.").count(), 4_000);
    let ours = 24_000.0 / timing.seconds;
    row("24,000 piped commands in 8 rooms", format!("{timing}, {ours:.0} a second"));
    baseline(&timing, theirs);
    let against = |theirs: Timing| {
        format!(
            "{:.0} a second; Tallow is {:.1} times as fast",
            24_000.0 / theirs.seconds,
            ours * theirs.seconds / 24_000.0
        )
    };
    let in_the_building = "in\n".to_owned()
        + &repeated(["look", "take keys", "out", "inventory", "in", "drop keys"], 4_000);
    peer("  Open Adventure", rivals::adventure(bench, 5, &in_the_building), against);
    peer("  Inform 6 under dfrotz", rivals::frotz(bench, &repeated(round, 4_000)), against);

    // The difference between a long run and a short one leaves out the time to load.
    let [small, large] = ["8.toml", "10000.toml"]
        .map(|pack| (piped(pack, 50_100) - piped(pack, 100)) / 300_000.0 * 1e6);
    row("One command in 8 rooms", format!("{small:.2} µs"));
    row(
        "One command in 10,000 rooms with 1,000 items",
        format!("{large:.2} µs, {:.2} times as much", large / small),
    );
}

fn check(bench: &Bench) {
    let [small, large] =
        ["1000.toml", "10000.toml"].map(|pack| bench.tallow(11, &["check", pack], ""));
    assert!(!large.output.contains("error["), "{}", large.output);
    row("check, 1,000 rooms", &small);
    row(
        "check, 10,000 rooms",
        format!("{large}, {:.1} times as long", large.seconds / small.seconds),
    );
    peer("  Inform 6 compiles it", rivals::inform_compile(bench), |theirs| {
        format!("{theirs}; Tallow takes {:.2} times as long", large.seconds / theirs.seconds)
    });
    for game in ["spooky-camping", "haunted-mansion", "snake"] {
        row(&format!("check {game}"), bench.tallow(5, &["check", game], ""));
    }
}

fn json(timing: &Timing) -> serde_json::Value {
    serde_json::from_str(&timing.output).unwrap()
}

fn simulate(bench: &Bench) {
    let (timing, theirs) = bench.tallow_and_baseline(
        3,
        &[
            "simulate",
            "spooky-camping",
            "--games",
            "500000",
            "--threads",
            "1",
            "--seed",
            "1",
            "--format",
            "json",
        ],
        "",
    );
    let ours = json(&timing)["steps"].as_f64().unwrap() / timing.seconds;
    row("simulate spooky-camping, one thread", format!("{timing}, {ours:.0} steps a second"));
    baseline(&timing, theirs);
    peer("  inkjs, which also renders text", rivals::inkjs(bench), |theirs| {
        format!("{theirs:.0} choices a second; Tallow is {:.0} times as fast", ours / theirs)
    });
}

fn solve(bench: &Bench) {
    bench.write("hunt.toml", &generated::hunt(12, 8));
    bench.write("locks.toml", &generated::locked_maze(1_000, false));
    bench.write("flawed.toml", &generated::locked_maze(1_000, true));
    let camping = |set| vec!["spooky-camping", "--set", set];
    let cases = [
        ("", vec!["spooky-camping"]),
        ("", camping("demogorgon.attack=30")),
        ("", camping("demogorgon.attack=17")),
        ("", camping("city=200")),
        ("", vec!["haunted-mansion"]),
        ("", vec!["snake"]),
        ("a hunt of 12 rooms and 8 items", vec!["hunt.toml"]),
        ("1,000 rooms with 100 locked doors", vec!["locks.toml"]),
        ("the same, with a key behind its own door", vec!["flawed.toml"]),
    ];
    for (name, arguments) in cases {
        let (timing, theirs) = bench.tallow_and_baseline(
            1,
            &[&["solve", "--format", "json"], &arguments[..]].concat(),
            "",
        );
        let answers = json(&timing);
        let name = if name.is_empty() { arguments.join(" ") } else { name.into() };
        row(
            &format!("solve {name}"),
            format!(
                "{timing}; odds {}, unknown {}",
                answers["win_probability"], answers["unknown"]
            ),
        );
        baseline(&timing, theirs);
    }
    peer("  Storm, on a model of Spooky Camping", rivals::storm(bench), |theirs| {
        theirs.to_string()
    });
}

fn main() {
    let bench = Bench(tempfile::tempdir().unwrap());
    for (rooms, items) in [(8, 6), (1_000, 100), (10_000, 1_000)] {
        bench.write(&format!("{rooms}.toml"), &generated::grid(rooms, items));
    }
    let mut words = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let only = words.next();
    for (name, part) in [
        ("play", play as fn(&Bench)),
        ("check", check),
        ("lsp", editing::run),
        ("simulate", simulate),
        ("solve", solve),
        ("phrasings", phrasings::run),
    ] {
        if only.as_ref().is_none_or(|only| only == name) {
            part(&bench);
        }
    }
    if only.is_none_or(|only| only == "games") {
        games::run(&bench, &words.next().unwrap_or_default());
    }
}
