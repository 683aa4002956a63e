//! The public API.

use tallow::{Diagnostic, Frame, Game, Limits, LoadError, Pack, SaveError, Severity, Value};

use crate::fixtures::mill;
use crate::player::{Player, pack};
use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

#[test]
fn everything_can_cross_threads() {
    fn shared<T: Send + Sync + std::fmt::Debug>() {}
    shared::<(Pack, Game, Frame, Diagnostic, LoadError, SaveError)>();
    let opening =
        |pack: Pack| std::thread::spawn(move || Game::start(&pack, 3).unwrap().1.to_json());
    let [one, two] = [mill().clone(), mill().clone()].map(opening);
    assert_eq!(one.join().unwrap(), two.join().unwrap());
}

#[test]
fn a_mistake_has_its_severity_code_words_and_place() {
    let error = Pack::load([("é.toml", edit(LIGHTHOUSE, "east = \"shed\"", "east = \"shad\""))])
        .unwrap_err();
    let [mistake] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((mistake.severity(), mistake.code()), (Severity::Error, "unknown-room"));
    assert_eq!(
        (mistake.file(), mistake.line(), mistake.column()),
        (Some("é.toml"), Some(18), Some(79))
    );
    assert!(
        mistake.message().contains("`shad`") && mistake.help().contains("`shed`"),
        "{mistake:?}"
    );
    assert_eq!(
        error.to_string(),
        format!("é.toml:18:79: error[unknown-room]: {}", mistake.message())
    );
}

#[test]
fn a_pack_with_warnings_loads_and_lists_them() {
    let warnings = pack(&format!("{LIGHTHOUSE}\n[rooms.attic]")).warnings();
    assert_eq!(warnings.iter().map(Diagnostic::severity).collect::<Vec<_>>(), [Severity::Warning]);
}

#[test]
fn only_games_are_bundled() {
    assert!(Pack::bundled_names().all(|name| Pack::bundled(name).is_ok()));
    let camping = Pack::bundled("spooky-camping").unwrap();
    assert_eq!((camping.id(), camping.title()), ("spooky-camping", "Spooky Camping"));
    for name in ["standard", "", "spooky-camping/tests"] {
        let expected = format!("error[no-pack]: there is no bundled game called `{name}`");
        assert_eq!(Pack::bundled(name).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_fault_in_the_opening_starts_no_game() {
    let broken =
        pack(&edit(FERRY, "start = \"quay\"", "start = \"quay\"\ndo = \"coins /= coins - 3\""));
    let fault = Game::start(&broken, 0).unwrap_err();
    assert_eq!((fault.code(), fault.line()), ("division-by-zero", Some(8)));
}

#[test]
fn stats_come_in_written_order_with_their_types() {
    let frame = Player::new(mill(), &[4]).frame;
    let expected = [
        ("coins", Value::Number(5.0)),
        ("luck", Value::Number(4.0)),
        ("flour", Value::Number(0.5)),
        ("met", Value::Condition(false)),
        ("hero", Value::Text("Stranger".into())),
        ("tally", Value::List(vec![Value::Number(1.0), Value::Number(2.0)])),
        ("favourite", Value::Nothing),
        ("haunt", Value::Text("yard".into())),
    ];
    assert_eq!(frame.stats().collect::<Vec<_>>(), expected);
    assert_eq!(frame.stat("fame"), None);
}

#[test]
fn each_listed_action_is_understood_and_listing_changes_nothing() {
    let mut player = Player::of(LIGHTHOUSE);
    let (save, actions) = (player.game.save(), player.game.actions());
    assert!(actions.contains(&"open crate".to_owned()), "{actions:?}");
    assert_eq!(player.game.save(), save);
    assert!(actions.iter().all(|line| Player::of(LIGHTHOUSE).game.play(line).understood));
}

#[test]
fn a_frame_as_json_is_the_line_that_the_binary_writes() {
    let run = Folder::with_pack(FERRY).pipe(&["play", "game.toml", "--json", "--seed", "1"], "1\n");
    assert_eq!(run.out.lines().last().unwrap(), Player::of(FERRY).play("1").frame.to_json());
}

#[test]
fn a_solution_has_the_odds_and_a_walkthrough_that_wins() {
    let ferry = pack(FERRY);
    let solution = ferry.solve(&Limits::default(), || false);
    assert!((solution.win_probability.unwrap() - 36.0 / 127.0).abs() < 1e-9, "{solution:?}");
    assert_eq!(solution.endings, ["aboard", "stranded"].map(|id| (id.to_owned(), Some(true))));
    let route = solution.walkthrough.unwrap();
    assert_eq!(Player::new(&ferry, &route.rolls).play(&route.commands.join(";")).place(), "aboard");
}

#[test]
fn a_search_that_is_stopped_or_limited_guesses_nothing() {
    let (camping, mut few) = (Pack::bundled("spooky-camping").unwrap(), Limits::default());
    few.steps = Some(1000);
    assert_eq!(camping.solve(&few, || false).win_probability, None);
    assert_eq!(camping.solve(&Limits::default(), || true).win_probability, None);
}

#[test]
fn an_embedded_game_gives_hints() {
    let mut player = Player::of(LIGHTHOUSE);
    let hint = player.play("hint").reply("hint").strip_prefix("Try: ").unwrap().to_owned();
    assert_eq!(player.play(&hint).frame.turns, 1);
}
