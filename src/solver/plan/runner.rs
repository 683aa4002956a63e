use std::sync::Arc;

use super::luck::{Luck, Wish, Wishes};
use crate::command::{Command, line_for, read_exactly};
use crate::game::{self, Action, Invocation, Reader, State, Step, World};
use crate::pack::{Meaning, Pack};
use crate::play::Route;
use crate::solver::reduce::{Slice, stand_in};
use crate::solver::search::{Actions, Reduction, Watcher};
use crate::value::{EndingId, Slot, Thing, Value};

/// An action, and how its draws come out where that is not as quiet dice have it. `None` is the
/// opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) action: Option<Action>,
    pub(crate) wishes: Wishes,
}

impl Move {
    /// The item that it is about.
    pub(super) fn subject(&self) -> Option<Thing> {
        self.action?.item().some()
    }
}

/// Runs the real step on the whole state, and can take any number of steps back.
#[derive(Debug)]
pub(crate) struct Runner {
    pub(super) pack: Arc<Pack>,
    pub(super) state: State,
    pub(super) luck: Luck,
    pub(super) actions: Actions,
    pub(super) watcher: Watcher,
    /// The clocks that are kept from running down. A route found so may not work in the real game.
    pub(super) frozen: Vec<Slot>,
    /// Whether a step is refused if one of its draws, by coming out otherwise, would change what it does.
    pub(super) shuns_luck: bool,
    slice: Arc<Slice>,
    /// The work done since this was last taken, in the steps of a budget.
    pub(super) work: usize,
    from_opening: bool,
    heap_mark: [usize; 3],
}

impl Runner {
    /// What one step costs besides its statements.
    const STEP_COST: usize = 25;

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
            frozen: Vec::new(),
            shuns_luck: false,
            slice: Arc::clone(slice),
            work: 0,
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

    pub(super) fn mark(&self) -> usize {
        self.state.journal().len()
    }

    pub(super) fn list_actions(&mut self) -> &mut Vec<Action> {
        self.actions.list(&mut Reader { pack: &self.pack, state: &mut self.state });
        self.work += self.actions.offers.actions.len();
        &mut self.actions.offers.actions
    }

    /// `false` for a choice that was meant for another scene than the one the game is in.
    pub(super) fn offers(&mut self, action: Action) -> bool {
        !matches!(action, Action::Choose(..)) || self.list_actions().contains(&action)
    }

    /// The same action with each text not on offer that its own was just compared with.
    pub(super) fn other_answers(&mut self, action: Option<Action>) -> Vec<Action> {
        let (mut reader, compared) =
            (Reader { pack: &self.pack, state: &mut self.state }, &self.watcher.compared_texts);
        let action = action.filter(|_| !compared.is_empty());
        action
            .map(|it| self.actions.offers.other_answers(&mut reader, it, compared))
            .unwrap_or_default()
    }

    pub(super) fn step(&mut self, action: Option<Action>, wishes: &[Wish]) -> Step {
        let (mark, step) = (self.mark(), self.run(action, wishes));
        if !self.shuns_luck || step != Step::Done || self.luck.draws.is_empty() {
            return step;
        }
        let outcome = |runner: &Self| {
            runner.slice.keyed.iter().map(|&it| runner.state.get(it)).collect::<Vec<_>>()
        };
        let expected = outcome(self);
        let is_certain = self.luck.alternatives().into_iter().all(|wish| {
            self.state.rewind(mark);
            self.run(action, &[wish]) == Step::Done && outcome(self) == expected
        });
        self.state.rewind(mark);
        if is_certain { self.run(action, wishes) } else { Step::Refused }
    }

    fn run(&mut self, action: Option<Action>, wishes: &[Wish]) -> Step {
        self.luck.prepare(wishes);
        self.watcher.moved.clear();
        self.watcher.first_point = None;
        self.watcher.compared_texts.clear();
        let (pack, state, dice, sink) =
            (&*self.pack, &mut self.state, &mut self.luck, &mut self.watcher);
        let (work, clocks): (_, smallvec::SmallVec<[Value; 4]>) =
            (state.work, self.frozen.iter().map(|&it| state.get(it)).collect());
        let step = match action {
            Some(action) => game::step(pack, state, action, dice, sink),
            None if self.from_opening => game::begin(pack, state, dice, sink),
            None => Step::Done,
        };
        for (&clock, before) in self.frozen.iter().zip(clocks).filter(|_| action.is_some()) {
            state.set(clock, state.get(clock).max(before));
        }
        self.work += Self::STEP_COST + (state.work - work) as usize;
        step
    }

