//! Several commands on a line, and commands that recall the last one.

use crate::dialogue::{all_say, plays};
use crate::support::LIGHTHOUSE;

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
