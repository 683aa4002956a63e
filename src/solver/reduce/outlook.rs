//! What the delete relaxation says can still come of a position.

use super::relaxation::Relaxation;
use crate::effects::Effects;
use crate::game::{Change, State};
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::value::Id as _;

/// Whether the game may still be won after some changes. `false` is a proof that it cannot.
///
/// Once every slot may have its old value again, the relaxation reaches all that it did before the
/// changes, so it need not go on as far as a win.
pub(crate) fn may_win(
    game: (&Pack, &Effects),
    position: &State,
    changes: &[Change],
    budget: &mut Budget<'_>,
) -> Result<bool, Limit> {
    budget.spend(game.0.slots.len() + game.1.terms.len())?;
    let wins = game.0.wins();
    Relaxation::reaches(game, position, budget, |relaxation| {
        changes.iter().all(|&(slot, old)| relaxation.cells()[slot.index()].contains(old))
            || wins.iter().any(|&ending| relaxation.may_end(ending))
    })
}
