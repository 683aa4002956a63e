//! The properties of things, and a slot for each property of each thing.

use super::kinds::Kinds;
use super::reporter::Reporter;
use super::slots::{add_slot, has_room_for};
use super::things::Things;
use super::types::declared_type;
use crate::diagnostic::Code;
use crate::load::format::keys::{ITEM, ROOM};
use crate::load::problems::defined_twice;
use crate::pack::{Flag, Meaning, Pack, Property};
use crate::value::{HashMap, KindId, PropertyId, Type, Value};

/// Kinds may use one name for properties of different types.
pub(crate) type Properties<'a> = HashMap<&'a str, Vec<PropertyId>>;

pub(super) fn declare<'a>(
    kinds: &Kinds<'a>,
    things: &Things<'_>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> Properties<'a> {
    let mut properties = Properties::new();
    let flags = Flag::ALL.map(|flag| (flag.name(), Property::Flag(flag)));
    for (name, property) in
        [("on", Property::On), ("at", Property::Place), ("visited", Property::Visited)]
            .into_iter()
            .chain(flags)
    {
        properties.insert(name, vec![pack.properties.push(property)]);
    }
    let count = |kind| {
        kinds.properties_of(kind).len() * (pack.kinds[kind].members.len() + pack.kinds.len())
    };
    if !has_room_for(pack, pack.kinds.ids().map(count).sum(), report) {
        return properties;
    }
    for kind in pack.kinds.ids() {
        let mut seen = HashMap::new();
        for (offset, field) in kinds.properties_of(kind).into_iter().enumerate() {
            if let Some(first) = seen.insert(&field.key, field.span) {
                report.problems.push(defined_twice(&field.key, field.span, first));
            }
            let group = if kind == KindId::ROOMS { &ROOM } else { &ITEM };
            if group.key(&field.key).is_some_and(|key| !key.newer) {
                let message = format!(
                    "every {} has its own `{}`",
                    if kind == KindId::ROOMS { "room" } else { "item" },
                    field.key
                );
                report.error(
                    Code::ReservedWord,
                    field.span,
                    message,
                    "give the property another name",
                );
            }
            let of = declared_type(&field.node, kinds, report);
            let same = properties.get(&*field.key).into_iter().flatten().copied().find(|&id| {
                matches!(pack.properties[id], Property::Declared { of: other, .. } if other == of)
            });
            let id = same.unwrap_or_else(|| {
                let offsets = pack.kinds.iter().map(|_| None).collect();
                let property = Property::Declared {
                    key: report.key(field),
                    of,
                    default: Value::ZERO,
                    offsets,
                };
                let id = pack.properties.push(property);
                properties.entry(&field.key).or_default().insert(0, id);
                id
            });
            if let Property::Declared { offsets, .. } = &mut pack.properties[id] {
                offsets[kind] = Some(offset);
            }
        }
    }
    for &(thing, _) in things {
        let kind = pack.things[thing].kind;
        pack.things[thing].properties = pack.slots.next_id();
        for field in kinds.properties_of(kind) {
            let id = property_of(&properties, pack, kind, &field.key);
            add_slot(pack, Meaning::Property(id, thing), Type::ANY, Value::ZERO);
        }
    }
    properties
}

pub(crate) fn property_of(
    properties: &Properties<'_>,
    pack: &Pack,
    kind: KindId,
    name: &str,
) -> PropertyId {
    let of_kind = |id: &&PropertyId| matches!(&pack.properties[**id], Property::Declared { offsets, .. } if offsets[kind].is_some());
    properties.get(name).and_then(|all| all.iter().find(of_kind)).copied().unwrap_or_default()
}
