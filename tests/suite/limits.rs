//! Past each limit comes one clear refusal, and below it what is large is still sound.

use crate::findings::{assert_sound, diagnostics, hall, lines, script};
use crate::support::Folder;

#[track_caller]
fn assert_refused(cases: &[(String, &str)]) {
    let packs: Vec<_> = cases.iter().map(|(pack, _)| pack.clone()).collect();
    for ((_, message), found) in cases.iter().zip(diagnostics(&packs)) {
        let found: Vec<_> = found.iter().map(|one| [&one["code"], &one["message"]]).collect();
        assert_eq!(found, [["limit", message]]);
    }
}

#[test]
fn too_many_or_too_large_files_are_refused() {
    let folder = Folder::new();
    folder.write("large.toml", vec![b'\n'; (8 << 20) + 1]);
    for number in 0..3 {
        folder.write(&format!("heavy/{number}.toml"), vec![b'\n'; 6 << 20]);
    }
    for number in 0..2_001 {
        folder.write(&format!("many/{number}.toml"), "");
    }
    let expected = "\
large.toml: error[limit]: `large.toml` is larger than 8 MiB
heavy: error[limit]: this pack is larger than 16 MiB
many: error[limit]: this pack has more than 2000 files
";
    assert_eq!(
        folder.run(&["check", "large.toml", "heavy", "many", "--format", "short"]).out,
        expected
    );
}

#[test]
fn deep_nesting_is_refused() {
    let nested = "this is nested more than 40 deep";
    let chained = "this has more than 200 operations in a row";
    let formulas = lines(100, |n| format!("f{n} = 'f{} + gold'", n + 1));
    assert_refused(&[
        (script(&format!("gold = {}", "(".repeat(50_000))), nested),
        (script(&"if gold > 0 {".repeat(5_000)), nested),
        (script(&format!("gold = {}", "if ".repeat(20_000))), nested),
        (script(&format!("gold = {}", "if true then # else\n".repeat(4_000))), nested),
        (script(&format!("say {}", "\"{".repeat(20_000))), nested),
        (hall(&format!("text = '{}'", "{if true}".repeat(41))), nested),
        (script(&format!("gold = {}1", "- ".repeat(5_000))), chained),
        (script(&format!("gold = {}1", "gold + ".repeat(300))), chained),
        (
            script(&format!(
                "gold = {}1{}",
                "(".repeat(30),
                format!("{})", " + 1".repeat(20)).repeat(30)
            )),
            chained,
        ),
        (hall(&format!("text = {}", "[".repeat(50_000))), "this is nested too deeply"),
        (
            hall(&format!("text = '{{f0}}'\n[formulas]\n{formulas}f100 = 1")),
            "this calculation is more than 200 levels deep",
        ),
        (
            hall(&(lines(150, |n| format!("[items.i{n}]\nat = 'i{}'", n + 1)) + "[items.i150]")),
            "`i0` is inside more than 100 other items",
        ),
    ]);
}

#[test]
fn too_much_of_one_thing_is_refused() {
    let many = |header: &str, count, value: &str| {
        hall(&format!("{header}\n{}", lines(count, |n| format!("a{n} = {value}"))))
    };
    let items = lines(10_001, |n| format!("[items.i{n}]"));
    let shared = format!("[kinds.rooms]\nenter.do = '#{}'\n", "x".repeat(90_000));
    assert_refused(&[
        (hall(&format!("text = '{}'", "a".repeat(100_001))), "this is longer than 100000 bytes"),
        (hall(&format!("name = '{}'", "a".repeat(201))), "this is longer than 200 characters"),
        (hall(&format!("[items.{}]", "a".repeat(201))), "this id is longer than 200 characters"),
        (
            hall(&format!("[stats.list]\nstart = [{}]", "0,".repeat(10_001))),
            "this list has more than 10000 members",
        ),
        (many("[kinds]", 1_001, "{}"), "there are more than 1000 kinds here"),
        (many("[kinds.items]", 201, "0"), "there are more than 200 properties here"),
        (many("[scenes.s.params]", 201, "'number'"), "there are more than 200 `params` here"),
        (many("[scenes.s.locals]", 201, "0"), "there are more than 200 `locals` here"),
        (
            script(&lines(201, |n| format!("let a{n} = 0"))),
            "there are more than 200 variables here",
        ),
        (
            many("[kinds.items]", 200, "0") + &items,
            "this pack has more than 2000000 values that can change",
        ),
        (
            hall(&(shared + &lines(1_000, |n| format!("[rooms.r{n}]")))),
            "written out for every scene, item and room that shares it, this pack's code passes 2 MiB",
        ),
    ]);
}

