//! Types `hint` in a few of the states that play can reach.

use super::answers::Wrong;
use super::truth::Node;
use super::typist::{Typist, openings};
use super::{Specimen, Truth};

const SAMPLES: usize = 3;

pub(super) fn wrong_hints(specimen: &Specimen, truth: &Truth) -> Wrong {
    let mut games = openings(specimen).into_iter().flatten().filter_map(|(_, begun)| begun.ok());
    let Some((game, _)) = games.next().filter(|_| specimen.tables().has_win()) else {
        return Wrong::new();
    };
    let mut typist = Typist::new(game, &truth.identity);
    // A hint is not told what the player has seen of the dice.
    let is_fair = |node: &&Node| node.state.ending().is_none() && node.pins.is_empty();
    let nodes: Vec<_> = truth.graph.nodes.iter().filter(is_fair).collect();
    let sampled = nodes.iter().rev().step_by(nodes.len().div_ceil(SAMPLES).max(1));
    let judge = |node: &&Node| {
        typist.stand_at(&node.state);
        // The first is only a nudge.
        let text = typist.peek(&["hint", "hint"])?.text;
        let hint = text.lines().next()?;
        let question = mistake(&mut typist, truth, node, hint)?;
        Some((question, format!("after {:?}: {hint}", node.route)))
    };
    sampled.filter_map(judge).collect()
}

fn mistake(typist: &mut Typist<'_>, truth: &Truth, at: &Node, hint: &str) -> Option<&'static str> {
    if hint.contains("can no longer be won") {
        return at.has_hope.then_some("a game that can be won");
    }
    let command = advised(hint)?;
    if !at.has_hope {
        return Some("a game that is lost");
    }
    let helps = typist.outcomes(command, &at.pins)?.iter().any(|outcome| match &outcome.state {
        None => !outcome.draws.is_empty(),
        Some(_) if let Some(ending) = &outcome.frame.ending => {
            ending.outcome == crate::Outcome::Win
        }
        Some(state) => truth.nodes_of(state).any(|node| node.has_hope),
    });
    (!helps).then_some("the next step")
}

fn advised(hint: &str) -> Option<&str> {
    let between = |before, after| Some(hint.strip_prefix(before)?.rsplit_once(after)?.0);
    hint.strip_prefix("Try: ")
        .or_else(|| between("Your best choice is \"", "\". With best play"))
        .or_else(|| between("\"", "\" can lead to a win"))
}
