//! Packs on which a verdict is easy to get wrong. Each file of `tests/packs/verdicts/` says what holds.

use serde_json::{Value, json};

use crate::support::{Folder, edit};

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("../packs/verdicts/", $name, ".toml"))
    };
}

struct Game(Folder);

impl Game {
    fn new(pack: &str) -> Self {
        Self(Folder::with_pack(pack))
    }

    fn json(&self, command: &str, options: &[&str]) -> Value {
        self.0.run(&[&[command, "game.toml", "--format", "json"], options].concat()).json()
    }

    /// The last frame after some typed lines.
    fn play(&self, lines: &[&str], rolls: &str) -> Value {
        let mut arguments = vec!["play", "game.toml", "--json", "--seed", "0"];
        arguments.extend(["--rolls", rolls].iter().filter(|_| !rolls.is_empty()));
        let run = self.0.pipe(&arguments, lines.join("\n"));
        serde_json::from_str(run.out.lines().last().unwrap_or_else(|| panic!("{run:?}"))).unwrap()
    }

    fn says(&self, lines: &[&str], rolls: &str) -> String {
        self.play(lines, rolls)["text"].as_str().unwrap().to_owned()
    }

    fn replay(&self, route: &Value) -> Value {
        let rolls: Vec<_> =
            route["rolls"].as_array().unwrap().iter().map(Value::to_string).collect();
        self.play(&commands(route), &rolls.join(","))
    }

    /// The solver's answers, once every route in them has been played.
    fn solve(&self, options: &[&str]) -> Value {
        let verdict = self.json("solve", options);
        if verdict["winnable"] == true {
            assert_eq!(
                self.replay(&verdict["walkthrough"])["ending"]["outcome"],
                "win",
                "{verdict}"
            );
        }
        for (id, reachable) in verdict["endings"].as_object().unwrap() {
            if reachable == true {
                assert_eq!(self.replay(&verdict["routes"][id])["ending"]["id"], **id, "{verdict}");
            }
        }
        for dead_end in verdict["dead_ends"].as_array().unwrap() {
            let frame = self.replay(dead_end);
            assert!(frame["understood"] == true && frame["ending"].is_null(), "{verdict}");
        }
        for fault in verdict["faults"].as_array().unwrap() {
            let is_in_opening = commands(fault).is_empty();
            assert!(is_in_opening || self.replay(fault)["fault"].is_string(), "{verdict}");
        }
        verdict
    }

    /// Whether `check` gives this code.
    fn warns_of(&self, code: &str) -> bool {
        let found = self.json("check", &[]);
        found["diagnostics"].as_array().unwrap().iter().any(|one| one["code"] == code)
    }

    fn simulate(&self) -> Value {
        self.json("simulate", &["--games", "20", "--seed", "1"])
    }

    fn report(&self, options: &[&str]) -> String {
        self.0.run(&[&["report", "game.toml", "--games", "20"], options].concat()).out
    }
}

