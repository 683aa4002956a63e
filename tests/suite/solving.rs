//! `tallow solve`, the searching warnings of `tallow check`, and `hint`.

use serde_json::{Value, json};

use crate::generated;
use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

fn solved(pack: &str, options: &[&str]) -> (i32, Value) {
    let run = Folder::with_pack(pack)
        .run(&[&["solve", "game.toml", "--format", "json"], options].concat());
    (run.status, run.json())
}

fn assert_odds(answers: &Value, exact: f64) {
    let odds = answers["win_probability"].as_f64().unwrap_or_else(|| panic!("{answers}"));
    assert!((odds - exact).abs() < 1e-11, "{odds} is not {exact}");
}

/// The last frame after typing a route into a new game.
fn replayed(folder: &Folder, pack: &str, route: &Value) -> Value {
    let strings = |key: &str| {
        route[key]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one.as_str().map_or(one.to_string(), str::to_owned))
            .collect::<Vec<_>>()
    };
    let rolls = strings("rolls").join(",");
    let arguments = ["play", pack, "--json", "--rolls", &rolls];
    let run = folder
        .pipe(&arguments[..if rolls.is_empty() { 3 } else { 5 }], strings("commands").join("\n"));
    serde_json::from_str(run.out.lines().last().unwrap()).unwrap()
}

fn game(rest: &str) -> String {
    format!(
        "pack = {{ format = 1, title = \"T\", start = \"a\" }}\nendings.won.outcome = \"win\"\n{rest}"
    )
}

fn last_commands(answers: &Value) -> Vec<&str> {
    answers["dead_ends"]
        .as_array()
        .unwrap()
        .iter()
        .map(|dead_end| dead_end["after"].as_str().unwrap())
        .collect()
}

#[test]
fn the_ferry_is_won_36_times_in_127() {
    let (status, answers) = solved(FERRY, &[]);
    assert_odds(&answers, 36.0 / 127.0);
    assert_eq!(status, 0);
    assert_eq!(answers["endings"], json!({"aboard": true, "stranded": true}));
    assert_eq!(
        answers["walkthrough"],
        json!({"commands": ["bold", "bold"], "rolls": [1, 1], "shortest": true})
    );
    assert_eq!(answers["dead_end_free"], true);
}

#[test]
fn the_lighthouse_takes_ten_actions_and_the_oil_is_its_dead_end() {
    let (_, answers) = solved(LIGHTHOUSE, &[]);
    assert_eq!(answers["walkthrough"]["commands"].as_array().unwrap().len(), 10);
    assert_eq!(answers["walkthrough"]["shortest"], true);
    assert_eq!(last_commands(&answers), ["drink oil can"]);
    assert_eq!(
        replayed(&Folder::with_pack(LIGHTHOUSE), "game.toml", &answers["walkthrough"])["ending"]["id"],
        "saved"
    );
}

#[test]
fn spooky_camping_has_its_known_odds() {
    let folder = Folder::new();
    let answers =
        folder.run(&["solve", "spooky-camping", "--format", "json", "--timeout", "3000"]).json();
    assert_odds(&answers, 0.933_645_306_856);
    assert_eq!((&answers["dead_end_free"], &answers["unknown"]), (&json!(true), &json!([])));
    for (ending, route) in answers["routes"].as_object().unwrap() {
        assert_eq!(replayed(&folder, "spooky-camping", route)["ending"]["id"], **ending);
    }
}

#[test]
fn the_mansion_is_winnable_and_free_of_dead_ends() {
    let answers = Folder::new()
        .run(&[
            "solve",
            "haunted-mansion",
            "--format",
            "json",
            "--only",
            "dead-ends",
            "--timeout",
            "3000",
        ])
        .json();
    assert_eq!((&answers["winnable"], &answers["dead_end_free"]), (&json!(true), &json!(true)));
}

