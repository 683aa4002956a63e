//! Joins a known way to win from a position that may have strayed from it.

use super::best_first::Effort;
use super::itinerary::{Traveller, Waypoint, length};
use super::luck::Wishes;
use super::runner::{Move, Runner};
use crate::value::{OrderedMap, Thing};

/// The shortest route that joins one of some itineraries, at any of its waypoints, and follows it.
pub(super) fn rejoin(
    traveller: &mut Traveller<'_, '_>,
    itineraries: &[Vec<Waypoint>],
    effort: Effort<'_>,
) -> Option<Vec<Waypoint>> {
    const MOST_SKIPS: usize = 12;
    let start = traveller.waypoints(vec![Move { action: None, wishes: Wishes::new() }]);
    let mut best = None::<Vec<_>>;
    for fetches_first in [false, true] {
        let joins = itineraries
            .iter()
            .rev()
            .flat_map(|all| (1..all.len()).rev().map(|it| all.split_at(it)));
        for (past, rest) in joins {
            traveller.runner.state.rewind(0);
            let fetches = if fetches_first { fetches(traveller.runner, past) } else { Vec::new() };
            let most_moves = best.as_deref().map_or(usize::MAX, |it| length(it).saturating_sub(1));
            let waypoints = start.iter().chain(&fetches).chain(rest);
            best = traveller.finish(waypoints, most_moves, MOST_SKIPS).or(best);
            if !effort(traveller.work()) {
                return best;
            }
        }
        if best.is_some() {
            break;
        }
    }
    best
}

/// Waypoints that pick up again what was carried after `past`, but now lies in some room.
fn fetches(runner: &Runner, past: &[Waypoint]) -> Vec<Waypoint> {
    let mut takings = OrderedMap::<Thing, &Waypoint>::default();
    for waypoint in past {
        match (waypoint.errand.subject(), waypoint.carries) {
            (Some(item), [false, true]) => drop(takings.insert(item, waypoint)),
            (Some(item), [_, false]) => drop(takings.shift_remove(&item)),
            _ => {}
        }
    }
    let fetch = |(item, taking): (Thing, &Waypoint)| {
        let room = Some(runner.state.place(item)).filter(|&it| runner.pack.is_room(it))?;
        Some(Waypoint { room, walk: Default::default(), ..taking.clone() })
    };
    takings.into_iter().filter_map(fetch).collect()
}
