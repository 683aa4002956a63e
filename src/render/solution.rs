//! The solver's answers, for people.

use std::fmt::Write as _;
use std::time::Duration;

use crate::pack::Pack;
use crate::render::phrases::{actions, all_is_lost, fault_diagnostic, grouped, no_ending};
use crate::render::{Look, diagnostics};
use crate::solver::{Answers, Question, Route};
use crate::words::markup::printable;

const WIDTH: usize = 80;
const INDENT: &str = "             ";

fn row(out: &mut String, title: &str, text: &str) {
    let first = format!("{title:<width$}", width = INDENT.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(&first)
        .subsequent_indent(INDENT)
        .break_words(false);
    let options = options
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .word_separator(textwrap::WordSeparator::AsciiSpace);
    let _ = writeln!(out, "{}", textwrap::fill(&printable(text), options));
}

/// Writes each answer once, as soon as it is settled.
pub(crate) struct Solution<'a> {
    pack: &'a Pack,
    questions: &'a [Question],
    written: Vec<String>,
}

impl<'a> Solution<'a> {
    pub(crate) fn new(pack: &'a Pack, questions: &'a [Question]) -> Self {
        Self { pack, questions, written: Vec::new() }
    }

    /// What can be written while the solver is still at work. In a game that can be searched in full,
    /// each answer waits for those above it, so that they always come in the same order.
    pub(crate) fn so_far(&mut self, answers: &Answers) -> String {
        let mut sections = sections(self.pack, self.questions, answers);
        if !answers.is_large {
            sections.truncate(
                sections
                    .iter()
                    .take_while(|(text, is_settled)| *is_settled || text.is_empty())
                    .count(),
            );
        }
        self.unwritten(
            sections.into_iter().filter(|(_, is_settled)| *is_settled).map(|(text, _)| text),
        )
    }

    /// All that is still to be written.
    pub(crate) fn rest(mut self, answers: &Answers, elapsed: Duration, look: Look) -> String {
        let sections =
            sections(self.pack, self.questions, answers).into_iter().map(|(text, _)| text);
        self.unwritten(sections) + &conclusion(self.pack, answers, elapsed, look)
    }

    fn unwritten(&mut self, sections: impl Iterator<Item = String>) -> String {
        let fresh: Vec<_> = sections.filter(|text| !self.written.contains(text)).collect();
        self.written.extend_from_slice(&fresh);
        fresh.concat()
    }
}

/// The title and each answer, with whether it is settled. One that is not wanted is empty.
fn sections(pack: &Pack, questions: &[Question], answers: &Answers) -> Vec<(String, bool)> {
    let asked = |question| questions.contains(&question);
    let section = |is_wanted: bool, is_settled: bool, write: &dyn Fn(&mut String)| {
        let mut text = String::new();
        if is_wanted {
            write(&mut text);
        }
        (text, is_settled)
    };
    let winnable = match answers.winnable {
        Some(true) => "yes",
        Some(false) if pack.has_win() => "no",
        Some(false) => "no: the game has no winning ending",
        None => "unknown",
    };
    let is_known = answers.winnable.is_some();
    // A win that needs no luck takes the place of one that is as short, and is sought last.
    let may_avoid_luck = answers.lucky_walkthrough().is_some();
    let is_route_settled =
        answers.is_large || answers.shortest && asked(Question::Shortest) && !may_avoid_luck;
    vec![
        (format!("{}\n\n", pack.header.title), true),
        section(asked(Question::Winnable) || is_known, is_known, &|out| {
            row(out, "Winnable", winnable);
        }),
        section(asked(Question::Winnable) || asked(Question::Shortest), is_route_settled, &|out| {
            let proof = if answers.shortest { "proved shortest" } else { "not proved shortest" };
            answers.walkthrough.iter().for_each(|it| route(out, "Walkthrough", it, proof));
        }),
        section(
            asked(Question::Probability) && answers.winnable != Some(false),
            answers.probability.is_some(),
            &|out| {
                row(
                    out,
                    "Odds",
                    &answers.probability.map_or("unknown".into(), |it| odds(pack, it)),
                );
            },
        ),
        section(
            asked(Question::Endings),
            answers.is_large && answers.is_answered(Question::Endings),
            &|out| endings(out, pack, answers),
        ),
        section(
            asked(Question::DeadEnds) && !answers.is_broken(pack) && !pack.endings.is_empty(),
            answers.is_large && !answers.dead_ends.is_empty(),
            &|out| dead_ends(out, pack, answers),
        ),
        section(true, false, &|out| {
            answers
                .safest
                .iter()
                .for_each(|it| route(out, "Safest", it, "and no draw on it was seen to matter"));
        }),
    ]
}

