//! What the parser asks when a command could mean several things, or lacks a noun.

use crate::dialogue::{all_say, plays};
use crate::support::LIGHTHOUSE;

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
        r"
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
        You jump, and land where you were.
        > go
        Go where?
        > e
        Shed
        Nets hang from the rafters.

        You can see a key ring and an iron key.
        Exits: west (Porch).
        ",
    );
}
