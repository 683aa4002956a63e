//! Plays games at random. Whatever ending or fault one of them reaches can be reached.

use super::runner::{Move, Runner};
use crate::game::{Reader, Step};
use crate::solver::budget::{Budget, Limit};

/// A game is given up after this many steps, as a simulated one is.
const MOST_STEPS: usize = 10_000;
/// What one step costs besides its statements.
const STEP_COST: usize = 25;

/// Plays one game of at most `length` steps. Calls `found` with the moves so far and how the last
/// went, at each fault and at the ending.
pub(crate) fn play_out(
    runner: &mut Runner,
    length: usize,
    budget: &mut Budget<'_>,
    found: &mut impl FnMut(&Runner, &[Move], Step),
) -> Result<(), Limit> {
    runner.state.rewind(0);
    let (mut moves, mut choices) = (Vec::new(), vec![None]);
    while !choices.is_empty() && moves.len() <= length.min(MOST_STEPS) {
        let (action, work) =
            (choices.swap_remove(runner.luck.below(choices.len())), runner.state.work);
        let step = runner.step(action, &[]);
        budget.spend(STEP_COST + (runner.state.work - work) as usize)?;
        moves.push(runner.last_move(action));
        if matches!(step, Step::Fault(_)) || runner.state.ending().is_some() {
            found(runner, &moves, step);
        }
        if step == Step::Done {
            choices.clear();
            if runner.state.ending().is_none() {
                choices.extend(runner.list_actions().iter().copied().map(Some));
                budget.spend(choices.len())?;
            }
        } else {
            moves.pop();
            let compared = std::mem::take(&mut runner.watcher.compared_texts);
            let mut reader = Reader { pack: &runner.pack, state: &mut runner.state };
            let more = action
                .into_iter()
                .flat_map(|it| runner.actions.offers.other_answers(&mut reader, it, &compared));
            choices.extend(more.map(Some).collect::<Vec<_>>());
        }
    }
    Ok(())
}
