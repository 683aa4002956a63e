//! `tallow map`

use std::fmt::Write as _;

use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

fn pack(start: &str, rest: &str) -> String {
    format!("[pack]\nformat = 1\ntitle = 'Test'\nstart = '{start}'\n{rest}")
}

fn map(pack: &str, options: &[&str]) -> String {
    let run = Folder::with_pack(pack).run(&[&["map", "game.toml"], options].concat());
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

/// The picture, which must be well formed, as the words of each of its `<text>`s.
fn words_of(svg: &str) -> Vec<String> {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let known = ["svg", "title", "style", "rect", "path", "text"];
    let elements = || picture.descendants().filter(roxmltree::Node::is_element);
    assert!(elements().all(|node| known.contains(&node.tag_name().name())));
    let texts = elements().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().into()).collect()
}

fn assert_no_cards_overlap(svg: &str, count: usize) {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let cards = picture
        .descendants()
        .filter(|node| node.attribute("class").is_some_and(|it| it.starts_with("card ")));
    let frames: Vec<[f64; 4]> = cards
        .map(|card| {
            ["x", "y", "width", "height"].map(|key| card.attribute(key).unwrap().parse().unwrap())
        })
        .collect();
    assert_eq!(frames.len(), count);
    for (index, a) in frames.iter().enumerate() {
        for b in &frames[..index] {
            let apart =
                |axis: usize| a[axis] + a[axis + 2] < b[axis] || b[axis] + b[axis + 2] < a[axis];
            assert!(apart(0) || apart(1), "{a:?} overlaps {b:?}");
        }
    }
}

#[test]
fn rooms_are_drawn_by_level_with_their_items_and_locks() {
    assert_eq!(
        map(LIGHTHOUSE, &[]),
        "\
The Lighthouse

Level +2
+---------------------+
| Lamp Room           |
| - beacon            |
| down: Spiral Stairs |
+---------------------+

Level +1
+---------------------+
| Spiral Stairs       |
| up: Lamp Room       |
| down: Porch, locked |
+---------------------+

Level 0
+---------------------------+     +------------+
| Porch                     |-----| Shed       |
| (start)                   |     | - key ring |
| - crate                   |     | - iron key |
| - brass key               |     |            |
| - lantern (in crate)      |     |            |
| down: Cellar              |     |            |
| up: Spiral Stairs, locked |     |            |
|   (brass key)             |     |            |
+---------------------------+     +------------+

Level -1
+-----------+
| Cellar    |
| (dark)    |
| - matches |
| - oil can |
| up: Porch |
+-----------+
"
    );
}

#[test]
fn the_short_side_of_a_loop_is_stretched_and_each_sort_of_exit_is_marked() {
    let rooms = "[rooms]
        a.exits = { east = 'b', south = { to = 'd', key = 'key' } }
        b.exits = { east = { to = 'c', door = 'gate' }, chute = 'd' }
        c.exits = { south = { to = 'e', one_way = true } }
        d.exits = { east = { to = 'e', needs = 'has(key)' } }
        e.exits = { southwest = 'f' }
        f = {}
        [items]
        key = {}
        mat = { at = 'a', scenery = true, instead.search = { do = 'give key' } }
        gate.open = false";
    assert_eq!(
        map(&pack("a", rooms), &[]),
        "\
Test

Rooms
+----------------------+     +-------------------+     +---+
| A                    |-----| B                 |--D--| C |
| (start)              |     | east: gate        |     |   |
| - key (from mat)     |     | chute: D, one-way |     |   |
| south: locked (key)  |     |                   |     |   |
+----------------------+     +-------------------+     +---+
           |                                             |
           #                                             |
           |                                             v
+----------------------+                               +---+
| D                    |---------------?---------------| E |
| east: needs has(key) |                               |   |
+----------------------+                               +---+
                                                      /
                                                    /
                                                  /
                             +-------------------+
                             | F                 |
                             +-------------------+

-#- locked   -D- door   -?- has a condition   --> one way
"
    );
}

