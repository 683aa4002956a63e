//! `tallow report`

use roxmltree::{Document, Node, ParsingOptions};

use crate::support::{FERRY, Folder, LIGHTHOUSE, edit};

fn report(pack: &str, options: &[&str]) -> String {
    let folder = Folder::with_pack(pack);
    let run = folder.run(&[&["report", "game.toml", "-o", "report.html"], options].concat());
    assert_eq!((run.status, &*run.out, &*run.err), (0, "", "Wrote report.html\n"));
    folder.read("report.html")
}

/// The page is also well-formed XML, so any markup that slips in either fails here or shows.
fn parse(page: &str) -> Document<'_> {
    Document::parse_with_options(
        page,
        ParsingOptions { allow_dtd: true, ..ParsingOptions::default() },
    )
    .unwrap()
}

/// The words of each such element, in the section with this id or else in the whole page.
fn texts(page: &str, section: Option<&str>, tag: &str) -> Vec<String> {
    let page = parse(page);
    let inside =
        |node: &Node| section.is_none() || node.ancestors().any(|it| it.attribute("id") == section);
    let words = |node: Node| {
        let pieces = node.descendants().filter(Node::is_text).filter_map(|it| it.text());
        pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    page.descendants().filter(|node| node.has_tag_name(tag)).filter(inside).map(words).collect()
}

fn percentages(row: &str) -> Vec<f64> {
    row.split(' ').filter_map(|word| word.strip_suffix('%')?.parse().ok()).collect()
}

#[test]
fn a_game_of_chance_gets_its_exact_odds_and_figures_that_agree_with_them() {
    let page = report(FERRY, &["--games", "3000"]);
    assert_eq!(texts(&page, None, "dd")[..2], ["Yes proved", "28.3% worked out as 0.2834645669"]);
    let aboard = percentages(&texts(&page, Some("endings"), "tr")[1]);
    assert!((aboard[0] - 28.3).abs() < 2.5 && aboard[1] < aboard[0], "{aboard:?}");
    for row in &texts(&page, Some("tables"), "tr")[1..] {
        let shares = percentages(row);
        assert!((shares[0] - shares[shares.len() - 1]).abs() < 2.0, "{row}");
    }
    assert!(texts(&page, Some("choices"), "tr")[3].starts_with("Sing for them "));
    assert_eq!(texts(&page, Some("stats"), "h3"), ["Coins"]);
    assert_eq!(texts(&page, Some("stats"), "polyline").len(), 2);
    assert!(texts(&page, Some("map"), "text").contains(&"quay".into()));
    assert!(page == report(FERRY, &["--games", "3000"]), "the same seed gives the same page");
}

#[test]
fn a_dead_end_is_shown_with_the_commands_that_lead_to_it() {
    let page = report(LIGHTHOUSE, &["--games", "2"]);
    assert_eq!(texts(&page, None, "dd")[3..], ["10 actions proved shortest", "1 listed below"]);
    assert!(
        texts(&page, Some("dead-ends"), "summary")[0]
            .starts_with("All is lost after drink oil can game.toml:")
    );
    assert_eq!(texts(&page, Some("dead-ends"), "li").last().unwrap(), "drink oil can");
}

const GATE: &str = r#"
pack = { format = 1, title = "Gate", start = "gate" }
endings.through = { outcome = "win" }
scenes.gate.choices.enter = { do = "end through" }
"#;

#[test]
fn a_list_of_dead_ends_that_is_cut_short_says_so() {
    let pit = |n: u32| {
        format!(
            "scenes.gate.choices.jump{n} = {{ do = 'goto pit{n}' }}\n\
             scenes.pit{n}.choices.rest = {{ text = 'Rest' }}\n"
        )
    };
    let pits: Vec<_> = (0..25).map(pit).collect();
    let page = report(&format!("{GATE}{}", pits.concat()), &["--games", "1"]);
    assert_eq!(texts(&page, None, "dd")[4], "20 or more listed below");
}

#[test]
fn a_win_that_is_nearly_certain_is_not_called_certain() {
    let risky = edit(GATE, "end through", "if chance(1, 100000000000) { end hit }; end through");
    let page = report(&format!("{risky}endings.hit = {{ outcome = 'lose' }}"), &["--games", "1"]);
    assert_eq!(texts(&page, None, "dd")[1], ">99.9% worked out as 0.999999999990");
}

#[test]
fn a_game_that_cannot_be_won_says_why() {
    let page = report(&edit(FERRY, "min = 0,", "min = 0, max = 9,"), &["--games", "5"]);
    assert_eq!(texts(&page, None, "dd"), ["No proved"]);
    assert!(texts(&page, Some("problems"), "pre")[0].contains("[unwinnable]"));
    assert_eq!(texts(&page, Some("endings"), "tr")[1], "aboard win cannot be reached never");
}

#[test]
fn what_is_not_proved_is_not_claimed() {
    let page = report(FERRY, &["--games", "5", "--max-states", "2", "--set", "coins=4"]);
    assert_eq!(texts(&page, None, "dd")[1], "Unknown not proved either way");
    assert!(page.contains("Not everything is proved: ") && page.contains("With coins=4"));
    assert_eq!(texts(&page, Some("endings"), "tr")[0], "Ending Random play");
}

#[test]
fn a_fault_is_reported_even_if_no_game_can_begin() {
    let page = report(
        &edit(FERRY, "format = 1", "format = 1\ndo = 'coins = 1 / (coins - 3)'"),
        &["--games", "5"],
    );
    assert!(texts(&page, Some("problems"), "pre")[0].contains("[division-by-zero]"));
    assert!(!page.contains("NaN") && !page.contains("inf"));
}

#[test]
fn a_packs_text_stays_text_and_the_page_fetches_nothing() {
    let markup = "<b id='x'>&lt;</b>";
    let mut pack = FERRY.to_owned();
    for words in ["The Last Ferry", "Coins", "Sing for them"] {
        pack = edit(&pack, &format!("\"{words}\""), &format!("\"{markup}\""));
    }
    let page = report(
        &edit(&pack, "format = 1", &format!("format = 1\nauthor = \"{markup}\"")),
        &["--games", "5"],
    );
    assert_eq!(texts(&page, None, "h1"), [markup]);
    assert_eq!(texts(&page, Some("stats"), "h3"), [markup]);
    for node in parse(&page).descendants() {
        assert!(
            node.attribute("id") != Some("x")
                && !node.has_tag_name("script")
                && !node.has_attribute("src")
        );
        assert!(node.attribute("href").is_none_or(|link| link.starts_with('#')));
    }
    assert!(!page.contains("url(") && !page.contains("@import"));
}
