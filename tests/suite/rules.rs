//! `before` rules, and the `try` statement.

use crate::findings::{assert_found, hall, script};
use crate::player::{Player, pack};
use crate::support::Folder;

const HALL: &str = r#"
pack = { format = 1, title = "Hall", start = "hall" }
stats.n = 0
rooms.hall.exits.north = "yard"
rooms.yard.text = "Wet flags."
items.coin.at = "hall"
items.slot.at = "hall"
items.slot.fixed = true
items.slot.container = true
"#;

fn with(lines: &str) -> Player {
    Player::of(&format!("{HALL}{lines}\n"))
}

/// A pack in which `pay` runs a script.
fn paying(script: &str, lines: &str) -> Player {
    with(&format!("verbs.pay = {{ words = [\"pay\"], do = \"{script}\" }}\n{lines}"))
}

#[test]
fn before_runs_on_every_carrier_and_the_command_goes_on() {
    let mut player = with(
        r#"items.coin.before = { put = "Coin.", any = { if = "other == slot", say = "Any." } }
items.slot.before.put = "Slot."
kinds.items.before.put = { once = true, say = "Kind." }
rooms.hall.before.put = "Hall."
items.slot.after.put = "After.""#,
    );
    assert_eq!(
        player.play("take coin").reply("put coin in slot"),
        "Coin.\n\nAny.\n\nKind.\n\nSlot.\n\nHall.\n\nYou put the coin in the slot.\nAfter."
    );
}

#[test]
fn before_runs_ahead_of_instead_and_of_an_exit() {
    let mut player = with(
        "items.coin.before.take = 'First.'\nitems.coin.instead.take = 'Instead.'\nrooms.hall.before.go = 'To {room}.'",
    );
    assert_eq!(player.reply("take coin"), "First.\n\nInstead.");
    assert!(player.reply("north").starts_with("To Yard."));
    assert_eq!(player.place(), "yard");
}

#[test]
fn fail_goto_and_end_in_before_stop_the_command() {
    let stopped = |script: &str| {
        let mut player = with(&format!(
            "items.coin.before.take.do = \"n += 1; {script}\"\nitems.coin.after.take.do = 'n += 10'\nendings.over.outcome = 'lose'"
        ));
        player.reply("take coin");
        (player.place().to_owned(), player.number("n"))
    };
    assert_eq!(stopped("fail 'No.'"), ("hall".into(), "0".into()));
    assert_eq!(stopped("goto yard"), ("yard".into(), "1".into()));
    assert_eq!(stopped("end over"), ("over".into(), "1".into()));
}

#[test]
fn a_thing_that_before_takes_away_is_not_acted_on() {
    let mut player =
        with("items.coin.before.take = { say = 'It rolls off.', do = 'move coin to yard' }");
    player.reply("take coin");
    player.says("It rolls off.");
    assert!(!player.frame.text.contains("Taken"), "{}", player.frame.text);
    player.play("north").says("coin");
}

#[test]
fn a_spent_before_is_saved_and_undone() {
    let pack = pack(&format!("{HALL}items.coin.before.take = {{ once = true, say = 'Hush.' }}"));
    let mut player = Player::new(&pack, &[]);
    assert_eq!(player.play("take coin; undo").reply("take coin"), "Hush.\n\nTaken.");
    let save = player.play("drop coin").game.save();
    assert_eq!(Player::restored(&pack, &save).reply("take coin"), "Taken.");
}

#[test]
fn try_runs_the_verbs_rules_inside_one_turn() {
    let mut player = paying(
        "try take(coin); try put(coin, slot); say 'Turn {turns}.'",
        "items.coin.after.take = 'Cold.'\nitems.slot.after.put = 'Click.'\neach_turn.count.do = 'n += 1'",
    );
    assert_eq!(
        player.reply("pay"),
        "Taken.\nCold.\n\nYou put the coin in the slot.\nClick.\n\nTurn 1."
    );
    assert_eq!(player.number("n"), "1");
}

