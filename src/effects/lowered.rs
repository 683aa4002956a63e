use super::{Block, Operator, Routine, Terms};
use crate::pack::Pack;
use crate::value::{EndingId, Id, IdVec, OperatorId, RoutineId, SceneId, TermId, Thing};

/// All that can happen in a game, as guarded effects.
///
/// A step adds one to `turns` if its operator takes a turn, and runs the operator's body. Then:
///
/// - After a [`Stop`](super::Stop) for a room or a scene, `at_goto` runs and then that arrival.
///   After `Leave`, `leaving` runs, and after `End` that ending, which finishes the step.
/// - When nothing stops it, `each_turn` runs once, if the operator took a turn and the game was
///   and still is in a room. Last comes `at_wait`.
///
/// A walk through an exit is no stop: the body calls the room's arrival itself, and goes on. Any
/// verb that goes through a door does the same, and so can leave a scene.
#[derive(Debug)]
pub(crate) struct Effects {
    pub(crate) terms: Terms,
    pub(crate) routines: IdVec<RoutineId, Routine>,
    pub(crate) variables: usize,
    /// Every action that can change something, draw or fault, and every verb without blanks.
    pub(crate) operators: IdVec<OperatorId, Operator>,
    /// What decides whether the actions left out of `operators` are refused or pass a turn.
    pub(crate) idle_guards: Vec<TermId>,
    /// What listing the actions works out, outside any step.
    pub(crate) read_by_listing: Vec<TermId>,
    /// For each room, by position, whether it is dark.
    pub(super) darkness: Vec<TermId>,
    pub(crate) opening: RoutineId,
    pub(crate) each_turn: RoutineId,
    /// Tests the losing endings.
    pub(crate) at_goto: RoutineId,
    /// Tests every ending, and meets any fault in the status line.
    pub(crate) at_wait: RoutineId,
    pub(crate) leaving: RoutineId,
    pub(super) room_arrivals: Vec<RoutineId>,
    pub(crate) scene_arrivals: IdVec<SceneId, RoutineId>,
    /// Follows `at_wait` while the game is in that scene, and meets any fault in its menu.
    pub(crate) menus: IdVec<SceneId, RoutineId>,
    pub(crate) endings: IdVec<EndingId, RoutineId>,
    /// A bound on the statements that one operator or routine runs.
    pub(crate) most_steps: f64,
}

impl Effects {
    pub(crate) fn body(&self, routine: RoutineId) -> &Block {
        &self.routines[routine].body
    }

    pub(crate) fn is_dark(&self, pack: &Pack, room: Thing) -> TermId {
        self.darkness[room.index() - pack.layout.first_room().index()]
    }

    pub(crate) fn room_arrival(&self, pack: &Pack, room: Thing) -> RoutineId {
        self.room_arrivals[room.index() - pack.layout.first_room().index()]
    }

    /// The routines that a step runs without any operator calling them.
    pub(crate) fn roots(&self) -> impl Iterator<Item = RoutineId> {
        let general = [self.opening, self.each_turn, self.at_goto, self.at_wait, self.leaving];
        let lists = [&self.room_arrivals, &*self.scene_arrivals, &*self.menus, &*self.endings];
        general.into_iter().chain(lists.into_iter().flatten().copied())
    }

    /// The body of every routine and operator.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        let operators = self.operators.iter().map(|operator| &operator.body);
        self.routines.iter().map(|routine| &routine.body).chain(operators)
    }
}
