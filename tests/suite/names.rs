//! Names as they are typed and as they are shown, and menus.

use crate::dialogue::{all_say, frames, plays};

const ODD: &str = r#"
[pack]
format = 1
title = "T"
start = "shop"

[kinds]
items = { at = "shop", after.take = "[{item}]", instead.eat = "Eaten: {item}." }

[rooms.shop]
exits.west = "street"

[rooms.street]

[items]
crisps = { name = "salt and vinegar" }
salt = {}
vinegar = {}
doctor = { name = "Dr. West" }
juice = { name = "Hi-C" }
sweets = { name = "Reese's Pieces" }
orb = { name = "orb of dawn" }
key_1 = { name = "1st key" }
key_2 = { name = "2nd key" }
cap = { name = "sailor's cap" }
cafe = { name = "café key" }
box = { name = "jack in the box" }
north_star = {}
"#;

#[test]
fn a_name_is_a_name_before_it_is_grammar() {
    all_say(
        ODD,
        "i",
        &["take salt and vinegar", "take the salt & vinegar"],
        "Taken.\n[salt and vinegar]",
    );
    all_say(ODD, "i", &["take salt"], "Taken.\n[salt]");
    all_say(
        ODD,
        "i",
        &["take vinegar and salt", "take vinegar, salt"],
        "vinegar: Taken.\n[vinegar]\nsalt: Taken.\n[salt]",
    );
    all_say(ODD, "i", &["take salt, vinegar"], "salt: Taken.\n[salt]\nvinegar: Taken.\n[vinegar]");
    all_say(
        ODD,
        "i",
        &["x Dr. West", "x dr west", "x west", "look at Dr.West."],
        "You see nothing special about Dr. West.",
    );
    all_say(ODD, "i", &["take Hi-C", "take hic", "take hi c"], "Taken.\n[Hi-C]");
    all_say(
        ODD,
        "i",
        &["eat reeses", "eat Reese's", "eat reese’s pieces", "eat pieces"],
        "Eaten: Reese's Pieces.",
    );
    all_say(
        ODD,
        "i",
        &["take orb of dawn", "take orb", "take dawn", "take the orb of the dawn"],
        "Taken.\n[orb of dawn]",
    );
    all_say(ODD, "i", &["take 2nd key", "take 2nd"], "Taken.\n[2nd key]");
    all_say(ODD, "i", &["take jack in the box", "take jack"], "Taken.\n[jack in the box]");
    all_say(ODD, "i", &["get north star", "pick north star up"], "Taken.\n[north star]");
}

#[test]
fn quotes_accents_and_case_fold() {
    all_say(
        ODD,
        "i",
        &["take sailor’s cap", "take sailor's cap", "take sailors cap", "take SAILOR‘S"],
        "Taken.\n[sailor's cap]",
    );
    all_say(
        ODD,
        "i",
        &["take cafe key", "take café key", "take cafe\u{301} key", "TAKE CAFÉ"],
        "Taken.\n[café key]",
    );
}

const NOUNS: &str = r#"
[pack]
format = 1
title = "T"
start = "hall"

[kinds]
items = { at = "hall", instead.push = "{The(item)}: {a(item)}." }

[rooms.hall]

[items]
matches = {}
oil_can = {}
hourglass = {}
unicorn = {}
compass = {}
keys_of_the_city = {}
box_of_nails = {}
doctor = { name = "Dr. West" }
ripper = { name = "The Ripper" }
sword = { name = "Excalibur", article = "" }
salt = { article = "some" }
sheep = { plural = true }
"#;

#[test]
fn articles_plurals_and_lists_read_naturally() {
    plays(
        NOUNS,
        "
        > look
        Hall
        You can see some matches, an oil can, an hourglass, a unicorn, a compass, some keys of the city, a box of nails, Dr. West, The Ripper, Excalibur, some salt and some sheep.
        There is no obvious way out.
        > open matches
        The matches don't open or close.
        > open compass
        The compass doesn't open or close.
        > open sheep
        The sheep don't open or close.
        > open dr west
        Dr. West doesn't open or close.
        > push ripper
        The Ripper: The Ripper.
        > push excalibur
        Excalibur: Excalibur.
        > push salt
        The salt: some salt.
        > push keys
        The keys of the city: some keys of the city.
        > push box
        The box of nails: a box of nails.
        > take unicorn
        Taken.
        > i
        You are carrying a unicorn.
        > take salt
        Taken.
        > i
        You are carrying a unicorn and some salt.
        > take sheep
        Taken.
        > i
        You are carrying a unicorn, some salt and some sheep.
        ",
    );
}

const MENU: &str = r#"
[pack]
format = 1
title = "T"
start = "fight"

[scenes.fight.choices]
flail = { text = "Flail about", say = "You flail.", do = "if chance(1, 2) { say 'Lucky.' }" }
flee = { text = "Run for it, now!", words = ["bolt", "flight"], say = "You flee." }
lamp = { text = "Light the lamp", say = "Lit." }
fuse = { text = "Light the fuse with the lamp", say = "Bang." }
"#;

#[test]
fn a_choice_is_picked_by_number_id_words_or_text() {
    all_say(
        MENU,
        "i",
        &[
            "2",
            "2.",
            "(2)",
            "#2",
            "flee",
            "FLEE",
            "bolt",
            "Run for it, now!",
            "run",
            "two",
            "second",
            "option 2",
            "I choose flee",
            "flee please",
        ],
        "You flee.",
    );
    all_say(MENU, "i", &["bol", "botl", "boltt"], "(bolt)\nYou flee.");
    all_say(MENU, "i", &["light lamp", "light a lamp", "lamp"], "Lit.");
}

#[test]
fn what_is_no_choice_says_what_is() {
    all_say(
        MENU,
        "i",
        &["0", "-1", "99", "2.5", "123456789012345678901234567890", "xyzzy", "north"],
        "That isn't one of the choices.\nType a number from 1 to 4, or: flail, bolt, lamp, fuse.",
    );
}

#[test]
fn words_that_fit_two_choices_ask() {
    plays(
        MENU,
        "
        > fl
        Which do you mean: (1) Flail about or (2) Run for it, now?
        > 2
        You flee.
        > light
        Which do you mean: (3) Light the lamp or (4) Light the fuse with the lamp?
        > fuse
        Bang.
        ",
    );
}

#[test]
fn what_is_no_choice_takes_no_turn_and_no_draw() {
    let noisy = ["0", "1", "fl", "99", "1", "", "2.5", "1", "xyzzy", "1", "-1", "1"];
    let understood = |frame: &serde_json::Value| frame["understood"] == true;
    let kept: Vec<_> = frames(MENU, &noisy).into_iter().filter(understood).collect();
    assert_eq!(kept, frames(MENU, &["1"; 5]));
}