    /// The step that was last taken.
    pub(super) fn last_move(&self, action: Option<Action>) -> Move {
        Move { action, wishes: self.luck.granted() }
    }

    /// Plays moves from the start, and gives the lines to type for them. The dice must be quiet.
    pub(crate) fn route(&mut self, moves: &[Move]) -> Route {
        let (mut route, places) = (Route::default(), self.places_of_copies(moves));
        self.state.rewind(0);
        for (Move { action, wishes }, places) in moves.iter().zip(places) {
            let mut action = *action;
            // Of several copies in one place, a name means one in particular.
            if let Some(Action::Do(invocation)) = &mut action {
                let world = World { pack: &self.pack, state: &self.state };
                for (item, place) in
                    [&mut invocation.item, &mut invocation.other].into_iter().zip(places)
                {
                    *item = place.and_then(|place| stand_in(world, *item, place)).unwrap_or(*item);
                }
            }
            let mut reader = Reader { pack: &self.pack, state: &mut self.state };
            route.commands.extend(action.map(|action| line_for(&mut reader, action)));
            self.step(action, wishes);
            route.rolls.extend(self.luck.rolls());
        }
        route
    }

    /// For each move, where its `item` and its `other` are, if they are interchangeable copies.
    fn places_of_copies(&mut self, moves: &[Move]) -> Vec<[Option<Thing>; 2]> {
        let mut places = vec![[None; 2]; moves.len()];
        if self.slice.interchangeable.is_empty() {
            return places;
        }
        self.state.rewind(0);
        for (Move { action, wishes }, places) in moves.iter().zip(&mut places) {
            if let Some(Action::Do(Invocation { item, other, .. })) = *action
                && self.pack.original(item) != self.pack.original(other)
            {
                let is_copy = |it| self.slice.interchangeable.contains(&self.pack.original(it));
                *places = [item, other].map(|it| is_copy(it).then(|| self.state.place(it)));
            }
            self.step(*action, wishes);
        }
        places
    }

    /// The first move of a route that is more than a walk: the item that it is about, and its room.
    pub(crate) fn first_errand(&mut self, route: &Route) -> Option<(Option<Thing>, Thing)> {
        let moves = self.moves(route)?;
        self.state.rewind(0);
        moves.into_iter().find_map(|it| {
            let room = self.state.here();
            self.step(it.action, &it.wishes);
            let is_walk = matches!(it.action?, Action::Go(_))
                || self.state.here() != room && it.subject().is_none();
            (!is_walk).then(|| (it.subject(), room))
        })
    }

    /// How many of a route's commands it takes to do more than walk, or go from menu to menu.
    pub(crate) fn commands_to_first_change(&mut self, route: &Route) -> Option<usize> {
        let moves = self.moves(route)?;
        self.state.rewind(0);
        let first = moves.iter().position(|it| {
            let mark = self.state.journal().len();
            self.step(it.action, &it.wishes);
            let is_position = |&(slot, _): &(Slot, Value)| {
                [Slot::HERE, Slot::SCENE, Slot::TURNS].contains(&slot)
                    || matches!(
                        self.pack.slots[slot].meaning,
                        Meaning::Visited(_) | Meaning::Chosen(..) | Meaning::Variable(..)
                    )
            };
            !self.state.journal()[mark..].iter().all(is_position)
        });
        // The first move is no command, but the start.
        first.map(|position| position.max(1))
    }

    /// The moves of a route, unless one of its lines is not exactly one action that is taken.
    pub(crate) fn moves(&mut self, route: &Route) -> Option<Vec<Move>> {
        self.state.rewind(0);
        self.luck.script = route.rolls.iter().copied().collect();
        let lines = std::iter::once(None).chain(route.commands.iter().map(Some));
        let moves = lines.map(|line| {
            let read = line.map(|it| {
                read_exactly(&mut Reader { pack: &self.pack, state: &mut self.state }, it)
            });
            let action = match read {
                None => None,
                Some(Some(Command::One(action))) => Some(action),
                Some(_) => return None,
            };
            (self.step(action, &[]) == Step::Done).then(|| self.last_move(action))
        });
        let moves = moves.collect();
        self.luck.script.clear();
        moves
    }
}