#[test]
fn a_hunt_is_fully_answered() {
    let (_, answers) = solved(&generated::hunt(9, 6), &[]);
    assert_eq!((&answers["unknown"], &answers["dead_end_free"]), (&json!([]), &json!(true)));
    // The top two rows hold the items: five moves through them, one to the far corner, six takes.
    assert_eq!(answers["walkthrough"]["commands"].as_array().unwrap().len(), 12);
}

#[test]
fn a_large_map_gets_a_walkthrough_or_a_proof_that_there_is_none() {
    let (status, answers) = solved(&generated::locked_maze(300, false), &["--only", "winnable"]);
    assert_eq!((status, &answers["winnable"]), (0, &json!(true)));
    let (status, answers) = solved(&generated::locked_maze(300, true), &[]);
    assert_eq!((status, &answers["winnable"]), (1, &json!(false)));
    let first = &answers["why"]["obstacles"][0]["message"];
    assert_eq!(
        first,
        "the way to `room160` needs `key15`, but it lies in `room161`, which is never entered"
    );
}

#[test]
fn an_unwinnable_game_is_explained_in_the_authors_terms() {
    let (status, answers) = solved(
        &edit(
            LIGHTHOUSE,
            "[items.brass_key]\nat = \"porch\"",
            "[items.brass_key]\nat = \"stairs\"",
        ),
        &[],
    );
    assert_eq!(
        (status, &answers["win_probability"], &answers["walkthrough"]),
        (1, &json!(0.0), &Value::Null)
    );
    assert_eq!(answers["why"]["rooms_never_entered"], json!(["stairs", "lamp_room"]));
    assert_eq!(answers["why"]["items_never_held"], json!(["brass_key"]));
    let (_, answers) =
        solved(&edit(LIGHTHOUSE, "count(supplies) == 2", "count(supplies) == 3"), &[]);
    let message = "this is never true when it is tested, so `saved` is never reached";
    assert_eq!(
        answers["why"]["obstacles"],
        json!([{"message": message, "file": "game.toml", "line": 68, "column": 11}])
    );
}

#[test]
fn a_game_without_a_winning_ending_is_not_at_fault() {
    let (status, answers) = solved(&edit(FERRY, "outcome = \"win\"", "outcome = \"neutral\""), &[]);
    assert_eq!((status, &answers["winnable"], &answers["why"]), (0, &json!(false), &Value::Null));
}

#[test]
fn a_game_that_is_won_only_by_putting_something_down_is_winnable() {
    let pack = generated::hunt(9, 6)
        .replace("count(items) == 6", "count(items) == 5 and not has(rope) and took")
        .replace(
            "[items.rope]",
            "[stats]\ntook = false\n[items.rope]\nafter.take.do = \"took = true\"",
        );
    let (_, answers) = solved(&pack, &[]);
    assert!(
        answers["walkthrough"]["commands"].as_array().unwrap().contains(&json!("drop rope")),
        "{answers}"
    );
    assert_eq!(answers["walkthrough"]["shortest"], true);
}

#[test]
fn leaving_a_key_behind_a_one_way_drop_is_a_dead_end() {
    let pit = "[rooms.pit]\nexits.up = { to = \"room8\", key = \"key\", one_way = true }\n[rooms.room4.exits]\ndown = { to = \"pit\", one_way = true, needs = \"took\" }\n";
    let hunt = generated::hunt(9, 6).replace(
        "[items.key]",
        "[stats]\ntook = false\n[items.key]\nafter.take.do = \"took = true\"",
    );
    let folder = Folder::with_pack(
        &hunt.replace("exits = { east = \"room5\", south = \"room7\" }", "exits.east = \"room5\""),
    );
    folder.write("pit.toml", pit);
    let answers = folder.run(&["solve", ".", "--format", "json"]).json();
    assert_eq!(answers["dead_end_free"], false);
    assert_eq!(last_commands(&answers), ["down"]);
    assert!(
        answers["dead_ends"][0]["commands"].as_array().unwrap().contains(&json!("drop key")),
        "{answers}"
    );
}

