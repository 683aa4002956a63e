//! A released pack may use any word that the format has gained since. Each pack here is played with
//! such a word, and again with one that means nothing, and must read the same both times.

use tallow::Pack;

use crate::player::Player;

/// The keys, statements, functions and verbs that the first release did not have.
const WORDS: &str = "carry capacity initial part_of transparent enterable within vehicle on in_dark \
    copies plural_name maze lit person topics orders mentions before try secret off also_enter \
    story call return fallback visits sequence cycle while break map same options steady clear \
    enter exit stand sit switch_on switch_off show tell again";

const MEANINGLESS: &str = "qzx_vq";

/// Everything that a game shows, with `@` for the word.
fn transcript(source: &str, lines: &str, word: &str) -> String {
    let head = "pack = { format = 1, title = 'T', start = 'hall' }\nrooms.hall.exits.north = 'yard'\nrooms.yard.text = 'Wet.'\n";
    let source =
        format!("{head}{}", source.replace('@', word).replace('%', &word.replace('_', " ")));
    let pack = match Pack::load([("game.toml", source.as_str())]) {
        Ok(pack) => pack,
        Err(error) => return error.to_string(),
    };
    let warnings: Vec<_> = pack.warnings().iter().map(|it| it.code().to_owned()).collect();
    let mut player = Player::new(&pack, &[]);
    let mut shown = format!("{warnings:?}\n{}", player.frame.text);
    for line in lines.split(';') {
        shown.extend(["\n> ", player.reply(&line.replace('%', &word.replace('_', " ")))]);
        player = Player::restored(&pack, &player.game.save());
    }
    shown
}

/// `taken` are the words that the first release refused in this place too.
#[track_caller]
fn assert_keeps_its_meaning(source: &str, lines: &str, ends_with: &str, taken: &[&str]) {
    let expected = transcript(source, lines, MEANINGLESS);
    assert!(expected.ends_with(ends_with), "{expected}");
    let words = WORDS.split_whitespace().filter(|word| !taken.contains(word));
    let played = words.map(|word| (word, transcript(source, lines, word)));
    let changed: Vec<_> = played.filter(|(_, shown)| *shown != expected).collect();
    assert!(changed.is_empty(), "{expected}\nbut {changed:#?}");
}

#[test]
fn as_a_stat_and_as_the_id_of_a_script_table_text_scene_choice_and_ending() {
    let source = r#"
stats.@ = 1
rooms.hall.instead.wait.do = """
@ = 2
@ += 1; if @ > 2 { @ *= 2 }
say "{@} {text.@}"; run @; roll @; goto @"""
scripts.@ = "@ -= 1"
text.@ = "Text {@}."
tables.@.@ = "Row {@}."
scenes.@.text = "Scene."
scenes.@.choices.@ = { text = "Finish", if = "not chosen(@.@)", do = "end @" }
endings.@ = { outcome = "win", text = "End {@}." }
"#;
    assert_keeps_its_meaning(
        source,
        "wait;1",
        "End 5.\n\nYou have won.\nYou can undo, restore, restart or quit.",
        &[],
    );
}

#[test]
fn as_a_list_a_variable_and_a_parameter() {
    let list = "stats.@ = [1, 2]\nrooms.hall.instead.wait.do = '@[1] = 5; @ += 3; say @'";
    assert_keeps_its_meaning(list, "wait", "5, 2 and 3", &[]);
    let variables = r#"
rooms.hall.instead.wait.do = "for @ in 1..2 { say '{@}' }; let @ = 3; @ += 1; run next(@)"
scripts.next = { params = { @ = "number" }, do = "goto last(@)" }
scenes.last = { params = { n = "number" }, locals = { @ = "n + 1" }, text = "{@}", choices.stay = "Yes." }
"#;
    assert_keeps_its_meaning(variables, "wait", "1\n\n2\n\n5", &[]);
}

#[test]
fn as_a_formula() {
    let with_values = r#"
formulas.@ = { params = { a = "rooms" }, value = "if a == hall then 7 else 8" }
rooms.hall.instead.wait = "{@(here)} {@(yard) + 1}"
"#;
    assert_keeps_its_meaning(with_values, "wait", "7 9", &[]);
    assert_keeps_its_meaning(
        "formulas.@ = 7\nrooms.hall.instead.wait = 'It is {@}'",
        "wait",
        "It is 7",
        &[],
    );
}

#[test]
fn as_an_item_a_room_and_a_kind() {
    let item = r#"
items.@ = { name = "lamp", at = "hall" }
rooms.hall.instead.wait.do = "give @; @.light = true; say '{@} {has(@)} {@.at == player}'"
"#;
    assert_keeps_its_meaning(item, "wait", "lamp yes yes", &[]);
    let room = r#"
rooms.@ = { name = "Attic", text = "{@} {here == @}" }
rooms.hall.instead.wait.do = "goto @"
"#;
    assert_keeps_its_meaning(room, "wait", "Attic yes\n\nThere is no obvious way out.", &[]);
    let kind = r#"
kinds.@.worth = 1
@.gem = { at = "player", worth = 2 }
rooms.hall.instead.wait = "{count(@)} {for x in @}{x.worth}{end}"
"#;
    assert_keeps_its_meaning(kind, "wait", "1 2", &[]);
}

const HANDLING: &str = "look;x box;take all;put gem in box;put pin in box;i;close box;x gem;\
    turn on box;enter box;talk to box;drop box;look;north;map;back;wait";

#[test]
fn as_a_property_of_items() {
    let values = [("1", "1"), ("false", "true"), ("'a'", "'she'"), ("{ start = 1, max = 3 }", "3")];
    for (kind, (default, own)) in ["items", "boxes"].into_iter().cycle().zip(values) {
        let source = format!(
            r#"
kinds.{kind}.@ = {default}
{kind}.box = {{ at = "hall", container = true, open = true, light = true, @ = {own} }}
{kind}.gem.at = "hall"
items.pin.at = "hall"
rooms.hall.instead.wait.do = "gem.@ = box.@; say '{{gem.@ == box.@}}'"
"#
        );
        assert_keeps_its_meaning(&source, HANDLING, "yes", &[]);
    }
}

#[test]
fn as_a_property_of_rooms() {
    let source = r#"
kinds.rooms.@ = false
rooms.yard.@ = true
rooms.hall.instead.wait.do = "hall.@ = yard.@; say '{here.@}'"
"#;
    assert_keeps_its_meaning(
        source,
        "north;exits;map;back;go to yard;south;wait",
        "yes",
        &["enter"],
    );
}

#[test]
fn as_a_verb() {
    let source = r#"
verbs.@ = { words = ["%", "% {item}"], say = "Own {item}." }
items.box = { at = "hall", instead.@ = { once = true, say = "Rule." } }
rooms.hall.after.@ = "After."
"#;
    assert_keeps_its_meaning(source, "%;% box;% box", "Own box.\n\nAfter.", &["map", "again"]);
    let source = r#"
verbs.mine = { words = ["%", "% {item}"], say = "Own {item}." }
items.box.at = "hall"
"#;
    assert_keeps_its_meaning(source, "%;% box", "Own box.", &[]);
}

#[test]
fn as_an_exit() {
    let source = "rooms.hall.exits.@ = 'attic'\nrooms.attic.text = 'Dust.'";
    let arrives = |word| transcript(source, "%", word).contains("Dust.");
    let lost: Vec<_> = WORDS.split_whitespace().filter(|word| !arrives(word)).collect();
    assert!(lost.is_empty(), "{lost:?}");
}
