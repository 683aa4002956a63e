use super::{OWN, text_at, with};
use crate::ide::manual::{BUILT_IN, Usage, about};

fn offered(text: &str) -> Vec<String> {
    let (analysis, at) = with(text);
    let items = analysis.complete(OWN, at).map(|found| found.items).unwrap_or_default();
    items.into_iter().map(|item| item.insert).collect()
}

/// Each case is a file, some words that are offered, and some that are not.
#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    for (text, wanted, unwanted) in cases {
        let all = offered(text);
        let has = |word: &str| all.iter().any(|own| own == word);
        assert!(wanted.split_whitespace().all(has), "{text}: {all:?}");
        assert!(!unwanted.split_whitespace().any(has), "{text}: {all:?}");
    }
}

#[test]
fn keys_come_from_the_format_and_the_pack() {
    check(&[
        ("[‸", "rooms stats foods", "dark"),
        ("[rooms.‸", "hall cellar", "lamp"),
        ("[rooms.hall.‸]", "exits instead", "name dark"),
        ("[rooms.attic]\ntext = ''\n‸", "dark exits depth", "text heal at"),
        ("[foods.pear]\nhe‸", "heal at text", "depth exits"),
        ("[items.rope]\ninstead.‸", "take any", "save"),
        ("[items.rope]\ninstead.take = { if = true, ‸ }", "say do once", "if at"),
        ("[items.rope]\ninstead.take = [\n  { say = 'a' },\n  { ‸", "say if", "at"),
        ("[[items.rope.instead.take]]\n‸", "say if", "at"),
        ("[rooms.attic]\nexits = { up = 'hall', ‸", "north", "up"),
        ("[tables]\nrain = [{ ‸ }]", "weight say", "text"),
        ("[messages]\n‸", "taken", "text"),
    ]);
}

#[test]
fn a_key_that_takes_an_id_offers_the_ids_of_its_sort() {
    assert_eq!(offered("[rooms.attic]\nexits.down = \"‸\""), ["hall", "cellar", "attic"]);
    assert_eq!(offered("[rooms.attic]\nexits.down = ‸"), ["\"hall\"", "\"cellar\"", "\"attic\""]);
    check(&[
        ("[rooms.attic]\nexits = { down = { to = \"ha‸\n[items.x]", "hall", "lamp"),
        ("[rooms.attic]\nexits.down = { to = 'hall', key = 'l‸' }", "lamp apple", "hall"),
        ("[items.rope]\nat = '‸'", "hall lamp player", "gold"),
        ("[stats]\nhome = { type = 'rooms', start = '‸' }", "hall", "lamp"),
        ("[stats]\nmeals = { type = 'list of ‸' }", "foods number", "lamp"),
        ("[scenes.s]\nverbs = ['take', '‸']", "drop", "lamp"),
        ("[scenes.s]\nchoices.a = 'A'\ntimer = { seconds = 1, choice = '‸' }", "a", "buy"),
        ("[endings.e]\noutcome = ‸", "\"win\" \"lose\"", "true"),
        ("[items.rope]\nfixed = t‸", "true false", ""),
        ("[items.rope]\nallow = ['lost-‸']", "lost-item", "unknown-room"),
    ]);
}

#[test]
fn a_statement_offers_what_it_takes() {
    let script = |code: &str| offered(&format!("[scripts]\ns = '''\ngold += 1\n{code}\n'''"));
    assert_eq!(script("goto ‸"), ["shop", "hall", "cellar", "here", "nothing"]);
    assert_eq!(script("give l‸"), ["apple", "lamp", "nothing", "equipped"]);
    assert_eq!(script("if gold > 1 { roll ‸"), ["luck"]);
    assert_eq!(script("end ‸"), ["rich"]);
    check(&[("[items.sofa]\nenterable = true\n[text]\nt = '{w‸}'", "within", "")]);
    assert_eq!(script("say text.‸"), ["bye"]);
    assert_eq!(script("if chosen(shop.‸"), ["buy", "quit"]);
    assert_eq!(script("if visited(‸")[..2], ["hall", "cellar"]);
    assert_eq!(script("move lamp ‸"), ["to"]);
    assert_eq!(script("let ‸"), [""; 0]);
    assert_eq!(script("say 'It is g‸'"), [""; 0]);
    assert_eq!(script("# g‸"), [""; 0]);
}

#[test]
fn code_is_offered_the_names_in_force_even_while_it_is_broken() {
    check(&[
        ("[scripts]\ns = '‸'", "give goto gold", "has"),
        ("[scenes.shop.choices]\nc = { if = \"‸", "price gold has here", "give item"),
        ("[scenes.shop.choices]\nc = { text = \"For {pr‸", "price gold if the", "give"),
        ("[items.rope]\ninstead.put = { do = \"say \\\"{‸\" }", "item other", "price"),
        (
            "[scripts]\ns = 'let a = 1; if a > 0 { let b = 2 }; for c in foods { gold = ‸'",
            "a c",
            "b",
        ),
        ("[scripts]\ns = 'for c in foods { }; gold = ‸'", "gold", "c"),
        ("[scripts]\ns = 'let f = draw(foods, ‸'", "it", ""),
        ("[scripts]\ns = 'let f = draw(foods); gold = f.‸'", "heal at name", "depth"),
        ("[formulas]\nf = 'here.‸'", "depth name", "heal at"),
        ("[formulas]\nf = 'lamp.‸'", "at light fixed", "heal depth"),
        ("[formulas]\nf = { params = { n = 'number' }, value = '1 + ‸' }", "n min", ""),
        ("[verbs.rub]\nwords = ['rub {‸']", "item other", "gold"),
    ]);
}

#[test]
fn prose_is_left_in_peace() {
    for text in [
        "[text]\nt = 'The g‸'",
        "[text]\nt = '{gold} g‸'",
        "[text]\nt = '{{g‸'",
        "# ro‸",
        "[text]\nt = 'a'‸",
    ] {
        assert_eq!(offered(text), [""; 0], "{text}");
    }
}

#[test]
fn the_whole_word_at_the_cursor_is_replaced() {
    let (analysis, at) = with("\u{feff}[text]\r\nt = \"Cafe\u{301} \\u00e9 {go‸ld}\"\r\n");
    assert_eq!(text_at(&analysis, analysis.complete(OWN, at).unwrap().place), "gold");
}

#[test]
fn the_built_in_names_are_those_of_the_loader_and_the_manual() {
    for (name, _) in BUILT_IN {
        let text = format!("[items.sofa]\nenterable = true\n[text]\nt = '{{{name}}}'");
        assert!(with(&text).0.pack().is_some(), "{name}");
        assert!(about(name, Usage::Name).is_some(), "{name}");
    }
}
