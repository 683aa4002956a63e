//! Whatever is done to a pack, loading, checking and playing it end in an answer.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::diagnostic::{Diagnostic, Sources};
use crate::effects::Written;
use crate::game::{Dice as _, SeededDice};
use crate::lint;
use crate::load::{self, Refusal};
use crate::pack::Pack;
use crate::play::{MemoryHost, Session};
use crate::render::{Look, diagnostics};
use crate::words::markup::is_unprintable;

const PACKS: [&str; 4] = [
    include_str!("../../tests/packs/every-key.toml"),
    include_str!("../../tests/packs/lighthouse.toml"),
    include_str!("../../tests/packs/last-ferry.toml"),
    include_str!("../../tests/packs/hunt.toml"),
];

/// What may be put anywhere, separated by spaces.
const SCRAPS: &str = "\" ' \"\"\" { } {{ [ ] [[ ( ) = . .. , ; # \\ \\u001b \\\n \n \r \t é 灯 \u{301} “ \u{1b} - / * if {if {end} {else} {pre} not";

/// What may replace a word, and often leaves a pack that loads.
const WORDS: &str = "0 1 -1 0.5 9000000000000 true false nothing player here equipped turns item other it items rooms carried [] [1] {} '' leave fail 1/0 item.at first([]) draw(carried)";

