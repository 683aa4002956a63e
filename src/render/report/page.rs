//! Puts the sections of the report together. Whatever comes from the pack goes through `escape`.

use std::fmt::Write as _;

use super::{Findings, figures, verdicts};
use crate::render::map::Map;
use crate::render::map::svg::escape;
use crate::render::phrases::grouped;

/// Even if some text slipped through unescaped, it could run and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) fn page(found: &Findings<'_>) -> String {
    let sections = [
        ("problems", "Problems", verdicts::problems(found)),
        ("dead-ends", "Dead ends", verdicts::dead_ends(found)),
        ("endings", "Endings", figures::endings(found)),
        ("lengths", "Game lengths", figures::lengths(found)),
        ("stats", "Stats", figures::stats(found)),
        ("tables", "Tables", figures::tables(found)),
        ("choices", "Choices", figures::choices(found)),
        ("routes", "Walkthroughs", verdicts::routes(found)),
        (
            "map",
            "Map",
            format!(
                "<div class=\"scroll\" tabindex=\"0\">\n{}</div>\n",
                Map::new(found.pack).svg()
            ),
        ),
    ];
    let (mut links, mut body) = (String::new(), String::new());
    for (id, name, html) in sections.iter().filter(|(.., html)| !html.is_empty()) {
        let _ = writeln!(links, "<a href=\"#{id}\">{name}</a>");
        let _ = writeln!(body, "<section id=\"{id}\">\n<h2>{name}</h2>\n{html}</section>");
    }
    let title = escape(&found.pack.header.title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\"/>\n\
         <title>{title}: report</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <header>\n<h1>{title}</h1>\n{}</header>\n<main>\n{}<nav>\n{links}</nav>\n{body}</main>\n\
         </body>\n</html>\n",
        include_str!("page.css"),
        basis(found),
        verdicts::summary(found),
    )
}

/// What the page was made from.
fn basis(found: &Findings<'_>) -> String {
    let header = &found.pack.header;
    let mut facts = Vec::from_iter(header.author.as_ref().map(|author| format!("By {author}")));
    facts.extend(header.version.as_ref().map(|version| format!("Version {version}")));
    facts.extend(found.overrides.iter().map(|set| format!("With {set}")));
    for sample in &found.samples {
        let games = crate::render::phrases::counted(sample.tally.games as usize, "game", "games");
        facts.push(format!("{games} of {} play", sample.style));
    }
    facts.push(format!("Seed {}", found.seed));
    facts.push(format!("{} states searched", grouped(found.answers.states as u64)));
    facts.push(format!("Tallow {}", env!("CARGO_PKG_VERSION")));
    format!("<p class=\"faint\">{}</p>\n", escape(&facts.join(" · ")))
}