#[test]
fn a_fault_is_reported_with_its_commands() {
    let (_, answers) = solved(
        &game(
            "stats.n = 2\n[scenes.a.choices]\nless = { if = \"n > 0\", do = \"n -= 1\" }\nshare.do = \"if 4 / n == 4 { end won }\"",
        ),
        &[],
    );
    let fault = &answers["faults"][0];
    assert_eq!(
        (&fault["code"], &fault["commands"], &fault["line"]),
        (&json!("division-by-zero"), &json!(["less", "less", "share"]), &json!(6))
    );
}

#[test]
fn an_unbounded_game_gets_unknown_and_keeps_what_was_proved() {
    let pack = game(
        "stats.n = 0\nendings.far = { outcome = \"lose\", when = \"n % 7 == 0.5\" }\n[scenes.a.choices]\nmore.do = \"n += 1\"\nstop = { if = \"n == 3\", do = \"end won\" }",
    );
    let (status, answers) = solved(&pack, &["--max-states", "5000"]);
    assert_eq!(
        (status, &answers["winnable"], &answers["limit"]),
        (0, &json!(true), &json!("states"))
    );
    assert_eq!(
        (&answers["endings"]["far"], &answers["dead_end_free"]),
        (&Value::Null, &json!(false))
    );
    assert_eq!(answers["dead_ends"][0]["commands"], json!(["more", "more", "more", "more"]));
    assert_eq!(answers["unknown"], json!(["endings"]));
}

#[test]
fn a_long_random_walk_is_solved_exactly() {
    let walk = "stats.n = 300\nendings.out = { outcome = \"lose\", when = \"n == 0\" }\nscenes.a.choices.bet.do = \"if chance(1, 2) { n += 1 } else { n -= 1 }; if n == 1000 { end won }\"";
    assert_odds(&solved(&game(walk), &[]).1, 0.3);
}

#[test]
fn scenes_that_draw_without_waiting_still_get_their_odds() {
    let pack = game(
        "endings.lost.outcome = \"lose\"\nscenes.a.do = \"if chance(1, 2) { goto a } else if chance(1, 3) { end won } else { end lost }\"",
    );
    assert_odds(&solved(&pack, &[]).1, 1.0 / 3.0);
}

#[test]
fn every_number_in_range_and_every_compared_text_is_tried() {
    let pack = game(
        "scenes.a.ask = { type = \"number\", max = 500, do = \"if answer * answer == 1369 { goto b }\" }\n\
         scenes.b.ask = { type = \"text\", do = \"if answer == 'an echo' { end won }\" }",
    );
    assert_eq!(solved(&pack, &[]).1["walkthrough"]["commands"], json!(["37", "an echo"]));
}

#[test]
fn a_typed_number_that_is_calculated_with_is_never_called_impossible() {
    let pack = game(
        "rooms.a = {}\nverbs.dial = { words = [\"dial {number}\"], do = \"if number * 2 == 9134 { end won }\" }",
    );
    let (status, answers) = solved(&pack, &[]);
    assert_eq!(
        (status, &answers["winnable"], &answers["limit"]),
        (0, &Value::Null, &json!("branching"))
    );
}

#[test]
fn set_tries_a_number_without_editing_the_pack() {
    assert_odds(&solved(FERRY, &["--set", "dice.lose=0", "--only", "probability"]).1, 1.0);
    let run = Folder::with_pack(FERRY).run(&["solve", "game.toml", "--set", "conis=4"]);
    assert_eq!(
        (run.status, &*run.err),
        (
            2,
            "error: `conis` names no stat, formula, property or table row in this pack: did you mean `coins`?\n"
        )
    );
}

