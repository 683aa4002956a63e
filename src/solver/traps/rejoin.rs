//! Wins from off a winning route, by walking back to it and doing the rest of it.

use std::rc::Rc;

use super::tour::{Path, Tour};
use crate::solver::budget::Limit;
use crate::solver::search::Actions;
use crate::solver::trail::{Steered, Stride, Walker};
use crate::value::{Slot, Thing, Value};

/// The slots that say how far along a route the player is.
const WHEREABOUTS: [Slot; 3] = [Slot::HERE, Slot::SCENE, Slot::ENDING];

/// The steps that win, if this way does. `rest` is what the route does from `room` on. The walker
/// is left wherever it got to.
pub(super) fn win(
    walker: &mut Walker<'_, '_>,
    actions: &mut Actions,
    room: Thing,
    rest: &[Stride],
) -> Result<Option<Path>, Limit> {
    let mut tour = Tour::new(walker);
    let mut path = loop {
        match tour.next(walker, actions)? {
            Some(path) if walker.state.here() == room => break path,
            Some(_) => {}
            None => return Ok(None),
        }
    };
    let mut expected = whereabouts(walker);
    for stride in rest {
        for (slot, value) in WHEREABOUTS.into_iter().zip(&mut expected) {
            *value = stride.left_in(slot).unwrap_or(*value);
        }
        // A step that can no longer be taken may have been meant for a monster that is not there.
        path.extend(imitate(walker, stride, expected)?.map(Rc::new));
        if whereabouts(walker) != expected {
            return Ok(None);
        }
    }
    Ok(Some(path))
}

fn whereabouts(walker: &Walker<'_, '_>) -> [Value; 3] {
    WHEREABOUTS.map(|slot| walker.state.get(slot))
}

/// Takes the same action, with the luck that it had or else any that leads to the same place.
fn imitate(
    walker: &mut Walker<'_, '_>,
    model: &Stride,
    expected: [Value; 3],
) -> Result<Option<Stride>, Limit> {
    const MOST_DRAWS: usize = 20;
    let (mark, mut untried) = (walker.mark(), vec![Steered::like(&model.draws)]);
    let mut is_first = true;
    while let Some(mut dice) = untried.pop() {
        let stride = walker.take(model.action, &mut dice)?;
        if stride.is_some() && whereabouts(walker) == expected {
            return Ok(stride);
        }
        walker.state.rewind(mark);
        if std::mem::take(&mut is_first) {
            untried = dice.variations(MOST_DRAWS);
        }
    }
    Ok(None)
}
