//! `tallow map --puzzles`

use crate::support::{Folder, LIGHTHOUSE, edit, game};
use crate::treasure_hunts::treasure_hunt;

fn chart(folder: &Folder, pack: &str, options: &[&str]) -> String {
    let run = folder.run(&[&["map", pack, "--puzzles", "--width", "200"], options].concat());
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

/// A text chart as each step's line, with the numbers of the steps straight before it.
struct Steps(Vec<(String, Vec<usize>)>);

impl Steps {
    fn of(chart: &str) -> Self {
        let numbered = chart.lines().filter_map(|line| line.trim().split_once(". "));
        let steps =
            numbered.filter(|(number, _)| number.parse::<usize>().is_ok()).map(|(_, step)| {
                let (name, after) = step.split_once(" <- ").unwrap_or((step, ""));
                (name.to_owned(), after.split(", ").filter_map(|it| it.parse().ok()).collect())
            });
        Self(steps.collect())
    }

    fn count(&self, words: &str) -> usize {
        self.0.iter().filter(|(name, _)| name.contains(words)).count()
    }

    fn find(&self, words: &str) -> usize {
        self.0
            .iter()
            .position(|(name, _)| name.contains(words))
            .unwrap_or_else(|| panic!("no {words}"))
    }

    fn leads(&self, from: usize, to: usize) -> bool {
        self.0[to].1.iter().any(|&number| number - 1 == from || self.leads(from, number - 1))
    }

    fn assert_in_order(&self, chain: &[&str]) {
        for pair in chain.windows(2) {
            assert!(self.leads(self.find(pair[0]), self.find(pair[1])), "{pair:?}");
        }
    }

    fn assert_in_any_order(&self, first: &str, second: &str) {
        let (a, b) = (self.find(first), self.find(second));
        assert!(!self.leads(a, b) && !self.leads(b, a), "{first}, {second}");
    }
}

#[test]
fn a_step_comes_after_what_it_reads_and_what_opens_the_way_to_it() {
    let steps = Steps::of(&chart(&Folder::with_pack(LIGHTHOUSE), "game.toml", &[]));
    steps.assert_in_order(&["open crate", "take lantern", "take matches", "ignite", "Win: saved"]);
    steps.assert_in_order(&["take brass key", "ignite"]);
    steps.assert_in_any_order("take matches", "take oil can");
    steps.assert_in_any_order("take brass key", "take lantern");
    assert_eq!(steps.0[steps.find("ignite")].1.len(), 3, "no arrow that others imply");
    assert_eq!(steps.0.len(), 7, "no footsteps");
}

#[test]
fn the_relics_come_in_any_order_and_the_rite_in_one() {
    let steps = Steps::of(&chart(&Folder::new(), "haunted-mansion", &[]));
    steps.assert_in_order(&[
        "open grandfather clock",
        "take brass key",
        "take white sage",
        "to Study",
    ]);
    steps.assert_in_order(&["take sacred candle", "take iron"]);
    steps.assert_in_any_order("take silver mirror", "take holy water");
    let rite = &steps.0[steps.find("to Study") + 1..];
    assert_eq!(rite.len(), 7);
    assert!(
        rite.windows(2)
            .all(|pair| matches!((&pair[0].1[..], &pair[1].1[..]), ([a], [b]) if a + 1 == *b))
    );
}

#[test]
fn the_cave_has_its_puzzles_and_none_of_its_chores() {
    let steps = Steps::of(&chart(&Folder::new(), &game("cave"), &["--timeout", "900"]));
    steps.assert_in_order(&[
        "take wicker cage",
        "take little bird",
        "drop little bird",
        "take jewelry",
    ]);
    steps.assert_in_order(&["take black rod", "wave black rod", "take diamonds"]);
    steps.assert_in_order(&[
        "at burly troll",
        "give food",
        "unlock golden chain",
        "drop cave bear",
    ]);
    steps.assert_in_order(&["take jewelled trident", "open giant clam", "take pearl", "blast"]);
    steps.assert_in_order(&["at burly troll", "fee, fie, foe, foo"]);
    steps.assert_in_any_order("drop little bird", "attack green dragon");
    assert_eq!(steps.count("use brass lamp"), 1);
    assert_eq!(["axe", "drop black rod", "magazine", "wait"].map(|it| steps.count(it)), [0; 4]);
}

#[test]
fn a_carrying_limit_puts_nothing_in_order() {
    let hunt = treasure_hunt(1, Some(1));
    let rules = &hunt[..hunt.find("[rooms]").unwrap()];
    let world = "[rooms]\nroom_0.exits.east = 'mine'\nmine = {}\n\
                 [treasures]\nruby.at = 'mine'\nopal.at = 'mine'\n\
                 [endings.rich]\noutcome = 'win'\nwhen = 'ruby.at == room_0 and opal.at == room_0'";
    let steps = Steps::of(&chart(&Folder::with_pack(&format!("{rules}{world}")), "game.toml", &[]));
    steps.assert_in_order(&["take ruby", "drop ruby", "Win"]);
    steps.assert_in_any_order("drop ruby", "take opal");
    steps.assert_in_any_order("drop opal", "take ruby");
}

#[test]
fn the_authors_words_stay_text_in_every_format_and_in_the_report() {
    let folder =
        Folder::with_pack(&edit(LIGHTHOUSE, "It is colder than it should be.", "<b>&\\\"]"));
    let svg = chart(&folder, "game.toml", &["--format", "svg"]);
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|node| node.text() == Some("<b>&\"]")));
    assert!(chart(&folder, "game.toml", &["--format", "dot"]).contains("<b>&amp;\\\"]"));
    assert!(
        chart(&folder, "game.toml", &["--format", "mermaid"]).contains("#60;b#62;#38;#34;#93;")
    );
    let page = folder.run(&["report", "game.toml", "--games", "2"]).out;
    assert!(
        page.contains("<section id=\"puzzles\">")
            && page.contains(">Win: saved<")
            && !page.contains("<b>&")
    );
}

#[test]
fn without_a_win_there_is_no_chart() {
    let complaint = |pack: &str, options: &[&str]| {
        let run =
            Folder::with_pack(pack).run(&[&["map", "game.toml", "--puzzles"], options].concat());
        assert_eq!(run.out, "");
        format!("{} {}", run.status, run.err)
    };
    let unwinnable = edit(LIGHTHOUSE, "count(supplies) == 2", "count(supplies) == 3");
    assert!(complaint(&unwinnable, &[]).starts_with("1 error: this game cannot be won"));
    let hurried = complaint(&treasure_hunt(1, None), &["--timeout", "0"]);
    assert!(hurried.starts_with("1 error: no win is known"), "{hurried}");
    let endless = edit(LIGHTHOUSE, "outcome = \"win\"", "outcome = \"lose\"");
    assert!(complaint(&endless, &[]).starts_with("2 error: this pack has no winning ending"));
}
