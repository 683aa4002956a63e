//! What the delete relaxation says can still come of a position.

use super::relaxation::Relaxation;
use crate::effects::Effects;
use crate::game::State;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};

/// `false` is a proof that no winning ending can be reached.
pub(crate) fn may_win(
    game: (&Pack, &Effects),
    position: &State,
    budget: &mut Budget<'_>,
) -> Result<bool, Limit> {
    budget.spend(game.0.slots.len() + game.1.terms.len())?;
    let relaxation = Relaxation::new(game, position, false, budget)?;
    Ok(game.0.endings.ids().any(|ending| game.0.is_win(ending) && relaxation.may_end(ending)))
}
