//! Scenes and rooms that hand over to each other for ever, whatever their conditions.

use super::control_flow::{self, ControlFlowGraph, Spot};
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::{Effect, Stop, Target, Written, each_effect};
use crate::pack::{Outcome, Pack, Rule};
use crate::value::Span;

pub(super) fn find(pack: &Pack, written: &Written, found: &mut Vec<Diagnostic>) {
    let (graph, can_wait) = arrival_graph(pack, written);
    for component in graph.components_outside(&can_wait) {
        let members = control_flow::entries(pack, &component);
        let Some(&(first, noun, key)) = members.first() else { continue };
        let message = match members.len() {
            1 if component.len() == 1 && !graph.has_edge(first, first) => continue,
            1 => format!("the {noun} `{}` leads to itself without ever waiting", key.id),
            _ => {
                format!("{} lead to each other without ever waiting", control_flow::names(&members))
            }
        };
        let help =
            "the player never gets a turn. Move a `goto` into a choice, or put it inside an `if`";
        let warning = Diagnostic::new(Code::NeverWaits, key.span, message, help);
        let others = members.iter().skip(1).take(3);
        found.push(others.fold(warning, |all, (.., key)| all.also(key.span, "part of the circle")));
    }
}

/// The reversed graph of what arriving somewhere runs, and the spots from which the game may go on
/// to wait for the player or to end. An edge to `Spot::Start` stands for either.
fn arrival_graph(pack: &Pack, written: &Written) -> (ControlFlowGraph, fixedbitset::FixedBitSet) {
    // A losing ending is tested at every `goto`, so a circle that changes anything may meet one.
    let may_lose = pack.watched_endings.iter().any(|&id| pack.endings[id].outcome == Outcome::Lose);
    let mut graph = ControlFlowGraph::new(pack);
    let goes_on = |block: &[(Effect, Span)]| !block.iter().any(|(it, _)| written.always_stops(it));
    let mut follow = |from: Spot, block: &[(Effect, Span)], mut may_wait: bool| {
        each_effect(
            block,
            &mut |effect, _| match (effect, Spot::target_of(pack, written, effect)) {
                (Effect::Stop(Stop::Leave | Stop::Refuse), _)
                | (_, Some(Spot::Ending(_) | Spot::SomeRoom)) => may_wait = true,
                (_, Some(to)) => graph.add_edge(from, to),
                (Effect::Set(Target::Slot(_) | Target::Property(..), _), None) => {
                    may_wait |= may_lose;
                }
                // A `try` may lead anywhere, and as written it looks like any other `Evaluate`.
                (Effect::Evaluate(_), None) => may_wait |= pack.has_try,
                (_, None) => {}
            },
        );
        if may_wait {
            graph.add_edge(from, Spot::Start);
        }
    };
    for (id, scene) in pack.scenes.entries() {
        let entry = written.block(&scene.entry.body);
        // A losing ending may also test how often the scene was entered.
        follow(Spot::Scene(id), entry, goes_on(entry) || may_lose && !scene.counting.is_empty());
    }
    for id in pack.all_rooms() {
        let enter = || pack.room(id).arrival_rules();
        let is_certain = |rule: &Rule| rule.condition.is_none() && rule.spent.is_none();
        // Arriving changes `here`, which a losing ending may test.
        follow(Spot::Room(id), &[], may_lose || !enter().any(is_certain));
        for rule in enter() {
            let body = written.block(&rule.body);
            follow(Spot::Room(id), body, goes_on(body));
        }
    }
    for (id, script) in pack.scripts.entries() {
        follow(Spot::Script(id), written.block(&script.body), false);
    }
    for (id, table) in pack.tables.entries() {
        table
            .rows
            .iter()
            .for_each(|row| follow(Spot::Table(id), written.block(&row.rule.body), false));
    }
    graph.reverse();
    let mut can_wait = graph.empty_set();
    graph.mark_reachable(Spot::Start, &mut can_wait);
    (graph, can_wait)
}
