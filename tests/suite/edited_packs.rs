//! A save still loads after the author has edited the pack.

use serde_json::json;
use tallow::{Game, Pack, SaveErrorKind};

use crate::player::{Player, pack};
use crate::support::edit;

const HEAD: &str = r#"
[pack]
format = 1
title = "The Inn"
start = "yard"
do = "opened += 1"

[stats]
gold = { start = 5, max = 50 }
opened = 0
entered = 0
pet = { type = "beasts" }
herd = { type = "list of beasts", start = [] }

[kinds]
beasts = { hunger = { start = 3 }, after.touch = { once = true, say = "It shies." } }

[each_turn.bell]
once = true
say = "A bell rings."

[tables.luck]
coin = { once = true, weight = 999999, say = "A coin." }
dust = "Dust."

[endings.asleep]
outcome = "win"
"#;

const WORLD: &str = r#"
[rooms.yard]
text = "Mud and straww."
exits.north = { to = "bar", key = "latchkey" }
exits.east = "stable"

[rooms.stable]
enter = { once = true, say = "Swallows scatter." }

[rooms.bar]
after.wait.do = "roll luck"

[items.latchkey]
at = "yard"
instead.smell = [
  { once = true, say = "Iron." },
  { once = true, say = "Rust." },
  { once = true, say = "Oil." },
  "Nothing more.",
]

[items.trough]
at = "stable"
container = true
open = false

[items.apple]
at = "yard"

[beasts.mule]
at = "stable"
after.take.do = "mule.hunger = 1; pet = mule; herd += mule"

[items.host]
at = "bar"
instead.talk.do = "goto chat(2)"
"#;

const SCENES: &str = r#"
[scenes.chat]
params = { mood = "number" }
locals = { rounds = { start = 0 } }
do = "entered += 1"
text = "Mood {mood}, rounds {rounds}."

[scenes.chat.choices]
gossip = { once = true, do = "rounds += 1" }
drink = { do = "gold += 20; rounds += 1" }
tip = { each = "carried", once = true, text = "Show {item}" }
secret = { if = "chosen(chat.drink)" }
sleep = { do = "end asleep" }
out = { do = "leave" }
"#;

const PLAYED: &str = "take all; smell latchkey; smell latchkey; east; open trough; put apple in trough; \
    take mule; touch mule; west; north; wait; talk to host; gossip; drink; show mule";

/// Visits every `once` rule, lock and place that [`PLAYED`] changed.
const TOUR: &str =
    "out; wait; smell latchkey; touch mule; drop latchkey; south; north; south; east";

fn inn() -> String {
    [HEAD, WORLD, SCENES].concat()
}

fn saved() -> String {
    static SAVE: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| Player::of(&inn()).play(PLAYED).game.save());
    SAVE.clone()
}

fn after(edits: &[(&str, &str)]) -> Player {
    let edited = edits.iter().fold(inn(), |pack, (from, to)| edit(&pack, from, to));
    Player::restored(&pack(&edited), &saved())
}

fn tour(player: &mut Player) -> String {
    TOUR.split("; ").map(|line| player.reply(line).to_owned() + "\n").collect()
}

fn dropped(player: &Player) -> &str {
    let notice = player.frame.text.split_once("These are gone from it: ");
    notice.map_or("", |(_, rest)| rest.lines().next().unwrap())
}

#[test]
fn a_restore_shows_the_position_and_runs_no_script_again() {
    let mut player = after(&[]);
    assert_eq!(player.frame.text, "Mood 2, rounds 2.");
    assert_eq!(player.choices(), ["drink", "tip.latchkey", "secret", "sleep", "out"]);
    assert_eq!(["opened", "entered", "gold"].map(|stat| player.number(stat)), ["1", "1", "25"]);
    assert_eq!(player.game.save(), saved());
    let told = tour(&mut player);
    assert_eq!(told, tour(Player::of(&inn()).play(PLAYED)));
    assert!(told.contains("Oil.") && told.contains("Dust.") && told.contains("an apple"), "{told}");
    for spent in ["bell", "coin", "shies", "Swallows", "locked"] {
        assert!(!told.contains(spent), "{spent}: {told}");
    }
}

#[test]
fn a_mended_typo_shows_at_once() {
    assert!(tour(&mut after(&[("straww", "straw")])).contains("Mud and straw."));
}

#[test]
fn files_and_entries_may_be_reordered() {
    let apple = "[items.apple]\nat = \"yard\"\n";
    let world = format!("[rooms.attic]\n{apple}{}", edit(WORLD, apple, ""));
    let files = [("a.toml", SCENES), ("b.toml", &world), ("c.toml", HEAD)];
    let mut player = Player::restored(&Pack::load(files).unwrap(), &saved());
    assert_eq!(dropped(&player), "");
    assert_eq!(tour(&mut player), tour(&mut after(&[])));
}

