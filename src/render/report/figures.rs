//! The sections of the report that come from simulated games.

use maud::{Markup, PreEscaped, html};

use super::charts::{self, Curve};
use super::findings::{Findings, Sample};
use crate::pack::Rule;
use crate::render::map::{choice_name, percent, row_odds};
use crate::render::phrases::grouped;
use crate::simulate::{MOST_STEPS, Tally};
use crate::value::Number;

/// A stat's line stops where fewer than this share of the games are left to take a mean of.
const FEWEST_LEFT: f64 = 0.02;

/// `maud` would write `<br>`, and the page is also XML.
const BREAK: PreEscaped<&str> = PreEscaped("<br/>");

/// A row of a table: its name, and a count for each sample.
type Row = (Markup, Vec<u64>);

/// Each panel is a heading and its content. Without any, the introduction is left out too.
fn panels(introduction: &str, panels: impl Iterator<Item = (Markup, Markup)>) -> Markup {
    let mut panels = panels.peekable();
    html! {
        @if panels.peek().is_some() {
            p { (introduction) }
            div class="panels" {
                @for (heading, content) in panels { section class="panel" { h3 { (heading) } (content) } }
            }
        }
    }
}

/// A table with a bar for each row and sample. With `per_game`, a column's head also says how many
/// of that unit a game has.
fn shares(samples: &[Sample], noun: &str, rows: &[Row], per_game: Option<&str>) -> Markup {
    let total = |column: usize| rows.iter().map(|(_, counts)| counts[column]).sum::<u64>();
    let totals: Vec<u64> = (0..samples.len()).map(total).collect();
    let rate = |sample: &Sample, total: u64| match total as f64 / sample.tally.games as f64 {
        rate if total > 0 && rate < 0.005 => "<0.01".to_owned(),
        rate => format!("{rate:.2}"),
    };
    html! {
        table {
            thead { tr {
                th scope="col" { (noun) }
                @for (sample, &total) in samples.iter().zip(&totals) {
                    th scope="col" {
                        (sample.heading())
                        @if let Some(unit) = per_game.filter(|_| sample.tally.has_rates()) {
                            (BREAK) small { (rate(sample, total)) " " (unit) " a game" }
                        }
                    }
                }
            } }
            tbody { @for (name, counts) in rows { tr {
                th scope="row" { (name) }
                @for ((sample, &count), &total) in samples.iter().zip(counts).zip(&totals) {
                    @if sample.tally.has_rates() {
                        (share_cell(sample, count, total))
                    } @else {
                        td { (grouped(count)) }
                    }
                }
            } } }
        }
    }
}

fn share_cell(sample: &Sample, count: u64, total: u64) -> Markup {
    let share = count as f64 / total.max(1) as f64;
    html! {
        td title={ (grouped(count)) " of " (grouped(total)) } {
            div class={ "bar " (sample.style) } {
                span { @if count == 0 { small { "never" } } @else { (percent(share)) } }
                (charts::bar(share))
            }
        }
    }
}

fn counts(found: &Findings<'_>, count: impl Fn(&Tally) -> u64) -> Vec<u64> {
    found.samples.iter().map(|sample| count(&sample.tally)).collect()
}

pub(super) fn endings(found: &Findings<'_>) -> Markup {
    let rows = found.pack.endings.entries().map(|(id, ending)| {
        let seen = counts(found, |tally| tally.endings[id].0);
        let (outcome, reachable) = (ending.outcome.name(), found.answers.endings[id].0);
        let name = html! {
            (ending.key.id) " " small class=(outcome) { (outcome) }
            @if reachable == Some(false) {
                " " b class="bad" { "cannot be reached" }
            } @else if reachable.is_none() && seen.iter().all(|&count| count == 0) {
                " " small { "(not known to be reachable)" }
            }
        };
        (name, seen)
    });
    let mut rows: Vec<Row> = rows.collect();
    let unfinished = counts(found, |tally| tally.unfinished);
    if unfinished.iter().any(|&count| count > 0) {
        let most = grouped(MOST_STEPS as u64);
        let name =
            html! { "unfinished " small { "stuck, or still going after " (most) " actions" } };
        rows.push((name, unfinished));
    }
    let unplayed = counts(found, Tally::unplayed);
    if unplayed.iter().any(|&count| count > 0) {
        rows.push((html! { "unplayed " small { "the simulator could not go on" } }, unplayed));
    }
    html! { @if !rows.is_empty() { (shares(&found.samples, "Ending", &rows, None)) } }
}

