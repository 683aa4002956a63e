//! What is wrong with whatever the solver claims to have proved. "Unknown" is never wrong.

use super::replay::Replay;
use super::{Specimen, Truth};
use crate::game::State;
use crate::solver::{Answers, Limit, Route};
use crate::value::{EndingId, Id as _};

/// Each question that is answered wrongly, with the answer.
pub(super) type Wrong = Vec<(&'static str, String)>;

pub(super) fn wrong_answers(specimen: &Specimen, truth: &Truth, answers: &Answers) -> Wrong {
    let mut wrong = wrong_routes(specimen, truth, answers);
    let mut check = |question, holds: bool, said: &dyn std::fmt::Debug| {
        wrong.extend((!holds).then(|| (question, format!("{said:?}"))));
    };
    let Answers { winnable, probability, dead_end_free, walkthrough, limit, .. } = answers;
    check("winnable", winnable.is_none_or(|it| it == truth.shortest.is_some()), winnable);
    check(
        "odds",
        probability.is_none_or(|odds| are_right_odds(truth, odds, truth.odds)),
        probability,
    );
    let endings: Vec<_> = answers.endings.iter().map(|(reachable, _)| *reachable).collect();
    let mut pairs = endings.iter().zip(&truth.distances);
    check("endings", pairs.all(|(said, is)| said.is_none_or(|it| it == is.is_some())), &endings);
    let length = walkthrough.as_ref().map(|route| route.commands.len());
    check("shortest", !answers.shortest || length == truth.shortest, walkthrough);
    let is_free = truth.dead_end().is_none();
    let is_right = dead_end_free.is_none_or(|said| said == is_free);
    check("dead ends", is_right || truth.graph.sees_too_much, dead_end_free);
    let is_entered = |&room| {
        let visited = specimen.tables().layout.visited(room);
        truth.graph.nodes.iter().any(|node| node.state.is(visited))
    };
    let never_entered = answers.why.as_ref().map_or(&[][..], |why| &why.rooms_never_entered);
    check("rooms never entered", !never_entered.iter().any(is_entered), &never_entered);
    check("replay", *limit != Some(Limit::Replay), limit);
    wrong
}

pub(super) fn are_right_odds(truth: &Truth, odds: f64, right: f64) -> bool {
    const TOLERANCE: f64 = 1e-9;
    odds < right + TOLERANCE && (truth.graph.sees_too_much || odds > right - TOLERANCE)
}

/// The faults of typed play that a search of every state did not meet.
pub(super) fn missed_faults(specimen: &Specimen, truth: &Truth, answers: &Answers) -> Wrong {
    let sources = &specimen.tables().sources;
    let places = answers.faults.iter().map(|(fault, _)| sources.locate(fault.span).to_string());
    let met: Vec<_> = places.collect();
    let missed = truth.graph.faults.iter().find(|place| !met.contains(place));
    missed.map(|place| ("faults", format!("none at {place}"))).into_iter().collect()
}

fn wrong_routes(specimen: &Specimen, truth: &Truth, answers: &Answers) -> Wrong {
    let (pack, mut wrong) = (specimen.tables(), Wrong::new());
    let mut check = |question, route: &Route, holds: &dyn Fn(&Replay) -> bool| {
        let replay = Replay::of(specimen, route);
        if !replay.is_faithful || !holds(&replay) {
            wrong.push((question, format!("{route:?}")));
        }
    };
    let ending = |replay: &Replay| replay.states.last().and_then(State::ending);
    if let Some(route) = &answers.walkthrough {
        check("the walkthrough", route, &|it| ending(it).is_some_and(|id| pack.is_win(id)));
    }
    for (id, (_, route)) in answers.endings.iter().enumerate() {
        if let Some(route) = route {
            check("a route to an ending", route, &|it| ending(it) == Some(EndingId::new(id)));
        }
    }
    for (fault, route) in &answers.faults {
        let place = pack.sources.locate(fault.span).to_string();
        check("a route to a fault", route, &|it| it.fault.as_ref() == Some(&place));
    }
    for dead_end in &answers.dead_ends {
        check("a route to a dead end", &dead_end.route, &|it| loses_all_hope(truth, &it.states));
    }
    wrong
}

/// Whether the last state is a dead end, and the one before it is not.
fn loses_all_hope(truth: &Truth, states: &[State]) -> bool {
    let mut backwards = states.iter().rev().map(|state| truth.nodes_of(state));
    backwards.next().is_some_and(|mut last| last.any(super::truth::Node::is_dead_end))
        && backwards.next().is_none_or(|mut before| before.any(|node| node.has_hope))
}