#[test]
fn what_is_added_takes_its_starting_value() {
    let mut player = after(&[
        ("gold = {", "fame = 7\ngold = {"),
        ("gossip = {", "greet = { once = true }\ngossip = {"),
        ("locals = { ", "locals = { tab = \"mood * gold\", "),
        ("rounds {rounds}.", "rounds {rounds}, tab {tab}."),
        ("hunger = {", "age = 4, hunger = {"),
        ("[items.apple]", "[items.mug]\nat = \"bar\"\n[items.apple]"),
        ("[rooms.stable]", "[rooms.cellar]\nexits.up = \"bar\"\n[rooms.stable]"),
    ]);
    assert_eq!(player.frame.text, "Mood 2, rounds 2, tab 50.");
    assert_eq!(player.choices()[..2], ["greet", "drink"]);
    assert_eq!(player.number("fame"), "7");
    assert_eq!(player.play("out; take mug; down").place(), "cellar");
    assert_eq!(player.save()["things"]["mule"], json!({"at": "player", "hunger": 1}));
}

#[test]
fn what_is_removed_is_dropped_with_a_notice() {
    let cases: [(&[(&str, &str)], &str); 8] = [
        (&[("opened = 0\n", ""), ("do = \"opened += 1\"", "")], "opened."),
        (&[("[items.apple]\nat = \"yard\"", "")], "apple."),
        (&[("[items.trough]\nat = \"stable\"\ncontainer = true\nopen = false", "")], "trough."),
        (&[("hunger = { start = 3 }, ", ""), ("mule.hunger = 1; ", "")], "mule.hunger."),
        (&[("gossip = { once = true, do = \"rounds += 1\" }", "")], "chat.gossip."),
        (&[("once = true\nsay = \"A bell", "say = \"A bell")], "each_turn.bell."),
        (&[("params = { mood = \"number\" }", ""), ("{mood}", ""), ("chat(2)", "chat")], "mood."),
        (&[("opened = 0", "opened = false"), ("opened += 1", "opened = true")], "opened."),
    ];
    for (edits, gone) in cases {
        let mut player = after(edits);
        assert_eq!(dropped(&player), gone);
        assert_eq!(player.play("out; south; east").number("gold"), "25");
    }
}

#[test]
fn a_thing_in_a_place_that_is_gone_goes_back_to_its_start() {
    let mut player = after(&[("[items.trough]", "[items.manger]")]);
    assert_eq!(dropped(&player), "trough.");
    player.play("out; south").says("an apple");
}

#[test]
fn a_removed_room_is_dropped_unless_the_player_is_in_it() {
    let edited = inn().replace("stable", "barn");
    assert_eq!(
        dropped(&Player::restored(&pack(&edited), &saved())),
        "stable and rooms.stable.enter."
    );
}

#[test]
fn a_stat_lets_go_of_a_thing_that_is_gone_or_is_no_longer_of_its_kind() {
    let other_kind = [
        ("[beasts.mule]", "[beasts.ox]\n[items.mule]"),
        ("after.take.do = \"mule.hunger = 1; pet = mule; herd += mule\"", ""),
    ];
    for edited in [
        inn().replace("mule", "ox"),
        other_kind.iter().fold(inn(), |pack, (from, to)| edit(&pack, from, to)),
    ] {
        let stats = &Player::restored(&pack(&edited), &saved()).save()["stats"];
        assert_eq!((&stats["pet"], &stats["herd"]), (&json!(null), &json!([])));
    }
}

#[test]
fn a_number_is_held_within_its_new_bounds() {
    assert_eq!(after(&[("max = 50", "max = 10")]).number("gold"), "10");
}

#[test]
fn a_way_stays_open_when_its_key_changes() {
    let mut player = after(&[("key = \"latchkey\"", "key = \"host\"")]);
    assert_eq!(player.play("out; south; north").place(), "bar");
}

#[test]
fn new_starting_places_cannot_put_a_thing_inside_itself() {
    let mut player = after(&[
        ("at = \"stable\"\ncontainer", "at = \"apple\"\ncontainer"),
        ("[items.apple]", "[items.apple]\nsurface = true"),
    ]);
    player.play("out").says("trough").says("apple");
}

#[test]
fn once_rules_are_known_by_their_words_and_failing_that_by_their_place() {
    let (iron, rust) =
        ("  { once = true, say = \"Iron.\" },\n", "  { once = true, say = \"Rust.\" },\n");
    for (edits, still_to_come) in [
        (vec![("Iron.", "Cold iron.")], "Oil. Nothing more."),
        (vec![("Iron.", "Cold iron."), ("Rust.", "Old rust.")], "Oil. Nothing more."),
        (vec![(iron, &*format!("{{ once = true, say = 'New.' }},{iron}"))], "New. Oil."),
        (
            vec![(iron, ""), ("  \"Nothing more", &*format!("{iron}\"Nothing more"))],
            "Oil. Nothing more.",
        ),
        (vec![(iron, "")], "Oil. Nothing more."),
        (vec![(rust, "")], "Oil. Nothing more."),
    ] {
        let mut player = after(&edits);
        player.play("out");
        let smells = [(); 2].map(|()| player.reply("smell latchkey").to_owned());
        assert_eq!(smells.join(" "), still_to_come, "{edits:?}");
    }
}