fn commands(route: &Value) -> Vec<&str> {
    route["commands"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect()
}

const LOST: &str = "can no longer be won";
const REPORTED_WINNABLE: &str = r#"Can it be won?</dt><dd><b class="good">Yes"#;

/// These lines win, and nothing says that the game cannot be won.
#[track_caller]
fn assert_won_by(pack: &str, lines: &[&str]) {
    let game = Game::new(pack);
    assert_eq!(game.play(lines, "")["ending"]["outcome"], "win");
    let verdict = game.solve(&[]);
    assert_eq!(verdict["winnable"], true, "{verdict}");
    assert!(!game.warns_of("unwinnable") && !game.warns_of("unreachable-ending"));
    let hint = game.says(&[&lines[..lines.len() - 1], &["hint"]].concat(), "");
    assert!(!hint.contains(LOST), "{hint}");
}

/// The game can be won, but not after this line, and `solve`, `check` and `hint` all know it.
#[track_caller]
fn assert_lost_by(pack: &str, line: &str) -> (Game, Value) {
    let game = Game::new(pack);
    let verdict = game.solve(&[]);
    assert!(verdict["winnable"] == true && verdict["dead_end_free"] == false, "{verdict}");
    assert!(verdict["dead_ends"][0].is_object(), "{verdict}");
    assert!(game.warns_of("dead-end"));
    let hint = game.says(&[line, "hint"], "");
    assert!(hint.contains(LOST), "{hint}");
    (game, verdict)
}

#[test]
fn check_is_not_silent_about_a_search_that_was_cut_short() {
    let game = Game::new(case!("check-is-silent"));
    assert!(game.warns_of("search-incomplete") || game.warns_of("dead-end"));
    assert_eq!(game.solve(&["--only", "dead-ends"])["dead_end_free"], false);
}

#[test]
fn an_empty_topic_is_tried() {
    assert_won_by(case!("empty-topic"), &["chant \"\""]);
}

#[test]
fn a_rooms_rule_follows_an_items_rule_that_asks_where_the_player_is() {
    let pack = r#"
        pack = { format = 1, title = "Bell", start = "hall" }
        endings.won.outcome = "win"
        rooms.hall.exits.north = "shrine"
        rooms.shrine.instead.touch.do = "end won"
        items.bell = { at = "player", instead.touch = { if = "here != shrine", do = "fail" } }
        "#;
    for timing in ["instead", "before"] {
        assert_won_by(&pack.replace("instead", timing), &["north", "touch bell"]);
    }
}

#[test]
fn a_loop_over_nothing_tells_nothing_of_where_the_player_is() {
    let pack = r#"
        pack = { format = 1, title = "Altar", start = "hall" }
        endings.won.outcome = "win"
        rooms = { hall.exits.north = "shrine", shrine = {} }
        items.coin.at = "shrine"
        [verbs.pray]
        words = ["pray"]
        do = "for x in carried { if here != shrine { fail }; remove x }; if here == hall { end won }"
        "#;
    assert_won_by(pack, &["pray"]);
}

/// It has too many states for the first look, and is won if most of its days are good ones.
const TRAIL: &str = r#"
    pack = { format = 1, title = "Trail", start = "dawn" }
    stats = { miles = 0, today = 1, best = 0, day = { start = 0, max = 101 } }
    endings = { won.outcome = "win", lost.outcome = "lose" }
    scenes.dawn.choices.walk.do = "day += 1; today = random(1, 2); goto dusk"
    scenes.dusk.choices.sleep.do = "miles += today; today = 1; if day == 101 { goto city }; goto dawn"
    scenes.city.choices.knock.do = "if miles >= 152 { end won }; end lost"
    "#;

#[track_caller]
fn assert_even_odds(pack: &str) {
    let verdict = Game::new(pack).json("solve", &["--only", "probability"]);
    assert!((verdict["win_probability"].as_f64().unwrap() - 0.5).abs() < 1e-9, "{verdict}");
}

#[test]
fn a_total_overflows_in_no_search_if_it_does_not_in_play() {
    for first in ["say '{miles * 10} points.'", "for x in 1..5 { best += miles }"] {
        assert_even_odds(&edit(TRAIL, "if miles", &format!("{first}; if miles")));
    }
}

#[test]
fn a_days_miles_are_zero_in_no_search_if_they_never_are_in_play() {
    let first = "say '{60 / today} minutes a mile.'";
    assert_even_odds(&edit(TRAIL, "miles += today", &format!("{first}; miles += today")));
}

#[test]
fn another_spelling_is_tried_of_a_text_that_goes_into_a_compared_list() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Spell", start = "a" }
        stats.said = { type = "list of text" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        scenes.a.ask = { type = "text", needs = "answer == 'fire'", do = "said += answer; goto b" }
        scenes.b.choices.cast.do = "if said == ['fire'] { end won } else { end lost }"
        "#,
    );
    assert_eq!(game.play(&["Fire", "cast"], "")["ending"]["id"], "lost");
    let verdict = game.solve(&[]);
    assert!(verdict["endings"]["lost"] != false && verdict["dead_end_free"] != true, "{verdict}");
}

#[test]
fn a_longer_command_is_tried_where_a_list_or_a_name_tells_it_from_the_shorter() {
    for test in ["contains(weapons, other)", "other.name == 'sword'"] {
        let pack = format!(
            r#"
            pack = {{ format = 1, title = "Troll", start = "hall" }}
            endings.won.outcome = "win"
            stats.weapons = {{ type = "list of items", start = ["sword"] }}
            rooms.hall = {{}}
            items.sword.at = "player"
            items.troll = {{ at = "hall", fixed = true, instead.attack = {{ if = "{test}", do = "end won" }} }}
            "#
        );
        assert_won_by(&pack, &["attack troll with sword"]);
    }
}

#[test]
fn copies_are_told_apart_by_their_order_in_a_place() {
    let pack = r#"
        pack = { format = 1, title = "Plates", start = "hall" }
        endings.won = { outcome = "win", when = "has(plate)" }
        rooms.hall = {}
        items.rack = { at = "hall", fixed = true, surface = true }
        [items.plate]
        at = "rack"
        copies = 2
        instead.take = { if = "item != last(contents(rack))", say = "The top one first." }
        "#;
    assert_won_by(pack, &["take second plate"]);
}

