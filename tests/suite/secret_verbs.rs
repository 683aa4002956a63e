//! Verbs with `secret = true` or `off = true`.

use crate::findings::{assert_found, hall};
use crate::player::Player;

const HALL: &str = r#"
pack = { format = 1, title = "Hall", start = "hall" }
rooms.hall.exits.north = { to = "yard", door = "gate" }
rooms.yard = {}
items.gate.open = false
items.lamp.at = "hall"
"#;

const SECRETS: &str = r#"
verbs.plugh = { words = ["plugh"], secret = true, say = "FIRED" }
verbs.sesame = { words = ["open sesame", "hocus pocus"], secret = true, say = "FIRED" }
verbs.frotz = { words = ["frotz {item}", "wave {item} widdershins"], secret = true, say = "FIRED" }
"#;

fn with(lines: &str) -> Player {
    Player::of(&format!("{HALL}{lines}\n"))
}

#[test]
fn a_secret_verb_works_when_its_words_are_typed_exactly() {
    for line in
        ["plugh", "PLUGH!", "open sesame", "hocus pocus", "frotz lamp", "wave lamp widdershins"]
    {
        assert_eq!(with(SECRETS).reply(line), "FIRED", "{line}");
    }
    with(SECRETS).play("frotz lmap").says("FIRED");
    let mut player = with(SECRETS);
    assert_eq!(player.reply("frotz"), "Frotz what?");
    assert_eq!(player.reply("lamp"), "FIRED");
}

#[test]
fn a_near_miss_is_answered_as_if_there_were_no_secret() {
    let lines = [
        "plu",
        "plguh",
        "plughh",
        "open sesam",
        "hocus",
        "hocus pocsu",
        "frtoz lamp",
        "fro",
        "help",
    ];
    for line in lines {
        assert_eq!(with(SECRETS).reply(line), with("").reply(line), "{line}");
    }
    for line in ["opne sesame", "wave lamp", "wave lamp widershins"] {
        let reply = with(SECRETS).reply(line).to_owned();
        assert!(!reply.contains("FIRED") && !reply.contains("widdershins"), "{line}: {reply}");
    }
}

#[test]
fn a_secret_verb_is_not_among_the_actions() {
    assert_eq!(with(SECRETS).game.actions(), with("").game.actions());
}

#[test]
fn a_verb_that_is_off_cannot_be_typed_and_is_not_listed() {
    for line in ["undo", "map", "back", "jump", "take lamp", "save", "hint", "wait"] {
        let id = line.split(' ').next().unwrap();
        let mut player = with(&format!("verbs.{id}.off = true"));
        let before = player.play("north; south").world();
        player.reply(line);
        assert!(!player.frame.understood, "{line}: {}", player.frame.text);
        assert_eq!(player.world(), before, "{line}");
        let help = player.reply("help");
        let listed = help.lines().skip(1).flat_map(|list| list.split([',', ':', '.']));
        assert!(!listed.map(str::trim).any(|word| word == id), "{help}");
    }
    assert_eq!(
        with("verbs.undo.off = true").reply("undo"),
        "Nothing in this game calls for \"undo\". Type help for what you can do."
    );
}

#[test]
fn an_ending_does_not_offer_an_undo_that_is_off() {
    with("verbs.undo.off = true\nendings.out = { outcome = 'win', when = 'here == yard' }")
        .play("north")
        .says("You can restore, restart or quit.");
}

#[test]
fn a_door_opens_on_the_way_through_though_open_is_off() {
    assert_eq!(with("verbs.open.off = true").play("north").place(), "yard");
}

#[test]
fn mistakes_in_turning_a_verb_off_are_explained() {
    let packs = ["[verbs]\nmap.words = []\n", "[verbs]\nudno.off = true\n"];
    let expected = r"
missing-key at «map»: a verb needs `words`
  to take the verb out of the game, write `off = true` in place of `words`
unknown-verb at «udno»: there is no verb called `udno`
  add `[verbs.udno]` with its `words`
";
    assert_found(packs.map(hall), expected);
}