#[test]
fn every_unreachable_room_is_marked_but_not_one_that_a_script_leads_to() {
    let rooms = "[rooms]
        hall.instead.wait = { do = 'goto dream' }
        dream = {}
        island.exits.east = 'beach'
        beach = {}";
    let words = words_of(&map(&pack("hall", rooms), &["--format", "svg"]));
    assert_eq!(
        words,
        [
            "Test",
            "Hall",
            "start",
            "Dream",
            "Island",
            "unreachable",
            "Beach",
            "unreachable",
            "Rooms"
        ]
    );
}

#[test]
fn a_table_shows_its_odds() {
    assert_eq!(
        map(FERRY, &[]),
        "\
The Last Ferry

quay (scene, start)
  Bet one coin -> dice
  Bet ...
  Sing for them
dice (table)
  win (40%)
  tie (10%)
  lose (50%)
aboard (winning ending, when coins >= 10)
stranded (losing ending, when coins == 0)
"
    );
}

const BOTH: &str = "[stats]
    luck = 1
    [rooms.inn]
    [items.gambler]
    at = 'inn'
    instead.talk = { do = 'goto game' }
    [scenes.game.choices]
    throw = { do = 'run throw' }
    flee = { do = 'if chance(1, 4) { leave } else if chance(1, 3) { end caught }; goto inn' }
    cheat = { do = 'if luck > 1 { leave }; if chance(1, 2) { end caught }' }
    twice = { do = 'if chance(1, 2) { leave }; if chance(1, 2) { leave }' }
    [scripts]
    throw = 'roll dice'
    [tables.dice]
    high = { weight = 'luck * 2', do = 'end rich' }
    low = { if = 'luck < 3', do = 'luck += 1' }
    [endings]
    rich.outcome = 'win'
    caught.outcome = 'lose'";

#[test]
fn the_flow_follows_scripts_and_gives_only_the_odds_that_never_change() {
    assert_eq!(
        map(&pack("inn", BOTH), &["--only", "scenes"]),
        "\
Test

game (scene)
  Throw -> dice
  Flee -> back to the room (25%), caught (25%), Inn (50%)
  Cheat -> back to the room, caught
  Twice -> back to the room (75%)
dice (table)
  high (weight luck * 2) -> rich
  low (weight 1 if luck < 3)
caught (losing ending)
Inn (room)
rich (winning ending)
gambler (item)
  instead.talk -> game
"
    );
}

