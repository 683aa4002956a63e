//! What players type in a room: verbs, lists, walks and unreadable lines.

use crate::dialogue::{all_say, frames, plays};
use crate::support::{Folder, LIGHTHOUSE};

#[test]
fn synonyms_articles_case_punctuation_and_manners_change_nothing() {
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "take brass key",
            "get the key",
            "pick up key",
            "pick the key up",
            "TAKE  Key!",
            "please take the key",
            "grab brass",
            "Could you please take that key?",
            "take key, thanks",
            "I want to get a key",
            "pickup key",
            "take key from the floor",
            "(take key)",
            "\"take key\"",
            "take: key",
            "take, key",
            "take key now",
            "take brass_key",
            "take #brass_key",
            "\ttake\tkey\t",
        ],
        "Taken.\nIt is colder than it should be.",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "e",
            "east",
            "go east",
            "go to the east",
            "walk East.",
            "head e",
            "run east",
            "please go east!",
        ],
        "Shed\nNets hang from the rafters.\n\nYou can see a key ring and an iron key.\nExits: west (Porch).",
    );
    all_say(
        LIGHTHOUSE,
        "open crate",
        &[
            "take lamp",
            "take lantern",
            "take lamp from crate",
            "get the lamp out of the crate",
            "take out lamp",
            "take lamp out",
            "remove lamp from it",
        ],
        "Taken.",
    );
    all_say(
        LIGHTHOUSE,
        "take key",
        &[
            "drop key",
            "put key down",
            "put down the key",
            "drop key on the floor",
            "put it on the ground",
            "drop it here",
            "throw key away",
        ],
        "Dropped.",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "x crate",
            "examine crate",
            "look at the crate",
            "l crate",
            "look crate",
            "what is the crate?",
            "look at crate closely",
        ],
        "The crate is closed.",
    );
    all_say(LIGHTHOUSE, "i", &["look north", "look up", "exits"], "Exits: down, up, east.");
    all_say(
        LIGHTHOUSE,
        "e",
        &[
            "l",
            "look",
            "look around",
            "x room",
            "examine the shed",
            "look at the floor",
            "where am I?",
        ],
        "Shed\nNets hang from the rafters.\n\nYou can see a key ring and an iron key.\nExits: west (Porch).",
    );
}

#[test]
fn lists_and_all_give_one_result_for_each_item() {
    plays(
        LIGHTHOUSE,
        r#"
        > open crate
        You open the crate.
        In the crate you can see a lantern.
        > take all
        lantern: Taken.
        brass key: Taken.
        It is colder than it should be.
        > d
        Cellar
        Damp shelves line the wall.

        You can see some matches and an oil can.
        Exits: up (Porch).
        > take matches and oil can
        matches: Taken.
        oil can: Taken.
        > drop everything except lantern
        brass key: Dropped.
        matches: Dropped.
        oil can: Dropped.
        > take matches, oil can
        matches: Taken.
        oil can: Taken.
        > drop all but lamp and matches
        oil can: Dropped.
        > take all
        brass key: Taken.
        It is colder than it should be.
        oil can: Taken.
        > take all
        There is nothing to take.
        > drop matches, can, and key
        matches: Dropped.
        oil can: Dropped.
        brass key: Dropped.
        > take matches and moon
        You can't see any "moon" here.
        "#,
    );
}

#[test]
fn all_can_be_from_or_into_a_holder() {
    plays(
        LIGHTHOUSE,
        "
        > take key
        Taken.
        It is colder than it should be.
        > take all from crate
        The crate is closed.
        > open crate
        You open the crate.
        In the crate you can see a lantern.
        > put all in crate
        brass key: You put the brass key in the crate.
        > take all from crate except lamp
        brass key: Taken.
        It is colder than it should be.
        > put key in crate
        You put the brass key in the crate.
        > take all but key from crate
        lantern: Taken.
        > take lamp from crate
        The lantern isn't there.
        ",
    );
}

#[test]
fn plurals_counts_any_and_other_pick_things_out() {
    plays(
        LIGHTHOUSE,
        r"
        > take key. e. drop key
        Taken.
        It is colder than it should be.

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).

        Dropped.
        > take keys
        brass key: Taken.
        It is colder than it should be.
        iron key: Taken.
        > drop both keys
        brass key: Dropped.
        iron key: Dropped.
        > take two keys
        brass key: Taken.
        It is colder than it should be.
        iron key: Taken.
        > drop any key
        Dropped.
        > drop other key
        Dropped.
        > take 3 keys
        There aren't that many.
        > take all the keys
        brass key: Taken.
        It is colder than it should be.
        iron key: Taken.
        ",
    );
}

#[test]
fn verbs_take_two_nouns() {
    plays(
        LIGHTHOUSE,
        "
        > open crate
        You open the crate.
        In the crate you can see a lantern.
        > put key in crate
        (first taking the brass key)
        Taken.
        It is colder than it should be.

        You put the brass key in the crate.
        > take key from crate
        Taken.
        It is colder than it should be.
        > take key from crate
        The brass key isn't there.
        > put key in crate and lamp
        Name one thing there.
        > give crate the key
        The crate shows no interest.
        > use key on crate
        You can't see how to use the brass key on the crate.
        > crate, hello
        There is no reply.
        ",
    );
}

