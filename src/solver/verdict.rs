//! The answers as `solve --format json` writes them.

use serde::Serialize;

use super::{Answers, Limit, Question, Route};
use crate::diagnostic::Location;
use crate::pack::Pack;
use crate::value::{OrderedMap, Span, Thing};

#[derive(Debug, Serialize)]
pub(crate) struct Verdict<'a> {
    winnable: Option<bool>,
    win_probability: Option<f64>,
    /// Whether best play sees secrets that a player cannot.
    win_probability_is_upper_bound: bool,
    states: usize,
    walkthrough: Option<Walkthrough<'a>>,
    safest: Option<&'a Route>,
    endings: OrderedMap<&'a str, Option<bool>>,
    dead_end_free: Option<bool>,
    dead_ends: Vec<DeadEnd<'a>>,
    stuck: Vec<DeadEnd<'a>>,
    /// A route to each ending that has one.
    routes: OrderedMap<&'a str, &'a Route>,
    faults: Vec<Fault<'a>>,
    why: Option<Why<'a>>,
    /// The questions that were asked and not answered, and the limit that was hit.
    unknown: Vec<Question>,
    limit: Option<Limit>,
}

#[derive(Debug, Serialize)]
struct Walkthrough<'a> {
    #[serde(flatten)]
    route: &'a Route,
    shortest: bool,
}

#[derive(Debug, Serialize)]
struct DeadEnd<'a> {
    #[serde(flatten)]
    route: &'a Route,
    /// The command after which all was lost.
    after: Option<&'a String>,
    by_chance: bool,
    #[serde(flatten)]
    location: Option<Location<'a>>,
}

#[derive(Debug, Serialize)]
struct Fault<'a> {
    code: &'static str,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    route: &'a Route,
}

#[derive(Debug, Serialize)]
struct Place<'a> {
    message: String,
    #[serde(flatten)]
    location: Location<'a>,
}

#[derive(Debug, Serialize)]
struct Why<'a> {
    rooms_never_entered: Vec<&'a str>,
    items_never_held: Vec<&'a str>,
    obstacles: Vec<Place<'a>>,
}

impl Answers {
    pub(crate) fn verdict<'a>(&'a self, pack: &'a Pack, questions: &[Question]) -> Verdict<'a> {
        let endings =
            || pack.endings.iter().map(|ending| ending.key.id.as_str()).zip(self.endings.iter());
        let place = |span: Span, message| Place { message, location: pack.sources.locate(span) };
        let ids = |things: &[Thing]| things.iter().map(|&thing| pack.id_of(thing)).collect();
        let dead_end = |found: &'a super::DeadEnd| DeadEnd {
            route: &found.route,
            after: found.route.commands.last(),
            by_chance: !found.certain,
            location: found.span.map(|span| pack.sources.locate(span)),
        };
        let fault = |(fault, route): &'a (crate::game::Fault, Route)| {
            let diagnostic = fault.diagnostic();
            Fault {
                code: diagnostic.code.name(),
                place: place(fault.span, diagnostic.message),
                route,
            }
        };
        Verdict {
            winnable: self.winnable,
            win_probability: self.probability,
            win_probability_is_upper_bound: pack.has_secrets(),
            states: self.states,
            walkthrough: self
                .walkthrough
                .as_ref()
                .map(|route| Walkthrough { route, shortest: self.shortest }),
            safest: self.safest.as_ref(),
            endings: endings().map(|(id, (reachable, _))| (id, *reachable)).collect(),
            dead_end_free: self.dead_end_free,
            dead_ends: self.dead_ends.iter().map(dead_end).collect(),
            stuck: self.stuck.iter().map(dead_end).collect(),
            routes: endings().filter_map(|(id, (_, route))| Some((id, route.as_ref()?))).collect(),
            faults: self.faults.iter().map(fault).collect(),
            why: self.why.as_ref().map(|why| Why {
                rooms_never_entered: ids(&why.rooms_never_entered),
                items_never_held: ids(&why.items_never_held),
                obstacles: why
                    .obstacles
                    .iter()
                    .map(|(span, message)| place(*span, message.clone()))
                    .collect(),
            }),
            unknown: questions
                .iter()
                .copied()
                .filter(|&question| !self.is_answered(question))
                .collect(),
            limit: self.limit,
        }
    }
}
