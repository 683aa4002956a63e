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
fn best_play_takes_a_shortest_way_to_a_win() {
    let mansion = ["simulate", "haunted-mansion", "--policy", "best", "--games", "3"];
    let shown = Folder::new().run(&mansion).out;
    assert!(shown.contains("Length       27 to 27 actions"), "{shown}");
}

#[test]
fn best_play_takes_no_detour_and_no_long_shot() {
    let pack = r#"
[pack]
format = 1
id = "road"
title = "Road"
start = "camp"

[stats]
miles = 0
day = { start = 0, max = 5 }
has_eaten = false

[scenes.camp.choices]
eat = { text = "Eat", if = "not has_eaten", do = "has_eaten = true" }
wish = { text = "Wish", do = "if chance(1, 1000) { end home }" }
stroll = { text = "Stroll", if = "day < 5", do = "day += 1; miles += 2; if miles >= 9 { end home }" }
march = { text = "March", if = "day < 5", do = "day += 1; miles += 3; if miles >= 9 { end home }" }

[endings.home]
outcome = "win"
text = "Home."
"#;
    let best = ["simulate", "game.toml", "--policy", "best", "--games", "50"];
    let shown = Folder::with_pack(pack).run(&best).out;
    assert!(shown.contains("Length       3 to 3 actions"), "{shown}");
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

const HEAD: &str = "pack = { format = 1, title = 'T', start = 'a' }\nendings.won.outcome = 'win'\nstats = { n = 7 }\n";

#[test]
fn there_is_no_rate_for_games_that_could_not_be_played() {
    let dial =
        "verbs.dial = { words = ['dial {number}'], do = 'if number * 2 != 14 { fail }; end won' }";
    for rest in [
        "scenes.a.ask = { type = 'text', needs = \"'{answer}{n}' == 'b7'\", do = 'end won' }",
        "scenes.a.ask = { type = 'number', max = 900000, needs = 'answer * 2 == 999998', do = 'end won' }",
        &format!("{dial}\nscenes.a = {{ verbs = ['dial'], choices.no.if = 'n == 0' }}"),
        &format!("{dial}\nrooms.a = {{}}"),
    ] {
        let pack = format!("{HEAD}{rest}");
        let found = figures(&pack, &["--games", "2"]);
        let fields = ["unplayed", "unfinished", "win_rate", "win_rate_interval"];
        assert_eq!(json!(fields.map(|field| &found[field])), json!([2, 0, null, null]), "{rest}");
        assert_eq!(found["unplayed_at"][0]["line"], 4);
        let folder = Folder::with_pack(&pack);
        let shown = folder.run(&["simulate", "game.toml", "--games", "2"]).out;
        assert!(shown.contains("game.toml:4:") && !shown.contains('%'), "{shown}");
        let page = folder.run(&["report", "game.toml", "--games", "2", "--timeout", "8"]).out;
        assert!(page.contains("could not be played") && !page.contains("at 95%"), "{rest}");
    }
}

#[test]
fn a_game_that_no_answer_could_go_on_with_is_unfinished() {
    for rest in [
        "scenes.a.ask = { type = 'text', needs = 'n == 0', do = 'end won' }",
        "scenes.a.ask = { type = 'text', needs = \"answer == 'b' and n == 0\", do = 'end won' }",
        "scenes.a.ask = { type = 'number', max = 5, needs = 'answer == n', do = 'end won' }",
        "scenes.a.choices.only.once = true",
    ] {
        let found = figures(&format!("{HEAD}{rest}"), &["--games", "2"]);
        let counts = json!([found["unplayed"], found["unfinished"], found["win_rate"]]);
        assert_eq!(counts, json!([0, 2, 0.0]), "{rest}");
    }
}
