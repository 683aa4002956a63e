//! The keys that fit an item into the world: `part_of`, a list as `at`, `capacity`, `transparent`,
//! `enterable`, `vehicle`, `on` and `in_dark`.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::resolve::lookup::Wanted;
use crate::load::resolve::slots::add_slot;
use crate::load::toml::node::{Data, Field, Node};
use crate::pack::{Layout, Meaning, SeatSlots};
use crate::value::{OrderedSet, Thing, Type, Value, limits};

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(item, entry) in &compiler.names.things[..compiler.pack.layout.items] {
        flags(compiler, item, entry);
        part(compiler, item, entry);
        backdrop(compiler, item, entry);
    }
    let pack = &mut *compiler.pack;
    if !pack.rarities.enterables.is_empty() {
        let [within, posture] =
            [Type::ITEM, Type::NUMBER].map(|of| add_slot(pack, Meaning::Seat, of, Value::ZERO));
        pack.seat = Some(SeatSlots { within, posture });
    }
}

fn flags<'a>(compiler: &mut Compiler<'a>, item: Thing, entry: &'a Field<'a>) {
    let [transparent, enterable, vehicle, in_dark, on, fixed, container] =
        ["transparent", "enterable", "vehicle", "in_dark", "on", "fixed", "container"]
            .map(|key| compiler.inherited(item, entry, key).and_then(Node::as_bool));
    let capacity = compiler.inherited(item, entry, "capacity");
    let capacity = compiler.report.count(capacity, "capacity", 0..=limits::CAPACITY);
    let pack = &mut *compiler.pack;
    let switch = on.map(|on| add_slot(pack, Meaning::On(item), Type::CONDITION, on.into()));
    let facts = &mut pack.items[item.item_index()];
    (facts.transparent, facts.in_dark) = (transparent == Some(true), in_dark == Some(true));
    (facts.switch, facts.capacity) = (switch, capacity);
    facts.vehicle = vehicle == Some(true);
    facts.enterable = facts.vehicle || enterable == Some(true);
    facts.fixed |= facts.enterable && fixed.is_none();
    facts.container |= facts.vehicle && !facts.surface && container.is_none();
    let rarities = &mut pack.rarities;
    rarities.enterables.extend(facts.enterable.then_some(item));
    rarities.has_in_dark |= facts.in_dark;
    rarities.has_transparent |= facts.transparent;
    rarities.has_switches |= switch.is_some();
}

fn part<'a>(compiler: &mut Compiler<'a>, item: Thing, entry: &'a Field<'a>) {
    let written = compiler.inherited(item, entry, "part_of");
    let Some(whole) = written.and_then(|it| compiler.lookup().thing(it, Wanted::Item)) else {
        return;
    };
    let pack = &mut *compiler.pack;
    pack.slots[Layout::place(item)].start = whole.value();
    pack.items[whole.item_index()].has_parts = true;
    let facts = &mut pack.items[item.item_index()];
    (facts.whole, facts.fixed) = (whole, true);
}

fn backdrop<'a>(compiler: &mut Compiler<'a>, item: Thing, entry: &'a Field<'a>) {
    let at = compiler.inherited(item, entry, "at");
    let Some(Node { data: Data::Array(written), span }) = at else { return };
    if written.is_empty() {
        let help = "name the rooms that it is in, or leave `at` out";
        compiler.report.error(Code::WrongValue, *span, "this list of rooms is empty", help);
    }
    let rooms = written.iter().filter_map(|room| compiler.lookup().thing(room, Wanted::Room));
    let (rooms, pack): (OrderedSet<_>, _) = (rooms.collect(), &mut *compiler.pack);
    pack.slots[Layout::place(item)].start = rooms.first().copied().unwrap_or_default().value();
    let facts = &mut pack.items[item.item_index()];
    (facts.backdrop, facts.scenery, facts.fixed) = (true, true, true);
    for room in rooms {
        pack.room_mut(room).shared.push(item);
    }
}
