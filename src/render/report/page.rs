//! Puts the sections of the report together.

use maud::{DOCTYPE, PreEscaped, html};

use super::findings::Findings;
use super::{figures, verdicts};
use crate::render::html::finish;
use crate::render::map::Map;
use crate::render::phrases::{counted, grouped};

/// These are written out because `maud` leaves void elements open, and the page is also XML. The
/// policy means that even text that was wrongly left unescaped could run and fetch nothing.
const META: PreEscaped<&str> = PreEscaped(
    r#"<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>"#,
);

pub(crate) fn page(found: &Findings<'_>) -> String {
    let picture = |map: Map| html! { div class="scroll" tabindex="0" { (map.svg_element()) } };
    let chart = found.chart.as_ref().filter(|chart| chart.puzzles.len() > 1);
    let puzzles = chart.map(|chart| picture(Map::of_puzzles(found.pack, chart)));
    let mut sections = vec![
        ("problems", "Problems", verdicts::problems(found)),
        ("dead-ends", "Dead ends", verdicts::dead_ends(found)),
        ("endings", "Endings", figures::endings(found)),
        ("lengths", "Game lengths", figures::lengths(found)),
        ("stats", "Stats", figures::stats(found)),
        ("tables", "Tables", figures::tables(found)),
        ("choices", "Choices", figures::choices(found)),
        ("routes", "Walkthroughs", verdicts::routes(found)),
        ("puzzles", "Puzzles", puzzles.unwrap_or_default()),
        ("map", "Map", picture(Map::new(found.pack, &found.written))),
    ];
    sections.retain(|(.., content)| !content.0.is_empty());
    let title = &found.pack.header.title;
    finish(&html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                (META)
                title { (title) ": report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { (title) }
                    p class="faint" { (provenance(found)) }
                }
                main {
                    (verdicts::summary(found))
                    nav { @for (id, name, _) in &sections { a href={ "#" (id) } { (name) } " " } }
                    @for (id, name, content) in &sections {
                        section id=(id) { h2 { (name) } (content) } "\n"
                    }
                }
            }
        } "\n"
    })
}

/// What the page was made from.
fn provenance(found: &Findings<'_>) -> String {
    let header = &found.pack.header;
    let mut facts = Vec::from_iter(header.author.as_ref().map(|author| format!("By {author}")));
    facts.extend(header.version.as_ref().map(|version| format!("Version {version}")));
    facts.extend(found.overrides.iter().map(|set| format!("With {set}")));
    for sample in &found.samples {
        let games = counted(sample.tally.games as usize, "game", "games");
        facts.push(format!("{games} of {} play", sample.style));
    }
    facts.push(format!("Seed {}", found.seed));
    facts.push(format!("{} states searched", grouped(found.answers.states as u64)));
    facts.push(format!("Tallow {}", env!("CARGO_PKG_VERSION")));
    facts.join(" · ")
}
