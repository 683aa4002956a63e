//! The warnings that reading finds, and the sound packs that must not get them.

use crate::findings::{assert_found, assert_sound, hall};

#[test]
fn what_nothing_leads_to_is_warned_of_once() {
    let packs = [
        "[rooms.attic]\n",
        "[rooms.attic]\nexits.down = { to = \"hall\", one_way = true }\n",
        r#"[rooms.roof]
[rooms.attic]
exits.ladder = "roof"
exits.hatch = "loft"
[rooms.loft]
"#,
        r#"[scenes.a.choices]
on = { do = "goto b" }
[scenes.b.choices]
on = { do = "goto a" }
"#,
        "[endings.home]\noutcome = \"win\"\n",
        r#"[endings.home]
outcome = "win"
when = "1 > 2"
"#,
        r#"after.wait.do = "goto if gold > 0 then hall else attic"
[rooms.attic]
[rooms.roof]
"#,
    ];
    let expected = r#"
unreachable-room at «attic»: nothing leads to the room `attic`
  give another room an exit to it, as in `exits.north = "attic"`, or write `goto attic` in a `do`
unreachable-room at «attic»: nothing leads to the room `attic`
  give another room an exit to it, as in `exits.north = "attic"`, or write `goto attic` in a `do`
unreachable-room at «attic»: nothing leads to the room `attic`
  give another room an exit to it, as in `exits.north = "attic"`, or write `goto attic` in a `do`. This also cuts off `roof` and `loft`
unreachable-scene at «a»: nothing leads to the scene `a`
  write `goto a` in a `do`, or remove the scene. This also cuts off `b`
unreachable-ending at «home»: nothing leads to the ending `home`
  write `end home` in a `do`, or give it a `when` that can hold
unreachable-ending at «home»: nothing leads to the ending `home`
  write `end home` in a `do`, or give it a `when` that can hold
unreachable-room at «roof»: nothing leads to the room `roof`
  give another room an exit to it, as in `exits.north = "roof"`, or write `goto roof` in a `do`
"#;
    assert_found(packs.map(hall), expected);
}

#[test]
fn every_sort_of_way_in_counts() {
    assert_sound(
        [
            "[rooms.attic]\nexits.down = \"hall\"\n",
            "after.wait.do = \"goto draw(rooms)\"\n[rooms.attic]\n",
            r#"after.wait.do = "goto ghost.at"
[rooms.attic]
[items.ghost]
at = "attic"
"#,
            r#"after.wait.do = "run climb(attic)"
[rooms.attic]
[scripts]
climb = { params = { to = "rooms" }, do = "goto to" }
"#,
            r#"after.wait.do = "roll luck"
[tables.luck]
nap = { do = "goto dream" }
[scenes.dream.choices]
out = { do = "leave" }
"#,
            r#"[verbs.fly]
words = "fly to {room}"
do = "goto room"
[rooms.attic]
"#,
            r#"[rooms.attic]
allow = ["unreachable-room"]
exits.ladder = "roof"
[rooms.roof]
"#,
        ]
        .map(hall),
    );
}

#[test]
fn an_item_that_never_appears_is_warned_of() {
    let packs = [
        "[items.lamp]\n",
        "[items.lamp]\ninstead.eat.do = \"remove lamp\"\n",
        r#"[items.box]
container = true
[items.pin]
at = "box"
"#,
        r#"dark = "count(gems) > 0"
[kinds]
gems = {}
[gems.ruby]
"#,
    ];
    let expected = r#"
lost-item at «lamp»: the item `lamp` is nowhere, and nothing brings it into the game
  give it a place with `at = "…"`, or write `give lamp` in a `do`
lost-item at «lamp»: the item `lamp` is nowhere, and nothing brings it into the game
  give it a place with `at = "…"`, or write `give lamp` in a `do`
lost-item at «box»: the item `box` is nowhere, and nothing brings it into the game
  give it a place with `at = "…"`, or write `give box` in a `do`
lost-item at «ruby»: the item `ruby` is nowhere, and nothing brings it into the game
  give it a place with `at = "…"`, or write `give ruby` in a `do`
"#;
    assert_found(packs.map(hall), expected);
}

#[test]
fn an_item_that_is_named_or_drawn_is_not_lost() {
    assert_sound(
        [
            "after.wait.do = \"give lamp\"\n[items.lamp]\n",
            r#"after.wait.do = "give draw(gems)"
[kinds]
gems = {}
[gems.ruby]
"#,
            r#"exits.up = { to = "attic", door = "hatch" }
[rooms.attic]
[items.hatch]
open = false
"#,
            r#"[kinds]
items = { holds = { type = "items" } }
[items.egg]
at = "hall"
holds = "chick"
[items.chick]
"#,
        ]
        .map(hall),
    );
}