fn route(out: &mut String, title: &str, route: &Route, remark: &str) {
    row(out, title, &format!("{}, {remark}:", actions(route)));
    row(out, "", &format!("{route:#}"));
}

/// Why the game cannot be won, its faults, and what the search took.
fn conclusion(pack: &Pack, answers: &Answers, elapsed: Duration, look: Look) -> String {
    let mut out = String::new();
    let fault =
        |(fault, route): &(_, Route)| fault_diagnostic(fault, &format!("to see it: {route}"));
    let found: Vec<_> = answers
        .why
        .iter()
        .map(|why| why.diagnostic(pack))
        .chain(answers.faults.iter().map(fault))
        .collect();
    if !found.is_empty() {
        let _ = write!(out, "\n{}", diagnostics::human(&pack.sources, &found, look));
    }
    let _ = writeln!(
        out,
        "\nSearched {} states in {:.2} s.",
        grouped(answers.states as u64),
        elapsed.as_secs_f64()
    );
    if let Some(limit) = answers.limit {
        let _ = writeln!(out, "The rest is not proved: {}.", limit.explanation());
    }
    out
}

fn odds(pack: &Pack, chance: f64) -> String {
    let digits = format!("{chance:.12}");
    match digits.trim_end_matches('0').trim_end_matches('.') {
        digits if pack.has_secrets() => format!(
            "at most {} ({:.2}%): an upper bound, as best play sees the secrets that a player cannot",
            if digits == "0" { format!("{chance:.3e}") } else { digits.into() },
            100.0 * chance
        ),
        "1" => "1: best play, by a player who sees all state, always wins".into(),
        "0" => format!("{chance:.3e} with best play, by a player who sees all state"),
        digits => format!(
            "{digits} ({:.2}%) with best play, by a player who sees all state",
            (100.0 * chance).min(99.99)
        ),
    }
}

fn endings(out: &mut String, pack: &Pack, answers: &Answers) {
    if pack.endings.is_empty() {
        row(out, "Endings", "none");
    }
    for (position, (ending, answer)) in pack.endings.iter().zip(answers.endings.iter()).enumerate()
    {
        let reach = match answer {
            (_, Some(route)) => format!("reached in {}", actions(route)),
            (Some(false), _) => "never reached".into(),
            _ => "unknown".into(),
        };
        row(
            out,
            if position == 0 { "Endings" } else { "" },
            &format!("{} ({}): {reach}", ending.key.id, ending.outcome.name()),
        );
    }
}

fn dead_ends(out: &mut String, pack: &Pack, answers: &Answers) {
    match (answers.dead_end_free, answers.dead_ends.len()) {
        (Some(true), _) if !pack.has_win() => {
            row(out, "Dead ends", "none: some ending can always be reached");
        }
        (Some(true), _) => {
            row(out, "Dead ends", "none: until it ends, the game can always still be won");
        }
        (Some(false), 0) => {
            row(out, "Dead ends", "there are some, but the way into them was not found");
        }
        (Some(false), _) => row(out, "Dead ends", &answers.count_of_dead_ends()),
        (None, _) => row(out, "Dead ends", "unknown"),
    }
    let hopeless = answers
        .dead_ends
        .iter()
        .map(|it| (it, if pack.has_win() { all_is_lost(it) } else { no_ending(it) }));
    for (dead_end, words) in hopeless.chain(answers.other_stuck().map(|it| (it, no_ending(it)))) {
        let place = dead_end
            .span
            .map(|span| format!(" ({})", pack.sources.locate(span)))
            .unwrap_or_default();
        let last = dead_end.route.commands.last();
        let cause = last.map_or("the opening".into(), |last| format!("`{last}`"));
        row(out, "", &format!("{words} {cause}{place}:"));
        row(out, "", &dead_end.route.to_string());
    }
}
