//! Turns a path through the graph into commands and rolls that a player can replay.

use std::sync::Arc;

use super::outcomes::Outcomes;
use super::{Node, Search};
use crate::command::line_for;
use crate::game::{Action, Fault, Reader, Step};
use crate::play::{MemoryHost, Session};
use crate::value::{Span, Thing};

/// Commands, and the lowest number of each outcome that they meet, the opening's included.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Route {
    pub(crate) commands: Vec<String>,
    pub(crate) rolls: Vec<u64>,
}

/// One step of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// The move, by its position in the graph.
    pub(crate) index: u32,
    pub(crate) to: Node,
    /// The accumulator's value there.
    pub(crate) value: i64,
}

/// How a route ends.
pub(crate) struct Finish {
    /// The rule that the last action ran, or else the thing, exit or choice that it was about.
    pub(crate) span: Option<Span>,
    pub(crate) fault: Option<Fault>,
}

impl Search {
    /// Walks a path on the whole state, with nothing sliced away. With `fault`, its last move is
    /// to meet a fault at that span. `None` if the game does not do as the graph says.
    pub(crate) fn route(&mut self, path: &[Leg], fault: Option<Span>) -> Option<(Route, Finish)> {
        self.origin();
        let found = self.walk(path, fault);
        self.state.rewind(0);
        let (route, finish) = found?;
        let ending =
            path.last().and_then(|leg| self.graph.ending(leg.to)).filter(|_| fault.is_none());
        (!self.from_opening || self.replays(&route, ending, fault.is_some()))
            .then_some((route, finish))
    }

    fn walk(&mut self, path: &[Leg], fault: Option<Span>) -> Option<(Route, Finish)> {
        let (mut route, mut finish) = (Route::default(), Finish { span: None, fault: None });
        for (position, &Leg { index, to: node, value }) in path.iter().enumerate() {
            let (action, mark) = (self.graph.action(index), self.state.journal().len());
            route.commands.extend(action.map(|action| {
                line_for(&mut Reader { pack: &self.pack, state: &mut self.state }, action)
            }));
            let subject = action.and_then(|action| self.subject(action));
            let wanted = fault.filter(|_| position + 1 == path.len());
            self.dice.first();
            for run in 1.. {
                self.watcher.first_point = None;
                self.watcher.moved.clear();
                match self.run(action) {
                    Step::Fault(met) if Some(met.span) == wanted => {
                        finish.fault = Some(met);
                        break;
                    }
                    Step::Done
                        if wanted.is_none()
                            && self.locate(&self.state).is_some_and(|(at, held)| {
                                at == node && (held == value || !self.graph.is_waiting(node))
                            }) =>
                    {
                        break;
                    }
                    _ => self.state.rewind(mark),
                }
                if run == Outcomes::MOST_RUNS || !self.dice.advance() {
                    return None;
                }
            }
            route.rolls.extend(&self.dice.rolls);
            let rule = self.watcher.first_point.map(|point| &self.pack.points[point]);
            let is_own = matches!(action, Some(Action::Do(_)));
            let rule = rule.filter(|rule| is_own && !rule.path.starts_with("each_turn."));
            finish.span = rule.map(|rule| rule.span).or(subject);
        }
        Some((route, finish))
    }

    fn subject(&self, action: Action) -> Option<Span> {
        let (pack, state) = (&self.pack, &self.state);
        match action {
            Action::Choose(choice, _) => {
                Some(pack.scenes[state.scene()?].choices[choice as usize].key.span)
            }
            Action::Answer(_) => Some(pack.scenes[state.scene()?].ask.as_ref()?.span),
            Action::Go(direction) => Some(pack.room(state.here().some()?).exit(direction)?.span),
            Action::Do(invocation) => Some(
                pack.things
                    [invocation.item.some().or(state.here().some()).unwrap_or(Thing::NOTHING)]
                .key
                .span,
            ),
        }
    }

    /// Whether typing the route into a new game leads where it should.
    fn replays(&self, route: &Route, ending: Option<crate::value::EndingId>, faults: bool) -> bool {
        let (mut session, mut host) =
            (Session::new(Arc::clone(&self.pack), 0, &route.rolls), MemoryHost::default());
        if session.begin().is_err() {
            return faults && route.commands.is_empty();
        }
        let is_sound = route.commands.iter().zip(1..).all(|(command, number)| {
            let reply = session.send(command, &mut host);
            reply.understood && reply.fault.is_some() == (faults && number == route.commands.len())
        });
        is_sound && session.state.ending() == ending
    }
}

/// The commands with commas between, and the rolls if there are any. A long route loses its middle.
impl std::fmt::Display for Route {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const ENDS: usize = 30;
        match &self.commands[..] {
            [] => write!(out, "start the game")?,
            all if all.len() <= 2 * ENDS || out.alternate() => write!(out, "{}", all.join(", "))?,
            all => write!(
                out,
                "{}, … {} more …, {}",
                all[..ENDS].join(", "),
                all.len() - 2 * ENDS,
                all[all.len() - ENDS..].join(", ")
            )?,
        }
        let rolls: Vec<_> = self.rolls.iter().map(u64::to_string).collect();
        if rolls.is_empty() { Ok(()) } else { write!(out, " (with --rolls {})", rolls.join(",")) }
    }
}
