//! What to try from a state. Most successors are macros: a walk to a room, and one action there.

use std::collections::VecDeque;

use super::guide::{Cause, Estimator, NodeId, Opportunity};
use super::luck::Wishes;
use super::runner::Runner;
use crate::effects::{Effects, Trigger};
use crate::game::{Action, Invocation, World};
use crate::value::{HashSet, OperatorId, Thing, Value};
use crate::words::Blank;

#[derive(Clone, Debug)]
pub(super) struct Successor {
    /// Where to walk first, or `nothing`.
    pub(super) room: Thing,
    pub(super) errand: Errand,
    pub(super) wishes: Wishes,
    /// The rule of the relaxed plan that it stands for, if it does.
    pub(super) helps: Option<NodeId>,
    pub(super) needs_luck: bool,
}

/// What to do at the end of the walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    /// Nothing; or from the start of a game, its opening.
    Arrive,
    Take(Action),
    /// An operator that takes a number or a text, which is tried with several.
    Fill(OperatorId),
    /// Let turns pass until something happens.
    Wait,
    /// Stands for every single action that is on offer, until they are listed.
    Everything,
}

impl Successor {
    pub(super) fn new(room: Thing, errand: Errand) -> Self {
        Self { room, errand, wishes: Wishes::new(), helps: None, needs_luck: false }
    }
}

/// The action of an operator, unless something must be typed into it.
pub(super) fn action_of(effects: &Effects, operator: OperatorId) -> Option<Action> {
    match effects.operators[operator].trigger {
        Trigger::Choice(_, choice, item) => Some(Action::Choose(choice, item)),
        Trigger::Exit(_, direction) => Some(Action::Go(direction)),
        Trigger::Verb(_, form) if form.has(Blank::Number) || form.has(Blank::Topic) => None,
        Trigger::Verb(invocation, _) => Some(Action::Do(invocation)),
        Trigger::Answer(_) => None,
    }
}

/// From the state that was last estimated: what the relaxed plan asks for, the nearest first; then
/// anything else that achieves a fact; then the rooms not yet seen; and last every single action.
pub(super) fn of_estimate(
    estimator: &Estimator<'_>,
    effects: &Effects,
    runner: &mut Runner,
    is_shuffled: bool,
) -> VecDeque<Successor> {
    let here = runner.state.here();
    let mut found: Vec<_> = estimator.opportunities().collect();
    found.sort_by_cached_key(|it| {
        let noise =
            if is_shuffled { runner.luck.below(4 + it.distance as usize) as u32 } else { 0 };
        (!it.is_helpful, it.only_undoes && !it.is_helpful, 2 * it.distance + noise)
    });
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert((it.cause, it.room.some().unwrap_or(here))));
    let undoing = found.split_off(found.partition_point(|it| it.is_helpful || !it.only_undoes));
    let successor = |it: Opportunity| {
        let errand = match it.cause {
            Cause::Action(operator) => {
                action_of(effects, operator).map_or(Errand::Fill(operator), Errand::Take)
            }
            Cause::Turn | Cause::Itself => Errand::Wait,
        };
        Successor {
            helps: it.is_helpful.then_some(it.node),
            needs_luck: it.needs_luck,
            ..Successor::new(it.room, errand)
        }
    };
    let world = World { pack: &runner.pack, state: &runner.state };
    let rooms = estimator.paths.legs().iter().map(|leg| leg.to);
    // A plan whose next rule needs no action, such as an ending's `when`, still needs its walk.
    let goal = estimator.last_walk().map(|(room, node)| Successor {
        helps: Some(node),
        ..Successor::new(room, Errand::Arrive)
    });
    let unseen = rooms
        .filter(|&room| !world.visited(room))
        .take(8)
        .map(|room| Successor::new(room, Errand::Arrive));
    let found = goal.into_iter().chain(found.into_iter().map(successor)).chain(unseen);
    found
        .chain(undoing.into_iter().map(successor))
        .chain([Successor::new(Thing::NOTHING, Errand::Everything)])
        .collect()
}

/// The actions on offer, or only those of one operator. Of a long range of answers, only a few.
pub(super) fn actions_on_offer(
    runner: &mut Runner,
    effects: &Effects,
    operator: Option<OperatorId>,
) -> Vec<Action> {
    const MOST_ANSWERS: usize = 24;
    let is_wanted =
        |action: &Action| match (operator.map(|it| effects.operators[it].trigger), *action) {
            (None, _) | (Some(Trigger::Answer(_)), Action::Answer(_)) => true,
            (Some(Trigger::Verb(own, _)), Action::Do(typed)) => {
                own == Invocation { number: None, topic: None, ..typed }
            }
            _ => false,
        };
    let listed = runner.list_actions().iter().copied().filter(is_wanted);
    let (mut answers, mut actions): (Vec<_>, Vec<_>) =
        listed.partition(|it| matches!(it, Action::Answer(_)));
    if answers.len() > MOST_ANSWERS && !answers[0].takes_text(&runner.pack, &runner.state) {
        let last = answers.len() - 1;
        let zero = answers.iter().position(|&it| it == Action::Answer(Value::ZERO));
        let mut picks: Vec<_> =
            zero.into_iter().chain([last, last / 2, 3 * last / 4, last / 4, 0]).collect();
        picks.extend((0..6).map(|_| runner.luck.below(last)));
        answers = picks.into_iter().map(|position| answers[position]).collect();
    }
    actions.append(&mut answers);
    actions
}
