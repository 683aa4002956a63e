//! Rooms, scenes and endings that nothing leads to, whatever the conditions on the way.

use fixedbitset::FixedBitSet;

use super::flow::{self, Flow, Spot};
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::visit;
use crate::pack::{Pack, Reaction, Rule};
use crate::script::{Block, Expr, Statement};
use crate::value::{Base, HashSet, Span, Thing, Value};
use crate::words::Blank;

/// All the ways, the spots that they lead to from the start, and whether the rooms are only a map.
fn reached(pack: &Pack) -> (Flow, FixedBitSet, bool) {
    let flow = ways(pack);
    let mut seen = flow.nothing_seen();
    flow.flood(Spot::Start, &mut seen);
    // A game of scenes may use its rooms only as a map, which the player never walks.
    let is_walked = pack.all_rooms().any(|room| flow.is_in(&seen, Spot::Room(room)));
    let holds_rooms = || pack.stats.iter().any(|stat| pack.slots[stat.slot].of.base == Base::Room);
    let only_a_map = !is_walked && holds_rooms();
    (flow, seen, only_a_map)
}

/// The key of each room, scene and ending that nothing leads to, whether or not it is warned of.
pub(crate) fn cut_off(pack: &Pack) -> HashSet<Span> {
    let (flow, seen, only_a_map) = reached(pack);
    let spots = flow.groups_outside(&seen).into_iter().flatten();
    let spots = spots.filter(|spot| !(only_a_map && matches!(spot, Spot::Room(_))));
    spots.filter_map(|spot| Some(spot.entry(pack)?.1.span)).collect()
}

pub(super) fn find(pack: &Pack, found: &mut Vec<Diagnostic>) {
    let (flow, mut seen, only_a_map) = reached(pack);
    // One missing way in is one warning, however much lies behind it.
    for group in flow.groups_outside(&seen) {
        let Some(&(head, noun, key)) = flow::entries(pack, &group).first() else { continue };
        if flow.is_in(&seen, head) || only_a_map && matches!(head, Spot::Room(_)) {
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
        let behind = flow::entries(pack, &flow.flood(head, &mut seen)[1..]);
        if !behind.is_empty() {
            help = format!("{help}. This also cuts off {}", flow::names(&behind));
        }
        let message = format!("nothing leads to the {noun} `{id}`");
        found.push(Diagnostic::new(code, key.span, message, help));
    }
}

fn ways(pack: &Pack) -> Flow {
    let mut flow = Flow::new(pack);
    let mut follow = |from: Spot, block: &Block| {
        visit::statements_in(block, &mut |statement, _| match statement {
            Statement::GotoRoom(room) => destinations(pack, room, &mut |to| flow.link(from, to)),
            other => Spot::after(pack, other).into_iter().for_each(|to| flow.link(from, to)),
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
        for rule in rules_of(&pack.things[id].reactions).chain(&room.enter).chain(of_exits) {
            follow(Spot::Room(id), &rule.body);
        }
    }
    for (id, scene) in pack.scenes.entries() {
        let of_choices = scene.choices.iter().map(|choice| &choice.rule);
        for rule in of_choices.chain(scene.ask.iter().map(|ask| &ask.rule)).chain([&scene.entry]) {
            follow(Spot::Scene(id), &rule.body);
        }
    }
    for (id, script) in pack.scripts.entries() {
        follow(Spot::Script(id), &script.body);
    }
    for (id, table) in pack.tables.entries() {
        table.rows.iter().for_each(|row| follow(Spot::Table(id), &row.rule.body));
    }
    let typed = pack.verbs.iter().any(|verb| !verb.is_built_in() && verb.takes(Blank::Room));
    for id in pack.all_rooms() {
        for to in pack.room(id).exits.iter().filter_map(|exit| exit.to) {
            flow.link(Spot::Room(id), Spot::Room(to));
        }
        if typed || pack.things[id].named {
            flow.link(Spot::SomeRoom, Spot::Room(id));
        }
    }
    let places = pack.all_items().map(|item| pack.start_of(item));
    for room in places.filter(|&place| pack.is_room(place)) {
        flow.link(Spot::SomeRoom, Spot::Room(room));
    }
    for (id, ending) in pack.endings.entries() {
        if ending.when.as_ref().is_some_and(|(when, _)| when.constant() != Some(Value::FALSE)) {
            flow.link(Spot::Start, Spot::Ending(id));
        }
    }
    flow
}

fn rules_of(reactions: &[Reaction]) -> impl Iterator<Item = &Rule> {
    reactions.iter().flat_map(|reaction| &reaction.rules)
}

/// Visits each room that the expression after a `goto` can be.
fn destinations(pack: &Pack, room: &Expr, visit: &mut impl FnMut(Spot)) {
    match room {
        Expr::Constant(value) if pack.is_room(Thing::from_value(*value)) => {
            visit(Spot::Room(Thing::from_value(*value)));
        }
        Expr::Constant(_) => {}
        Expr::Conditional(arms, otherwise) => {
            for value in arms.iter().map(|[_, value]| value).chain([&**otherwise]) {
                destinations(pack, value, visit);
            }
        }
        _ => visit(Spot::SomeRoom),
    }
}
