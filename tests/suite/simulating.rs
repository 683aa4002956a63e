//! `tallow simulate`

use serde_json::{Value, json};

use crate::support::{FERRY, Folder, LIGHTHOUSE};

fn figures(pack: &str, options: &[&str]) -> Value {
    Folder::with_pack(pack)
        .run(&[&["simulate", "game.toml", "--format", "json", "--seed", "5"], options].concat())
        .json()
}

fn assert_covers(figures: &Value, exact: f64) {
    let [low, high] = [0, 1].map(|end| figures["win_rate_interval"][end].as_f64().unwrap());
    assert!(
        low <= exact && exact <= high && high - low < 0.03,
        "{exact} is not within {low} to {high}"
    );
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| figures(FERRY, &["--games", "3000", "--threads", threads]);
    let one = on("1");
    assert_eq!(one, on("3"));
    assert_eq!(one["wins"], one["endings"]["aboard"]);
    assert_eq!(one["wins"].as_u64().unwrap() + one["endings"]["stranded"].as_u64().unwrap(), 3000);
}

#[test]
fn best_play_agrees_with_the_exact_odds() {
    assert_covers(&figures(FERRY, &["--games", "20000", "--policy", "best"]), 36.0 / 127.0);
}

#[test]
fn best_play_never_circles() {
    let lighthouse = figures(LIGHTHOUSE, &["--games", "20", "--policy", "best"]);
    assert_eq!((&lighthouse["wins"], &lighthouse["unfinished"]), (&json!(20), &json!(0)));
    let short = [
        "simulate",
        "spooky-camping",
        "--set",
        "last_day=3",
        "--policy",
        "best",
        "--games",
        "20000",
        "--seed",
        "5",
        "--format",
        "json",
    ];
    let camping = Folder::new().run(&short).json();
    assert_eq!(camping["unfinished"], 0);
    assert_covers(&camping, camping["win_probability"].as_f64().unwrap());
}

#[test]
fn random_play_picks_evenly_among_what_is_not_free_or_refused() {
    let pack = r#"
        pack = { format = 1, title = "T", start = "a" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        [scenes.a.choices]
        win.do = "end won"
        lose.do = "end lost"
        also_lose.do = "end lost"
        barred = { needs = "false", do = "end won" }
        refused.do = "fail"
        idle = { free = true, do = "end won" }
    "#;
    let figures = figures(pack, &["--games", "20000"]);
    assert_covers(&figures, 1.0 / 3.0);
    assert_eq!(figures["steps"], 20000);
}

#[test]
fn a_game_that_never_ends_is_unfinished_after_ten_thousand_steps() {
    let figures = figures(
        "pack = { format = 1, title = \"T\", start = \"a\" }\nscenes.a.choices.on = {}",
        &["--games", "2"],
    );
    assert_eq!((&figures["unfinished"], &figures["steps"]), (&json!(2), &json!(20000)));
}

#[test]
fn each_ending_and_fault_comes_with_a_seed_that_replays_it() {
    let pack =
        FERRY.replace("say = \"A tie. Nobody pays.\"", "do = \"coins += 1 / (coins - 4) * 0\"");
    let (folder, figures) = (Folder::with_pack(&pack), figures(&pack, &["--games", "500"]));
    let last_frame = |replay: &Value| -> Value {
        let commands: Vec<_> = replay["commands"]
            .as_array()
            .unwrap()
            .iter()
            .map(|command| command.as_str().unwrap())
            .collect();
        let run = folder.pipe(
            &["play", "game.toml", "--json", "--seed", &replay["seed"].to_string()],
            commands.join("\n"),
        );
        serde_json::from_str(run.out.lines().last().unwrap()).unwrap()
    };
    for ending in ["aboard", "stranded"] {
        assert_eq!(last_frame(&figures["replays"][ending])["ending"]["id"], ending);
    }
    assert!(
        last_frame(&figures["faults"][0]["replay"])["fault"]
            .to_string()
            .contains("divides by zero")
    );
}