#[test]
fn go_to_walks_a_known_route_and_back_returns() {
    plays(
        LIGHTHOUSE,
        "
        > back
        You can't go back from here.
        > go to cellar
        You don't know a way there.
        > open crate. take lamp. d. u. e
        You open the crate.
        In the crate you can see a lantern.

        Taken.

        Cellar
        Damp shelves line the wall.

        You can see some matches and an oil can.
        Exits: up (Porch).

        Porch
        Spray blows through the open side.

        You can see a crate and a brass key.
        Exits: down (Cellar), up, east.

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        > go to cellar
        (Porch)

        Cellar
        Damp shelves line the wall.

        You can see some matches and an oil can.
        Exits: up (Porch).
        > back
        (Porch)

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        > shed
        (go to shed)
        You are already there.
        > go to the porch
        Porch
        Spray blows through the open side.

        You can see a crate and a brass key.
        Exits: down (Cellar), up, east (Shed).
        > find matches
        Cellar
        Damp shelves line the wall.

        You can see some matches and an oil can.
        Exits: up (Porch).
        > find oil
        The oil can is right here.
        > go to lamp room
        You don't know a way there.
        ",
    );
}

const ROAD: &str = r#"
[pack]
format = 1
title = "T"
start = "gate"

[rooms.gate]
text = "The Bridge lies east."
exits.east = "bridge"

[rooms.bridge]
exits.east = "tower"
enter = { if = "visited(tower)", once = true, say = "A troll coughs." }

[rooms.tower]
"#;

#[test]
fn a_walk_stops_when_anything_happens() {
    plays(
        ROAD,
        "
        > x bridge
        Exits: east.
        > go to bridge
        Bridge
        Exits: east, west (Gate).
        > go to tower
        You don't know a way there.
        > e
        Tower
        Exits: west (Bridge).
        > go to gate
        A troll coughs.

        Bridge
        Exits: east (Tower), west (Gate).
        > go to tower
        Tower
        Exits: west (Bridge).
        > go to gate
        (Bridge)

        Gate
        The Bridge lies east.

        Exits: east (Bridge).
        ",
    );
}

#[test]
fn words_are_whole() {
    plays(
        LIGHTHOUSE,
        r#"
        > northwest
        You can't go that way.
        > inventoryx
        I don't know how to "inventoryx". Type help for what you can do.
        > takekey
        I don't know how to "takekey". Type help for what you can do.
        > eastwest
        I don't know how to "eastwest". Type help for what you can do.
        > n e
        I didn't understand that. Try: n.
        "#,
    );
}

#[test]
fn an_unknown_verb_is_told_from_a_thing_that_is_not_here() {
    plays(
        LIGHTHOUSE,
        r#"
        >
        Type a command, or help.
        > please
        Type a command, or help.
        > xyzzy
        I don't know how to "xyzzy". Type help for what you can do.
        > take moon
        You can't see any "moon" here.
        > take lantern
        You can't see any "lantern" here.
        > wait quietly for it
        I didn't understand that. Try: wait.
        > x me
        You look as well as can be expected.
        > take me
        Better leave yourself out of it.
        "#,
    );
}

#[test]
fn a_line_that_is_not_understood_takes_no_turn() {
    for frame in
        frames(LIGHTHOUSE, &["", "...", "xyzzy", "take moon", "take", "somersault", "oops"])
    {
        assert_eq!((&frame["understood"], &frame["turns"]), (&false.into(), &0.into()), "{frame}");
    }
}

#[test]
fn a_question_mark_asks_for_help() {
    let frames = frames(LIGHTHOUSE, &["help", "?", "h"]);
    assert!(frames[0]["text"].as_str().unwrap().contains("ignite"));
    assert!(frames.iter().all(|frame| *frame == frames[0]));
}

#[test]
fn unreadable_lines_are_refused_and_the_game_goes_on() {
    let long = format!("take {}\n", "k".repeat(4092));
    let input =
        [b"take \xff\xfe\n\x1b[2Jlook\ntake\0key\n", long.as_bytes(), b"take {turns}\ntake key\n"]
            .concat();
    let run = Folder::with_pack(LIGHTHOUSE).pipe(&["play", "game.toml", "--seed", "1"], input);
    let unreadable = "That line has characters that I can't read.";
    let replies: Vec<_> =
        run.out.split("\n> ").skip(1).map(|reply| reply.lines().nth(1).unwrap()).collect();
    assert_eq!(
        replies,
        [
            unreadable,
            unreadable,
            unreadable,
            "That is too long to read.",
            "You can't see any \"turns\" here.",
            "Taken."
        ]
    );
    assert!(!run.out.contains(['\x1b', '\0']));
}

#[test]
fn a_direction_before_a_thing_still_looks_at_it() {
    let plainly = frames(LIGHTHOUSE, &["x crate"])[0]["text"].as_str().unwrap().to_owned();
    all_say(
        LIGHTHOUSE,
        "i",
        &["look up crate", "look down at the crate", "look out of the crate"],
        &plainly,
    );
}
