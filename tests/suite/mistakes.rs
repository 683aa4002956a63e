//! The ordinary mistakes, each with all that `tallow check` prints for it.

use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

/// `expected` starts with a line break, for the sake of its alignment.
#[track_caller]
fn refused(pack: &str, edits: &[(&str, &str)], expected: &str) {
    let pack = edits.iter().fold(pack.to_owned(), |pack, (from, to)| edit(&pack, from, to));
    let folder = Folder::with_pack(&pack);
    let check = folder.run(&["check", "game.toml"]);
    assert_eq!((check.status, &*check.out, &*check.err), (1, &expected[1..], ""));
    let play = folder.run(&["play", "game.toml"]);
    assert_eq!((play.status, &*play.out), (1, ""));
    assert_eq!(Some(&*play.err), check.out.rsplit_once("\ngame.toml: ").map(|(shown, _)| shown));
}

#[test]
fn a_misspelt_key_gets_a_suggestion() {
    let expected = "
error[unknown-key]: a room has no key called `drak`
    ╭─[game.toml:24:1]
 24 │ drak = true
    · ────
    ╰────
  help: did you mean `dark`?

game.toml: 1 error. For an example, try `tallow explain unknown-key`.
";
    refused(LIGHTHOUSE, &[("dark = true", "drak = true")], expected);
}

#[test]
fn a_misspelt_section_is_still_read() {
    let expected = "
error[unknown-section]: there is no section called `room`
    ╭─[game.toml:20:2]
 20 │ [room.shed]
    ·  ────
    ╰────
  help: did you mean `rooms`?

game.toml: 1 error. For an example, try `tallow explain unknown-section`.
";
    refused(LIGHTHOUSE, &[("[rooms.shed]", "[room.shed]")], expected);
}

