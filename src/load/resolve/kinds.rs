//! The kinds of things, and the keys and properties that their members inherit.

use super::reporter::Reporter;
use crate::diagnostic::Code;
use crate::load::format::keys::{ITEM_KIND, ROOM_KIND, ROOT};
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

impl<'a> Kinds<'a> {
    /// The properties that a kind's own entry declares.
    fn declared_by(&self, kind: KindId) -> impl Iterator<Item = &'a Field<'a>> + use<'a> {
        let group = if kind == KindId::ROOMS { &ROOM_KIND } else { &ITEM_KIND };
        let fields = self.entries.get(&kind).map_or(&[][..], |entry| entry.node.fields());
        fields.iter().filter(|field| group.key(&field.key).is_none())
    }

    /// All the properties of a kind's members, in the order of their slots.
    pub(crate) fn properties_of(&self, kind: KindId) -> Vec<&'a Field<'a>> {
        let shared = (kind != KindId::ITEMS && kind != KindId::ROOMS)
            .then(|| self.declared_by(KindId::ITEMS));
        shared.into_iter().flatten().chain(self.declared_by(kind)).collect()
    }

    /// A key of a thing, or else its kind's default.
    pub(crate) fn inherited(
        &self,
        pack: &Pack,
        thing: Thing,
        entry: &'a Field<'a>,
        key: &str,
    ) -> Option<&'a Node<'a>> {
        let of_kind = |kind| self.entries.get(&kind)?.node.get(key);
        let shared = || of_kind(KindId::ITEMS).filter(|_| pack.is_item(thing));
        entry.node.get(key).or_else(|| of_kind(pack.things[thing].kind)).or_else(shared)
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
