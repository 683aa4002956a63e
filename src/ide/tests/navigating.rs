use std::time::Duration;

use super::{OWN, text_at, with};
use crate::ide::{Class, Encoding, Ruler, Sort};
use crate::solver::{Limits, Request, WARNING_QUESTIONS, solve};

fn hover(text: &str) -> String {
    let (analysis, at) = with(text);
    analysis.hover(OWN, at, None).map(|hover| hover.markdown).unwrap_or_default()
}

#[test]
fn hover_says_what_a_word_is() {
    assert_eq!(hover("[text]\nt = '{go‸ld}'"), "**`gold`** (stat: a number)\n\n`5`");
    assert_eq!(hover("[items.x]\nat = 'cel‸lar'"), "**`cellar`** (room)\n\n- text: `{gold}`");
    assert_eq!(hover("[items.x]\nfi‸xed = true"), "**`fixed`**\n\nIt cannot be taken.");
    assert_eq!(
        hover("[formulas]\nf = 'h‸as(lamp)'"),
        "`has(item)`\n\nWhether it is held, worn, or inside something held"
    );
    assert_eq!(hover("[scripts]\ns = 'e‸nd rich'"), "`end banished`\n\nEnds the game");
    assert_eq!(hover("[items.x]\nafter.take = '{it‸em}'"), "**`item`** (given here: an item)");
    assert!(hover("[items.x]\nafter.ta‸ke = 'Ow.'").contains("Players type `take {item}`"));
    assert_eq!(hover("[text]\nt = 'go‸ld'"), "");
}

#[test]
fn hover_gives_the_odds_of_a_row() {
    assert!(
        hover("[scripts]\ns = 'roll lu‸ck'")
            .ends_with("- `good`: 3 times in 4 (75%)\n- `bad`: 1 time in 4 (25%)")
    );
    assert_eq!(
        hover("[tables]\nt = ['a', 'b‸', { weight = 1 }]"),
        "This row comes up 1 time in 3 (33.3%)."
    );
    let table = "[tables.t]\na = { weight = 2 }\nb = { once = true }\nc = { if = 'gold > 1' }";
    for (row, odds) in [
        ("a =", "50% to 100% of the time, as other rows come and go."),
        ("b =", "25% to 33.3% of the time, while it applies, as other rows come and go."),
    ] {
        let said = hover(&table.replace(row, &format!("‸{row}")));
        assert!(said.ends_with(odds), "{said}");
    }
    assert!(
        hover("[tables.t]\n‸a = 'A'\nb = { weight = 'gold' }").ends_with("worked out in play.")
    );
}

/// For each reference, its file and its line.
fn references(text: &str) -> Vec<(usize, String)> {
    let (analysis, at) = with(text);
    let line = |place: crate::ide::Place| {
        let text = analysis.text(place.file);
        let start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
        (place.file, text[start..].lines().next().unwrap().to_owned())
    };
    analysis.references(OWN, at).into_iter().map(line).collect()
}

#[test]
fn references_are_found_in_every_file_and_header_but_not_in_prose() {
    let found = references(
        "[rooms.cel‸lar.exits]\nup = 'hall'\n[text]\ncellar = 'cellar {visited(cellar)}'",
    );
    let lines = [
        (0, "at = \"cellar\""),
        (0, "exits.down = \"cellar\""),
        (0, "[rooms.cellar]"),
        (1, "[rooms.cellar.exits]"),
        (1, "cellar = 'cellar {visited(cellar)}'"),
    ];
    assert_eq!(found, lines.map(|(file, line)| (file, line.to_owned())));
}

#[test]
fn a_name_leads_to_its_definition_past_the_mistakes_around_it() {
    let text = "[rooms.a\n[scripts]\ns = '''\nlet n = 1 +\nif gold = 1 {\n  gold = ‸n\n}\n'''";
    let (analysis, at) = with(text);
    let [place] = analysis.definitions(OWN, at)[..] else { panic!() };
    assert_eq!(place.start, text.find("n = 1").unwrap());
}