pub(super) fn lengths(found: &Findings<'_>) -> Markup {
    let charts = found.samples.iter().filter(|sample| sample.tally.has_rates()).map(|sample| {
        let tally = &sample.tally;
        let [least, median, usual, most] =
            [0.0, 0.5, 0.99, 1.0].map(|share| tally.length_at(share));
        let [least, median, most] = [least, median, most].map(|length| grouped(length as u64));
        let range = if least == most {
            format!("always {least}")
        } else {
            format!("{least} to {most}, median {median}")
        };
        let about = format!("The lengths of games of {} play: {range}", sample.style);
        let chart = charts::histogram(&about, sample.style, &tally.lengths[..=usual], tally.games);
        (html! { (sample.heading()) " " small { (range) } }, chart)
    });
    panels(
        "The share of games that took each number of actions. An unfinished game counts for as long as it ran, and the longest 1% are not drawn.",
        charts,
    )
}

pub(super) fn stats(found: &Findings<'_>) -> Markup {
    let Some(first) = found.samples.first() else { return html! {} };
    let charts = first.tally.finals.iter().enumerate().map(|(column, &(position, _))| {
        let stat = &found.pack.stats[position];
        let name = stat.label.as_ref().unwrap_or(&stat.key.id);
        let curves: Vec<Curve> = found.samples.iter().map(|sample| curve(sample, column)).collect();
        let content = html! {
            (charts::course(&format!("{name} over the course of play"), &curves))
            p { small { @for (index, sample) in found.samples.iter().enumerate() {
                @if index > 0 { (BREAK) }
                (sample.heading()) " " (final_value(sample, column))
            } } }
        };
        (html! { (name) }, content)
    });
    let introduction = format!(
        "Each line is the mean of the games that got so far, and its band runs from the least to \
         the greatest. Random play is dashed. A line stops when 98% of its games are over, or after {} actions.",
        Tally::COURSE
    );
    panels(&introduction, charts)
}

fn final_value(sample: &Sample, column: usize) -> String {
    let spread = sample.tally.finals[column].1;
    let (mean, min, max) = (spread.mean(), spread.min, spread.max);
    if min == max {
        format!("ends at {min}.")
    } else {
        format!("ends at {mean} on average ({min} to {max}).")
    }
}

fn curve(sample: &Sample, column: usize) -> Curve {
    let spreads = sample.tally.course.iter().map(|spreads| spreads[column]);
    let spreads =
        spreads.take_while(|it| it.count as f64 > sample.tally.games as f64 * FEWEST_LEFT);
    let points = spreads.map(|it| [it.min, it.mean(), it.max].map(Number::to_f64));
    Curve { class: sample.style, points: points.collect() }
}

fn runs(found: &Findings<'_>, rule: &Rule) -> Vec<u64> {
    counts(found, |tally| rule.point.map_or(0, |point| tally.points[point]))
}

pub(super) fn tables(found: &Findings<'_>) -> Markup {
    // A table may be compiled once for each caller, and the copies share their counts.
    let mut written: Vec<_> =
        found.pack.tables.iter().filter(|_| !found.samples.is_empty()).collect();
    written.sort_by_key(|table| table.key.span);
    written.dedup_by_key(|table| table.key.span);
    let tables = written.into_iter().map(|table| {
        let rows = table.rows.iter().zip(row_odds(found.pack, table));
        let rows = rows
            .map(|(row, odds)| (html! { (row.id) " " small { (odds) } }, runs(found, &row.rule)));
        let rows: Vec<Row> = rows.collect();
        (html! { (table.key.id) }, shares(&found.samples, "Row", &rows, Some("rolls")))
    });
    panels(
        "Each row's share of its table's rolls. Beside its name are its odds as written.",
        tables,
    )
}

pub(super) fn choices(found: &Findings<'_>) -> Markup {
    let menus =
        found.pack.scenes.iter().filter(|it| !it.choices.is_empty() && !found.samples.is_empty());
    let menus = menus.map(|scene| {
        let rows = scene.choices.iter().filter(|choice| !choice.fallback).map(|choice| {
            let name = choice_name(found.pack, choice);
            (html! { (name) @if choice.free { " " small { "free" } } }, runs(found, &choice.rule))
        });
        let rows: Vec<Row> = rows.collect();
        (html! { (scene.title()) }, shares(&found.samples, "Choice", &rows, Some("picks")))
    });
    panels(
        "Each choice's share of the picks in its scene. One that best play never takes is either a \
         trap, or no better than another. Random play takes no free choice.",
        menus,
    )
}