#[test]
fn an_exit_without_its_way_back_is_warned_of() {
    let packs = [
        r#"exits.north = "den"
[rooms.den]
exits.south = "pit"
[rooms.pit]
"#,
        r#"exits = { north = "den", east = "pit" }
[rooms.den]
[rooms.pit]
exits.north = "den"
"#,
        r#"exits = { nroth = "den", south-east = "pit" }
[rooms.den]
[rooms.pit]
"#,
    ];
    let expected = "
crooked-exit at «north»: the way back from `den` leads to `pit`, not to `hall`
  choose another direction, give `den` an exit to `hall`, or add `one_way = true` if this is meant
crooked-exit at «north»: the way back from `den` leads to `hall`, not to `pit`
  choose another direction, give `den` an exit to `pit`, or add `one_way = true` if this is meant
misspelt-exit at «nroth»: `nroth` is not a compass direction, so this exit has no way back
  did you mean `north`?
misspelt-exit at «south-east»: `south-east` is not a compass direction, so this exit has no way back
  did you mean `southeast`?
";
    assert_found(packs.map(hall), expected);
}

#[test]
fn a_deliberate_exit_is_left_alone() {
    assert_sound([r#"exits.north = { to = "den", one_way = true }
[rooms.den]
exits.south = "pit"
[rooms.pit]
"#,r#"exits.north = "den"
[rooms.den]
exits = { south = "pit", east = "hall" }
[rooms.pit]
"#,"exits = { town = \"den\", mouth = \"den\", nest = \"den\", inn = \"den\" }\n[rooms.den]\n"].map(hall));
}

#[test]
fn what_is_unused_or_never_runs_is_warned_of() {
    let packs = [
        r#"[text]
hi = "Hi."
[formulas]
ten = 10
[scripts]
rest = "gold = 0"
[tables.luck]
rain = "Rain."
[stats.age]
start = 1
"#,
        "after.wait.do = \"goto hall; gold = 1\"\n",
        "after.wait.do = \"if gold > 0 { fail } else { goto hall }; gold = 1\"\n",
        r#"after.wait.do = "run away; gold = 1"
[scripts]
away = "goto hall"
"#,
        "after.wait = [\"One.\", \"Two.\"]\n",
        "after.wait.do = \"if chance(1, 2) { fail }\"\n",
    ];
    let expected = r#"
unused at «hi»: the text `hi` is never used
  use it, as in `say hi`, or remove it
unused at «ten»: the formula `ten` is never used
  use it, as in `ten`, or remove it
unused at «rest»: the script `rest` is never used
  use it, as in `run rest`, or remove it
unused at «luck»: the table `luck` is never used
  use it, as in `roll luck`, or remove it
unused at «age»: the stat `age` is never used
  use it in a script or a text, or remove it
never-runs at «gold = 1»: this can never run
  `goto`, `call`, `return`, `leave`, `end` and `fail` stop the script: move this before that, or remove it
never-runs at «gold = 1»: this can never run
  `goto`, `call`, `return`, `leave`, `end` and `fail` stop the script: move this before that, or remove it
never-runs at «gold = 1»: this can never run
  `goto`, `leave`, `end` and `fail` also stop whatever called them: move this before that, or remove it
never-runs at «"Two."»: this rule can never apply
  only the first rule that holds applies: give the earlier one an `if`, or move it last
fail-after-chance at «fail»: this refuses the command after a draw
  a refused command puts the dice back, so trying again would fail again. Use `say` for bad luck
"#;
    assert_found(packs.map(hall), expected);
}

#[test]
fn what_no_words_tell_apart_is_warned_of() {
    let packs = [
        r#"[items.a]
name = "key"
at = "hall"
[items.b]
name = "key"
at = "player"
"#,
        r#"exits.up = "den"
[rooms.den]
[items.a]
name = "key"
at = "hall"
[items.b]
name = "key"
at = "den"
fixed = true
"#,
        r#"after.wait.do = "goto menu"
[scenes.menu.choices]
a = "Run"
b = "run!"
"#,
        r#"after.wait.do = "goto menu"
[scenes.menu.choices]
a = { words = "flee" }
b = { words = "flee", if = "gold > 0" }
"#,
        r#"[verbs.a]
words = "rub {item}"
say = "A."
[verbs.b]
words = "rub {item}"
say = "B."
"#,
    ];
    let expected = "
same-words at «b»: no words can tell the items `a` and `b` apart
  give one of them a `name` with a word that the other lacks. If they are alike, write one entry with `copies`
same-words at «b»: no words can tell the items `a` and `b` apart
  give one of them a `name` with a word that the other lacks. If they are alike, write one entry with `copies`
same-words at «b»: the choices `a` and `b` have the same `text`
  reword one, or give them conditions that never hold together
same-words at «b»: the choices `a` and `b` have the same `words`
  reword one, or give them conditions that never hold together
same-words at «b»: `rub {item}` is a way to type both `a` and `b`
  remove these words from one of the verbs
";
    assert_found(packs.map(hall), expected);
}

#[test]
fn namesakes_that_never_meet_are_left_alone() {
    assert_sound(
        [
            r#"exits.up = "den"
[rooms.den]
[items.a]
name = "key"
at = "hall"
scenery = true
[items.b]
name = "key"
at = "den"
scenery = true
"#,
            r#"after.wait.do = "remove a; give b"
[items.a]
name = "key"
at = "hall"
[items.b]
name = "key"

"#,
            r#"[items.a]
name = "key"
at = "hall"
aliases = "iron key"
[items.b]
name = "key"
at = "hall"
aliases = "brass key"
"#,
            r#"after.wait.do = "goto menu"
[scenes.menu.choices]
a = { text = "Run", if = "gold > 0" }
b = { text = "Run", if = "gold <= 0" }
"#,
            r#"after.wait.do = "goto menu"
[scenes.menu.choices]
a = { text = "Ask", once = true }
b = { text = "Ask", if = "chosen(menu.a)" }
"#,
            r#"after.wait.do = "goto menu"
[scenes.menu.choices]
a = "+1"
b = "-1"
"#,
        ]
        .map(hall),
    );
}

#[test]
fn a_circle_that_never_waits_is_warned_of() {
    let packs = [
        r#"after.wait.do = "goto a"
[scenes.a]
do = "goto b"
[scenes.b]
do = "if gold > 0 { goto a } else { goto b }"
"#,
        r#"after.wait.do = "goto a"
[scenes.a]
do = "run again"
choices.out.do = "leave"
[scripts]
again = "goto a"
"#,
        r#"enter.do = "goto den"
[rooms.den]
enter.do = "goto hall"
"#,
    ];
    let expected = "
never-waits at «a»: `a` and `b` lead to each other without ever waiting
  the player never gets a turn. Move a `goto` into a choice, or put it inside an `if`
never-waits at «a»: the scene `a` leads to itself without ever waiting
  the player never gets a turn. Move a `goto` into a choice, or put it inside an `if`
never-waits at «hall»: `hall` and `den` lead to each other without ever waiting
  the player never gets a turn. Move a `goto` into a choice, or put it inside an `if`
";
    assert_found(packs.map(hall), expected);
}

#[test]
fn a_circle_with_a_way_out_is_left_alone() {
    assert_sound(
        [
            r#"after.wait.do = "goto a"
[scenes.a]
do = "gold += 1; if gold < 5 { goto a } else { leave }"
"#,
            r#"after.wait.do = "goto a"
[scenes.a]
do = "gold -= 1; goto a"
[endings.broke]
outcome = "lose"
when = "gold < -3"
"#,
            r#"enter = { once = true, do = "goto den" }
[rooms.den]
enter.do = "goto hall"
"#,
        ]
        .map(hall),
    );
}

#[test]
fn an_allow_covers_its_own_entry_and_code_only() {
    let packs = [
        r#"[items.a]
allow = "lost-item"
[items.b]
allow = "unused"
"#,
        r#"after.wait.do = "roll luck"
[tables]
luck = [{ do = "fail; fail", allow = "never-runs" }, { do = "fail; gold = 1" }]
"#,
    ];
    let expected = r#"
lost-item at «b»: the item `b` is nowhere, and nothing brings it into the game
  give it a place with `at = "…"`, or write `give b` in a `do`
never-runs at «gold = 1»: this can never run
  `goto`, `call`, `return`, `leave`, `end` and `fail` stop the script: move this before that, or remove it
"#;
    assert_found(packs.map(hall), expected);
}

#[test]
fn a_script_in_place_of_a_rule_and_a_synonym_in_place_of_a_verb_are_named() {
    let short = |rule: &str| {
        let pack =
            crate::support::edit(crate::support::LIGHTHOUSE, "text = \"Not one key on it.\"", rule);
        crate::support::Folder::with_pack(&pack)
            .run(&["check", "game.toml", "--format", "short"])
            .out
    };
    assert!(
        short("after.take = \"goto shed\"")
            .contains("warning[never-runs]: this script is shown to the player")
    );
    assert!(
        short("after.get = \"Got it.\"").contains("`get` is one of the words of the verb `take`")
    );
}
