//! The kinds of things, and the keys and properties that their members inherit.

use super::reporter::Reporter;
use crate::diagnostic::Code;
use crate::load::format::keys::{DECLARATION, Group, ITEM, ITEM_KIND, ROOM, ROOM_KIND, ROOT};
use crate::load::toml::node::{Field, Node};
use crate::pack::{Key, Kind, Pack};
use crate::value::{HashMap, IdVec, KindId, OrderedMap, Thing};

#[derive(Default)]
pub(crate) struct Kinds<'a> {
    /// In written order, after `items` and `rooms`.
    pub(crate) ids: OrderedMap<&'a str, KindId>,
    /// The entry under `[kinds]` of each kind that has one.
    pub(crate) entries: HashMap<KindId, &'a Field<'a>>,
}

/// Whether a field of a kind declares a property. One with the name of a newer key does too, unless
/// it is a table with keys that no declaration has, as `before.take` makes.
pub(super) fn declares_property(group: &Group, field: &Field<'_>) -> bool {
    let is_declaration = || field.node.fields().iter().all(|it| DECLARATION.key(&it.key).is_some());
    group.key(&field.key).is_none_or(|key| key.newer && is_declaration())
}

impl<'a> Kinds<'a> {
    /// The properties that a kind's own entry declares.
    pub(crate) fn declared_by(
        &self,
        kind: KindId,
    ) -> impl Iterator<Item = &'a Field<'a>> + use<'a> {
        let group = if kind == KindId::ROOMS { &ROOM_KIND } else { &ITEM_KIND };
        let fields = self.entries.get(&kind).map_or(&[][..], |entry| entry.node.fields());
        fields.iter().filter(|field| declares_property(group, field))
    }

    /// All the properties of a kind's members, in the order of their slots.
    pub(crate) fn properties_of(&self, kind: KindId) -> Vec<&'a Field<'a>> {
        let shared = (kind != KindId::ITEMS && kind != KindId::ROOMS)
            .then(|| self.declared_by(KindId::ITEMS));
        shared.into_iter().flatten().chain(self.declared_by(kind)).collect()
    }

    /// Whether a kind's members have a property of the pack's own in place of a newer key.
    pub(crate) fn hides(&self, kind: KindId, key: &str) -> bool {
        let group = if kind == KindId::ROOMS { &ROOM } else { &ITEM };
        let declares = |kind| self.declared_by(kind).any(|field| field.key == key);
        group.key(key).is_some_and(|key| key.newer)
            && (declares(kind) || kind != KindId::ROOMS && declares(KindId::ITEMS))
    }

    /// A key in a thing's own entry.
    pub(crate) fn own(
        &self,
        pack: &Pack,
        thing: Thing,
        entry: &'a Field<'a>,
        key: &str,
    ) -> Option<&'a Node<'a>> {
        entry.node.get(key).filter(|_| !self.hides(pack.things[thing].kind, key))
    }

    /// A key in a kind's own entry.
    pub(crate) fn of_kind(&self, kind: KindId, key: &str) -> Option<&'a Node<'a>> {
        self.entries.get(&kind)?.node.get(key).filter(|_| !self.hides(kind, key))
    }

    /// A key's values in a thing's own entry, in its kind's, and in that for every item.
    pub(crate) fn layers(
        &self,
        pack: &Pack,
        thing: Thing,
        entry: &'a Field<'a>,
        key: &str,
    ) -> [Option<&'a Node<'a>>; 3] {
        let kind = pack.things[thing].kind;
        let shared = self
            .of_kind(KindId::ITEMS, key)
            .filter(|_| pack.is_item(thing) && kind != KindId::ITEMS && !self.hides(kind, key));
        [self.own(pack, thing, entry, key), self.of_kind(kind, key), shared]
    }

    /// A key of a thing, or else its kind's default.
    pub(crate) fn inherited(
        &self,
        pack: &Pack,
        thing: Thing,
        entry: &'a Field<'a>,
        key: &str,
    ) -> Option<&'a Node<'a>> {
        self.layers(pack, thing, entry, key).into_iter().flatten().next()
    }
}

pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    table: &mut IdVec<KindId, Kind>,
    report: &mut Reporter,
) -> Kinds<'a> {
    let mut kinds = Kinds::default();
    for id in ["items", "rooms"] {
        let kind = Kind { key: Key { id: id.into(), ..Key::default() }, ..Kind::default() };
        kinds.ids.insert(id, table.push(kind));
    }
    for entry in root.entries("kinds") {
        let key = report.key(entry);
        if let Some(&builtin) = kinds.ids.get(&*entry.key) {
            kinds.entries.insert(builtin, entry);
        } else if ROOT.key(&entry.key).is_some() || entry.key == "carried" {
            let message = format!("`{}` is a reserved word, and cannot be a kind", entry.key);
            report.error(
                Code::ReservedWord,
                entry.span,
                message,
                "a kind gets a section of its own, so choose another name",
            );
        } else {
            let kind = table.push(Kind { key, ..Kind::default() });
            kinds.ids.insert(&entry.key, kind);
            kinds.entries.insert(kind, entry);
        }
    }
    kinds
}