#[test]
fn the_outline_nests_the_parts_of_an_entry() {
    let (analysis, _) =
        with("[foods.pear]\n[scenes.bar]\ntext = ''\n[scenes.bar.choices]\ngo = 'Go'\n");
    let outline = analysis.outline(OWN);
    let names: Vec<_> = outline.iter().map(|entry| (&*entry.name, &*entry.detail)).collect();
    assert_eq!(names, [("pear", "foods"), ("bar", "scene")]);
    assert_eq!(text_at(&analysis, outline[1].children[0].extent), "go = 'Go'");
    assert!(text_at(&analysis, outline[1].extent).ends_with("'Go'"));
}

#[test]
fn code_is_coloured_through_escapes_and_prose_is_not() {
    let (analysis, _) = with(
        "[scripts]\r\ns = \"if has(lamp) { say \\\"e\u{301}{apple.heal}\\\" } # x\"\r\n[text]\r\nt = 'if {turns}'",
    );
    let all = analysis.highlights(OWN).into_iter().filter(|it| it.sort != Sort::Operator);
    let all: Vec<_> = all.map(|it| (&analysis.text(OWN)[it.start..it.end], it.sort)).collect();
    let wanted = [
        ("s", Sort::Defined(Class::Script)),
        ("if", Sort::Keyword),
        ("has", Sort::Function),
        ("lamp", Sort::Defined(Class::Item)),
        ("say", Sort::Keyword),
        ("\\\"e\u{301}", Sort::Quoted),
        ("apple", Sort::Defined(Class::Item)),
        ("heal", Sort::Defined(Class::Property)),
        ("\\\"", Sort::Quoted),
        ("# x", Sort::Comment),
        ("t", Sort::Defined(Class::Text)),
        ("turns", Sort::BuiltIn),
    ];
    assert_eq!(all, wanted);
}

#[test]
fn a_problem_is_placed_in_the_file_as_it_was_saved() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "\u{feff}[text]\n\u{feff}a = 'e\u{301}\u{323} \u{1112}\u{1161}\u{11ab} 🕯 {cafe\u{301}} {x}'\n";
        let (analysis, _) = with(&text.replace('\n', line_end));
        let problems = analysis.problems();
        let marked: Vec<_> = problems.iter().map(|it| text_at(&analysis, it.place)).collect();
        assert_eq!(marked, ["cafe\u{301}", "x"]);
    }
}

#[test]
fn a_ruler_counts_in_the_units_that_it_is_asked_for() {
    let text = "a\r\né🕯x\rb";
    for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)] {
        let (ruler, at) = (Ruler::new(text, encoding), text.find('x').unwrap());
        assert_eq!((ruler.position(at), ruler.offset_at(1, column)), ((1, column), at));
        assert_eq!((ruler.units(at), ruler.offset(3 + column)), (3 + column, at));
        assert_eq!((ruler.offset_at(0, 99), ruler.offset_at(9, 0)), (1, text.len()));
        assert_eq!(ruler.position(text.len()), (2, 1));
    }
}

#[test]
fn the_solver_marks_a_dead_end_with_its_route() {
    let text = "[foods.apple.instead]\neat = { do = 'remove apple' }\n[rooms.cellar.instead]\n\
                wait = { if = 'has(apple)', do = 'end rich' }\n[endings.‸poor]\noutcome = 'lose'\nwhen = 'gold < 0'";
    let (analysis, at) = with(text);
    let limits = Limits { time: None, ..Limits::default() };
    let answers =
        solve(analysis.pack().unwrap(), Request::new(&WARNING_QUESTIONS, limits), &mut |_| {
            Some(Duration::ZERO)
        });
    let marks = analysis.marks(&answers, true);
    let found: Vec<_> = marks.iter().map(|it| (it.code, text_at(&analysis, it.place))).collect();
    assert_eq!(found, [("dead-end", "{ do = 'remove apple' }"), ("unreachable-ending", "poor")]);
    assert_eq!(marks[0].route.as_ref().unwrap().commands, ["eat apple"]);
    assert!(
        analysis.hover(OWN, at, Some(&answers)).unwrap().markdown.ends_with("no luck reaches it.")
    );
}
