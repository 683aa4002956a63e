//! Shortens a route by local search: it drops luck and steps that are not needed, and reorders
//! what is left so that there is less walking. Every change is tried in the real game.

use std::collections::VecDeque;
use std::ops::Range;

use super::best_first::Effort;
use super::itinerary::{Traveller, Waypoint, length};
use crate::game::Action;
use crate::value::{HashMap, HashSet, Thing};

pub(super) struct Polisher<'p, 't, 'g> {
    traveller: &'p mut Traveller<'t, 'g>,
    effort: Effort<'p>,
    is_out_of_time: bool,
    /// The first is the opening.
    waypoints: Vec<Waypoint>,
    /// The length of the journal before each of the waypoints that the game has been through.
    marks: Vec<usize>,
    /// The reorderings that have failed: the first and last waypoint moved, and the one moved before.
    failed: HashSet<[usize; 3]>,
}

impl<'p, 't, 'g> Polisher<'p, 't, 'g> {
    /// The waypoints must reach the goal.
    fn new(
        traveller: &'p mut Traveller<'t, 'g>,
        waypoints: Vec<Waypoint>,
        effort: Effort<'p>,
    ) -> Self {
        let mut polisher = Self {
            traveller,
            effort,
            is_out_of_time: false,
            waypoints,
            marks: vec![0],
            failed: HashSet::new(),
        };
        polisher.drop_wishes();
        polisher.drop_walks();
        polisher
    }

    /// Drops only the walks, and the luck that is not needed.
    pub(super) fn tidy(
        traveller: &'p mut Traveller<'t, 'g>,
        waypoints: Vec<Waypoint>,
        effort: Effort<'p>,
    ) -> Vec<Waypoint> {
        Self::new(traveller, waypoints, effort).waypoints
    }

    pub(super) fn polish(
        traveller: &'p mut Traveller<'t, 'g>,
        waypoints: Vec<Waypoint>,
        effort: Effort<'p>,
    ) -> Vec<Waypoint> {
        let mut polisher = Self::new(traveller, waypoints, effort);
        loop {
            let before = (length(&polisher.waypoints), polisher.waypoints.len());
            polisher.drop_waypoints();
            polisher.walk_afresh();
            polisher.reorder();
            if polisher.is_out_of_time
                || before == (length(&polisher.waypoints), polisher.waypoints.len())
            {
                return polisher.waypoints;
            }
        }
    }

    /// Takes the game to just before a waypoint.
    fn seek(&mut self, position: usize) {
        self.marks.truncate(position + 1);
        self.traveller.runner.state.rewind(self.marks[self.marks.len() - 1]);
        for waypoint in &self.waypoints[self.marks.len() - 1..position] {
            self.traveller.visit(waypoint);
            self.marks.push(self.traveller.runner.mark());
        }
    }

    /// Puts other waypoints in place of some, if the route then still works and is shorter by at
    /// least `gain`. Later waypoints that then fail are left out, up to `skips` of them.
    fn replace(
        &mut self,
        range: Range<usize>,
        with: &[Waypoint],
        gain: usize,
        skips: usize,
    ) -> bool {
        self.is_out_of_time = self.is_out_of_time || !(self.effort)(self.traveller.work());
        let most_moves = length(&self.waypoints[range.start..]).checked_sub(gain);
        let Some(most_moves) = most_moves.filter(|_| !self.is_out_of_time) else { return false };
        self.seek(range.start);
        let rest = self.traveller.finish(
            with.iter().chain(&self.waypoints[range.end..]),
            most_moves,
            skips,
        );
        rest.map(|rest| drop(self.waypoints.splice(range.start.., rest))).is_some()
    }

    /// Applies an edit to every waypoint that it can be applied to: to all at once, or failing that
    /// to each half in turn. `edit` gives what takes a waypoint's place.
    fn edit_all(
        &mut self,
        applies: impl Fn(&Waypoint) -> bool,
        edit: impl Fn(&Waypoint) -> Option<Waypoint>,
    ) {
        let serials: Vec<_> =
            self.waypoints.iter().filter(|it| applies(it)).map(|it| it.serial).collect();
        let mut groups = vec![&serials[..]];
        while let Some(group) = groups.pop().filter(|_| !self.is_out_of_time) {
            let is_chosen = |waypoint: &Waypoint| group.contains(&waypoint.serial);
            let Some(first) = self.waypoints.iter().position(is_chosen) else { continue };
            let end = self.waypoints.iter().rposition(is_chosen).unwrap_or(first) + 1;
            let edited = self.waypoints[first..end]
                .iter()
                .filter_map(|it| if is_chosen(it) { edit(it) } else { Some(it.clone()) });
            if !self.replace(first..end, &edited.collect::<Vec<_>>(), 0, 0) && group.len() > 1 {
                let (earlier, later) = group.split_at(group.len() / 2);
                groups.extend([later, earlier]);
            }
        }
    }

    fn drop_wishes(&mut self) {
        let without = |waypoint: &Waypoint| {
            let mut plain = waypoint.clone();
            plain.errand.wishes.clear();
            Some(plain)
        };
        self.edit_all(|waypoint| !waypoint.errand.wishes.is_empty(), without);
    }