#[test]
fn a_misspelt_room_gets_a_suggestion() {
    let expected = r#"
error[unknown-room]: there is no room called `celar`
    ╭─[game.toml:18:19]
 18 │ exits = { down = "celar", up = { to = "stairs", key = "brass_key" }, east = "shed" }
    ·                   ─────
    ╰────
  help: did you mean `cellar`?

game.toml: 1 error. For an example, try `tallow explain unknown-room`.
"#;
    refused(LIGHTHOUSE, &[(r#""cellar","#, r#""celar","#)], expected);
}

#[test]
fn a_room_with_a_capital_gets_a_suggestion() {
    let expected = r#"
error[unknown-room]: there is no room called `Cellar`
    ╭─[game.toml:18:19]
 18 │ exits = { down = "Cellar", up = { to = "stairs", key = "brass_key" }, east = "shed" }
    ·                   ──────
    ╰────
  help: did you mean `cellar`?

game.toml: 1 error. For an example, try `tallow explain unknown-room`.
"#;
    refused(LIGHTHOUSE, &[(r#""cellar","#, r#""Cellar","#)], expected);
}

#[test]
fn an_ending_is_not_a_place() {
    let expected = r#"
error[unknown-place]: `saved` is an ending, not a place
    ╭─[game.toml:36:7]
 36 │ at = "saved"
    ·       ─────
    ╰────
    ╭─[game.toml:76:10]
 76 │ [endings.saved]
    ·          ──┬──
    ·            ╰── an ending, defined here
    ╰────
  help: name a room, an item or `player`

game.toml: 1 error. For an example, try `tallow explain unknown-place`.
"#;
    refused(LIGHTHOUSE, &[(r#"at = "porch""#, r#"at = "saved""#)], expected);
}

#[test]
fn an_id_defined_twice_shows_both_places() {
    let expected = "
error[defined-twice]: `matches` is defined twice
    ╭─[game.toml:72:8]
 72 │ [items.matches]
    ·        ───┬───
    ·           ╰── defined again here
    ╰────
    ╭─[game.toml:57:11]
 57 │ [supplies.matches]
    ·           ───┬───
    ·              ╰── first defined here
    ╰────
  help: stats, formulas, items and rooms share their ids: remove one, or rename it

game.toml: 1 error. For an example, try `tallow explain defined-twice`.
";
    refused(LIGHTHOUSE, &[("[verbs.ignite]", "[items.matches]\n[verbs.ignite]")], expected);
}

#[test]
fn a_hyphen_in_an_id_is_one_mistake() {
    let expected = "
error[bad-id]: `oil-can` cannot be an id: an id takes `_`, since `-` subtracts
    ╭─[game.toml:60:11]
 60 │ [supplies.oil-can]
    ·           ───────
    ╰────
  help: write `oil_can`. What players see and type can be anything

game.toml: 1 error. For an example, try `tallow explain bad-id`.
";
    refused(LIGHTHOUSE, &[("[supplies.oil_can]", "[supplies.oil-can]")], expected);
}

#[test]
fn items_inside_each_other_show_both_places() {
    let expected = r#"
error[inside-itself]: `crate` and `lantern` are each inside the other
    ╭─[game.toml:36:7]
 36 │ at = "lantern"
    ·       ───┬───
    ·          ╰── `crate` is in `lantern`
    ╰────
    ╭─[game.toml:42:7]
 42 │ at = "crate"
    ·       ──┬──
    ·         ╰── `lantern` is in `crate`
    ╰────
  help: give one of them a room, or "player", as its `at`

game.toml: 1 error. For an example, try `tallow explain inside-itself`.
"#;
    refused(LIGHTHOUSE, &[(r#"at = "porch""#, r#"at = "lantern""#)], expected);
}

#[test]
fn a_misspelt_verb_gets_a_suggestion() {
    let expected = r#"
error[unknown-verb]: there is no verb called `drnk`
    ╭─[game.toml:62:9]
 62 │ instead.drnk = { say = "You regret it at once, and hurl the can away.", do = "remove oil_can" }
    ·         ────
    ╰────
  help: did you mean `drink`?

game.toml: 1 error. For an example, try `tallow explain unknown-verb`.
"#;
    refused(LIGHTHOUSE, &[("instead.drink", "instead.drnk")], expected);
}

#[test]
fn an_if_without_end_is_shown_where_it_opens() {
    let expected = r#"
error[unclosed-block]: this is opened here, and never ended
    ╭─[game.toml:33:29]
 33 │ text = "Glass on every side.{if has(oil_can)} The can sloshes in your hand."
    ·                             ─────────────────
    ╰────
  help: add `{end}` after the text that it governs

game.toml: 1 error. For an example, try `tallow explain unclosed-block`.
"#;
    refused(LIGHTHOUSE, &[("{end}", "")], expected);
}

#[test]
fn a_name_is_marked_inside_its_text() {
    let expected = r#"
error[unknown-name]: there is nothing called `conis`
   ╭─[game.toml:9:12]
 9 │ status = "{conis} {plural(coins, 'coin', 'coins')}"
   ·            ─────
   ╰────
  help: did you mean `coins`?

game.toml: 1 error. For an example, try `tallow explain unknown-name`.
"#;
    refused(FERRY, &[("{coins}", "{conis}")], expected);
}

#[test]
fn a_condition_is_not_a_number() {
    let expected = r#"
error[wrong-type]: expected a number, but `true` is a condition
    ╭─[game.toml:23:101]
 23 │ …{ text = "Sing for them", once = true, say = "One of them pays you to stop.", do = "coins += true" }
    ·                                                                                               ────
    ╰────
  help: write a number here

game.toml: 1 error. For an example, try `tallow explain wrong-type`.
"#;
    refused(FERRY, &[("coins += 1", "coins += true")], expected);
}

#[test]
fn a_number_is_not_a_condition() {
    let expected = r#"
error[wrong-type]: expected a condition, but `coins` is a number
    ╭─[game.toml:31:9]
 31 │ when = "coins"
    ·         ─────
    ╰────
  help: compare it with something, as in `coins > 0`

game.toml: 1 error. For an example, try `tallow explain wrong-type`.
"#;
    refused(FERRY, &[("coins >= 10", "coins")], expected);
}

#[test]
fn a_single_equals_cannot_compare() {
    let expected = r#"
error[single-equals]: a single `=` sets a value, and cannot test one
    ╭─[game.toml:36:15]
 36 │ when = "coins = 0"
    ·               ─
    ╰────
  help: compare with `==`

game.toml: 1 error. For an example, try `tallow explain single-equals`.
"#;
    refused(FERRY, &[("coins == 0", "coins = 0")], expected);
}

#[test]
fn chance_is_refused_in_a_condition() {
    let expected = r#"
error[misplaced-chance]: `chance` cannot be used here: chance belongs in a `do`, a script or a local
    ╭─[game.toml:31:9]
 31 │ when = "chance(1, 2)"
    ·         ────────────
    ╰────
  help: conditions, formulas and text are worked out again and again, and must give the same answer each time. Draw in a `do`, as in `lucky = chance(1, 2)`, and use the stat or variable here

game.toml: 1 error. For an example, try `tallow explain misplaced-chance`.
"#;
    refused(FERRY, &[("coins >= 10", "chance(1, 2)")], expected);
}

#[test]
fn a_weight_is_a_whole_number() {
    let expected = r#"
error[out-of-range]: -1 cannot be a weight
    ╭─[game.toml:26:18]
 26 │ win = { weight = -1, say = "Sixes.", do = "coins += 1" }
    ·                  ──
    ╰────
  help: a weight is a whole number, 0 or more. For finer odds, make all the weights larger

error[out-of-range]: 0.5 cannot be a weight
    ╭─[game.toml:27:18]
 27 │ tie = { weight = 0.5, say = "A tie. Nobody pays." }
    ·                  ───
    ╰────
  help: a weight is a whole number, 0 or more. For finer odds, make all the weights larger

error[out-of-range]: this is not a number
    ╭─[game.toml:28:19]
 28 │ lose = { weight = nan, say = "Ones.", do = "coins -= 1" }
    ·                   ───
    ╰────
  help: a weight is a whole number, 0 or more

game.toml: 3 errors. For an example, try `tallow explain out-of-range`.
"#;
    refused(
        FERRY,
        &[
            ("weight = 4", "weight = -1"),
            ("weight = 1,", "weight = 0.5,"),
            ("weight = 5", "weight = nan"),
        ],
        expected,
    );
}

#[test]
fn some_weight_is_above_zero() {
    let expected = "
error[out-of-range]: every weight in this table is 0, so no row can come up
    ╭─[game.toml:25:9]
 25 │ [tables.dice]
    ·         ────
    ╰────
  help: at least one row needs a weight of 1 or more

game.toml: 1 error. For an example, try `tallow explain out-of-range`.
";
    refused(
        FERRY,
        &[
            ("weight = 4", "weight = 0"),
            ("weight = 1,", "weight = 0,"),
            ("weight = 5", "weight = 0"),
        ],
        expected,
    );
}

#[test]
fn a_start_lies_within_its_bounds() {
    let expected = r#"
error[out-of-range]: -3 is below its `min`
    ╭─[game.toml:12:19]
 12 │ coins = { start = -3, min = 0, label = "Coins" }
    ·                   ──
    ╰────
  help: it must be 0 or more

game.toml: 1 error. For an example, try `tallow explain out-of-range`.
"#;
    refused(FERRY, &[("start = 3", "start = -3")], expected);
}

#[test]
fn a_formula_cannot_use_itself() {
    let expected = r#"
error[cycle]: the formula `stake` uses itself: `stake` → `stake`
    ╭─[game.toml:15:10]
 15 │ stake = "stake + 1"
    · ──┬──    ──┬──
    ·   │        ╰── used here
    ·   ╰── defined here
    ╰────
  help: a formula is worked out afresh at each use, and remembers nothing. For a value that changes, use a stat

game.toml: 1 error. For an example, try `tallow explain cycle`.
"#;
    refused(FERRY, &[("min(coins, 10 - coins)", "stake + 1")], expected);
}

#[test]
fn curly_quotes_are_named() {
    let expected = r#"
error[curly-quotes]: these are curly quotes
   ╭─[game.toml:6:9]
 6 │ title = “The Last Ferry”
   ·         ─
   ╰────
  help: use straight ones: ". Word processors curl them, so write packs in a plain text editor

game.toml: 1 error. For an example, try `tallow explain curly-quotes`.
"#;
    refused(FERRY, &[(r#""The Last Ferry""#, "“The Last Ferry”")], expected);
}

#[test]
fn a_newer_format_is_the_only_complaint() {
    let expected = "
error[newer-format]: this pack is written for a newer Tallow: its format is 2
   ╭─[game.toml:5:10]
 5 │ format = 2
   ·          ─
   ╰────
  help: this version reads format 1. Update Tallow, or write `format = 1` if the number is a slip

game.toml: 1 error. For an example, try `tallow explain newer-format`.
";
    refused(FERRY, &[("format = 1", "format = 2\nmusic = true")], expected);
}

#[test]
fn five_mistakes_come_in_one_run() {
    let expected = r#"
error[unknown-room]: there is no room called `celar`
    ╭─[game.toml:18:19]
 18 │ exits = { down = "celar", up = { to = "stairs", key = "brass_key" }, east = "shed" }
    ·                   ─────
    ╰────
  help: did you mean `cellar`?

error[toml-syntax]: this quote is never closed
    ╭─[game.toml:21:8]
 21 │ text = "Nets hang from the rafters.
    ·        ─
    ╰────
  help: end it with ". Text of several lines goes between """ and """

error[unknown-key]: a room has no key called `drak`
    ╭─[game.toml:24:1]
 24 │ drak = true
    · ────
    ╰────
  help: did you mean `dark`?

error[unknown-item]: there is no item called `oil_cn`
    ╭─[game.toml:33:37]
 33 │ text = "Glass on every side.{if has(oil_cn)} The can sloshes in your hand.{end}"
    ·                                     ──────
    ╰────
  help: did you mean `oil_can`?

error[unknown-verb]: there is no verb called `drnk`
    ╭─[game.toml:62:9]
 62 │ instead.drnk = { say = "You regret it at once, and hurl the can away.", do = "remove oil_can" }
    ·         ────
    ╰────
  help: did you mean `drink`?

game.toml: 5 errors. For an example, try `tallow explain unknown-room`.
"#;
    refused(
        LIGHTHOUSE,
        &[
            (r#""cellar","#, r#""celar","#),
            (r#"rafters.""#, "rafters."),
            ("dark = true", "drak = true"),
            ("has(oil_can)", "has(oil_cn)"),
            ("instead.drink", "instead.drnk"),
        ],
        expected,
    );
}

#[test]
fn a_new_entry_under_another_entrys_header_is_told_to_have_its_own() {
    let folder = Folder::with_pack(
        "pack = { format = 1, title = 'T', start = 'hall' }\n\
         [rooms.hall]\ntext = 'Bare.'\nitems.lantern = { at = 'hall' }\n",
    );
    let shown = folder.run(&["check", "game.toml"]).out;
    assert!(shown.contains("[items.lantern]"), "{shown}");
}
