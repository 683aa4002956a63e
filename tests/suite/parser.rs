//! What players type in a room: verbs, typos, questions, lists and chains.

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
fn one_near_match_is_carried_out_and_shown() {
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "take bra",
            "tkae key",
            "take brsas key",
            "tak brass kye",
            "take keyy",
            "pick pu key",
            "take teh key",
            "plaese take key",
            "take kye",
        ],
        "(take brass key)\nTaken.\nIt is colder than it should be.",
    );
    all_say(
        LIGHTHOUSE,
        "open crate",
        &["take lant", "take lanturn", "take lmap", "take lamp form crate"],
        "(take lantern)\nTaken.",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &["esat", "eas", "go eats"],
        "(east)\n\nShed\nNets hang from the rafters.\n\nYou can see a key ring and an iron key.\nExits: west (Porch).",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &["exmaine crate", "exam crate", "x crat", "crate"],
        "(examine crate)\nThe crate is closed.",
    );
}

const NEAR: &str = r#"
[pack]
format = 1
title = "T"
start = "hall"

[rooms.hall]
text = "A rusty lever juts from the wall."
exits.north = "vault"

[rooms.vault]

[items]
boat = { at = "hall" }
boot = { at = "hall" }
lever = { at = "hall", scenery = true, instead.pull = { do = "end fell" } }
diamond = { at = "vault" }

[endings.fell]
outcome = "lose"
"#;

#[test]
fn several_near_matches_ask() {
    plays(
        NEAR,
        "
        > take bolt
        Which do you mean: (1) take boat or (2) take boot?
        > 2
        Taken.
        > take bout
        Which do you mean: (1) take boat or (2) take boot?
        > boat
        Taken.
        ",
    );
}

#[test]
fn a_guess_never_ends_the_game_or_the_session() {
    plays(
        NEAR,
        r#"
        > pull levr
        Did you mean "pull lever"? Type it in full to be sure.
        > pul lever
        Did you mean "pull lever"? Type it in full to be sure.
        > pull rusty lever
        Did you mean "pull lever"? Type it in full to be sure.
        > qiut
        Did you mean "quit"? Type it in full to be sure.
        > restrat
        Did you mean "restart"? Type it in full to be sure.
        > sve
        Did you mean "save"? Type it in full to be sure.
        > pull lever
        You have lost.
        You can undo, restore, restart or quit.
        "#,
    );
}

#[test]
fn a_guess_never_names_what_has_not_been_seen() {
    plays(
        NEAR,
        r#"
        > take diamnd
        You can't see any "diamnd" here.
        > take dia
        You can't see any "dia" here.
        > take diamond
        You can't see any "diamond" here.
        > find diamond
        You don't know a way there.
        > go to vault
        You don't know a way there.
        > go to valt
        You don't know a way there.
        > vault
        I don't know how to "vault". Type help for what you can do.
        > n
        Vault
        You can see a diamond.
        Exits: south (Hall).
        > s
        Hall
        A rusty lever juts from the wall.

        You can see a boat and a boot.
        Exits: north (Vault).
        > take diamond
        The diamond isn't here.
        "#,
    );
}

#[test]
fn a_description_is_not_contradicted() {
    plays(
        NEAR,
        r#"
        > x wall
        "Wall" is only part of the scenery.
        > x rusty lever
        (examine lever)
        You see nothing special about the lever.
        > take rusty boat
        You can't see any "rusty boat" here.
        > x ceiling
        You can't see any "ceiling" here.
        "#,
    );
}

#[test]
fn a_verb_that_the_game_lacks_is_no_typo_for_another() {
    plays(
        LIGHTHOUSE,
        r#"
        > wave key
        Nothing in this game calls for "wave". Type help for what you can do.
        > wake crate
        Nothing in this game calls for "wake". Type help for what you can do.
        > burn crate
        Nothing in this game calls for "burn". Type help for what you can do.
        > jump
        Nothing in this game calls for "jump". Type help for what you can do.
        > exmaine moon
        You can't see any "moon" here.
        "#,
    );
}

#[test]
fn the_head_noun_wins() {
    plays(
        LIGHTHOUSE,
        "
        > e
        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        > take key
        Taken.
        > take ring
        Taken.
        > i
        You are carrying a key ring and an iron key.
        ",
    );
}

#[test]
fn two_things_that_fit_are_asked_about() {
    all_say(
        LIGHTHOUSE,
        "take key. e. drop key",
        &["take key", "take the key", "tkae key", "take one key", "x key", "key"],
        "Which do you mean: (1) brass key or (2) iron key?",
    );
}

#[test]
fn a_question_takes_a_word_a_number_or_an_ordinal() {
    all_say(
        LIGHTHOUSE,
        "take key. e. drop key. take key",
        &[
            "iron",
            "2",
            "2.",
            "the iron one",
            "iron key",
            "second",
            "the 2nd one",
            "two",
            "iorn",
            "iron, please",
        ],
        "Taken.",
    );
    all_say(
        LIGHTHOUSE,
        "take key. e. drop key. take key",
        &["1", "brass", "either"],
        "Taken.\nIt is colder than it should be.",
    );
    all_say(
        LIGHTHOUSE,
        "take key. e. drop key. take key",
        &["both", "all"],
        "brass key: Taken.\nIt is colder than it should be.\niron key: Taken.",
    );
}