#[derive(Clone, Debug)]
enum Mutation {
    Insert(&'static str),
    Delete(usize),
    Word(&'static str),
    /// Replaces a word with another of the pack's own.
    Borrow(Index),
    DeleteLine,
    MoveLine(Index),
}

impl Mutation {
    fn any() -> impl Strategy<Value = Self> {
        let one_of = |all: &'static str| select(all.split(' ').collect::<Vec<_>>());
        prop_oneof![
            one_of(SCRAPS).prop_map(Self::Insert),
            (1..12_usize).prop_map(Self::Delete),
            one_of(WORDS).prop_map(Self::Word),
            any::<Index>().prop_map(Self::Borrow),
            Just(Self::DeleteLine),
            any::<Index>().prop_map(Self::MoveLine),
        ]
    }

    fn apply(&self, pack: &mut String, at: Index) {
        let around = |pack: &str, at: Index, ends: fn(char) -> bool| {
            let (before, after) = pack.split_at(pack.floor_char_boundary(at.index(pack.len())));
            before.trim_end_matches(|c| !ends(c)).len()
                ..before.len() + after.find(ends).unwrap_or(after.len())
        };
        let word = |pack: &str, at| around(pack, at, |c| !c.is_alphanumeric() && c != '_');
        let line = |pack: &str, at| around(pack, at, |c| c == '\n');
        let start = pack.floor_char_boundary(at.index(pack.len()));
        match self {
            Self::Insert(scrap) => pack.insert_str(start, scrap),
            Self::Delete(bytes) => {
                pack.replace_range(start..pack.floor_char_boundary(start + bytes), "");
            }
            Self::Word(new) => pack.replace_range(word(pack, at), new),
            Self::Borrow(from) => {
                let new = pack[word(pack, *from)].to_owned();
                pack.replace_range(word(pack, at), &new);
            }
            Self::DeleteLine => pack.replace_range(line(pack, at), ""),
            Self::MoveLine(to) => {
                let moved = pack.drain(line(pack, at)).collect::<String>() + "\n";
                pack.insert_str(line(pack, *to).start, &moved);
            }
        }
    }
}

fn assert_presentable(sources: &Sources, found: &[Diagnostic]) {
    for one in found {
        for span in one.span.iter().chain(one.related.iter().map(|(span, _)| span)) {
            assert!(sources.file(*span).text.get(span.range()).is_some(), "{one:?}");
        }
        assert!(!one.help.is_empty(), "{one:?}");
    }
    let shown = diagnostics::human(sources, found, Look::default())
        + &diagnostics::narrated(sources, found, Look::default());
    assert!(!shown.contains(is_unprintable), "{shown:?}");
}

/// Takes 200 actions at random, and starts again after each ending.
fn play(pack: &Arc<Pack>) {
    let (mut dice, mut host, mut left) = (SeededDice::new(1, &[]), MemoryHost::default(), 200);
    while left > 0 {
        left -= 1;
        let mut session = Session::new(Arc::clone(pack), left, &[]);
        if let Err(fault) = session.begin() {
            return assert_presentable(&pack.sources, &[fault.diagnostic()]);
        }
        while let (actions @ [_, ..], 1..) = (session.actions().as_slice(), left) {
            left -= 1;
            let line = &actions[dice.uniform(actions.len() as u64).unwrap() as usize - 1];
            let fault = session.send(line, &mut host).fault.map(crate::game::Fault::diagnostic);
            assert_presentable(&pack.sources, fault.as_slice());
        }
    }
}

/// Says whether the pack loaded.
fn try_out(text: String) -> bool {
    match load::load(vec![("game.toml".into(), text.into())], &[]) {
        Ok(pack) => {
            assert_presentable(&pack.sources, &lint::by_reading(&pack, &Written::of(&pack)));
            play(&Arc::new(pack));
            true
        }
        Err(Refusal::Mistakes(sources, found)) => {
            assert!(!found.is_empty());
            assert_presentable(&sources, &found);
            false
        }
        Err(Refusal::Override(message)) => panic!("{message}"),
    }
}

/// `PROPTEST_CASES` makes a longer run, and `PROPTEST_RNG_SEED` a different one.
#[test]
fn a_mutated_pack_is_refused_in_good_order_or_plays() {
    let mut config =
        Config { failure_persistence: None, max_shrink_iters: 50, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 120;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(4);
    }
    let mutations = prop::collection::vec((Mutation::any(), any::<Index>()), 1..4);
    let packs = (select(&PACKS[..]), mutations).prop_map(|(pack, mutations)| {
        let mut text = pack.to_owned();
        for (mutation, at) in mutations {
            mutation.apply(&mut text, at);
        }
        text
    });
    let loaded = std::cell::Cell::new(0);
    let test = |text| {
        loaded.set(loaded.get() + usize::from(try_out(text)));
        Ok(())
    };
    TestRunner::new(config).run(&packs, test).unwrap();
    assert!(loaded.get() > 10, "too few were played: {}", loaded.get());
}

#[test]
fn the_deepest_packs_that_load_fit_a_small_stack() {
    let nest = |open: &str, middle: &str, close: &str, times: usize| {
        [&open.repeat(times), middle, &close.repeat(times)].concat()
    };
    let chain = |section: &str, times: usize, link: &str, last: &str| {
        let link = |n: usize| format!("a{n} = {}\n", link.replace('@', &format!("a{}", n + 1)));
        format!("[{section}]\n{}a{times} = {last}", (0..times).map(link).collect::<String>())
    };
    let none = String::new;
    let cases = [
        (format!("x = {}", nest("abs(", "x", ")", 39)), none()),
        (format!("x = {}", nest("[", "x", "][1]", 39)), none()),
        (format!("x = {}", nest("-", "x", "", 195)), none()),
        (format!("x = {}", nest("", "x", " + x", 195)), none()),
        (format!("x = {}", nest("min(", "x", &format!("{})", ", x".repeat(49)), 27)), none()),
        (nest("if x == 0 {", "x = 0", "}", 39), none()),
        (format!("say {}", nest("'{", "x", "}'", 19)), none()),
        (format!("say '{}'", nest("{if x == 0}", "{x}", "{end}", 39)), none()),
        ("x = a0".into(), chain("formulas", 47, "'@'", "'x'")),
        ("run a0".into(), chain("scripts", 47, "'run @'", "'x = 0'")),
        ("roll a0".into(), chain("tables", 47, "[{ do = 'roll @' }]", "['.']")),
        ("say a0".into(), chain("text", 60, "'{text.@}'", "'{x}'")),
    ];
    let head = "[pack]\nformat = 1\ntitle = 'x'\nstart = 'r'\n[stats]\nx = 0\n[rooms.r]\n";
    let all = move || {
        for (script, rest) in cases {
            assert!(try_out(format!("{head}enter.do = \"{script}\"\n{rest}")), "{script}");
        }
        let dotted = format!("{{ {}a = ", "a.".repeat(70));
        assert!(!try_out(format!("{head}a = {}", nest(&dotted, "1", "}", 70))));
        // A `min` of many values has levels that its brackets do not show.
        let wide = nest("min(", "x", &format!("{})", ", x".repeat(49)), 39);
        assert!(!try_out(format!("{head}enter.do = 'x = {wide}'")));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(all).unwrap().join().unwrap();
}
