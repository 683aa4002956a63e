//! Items and rooms: their names, starting places and the starting values of their properties.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::resolve::lookup::Wanted;
use crate::load::resolve::properties::property_of;
use crate::load::resolve::types::declared_type;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Flag, Item, Layout, Meaning, Property, SlotInfo};
use crate::value::Id;
use crate::value::Thing;
use crate::words::split;

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    let mut declarations: Vec<Vec<(&str, SlotInfo)>> =
        compiler.pack.kinds.iter().map(|_| Vec::new()).collect();
    // Backwards, so that a shared property's default is that of the first kind to declare it.
    for kind in compiler.pack.kinds.ids().rev() {
        for field in compiler.names.kinds.properties_of(kind) {
            let (id, of) = (
                property_of(&compiler.names.properties, compiler.pack, kind, &field.key),
                declared_type(&field.node, &compiler.names.kinds, compiler.report),
            );
            let info = compiler.declaration(&field.node, Meaning::Engine, of);
            if let Property::Declared { default, .. } = &mut compiler.pack.properties[id] {
                *default = info.start;
            }
            declarations[kind.index()].push((&field.key, info));
        }
    }
    for &(thing, entry) in &compiler.names.things {
        name(compiler, thing, entry);
        let (kind, first) =
            (compiler.pack.things[thing].kind, compiler.pack.things[thing].properties);
        for (offset, (key, declared)) in declarations[kind.index()].iter().enumerate() {
            let start = entry
                .node
                .get(key)
                .map_or(declared.start, |value| compiler.bounded(value, declared));
            let info = &mut compiler.pack.slots[first.plus(offset)];
            *info = SlotInfo { meaning: info.meaning.clone(), start, ..*declared };
        }
        if compiler.pack.is_item(thing) {
            item(compiler, thing, entry);
        } else {
            let maze = compiler.inherited(thing, entry, "maze").and_then(Node::as_bool);
            compiler.pack.room_mut(thing).maze = maze == Some(true);
        }
    }
}

fn name<'a>(compiler: &mut Compiler<'a>, thing: Thing, entry: &'a Field<'a>) {
    let from_id = || {
        let mut name = entry.key.replace('_', " ");
        if compiler.pack.is_room(thing) {
            let starts: Vec<_> =
                std::iter::once(0).chain(name.match_indices(' ').map(|(at, _)| at + 1)).collect();
            starts.into_iter().rev().for_each(|at| crate::words::markup::capitalise(&mut name, at));
        }
        name
    };
    let written = entry.node.get("name");
    let changing = written.and_then(|name| compiler.plain_and_all_words(name));
    let name = match &changing {
        Some((plain, _)) if !plain.is_empty() => plain.clone(),
        None if written.is_some() => compiler.report.words(written).unwrap_or_default(),
        _ => from_id(),
    };
    let plural_name = compiler.report.words(compiler.inherited(thing, entry, "plural_name"));
    let aliases = compiler.report.word_list(entry.node.get("aliases"));
    let [article, definite] = ["article", "definite"]
        .map(|key| compiler.report.words(compiler.inherited(thing, entry, key)));
    let guessed =
        || article.as_deref() != Some("") && compiler.pack.language.is_plural(&split(&name));
    let plural =
        compiler.inherited(thing, entry, "plural").and_then(Node::as_bool).unwrap_or_else(guessed);
    let identity = &mut compiler.pack.things[thing];
    (identity.name, identity.aliases, identity.plural) = (name, aliases, plural);
    (identity.article, identity.definite) = (article, definite);
    (identity.plural_name, identity.name_words) = (plural_name, changing.unwrap_or_default().1);
}

fn item<'a>(compiler: &mut Compiler<'a>, thing: Thing, entry: &'a Field<'a>) {
    let keys =
        ["fixed", "scenery", "wearable", "container", "surface", "light", "worn", "open", "locked"];
    let [fixed, scenery, wearable, container, surface, light, worn, open, locked] =
        keys.map(|key| compiler.inherited(thing, entry, key).and_then(Node::as_bool));
    let is = |flag: Option<bool>| flag == Some(true);
    let written_key = compiler.inherited(thing, entry, "key");
    let key = written_key.and_then(|key| compiler.lookup().thing(key, Wanted::Item));
    if let Some(key) = key {
        compiler.mention(key);
    }
    let at = compiler.inherited(thing, entry, "at");
    let place = at
        .and_then(|at| compiler.lookup().thing(at, Wanted::Place))
        .or((is(worn) && at.is_none()).then_some(Thing::PLAYER));
    let locked = locked.unwrap_or(key.is_some() && !is(open));
    let conflict = match () {
        () if is(worn) && place.is_some_and(|place| place != Thing::PLAYER) => Some((
            "worn",
            "only what the player has can be worn",
            "write `at = \"player\"`, or `wearable = true` in place of `worn`",
        )),
        () if locked && is(open) => {
            Some(("open", "this cannot start both open and locked", "remove `open` or `locked`"))
        }
        () => None,
    };
    if let Some((key, message, help)) = conflict {
        compiler.report.error(
            Code::ConflictingKeys,
            entry.node.field(key).unwrap_or(entry).span,
            message,
            help,
        );
    }
    compiler.pack.items[thing.item_index()] = Item {
        fixed: is(fixed) || is(scenery),
        scenery: is(scenery),
        wearable: is(wearable) || is(worn),
        container: is(container),
        surface: is(surface),
        openable: open.is_some() || written_key.is_some() || locked,
        key,
        ..Item::default()
    };
    let (layout, slots) = (compiler.pack.layout, &mut compiler.pack.slots);
    slots[Layout::place(thing)].start = place.unwrap_or_default().value();
    for (flag, start) in Flag::ALL.into_iter().zip([is(open), locked, is(worn), is(light)]) {
        slots[layout.flag(flag, thing)].start = start.into();
    }
}