#[test]
fn a_hint_types_a_stored_text_that_is_only_compared_later() {
    let pack = r#"
        pack = { format = 1, title = "Password", start = "a" }
        stats = { secret = "", guess = "" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        scenes.a.ask = { type = "text", do = "secret = answer; goto b" }
        scenes.b.ask = { type = "text", do = "guess = answer; goto c" }
        scenes.c.choices.knock.do = "if guess == secret { end won } else { end lost }"
        "#;
    let hint = Game::new(pack).says(&["swordfish", "hint", "hint"], "");
    assert!(hint.contains("swordfish"), "{hint}");
}

#[test]
fn a_try_reaches_what_was_just_put_down_by_a_light_on_the_floor() {
    let game = Game::new(case!("try-after-putting-down"));
    assert_eq!(game.json("solve", &["--only", "probability"])["win_probability"], 1.0);
}

#[test]
fn a_count_of_visits_can_be_the_way_out_of_a_circle_of_scenes() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Whirl", start = "a" }
        scenes.a.choices.jump.do = "goto b"
        scenes.b.do = "goto c"
        scenes.c.do = "goto b"
        endings.lost = { outcome = "lose", when = "visits(b) > 2" }
        "#,
    );
    assert_eq!(game.play(&["jump"], "")["ending"]["id"], "lost");
    assert!(!game.warns_of("never-waits"));
}

#[test]
fn a_free_verb_gets_past_a_rule_for_any_to_the_rules_of_its_fallback() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Drum", start = "hall" }
        endings.won.outcome = "win"
        verbs.kick.free = true
        rooms.hall = {}
        items.drum = { at = "hall", fixed = true, instead.any = "No.", after.attack.do = "end won" }
        "#,
    );
    assert_eq!(game.play(&["kick drum"], "")["ending"]["id"], "won");
    assert!(!game.warns_of("never-runs"));
}

#[test]
fn a_question_is_never_answered_with_the_empty_text() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Silence", start = "a" }
        endings.won.outcome = "win"
        scenes.a.ask = { type = "text", needs = "answer == ''", do = "end won" }
        "#,
    );
    assert!(game.play(&["\"\""], "")["ending"].is_null());
    assert_eq!(game.solve(&[])["winnable"], false);
    assert!(game.warns_of("unwinnable") && game.says(&["hint"], "").contains(LOST));
}

#[test]
fn a_text_of_symbols_is_tried_with_its_spaces() {
    let pack = r#"
        pack = { format = 1, title = "Morse", start = "a" }
        stats.sent = ""
        endings.won.outcome = "win"
        scenes.a.ask = { type = "text", do = "sent = answer; goto b" }
        scenes.b.choices.send = { needs = "sent == '..  --'", do = "end won" }
        "#;
    assert_won_by(pack, &["\"..  --\"", "send"]);
}

#[test]
fn a_route_is_not_called_shortest_while_an_untried_number_may_be_shorter() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Dial", start = "hall" }
        endings.won = { outcome = "win", when = "here == yard" }
        verbs.dial = { words = ["dial {number}"], do = "if number * 2 == 3 { end won }" }
        items.key.at = "hall"
        rooms = { hall.exits.north = { to = "yard", key = "key" }, yard = {} }
        "#,
    );
    assert_eq!(game.play(&["dial 1.5"], "")["ending"]["outcome"], "win");
    let walkthrough = &game.solve(&[])["walkthrough"];
    assert!(walkthrough["shortest"] == false || commands(walkthrough).len() == 1, "{walkthrough}");
}

#[test]
fn a_fault_in_a_message_is_found() {
    let (game, verdict) = assert_lost_by(case!("fault-in-a-message"), "listen");
    assert_eq!(verdict["faults"][0]["code"], "division-by-zero");
    assert!(game.warns_of("fault-in-play"));
}

#[test]
fn a_fault_in_text_is_found() {
    let (game, verdict) = assert_lost_by(case!("fault-in-text"), "invest");
    assert_eq!(verdict["faults"][0]["code"], "overflow");
    assert!(game.warns_of("fault-in-play"));
}

#[test]
fn a_fault_in_an_endings_text_is_found() {
    let pack = edit(case!("fault-in-text"), "say = \"You are worth {gold * 100000}.\", ", "");
    assert_lost_by(&format!("{pack}text = \"You are worth {{gold * 100000}}.\"\n"), "invest");
}

#[test]
fn a_fixed_item_goes_with_the_portable_that_holds_it() {
    assert_won_by(case!("fixed-item-on-a-portable"), &["1", "on", "drop idol", "north"]);
}

#[test]
fn a_hint_knows_the_text_that_the_player_typed() {
    assert_won_by(case!("hint-own-text"), &["swordfish", "swordfish"]);
    let hint = Game::new(case!("hint-own-text")).says(&["swordfish", "hint", "hint"], "");
    assert!(hint.contains("swordfish"), "{hint}");
}

