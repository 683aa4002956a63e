//! The language of scripts and texts, by what it makes the game say.

use serde_json::Value;

use crate::findings::{hall, lines};
use crate::player::Player;
use crate::support::Folder;

const WORLD: &str = r#"
exits.north = "den"
[rooms.den]
[stats.hero]
start = "Ann"
[stats.health]
start = 5
min = 0
max = 10
[stats.bag]
start = [3, 1, 2]
[kinds]
gems = { worth = 1 }
[gems.ruby]
at = "hall"
worth = 5
[gems.opal]
at = "box"
[items.box]
at = "player"
container = true
open = true
[formulas]
rate = 1.5
twice = { params = { n = "number" }, value = "n * 2" }
gap = { params = { a = "number", b = "number" }, value = "a - b" }
[scripts]
pay = { params = { sum = "number" }, do = "gold -= sum; sum = 0" }
refuse = "fail 'No.'"
[text]
greeting = "Hello, {hero}."
weather = ["Rain.", "Sun."]
[tables.luck]
bad = { weight = 3, say = "Bad." }
never = { if = "false", say = "Never." }
good = { weight = "health", say = "Good." }
[scenes.shop]
params = { price = "number" }
locals = { total = "price * 2" }
do = "total += 1; say '{price} {total}'"
choices.out.do = "leave"
"#;

/// Runs each script as a verb of its own, in order and in one game.
#[track_caller]
fn assert_says(rolls: &str, cases: &[(&str, &str)]) {
    let verb = |n: usize| format!("[verbs.v{n}]\nwords = 'try{n}'\ndo = '''{} '''", cases[n].0);
    let folder = Folder::with_pack(&(hall(WORLD) + &lines(cases.len(), verb)));
    let typed = lines(cases.len(), |n| format!("try{n}"));
    let run = folder.pipe(&["play", "game.toml", "--json", "--seed", "0", "--rolls", rolls], typed);
    assert_eq!((run.status, &*run.err), (0, ""));
    let frames: Vec<Value> = run.out.lines().skip(1).map(|line| line.parse().unwrap()).collect();
    let said = frames.iter().map(|frame| frame["text"].as_str().unwrap());
    assert_eq!(cases.iter().map(|(script, _)| *script).zip(said).collect::<Vec<_>>(), cases);
}

#[test]
fn arithmetic_is_exact_and_follows_precedence() {
    assert_says(
        "1",
        &[
            ("say 1 + 2 * 3 - 4 / 8", "6.5"),
            ("say (1 + 2) * -3", "-9"),
            ("say 10 - 3 - 2", "5"),
            ("say 7 % 3", "1"),
            ("say 2 / 3", "0.67"),
            ("say if 0.1 + 0.2 == 0.3 then 'exact' else 'off'", "exact"),
            ("say '{min(3, 1, 2)} {max(health, 9)} {abs(-2)}'", "1 9 2"),
            ("say '{floor(-rate)} {ceil(rate)} {round(2.5)} {round(2.4)}'", "-2 2 3 2"),
            ("gold = 7; gold += 1; gold *= 3; gold /= 4; gold -= 1; say gold", "5"),
            ("health += 99; say health", "10"),
            ("health -= 99; say health", "0"),
        ],
    );
}

#[test]
fn conditions_bind_loosely_and_stop_early() {
    assert_says(
        "1",
        &[
            ("if true or false and false { say 'and first' }", "and first"),
            ("if not 1 > 2 and 2 >= 2 and 1 != 2 { say 'yes' }", "yes"),
            ("if gold != 0 and 1 / gold > 0 { say 'a' } else { say 'b' }", "b"),
            ("if gold > 0 { say 'a' }\nelse if health == 5 { say 'b' }\nelse { say 'c' }", "b"),
            ("say if gold > 0 then 1 else if health > 9 then 2 else 3", "3"),
            ("if hero == 'ANN!' { say 'same' }", "same"),
            ("# a comment\nlet n = 1 +\n  2 # another\nsay n", "3"),
        ],
    );
}

#[test]
fn lists_are_values_with_positions_from_one() {
    assert_says(
        "1",
        &[
            ("say '{bag[1]} {first(bag)} {last(bag)} {length(bag)} {sum(bag)}'", "3 3 2 3 6"),
            ("say sort(bag)", "1, 2 and 3"),
            ("say '{position(bag, 2)} {position(bag, 9)}'", "3 0"),
            ("if contains(bag, 1) and not contains(bag, 9) { say 'has' }", "has"),
            ("say slice(bag, 2, 99)", "1 and 2"),
            ("say remove(add(bag, 3), 3)", "1, 2 and 3"),
            ("say filter(1..6, it % 2 == 0)", "2, 4 and 6"),
            ("say length(3..1)", "0"),
            ("let copy = bag; copy[2] += 6; say '{copy[2]} {bag[2]}'", "7 1"),
            ("bag += [8, 9]; bag -= 1; say bag", "3, 2, 8 and 9"),
            ("if bag == [3, 2, 8, 9] { say 'equal' }", "equal"),
            ("let names = []; names += 'a'; names += hero; say names", "a and Ann"),
        ],
    );
}

#[test]
fn loops_visit_lists_kinds_and_places() {
    assert_says(
        "1",
        &[
            ("for a in 1..3 { for b in 1..a { gold += b } }; say gold", "10"),
            ("for n in bag { bag += n }; say length(bag)", "6"),
            ("let all = 0; for gem in gems { all += gem.worth }; say all", "6"),
            ("for thing in box { say thing }", "opal"),
            ("for thing in carried { say thing }", "box"),
            ("say '{for n in 1..3}<{n}>{end}'", "<1><2><3>"),
        ],
    );
}