    /// A step that only leads to another room need not be a waypoint.
    fn drop_walks(&mut self) {
        let last = self.waypoints.last().map(|waypoint| waypoint.serial);
        let is_walk = |it: &Waypoint| {
            let goes = matches!(it.errand.action, Some(Action::Go(_)))
                || it.room != it.leaves_in && it.room != Thing::NOTHING;
            goes && it.errand.wishes.is_empty() && Some(it.serial) != last
        };
        self.edit_all(is_walk, |_| None);
    }

    /// Leaves out each waypoint in turn, with whatever later ones depend on it, as dropping a thing
    /// does on taking it. Failing that, lets it be done wherever the player happens to be.
    fn drop_waypoints(&mut self) {
        const MOST_SKIPS: usize = 6;
        let mut position = 1;
        while position < self.waypoints.len() && !self.is_out_of_time {
            let one = position..position + 1;
            let anywhere = Waypoint {
                room: Thing::NOTHING,
                walk: Default::default(),
                ..self.waypoints[position].clone()
            };
            let undoing = (position + 1..self.waypoints.len()).find(|&it| {
                self.waypoints[it].errand.subject().is_some()
                    && self.waypoints[it].errand.subject() == anywhere.errand.subject()
            });
            let is_dropped = self.replace(one.clone(), &[], 0, MOST_SKIPS)
                || undoing.is_some_and(|next| {
                    let between = self.waypoints[position + 1..next].to_vec();
                    self.replace(position..next + 1, &between, 1, 0)
                })
                || !self.waypoints[position].walk.1.is_empty()
                    && self.replace(one, &[anywhere], 1, 0);
            position += usize::from(!is_dropped);
        }
    }

    /// A way may have opened that is shorter than the one a waypoint was last walked to by.
    fn walk_afresh(&mut self) {
        let afresh =
            |waypoint: &Waypoint| Some(Waypoint { walk: Default::default(), ..waypoint.clone() });
        self.edit_all(|waypoint| waypoint.walk.1.len() > 1, afresh);
    }

    /// Moves runs of waypoints to where they seem to save walking: the Or-opt of vehicle routing.
    fn reorder(&mut self) {
        const LONGEST_RUN: usize = 12;
        let mut distances = Distances::new(&self.traveller.ways);
        while !self.is_out_of_time {
            let mut moves = Vec::new();
            for start in 1..self.waypoints.len() {
                for end in start + 1..self.waypoints.len().min(start + LONGEST_RUN + 1) {
                    let targets =
                        (1..self.waypoints.len()).filter(|to| !(start..=end).contains(to));
                    let gains = targets
                        .map(|to| (self.gain(&mut distances, start..end, to), start, end, to));
                    moves.extend(gains.filter(|&(gain, ..)| gain > 0));
                }
            }
            (self.effort)(self.waypoints.len().pow(2) * LONGEST_RUN);
            moves.sort_unstable_by_key(|&(gain, start, end, to)| {
                (-gain, end - start, start.abs_diff(to), start, to)
            });
            let is_moved = moves.into_iter().any(|(_, start, end, to)| {
                let name = [start, end - 1, to].map(|position| self.waypoints[position].serial);
                if self.is_out_of_time || !self.failed.insert(name) {
                    return false;
                }
                let range = start.min(to)..end.max(to);
                let mut rotated = self.waypoints[range.clone()].to_vec();
                rotated.rotate_left(if to < start { start - to } else { end - start });
                self.replace(range, &rotated, 1, 0)
            });
            if !is_moved {
                return;
            }
        }
    }

    /// The walking that would be saved by moving a run of waypoints to just before another.
    fn gain(&self, distances: &mut Distances, run: Range<usize>, to: usize) -> i64 {
        let all = &self.waypoints;
        let mut between = |from: usize, to: usize| match all[to].room.some() {
            Some(room) => distances.between(all[from].leaves_in, room),
            None => 0,
        };
        let added =
            between(run.start - 1, run.end) + between(to - 1, run.start) + between(run.end - 1, to);
        [run.start, run.end, to].iter().map(|&it| all[it].walk.1.len() as i64).sum::<i64>() - added
    }
}

/// The fewest steps from room to room, by ways that have been open at some time.
struct Distances {
    exits: HashMap<Thing, Vec<Thing>>,
    from: HashMap<Thing, HashMap<Thing, i64>>,
}

impl Distances {
    fn new(ways: &HashSet<[Thing; 2]>) -> Self {
        let mut exits: HashMap<_, Vec<_>> = HashMap::new();
        for &[from, to] in ways {
            exits.entry(from).or_default().push(to);
        }
        Self { exits, from: HashMap::new() }
    }

    fn between(&mut self, start: Thing, goal: Thing) -> i64 {
        const FAR: i64 = 1_000_000;
        let distances = self.from.entry(start).or_insert_with(|| {
            let (mut distances, mut queue) =
                (HashMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
            while let Some((room, distance)) = queue.pop_front() {
                for &next in self.exits.get(&room).into_iter().flatten() {
                    if distances.try_insert(next, distance + 1).is_ok() {
                        queue.push_back((next, distance + 1));
                    }
                }
            }
            distances
        });
        distances.get(&goal).copied().unwrap_or(FAR)
    }
}