#[test]
fn a_file_that_is_not_toml_is_given_up_on() {
    let found = &diagnostics(&["Dear reader,\n".repeat(5_000)])[0];
    assert_eq!(found.len(), 101);
    assert_eq!(
        found[100]["message"],
        "there is too much here that is not TOML, so the check stopped"
    );
}

#[test]
fn long_scripts_are_not_mistaken_for_deep_ones() {
    assert_sound([
        script(&"gold = 1\n\nif gold > 0 { gold = 2 }\n\n".repeat(100)),
        script(&"gold = if gold > 0 then 1 else 2\n\n".repeat(100)),
        script(&format!("if gold > 0 {{}}{}", " else if gold > 1 {}".repeat(300))),
        script(&format!("if {}true {{}}", "not gold > 0 and ".repeat(300))),
        hall(&format!("text = \"{}\"", "(if it's ".repeat(100))),
    ]);
}

/// Were any part read twice on failure, these would take 2 to the power of 39 times as long.
#[test]
fn a_mistake_deep_inside_is_found_without_backtracking() {
    let deep = |open: &str, times| script(&format!("{}gold gold", open.repeat(times)));
    let packs = [
        deep("if true {} else {", 39),
        deep("for n in [1] {", 39),
        script(&format!("gold = {}1 1", "max(1, ".repeat(39))),
        script(&format!("gold{}1 1", "[gold".repeat(39))),
        script(&format!("say {}1 1", "\"{if ".repeat(19))),
        script(&format!("gold = {}1 1", "if true then 1 else if true then ".repeat(19))),
    ];
    for found in diagnostics(&packs) {
        assert_eq!(found.iter().map(|one| &one["code"]).collect::<Vec<_>>(), ["script-syntax"]);
    }
}

#[test]
fn the_manual_states_every_limit() {
    let manual = include_str!("../../docs/limits.md").replace(',', "");
    for line in include_str!("../../src/value/limits.rs").lines() {
        let Some((_, value)) = line.strip_suffix(';').and_then(|line| line.split_once(" = "))
        else {
            continue;
        };
        let value = value.replace('_', "").replace("<< 20", "MiB");
        assert!(manual.contains(&format!("| {value} ")), "{line}");
    }
}

#[test]
fn a_search_lists_only_so_many_pairs_of_things_and_claims_nothing_of_the_rest() {
    let heap = |n| format!("items.coin{n} = {{ at = 'hall', copies = 100 }}\n");
    let pack = "pack = { format = 1, title = 'T', start = 'hall' }\nrooms.hall = {}\n\
        verbs.tie = { words = ['tie {item} to {other}'], do = 'if item == coin99 { end won }' }\n\
        endings.won.outcome = 'win'\n";
    let folder = Folder::with_pack(&(pack.to_owned() + &(0..100).map(heap).collect::<String>()));
    let run = folder.run(&["check", "game.toml", "--format", "short"]);
    assert!(run.status == 0 && run.out.contains("search-incomplete"), "{run:?}");
}

#[test]
fn an_endless_loop_is_stopped_whatever_it_spends_its_time_on() {
    for script in [
        "for k in 1..13 { s = '{s}{s}' }; while s != 'x' { n += 1 }",
        "for k in 1..13 { s = '{s}{s}' }; while not mentions(s, 'x') { n += 1 }",
        "xs = 1..500; while n == 0 { say '{for a in xs}{for b in xs}{end}{end}' }",
    ] {
        let folder = Folder::with_pack(&format!(
            "pack = {{ format = 1, title = 'T', start = 'a' }}\n\
             stats = {{ n = 0, s = 'a b c d e f g h ', xs = [0] }}\n\
             scenes.a.choices.go.do = \"{script}\"\n"
        ));
        let run = folder.pipe(&["play", "game.toml"], "go\n");
        assert!((run.out.clone() + &run.err).contains("endless-turn"), "{script}: {run:?}");
    }
}
