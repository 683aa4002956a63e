//! Reports the keys of items that contradict each other, or that can have no effect.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::format::keys::{ITEM, ROOM};
use crate::load::toml::node::{Field, Node};
use crate::pack::{Flag, Lock, Pack, Property};
use crate::value::{HashMap, KindId, Span, Thing};

pub(super) fn check(header: Option<&Field<'_>>, compiler: &mut Compiler<'_>) {
    let has_dark = compiler.pack.rooms.iter().any(|room| room.dark.is_some());
    let loads = starting_loads(compiler.pack);
    for &(item, entry) in &compiler.names.things[..compiler.pack.layout.items] {
        let at = |key| entry.node.field(key).map_or(entry.span, |field| field.span);
        if let Some((key, message, help)) = conflict(compiler, item, entry) {
            compiler.report.error(Code::ConflictingKeys, at(key), message, help);
        }
        if compiler.pack.item(item).in_dark && !has_dark {
            let help = "give a room `dark = true`, or remove this";
            compiler.report.error(Code::Unused, at("in_dark"), "no room is ever dark", help);
        }
        check_load(compiler, &loads, item, at("capacity"));
    }
    if let Some(carry) = header.and_then(|header| header.node.field("carry")) {
        check_load(compiler, &loads, Thing::PLAYER, carry.span);
    }
    check_exits(compiler);
    check_kinds(compiler);
}

const NO_ONE_COPY: &str = "that must be one particular thing: give it an entry without `copies`";

/// The key to point at, what is wrong, and what to do.
fn conflict<'a>(
    compiler: &Compiler<'a>,
    item: Thing,
    entry: &'a Field<'a>,
) -> Option<(&'static str, &'static str, &'static str)> {
    let (pack, facts) = (&*compiler.pack, compiler.pack.item(item));
    let is_copy = |thing: Thing| pack.things[thing].copies.is_some();
    let is =
        |key, value| compiler.inherited(item, entry, key).and_then(Node::as_bool) == Some(value);
    let is_part = facts.whole != Thing::NOTHING;
    let all = [
        (
            is_part && entry.node.get("at").is_some(),
            "at",
            "a part is wherever its whole is",
            "remove `at`",
        ),
        (
            is_part && (is("fixed", false) || is("worn", true) || facts.vehicle),
            "part_of",
            "a part cannot be taken, worn or driven off",
            "write `at` in place of `part_of`, if it comes away",
        ),
        (
            facts.backdrop
                && (is("fixed", false) || is("worn", true) || facts.enterable || facts.door),
            "at",
            "only scenery can be in several rooms",
            "name one room. What is taken, entered or gone through needs an entry for each",
        ),
        (
            facts.capacity.is_some() && !(facts.container || facts.surface),
            "capacity",
            "nothing can be put in or on this",
            "add `container = true` or `surface = true`",
        ),
        (
            facts.vehicle && is("enterable", false),
            "enterable",
            "a vehicle is always enterable",
            "remove `enterable` or `vehicle`",
        ),
        (
            is_copy(pack.start_of(item)),
            if is_part { "part_of" } else { "at" },
            "this names several copies",
            NO_ONE_COPY,
        ),
        (facts.key.is_some_and(is_copy), "key", "this names several copies", NO_ONE_COPY),
    ];
    all.into_iter().find(|it| it.0).map(|(_, key, message, help)| (key, message, help))
}

/// How many things that count against a limit start in each place.
fn starting_loads(pack: &Pack) -> HashMap<Thing, u32> {
    let mut loads = HashMap::new();
    let is_worn = |item| pack.slots[pack.layout.flag(Flag::Worn, item)].start.is_true();
    for item in pack.all_items().filter(|&item| !pack.item(item).fixed && !is_worn(item)) {
        *loads.entry(pack.start_of(item)).or_default() += 1;
    }
    loads
}

fn check_load(compiler: &mut Compiler<'_>, loads: &HashMap<Thing, u32>, holder: Thing, at: Span) {
    let both = compiler.pack.limit_of(holder).zip(loads.get(&holder));
    if let Some((limit, load)) = both.filter(|(limit, load)| *load > limit) {
        let id = compiler.pack.id_of(holder);
        let message = format!("`{id}` starts with {load}, but has room for {limit}");
        let help = "raise the limit, or start some things elsewhere: what is taken out could not be put back";
        compiler.report.error(Code::Overfull, at, message, help);
    }
}

fn check_exits(compiler: &mut Compiler<'_>) {
    let pack = &*compiler.pack;
    for exit in pack.rooms.iter().flat_map(|room| &room.exits) {
        if let Some(Lock::Door(item) | Lock::Key { key: item, .. }) = exit.lock
            && pack.things[item].copies.is_some()
        {
            let message = format!("this exit's `{}` has several copies", pack.id_of(item));
            compiler.report.error(Code::ConflictingKeys, exit.span, message, NO_ONE_COPY);
        }
    }
}

/// Under `[kinds]`, `enterable = true` declares a property. If no code uses that, the key was meant.
fn check_kinds(compiler: &mut Compiler<'_>) {
    for (id, property) in compiler.pack.properties.entries() {
        let Property::Declared { key, offsets, .. } = property else { continue };
        let (group, noun) =
            if offsets[KindId::ROOMS].is_some() { (&ROOM, "room") } else { (&ITEM, "item") };
        if group.key(&key.id).is_some_and(|it| it.newer) && !compiler.uses.properties.contains(&id)
        {
            let message =
                format!("under `[kinds]`, `{}` declares a property, which is never used", key.id);
            let help =
                format!("for the built-in `{}`, remove this and write it on each {noun}", key.id);
            compiler.report.error(Code::Unused, key.span, message, help);
        }
    }
}
