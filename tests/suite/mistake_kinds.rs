//! Whole kinds of mistake: each is reported once, at its word, in an author's terms.

use crate::findings::{assert_found, script};
use crate::support::{FERRY, LIGHTHOUSE, edit};

#[test]
fn a_broken_header_is_one_mistake() {
    let packs = [
        edit(LIGHTHOUSE, "[rooms.shed]", "[rooms.shed"),
        edit(LIGHTHOUSE, "[rooms.shed]", "rooms.shed]"),
        edit(LIGHTHOUSE, "[rooms.shed]", "[rooms shed]"),
        edit(LIGHTHOUSE, "[rooms.shed]", "[rooms.tool shed]"),
        edit(LIGHTHOUSE, "[rooms.shed]", "[[rooms.shed]]"),
        edit(LIGHTHOUSE, "[rooms.shed]", "[Rooms.shed]"),
        edit(LIGHTHOUSE, "[pack]", ""),
        edit(LIGHTHOUSE, "[pack]", "[pak]"),
        edit(LIGHTHOUSE, "[kinds]", "[knids]"),
        edit(LIGHTHOUSE, "[kinds]", "[kinds"),
        edit(LIGHTHOUSE, "supplies = {}", "suplies = {}"),
        edit(FERRY, "[stats]", "[stats"),
    ];
    let expected = r#"
toml-syntax at «[»: this bracket is never closed
  add `]` at the end of what belongs inside
toml-syntax at «rooms.shed]»: this line has no `=`
  a header starts with `[`, as in `[rooms.kitchen]`
bad-id at «rooms shed»: a key cannot have a space in it
  join the words with `.`: `rooms.shed`
bad-id at «tool shed»: a key cannot have a space in it
  join the words with `_`: `tool_shed`
wrong-value at «shed»: `shed` should be a room, not a list
  give each its own header, as in `[rooms.my_id]`, with its keys below
unknown-section at «Rooms»: there is no section called `Rooms`
  did you mean `rooms`?
no-pack at «»: there is no `[pack]` section
  begin with `[pack]`, then `format = 1`, `title = "My Game"` and `start = "first_room"`. `tallow new my-game` writes a whole example
unknown-section at «pak»: there is no section called `pak`
  did you mean `pack`?
unknown-section at «knids»: there is no section called `knids`
  did you mean `kinds`?
toml-syntax at «[»: this bracket is never closed
  add `]` at the end of what belongs inside
unknown-section at «supplies»: there is no section called `supplies`
  did you mean `suplies`?
toml-syntax at «[»: this bracket is never closed
  add `]` at the end of what belongs inside
"#;
    assert_found(packs, expected);
}

#[test]
fn a_broken_line_is_one_mistake() {
    let packs = [
        edit(LIGHTHOUSE, "dark = true", "dark = True"),
        edit(LIGHTHOUSE, "dark = true", "dark: true"),
        edit(LIGHTHOUSE, "dark = true", "dark = true"),
        edit(LIGHTHOUSE, "dark = true", "```toml"),
        edit(LIGHTHOUSE, r#""shed" }"#, r#""shed""#),
        edit(LIGHTHOUSE, r#""cellar", up"#, r#""cellar" up"#),
        edit(LIGHTHOUSE, r#"east = "shed""#, "east = shed"),
        edit(LIGHTHOUSE, "Spray blows", r#"Spray "blows""#),
        edit(LIGHTHOUSE, "Spray blows", "Spray\nblows"),
        edit(LIGHTHOUSE, "Spray blows", r"C:\spray"),
        edit(LIGHTHOUSE, "light = true", "light = true\nlight = false"),
        edit(FERRY, r#""min(coins, 10 - coins)""#, "min(coins, 10 - coins)"),
    ];
    let expected = r#"
toml-syntax at «True»: `True` is not a value
  write `true` or `false`, in small letters
toml-syntax at «dark: true»: this line has no `=`
  write `key = value`. Text of several lines goes between """ and """, and a comment starts with #
toml-syntax at « »: this is a no-break or invisible space, not an ordinary one
  delete it and type a space: it often comes with pasted text
toml-syntax at «```toml»: this line has no `=`
  remove it: it only marks where an example starts and ends, on the page that this was copied from
toml-syntax at «{»: this bracket is never closed
  add `}` at the end of what belongs inside
toml-syntax at «up»: something is missing or extra here
  put a comma between members, and write each as `key = value` inside `{ … }`
toml-syntax at «shed»: this text needs quotes
  put it between straight quotes: "shed"
toml-syntax at «"»: this quote ends the text, but more follows
  write \" for a quote inside double quotes, or put the whole text between """ and """ instead of "
toml-syntax at «"»: this quote is never closed
  end it with ". Text of several lines goes between """ and """
toml-syntax at «\s»: this backslash starts no known escape
  write \\ for a backslash itself, \" for a quote and \n for a new line. Between ''' and ''', a backslash is only a backslash
defined-twice at «light»: `light` is defined twice
  remove one of them, or give it another name
toml-syntax at «min(coins, 10 - coins)»: this text needs quotes
  put it between straight quotes
"#;
    assert_found(packs, expected);
}

#[test]
fn a_wrong_value_or_id_is_one_mistake() {
    let packs = [
        edit(LIGHTHOUSE, "format = 1", r#"format = "1""#),
        edit(LIGHTHOUSE, r#""The Lighthouse""#, r#""""#),
        edit(LIGHTHOUSE, "format = 1\ntitle = \"The Lighthouse\"", ""),
        edit(LIGHTHOUSE, r#""win""#, r#""won""#),
        edit(LIGHTHOUSE, "dark = true", r#"dark = "yes""#),
        edit(LIGHTHOUSE, "exits.up", "up"),
        edit(LIGHTHOUSE, r#"start = "porch""#, r#"start = "ｐｏｒｃｈ""#),
        edit(LIGHTHOUSE, r#""brass_key" }"#, r#""brass key" }"#),
        edit(LIGHTHOUSE, "end saved", "goto saved"),
        edit(LIGHTHOUSE, "[verbs.ignite]", "[items.oil-can]\n[verbs.ignite]"),
        edit(FERRY, "[formulas]", "[formulas]\ncoins = 1"),
        edit(FERRY, "coins += stake", "stake += 1"),
        edit(FERRY, "roll dice", "run dice"),
        edit(FERRY, "[scenes.quay]", "[scenes.quay]\nallow = [\"cycle\", \"unsued\"]"),
    ];
    let expected = r#"
wrong-value at «"1"»: `format` should be a number, not text in quotes
  leave out the quotes: `format = 1`
wrong-value at «""»: the title is empty
  give the game a name: its saves are filed under it
missing-key at «pack»: `[pack]` needs `format`
  add `format =` and a number. The version of the pack format: 1.
missing-key at «pack»: `[pack]` needs `title`
  add `title =` and text in quotes. The game's name.
wrong-value at «"won"»: `outcome` should be `win`, `lose` or `neutral`
  did you mean `win`?
unknown-name at «yes»: there is nothing called `yes`
  write `true` or `false`
unknown-key at «up»: a room has no key called `up`
  write `exits.up`
unknown-room at «ｐｏｒｃｈ»: there is no room called `ｐｏｒｃｈ`
  did you mean `porch`?
unknown-item at «brass key»: there is no item called `brass key`
  did you mean `brass_key`?
unknown-room at «saved»: `saved` is an ending, not a room
  to use it, write `end saved`
bad-id at «oil-can»: `oil-can` cannot be an id: an id takes `_`, since `-` subtracts
  write `oil_can`. What players see and type can be anything
defined-twice at «coins»: `coins` is defined twice
  stats, formulas, items and rooms share their ids: remove one, or rename it
cannot-change at «stake»: `stake` cannot be changed with `=`
  a formula is worked out, not stored. For a value that changes, put it under `[stats]`
unknown-script at «dice»: `dice` is a table, not a script
  to use it, write `roll dice`
wrong-value at «cycle»: `cycle` is an error, and only a warning can be allowed
  the warnings are `control-character`, `unreachable-room`, `unreachable-scene`, `unreachable-ending`, `lost-item`, `crooked-exit`, `misspelt-exit`, `overfull`, `unused`, `fragile-order`, `never-runs`, `replaced-rule`, `bypassed-rule`, `literal-braces`, `foreign-markup`, `same-words`, `never-waits`, `fail-after-chance`, `message-argument`, `unwinnable`, `dead-end`, `fault-in-play` and `search-incomplete`
wrong-value at «unsued»: `unsued` is not the code of a warning
  did you mean `unused`?
"#;
    assert_found(packs, expected);
}

#[test]
fn habits_from_other_languages_get_the_words_used_here() {
    let packs = [
        "if gold > 1 && gold < 5 {}",
        "if !(gold > 1) {}",
        "if gold => 1 {}",
        "if gold ≥ 1 {}",
        "if gold is 1 {}",
        "if gold > 1 {} elif gold > 0 {}",
        "gold++",
        "gold =+ 1",
        "gold = 3 – 1",
        "gold == 1",
        "go hall",
        "if {gold} > 1 {}",
        "say '{if gold > 1}a{endif}'",
        "say '{if gold > 1}a{/if}'",
    ];
    let expected = "
script-syntax at «&&»: `&&` means nothing here
  write `and`
script-syntax at «!»: `!` means nothing here
  write `not`
script-syntax at «=>»: `=>` means nothing here
  write `>=`
script-syntax at «≥»: `≥` means nothing here
  write `>=`
script-syntax at «is»: `is` means nothing here
  write `==`
script-syntax at «elif»: `elif` means nothing here
  write `else if`
script-syntax at «++»: `++` means nothing here
  write `+= 1`
script-syntax at «=+»: `=+` means nothing here
  write `+=`
script-syntax at «–»: `–` means nothing here
  write `-`
script-syntax at «==»: `==` means nothing here
  write `=`
script-syntax at «go»: a statement cannot start with `go` like this
  did you mean `goto`?
script-syntax at «{»: a name needs `{` and `}` only inside a text
  leave them out here
script-syntax at «endif»: `endif` means nothing here
  write `end`
script-syntax at «/if»: `/if` means nothing here
  write `end`
";
    assert_found(packs.map(script), expected);
}

#[test]
fn a_slip_in_a_script_is_named() {
    let packs = [
        "say Hello there",
        "say 'It's late'",
        "say 'Hello",
        "say “Hello”",
        "give oil can",
        "if has lamp {}",
        "if gold > 1 { gold = 0",
        "gold = (1 + 2",
        "gold =",
        "gold = 1 2",
        "if 1 < gold < 5 {}",
        "gold = [1, true]",
        "gold = 0.1234567",
        "gold = random(6, 1)",
        "let gold = 1",
        "here = hall",
    ];
    let expected = r#"
script-syntax at «Hello there»: the words to say need quotes
  write them like this: `say 'Hello there.'`
script-syntax at «'»: this apostrophe ends the text, but more follows
  write the curly apostrophe ’, or put the text in double quotes and the whole script between ''' and '''
script-syntax at «'»: this quote is never closed
  add ' at the end. If the words hold a ' themselves, use the other kind of quote around them
curly-quotes at «“»: this is a curly quote
  use a straight one: ' or "
script-syntax at «oil can»: `oil can` is two words, and an id is one
  write the id, such as `oil_can`
script-syntax at «has»: something is missing after `has`
  add brackets around what follows, as in `has(lamp)`
script-syntax at «{»: this `{` is never closed
  add `}`
script-syntax at «(»: this `(` is never closed
  add `)`
script-syntax at «=»: something is missing after `=`
  add a value, such as a number or a name
script-syntax at «2»: `2` cannot come here
  what should come next is a new line or `;` before the next statement
wrong-type at «1 < gold < 5»: comparisons cannot be chained
  join two with `and`, as in `1 < x and x < 5`
wrong-type at «true»: expected a number, but `true` is a condition
  write a number here
out-of-range at «0.1234567»: this has more than six decimal places
  round it to six
out-of-range at «random(6, 1)»: this range is empty
  put the lower number first
defined-twice at «gold»: `gold` is defined twice
  a variable needs a name that no stat, formula, item, room or other variable has
cannot-change at «here»: `here` cannot be changed with `=`
  write `goto` and a room
"#;
    assert_found(packs.map(script), expected);
}
