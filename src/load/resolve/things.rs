//! Items and rooms.

use super::globals::{Global, Globals};
use super::kinds::Kinds;
use super::reporter::Reporter;
use super::slots::{add_slot, has_room_for};
use crate::load::toml::node::{Field, Node};
use crate::pack::{Flag, Identity, Item, Key, Meaning, Pack, Room};
use crate::value::{KindId, Thing, Type, Value};

/// The entry of each item and then each room, in order.
pub(crate) type Things<'a> = Vec<(Thing, &'a Field<'a>)>;

/// Numbers the items and then the rooms, and lays out the slots that all of them have.
pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    kinds: &Kinds<'_>,
    pack: &mut Pack,
    globals: &mut Globals<'a>,
    report: &mut Reporter,
) -> Things<'a> {
    let mut entries = Vec::new();
    for section in root.fields() {
        if let Some(&kind) = kinds.ids.get(&*section.key) {
            entries.extend(section.node.fields().iter().map(|entry| (kind, entry)));
        }
    }
    entries.sort_by_key(|&(kind, entry)| (kind == KindId::ROOMS, entry.span));
    pack.layout.items = entries.partition_point(|&(kind, _)| kind != KindId::ROOMS);
    if !has_room_for(pack, entries.len() + pack.layout.items * Flag::ALL.len(), report) {
        entries.clear();
        pack.layout.items = 0;
    }
    for id in ["nothing", "player"] {
        pack.things
            .push(Identity { key: Key { id: id.into(), ..Key::default() }, ..Identity::default() });
    }
    let mut things = Vec::with_capacity(entries.len());
    for (kind, entry) in entries {
        let identity = Identity { key: report.key(entry), kind, ..Identity::default() };
        let thing = pack.things.push(identity);
        globals.declare(entry, Global::Thing(thing), report);
        things.push((thing, entry));
        pack.kinds[kind].members.push(thing);
        if kind == KindId::ROOMS {
            pack.rooms.push(Room::default());
        } else {
            pack.items.push(Item::default());
        }
    }
    let (items, rooms) = (pack.all_items(), pack.all_rooms());
    pack.kinds[KindId::ITEMS].members = items.clone().collect();
    for of in [Type::NUMBER, Type::ROOM, Type::NUMBER, Type::NUMBER, Type::ITEM] {
        add_slot(pack, Meaning::Engine, of, Value::ZERO);
    }
    for item in items.clone() {
        add_slot(pack, Meaning::Place(item), Type::PLACE, Thing::NOTHING.value());
    }
    let flags = Flag::ALL
        .into_iter()
        .flat_map(|flag| items.clone().map(move |item| Meaning::Flag(flag, item)));
    for meaning in flags.chain(rooms.map(Meaning::Visited)) {
        add_slot(pack, meaning, Type::CONDITION, Value::FALSE);
    }
    things
}