#[test]
fn a_key_inside_something_locked_opens_nothing() {
    let game = Game::new(case!("key-in-a-locked-box"));
    for way in ["west", "east"] {
        assert_eq!(game.play(&["take strongbox", way], "")["room"], "hall");
    }
    assert_eq!(game.solve(&[])["winnable"], false);
    assert!(game.warns_of("unwinnable"));
}

#[test]
fn check_warns_of_a_leave_without_a_room() {
    let game = Game::new(case!("leave-without-a-room"));
    assert_eq!(game.solve(&[])["faults"][0]["code"], "impossible-step");
    assert!(game.warns_of("fault-in-play"));
    assert_eq!(game.0.run(&["check", "game.toml"]).status, 0);
    assert_eq!(game.0.run(&["check", "game.toml", "--deny-warnings"]).status, 1);
}

#[test]
fn a_longer_command_is_tried_where_a_rule_stops_the_shorter() {
    assert_won_by(case!("longer-command-hidden"), &["lock cage with key"]);
}

#[test]
fn a_reduced_search_tries_the_longer_command_too() {
    assert_won_by(
        case!("longer-command-reduced"),
        &["1", "on", "unlock chest with key", "open chest"],
    );
}

#[test]
fn a_menu_that_runs_out_is_a_dead_end_without_any_winning_ending() {
    let game = Game::new(case!("menu-runs-out"));
    let verdict = game.solve(&[]);
    assert_eq!(verdict["dead_end_free"], false);
    assert_eq!(commands(&verdict["dead_ends"][0]).len(), 1, "all is lost after `y`: {verdict}");
    assert!(game.warns_of("dead-end"));
    assert_eq!(game.0.run(&["solve", "game.toml", "--require", "no-dead-ends"]).status, 1);
}

#[test]
fn a_game_that_can_always_end_has_no_dead_end_though_it_cannot_be_won() {
    let game = Game::new(&edit(case!("menu-runs-out"), "y = { once = true,", "y = {"));
    assert_eq!(game.solve(&[])["dead_end_free"], true);
    assert_eq!(game.0.run(&["solve", "game.toml", "--require", "no-dead-ends"]).status, 0);
}

#[test]
fn an_answer_that_is_put_together_in_play_is_tried() {
    assert_won_by(case!("no-answer-to-try"), &["b7"]);
    let figures = Game::new(case!("no-answer-to-try")).simulate();
    assert_eq!((&figures["wins"], &figures["unplayed"]), (&json!(20), &json!(0)));
}

#[test]
fn a_refused_opening_is_the_same_fault_everywhere() {
    let game = Game::new(case!("opening-refused"));
    let run = game.0.pipe(&["play", "game.toml"], "pray\n");
    assert_eq!((run.status, &*run.out), (1, ""));
    assert!(run.err.starts_with("error[refused-opening]"), "{}", run.err);
    let (verdict, figures) = (game.solve(&[]), game.simulate());
    assert_eq!(verdict["winnable"], false);
    for fault in [&verdict["faults"][0], &figures["faults"][0]] {
        let place = json!([fault["code"], fault["line"], fault["column"]]);
        assert_eq!(place, json!(["refused-opening", 8, 39]));
    }
    let counts = json!([figures["unplayed"], figures["unfinished"], figures["win_rate"]]);
    assert_eq!(counts, json!([20, 0, null]));
}

#[test]
fn a_refused_opening_points_at_its_fail_wherever_that_is() {
    let head = "pack = { format = 1, title = 'T', start = 'a', do = 'run set_up' }\nscenes.a.choices.on = {}";
    for rest in [
        "scripts.set_up = 'say \"Hello.\"'\nscenes.a.do = 'if turns == 0 { fail }'",
        "\nscripts.set_up = 'if turns == 0 { fail }'",
        "scripts.set_up = 'roll luck'\ntables.luck.bad.do = 'fail'",
    ] {
        let run = Folder::with_pack(&format!("{head}\n{rest}")).run(&["play", "game.toml"]);
        let is_placed = run.err.contains("game.toml:4:");
        assert!(run.err.contains("error[refused-opening]") && is_placed, "{}", run.err);
    }
}

fn assert_bad_luck_is_final(pack: &str) {
    let game = Game::new(pack);
    assert_eq!(game.play(&["north", "north", "north"], "1")["room"], "hall");
    let verdict = game.solve(&[]);
    assert!((verdict["win_probability"].as_f64().unwrap() - 0.5).abs() < 1e-9, "{verdict}");
    assert_eq!(verdict["dead_end_free"], false);
    let hint = game.says(&["north", "hint"], "1");
    assert!(hint.contains(LOST), "{hint}");
}

