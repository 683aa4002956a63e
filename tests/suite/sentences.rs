//! What `grammar/command.pest` lets a command be: noun phrases, pronouns, topics and speech.

use crate::dialogue::{all_say, plays};
use crate::player::{Player, pack};

const HALL: &str = r#"
pack = { format = 1, title = "T", start = "hall" }
rooms.hall.exits = { north = "yard", up = "yard", ladder = "yard" }
rooms.yard = {}
[items]
pear = { at = "player" }
flour = { at = "hall", name = "all-purpose flour" }
note = { at = "hall", name = "Post-it note" }
tree = { at = "hall", fixed = true, text = "Its branches droop." }
bed = { at = "hall", fixed = true, surface = true }
bread_knife = { at = "bed" }
box = { at = "hall", fixed = true, container = true }
fish_knife = { at = "box" }
cook = { at = "hall", fixed = true, instead.give = "The cook eyes {the(item)}.", instead.ask = [
  { if = "topic == 'pretty please'", say = "Since you ask nicely." },
  "Asked: {topic}.",
] }
"#;

#[test]
fn all_and_it_are_not_taken_for_part_of_a_name() {
    all_say(
        HALL,
        "i",
        &["take all", "take everything", "take them all"],
        "all-purpose flour: Taken.\nPost-it note: Taken.\nbread knife: Taken.\nfish knife: Taken.",
    );
    all_say(HALL, "i", &["take all purpose flour", "take all-purpose", "take flour"], "Taken.");
    all_say(HALL, "x pear", &["drop it", "drop that"], "Dropped.");
}

#[test]
fn a_noun_phrase_can_say_where_a_thing_is() {
    all_say(
        HALL,
        "i",
        &["x knife in box", "x the knife inside the box", "x second knife"],
        "You see nothing special about the fish knife.",
    );
    all_say(
        HALL,
        "i",
        &[
            "take all on the bed",
            "take knives but the knife in the box",
            "take all knives except fish",
        ],
        "bread knife: Taken.",
    );
    all_say(HALL, "i", &["look up knife in box"], "You learn nothing about that from the box.");
    all_say(HALL, "i", &["take three knives", "x third knife"], "There aren't that many.");
    all_say(
        HALL,
        "take knives",
        &["put all in box except knives", "put all but the knives in the box"],
        "pear: You put the pear in the box.",
    );
}

#[test]
fn nothing_in_view_is_denied() {
    for (typed, suggested) in [
        ("touch tree with pear", "touch tree"),
        ("push the tree hard", "push the tree"),
        ("push tree north", "push tree"),
        ("pull against tree", "pull tree"),
        ("x top of bed", "x bed"),
        ("touch pear on box", "touch pear"),
        ("take flour note", "take flour"),
        ("put pear near tree", "put … in …"),
        ("pull ladder", "ladder"),
    ] {
        all_say(HALL, "i", &[typed], &format!("I didn't understand that. Try: {suggested}."));
    }
    all_say(HALL, "i", &["touch moon with pear"], "You can't see any \"moon\" here.");
    all_say(HALL, "i", &["touch floor"], "\"Floor\" is only part of the scenery.");
    all_say(HALL, "x tree", &["x branches"], "\"Branches\" is only part of the scenery.");
    all_say(
        HALL,
        "i",
        &["x the cook's pear", "x her pear"],
        "You see nothing special about the pear.",
    );
}

#[test]
fn it_and_him_are_not_the_same_thing() {
    for setup in ["x pear. x cook", "x cook. x pear", "x pear"] {
        let lines = ["give it to him", "give it to the cook", "give her the pear", "give him it"];
        all_say(HALL, setup, &lines, "The cook eyes the pear.");
    }
    let pack = pack(HALL);
    let save = Player::new(&pack, &[]).play("x pear; x cook").game.save();
    assert_eq!(Player::restored(&pack, &save).reply("give it to him"), "The cook eyes the pear.");
}

