//! A route as waypoints: the things to do, each in its room. The walks between them are found
//! afresh, so waypoints can be dropped or reordered and still make a route.

use super::guide::Estimator;
use super::luck::Wishes;
use super::runner::{Move, Runner};
use super::successors::action_of;
use crate::effects::Effects;
use crate::game::{Action, Step};
use crate::value::{EndingId, HashSet, SceneId, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Waypoint {
    /// Where it must be done, or `nothing` if anywhere will do.
    pub(super) room: Thing,
    /// A choice or an answer means something only in its own scene.
    pub(super) scene: Option<SceneId>,
    pub(super) errand: Move,
    /// The room that it was last walked to from, and that walk.
    pub(super) walk: (Thing, Vec<Action>),
    /// Where the player was after it.
    pub(super) leaves_in: Thing,
    /// Whether the player carried the item that it is about, before it and after it.
    pub(super) carries: [bool; 2],
    /// Tells it from the others however they are reordered.
    pub(super) serial: usize,
}

impl Waypoint {
    pub(super) fn length(&self) -> usize {
        self.walk.1.len() + usize::from(self.errand.action.is_some())
    }
}

/// Follows waypoints in the real game.
pub(super) struct Traveller<'t, 'g> {
    pub(super) runner: &'t mut Runner,
    pub(super) estimator: &'t mut Estimator<'g>,
    pub(super) effects: &'g Effects,
    pub(super) endings: &'t [EndingId],
    /// Each step from room to room that has been open at some time.
    pub(super) ways: HashSet<[Thing; 2]>,
}

impl Traveller<'_, '_> {
    /// Each move as a waypoint of its own.
    pub(super) fn waypoints(&mut self, moves: Vec<Move>) -> Vec<Waypoint> {
        self.runner.state.rewind(0);
        let waypoint = |(serial, errand): (usize, Move)| {
            let (room, scene) = (self.runner.state.here(), self.runner.state.scene());
            let carries = |runner: &Runner| {
                errand.subject().is_some_and(|item| runner.state.place(item) == Thing::PLAYER)
            };
            let before = carries(self.runner);
            self.runner.step(errand.action, &errand.wishes);
            Waypoint {
                carries: [before, carries(self.runner)],
                room,
                scene,
                errand,
                walk: (room, Vec::new()),
                leaves_in: self.runner.state.here(),
                serial,
            }
        };
        moves.into_iter().enumerate().map(waypoint).collect()
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.runner.ending().is_some_and(|ending| self.endings.contains(&ending))
    }

    /// Walks to a waypoint and runs its errand. Returns it as it went; or `None`, with the game as
    /// it was, if that fails or ends the game in the wrong way.
    pub(super) fn visit(&mut self, waypoint: &Waypoint) -> Option<Waypoint> {
        let (mark, from) = (self.runner.mark(), self.runner.state.here());
        let room = waypoint.room.some().unwrap_or(from);
        let mut walk =
            (waypoint.walk.0 == from).then(|| self.follow(&waypoint.walk.1, room)).flatten();
        if walk.is_none() {
            self.runner.state.rewind(mark);
            walk = self.path(room).and_then(|path| self.follow(&path, room));
        }
        let (mut errand, scene) = (waypoint.errand.clone(), waypoint.scene);
        walk = walk.filter(|_| self.has_arrived() || self.runner.state.scene() == scene);
        if self.has_arrived() {
            // The walk itself has ended the game, so its last step is the errand.
            errand = Move { action: walk.as_mut().and_then(Vec::pop), wishes: Wishes::new() };
        } else if walk.is_some() && self.runner.step(errand.action, &errand.wishes) != Step::Done {
            walk = None;
        }
        let Some(walk) = walk.filter(|_| self.has_arrived() || self.runner.ending().is_none())
        else {
            self.runner.state.rewind(mark);
            return None;
        };
        let room = if errand == waypoint.errand { waypoint.room } else { Thing::NOTHING };
        Some(Waypoint {
            room,
            scene,
            errand,
            walk: (from, walk),
            leaves_in: self.runner.state.here(),
            carries: waypoint.carries,
            serial: waypoint.serial,
        })
    }

    fn path(&mut self, room: Thing) -> Option<Vec<Action>> {
        let here = self.runner.state.here();
        if room == here {
            return Some(Vec::new());
        }
        self.estimator.find_paths(&self.runner.state, Some(room));
        self.ways.extend(self.estimator.paths.legs().iter().map(|leg| [leg.from, leg.to]));
        let legs = self.estimator.paths.to(room, here)?;
        legs.into_iter().map(|leg| action_of(self.effects, leg.operator)).collect()
    }

    /// The steps taken, if they lead to the room or to the goal.
    fn follow(&mut self, path: &[Action], room: Thing) -> Option<Vec<Action>> {
        for (position, &action) in path.iter().enumerate() {
            if !self.runner.offers(action) || self.runner.step(Some(action), &[]) != Step::Done {
                return None;
            } else if self.has_arrived() {
                return Some(path[..=position].to_vec());
            }
        }
        (self.runner.state.here() == room).then(|| path.to_vec())
    }

    /// Follows waypoints from where the game now is, and returns those that were visited if they
    /// reach the goal in at most so many moves. Up to `skips` that fail are left out.
    pub(super) fn finish<'w>(
        &mut self,
        waypoints: impl IntoIterator<Item = &'w Waypoint>,
        mut most_moves: usize,
        mut skips: usize,
    ) -> Option<Vec<Waypoint>> {
        let mut visited = Vec::new();
        for waypoint in waypoints {
            match self.visit(waypoint) {
                Some(went) => {
                    most_moves = most_moves.checked_sub(went.length())?;
                    visited.push(went);
                }
                None => skips = skips.checked_sub(1)?,
            }
            if self.has_arrived() {
                return Some(visited);
            }
        }
        None
    }

    pub(super) fn work(&mut self) -> usize {
        std::mem::take(&mut self.runner.work) + std::mem::take(&mut self.estimator.work) / 2
    }
}

/// Every move of an itinerary, walks included.
pub(super) fn moves(waypoints: &[Waypoint]) -> Vec<Move> {
    let step = |&action: &Action| Move { action: Some(action), wishes: Wishes::new() };
    waypoints.iter().flat_map(|it| it.walk.1.iter().map(step).chain([it.errand.clone()])).collect()
}

pub(super) fn length(waypoints: &[Waypoint]) -> usize {
    waypoints.iter().map(Waypoint::length).sum()
}
