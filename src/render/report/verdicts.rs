//! The sections of the report that come from the solver.

use maud::{Markup, html};

use super::findings::Findings;
use crate::lint;
use crate::render::diagnostics;
use crate::render::map::percent;
use crate::render::phrases::{actions, all_is_lost, fault_diagnostic, grouped, no_ending};
use crate::render::simulation::obstacles;
use crate::solver::Route;

/// A question, its answer, the class that colours the answer, and a remark.
type Tile = (&'static str, String, &'static str, String);

pub(super) fn summary(found: &Findings<'_>) -> Markup {
    html! {
        dl class="verdicts" {
            @for (question, answer, class, remark) in tiles(found) {
                div { dt { (question) } dd { b class=(class) { (answer) } " " small { (remark) } } }
            }
        }
        p class="faint" {
            "Best play sees all state, and always takes the action with the best odds. "
            @if found.pack.has_secrets() {
                "It sees the secrets that a player cannot, so its figures are an upper bound. "
            }
            "Random play takes any action that costs a turn and is not refused."
        }
        @for sample in found.samples.iter().filter(|sample| !sample.tally.has_rates()) {
            p { (sample.heading()) " has no rates, as some of its games could not be played:" }
            ul { @for line in obstacles(found.pack, &sample.tally) { li { (line) } } }
        }
        @if found.has_fewer_games && !found.interrupted {
            p { "Time ran out before all the games were played (--timeout)." }
        }
        @if found.interrupted {
            p class="bad" { "The run was interrupted. This is what was known by then." }
        } @else if let Some(limit) = found.answers.limit {
            p { "Not everything is proved: " (limit.explanation()) "." }
        } @else if let Some(limit) = found.no_policy {
            p { "Best play was not simulated: " (limit.explanation()) "." }
        }
    }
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
            _ if pack.has_secrets() => {
                let remark = "an upper bound, as it sees the secrets".into();
                (question, format!("At most {}", percent(odds)), "best", remark)
            }
            "1" if odds < 1.0 - 1e-12 => {
                (question, percent(odds), "best", format!("worked out as {odds:.12}"))
            }
            "1" => (question, percent(1.0), "best", "every time".into()),
            "0" => (question, percent(odds), "best", format!("worked out as {odds:.2e}")),
            _ => (question, percent(odds), "best", format!("worked out as {digits}")),
        }
    }));
    for sample in found.samples.iter().filter(|sample| sample.style == "random") {
        let (tally, wins) = (&sample.tally, sample.tally.wins(pack));
        if !tally.has_rates() {
            let remark = format!("{} of the games could not be played", grouped(tally.unplayed()));
            tiles.push(("Won with random play", "No rate".into(), "faint", remark));
            continue;
        }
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
        (Some(false), _) => (question, answers.count_of_dead_ends(), "bad", "listed below".into()),
        (None, _) => unknown(question),
    });
    tiles
}

/// Why the game cannot be won, the faults that were met in play, and the warnings that need no search.
pub(super) fn problems(found: &Findings<'_>) -> Markup {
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
        let diagnostic = fault_diagnostic(fault, &how);
        if !all.iter().any(|known| (known.span, known.code) == (diagnostic.span, diagnostic.code)) {
            all.push(diagnostic);
        }
    }
    all.extend(lint::by_reading(pack, &found.written));
    html! { @if !all.is_empty() { pre { (diagnostics::human(&pack.sources, &all, found.look)) } } }
}

pub(super) fn dead_ends(found: &Findings<'_>) -> Markup {
    const UNFOLDED: usize = 3;
    let (answers, has_win) = (&found.answers, found.pack.has_win());
    let hopeless = answers
        .dead_ends
        .iter()
        .map(|it| (it, if has_win { all_is_lost(it) } else { no_ending(it) }));
    let dead_ends: Vec<_> =
        hopeless.chain(answers.other_stuck().map(|it| (it, no_ending(it)))).collect();
    html! {
        @if !dead_ends.is_empty() {
            p { "After each of these the game goes on, but can no longer " @if has_win { "be won." } @else { "end." } }
        }
        @for (position, (dead_end, words)) in dead_ends.iter().enumerate() {
            details open=[(position < UNFOLDED).then_some("open")] {
                summary {
                    (words) " "
                    @match dead_end.route.commands.last() {
                        Some(last) => { code { (last) } }
                        None => { "the opening" }
                    }
                    " "
                    small {
                        @if let Some(span) = dead_end.span {
                            (found.pack.sources.locate(span).to_string())
                        }
                    }
                }
                (steps(&dead_end.route, "fatal"))
            }
        }
    }
}

/// A route to each ending, with the winning walkthrough first.
pub(super) fn routes(found: &Findings<'_>) -> Markup {
    html! {
        @if let Some(route) = &found.answers.walkthrough {
            details open="open" {
                summary { "The quickest win " small { (actions(route)) } }
                (steps(route, ""))
            }
        }
        @for (ending, (_, route)) in found.pack.endings.iter().zip(found.answers.endings.iter()) {
            @if let Some(route) = route {
                details {
                    summary {
                        "To " code { (ending.key.id) } " "
                        small { (ending.outcome.name()) ", " (actions(route)) }
                    }
                    (steps(route, ""))
                }
            }
        }
    }
}

fn steps(route: &Route, class_of_last: &str) -> Markup {
    let rolls: Vec<String> = route.rolls.iter().map(u64::to_string).collect();
    html! {
        @if !rolls.is_empty() {
            p { "Play with " code { "--rolls " (rolls.join(",")) } " for the same luck." }
        }
        ol class="commands" {
            @for (number, command) in (1..).zip(&route.commands) {
                li class={ @if number == route.commands.len() { (class_of_last) } } {
                    code { (command) }
                }
            }
        }
    }
}
