use std::sync::Arc;

use super::luck::{Luck, Rolls};
use crate::command::line_for;
use crate::game::{self, Action, Reader, State, Step};
use crate::pack::Pack;
use crate::play::Route;
use crate::solver::reduce::Slice;
use crate::solver::search::{Actions, Reduction, Watcher};
use crate::value::EndingId;

/// An action with the rolls that it met. `None` is the opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) action: Option<Action>,
    pub(crate) rolls: Rolls,
}

/// Runs the real step on the whole state, and can take any number of steps back.
#[derive(Debug)]
pub(crate) struct Runner {
    pub(super) pack: Arc<Pack>,
    pub(super) state: State,
    pub(super) luck: Luck,
    pub(super) actions: Actions,
    pub(super) watcher: Watcher,
    from_opening: bool,
    heap_mark: [usize; 3],
}

impl Runner {
    /// From a position in play, or from the start of the game.
    pub(crate) fn new(
        pack: &Arc<Pack>,
        slice: &Arc<Slice>,
        position: Option<&State>,
        seed: u64,
    ) -> Self {
        let mut state = position.map_or_else(|| State::new(pack), State::clone);
        state.commit();
        Self {
            pack: Arc::clone(pack),
            heap_mark: state.heap.mark(),
            state,
            luck: Luck::new(seed),
            actions: Actions::new(pack, slice, &Reduction::default()),
            watcher: Watcher::new(pack, None),
            from_opening: position.is_none(),
        }
    }

    pub(crate) fn ending(&self) -> Option<EndingId> {
        self.state.ending()
    }

    /// Goes back to the start, and frees the texts and lists made since.
    pub(crate) fn forget(&mut self) {
        self.state.rewind(0);
        self.state.heap.truncate(self.heap_mark);
    }

    pub(super) fn list_actions(&mut self) -> &mut Vec<Action> {
        self.actions.list(&mut Reader { pack: &self.pack, state: &mut self.state });
        &mut self.actions.offers.actions
    }

    /// Takes a step whose first draws are scripted.
    pub(super) fn step(&mut self, action: Option<Action>, script: &[u64]) -> Step {
        self.luck.prepare(script);
        self.watcher.moved.clear();
        self.watcher.first_point = None;
        self.watcher.compared_texts.clear();
        let (pack, state, dice, sink) =
            (&*self.pack, &mut self.state, &mut self.luck, &mut self.watcher);
        match action {
            Some(action) => game::step(pack, state, action, dice, sink),
            None if self.from_opening => game::begin(pack, state, dice, sink),
            None => Step::Done,
        }
    }

    /// The step that was last taken.
    pub(super) fn last_move(&self, action: Option<Action>) -> Move {
        Move { action, rolls: self.luck.rolls.clone() }
    }

    /// Plays moves from the start, and gives the lines to type for them.
    pub(crate) fn route(&mut self, moves: &[Move]) -> Route {
        let mut route = Route::default();
        self.state.rewind(0);
        for Move { action, rolls } in moves {
            let mut reader = Reader { pack: &self.pack, state: &mut self.state };
            route.commands.extend(action.map(|action| line_for(&mut reader, action)));
            self.step(*action, rolls);
            route.rolls.extend(&self.luck.rolls);
        }
        route
    }
}
