//! What new authors write out of habit, and the help that each gets.

use crate::findings::{assert_found, assert_sound, hall, script};

const KEY: &str = "[items.key]\nat = 'hall'\n";

fn with_key(code: &str) -> String {
    script(code) + KEY
}

#[test]
fn a_statement_in_english_is_shown_the_right_form() {
    let scripts = [
        "gold += 1 and gold = 2",
        "give key and goto hall",
        "remove key from hall",
        "give key to player",
        "set gold to 2",
        "take key",
        "unlock key",
        "win",
        "add(gold, 1)",
        "goto north",
        "hall.dark = false",
        "key.text = 'Bent.'",
        "player.gold = 1",
    ];
    assert_found(
        scripts.map(with_key),
        r#"
script-syntax at «and»: `and` cannot be used like this
  `and` joins conditions. Put `;` or a new line between two statements
script-syntax at «and»: `and` cannot be used like this
  `and` joins conditions. Put `;` or a new line between two statements
script-syntax at «from»: `from` cannot be used like this
  `remove lamp` takes it out of the game, wherever it is. For a list, write `names -= 'Ann'`
script-syntax at «to»: `to` cannot be used like this
  `give lamp` gives it to the player. For anyone else, write `move lamp to guard`
script-syntax at «set»: `set` cannot be used like this
  set a value with `=` alone, as in `fed = true`
script-syntax at «take»: `take` cannot be used like this
  write `give` and the item, to put it in the player's hands
script-syntax at «unlock»: `unlock` cannot be used like this
  write, for instance, `door.locked = false`
script-syntax at «win»: `win` cannot be used like this
  write `end` and the id of an entry under `[endings]`
script-syntax at «add»: `add` cannot be used like this
  write `gold += 1` for a number, and `names += 'Ann'` for a list
unknown-room at «north»: there is no room called `north`
  `goto` takes the id of a room or a scene, and not a direction
unknown-property at «dark»: a room has no property called `dark`
  a room's `dark` can be a condition: write `dark = "not lit"`, and change the stat `lit`
unknown-property at «text»: an item has no property called `text`
  a description can follow a stat: write `{if …}`, `{else}` and `{end}` in it
unknown-property at «gold»: `player` has no property called `gold`
  what the player has is a stat: add `gold` under `[stats]`, and leave out `player.`
"#,
    );
}

#[test]
fn a_condition_in_english_is_shown_the_right_form() {
    let conditions = [
        "player has key",
        "key in hall",
        "player.at == hall",
        "room == hall",
        "gold == 1 or 2",
        "here == hall or hall",
        "chance(50%)",
    ];
    assert_found(
        conditions.map(|condition| with_key(&format!("if {condition} {{ gold = 1 }}"))),
        "
script-syntax at «player has»: `player has` cannot be used like this
  write, for instance, `has(lamp)`
script-syntax at «in»: `in` cannot be used like this
  ask where an item is with `lamp.at == hall`, and what a list holds with `contains(list, member)`
unknown-property at «at»: `player` has no property called `at`
  the room that the player is in is `here`
unknown-name at «room»: there is nothing called `room`
  the room that the player is in is `here`
wrong-type at «2»: this is compared with nothing
  write each comparison in full, as in `gold == 1 or gold == 2`
wrong-type at «hall»: this is compared with nothing
  write each comparison in full, as in `gold == 1 or gold == 2`
script-syntax at «%»: `%` cannot be used like this
  write odds as two whole numbers, as in `chance(50, 100)`
",
    );
}