#[test]
fn parameters_are_copies_and_stops_reach_the_caller() {
    assert_says(
        "1",
        &[
            ("say gap(twice(5), gap(4, twice(1)))", "8"),
            ("let n = 3; run pay(n); say '{gold} {n}'", "-3 3"),
            ("gold = 50; run refuse; gold = 60", "No."),
            ("say gold", "-3"),
            ("goto shop(4)", "4 9"),
        ],
    );
}

#[test]
fn things_have_places_and_properties() {
    assert_says(
        "1",
        &[
            ("if has(opal) and not has(ruby) { say count(gems) }", "1"),
            ("say '{ruby.at}, {opal.at}'", "Hall, box"),
            ("say equipped.worth", "1"),
            ("equip ruby; ruby.worth *= 2; say '{equipped.worth} {count(gems)}'", "10 2"),
            ("move ruby to den; if equipped == nothing { say contents(den) }", "ruby"),
            ("remove opal; if opal.at == nothing { say 'gone' }", "gone"),
            ("box.open = false; if not box.open and box.container { say 'shut' }", "shut"),
            (
                "if visited(here) and not visited(den) and adjacent(den, hall) { say 'near' }",
                "near",
            ),
        ],
    );
}

#[test]
fn texts_fill_their_holes() {
    assert_says(
        "1",
        &[
            ("say greeting", "Hello, Ann."),
            ("say '<{text.greeting}>'", "<Hello, Ann.>"),
            // The seed picks the first variant.
            ("say weather", "Sun."),
            ("say weather", "Rain."),
            (
                "say '{The(ruby)}, {a(opal)}, {the(gems)}'",
                "The ruby, an opal, the ruby and the opal",
            ),
            ("say \"{plural(1, 'mile', 'miles')} {plural(0, 'mile', 'miles')}\"", "mile miles"),
            ("say '{if gold > 0}a{else if health > 0}b{else}c{end}'", "b"),
            ("say '{{gold}} \\'q\\' # \"d\"'", "{gold} 'q' # \"d\""),
            ("say '*loud* 2 * 3'", "loud 2 * 3"),
            ("hero = '{hero} the {twice(1)}nd'; say hero", "Ann the 2nd"),
        ],
    );
}

#[test]
fn each_draw_is_one_roll_mapped_in_written_order() {
    assert_says(
        "3,4,2,2,1,3,4",
        &[
            ("if chance(3, 10) { say 'hit' } else { say 'miss' }", "hit"),
            ("if chance(3, 10) { say 'hit' } else { say 'miss' }", "miss"),
            ("let n = random(10, 12); say n", "11"),
            ("let gem = draw(gems); say gem", "opal"),
            ("let room = draw(rooms, it != here); say room", "Den"),
            ("roll luck", "Bad."),
            ("roll luck", "Good."),
        ],
    );
}

#[test]
fn spaces_in_a_hole_change_nothing() {
    let text = "{n} {the(key)} {key.at} {if lit}a{else}b{end} {if has(key)}c{end} {if key.open}d{else}e{end}";
    for text in [text.to_owned(), text.replace('{', "{ ").replace('}', " }")] {
        let pack = format!(
            "pack = {{ format = 1, title = 'T', start = 'hall' }}
            stats = {{ n = 2, lit = true }}
            items.key.at = 'player'
            rooms.hall.text = '{text}'"
        );
        crate::player::Player::of(&pack).says("2 the key yourself a c e");
    }
}

#[test]
fn while_repeats_and_break_leaves_the_innermost_loop() {
    assert_says(
        "1",
        &[
            ("let n = 1; while n < 100 { n *= 3 }; say n", "243"),
            ("let n = 1; while false { n = 2 }; say n", "1"),
            ("let n = 0; while true { n += 1; if n == 4 { break } }; say n", "4"),
            (
                "let xs = []; for a in 1..3 { for b in 1..3 { if b > a { break }; xs += b }; xs += 0 }; say xs",
                "1, 0, 1, 2, 0, 1, 2, 3 and 0",
            ),
            ("while true { run refuse }", "No."),
            ("let break = 1; let while = 2; break += while; while = 5; say break + while", "8"),
        ],
    );
}

#[test]
fn map_number_and_same_make_values_of_others() {
    assert_says(
        "4,2",
        &[
            ("say map(bag, it * 2)", "6, 2 and 4"),
            ("say map(gems, it.worth)", "5 and 1"),
            ("say map(1..2, 'b{it}')", "b1 and b2"),
            ("say map(1..2, it + sum(map(1..3, it)))", "7 and 8"),
            ("let dice = map(1..2, random(1, 6)); say dice", "4 and 2"),
            ("say length(map(filter(bag, it > 9), it))", "0"),
            ("say number('12') + number(' -{health}.5 ')", "6.5"),
            ("say number(hero, -1)", "-1"),
            ("say [same(hero, 'Ann'), same(hero, 'ann'), hero == 'ann']", "yes, no and yes"),
            (
                "say [same('+', '-'), same('a cat', 'cat'), same('A{\"nn\"}', hero)]",
                "no, no and yes",
            ),
        ],
    );
}

#[test]
fn a_member_of_the_empty_list_takes_the_type_of_the_other_arm() {
    assert_says(
        "4,2",
        &[
            ("let n = if turns < 0 then first([]) else 5; say n + 1", "6"),
            ("let n = if turns >= 0 then 5 else first([]); say n + 1", "6"),
        ],
    );
}

#[test]
fn mapping_an_empty_list_gives_an_empty_list() {
    let player = Player::of(
        r#"pack = { format = 1, title = "T", start = "a" }
        scenes.a = { text = "{add(map([], it), 5)}", choices.go = {} }
        "#,
    );
    assert!(player.frame.text.ends_with('5'), "{}", player.frame.text);
}