#[test]
fn a_pack_with_rooms_and_scenes_gets_both() {
    let both = pack("inn", BOTH);
    let words = words_of(&map(&both, &["--format", "svg"]));
    assert!(
        ["Rooms", "Scenes and tables", "• gambler", "dice"]
            .iter()
            .all(|&it| words.contains(&it.into()))
    );
    assert!(!map(&both, &["--only", "rooms"]).contains("dice"));
    let run = Folder::with_pack(FERRY).run(&["map", "game.toml", "--only", "rooms"]);
    assert_eq!((run.status, &*run.err), (2, "error: this pack has no rooms: leave out `--only`\n"));
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    let starts = [
        ("map.SVG", "<svg "),
        ("map.dot", "digraph map {"),
        ("map.gv", "digraph map {"),
        ("map.mmd", "flowchart TD"),
        ("map.md", "```mermaid\nflowchart TD"),
        ("map.txt", "The Lighthouse"),
    ];
    for (name, start) in starts {
        let run = folder.run(&["map", "game.toml", "-o", name]);
        assert_eq!((run.status, run.out, run.err), (0, String::new(), format!("Wrote {name}\n")));
        assert!(folder.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn a_wrong_file_name_is_refused_and_nothing_is_lost() {
    let folder = Folder::with_pack(LIGHTHOUSE);
    for (options, cause) in [
        (&["-o", "map.png"][..], "cannot tell a format from the name `map.png`"),
        (&["-o", "game.toml", "--format", "svg"], "`game.toml` is named like a pack's file"),
        (&["-o", "missing/map.svg"], "cannot write `missing/map.svg`"),
    ] {
        let run = folder.run(&[&["map", "game.toml"], options].concat());
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(folder.read("game.toml"), LIGHTHOUSE);
}

#[test]
fn a_name_stays_text_in_every_format() {
    let odd = pack(
        "a",
        r#"[rooms.a]
        name = "<b>\"&lt;\\N`]|\u001b"
        exits.'x"]' = 'a'"#,
    );
    assert!(words_of(&map(&odd, &["--format", "svg"])).contains(&"<b>\"&lt;\\N`]|\u{fffd}".into()));
    assert!(
        map(&odd, &["--format", "dot"])
            .contains("label=\"<b>\\\"&amp;lt;\\\\N`]|\u{fffd}\\lstart\\l\"")
    );
    assert_eq!(
        map(&odd, &["--format", "mermaid"]),
        "\
flowchart TD
  accTitle: Map of Test
  n0[\"#60;b#62;#34;#38;lt#59;#92;N#96;#93;#124;�<br>start\"]:::room
  style n0 stroke-width:3px
  n0 -->|\"x#34;#93;\"| n0
  classDef room fill:#fdf8ec,stroke:#69717d,color:#1d2127
"
    );
    assert!(!map(&odd, &[]).contains('\u{1b}'));
}

#[test]
fn wide_letters_keep_their_box_square() {
    let drawn = map(&pack("a", "[rooms.a]\nname = '大きな台所'"), &[]);
    assert!(
        drawn.ends_with("+------------+\n| 大きな台所 |\n| (start)    |\n+------------+\n"),
        "{drawn}"
    );
}

#[test]
fn a_hundred_tangled_rooms_and_scenes_fit_the_width_and_never_overlap() {
    let mut rest = String::new();
    for n in 0..100 {
        let _ = writeln!(rest, "[rooms.r{n}]\nname = 'Room{n}'");
        for (way, factor) in [("east", 1), ("north", 7), ("southwest", 13), ("hole", 31)] {
            let _ = writeln!(
                rest,
                "exits.{way} = {{ to = 'r{}', one_way = true }}",
                (n * factor + 1) % 100
            );
        }
        let [a, b] = [n + 1, n * 7].map(|far| format!("{{ do = 'goto s{}' }}", far % 100));
        let _ = writeln!(rest, "[scenes.s{n}]\nchoices = {{ a = {a}, b = {b} }}");
    }
    let tangle = pack("s0", &rest);
    assert_no_cards_overlap(&map(&tangle, &["--format", "svg"]), 200);
    let text = map(&tangle, &["--width", "80"]);
    assert!(text.lines().all(|line| line.len() <= 80));
    assert!((0..100).all(|n| text.contains(&format!("| Room{n} "))));
}

#[test]
fn a_player_sees_only_the_visited_rooms_nearby_and_the_exits_that_are_listed() {
    let mut rooms = "[items.lamp]\n".to_owned();
    for n in 0..9 {
        let _ = writeln!(rooms, "[rooms.r{n}]\nexits.east = 'r{}'", (n + 1).min(8));
    }
    let secret = "[rooms.r5]\nexits.north = { to = 'r8', if = 'has(lamp)' }\nexits.up = 'r7'";
    let folder = Folder::with_pack(&pack("r0", &edit(&rooms, "[rooms.r5]", secret)));
    let out = folder.pipe(&["play", "game.toml"], "e\ne\ne\ne\ne\nmap\n").out;
    let drawn = "\
> map
+------------+     +----+     +----+     +---------+
| R2         |-----| R3 |-----| R4 |-----| *R5     |-?
| (west: R1) |     |    |     |    |     | (up: ?) |
+------------+     +----+     +----+     +---------+
";
    assert!(out.contains(drawn), "{out}");
}
