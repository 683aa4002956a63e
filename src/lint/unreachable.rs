//! Rooms, scenes and endings that nothing leads to, whatever the conditions on the way.

use fixedbitset::FixedBitSet;

use super::control_flow::{self, ControlFlowGraph, Spot};
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::{Effect, Stop, Term, Written, each_effect};
use crate::pack::{Pack, Reaction, Rule};
use crate::script::Block;
use crate::value::{Base, HashSet, Span, TermId, Thing, Value};
use crate::words::Blank;

/// The graph, the spots that are reachable from the start, and whether the rooms are only a map.
fn reached(pack: &Pack, written: &Written) -> (ControlFlowGraph, FixedBitSet, bool) {
    let graph = graph_of(pack, written);
    let mut seen = graph.empty_set();
    graph.mark_reachable(Spot::Start, &mut seen);
    // A game of scenes may use its rooms only as a map, which the player never walks.
    let is_walked = pack.all_rooms().any(|room| graph.is_in(&seen, Spot::Room(room)));
    let holds_rooms = || pack.stats.iter().any(|stat| pack.slots[stat.slot].of.base == Base::Room);
    let only_a_map = !is_walked && holds_rooms();
    (graph, seen, only_a_map)
}

/// The key of each room, scene and ending that nothing leads to, whether or not it is warned of.
#[cfg_attr(not(feature = "page"), expect(dead_code))]
pub(crate) fn cut_off(pack: &Pack, written: &Written) -> HashSet<Span> {
    let (graph, seen, only_a_map) = reached(pack, written);
    let spots = graph.components_outside(&seen).into_iter().flatten();
    let spots = spots.filter(|spot| !(only_a_map && matches!(spot, Spot::Room(_))));
    spots.filter_map(|spot| Some(spot.entry(pack)?.1.span)).collect()
}

pub(super) fn find(pack: &Pack, written: &Written, found: &mut Vec<Diagnostic>) {
    let (graph, mut seen, only_a_map) = reached(pack, written);
    // One missing way in is one warning, however much lies behind it.
    for component in graph.components_outside(&seen) {
        let Some(&(head, noun, key)) = control_flow::entries(pack, &component).first() else {
            continue;
        };
        if graph.is_in(&seen, head) || only_a_map && matches!(head, Spot::Room(_)) {
            continue;
        }
        let id = &key.id;
        let (code, mut help) = match head {
            Spot::Room(_) => (
                Code::UnreachableRoom,
                format!(
                    "give another room an exit to it, as in `exits.north = \"{id}\"`, or write `goto {id}` in a `do`"
                ),
            ),
            Spot::Scene(_) => (
                Code::UnreachableScene,
                format!("write `goto {id}` in a `do`, or remove the scene"),
            ),
            _ => (
                Code::UnreachableEnding,
                format!("write `end {id}` in a `do`, or give it a `when` that can hold"),
            ),
        };
        let behind = control_flow::entries(pack, &graph.mark_reachable(head, &mut seen)[1..]);
        if !behind.is_empty() {
            help = format!("{help}. This also cuts off {}", control_flow::names(&behind));
        }
        let message = format!("nothing leads to the {noun} `{id}`");
        found.push(Diagnostic::new(code, key.span, message, help));
    }
}

fn graph_of(pack: &Pack, written: &Written) -> ControlFlowGraph {
    let mut graph = ControlFlowGraph::new(pack);
    let mut follow = |from: Spot, block: &Block| {
        each_effect(written.block(block), &mut |effect, _| {
            if let Effect::Stop(Stop::Room(room)) = *effect {
                destinations(pack, written, room, &mut |to| graph.add_edge(from, to));
            } else if let Some(to) = Spot::target_of(pack, written, effect) {
                graph.add_edge(from, to);
            }
        });
    };
    follow(Spot::Start, &pack.header.opening);
    // Items move, so their rules count wherever they start.
    let of_items = pack.all_items().flat_map(|item| rules_of(&pack.things[item].reactions));
    let of_kinds = pack.kinds.iter().flat_map(|kind| rules_of(&kind.reactions));
    let of_verbs = pack.verbs.iter().flat_map(|verb| &verb.default);
    for rule in of_items.chain(of_kinds).chain(of_verbs).chain(pack.each_turn.iter().flatten()) {
        follow(Spot::Start, &rule.body);
    }
    for id in pack.all_rooms() {
        let room = pack.room(id);
        let of_exits = room.exits.iter().filter_map(|exit| exit.rule.as_deref());
        for rule in rules_of(&pack.things[id].reactions).chain(room.arrival_rules()).chain(of_exits)
        {
            follow(Spot::Room(id), &rule.body);
        }
    }
    for (id, scene) in pack.scenes.entries() {
        for rule in scene.rules() {
            follow(Spot::Scene(id), &rule.body);
        }
    }
    for (id, script) in pack.scripts.entries() {
        follow(Spot::Script(id), &script.body);
    }
    for (id, table) in pack.tables.entries() {
        table.rows.iter().for_each(|row| follow(Spot::Table(id), &row.rule.body));
    }
    // A computed `goto` can lead to a room that the player types, that the pack uses as a value, or
    // that an item starts in.
    let typed = pack.verbs.iter().any(|verb| !verb.is_built_in() && verb.takes(Blank::Room));
    for id in pack.all_rooms() {
        for to in pack.room(id).exits.iter().filter_map(|exit| exit.to) {
            graph.add_edge(Spot::Room(id), Spot::Room(to));
        }
        if typed || pack.things[id].named {
            graph.add_edge(Spot::SomeRoom, Spot::Room(id));
        }
    }
    let places = pack.all_items().map(|item| pack.start_of(item));
    for room in places.filter(|&place| pack.is_room(place)) {
        graph.add_edge(Spot::SomeRoom, Spot::Room(room));
    }
    for (id, scene) in pack.scenes.entries() {
        scene.resume.inspect(|&resume| graph.add_edge(Spot::Scene(id), Spot::Scene(resume)));
    }
    for (id, ending) in pack.endings.entries() {
        if ending.when.as_ref().is_some_and(|(when, _)| when.constant() != Some(Value::FALSE)) {
            graph.add_edge(Spot::Start, Spot::Ending(id));
        }
    }
    graph
}

fn rules_of(reactions: &[Reaction]) -> impl Iterator<Item = &Rule> {
    reactions.iter().flat_map(|reaction| &reaction.rules)
}

/// Visits each room that the expression after a `goto` can be.
fn destinations(pack: &Pack, written: &Written, mut room: TermId, visit: &mut impl FnMut(Spot)) {
    // A loop, because a chain of `else if` can be thousands long.
    while let Term::Select([_, yes, no]) = written.terms[room] {
        destinations(pack, written, yes, visit);
        room = no;
    }
    match written.terms.value(room).map(Thing::from_value) {
        Some(room) if pack.is_room(room) => visit(Spot::Room(room)),
        Some(_) => {}
        None => visit(Spot::SomeRoom),
    }
}
