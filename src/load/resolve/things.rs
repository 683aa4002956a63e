//! Gives every entry its index, so that later passes can resolve names in any order.

use super::names::Global;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::compile::code::routines::Sort;
use crate::load::compile::compiler::Loader;
use crate::load::format::keys::ROOT;
use crate::load::toml::merge::defined_twice;
use crate::load::toml::node::Field;
use crate::pack::{
    Ending, Flag, Identity, Item, Key, Kind, Meaning, Outcome, PointKind, Room, Scene,
};
use crate::value::{KindId, Thing, Type, Value};

pub(crate) fn entries(loader: &mut Loader<'_>) {
    let root = loader.root;
    kinds(loader);
    things(loader);
    for entry in root.entries("formulas") {
        let formula = loader.routines.declare(Sort::Formula, entry);
        loader.declare_global(entry, Global::Formula(formula));
    }
    for (section, sort) in
        [("tables", Sort::Table), ("scripts", Sort::Script), ("text", Sort::Text)]
    {
        for entry in root.entries(section) {
            let routine = loader.routines.declare(sort, entry);
            let names = match sort {
                Sort::Table => &mut loader.names.tables,
                Sort::Script => &mut loader.names.scripts,
                _ => &mut loader.names.texts,
            };
            names.insert(&entry.key, routine);
        }
    }
    for entry in root.entries("scenes") {
        if let Some(&(Global::Thing(room), first)) = loader.names.globals.get(&*entry.key)
            && loader.pack.is_room(room)
        {
            let help = "`goto` could not tell them apart: rename the scene or the room".into();
            loader
                .problems
                .push(Diagnostic { help, ..defined_twice(&entry.key, entry.span, first) });
        }
        let scene = Scene { key: loader.key(entry), ..Scene::default() };
        loader.names.scenes.insert(&entry.key, loader.pack.scenes.push(scene));
    }
    for entry in root.entries("endings") {
        let outcome = match entry.node.get("outcome").and_then(|outcome| outcome.as_str()) {
            Some("win") => Outcome::Win,
            Some("lose") => Outcome::Lose,
            _ => Outcome::Neutral,
        };
        let point = loader
            .point(PointKind::Ending, &format!("endings.{}", entry.key), entry.span)
            .unwrap_or_default();
        let ending = Ending { key: loader.key(entry), outcome, text: None, when: None, point };
        loader.names.endings.insert(&entry.key, loader.pack.endings.push(ending));
    }
}

fn kinds(loader: &mut Loader<'_>) {
    for id in ["items", "rooms"] {
        let kind = Kind { key: Key { id: id.into(), ..Key::default() }, ..Kind::default() };
        loader.names.kinds.insert(id, loader.pack.kinds.push(kind));
    }
    for entry in loader.root.entries("kinds") {
        let key = loader.key(entry);
        if let Some(&builtin) = loader.names.kinds.get(&*entry.key) {
            loader.kinds.insert(builtin, entry);
        } else if ROOT.key(&entry.key).is_some() || entry.key == "carried" {
            let message = format!("`{}` is a reserved word, and cannot be a kind", entry.key);
            loader.error(
                Code::ReservedWord,
                entry.span,
                message,
                "a kind gets a section of its own, so choose another name",
            );
        } else {
            let kind = loader.pack.kinds.push(Kind { key, ..Kind::default() });
            loader.names.kinds.insert(&entry.key, kind);
            loader.kinds.insert(kind, entry);
        }
    }
}

/// Numbers the items and then the rooms, and lays out the slots that all of them have.
fn things(loader: &mut Loader<'_>) {
    let mut entries = Vec::new();
    for section in loader.root.fields() {
        if let Some(&kind) = loader.names.kinds.get(&*section.key) {
            entries.extend(section.node.fields().iter().map(|entry| (kind, entry)));
        }
    }
    entries.sort_by_key(|&(kind, entry)| (kind == KindId::ROOMS, entry.span));
    loader.pack.layout.items = entries.partition_point(|&(kind, _)| kind != KindId::ROOMS);
    if !loader.has_room_for(entries.len() + loader.pack.layout.items * Flag::ALL.len()) {
        entries.clear();
        loader.pack.layout.items = 0;
    }
    for id in ["nothing", "player"] {
        loader
            .pack
            .things
            .push(Identity { key: Key { id: id.into(), ..Key::default() }, ..Identity::default() });
    }
    for (kind, entry) in entries {
        let identity = Identity { key: loader.key(entry), kind, ..Identity::default() };
        let thing = loader.pack.things.push(identity);
        loader.declare_global(entry, Global::Thing(thing));
        loader.things.push((thing, entry));
        loader.pack.kinds[kind].members.push(thing);
        if kind == KindId::ROOMS {
            loader.pack.rooms.push(Room::default());
        } else {
            loader.pack.items.push(Item::default());
        }
    }
    let (items, rooms) = (loader.pack.all_items(), loader.pack.all_rooms());
    loader.pack.kinds[KindId::ITEMS].members = items.clone().collect();
    for of in [Type::NUMBER, Type::ROOM, Type::NUMBER, Type::NUMBER, Type::ITEM] {
        loader.slot(Meaning::Engine, of, Value::ZERO);
    }
    for item in items.clone() {
        loader.slot(Meaning::Place(item), Type::PLACE, Thing::NOTHING.value());
    }
    let flags = Flag::ALL
        .into_iter()
        .flat_map(|flag| items.clone().map(move |item| Meaning::Flag(flag, item)));
    for meaning in flags.chain(rooms.map(Meaning::Visited)) {
        loader.slot(meaning, Type::CONDITION, Value::FALSE);
    }
}

impl<'a> Loader<'a> {
    pub(crate) fn declare_global(&mut self, entry: &'a Field<'a>, global: Global) {
        self.check_not_reserved(&entry.key, entry.span);
        let &mut (_, first) = self.names.globals.entry(&entry.key).or_insert((global, entry.span));
        if first == entry.span {
            return;
        }
        self.names.doubled.insert(&entry.key);
        // An id that had to be mended, such as `oil-can`, has been reported already.
        let as_written = |span| self.pack.sources.text(span).trim_matches(['"', '\'']);
        if [first, entry.span].into_iter().all(|span| crate::load::is_id(as_written(span))) {
            let help =
                "stats, formulas, items and rooms share their ids: remove one, or rename it".into();
            self.problems.push(Diagnostic { help, ..defined_twice(&entry.key, entry.span, first) });
        }
    }
}
