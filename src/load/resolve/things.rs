//! Items and rooms.

use super::globals::{Global, Globals};
use super::kinds::Kinds;
use super::reporter::Reporter;
use super::slots::{add_slot, has_room_for};
use crate::load::toml::node::{Field, Node};
use crate::pack::{Flag, Identity, Item, Key, Meaning, Pack, Room};
use crate::value::{HashSet, KindId, Thing, Type, Value, limits};

/// The entry of each item and then each room, in order. Copies share theirs.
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
    let mut entries: Vec<_> =
        entries.into_iter().map(|(kind, it)| (kind, it, copies(kinds, kind, it, report))).collect();
    let count =
        |entries: &[(KindId, &Field<'_>, u32)]| entries.iter().map(|it| it.2 as usize).sum();
    pack.layout.items = count(&entries[..entries.partition_point(|it| it.0 != KindId::ROOMS)]);
    if !has_room_for(pack, count(&entries) + pack.layout.items * Flag::ALL.len(), report) {
        entries.clear();
        pack.layout.items = 0;
    }
    for id in ["nothing", "player"] {
        pack.things
            .push(Identity { key: Key { id: id.into(), ..Key::default() }, ..Identity::default() });
    }
    let mut things = Vec::with_capacity(entries.len());
    let mut ids = HashSet::new();
    if entries.iter().any(|&(.., copies)| copies > 1) {
        ids.extend(entries.iter().map(|(_, entry, _)| entry.key.to_string()));
    }
    for (kind, entry, count) in entries {
        let first = pack.things.next_id();
        globals.declare(entry, Global::Thing(first), report);
        for number in 1..=count {
            let key = report.key(entry);
            let key = if number == 1 { key } else { key_of_copy(&key, number, &mut ids) };
            let copies = (count > 1).then_some((first, count));
            let thing = pack.things.push(Identity { key, copies, kind, ..Identity::default() });
            things.push((thing, entry));
            pack.kinds[kind].members.push(thing);
            if kind == KindId::ROOMS {
                pack.rooms.push(Room::default());
            } else {
                pack.items.push(Item::default());
            }
        }
    }
    let (items, rooms) = (pack.all_items(), pack.all_rooms());
    pack.kinds[KindId::ITEMS].members = items.clone().collect();
    // `Slot::SCENE`, `HERE`, `ENDING`, `TURNS` and `EQUIPPED`, in that order.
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

/// How many things an entry stands for.
fn copies(kinds: &Kinds<'_>, kind: KindId, entry: &Field<'_>, report: &mut Reporter) -> u32 {
    let written =
        entry.node.get("copies").filter(|_| kind != KindId::ROOMS && !kinds.hides(kind, "copies"));
    report.count(written, "copies", 1..=limits::COPIES).unwrap_or(1)
}

/// Saves know the second coin as `coin_2`, or as `coin__2` if the pack has such a thing already.
fn key_of_copy(key: &Key, number: u32, ids: &mut HashSet<String>) -> Key {
    let mut gap = "_".to_owned();
    while !ids.insert(format!("{}{gap}{number}", key.id)) {
        gap.push('_');
    }
    let numbered = |id: &String| format!("{id}{gap}{number}");
    Key { id: numbered(&key.id), was: key.was.iter().map(numbered).collect(), ..key.clone() }
}