#[test]
fn a_refused_try_takes_the_whole_command_back() {
    let mut player = paying("n += 1; try take(coin); try take(slot)", "");
    let before = player.world();
    player.reply("pay");
    assert_eq!(player.world(), before);
    assert_eq!(player.frame.text, with("").reply("take slot"));
    assert_eq!(paying("say 'Well.'; try take(coin); fail 'No.'", "").reply("pay"), "Well.\nNo.");
}

#[test]
fn a_rule_can_wrap_the_verb_that_it_replaces_and_keeps_its_names() {
    let mut player = with(
        "items.coin.instead.take.do = \"let x = 7; try take(item); try push(slot); say '{item} {x}'\"\nitems.slot.instead.push.do = \"let y = 1; say '{item} {y}'\"",
    );
    assert_eq!(player.reply("take coin"), "Taken.\nslot 1\n\ncoin 7");
}

#[test]
fn try_fills_rooms_numbers_and_topics() {
    let mut player = paying(
        "try dial(n + 7); try dial(slot); try chant('rain'); try fly(yard)",
        r#"verbs.dial = { words = ["dial {item}", "dial {number}"], say = "{if item == nothing}{number}{else}{item}{end}" }
verbs.chant = { words = ["chant {topic}"], say = "{topic}" }
verbs.fly = { words = ["fly to {room}"], say = "{room}" }"#,
    );
    assert_eq!(player.reply("pay"), "7\n\nslot\n\nrain\n\nYard");
}

#[test]
fn try_go_ends_the_script_in_the_new_room() {
    let mut player = paying("try go(n); n = 1", "rooms.yard.after.go = 'Rain.'");
    player.play("pay").says("Wet flags.").says("Rain.");
    assert_eq!((player.place(), &*player.number("n")), ("yard", "0"));
    assert_eq!(player.reply("pay"), "You can't go that way.");
}

#[test]
fn a_try_that_leads_back_to_itself_is_a_fault() {
    let mut player = paying("try pay", "");
    player.reply("pay");
    let fault = player.frame.fault.unwrap();
    assert!(fault.contains("this `try` is inside 8 others"), "{fault}");
}

#[test]
fn the_solver_follows_before_and_try() {
    let winnable = |rule: &str| {
        let source = format!(
            "{HALL}verbs.put.off = true\nverbs.take.secret = true\nitems.slot.instead.push.do = 'try wave(coin)'\nitems.coin.before.wave = {rule}\nendings.won = {{ outcome = 'win', when = 'n == 1' }}"
        );
        Folder::with_pack(&source).run(&["solve", "game.toml", "--require", "winnable"]).status
    };
    assert_eq!(winnable("{ if = 'has(coin)', do = 'n = 1' }"), 0);
    assert_eq!(winnable("{ do = 'n = 1; try take(slot)' }"), 1);
}

#[test]
fn a_try_with_nothing_as_its_item_is_refused() {
    for verb in ["put", "unlock", "use"] {
        let mut player = paying(&format!("give coin; try {verb}(equipped, coin)"), "");
        assert_eq!(player.reply("pay"), "You can't do that now.", "{verb}");
    }
}

#[test]
fn mistakes_in_try_are_explained() {
    let scripts =
        ["try tkae", "try undo", "try take", "try go(nroth)", "try go(hall)", "try take(gold)"];
    let mut packs = scripts.map(script).to_vec();
    packs.push(hall("after.wait.do = 'try jump'\n[verbs]\njump.off = true\n"));
    let expected = r"
unknown-verb at «tkae»: there is no verb called `tkae`
  did you mean `take`?
unknown-verb at «undo»: `undo` is no action in the game, so it cannot be tried
  only the player can type it
wrong-arguments at «try take»: `take` cannot be tried with 0 values
  write `try take(item)`
unknown-name at «nroth»: there is no direction called `nroth`
  did you mean `north`?
wrong-arguments at «try go(hall)»: `try go` needs the name of an exit
  write, for instance, `try go(north)`. To put the player in a room, write `goto` and the room
wrong-type at «gold»: expected an item, but `gold` is a number
  write an item here
unknown-verb at «jump»: `jump` is off in this game, so it cannot be tried
  remove this, or the verb's `off`
";
    assert_found(packs, expected);
}
