//! Typos and shortened words, and what a guess must never do.

use crate::dialogue::{all_say, plays};
use crate::support::{LIGHTHOUSE, edit};

#[test]
fn one_near_match_is_carried_out_and_shown() {
    all_say(
        LIGHTHOUSE,
        "i",
        &[
            "take brss",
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
        &["take lant", "take lanturn", "take lmap", "take lamp frmo crate"],
        "(take lantern)\nTaken.",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &["esat", "eas", "go eeast"],
        "(east)\n\nShed\nNets hang from the rafters.\n\nYou can see a key ring and an iron key.\nExits: west (Porch).",
    );
    all_say(
        LIGHTHOUSE,
        "i",
        &["exmaine crate", "exami crate", "x crat", "crate"],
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
        You wave. Nothing comes of it.
        > wake crate
        The crate doesn't need waking.
        > burn crate
        You decide to keep the crate away from fire.
        > jump
        You jump, and land where you were.
        > exmaine moon
        You can't see any "moon" here.
        "#,
    );
}

#[test]
fn a_word_of_the_description_is_no_typo_for_a_verb() {
    let pack = edit(LIGHTHOUSE, "Nets hang from the rafters.", "A clock hangs on the wall.");
    all_say(&pack, "east", &["clock"], "\"Clock\" is only part of the scenery.");
    all_say(&pack, "east", &["wall"], "\"Wall\" is only part of the scenery.");
}

#[test]
fn a_question_has_the_verb_as_it_was_read() {
    all_say(LIGHTHOUSE, "i", &["exmaine"], "Examine what?");
}