#[test]
fn a_refusal_after_a_draw_is_no_second_chance() {
    assert_bad_luck_is_final(case!("refusal-after-a-draw"));
}

#[test]
fn a_fault_after_a_draw_is_no_second_chance() {
    let refusal = "fail 'The guard turns you back.'";
    assert_bad_luck_is_final(&edit(case!("refusal-after-a-draw"), refusal, "remove equipped"));
}

#[test]
fn a_replaced_verb_no_longer_undoes_its_opposite() {
    assert_lost_by(case!("replaced-verb"), "wear ring");
}

#[test]
fn the_rule_of_a_key_that_is_never_named_runs() {
    assert_won_by(case!("rule-of-a-hidden-key"), &["1", "on", "open gate"]);
}

#[test]
fn the_same_item_is_tried_in_both_blanks() {
    assert_lost_by(case!("same-item-twice-ordinary"), "use match on match");
}

#[test]
fn three_questions_can_get_three_different_answers() {
    assert_won_by(case!("three-texts"), &["Ann", "Bob", "Cy"]);
}

#[test]
fn a_game_that_random_play_wins_is_winnable() {
    let game = Game::new(case!("unknown-but-always-won"));
    assert_eq!(game.simulate()["wins"], 20);
    assert_eq!(game.solve(&[])["winnable"], true);
    let page = game.report(&[]);
    assert!(page.contains(REPORTED_WINNABLE) && page.contains("The quickest win"));
}

#[test]
fn an_ending_that_a_transcript_reaches_is_reachable_however_small_the_search() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Safe", start = "a" }
        stats.right = 0
        endings = { open.outcome = "win", caught.outcome = "lose" }
        [scenes.a.ask]
        type = "number"
        max = 1000
        do = "if answer != 700 + right { end caught }; right += 1; if right == 4 { end open }"
        "#,
    );
    game.0.write("tests/open.txt", "> 700\n> 701\n> 702\n> 703\n");
    assert_eq!(game.0.run(&["test", "game.toml", "--update"]).status, 0);
    let small = ["--max-states", "1"];
    let verdict = game.solve(&small);
    assert!(verdict["winnable"] == true && verdict["endings"]["open"] == true, "{verdict}");
    let page = game.report(&small);
    assert!(page.contains(REPORTED_WINNABLE) && page.contains("To <code>open</code>"));
    game.0.run(&["test", "game.toml", "--generate", "--max-states", "1"]);
    assert!(game.0.read("tests/ending-open.txt").contains("> 703"));
}

#[test]
fn a_try_reaches_what_was_left_on_the_floor() {
    let verdict = Game::new(case!("try-reaches-what-was-dropped")).solve(&[]);
    assert_eq!([&verdict["winnable"], &verdict["dead_end_free"]], [true, true]);
}

#[test]
fn the_ferry_crossing_is_proved_free_of_dead_ends_in_few_states() {
    let verdict = Game::new(include_str!("../../templates/people/pack.toml")).solve(&[]);
    assert_eq!([&verdict["winnable"], &verdict["dead_end_free"]], [true, true]);
    assert!(verdict["states"].as_u64().unwrap() < 200_000, "{verdict}");
}

#[test]
fn a_comparison_that_cannot_hold_teaches_the_solver_nothing() {
    for test in ["coin.at == here", "here == coin.at", "equipped == coin.at", "pet == coin.at"] {
        let game = Game::new(&format!(
            "pack = {{ format = 1, title = 'T', start = 'hall' }}\nrooms.hall = {{}}\n\
             stats.pet = {{ type = 'items' }}\nendings.won = {{ outcome = 'win', when = 'has(coin)' }}\n\
             [items.coin]\nat = 'hall'\nafter.take = {{ if = '{test}', do = 'try look; try drop(pet); try drop(equipped)' }}"
        ));
        assert_eq!(game.solve(&[])["winnable"], true, "{test}");
    }
}

#[test]
fn a_stat_outlives_a_scene_that_is_left_through_a_door() {
    assert_won_by(case!("door-out-of-a-scene"), &["pull", "enter gate", "push bell"]);
}

#[test]
fn a_hint_tells_apart_copies_that_have_come_to_differ() {
    let game = Game::new(case!("one-copy-is-marked"));
    assert_eq!(game.play(&["take all"], "3")["ending"]["outcome"], "win");
    let hint = game.says(&["hint"], "3");
    assert!(!hint.contains(LOST), "{hint}");
}

#[test]
fn it_can_help_to_leave_the_lamp_behind() {
    let game = Game::new(case!("before-drops-in-the-dark"));
    assert_eq!(game.json("solve", &["--only", "probability"])["win_probability"], 1.0);
}

