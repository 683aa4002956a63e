//! Each action on offer has a line that parses back to exactly that action.

use std::fmt::Write as _;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::command::{Command, Context, Line, Parser, line_for};
use crate::game::{Action, Offers, Reader, SeededDice, Silent, State, begin, step};
use crate::load::{File, bundled_names, bundled_pack, load};
use crate::pack::Pack;

fn loaded(files: Vec<File>) -> Pack {
    load(files, &[]).unwrap_or_else(|_| panic!("the pack does not load"))
}

fn single(text: &str) -> Pack {
    loaded(vec![("game.toml".into(), text.into())])
}

/// Plays at random, and checks every offer on the way. Returns the lines.
fn wander(pack: &Pack, seed: u64, steps: usize) -> Vec<String> {
    let (mut state, mut dice) = (State::new(pack), SeededDice::new(seed, &[]));
    let (mut offers, mut lines, mut luck) = (Offers::default(), Vec::new(), seed);
    begin(pack, &mut state, &mut dice, &mut Silent);
    for _ in 0..steps {
        offers.list(&mut Reader { pack, state: &mut state });
        for &action in &offers.actions {
            let text = line_for(&mut Reader { pack, state: &mut state }, action);
            let line = Line::new(&text, &pack.language).unwrap();
            let reading =
                Parser::new(Reader { pack, state: &mut state }, Context::NONE, &line).read(0);
            assert_eq!(
                (reading.command, reading.read_as),
                (Ok(Command::One(action)), None),
                "{text}"
            );
            assert!(!line.goes_on(reading.next), "{text}");
            lines.push(text);
        }
        luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        // Moves are few among the offers, and without them play would stay in the first room.
        if luck >> 62 == 0 && offers.actions.iter().any(|action| matches!(action, Action::Go(_))) {
            offers.actions.retain(|action| matches!(action, Action::Go(_)));
        }
        let Some(at) = ((luck >> 33) as usize).checked_rem(offers.actions.len()) else { break };
        step(pack, &mut state, offers.actions[at], &mut dice, &mut Silent);
    }
    lines
}

#[test]
fn every_offer_of_the_bundled_packs_reads_back_and_needs_no_ids() {
    let samples = [
        include_str!("../../../tests/packs/lighthouse.toml"),
        include_str!("../../../tests/packs/russian.toml"),
    ];
    let bundled = bundled_names().filter_map(bundled_pack).map(loaded);
    for pack in bundled.chain(samples.map(single)) {
        let lines: Vec<_> = (0..2).flat_map(|seed| wander(&pack, seed, 30)).collect();
        assert!(!lines.is_empty());
        assert_eq!(lines.iter().find(|line| line.contains('#')), None);
    }
}

/// Words that collide with each other, with the grammar and with the verbs.
const WORDS: &[&str] = &[
    "key",
    "keys",
    "iron",
    "Key",
    "and",
    "then",
    "all",
    "it",
    "the",
    "of",
    "in",
    "on",
    "with",
    "up",
    "off",
    "north",
    "n",
    "take",
    "look",
    "me",
    "2",
    "2nd",
    "one",
    "Dr.",
    "a,",
    "x-y",
    "café",
    "cafe",
    "o's",
    "鍵",
    "please",
    "except",
    "inventory",
    "save",
    "quit",
    "floor",
    "any",
    "&",
    "!",
    "#i0",
    "\\\"",
];

fn name() -> impl Strategy<Value = String> {
    prop::collection::vec(select(WORDS), 1..=3).prop_map(|words| words.join(" "))
}

fn colliding(names: &[String], verb: &str, exit: &str) -> String {
    let mut pack = format!(
        r#"
        pack = {{ format = 1, title = "T", start = "r0" }}
        rooms.r0 = {{ name = "{}", exits = {{ north = "r1", "{exit}" = "r1" }} }}
        rooms.r1 = {{ name = "{}" }}
        verbs.own = {{ words = ["{verb} {{item}}", "{verb} {{item}} with {{other}}", "{verb}"], say = "Done." }}
        verbs.far = {{ words = ["{verb} {{room}}", "{verb} {{number}}", "{verb} {{topic}}"], do = "if topic == 'it and all' {{ goto menu }}" }}
        [scenes.menu]
        verbs = ["drop", "own"]
        choices.take = {{ text = "{}", do = "leave" }}
        choices.key = {{ text = "{}", words = ["{}"], say = "Done." }}
        choices.each = {{ text = "{{item}}", each = "items", say = "Done." }}
        [items]
        "#,
        names[0], names[1], names[2], names[3], names[0]
    );
    let sorts = [
        "container = true, open = true",
        "wearable = true",
        "key = 'i1', container = true",
        "surface = true",
    ];
    for (index, (name, sort)) in names.iter().zip(sorts).enumerate() {
        let alias = &names[names.len() - 1 - index];
        let _ = writeln!(
            pack,
            r#"i{index} = {{ name = "{name}", aliases = ["{alias}"], at = "r0", {sort} }}"#
        );
    }
    pack
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_offer_reads_back_however_names_collide(
        names in prop::collection::vec(name(), 6),
        verb in select(&["take", "put", "look", "north", "key", "and", "please", "save", "zap"][..]),
        exit in select(&["key", "take", "wait", "then", "ladder", "all"][..]),
        seed: u64,
    ) {
        prop_assert!(!wander(&single(&colliding(&names, verb, exit)), seed, 12).is_empty());
    }
}