#[test]
fn was_carries_a_save_across_a_rename_of_any_entry() {
    // The id, the text after which `was` goes, and what follows it there.
    let entries = [
        ("gold", "gold = { ", ", "),
        ("hunger", "hunger = { ", ", "),
        ("bell", "[each_turn.bell]\n", "\n"),
        ("luck", "[tables.luck]\n", "\n"),
        ("coin", "coin = { ", ", "),
        ("yard", "[rooms.yard]\n", "\n"),
        ("stable", "[rooms.stable]\n", "\n"),
        ("bar", "[rooms.bar]\n", "\n"),
        ("latchkey", "[items.latchkey]\n", "\n"),
        ("trough", "[items.trough]\n", "\n"),
        ("apple", "[items.apple]\n", "\n"),
        ("mule", "[beasts.mule]\n", "\n"),
        ("beasts", "beasts = { ", ", "),
        ("chat", "[scenes.chat]\n", "\n"),
        ("rounds", "rounds = { ", ", "),
        ("gossip", "gossip = { ", ", "),
        ("drink", "drink = { ", ", "),
        ("tip", "tip = { ", ", "),
    ];
    let rename = |pack: String, &(id, opening, end): &(&str, &str, &str)| {
        let marked = edit(&pack, opening, &format!("{opening}was = ['@']{end}"));
        marked.replace(id, &format!("{id}2")).replace('@', id)
    };
    let each = entries.iter().map(std::slice::from_ref);
    for renamed in each.chain([&entries[..]]) {
        let player = Player::restored(&pack(&renamed.iter().fold(inn(), rename)), &saved());
        assert_eq!(dropped(&player), "", "{renamed:?}");
        let mut world = player.world();
        let mut expected = after(&[]).world();
        // A rule's mark holds its earlier ids and a checksum of its words, so only the count is alike.
        for save in [&mut world, &mut expected] {
            for rules in ["spent", "unspent"] {
                save[rules] = save[rules].as_array().unwrap().len().into();
            }
        }
        let back = renamed
            .iter()
            .fold(world.to_string(), |save, (id, ..)| save.replace(&format!("{id}2"), id));
        assert_eq!(back, expected.to_string(), "{renamed:?}");
    }
}

#[test]
fn was_carries_an_ending_and_the_pack_itself() {
    let ended = after(&[]).play("sleep").game.save();
    let edited = edit(&inn().replace("asleep", "abed"), "outcome", "was = 'asleep'\noutcome");
    assert_eq!(Player::restored(&pack(&edited), &ended).place(), "abed");
    for title in
        ["'The Tavern'\nwas = 'The Inn'", "'The Tavern'\nwas = 'the-inn'", "'X'\nid = 'the-inn'"]
    {
        assert_eq!(after(&[("\"The Inn\"", title)]).number("gold"), "25");
    }
}

#[test]
fn an_id_that_is_in_use_wins_over_an_earlier_one() {
    let player = after(&[("opened = 0", "opened = 0\nsilver = { start = 1, was = 'gold' }")]);
    assert_eq!(["gold", "silver"].map(|stat| player.number(stat)), ["25", "1"]);
}

#[test]
fn a_position_that_is_gone_refuses_the_restore() {
    let ended = after(&[]).play("sleep").game.save();
    for (id, save) in [("chat", saved()), ("bar", saved()), ("asleep", ended)] {
        let error = Game::restore(&pack(&inn().replace(id, "elsewhere")), &save).unwrap_err();
        assert_eq!(error.kind(), SaveErrorKind::Stranded);
        assert_eq!(
            error.to_string(),
            format!("it was made in \"{id}\", which this game no longer has.")
        );
    }
}

#[test]
fn a_local_a_stat_and_a_list_keep_an_item_of_another_kind() {
    let source = r#"pack = { format = 1, title = "Shed", start = "pick" }
        kinds = { beasts = {}, tools = {} }
        beasts.mule = {}
        tools.saw = {}
        stats = { pet = { type = "beasts" }, herd = { type = "list of beasts" } }
        [scenes.pick]
        locals = { held = "mule" }
        text = "You hold the {held}, the {pet} and the {herd}."
        choices.swap.do = "held = saw; equip saw; pet = equipped; herd += equipped"
        "#;
    let save = Player::of(source).play("swap").game.save();
    let restored = Player::restored(&pack(source), &save);
    assert_eq!(restored.frame.text, "You hold the saw, the saw and the saw.");
}
