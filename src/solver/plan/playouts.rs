//! Plays games at random. Whatever ending or fault one of them reaches can be reached.

use super::luck::{Unwished, habit};
use super::runner::{Move, Runner};
use crate::game::{Action, Step};
use crate::solver::budget::{Budget, Limit};
use crate::value::Value;

/// Where the answer that a player always gives lies in a long range: at zero, or some part of the way.
fn usual_answer(choices: &[Option<Action>], habit: usize) -> Option<usize> {
    const LONG: usize = 12;
    let last = choices.len() - 1;
    if last < LONG || !matches!(choices[0], Some(Action::Answer(_))) {
        return None;
    }
    match habit % 8 {
        0 | 1 => choices.iter().position(|&it| it == Some(Action::Answer(Value::ZERO))),
        2 | 3 => Some(last),
        4 => Some(3 * last / 4),
        _ => Some(last * (habit / 8 % 20) / 19),
    }
}

/// Plays one game of at most `length` steps. Calls `found` with the moves so far and how the last
/// went, at each fault and at the ending.
///
/// Half of all games are played by habit, since a long game of numbers is won only by keeping to a policy.
pub(crate) fn play_out(
    runner: &mut Runner,
    length: usize,
    budget: &mut Budget<'_>,
    found: &mut impl FnMut(&Runner, &[Move], Step),
) -> Result<(), Limit> {
    runner.state.rewind(0);
    let habits = (runner.luck.below(2) == 0).then(|| runner.luck.below(usize::MAX >> 8) as u64);
    runner.luck.unwished = habits.map_or(Unwished::Random, Unwished::Habit);
    let (mut moves, mut choices, mut spent) = (Vec::new(), vec![None], Ok(()));
    while !choices.is_empty() && moves.len() <= length && spent.is_ok() {
        let usual =
            habits.and_then(|seed| usual_answer(&choices, habit(seed, runner.state.scene())));
        let position = usual.unwrap_or_else(|| runner.luck.below(choices.len()));
        let action =
            if usual.is_some() { choices.remove(position) } else { choices.swap_remove(position) };
        let step = runner.step(action, &[]);
        moves.push(runner.last_move(action));
        if matches!(step, Step::Fault(_)) || runner.ending().is_some() {
            found(runner, &moves, step);
        }
        if step == Step::Done {
            choices.clear();
            if runner.ending().is_none() {
                choices.extend(runner.list_actions().iter().copied().map(Some));
            }
        } else {
            moves.pop();
            choices.extend(runner.other_answers(action).into_iter().map(Some));
        }
        spent = budget.spend(std::mem::take(&mut runner.work));
    }
    runner.luck.unwished = Unwished::Quiet;
    spent
}
