//! `call` and `return`, fallbacks, and `visits`.

use crate::player::{Player, pack};
use crate::stories::{found, story};
use crate::support::{Folder, edit};

const INN: &str = r#"
pack = { format = 1, title = "The Inn", start = "hall" }
stats.entered = 0
rooms.hall = { exits.north = "yard", instead.listen.do = "call tea(1)", instead.smell.do = "goto bar" }
rooms.yard.text = "Visit {visits(here)}."
verbs.muse = { words = ["muse"], free = true, do = "call sugar" }
scripts.order = "call tea(3)"

[scenes.bar]
locals.tab = "0"
do = "entered += 1"
text = "Tab {tab}, visit {visits(bar)}."
choices.order.do = "tab += 2; run order"
choices.out.do = "leave"

[scenes.tea]
params.cups = "number"
text = "{cups} cups."
choices.sweeten.do = "call sugar"
choices.finish.do = "goto dregs"
choices.flee.do = "goto yard"

[scenes.dregs]
say = "Dregs."
do = "return"

[scenes.sugar]
choices.stir.do = "return"
"#;

#[test]
fn a_call_comes_back_to_the_menu_with_its_variables_and_without_entering_again() {
    let mut player = Player::of(INN);
    assert_eq!(player.play("smell; order; sweeten").reply("stir"), "3 cups.");
    assert_eq!(player.reply("finish"), "Dregs.\n\nTab 2, visit 1.");
    assert_eq!((player.place(), &*player.number("entered")), ("bar", "1"));
    assert_eq!(player.play("undo 2").place(), "sugar");
    assert_eq!(player.play("stir; finish; muse").reply("stir"), "Tab 2, visit 1.");
}

#[test]
fn a_call_from_a_room_comes_back_to_the_room() {
    assert_eq!(Player::of(INN).play("listen; sweeten; stir; finish").place(), "hall");
}

#[test]
fn a_save_keeps_every_call_that_waits() {
    let mut player = Player::of(INN);
    player.play("smell; order; sweeten");
    let mut restored = Player::restored(&pack(INN), &player.game.save());
    assert_eq!(restored.save(), player.save());
    assert_eq!(restored.reply("stir"), "3 cups.");
    assert_eq!(restored.reply("finish"), "Dregs.\n\nTab 2, visit 1.");
}

#[test]
fn going_to_a_room_ends_every_call() {
    let mut player = Player::of(INN);
    player.play("smell; order; flee");
    assert!(player.save().get("calls").is_none());
    player.says("Visit 1.").play("south; north").says("Visit 2.");
}

#[test]
fn a_call_that_is_given_up_leaves_nothing_behind() {
    let tea = "[scenes.tea]\nstory = \"+ Drink\\n+ Flee\\n  ~ goto talk\"";
    let mut player = Player::of(&story("+ Tea\n  ~ call tea\n  Back.\n  ~ again", tea));
    for _ in 0..30 {
        player.play("tea; flee");
    }
    assert_eq!(player.play("tea").reply("drink"), "Back.");
}

#[test]
fn a_story_goes_on_at_the_line_after_any_line_that_calls() {
    let outline =
        "~ if n == 1 { call tea }\nOne.\n~ run pour\nTwo.\n~ call tea\nThree.\n+ Stay\n  ~ again";
    let rest = "[scripts]\npour = \"call tea\"\n[scenes.tea]\nstory = \"Tea {visits(tea)}.\"";
    Player::of(&story(outline, rest)).says("One.\n\nTea 1.\n\nTwo.\n\nTea 2.\n\nThree.");
    assert_eq!(found(&story(outline, rest)), [""; 0]);
}

#[test]
fn calls_that_cannot_come_back_are_reported() {
    let stays = "~ call tea\n+ Stay\n  ~ again";
    for (tea, expected) in [
        ("story = \"~ call tea\"", "10:12: error[cycle]"),
        ("choices.sit = \"Sit\"", "5:3: warning[never-runs]"),
        ("do = \"call cup\"\n[scenes.cup]\ndo = \"return\"", "9:9: error[no-way-on]"),
    ] {
        assert_eq!(found(&story(stays, &format!("[scenes.tea]\n{tea}"))), [expected], "{tea}");
    }
}

#[test]
fn recursion_through_a_verb_and_a_return_without_a_call_are_faults() {
    let mut player = Player::of(INN);
    player.play("muse; muse").reply("muse");
    assert!(player.frame.fault.as_ref().unwrap().contains("from within itself"));
    assert_eq!(player.play("stir; stir").place(), "hall");
    let mut player = Player::of(&edit(INN, "call tea(1)", "goto sugar"));
    player.play("listen").reply("stir");
    assert!(player.frame.fault.as_ref().unwrap().contains("no `call` for this `return`"));
}

const PORTER: &str = r#"
pack = { format = 1, title = "The Porter", start = "porter" }
items.coin.at = "player"
rooms.hall = {}
endings.won.outcome = "win"

[scenes.porter]
verbs = ["eat"]
choices.tide = { once = true, say = "Four." }
choices.tip = { each = "carried", do = "remove item" }
choices.sigh = { fallback = true, once = true, say = "He sighs." }
choices.done = { fallback = true, say = "He goes.", do = "end won" }

[verbs.eat]
words = ["eat"]
do = "remove coin"
"#;

#[test]
fn a_fallback_is_hidden_and_is_taken_when_no_other_choice_is_left() {
    let mut player = Player::of(PORTER);
    assert_eq!(player.choices(), ["tide", "tip.coin"]);
    player.reply("done");
    assert!(!player.frame.understood);
    assert_eq!(player.play("tip; tide").says("Four.\n\nHe sighs.\n\nHe goes.").place(), "won");
    assert_eq!(Player::of(PORTER).play("tide; eat").place(), "won");
    let needs = edit(PORTER, "fallback = true, once", "fallback = true, needs = true, once");
    assert_eq!(found(&needs), ["11:35: error[conflicting-keys]"]);
}

#[test]
fn counting_visits_leaves_a_game_that_can_be_proved() {
    let outline =
        "Visit {visits(talk)}.\n+ Pace\n  ~ goto talk\n+ [if visits(talk) > 3] Go\n  ~ end won";
    let source = story(outline, "[endings.won]\noutcome = \"win\"");
    Player::of(&source).play("pace; pace; pace; pace; pace; pace").says("Visit 7.");
    let run = Folder::with_pack(&source).run(&[
        "solve",
        "game.toml",
        "--require",
        "winnable,no-dead-ends",
    ]);
    assert!(run.status == 0 && run.out.matches("pace").count() == 3, "{run:#?}");
}

#[test]
fn a_call_that_a_try_leads_to_comes_back_to_the_scene() {
    let mut player = Player::of(
        r#"pack = { format = 1, title = "Bell", start = "hall" }
        rooms.hall.instead = { listen.do = "goto talk", smell.do = "goto menu" }
        items.bell = { at = "hall", instead.push.do = "call chime" }
        scenes.chime.story = "Ding."
        scenes.talk.story = "Before.\n~ try push(bell)\nAfter.\n* Bye"
        scenes.menu = { do = "try push(bell)", choices.out.do = "leave" }
        "#,
    );
    player.play("listen").says("Before.\n\nDing.\n\nAfter.");
    assert_eq!(player.play("bye; smell").says("Ding.").choices(), ["out"]);
}
