//! Types `hint` in a few of the states that play can reach.

use super::answers::Wrong;
use super::truth::Node;
use super::typist::{Typist, openings};
use super::{Specimen, Truth};
use crate::game::State;
use crate::pack::Pack;
use crate::value::{Type, Value};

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
        let hint = hint_at(&mut typist, &node.state)?;
        let pack = specimen.tables();
        if pack.has_secrets() {
            let other = hint_at(&mut typist, &with_other_secrets(pack, &node.state))?;
            if other != hint {
                return Some(("a secret", format!("after {:?}: {hint}, or {other}", node.route)));
            }
            // Without the secrets, no more than a step that is sure to help is promised.
            hint.strip_prefix("Try: ")?;
            typist.stand_at(&node.state);
        }
        let question = mistake(&mut typist, truth, node, &hint)?;
        Some((question, format!("after {:?}: {hint}", node.route)))
    };
    sampled.filter_map(judge).collect()
}

fn hint_at(typist: &mut Typist<'_>, state: &State) -> Option<String> {
    typist.stand_at(state);
    // The first is only a nudge.
    Some(typist.peek(&["hint", "hint"])?.text.lines().next()?.to_owned())
}

/// The generator's secrets are conditions and numbers with bounds.
fn with_other_secrets(pack: &Pack, state: &State) -> State {
    let mut other = state.clone();
    for (slot, info) in pack.slots.entries().filter(|(_, info)| info.secret) {
        let [low, high] = if info.of == Type::CONDITION {
            [Value::FALSE, Value::TRUE]
        } else {
            [info.min, info.max]
        };
        other.overwrite(slot, if state.get(slot) == low { high } else { low });
    }
    other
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
