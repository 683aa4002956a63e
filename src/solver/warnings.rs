//! The warnings that take a search. It is short, is limited by steps and never by the clock, and
//! warns only of what it has proved.

use std::sync::Arc;
use std::time::Duration;

use super::{Answers, DeadEnd, Limits, Question, Request, solve, why};
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::Written;
use crate::pack::{Outcome, Pack};

/// The questions whose answers can be warnings.
pub(crate) const WARNING_QUESTIONS: [Question; 3] =
    [Question::Winnable, Question::Endings, Question::DeadEnds];

const STEPS: u64 = 6_000_000;
/// Past this many things, even setting up a search would keep `check` from answering at once.
const MOST_THINGS: usize = 3_000;

/// `known` are the warnings that reading has already given.
pub(crate) fn by_searching(
    pack: &Arc<Pack>,
    written: &Written,
    known: &[Diagnostic],
) -> Vec<Diagnostic> {
    let steps = if pack.things.len() > MOST_THINGS { STEPS / 5 } else { STEPS };
    let limits = Limits { time: None, steps: Some(steps), ..Limits::default() };
    let answers =
        solve(pack, Request::new(&WARNING_QUESTIONS, limits), &mut |_| Some(Duration::ZERO));
    warnings_from(&answers, pack, written, known)
}

/// The warnings that some answers prove, and a note if they leave anything open.
pub(crate) fn warnings_from(
    answers: &Answers,
    pack: &Pack,
    written: &Written,
    known: &[Diagnostic],
) -> Vec<Diagnostic> {
    let has_win = pack.has_win();
    let mut found: Vec<_> = answers.why.iter().map(|why| why.diagnostic(pack)).collect();
    for (id, ending) in
        pack.endings.entries().filter(|(id, _)| answers.endings[*id].0 == Some(false))
    {
        if !known.iter().any(|warning| {
            warning.code == Code::UnreachableEnding && warning.span == Some(ending.key.span)
        }) {
            let help = "no order of commands and no luck leads here: check the conditions on the way, or remove the ending";
            let warning = Diagnostic::new(
                Code::UnreachableEnding,
                ending.key.span,
                format!("the ending `{}` is never reached", ending.key.id),
                help,
            );
            let ways = why::ways_to(pack, written, id, None)
                .into_iter()
                .take(3)
                .filter(|_| answers.why.is_none() || ending.outcome != Outcome::Win);
            found.push(ways.fold(warning, |warning, (span, label)| warning.also(span, label)));
        }
    }
    let lost = answers.dead_ends.iter().filter(|dead_end| has_win && dead_end.certain);
    let lost: Vec<_> = lost
        .filter_map(|it| dead_end(it, "the game can no longer be won, but it goes on"))
        .collect();
    let stuck = if has_win { &answers.stuck } else { &answers.dead_ends };
    let stuck = stuck
        .iter()
        .filter_map(|it| dead_end(it, "no ending can be reached, but the game goes on"));
    found.extend(
        stuck.filter(|it| lost.iter().all(|known| known.span != it.span)).chain(lost.clone()),
    );
    let never_waits = known.iter().any(|warning| warning.code == Code::NeverWaits);
    for (fault, route) in &answers.faults {
        let Diagnostic { code, message, help, .. } = fault.diagnostic();
        // That warning already names the circle in which the turn runs out of steps.
        if never_waits && code == Code::EndlessTurn {
            continue;
        }
        let help = format!("to see it: {route}\n{help}");
        found.push(Diagnostic::new(
            Code::FaultInPlay,
            fault.span,
            format!("in play, {message}"),
            help,
        ));
    }
    // Once a game is known to be broken, the warning says more than the note would.
    let is_answered = |&question: &Question| answers.is_answered(question);
    let may_hide_more = !answers.has_all_dead_ends
        && !found.iter().any(|it| it.code == Code::DeadEnd && !pack.allows(it));
    // A game with no ending has nothing for a longer search to settle.
    if !pack.endings.is_empty() && (!WARNING_QUESTIONS.iter().all(is_answered) || may_hide_more) {
        let message = "this game is too large for a quick search to settle everything";
        found.push(Diagnostic::new(
            Code::SearchIncomplete,
            None,
            message,
            "`tallow solve` searches much further",
        ));
    }
    found.retain(|warning| !pack.allows(warning) && !is_allowed_on_ending(pack, warning));
    found
}

fn dead_end(found: &DeadEnd, what: &str) -> Option<Diagnostic> {
    let when = if found.certain { "after" } else { "with bad luck, after" };
    let message = format!("{when} `{}` {what}", found.route.commands.last()?);
    let help = format!(
        "to see it: {}\nEnd the game there or leave a way back. If this is meant, add `allow = [\"dead-end\"]`",
        found.route
    );
    Some(Diagnostic::new(Code::DeadEnd, found.span, message, help))
}

/// That a game cannot be won concerns its winning ending, wherever the cause lies.
fn is_allowed_on_ending(pack: &Pack, warning: &Diagnostic) -> bool {
    let at = |ending: &crate::pack::Ending| Diagnostic {
        span: Some(ending.key.span),
        ..warning.clone()
    };
    warning.code == Code::Unwinnable && pack.endings.iter().any(|ending| pack.allows(&at(ending)))
}
