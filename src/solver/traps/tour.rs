use std::collections::VecDeque;
use std::rc::Rc;

use crate::game::Action;
use crate::solver::budget::Limit;
use crate::solver::search::Actions;
use crate::solver::trail::{Steered, Stride, Walker};
use crate::value::{HashSet, Thing};

/// Steps from one state to another.
pub(super) type Path = Vec<Rc<Stride>>;

/// A breadth-first walk through the rooms that can be reached without handling anything.
pub(super) struct Tour {
    start: usize,
    seen: HashSet<Thing>,
    queue: VecDeque<Path>,
}

impl Tour {
    const MOST_ROOMS: usize = 300;

    /// From where the walker stands, which is its first room.
    pub(super) fn new(walker: &Walker<'_, '_>) -> Self {
        let seen = [walker.state.here()].into_iter().collect();
        Self { start: walker.mark(), seen, queue: [Path::new()].into() }
    }

    /// Takes the walker to the next room, and gives the way there. After the last room it takes
    /// the walker back to the start.
    pub(super) fn next(
        &mut self,
        walker: &mut Walker<'_, '_>,
        actions: &mut Actions,
    ) -> Result<Option<Path>, Limit> {
        walker.state.rewind(self.start);
        let Some(path) = self.queue.pop_front() else { return Ok(None) };
        walker.redo(path.iter().flat_map(|stride| stride.writes()));
        walker.budget.spend(10 * path.len())?;
        actions.list(&mut walker.reader());
        let mark = walker.mark();
        for &action in actions.offers.actions.iter().filter(|&&action| may_be_a_move(action)) {
            if self.seen.len() < Self::MOST_ROOMS
                && let Some(stride) = walker.take(Some(action), &mut Steered::default())?
                && walker.is_in_a_room()
                && self.seen.insert(walker.state.here())
            {
                self.queue.push_back([&path[..], &[Rc::new(stride)]].concat());
            }
            walker.state.rewind(mark);
        }
        Ok(Some(path))
    }
}

/// An exit, or a word that names no thing.
fn may_be_a_move(action: Action) -> bool {
    match action {
        Action::Go(_) => true,
        Action::Do(it) => it.item == Thing::NOTHING && it.number.is_none() && it.topic.is_none(),
        Action::Choose(..) | Action::Answer(_) => false,
    }
}