#[test]
fn a_key_that_does_not_matter_is_not_blamed() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Key", start = "hall" }
        stats.n = { start = 0, max = 3 }
        rooms.hall.instead.smell.do = "n += 1"
        items.key.at = "hall"
        items.box = { at = "hall", fixed = true, container = true, key = "key" }
        endings.won = { outcome = "win", when = "n == 2" }
        endings.lost = { outcome = "lose", when = "n == 1" }
        "#,
    );
    assert_eq!(game.solve(&[])["why"]["items_never_held"], json!([]));
}

#[test]
fn a_try_can_be_the_way_out_of_a_circle() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Chute", start = "hall" }
        rooms.hall = { enter.do = "try go(north); goto hall", exits.north = "yard" }
        rooms.yard = {}
        endings.won = { outcome = "win", when = "here == yard" }
        "#,
    );
    assert!(!game.warns_of("never-waits"));
}

#[test]
fn a_losing_ending_can_be_the_way_out_of_a_circle_of_rooms() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Pit", start = "hall" }
        rooms.hall.exits.north = "pit"
        rooms.pit.enter.do = "goto shaft"
        rooms.shaft.enter.do = "goto pit"
        endings.lost = { outcome = "lose", when = "here == shaft" }
        "#,
    );
    assert_eq!(game.play(&["north"], "")["ending"]["id"], "lost");
    assert!(!game.warns_of("never-waits"));
}

#[test]
fn what_cannot_be_taken_off_cannot_be_put_away() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Ring", start = "hall" }
        rooms.hall = {}
        items.box = { at = "hall", fixed = true, container = true }
        [items.ring]
        at = "player"
        wearable = true
        worn = true
        instead = { drop = "It is stuck.", take_off = "It is stuck." }
        "#,
    );
    assert!(game.says(&["put ring in box"], "").contains("It is stuck."));
    assert!(!game.warns_of("bypassed-rule"));
}

#[test]
fn check_warns_of_an_action_that_loses_first_by_chance_and_later_for_certain() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Vase", start = "a" }
        stats = { near = false, broken = false }
        endings.won.outcome = "win"
        [scenes.a.choices]
        throw.do = "if near or chance(1, 2) { broken = true }"
        approach.do = "near = true"
        sell = { needs = "not broken", do = "end won" }
        "#,
    );
    assert!(game.warns_of("dead-end"));
    assert_eq!(commands(&game.solve(&[])["dead_ends"][0]), ["approach", "throw"]);
}

#[test]
fn a_walkthrough_is_shown_once_though_a_later_search_finds_one_as_short() {
    let folder = Folder::with_pack(case!("before-drops-in-the-dark"));
    let shown = folder.run(&["solve", "game.toml"]).out;
    assert_eq!(shown.matches("Walkthrough").count(), 1, "{shown}");
}

#[test]
fn a_game_that_can_be_lost_is_not_won_a_hundred_times_in_a_hundred() {
    let folder = Folder::with_pack(
        r#"
        pack = { format = 1, title = "Meteor", start = "a" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        scenes.a.choices.go.do = "if chance(1, 1000000) { end lost }; end won"
        "#,
    );
    let shown = folder.run(&["solve", "game.toml"]).out;
    assert!(shown.contains("0.999999 (99.99%)"), "{shown}");
}

#[test]
fn a_map_with_no_ending_leaves_a_search_nothing_to_settle() {
    assert!(!Game::new(&crate::generated::grid(4_000, 10)).warns_of("search-incomplete"));
}

#[test]
fn a_hint_thinks_of_dropping_things_once_a_win_is_no_longer_sure() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Anvil", start = "hall" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        items.anvil.at = "hall"
        rooms.hall.exits.north.do = "if chance(1, 2) { say 'You slip.' } else { end won }"
        rooms.hall.exits.down = { to = "pit", one_way = true, needs = "has(anvil)" }
        rooms.pit.exits.up.do = "if chance(if has(anvil) then 1 else 9, 10) { end won }; end lost"
        "#,
    );
    let hint = game.says(&["hint", "take anvil", "down", "hint"], "");
    assert!(!hint.contains("10%") && !hint.contains(LOST), "{hint}");
}

#[test]
fn simulated_best_play_uses_what_it_has_seen_of_the_dice() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Knock", start = "a" }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        [scenes.a.choices]
        knock.do = "if chance(1, 2) { fail 'Nobody comes.' }; end won"
        climb.do = "if chance(1, 2) { end won }; end lost"
        resign.do = "end lost"
        "#,
    );
    let figures = game.json("simulate", &["--policy", "best", "--games", "200", "--seed", "1"]);
    assert_eq!(figures["win_probability"], 1.0, "{figures}");
    assert_eq!(figures["wins"], 200, "{figures}");
}