#[test]
fn a_topic_runs_on_until_another_command_plainly_starts() {
    for topic in
        ["Mr. Up", "J. R. Hartley", "north and south", "war and rest", "salt, light and air"]
    {
        all_say(HALL, "i", &[&format!("ask cook about {topic}")], &format!("Asked: {topic}."));
    }
    all_say(
        HALL,
        "i",
        &[
            "ask cook about rain and wait",
            "ask cook about rain. z",
            "ask cook about \"rain\" then z",
        ],
        "Asked: rain.\n\nTime passes.",
    );
    all_say(HALL, "i", &["ask cook about rain, drop pear"], "Asked: rain.\n\nDropped.");
    all_say(HALL, "i", &["ask cook about rain, please", "cook, rain"], "Asked: rain.");
    all_say(HALL, "i", &["say pretty please to cook"], "Since you ask nicely.");
}

#[test]
fn a_question_for_nobody_goes_to_the_one_person_here() {
    all_say(HALL, "i", &["ask about rain"], "(ask cook about rain)\nAsked: rain.");
    all_say(HALL, "i", &["tell about the rain"], "(ask cook about the rain)\nAsked: the rain.");
    plays(
        &format!("{HALL}maid = {{ at = 'hall', instead.ask = 'She shrugs.' }}"),
        "
        > ask about rain
        Ask what?
        > maid
        She shrugs.
        ",
    );
}

#[test]
fn again_is_a_command_after_a_full_stop() {
    all_say(HALL, "i", &["wait. again", "z then again"], "Time passes.\n\nTime passes.");
    all_say(HALL, "i", &["wait again", "then wait"], "Time passes.");
}

#[test]
fn a_name_that_is_typed_with_its_accents_wins() {
    let pack =
        format!("{HALL}a = {{ at = 'hall', name = 'año' }}\nb = {{ at = 'hall', name = 'ano' }}");
    all_say(&pack, "i", &["x año"], "You see nothing special about the año.");
    all_say(&pack, "i", &["x ano"], "You see nothing special about the ano.");
}

#[test]
fn a_real_word_is_never_carried_out_as_another() {
    for (typed, offered) in [
        ("bake note", "take note"),
        ("take peat", "take pear"),
        ("take pea", "take pear"),
        ("forth", "north"),
    ] {
        let reply = format!("Did you mean \"{offered}\"? Type it in full to be sure.");
        all_say(HALL, "i", &[typed], &reply);
    }
    all_say(HALL, "i", &["take note and cake"], "You can't see any \"cake\" here.");
}

const MENU: &str = r#"
pack = { format = 1, title = "T", start = "a" }
stats.n = 0
[scenes.a.choices]
yes = { text = '"No."', say = "Denied." }
no = { text = '"Yes, I did."', say = "Confessed." }
fatal_mistake = { text = "Save her yourself", say = "Dived." }
c = { text = "Don't pay", say = "Refused." }
d = { text = "{if n > 0}Wave{end}", say = "Waved." }
"#;

#[test]
fn what_is_on_the_screen_wins_over_an_id() {
    all_say(MENU, "i", &["no"], "Denied.");
    all_say(MENU, "i", &["yes"], "Confessed.");
    all_say(MENU, "i", &["save her", "fatal_mistake"], "Dived.");
    all_say(MENU, "i", &["don't pay", "dont"], "Refused.");
    all_say(MENU, "i", &["continue"], "Waved.");
}

#[test]
fn a_menu_shows_no_id_and_picks_no_opposite() {
    all_say(
        MENU,
        "i",
        &["pay", "fatal", "mistkae"],
        "That isn't one of the choices.\n\
         Type a number from 1 to 5, or: no, yes, i did, save her yourself, don't pay, continue.",
    );
}

const BANK: &str = r#"
pack = { format = 1, title = "T", start = "front_hall" }
verbs.dial = { words = ["dial {number}"], say = "No dial." }
rooms.front_hall = { text = "The vault is east.", exits = { east = "vault", west = "office" } }
rooms.vault = { text = "The hall is west.", instead.dial = "Dialled {number}." }
rooms.office = {}
"#;

#[test]
fn a_room_is_named_alone_if_the_player_knows_of_it() {
    let mut player = Player::of(BANK);
    assert_eq!(player.play("vault").place(), "vault");
    assert_eq!(player.play("hall").place(), "front_hall");
    player.reply("office");
    assert_eq!(player.place(), "front_hall");
}

#[test]
fn a_number_alone_is_for_the_verb_that_the_room_has_a_rule_for() {
    all_say(BANK, "east", &["147"], "(dial 147)\nDialled 147.");
    let mut player = Player::of(BANK);
    player.reply("147");
    assert!(!player.frame.understood);
}
