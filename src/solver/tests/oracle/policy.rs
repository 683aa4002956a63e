//! Holds the odds of best play against the truth, at the opening and wherever a player may stray.

use super::answers::{Wrong, are_right_odds};
use super::{Specimen, Truth};
use crate::play::{Hint, Position};
use crate::solver::Policy;

pub(super) fn wrong_odds(specimen: &Specimen, truth: &Truth, mut policy: Policy) -> Wrong {
    let odds = policy.odds_at_start();
    if !are_right_odds(truth, odds, truth.odds) {
        return vec![("odds", odds.to_string())];
    }
    let nodes = truth.graph.nodes.iter().zip(&truth.odds_from);
    let mut fair = nodes.filter(|(node, _)| node.state.ending().is_none() && node.pins.is_empty());
    let wrong = fair.find_map(|(node, &right)| {
        let (pack, state) = (specimen.tables(), &node.state);
        let odds = match policy.hint(&Position { pack, state, turns: Vec::new(), put_back: &[] })? {
            Hint::Gamble { odds, .. } => odds?,
            _ => 1.0,
        };
        (!are_right_odds(truth, odds, right))
            .then(|| ("later odds", format!("after {:?}: {odds}, and not {right}", node.route)))
    });
    wrong.into_iter().collect()
}
