//! The sections of the report that come from simulated games.

use std::fmt::Write as _;

use super::charts::{self, Curve};
use super::{Findings, Sample};
use crate::pack::Rule;
use crate::render::map::svg::escape;
use crate::render::map::{choice_name, percent, row_odds};
use crate::render::phrases::grouped;
use crate::simulate::{MOST_STEPS, Tally};
use crate::value::Number;

/// A stat's line stops where fewer than this share of the games are left to take a mean of.
const FEWEST_LEFT: f64 = 0.02;

fn panels(introduction: &str, panels: impl IntoIterator<Item = (String, String)>) -> String {
    let mut out = String::new();
    for (heading, html) in panels {
        let _ = writeln!(out, "<section class=\"panel\">\n<h3>{heading}</h3>\n{html}</section>");
    }
    if out.is_empty() {
        out
    } else {
        format!("<p>{introduction}</p>\n<div class=\"panels\">\n{out}</div>\n")
    }
}

/// A table with a bar for each row and style. Each row has its name, and a count for each sample.
fn shares(
    samples: &[Sample],
    noun: &str,
    rows: &[(String, Vec<u64>)],
    per_game: Option<&str>,
) -> String {
    let total = |column: usize| rows.iter().map(|(_, counts)| counts[column]).sum::<u64>();
    let totals: Vec<u64> = (0..samples.len()).map(total).collect();
    let mut out = format!("<table>\n<thead><tr><th scope=\"col\">{noun}</th>");
    for (sample, &total) in samples.iter().zip(&totals) {
        let rate = per_game.map(|unit| match total as f64 / sample.tally.games as f64 {
            rate if total > 0 && rate < 0.005 => {
                format!("<br/><small>&lt;0.01 {unit} a game</small>")
            }
            rate => format!("<br/><small>{rate:.2} {unit} a game</small>"),
        });
        let _ =
            write!(out, "<th scope=\"col\">{}{}</th>", sample.heading(), rate.unwrap_or_default());
    }
    out.push_str("</tr></thead>\n<tbody>\n");
    for (name, counts) in rows {
        let _ = write!(out, "<tr><th scope=\"row\">{name}</th>");
        for ((sample, &count), &total) in samples.iter().zip(counts).zip(&totals) {
            let share = count as f64 / total.max(1) as f64;
            let _ = write!(
                out,
                "<td title=\"{} of {}\"><div class=\"bar {}\"><span>{}</span>{}</div></td>",
                grouped(count),
                grouped(total),
                sample.style,
                if count == 0 { "<small>never</small>".into() } else { escape(&percent(share)) },
                charts::bar(share),
            );
        }
        out.push_str("</tr>\n");
    }
    out + "</tbody>\n</table>\n"
}

fn counts(found: &Findings<'_>, count: impl Fn(&Tally) -> u64) -> Vec<u64> {
    found.samples.iter().map(|sample| count(&sample.tally)).collect()
}

pub(super) fn endings(found: &Findings<'_>) -> String {
    let rows = found.pack.endings.entries().map(|(id, ending)| {
        let seen = counts(found, |tally| tally.endings[id].0);
        let reach = match found.answers.endings[id].0 {
            Some(false) => " <b class=\"bad\">cannot be reached</b>",
            None if seen.iter().all(|&count| count == 0) => {
                " <small>(not known to be reachable)</small>"
            }
            _ => "",
        };
        let (name, outcome) = (escape(&ending.key.id), ending.outcome.name());
        (format!("{name} <small class=\"{outcome}\">{outcome}</small>{reach}"), seen)
    });
    let mut rows: Vec<_> = rows.collect();
    let unfinished = counts(found, |tally| tally.unfinished);
    if unfinished.iter().any(|&count| count > 0) {
        let most = grouped(MOST_STEPS as u64);
        rows.push((
            format!("unfinished <small>stuck, or still going after {most} actions</small>"),
            unfinished,
        ));
    }
    if rows.is_empty() { String::new() } else { shares(&found.samples, "Ending", &rows, None) }
}

pub(super) fn lengths(found: &Findings<'_>) -> String {
    let charts = found.samples.iter().map(|sample| {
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
        (format!("{} <small>{range}</small>", sample.heading()), chart)
    });
    panels(
        "The share of games that took each number of actions. An unfinished game counts for as long as it ran, and the longest 1% are not drawn.",
        charts,
    )
}

pub(super) fn stats(found: &Findings<'_>) -> String {
    let Some(first) = found.samples.first() else { return String::new() };
    let charts = first.tally.finals.iter().enumerate().map(|(column, &(position, _))| {
        let stat = &found.pack.stats[position];
        let name = escape(stat.label.as_ref().unwrap_or(&stat.key.id));
        let curves: Vec<Curve> = found.samples.iter().map(|sample| curve(sample, column)).collect();
        let finals = found.samples.iter().map(|sample| {
            let spread = sample.tally.finals[column].1;
            let (style, mean, min, max) = (sample.heading(), spread.mean(), spread.min, spread.max);
            if min == max {
                format!("{style} ends at {min}.")
            } else {
                format!("{style} ends at {mean} on average ({min} to {max}).")
            }
        });
        let finals = finals.collect::<Vec<_>>().join("<br/>");
        let chart = charts::course(&format!("{name} over the course of play"), &curves);
        (name, format!("{chart}<p><small>{finals}</small></p>\n"))
    });
    let introduction = format!(
        "Each line is the mean of the games that got so far, and its band runs from the least to \
         the greatest. Random play is dashed. A line stops when 98% of its games are over, or after {} actions.",
        Tally::COURSE
    );
    panels(&introduction, charts)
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

pub(super) fn tables(found: &Findings<'_>) -> String {
    // A table may be compiled once for each caller, and the copies share their counts.
    let mut written: Vec<_> =
        found.pack.tables.iter().filter(|_| !found.samples.is_empty()).collect();
    written.sort_by_key(|table| table.key.span);
    written.dedup_by_key(|table| table.key.span);
    let tables = written.into_iter().map(|table| {
        let rows = table.rows.iter().zip(row_odds(found.pack, table)).map(|(row, odds)| {
            (
                format!("{} <small>{}</small>", escape(&row.id), escape(&odds)),
                runs(found, &row.rule),
            )
        });
        (
            escape(&table.key.id),
            shares(&found.samples, "Row", &rows.collect::<Vec<_>>(), Some("rolls")),
        )
    });
    panels(
        "Each row's share of its table's rolls. Beside its name are its odds as written.",
        tables,
    )
}

pub(super) fn choices(found: &Findings<'_>) -> String {
    let menus =
        found.pack.scenes.iter().filter(|it| !it.choices.is_empty() && !found.samples.is_empty());
    let menus = menus.map(|scene| {
        let rows = scene.choices.iter().map(|choice| {
            let free = if choice.free { " <small>free</small>" } else { "" };
            (escape(&choice_name(found.pack, choice)) + free, runs(found, &choice.rule))
        });
        (
            escape(&scene.key.id),
            shares(&found.samples, "Choice", &rows.collect::<Vec<_>>(), Some("picks")),
        )
    });
    panels(
        "Each choice's share of the picks in its scene. One that best play never takes is either a \
         trap, or no better than another. Random play takes no free choice.",
        menus,
    )
}