#[test]
fn check_warns_of_what_a_short_search_proves() {
    let short =
        |pack: &str| Folder::with_pack(pack).run(&["check", "game.toml", "--format", "short"]).out;
    assert_eq!(
        short(LIGHTHOUSE),
        "game.toml:62:17: warning[dead-end]: after `drink oil can` the game can no longer be won, but it goes on\n"
    );
    assert_eq!(
        short(&edit(
            LIGHTHOUSE,
            "[supplies.oil_can]",
            "[supplies.oil_can]\nallow = [\"dead-end\"]"
        )),
        ""
    );
    assert_eq!(
        short(&edit(LIGHTHOUSE, "count(supplies) == 2", "count(supplies) == 3")),
        "game.toml:68:11: warning[unwinnable]: this game cannot be won\n\
         game.toml:76:10: warning[unreachable-ending]: the ending `saved` is never reached\n"
    );
    let locked_in = short(&edit(
        LIGHTHOUSE,
        "[items.brass_key]\nat = \"porch\"",
        "[items.brass_key]\nat = \"stairs\"",
    ));
    assert!(
        locked_in.starts_with("game.toml:18:28: warning[unwinnable]: this game cannot be won\n"),
        "{locked_in}"
    );
}

fn replies(pack: &str, lines: &str) -> Vec<String> {
    let run = Folder::with_pack(pack).pipe(&["play", "game.toml", "--json", "--seed", "1"], lines);
    let text = |frame: &str| {
        serde_json::from_str::<Value>(frame).unwrap()["text"]
            .as_str()
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    run.out.lines().skip(1).map(text).collect()
}

#[test]
fn a_hint_is_first_a_nudge_and_then_outright() {
    let said = replies(LIGHTHOUSE, "take key\nhint\nhint\nopen crate\nhint");
    assert_eq!(
        said[1..3],
        ["Think about the crate. Ask again to be told outright.", "Try: open crate"]
    );
    assert_eq!(said[4], "Think about the lantern. Ask again to be told outright.");
}

#[test]
fn a_hint_says_how_many_turns_to_undo() {
    let said =
        replies(LIGHTHOUSE, "open crate. take lamp. d\ndrink oil\nu. e. z\nhint\nundo 4\nhint");
    assert_eq!(said[3], "The game can no longer be won. Undo 4 turns and it can.");
    assert!(said[5].ends_with("Ask again to be told outright."), "{said:?}");
}

#[test]
fn a_hint_gives_the_best_choice_and_its_odds_unless_the_author_turns_it_off() {
    let best = &replies(FERRY, "hint")[0];
    assert!(
        best.starts_with("Your best choice is ")
            && best.ends_with("With best play you win 28.3% of the time from here."),
        "{best}"
    );
    assert_eq!(
        replies(&edit(FERRY, "format = 1", "format = 1\nhints = false"), "hint"),
        ["This game gives no hints."]
    );
}

#[test]
fn a_list_that_only_text_reads_does_not_multiply_the_states() {
    let pack = game(
        "stats.log = []\n[scenes.a]\ntext = \"{log}\"\nchoices = { note.do = \"log += 1\", stop.do = \"end won\" }",
    );
    assert_eq!(solved(&pack, &[]).1["unknown"], json!([]));
}

#[test]
fn a_dead_end_points_at_its_exit_and_not_at_a_rule_that_ran_after() {
    let pack = game(
        "rooms.a.exits = { down = { to = \"pit\", one_way = true }, up.do = \"end won\" }\nrooms.pit = {}\neach_turn.drip = \"Drip.\"",
    );
    assert_eq!(solved(&pack, &[]).1["dead_ends"][0]["line"], 3);
}

#[test]
fn a_verb_that_a_question_for_text_allows_can_be_typed_there() {
    let pack = game(
        "items.pen.at = \"player\"\n[scenes.a]\nverbs = [\"equip\"]\nask = { type = \"text\", do = \"if equipped == pen { end won }\" }",
    );
    assert_eq!(solved(&pack, &[]).1["walkthrough"]["commands"], json!(["equip pen", "xxx"]));
}