#[test]
fn keys_from_other_engines_are_shown_the_way_here() {
    let packs = [
        "items = ['key']",
        "exits = ['hall']",
        "exits.north = { to = 'hall', locked = true }",
        "after.wait = { if = 'gold > 0', say = 'Rich.', else = 'Poor.' }",
        "[items.key]\nat = 'hall'\ntakeable = true",
        "[scenes.talk]\nchoices = ['Yes', 'No']",
        "[each_turn]\nif = 'gold > 0'\nonce = true\nsay = 'Clink.'",
        "after.wait.do = 'roll luck'\n[tables.luck]\ndo = 'gold += 1'",
        "[verbs.polish]\nwords = ['polish [item]']\nsay = 'Done.'",
        "[stats]\nfed = 'false'",
    ];
    assert_found(
        packs.map(hall),
        r#"
unknown-key at «items»: a room has no key called `items`
  each item says where it starts: give it `at = "…"`
wrong-value at «['hall']»: `exits` should be a group of keys in `{ … }`, not a list
  give each its direction, as in `exits = { north = "hall" }`
unknown-key at «locked»: an exit has no key called `locked`
  lock it with `key = "item_id"`, or with a condition in `needs`
unknown-key at «else»: a rule has no key called `else`
  write a list of rules, of which the first that holds applies: `[{ if = "…", say = "…" }, { say = "…" }]`
unknown-key at «takeable»: an item has no key called `takeable`
  every item can be taken, unless it has `fixed = true` or `scenery = true`
wrong-value at «['Yes', 'No']»: `choices` should be a group of keys in `{ … }`, not a list
  give each an id, as in `choices.stay = { text = "Stay", do = "…" }`
wrong-value at «if»: `if` is a key of a rule, which needs an id first
  gather its keys under one, as in `my_id = { if = "…" }`
wrong-value at «do»: `do` is a key of a row, which needs an id first
  gather its keys under one, as in `my_id = { do = "…" }`
bad-words at «[item]»: a blank takes curly brackets
  write `{item}`
defined-twice at «stats»: `stats` is defined twice
  a header comes once in a file: move the keys below it up to the first, or give it another name
"#,
    );
}

#[test]
fn a_condition_in_quotes_is_one_mistake() {
    let pack = script("if fed { fed = false }").replace("[stats]", "[stats]\nfed = 'true'");
    assert_found(
        [pack],
        r#"
wrong-value at «'true'»: in quotes, `true` is only text
  leave out the quotes. For the word itself, write `{ type = "text", start = "true" }`
"#,
    );
}

#[test]
fn what_nothing_can_lead_to_is_warned_of() {
    let packs = [
        format!(
            "{KEY}instead.polish = 'It shines.'\n[verbs.polish]\nwords = ['polish']\nsay = 'What?'"
        ),
        "exits.north = { to = 'hall', else = 'No.' }".into(),
    ];
    assert_found(
        packs.map(|rest| hall(&rest)),
        r#"
never-runs at «polish»: this rule can never apply, as `polish` is never done to an item
  add `"polish {item}"` to the verb's `words`, or write the rule on a room
never-runs at «else»: this is never said
  `else` is said when `needs` is false: add `needs = "…"`. An `if` hides the whole entry
"#,
    );
}

#[test]
fn toml_slips_are_named() {
    let packs = [
        "text = 'Gran's hall.'",
        "text = \"\"\"\n/ \\ /\n\"\"\"",
        "text = \"C:\\users\"",
        "exits = { north = 'hall', north.to = 'hall' }",
        "[formulas]\nprice = 0x",
    ];
    assert_found(
        packs.map(hall),
        r#"
toml-syntax at «'»: this quote ends the text, but more follows
  put a text that has an apostrophe between double quotes
toml-syntax at «\ »: this backslash starts no known escape
  write \\ for a backslash itself, \" for a quote and \n for a new line. Between ''' and ''', a backslash is only a backslash
toml-syntax at «\u»: this backslash starts no known escape
  write \\ for a backslash itself, \" for a quote and \n for a new line. Between ''' and ''', a backslash is only a backslash
defined-twice at «north»: `north` is defined twice
  remove one of them, or give it another name
out-of-range at «0x»: this is not a number
  a number lies between -9000000000000 and 9000000000000, with at most six decimal places
"#,
    );
}

#[test]
fn a_mark_ends_before_a_comment() {
    assert_found(
        [script("gold = hall # the room\n")],
        "
wrong-type at «hall»: expected a number, but `hall` is a room
  write a number here
",
    );
}

#[test]
fn files_that_were_joined_may_each_have_a_byte_order_mark() {
    assert_sound([format!("\u{feff}{}\u{feff}{KEY}", hall(""))]);
}

#[test]
fn do_is_a_sound_id() {
    let packs = [
        "instead.do = 'You wash up.'\n[verbs.do]\nwords = ['do chores']\nsay = 'No.'",
        "after.wait.do = 'run do'\n[scripts]\ndo = 'gold += 1'",
    ];
    assert_sound(packs.map(hall));
}

