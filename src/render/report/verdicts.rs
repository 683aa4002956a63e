//! The sections of the report that come from the solver.

use std::fmt::Write as _;

use super::Findings;
use crate::lint;
use crate::render::diagnostics;
use crate::render::map::percent;
use crate::render::map::svg::escape;
use crate::render::phrases::{actions, loss, met};
use crate::solver::Route;

/// A question, its answer, the class that colours that, and a remark.
type Tile = (&'static str, String, &'static str, String);

pub(super) fn summary(found: &Findings<'_>) -> String {
    let mut out = String::from("<dl class=\"verdicts\">\n");
    for (question, answer, class, remark) in tiles(found) {
        let (answer, remark) = (escape(&answer), escape(&remark));
        let _ = writeln!(
            out,
            "<div><dt>{question}</dt><dd><b class=\"{class}\">{answer}</b> <small>{remark}</small></dd></div>"
        );
    }
    out.push_str("</dl>\n<p class=\"faint\">Best play sees all state, and always takes the action with the best odds. Random play takes any action that costs a turn and is not refused.</p>\n");
    if found.interrupted {
        out.push_str(
            "<p class=\"bad\">The run was interrupted. This is what was known by then.</p>\n",
        );
    } else if let Some(limit) = found.answers.limit {
        let _ = writeln!(out, "<p>Not everything is proved: {}.</p>", limit.explanation());
    } else if let Some(limit) = found.no_policy {
        let _ = writeln!(out, "<p>Best play was not simulated: {}.</p>", limit.explanation());
    }
    out
}

fn tiles(found: &Findings<'_>) -> Vec<Tile> {
    let (pack, answers) = (found.pack, &found.answers);
    let unknown = |question| (question, "Unknown".into(), "faint", "not proved either way".into());
    let question = "Can it be won?";
    if !pack.has_win() {
        return vec![(question, "No".into(), "faint", "it has no winning ending".into())];
    }
    let mut tiles = vec![match answers.winnable {
        Some(true) => (question, "Yes".into(), "good", "proved".into()),
        Some(false) => return vec![(question, "No".into(), "bad", "proved".into())],
        None => unknown(question),
    }];
    let question = "Won with best play";
    tiles.push(answers.probability.map_or(unknown(question), |odds| {
        let digits = format!("{odds:.10}");
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        match digits {
            "1" => (question, percent(1.0), "best", "every time".into()),
            "0" => (question, percent(odds), "best", format!("worked out as {odds:.2e}")),
            _ => (question, percent(odds), "best", format!("worked out as {digits}")),
        }
    }));
    for sample in found.samples.iter().filter(|sample| sample.style == "random") {
        let (tally, wins) = (&sample.tally, sample.tally.wins(pack));
        let [low, high] = tally.interval(wins).map(percent);
        let share = percent(wins as f64 / tally.games as f64);
        tiles.push(("Won with random play", share, "random", format!("{low} to {high}, at 95%")));
    }
    tiles.extend(answers.walkthrough.as_ref().map(|route| {
        let remark = if answers.shortest { "proved shortest" } else { "not proved shortest" };
        ("Quickest win", actions(route), "", remark.into())
    }));
    let question = "Dead ends";
    tiles.push(match (answers.dead_end_free, answers.dead_ends.len()) {
        (Some(true), _) => (question, "None".into(), "good", "proved".into()),
        (Some(false), 0) => (question, "Some".into(), "bad", "no way in was found".into()),
        (Some(false), count) => (question, count.to_string(), "bad", "listed below".into()),
        (None, _) => unknown(question),
    });
    tiles
}

/// Why the game cannot be won, the faults that were met in play, and what `check` reads off.
pub(super) fn problems(found: &Findings<'_>) -> String {
    let (pack, answers) = (found.pack, &found.answers);
    let mut all = Vec::from_iter(answers.why.as_ref().map(|why| why.diagnostic(pack)));
    let proved = answers.faults.iter().map(|(fault, route)| (fault, format!("to see it: {route}")));
    let simulated = found.samples.iter().flat_map(|sample| {
        let how = format!(
            "`tallow simulate --policy {} --seed {}` shows how to meet it",
            sample.style, found.seed
        );
        sample.tally.faults.iter().map(move |(fault, ..)| (fault, how.clone()))
    });
    for (fault, how) in proved.chain(simulated) {
        let diagnostic = met(fault, &how);
        if !all.iter().any(|known| (known.span, known.code) == (diagnostic.span, diagnostic.code)) {
            all.push(diagnostic);
        }
    }
    all.extend(lint::by_reading(pack));
    if all.is_empty() {
        return String::new();
    }
    format!("<pre>{}</pre>\n", escape(&diagnostics::human(&pack.sources, &all, found.look)))
}

pub(super) fn dead_ends(found: &Findings<'_>) -> String {
    let mut out = String::new();
    for (position, dead_end) in found.answers.dead_ends.iter().enumerate() {
        if position == 0 {
            out.push_str(
                "<p>After each of these the game goes on, but can no longer be won.</p>\n",
            );
        }
        let place = dead_end.span.map(|span| found.pack.sources.locate(span).to_string());
        let heading = format!(
            "{} <small>{}</small>",
            loss(dead_end, |last| format!("<code>{}</code>", escape(last))),
            escape(&place.unwrap_or_default())
        );
        steps(&mut out, &heading, &dead_end.route, position < 3, "fatal");
    }
    out
}

/// A way to each ending, with the winning walkthrough first.
pub(super) fn routes(found: &Findings<'_>) -> String {
    let mut out = String::new();
    if let Some(route) = &found.answers.walkthrough {
        steps(
            &mut out,
            &format!("The quickest win <small>{}</small>", actions(route)),
            route,
            true,
            "",
        );
    }
    for (ending, (_, route)) in found.pack.endings.iter().zip(found.answers.endings.iter()) {
        if let Some(route) = route {
            let (id, outcome) = (escape(&ending.key.id), ending.outcome.name());
            let heading =
                format!("To <code>{id}</code> <small>{outcome}, {}</small>", actions(route));
            steps(&mut out, &heading, route, false, "");
        }
    }
    out
}

/// `last` is the class of the last command.
fn steps(out: &mut String, heading: &str, route: &Route, open: bool, last: &str) {
    let open = if open { " open=\"open\"" } else { "" };
    let _ = writeln!(out, "<details{open}><summary>{heading}</summary>");
    if !route.rolls.is_empty() {
        let rolls: Vec<String> = route.rolls.iter().map(u64::to_string).collect();
        let _ = writeln!(
            out,
            "<p>Play with <code>--rolls {}</code> for the same luck.</p>",
            rolls.join(",")
        );
    }
    out.push_str("<ol class=\"commands\">\n");
    for (number, command) in (1..).zip(&route.commands) {
        let class = if number == route.commands.len() { last } else { "" };
        let _ = writeln!(out, "<li class=\"{class}\"><code>{}</code></li>", escape(command));
    }
    out.push_str("</ol></details>\n");
}