#[test]
fn any_other_command_moves_on_from_a_question() {
    plays(
        LIGHTHOUSE,
        r#"
        > take key. e. drop key
        Taken.
        It is colder than it should be.

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).

        Dropped.
        > take key
        Which do you mean: (1) brass key or (2) iron key?
        > i
        You are carrying nothing.
        > 2
        I don't know how to "2". Type help for what you can do.
        > take key
        Which do you mean: (1) brass key or (2) iron key?
        > take ring
        Taken.
        > i
        You are carrying a key ring.
        "#,
    );
}

#[test]
fn a_chain_goes_on_once_its_question_is_answered() {
    plays(
        LIGHTHOUSE,
        "
        > take key. e. drop key
        Taken.
        It is colder than it should be.

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).

        Dropped.
        > take key then i
        Which do you mean: (1) brass key or (2) iron key?
        > iron
        Taken.

        You are carrying an iron key.
        > drop key
        Dropped.
        > take key
        Which do you mean: (1) brass key or (2) iron key?
        > 1
        Taken.
        It is colder than it should be.
        > undo
        Undone: take brass key

        Shed
        Nets hang from the rafters.

        You can see a brass key, a key ring and an iron key.
        Exits: west (Porch).
        ",
    );
}

#[test]
fn the_thing_that_the_verb_can_act_on_wins() {
    plays(
        LIGHTHOUSE,
        "
        > take key. e
        Taken.
        It is colder than it should be.

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        > take key
        Taken.
        > drop iron key
        Dropped.
        > drop key
        Dropped.
        > i
        You are carrying nothing.
        ",
    );
}

#[test]
fn a_missing_noun_is_asked_for() {
    plays(
        LIGHTHOUSE,
        r#"
        > take
        Take what?
        > key
        Taken.
        It is colder than it should be.
        > open
        Open what?
        > the crate
        You open the crate.
        In the crate you can see a lantern.
        > put
        Put what?
        > key
        Put key in what?
        > crate
        You put the brass key in the crate.
        > get
        Get what?
        > i
        You are carrying nothing.
        > take key
        Taken.
        It is colder than it should be.
        > put key
        Put key in what?
        > into the crate
        You put the brass key in the crate.
        > give lamp
        Give lamp to what?
        > to crate
        (first taking the lantern)
        Taken.
        The crate shows no interest.
        > talk
        Talk to what?
        > jump
        Nothing in this game calls for "jump". Type help for what you can do.
        > go
        Go where?
        > e
        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        "#,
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
        r#"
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
        You can't see any "3 keys" here.
        > take all the keys
        brass key: Taken.
        It is colder than it should be.
        iron key: Taken.
        "#,
    );
}

#[test]
fn commands_chain_with_stops_then_and_or_commas() {
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "open crate. take lantern",
            "open crate then take lantern",
            "open crate and take lantern",
            "open crate, take lantern",
            "open crate;take lantern",
            "open crate, and then take the lamp.",
            "open crate.take lamp. thanks",
        ],
        "You open the crate.\nIn the crate you can see a lantern.\n\nTaken.",
    );
}

#[test]
fn a_chain_runs_in_order_and_stops_at_the_first_failure() {
    plays(
        LIGHTHOUSE,
        r#"
        > open crate. take lantern.d.u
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
        > n. take key
        You can't go that way.
        > xyzzy then take key
        I don't know how to "xyzzy". Type help for what you can do.
        > take crate and take key
        The crate won't be carried off.
        > i
        You are carrying a lantern.
        "#,
    );
}

#[test]
fn a_chain_survives_slips_between_its_commands() {
    plays(
        LIGHTHOUSE,
        "
        > opn crate thne take lamp
        (open crate)
        You open the crate.
        In the crate you can see a lantern.

        Taken.
        > drop lamp and tkae it
        Dropped.

        (take lantern)
        Taken.
        > e w
        (east)

        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).

        Porch
        Spray blows through the open side.

        You can see a crate and a brass key.
        Exits: down, up, east (Shed).
        ",
    );
}

#[test]
fn pronouns_and_again_recall_the_last_command() {
    plays(
        LIGHTHOUSE,
        r#"
        > take it
        I'm not sure what "it" means just now.
        > g
        There is nothing to repeat yet.
        > open crate
        You open the crate.
        In the crate you can see a lantern.
        > x lantern
        You see nothing special about the lantern.
        > take it
        Taken.
        > take key
        Taken.
        It is colder than it should be.
        > drop lamp and key
        lantern: Dropped.
        brass key: Dropped.
        > take them
        lantern: Taken.
        brass key: Taken.
        It is colder than it should be.
        > drop them
        lantern: Dropped.
        brass key: Dropped.
        > wait
        Time passes.
        > again
        Time passes.
        > g
        Time passes.
        > e
        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        > take it
        The brass key isn't here.
        "#,
    );
}

#[test]
fn oops_mends_the_last_line() {
    plays(
        LIGHTHOUSE,
        r#"
        > oops key
        There is nothing to correct.
        > take moon then i
        You can't see any "moon" here.
        > oops key
        Taken.
        It is colder than it should be.

        You are carrying a brass key.
        > frobnicate crate
        I don't know how to "frobnicate". Type help for what you can do.
        > o open
        You open the crate.
        In the crate you can see a lantern.
        > oops shut
        There is nothing to correct.
        "#,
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
    for frame in frames(LIGHTHOUSE, &["", "...", "xyzzy", "take moon", "take", "jump", "oops"]) {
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