#[test]
fn a_bad_roll_that_was_seen_beforehand_is_still_bad_luck() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Probe", start = "a" }
        stats.broken = false
        endings.won.outcome = "win"
        [scenes.a.choices]
        knock.do = "if not chance(1, 2) { fail 'Nobody comes.' }"
        throw.do = "if random(1, 6) > 3 { broken = true }"
        sell = { needs = "not broken", do = "end won" }
        "#,
    );
    let verdict = game.solve(&[]);
    assert_eq!(commands(&verdict["dead_ends"][0]), ["throw"]);
    assert_eq!(verdict["dead_ends"][0]["by_chance"], true);
}

#[test]
fn check_warns_of_an_action_that_loses_for_certain_only_beyond_the_first_look() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Vase", start = "a" }
        stats = { steps = { start = 0, max = 1500 }, broken = false }
        endings = { won.outcome = "win", lost.outcome = "lose" }
        [scenes.a.choices]
        throw.do = "if steps == 1500 or chance(1, 2) { broken = true }"
        approach = { needs = "not broken", do = "steps += 1" }
        sell = { needs = "not broken", do = "end won" }
        resign.do = "end lost"
        "#,
    );
    assert!(game.warns_of("dead-end"));
}

#[test]
fn a_room_that_sends_the_player_on_is_not_blamed_as_never_entered() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Chute", start = "hall" }
        stats.n = { start = 0, max = 1 }
        rooms.hall.exits.north = "chute"
        rooms.chute.enter.do = "n = 1; goto hall"
        endings.won = { outcome = "win", when = "visited(chute) and n == 0" }
        "#,
    );
    assert_eq!(game.solve(&[])["why"]["rooms_never_entered"], json!([]));
}

#[test]
fn a_try_needs_light_to_take_back_what_it_has_dropped() {
    assert_eq!(Game::new(case!("try-in-the-dark")).solve(&[])["win_probability"], 1.0);
}

#[test]
fn a_draw_that_every_turn_makes_does_not_turn_a_certain_loss_into_bad_luck() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Wind", start = "hall" }
        stats.windy = false
        rooms.hall.exits.north = { to = "yard", needs = "has(apple) and not windy" }
        rooms.hall.exits.down.do = "end lost"
        rooms.yard = {}
        items.apple = { at = "hall", instead.eat.do = "remove apple" }
        each_turn.wind.do = "windy = chance(1, 2)"
        endings = { won = { outcome = "win", when = "here == yard" }, lost.outcome = "lose" }
        "#,
    );
    assert_eq!(game.solve(&[])["dead_ends"][0]["by_chance"], false);
    assert!(game.warns_of("dead-end"));
}

#[test]
fn the_nudge_of_best_play_names_the_next_thing_and_not_the_next_footstep() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Gong", start = "hall" }
        rooms = { hall.exits.north = "yard", yard.exits.north = "shrine", shrine = {} }
        items.gong = { at = "shrine", fixed = true, instead.push.do = "if chance(1, 2) { end won }; end glad" }
        endings = { won.outcome = "win", glad.outcome = "win" }
        "#,
    );
    let hint = game.says(&["hint"], "");
    assert!(hint.contains("gong"), "{hint}");
}

#[test]
fn a_condition_is_not_blamed_for_a_door_that_never_opens() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Gate", start = "hall" }
        rooms = { hall.exits.north = { to = "yard", door = "gate", needs = "has(hat)" }, yard = {} }
        items = { gate.locked = true, hat.at = "hall" }
        endings.won = { outcome = "win", when = "here == yard" }
        "#,
    );
    let why = game.solve(&[])["why"].to_string();
    assert!(
        why.contains("never gets the player into") && !why.contains("never true here"),
        "{why}"
    );
}

#[test]
fn a_command_is_tried_on_each_copy_if_its_rule_also_picks_one() {
    let pack = r#"
        pack = { format = 1, title = "Fare", start = "hall" }
        rooms.hall = {}
        endings = { won.outcome = "win", lost.outcome = "lose" }
        [items.coin]
        at = "player"
        copies = 2
        instead.drop = "No."
        instead.push.do = "remove coin; remove item; if has(coin) { end won } else { end lost }"
        "#;
    assert_won_by(pack, &["push first coin"]);
}

