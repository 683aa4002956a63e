//! Notes the steps that a game takes, to find afterwards a plain route to each ending that it
//! reached: one with no typo, question, `undo` or `restore` in it.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash as _, Hasher as _};

use super::Route;
use crate::game::State;
use crate::pack::Pack;
use crate::value::{Base, HashMap};

/// Stands for a state, whatever the numbers of its texts and lists.
pub(super) type Fingerprint = u64;

#[derive(Debug, Default)]
pub(crate) struct StepLog(Vec<LoggedStep>);

#[derive(Debug)]
struct LoggedStep {
    /// The state that it began in and its command, unless it is the opening.
    start: Option<(Fingerprint, String)>,
    rolls: Vec<u64>,
    end: Fingerprint,
    is_ending: bool,
}

pub(super) fn fingerprint(pack: &Pack, state: &State) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    for (slot, info) in pack.slots.entries() {
        let held = [state.get(slot)];
        let members = if info.of.list { &state.heap.list(held[0])[..] } else { &held };
        members.len().hash(&mut hasher);
        for &member in members {
            match info.of.base {
                Base::Text => state.heap.text(member).hash(&mut hasher),
                _ => member.hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}

impl StepLog {
    pub(super) fn add(
        &mut self,
        start: Option<(Fingerprint, String)>,
        draws: &[[u64; 2]],
        pack: &Pack,
        end: &State,
    ) {
        let rolls = draws.iter().map(|&[roll, _]| roll).collect();
        self.0.push(LoggedStep {
            start,
            rolls,
            end: fingerprint(pack, end),
            is_ending: end.ending().is_some(),
        });
    }

    /// The shortest way through these steps from an opening to each state that ended a game.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn routes(&self) -> Vec<Route> {
        let mut leaving: HashMap<_, Vec<_>> = HashMap::new();
        for step in &self.0 {
            leaving.entry(step.start.as_ref().map(|(from, _)| *from)).or_default().push(step);
        }
        let (mut reached_by, mut queue, mut routes) =
            (HashMap::new(), VecDeque::from([None]), Vec::new());
        while let Some(state) = queue.pop_front() {
            for &step in leaving.get(&state).into_iter().flatten() {
                if !reached_by.contains_key(&step.end) {
                    reached_by.insert(step.end, step);
                    queue.push_back(Some(step.end));
                    routes.extend(step.is_ending.then(|| route_to(step, &reached_by)));
                }
            }
        }
        routes
    }
}

fn route_to(last: &LoggedStep, reached_by: &HashMap<Fingerprint, &LoggedStep>) -> Route {
    let earlier = |step: &&LoggedStep| step.start.as_ref().map(|(from, _)| reached_by[from]);
    let steps: Vec<_> = std::iter::successors(Some(last), earlier).collect();
    Route {
        commands: steps
            .iter()
            .rev()
            .filter_map(|step| Some(step.start.as_ref()?.1.clone()))
            .collect(),
        rolls: steps.iter().rev().flat_map(|step| step.rolls.iter().copied()).collect(),
    }
}