#[test]
fn a_habit_does_not_hide_a_likelier_mistake() {
    let scripts = ["move key in hall", "say Come in", "if gold > 1\n and gold = 2 { gold = 0 }"];
    let expected = "
script-syntax at «in»: `in` cannot come here
  what should come next is `to` and a place
script-syntax at «Come in»: the words to say need quotes
  write them like this: `say 'Hello there.'`
single-equals at «=»: a single `=` sets a value, and cannot test one
  compare with `==`
";
    assert_found(scripts.map(with_key), expected);
}

#[test]
fn a_habit_from_ink_or_twine_is_shown_how_it_is_written_here() {
    let texts = [
        "{a|b}",
        "{~one day|another}",
        "{gold > 1: rich}",
        "{$gold}",
        "Go [[down]].",
        "<<set $gold to 1>>",
        "(if: $lit)[Hi]",
        "-> cellar",
    ];
    let scripts = ["-> cellar", "<<set $gold to 1>>", "$gold = 1"];
    let packs: Vec<_> = texts
        .map(|text| hall(&format!("text = '{text}'")))
        .into_iter()
        .chain(scripts.map(script))
        .collect();
    let expected = r#"
script-syntax at «|»: `|` cannot be used like this
  ink's `{a|b}` is a text of its own here, such as `knock.sequence = ["a", "b"]` under `[text]`, shown by `{text.knock}`
script-syntax at «|»: `|` cannot be used like this
  ink's `{a|b}` is a text of its own here, such as `knock.sequence = ["a", "b"]` under `[text]`, shown by `{text.knock}`
script-syntax at «:»: `:` cannot be used like this
  write `{if lit}bright{else}dark{end}` in a text, and `if lit { … }` in a `do`
script-syntax at «$»: `$` cannot be used like this
  a stat has no `$`: write `gold` in a script, and `{gold}` in a text
foreign-markup at «[[down]]»: this is shown as it is written
  a Twine link is a choice here: in a story, `+ Go down` with `~ goto cellar` indented under it
foreign-markup at «<<set $gold to 1>>»: this is shown as it is written
  to set a value, write `gold += 5` in a `do`, or `~ gold += 5` in a story
foreign-markup at «(if: $lit)»: this is shown as it is written
  write `{if lit}bright{else}dark{end}` in a text, and `if lit { … }` in a `do`
foreign-markup at «-> cellar»: this is shown as it is written
  ink's `-> cellar` is `goto cellar` in a `do`, and `~ goto cellar` in a story
script-syntax at «->»: `->` cannot be used like this
  ink's `-> cellar` is `goto cellar` in a `do`, and `~ goto cellar` in a story
script-syntax at «<<set $gold to 1>>»: `<<set $gold to 1>>` cannot be used like this
  to set a value, write `gold += 5` in a `do`, or `~ gold += 5` in a story
script-syntax at «$»: `$` cannot be used like this
  a stat has no `$`: write `gold` in a script, and `{gold}` in a text
"#;
    assert_found(packs, expected);
    assert_sound(
        ["A -> B", "[[1, 2]]", "{pre}[[ab]]{end}", "-> 3 miles"]
            .map(|text| hall(&format!("text = '{text}'"))),
    );
}

#[test]
fn the_help_fits_what_was_written() {
    let packs = [
        hall(r#"text = '"the coroner's"'"#),
        hall("instead.talk = '{topic}'"),
        hall("[stats.grid]\nstart = [[1, 2], [3, 4]]"),
        hall("[verbs.fire]\nwords = ['fire {number} {number}']"),
        script("gold = = 1\ngive\nsay 'a' 'b'"),
    ];
    let expected = r"
toml-syntax at «'»: this quote ends the text, but more follows
  put a text that has both kinds of quote between ''' and '''
unknown-name at «topic»: there is nothing called `topic`
  no verb here has a `{topic}` in its words. `ask` does, so write `instead.ask`, or give the person `topics`
wrong-value at «[[1, 2], [3, 4]]»: a list cannot hold lists
  write one long list. For a board, put row after row: with three columns, a cell is `board[(row - 1) * 3 + column]`
bad-words at «number»: this blank is used twice
  a command holds only one of these. Keep the first, and `goto` a scene whose `ask` gets the second
script-syntax at «gold»: a statement cannot start with `gold` like this
  a statement sets a value, as in `gold += 1`, or starts with a word such as `say`, `if`, `give`, `goto` or `end`
script-syntax at «give»: something is missing after `give`
  add a value, such as a number or a name
script-syntax at «'»: `'` cannot come here
  what should come next is a new line or `;` before the next statement
";
    assert_found(packs, expected);
}