#[test]
fn a_win_that_needs_no_luck_is_not_called_shortest_while_a_lucky_one_is_shorter() {
    let room = |n: u32| {
        format!(
            "rooms.r{n}.exits.east = {{ to = 'r{}', needs = 'has(key{n})' }}\nitems.key{n}.at = 'r{n}'\n",
            n + 1
        )
    };
    let rooms: Vec<_> = (0..16).map(room).collect();
    let game = Game::new(&format!(
        "pack = {{ format = 1, title = 'Corridor', start = 'r0' }}\n\
         endings = {{ won.outcome = 'win', lost.outcome = 'lose' }}\n\
         rooms.r0.exits.up.do = 'if chance(1, 2) {{ end won }}; end lost'\n\
         rooms.r16.exits.up.do = 'end won'\n{}",
        rooms.concat()
    ));
    let options = ["--only", "winnable", "--require", "no-dead-ends", "--max-states", "2000"];
    let walkthrough = &game.json("solve", &options)["walkthrough"];
    assert!(walkthrough["shortest"] == false || commands(walkthrough).len() == 1, "{walkthrough}");
}

#[test]
fn the_odds_count_a_long_shot_that_can_be_tried_for_ever() {
    let game = Game::new(
        r#"
        pack = { format = 1, title = "Cliff", start = "a" }
        stats.height = { start = 0, min = 0, max = 100 }
        endings = { won = { outcome = "win", when = "height == 100" }, lost.outcome = "lose" }
        [scenes.a.choices]
        leap.do = "if chance(1, 2) { end won }; end lost"
        climb.do = "if chance(2, 5) { height += 1 } else { height -= 1 }"
        "#,
    );
    let verdict = game.json("solve", &["--only", "probability"]);
    assert!(verdict["win_probability"].as_f64().unwrap() > 1.0 - 1e-10, "{verdict}");
}

#[test]
fn a_certain_dead_end_is_not_hidden_by_twenty_that_take_bad_luck() {
    let jog = |n: u32| format!("jog{n}.do = 'if chance(1, 2) {{ broken = true }}'\n");
    let jogs: Vec<_> = (0..20).map(jog).collect();
    let game = Game::new(&format!(
        "pack = {{ format = 1, title = 'Vase', start = 'a' }}\nstats.broken = false\n\
         endings = {{ won.outcome = 'win', lost.outcome = 'lose' }}\n[scenes.a.choices]\n{}\
         smash.do = 'broken = true'\nsell = {{ needs = 'not broken', do = 'end won' }}\n\
         resign.do = 'end lost'",
        jogs.concat()
    ));
    assert!(game.warns_of("dead-end"));
    let verdict = game.json("solve", &[]);
    assert_eq!(verdict["dead_ends"].as_array().unwrap().len(), 20);
    assert_eq!(verdict["dead_ends"][19]["after"], "smash");
}

#[test]
fn check_is_not_silent_about_a_dead_end_whose_route_it_could_not_find() {
    let day = |n: u32| {
        format!(
            "scenes.s{n}.choices.work.do = 'gold += {}; goto s{next}'\nscenes.s{n}.choices.rest.do = 'goto s{next}'\n",
            1 << n,
            next = n + 1
        )
    };
    let days: Vec<_> = (0..19).map(day).collect();
    let game = Game::new(&format!(
        "pack = {{ format = 1, title = 'Wages', start = 's0' }}\nstats.gold = 0\n\
         endings.won.outcome = 'win'\nscenes.s0.choices.skip.do = 'end won'\n{}\
         scenes.pit.choices.shout = {{}}\n[scenes.s19.choices]\n\
         buy = {{ needs = 'gold >= 1', do = 'end won' }}\nbeg.do = 'end won'\njump.do = 'goto pit'",
        days.concat()
    ));
    assert!(game.warns_of("search-incomplete") || game.warns_of("dead-end"));
}

#[test]
fn a_hint_puts_together_what_two_refusals_have_shown_of_one_roll() {
    let folder = Folder::with_pack(
        r#"
        pack = { format = 1, title = "Door", start = "a" }
        endings.won.outcome = "win"
        [scenes.a.choices]
        knock.do = "if not chance(1, 2) { fail 'No.' }; end won"
        shout.do = "if chance(2, 3) { fail 'No.' }; end won"
        "#,
    );
    let shown = folder.pipe(&["play", "game.toml", "--seed", "9"], "knock\nshout\nhint\n").out;
    assert!(shown.matches("No.").count() == 2 && shown.contains(LOST), "{shown}");
}

#[test]
fn a_before_rule_can_shut_away_the_thing_that_it_does_not_move() {
    let verdict = Game::new(case!("before-shuts-the-other-thing-away")).solve(&[]);
    assert_eq!([&verdict["winnable"], &verdict["dead_end_free"]], [true, false]);
}

#[test]
fn a_lamp_on_the_floor_serves_on_the_turn_when_night_falls() {
    let verdict = Game::new(case!("night-falls-on-this-turn")).solve(&[]);
    assert_eq!(verdict["winnable"], true, "{verdict}");
}
