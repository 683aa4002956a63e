//! Items and rooms: their names, properties, places and descriptions.

use super::code::Scope;
use super::code::rules::Owner;
use super::compiler::Loader;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::format::keys::{ITEM, ITEM_KIND, ROOM, ROOM_KIND};
use crate::load::resolve::names::Wanted;
use crate::load::toml::merge::defined_twice;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Flag, Item, Layout, Meaning, Property, SlotInfo};
use crate::value::{HashMap, Id, KindId, PropertyId, Thing, Type, Value, limits};
use crate::words::split;

impl<'a> Loader<'a> {
    /// The properties that a kind's own entry declares.
    fn declared_by(&self, kind: KindId) -> impl Iterator<Item = &'a Field<'a>> + use<'a> {
        let group = if kind == KindId::ROOMS { &ROOM_KIND } else { &ITEM_KIND };
        let fields = self.kinds.get(&kind).map_or(&[][..], |entry| entry.node.fields());
        fields.iter().filter(|field| group.key(&field.key).is_none())
    }

    /// All the properties of a kind's members, in the order of their slots.
    fn properties_of(&self, kind: KindId) -> Vec<&'a Field<'a>> {
        let shared = (kind != KindId::ITEMS && kind != KindId::ROOMS)
            .then(|| self.declared_by(KindId::ITEMS));
        shared.into_iter().flatten().chain(self.declared_by(kind)).collect()
    }

    /// A key of a thing, or else its kind's default.
    fn inherited(&self, thing: Thing, entry: &'a Field<'a>, key: &str) -> Option<&'a Node<'a>> {
        let of_kind = |kind| self.kinds.get(&kind)?.node.get(key);
        let shared = || of_kind(KindId::ITEMS).filter(|_| self.pack.is_item(thing));
        entry.node.get(key).or_else(|| of_kind(self.pack.things[thing].kind)).or_else(shared)
    }

    pub(crate) fn owner(&self, thing: Thing) -> Owner {
        let identity = &self.pack.things[thing];
        let group = if self.pack.is_room(thing) { "rooms" } else { "items" };
        Owner::new(&self.pack.kinds[identity.kind].key.id, &identity.key).saved_under(group)
    }
}

pub(crate) fn declare_properties(loader: &mut Loader<'_>) {
    let flags = Flag::ALL.map(|flag| (flag.name(), Property::Flag(flag)));
    for (name, property) in
        [("at", Property::Place), ("visited", Property::Visited)].into_iter().chain(flags)
    {
        loader.names.properties.insert(name, vec![loader.pack.properties.push(property)]);
    }
    let count = |kind| {
        loader.properties_of(kind).len()
            * (loader.pack.kinds[kind].members.len() + loader.pack.kinds.len())
    };
    if !loader.has_room_for(loader.pack.kinds.ids().map(count).sum()) {
        return;
    }
    for kind in loader.pack.kinds.ids() {
        let mut seen = HashMap::new();
        for (offset, field) in loader.properties_of(kind).into_iter().enumerate() {
            if let Some(first) = seen.insert(&field.key, field.span) {
                loader.problems.push(defined_twice(&field.key, field.span, first));
            }
            if (if kind == KindId::ROOMS { &ROOM } else { &ITEM }).key(&field.key).is_some() {
                let message = format!(
                    "every {} has its own `{}`",
                    if kind == KindId::ROOMS { "room" } else { "item" },
                    field.key
                );
                loader.error(
                    Code::ReservedWord,
                    field.span,
                    message,
                    "give the property another name",
                );
            }
            let of = loader.declared_type(&field.node);
            let same = loader.names.properties.get(&*field.key).into_iter().flatten().copied();
            let same = same.into_iter().find(|&id| matches!(loader.pack.properties[id], Property::Declared { of: other, .. } if other == of));
            let id = same.unwrap_or_else(|| {
                let offsets = loader.pack.kinds.iter().map(|_| None).collect();
                let property = Property::Declared {
                    key: loader.key(field),
                    of,
                    default: Value::ZERO,
                    offsets,
                };
                let id = loader.pack.properties.push(property);
                loader.names.properties.entry(&field.key).or_default().insert(0, id);
                id
            });
            if let Property::Declared { offsets, .. } = &mut loader.pack.properties[id] {
                offsets[kind] = Some(offset);
            }
        }
    }
    for (thing, _) in loader.things.clone() {
        let kind = loader.pack.things[thing].kind;
        loader.pack.things[thing].properties = loader.pack.slots.next_id();
        for field in loader.properties_of(kind) {
            let id = property_of(loader, kind, &field.key);
            loader.slot(Meaning::Property(id, thing), Type::ANY, Value::ZERO);
        }
    }
}

fn property_of(loader: &Loader<'_>, kind: KindId, name: &str) -> PropertyId {
    let of_kind = |id: &&PropertyId| matches!(&loader.pack.properties[**id], Property::Declared { offsets, .. } if offsets[kind].is_some());
    loader
        .names
        .properties
        .get(name)
        .and_then(|all| all.iter().find(of_kind))
        .copied()
        .unwrap_or_default()
}

pub(crate) fn define(loader: &mut Loader<'_>) {
    let mut declarations: Vec<Vec<(&str, SlotInfo)>> =
        loader.pack.kinds.iter().map(|_| Vec::new()).collect();
    // Backwards, so that a shared property's default is that of the first kind to declare it.
    for kind in loader.pack.kinds.ids().rev() {
        for field in loader.properties_of(kind) {
            let (id, of) =
                (property_of(loader, kind, &field.key), loader.declared_type(&field.node));
            let info = loader.declaration(&field.node, Meaning::Engine, of);
            if let Property::Declared { default, .. } = &mut loader.pack.properties[id] {
                *default = info.start;
            }
            declarations[kind.index()].push((&field.key, info));
        }
    }
    for (thing, entry) in loader.things.clone() {
        name(loader, thing, entry);
        let (kind, first) = (loader.pack.things[thing].kind, loader.pack.things[thing].properties);
        for (offset, (key, declared)) in declarations[kind.index()].iter().enumerate() {
            let start =
                entry.node.get(key).map_or(declared.start, |value| loader.bounded(value, declared));
            let info = &mut loader.pack.slots[first.plus(offset)];
            *info = SlotInfo { meaning: info.meaning.clone(), start, ..*declared };
        }
        if loader.pack.is_item(thing) {
            item(loader, thing, entry);
        }
    }
    check_containment(loader);
}

fn name<'a>(loader: &mut Loader<'a>, thing: Thing, entry: &'a Field<'a>) {
    let from_id = || {
        let mut name = entry.key.replace('_', " ");
        if loader.pack.is_room(thing) {
            let starts: Vec<_> =
                std::iter::once(0).chain(name.match_indices(' ').map(|(at, _)| at + 1)).collect();
            starts.into_iter().rev().for_each(|at| crate::words::markup::capitalise(&mut name, at));
        }
        name
    };
    let from_id = entry.node.get("name").is_none().then(from_id);
    let name = from_id.or_else(|| loader.words(entry.node.get("name"))).unwrap_or_default();
    let aliases = loader.word_list(entry.node.get("aliases"));
    let [article, definite] =
        ["article", "definite"].map(|key| loader.words(loader.inherited(thing, entry, key)));
    let guessed =
        || article.as_deref() != Some("") && loader.pack.language.is_plural(&split(&name));
    let plural =
        loader.inherited(thing, entry, "plural").and_then(Node::as_bool).unwrap_or_else(guessed);
    let identity = &mut loader.pack.things[thing];
    (identity.name, identity.aliases, identity.plural) = (name, aliases, plural);
    (identity.article, identity.definite) = (article, definite);
}

fn item<'a>(loader: &mut Loader<'a>, thing: Thing, entry: &'a Field<'a>) {
    let keys =
        ["fixed", "scenery", "wearable", "container", "surface", "light", "worn", "open", "locked"];
    let [fixed, scenery, wearable, container, surface, light, worn, open, locked] =
        keys.map(|key| loader.inherited(thing, entry, key).and_then(Node::as_bool));
    let is = |flag: Option<bool>| flag == Some(true);
    let written_key = loader.inherited(thing, entry, "key");
    let key = written_key.and_then(|key| loader.thing(key, Wanted::Item));
    if let Some(key) = key {
        loader.mention(key);
    }
    let at = loader.inherited(thing, entry, "at");
    let place = at
        .and_then(|at| loader.thing(at, Wanted::Place))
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
        loader.error(
            Code::ConflictingKeys,
            entry.node.field(key).unwrap_or(entry).span,
            message,
            help,
        );
    }
    loader.pack.items[thing.item_index()] = Item {
        fixed: is(fixed) || is(scenery),
        scenery: is(scenery),
        wearable: is(wearable) || is(worn),
        container: is(container),
        surface: is(surface),
        openable: open.is_some() || written_key.is_some() || locked,
        door: false,
        key,
    };
    let (layout, slots) = (loader.pack.layout, &mut loader.pack.slots);
    slots[Layout::place(thing)].start = place.unwrap_or_default().value();
    for (flag, start) in Flag::ALL.into_iter().zip([is(open), locked, is(worn), is(light)]) {
        slots[layout.flag(flag, thing)].start = start.into();
    }
}

fn check_containment(loader: &mut Loader<'_>) {
    let at_span = |loader: &Loader<'_>, item: Thing| {
        let entry = loader.things[item.item_index()].1;
        loader.inherited(item, entry, "at").map_or(entry.span, |at| loader.inside(at))
    };
    for item in loader.pack.all_items() {
        let pack = &loader.pack;
        let outer =
            |&inner: &Thing| Some(pack.start_of(inner)).filter(|&place| pack.is_item(place));
        let chain: Vec<_> =
            std::iter::successors(outer(&item), outer).take(limits::CONTAINMENT + 1).collect();
        let (id, span) = (pack.id_of(item), || at_span(loader, item));
        let help = "give one of them a room, or \"player\", as its `at`";
        let problem = match chain.iter().position(|&outer| outer == item) {
            Some(0) => Diagnostic::new(
                Code::InsideItself,
                span(),
                format!("`{id}` is inside itself"),
                "give it a room, or \"player\", as its `at`",
            ),
            Some(length) => {
                let (holder, last) = (pack.id_of(chain[0]), chain[length - 1]);
                let through = if length == 1 {
                    "each inside the other"
                } else {
                    "each inside the other, by way of further items"
                };
                Diagnostic::new(
                    Code::InsideItself,
                    span(),
                    format!("`{id}` and `{holder}` are {through}"),
                    help,
                )
                .label(format!("`{id}` is in `{holder}`"))
                .also(at_span(loader, last), format!("`{}` is in `{id}`", pack.id_of(last)))
            }
            None if chain.len() > limits::CONTAINMENT
                && !chain[..limits::CONTAINMENT].contains(&chain[limits::CONTAINMENT]) =>
            {
                Diagnostic::new(
                    Code::Limit,
                    span(),
                    format!("`{id}` is inside more than {} other items", limits::CONTAINMENT),
                    help,
                )
            }
            None => continue,
        };
        if problem.code == Code::Limit {
            return loader.problems.give_up(problem);
        }
        loader.problems.push(problem);
        loader.pack.slots[Layout::place(item)].start = Thing::NOTHING.value();
    }
}

/// The least that compiling all the descriptions will cost, a kind's once for each member.
fn description_bytes(loader: &Loader<'_>) -> usize {
    let size = |key: &str, node: &Node<'_>| -> usize {
        let written = |member: &Node<'_>| match member.as_str() {
            Some(text) if key == "dark" || text.contains('{') => text.len(),
            _ => member.strings("do").chain(member.strings("if")).map(|(code, _)| code.len()).sum(),
        };
        node.members().iter().map(written).sum()
    };
    let (mut known, mut total) = (HashMap::new(), 0_usize);
    for &(thing, entry) in &loader.things {
        let keys =
            if loader.pack.is_room(thing) { &["text", "dark", "enter"][..] } else { &["text"] };
        for &key in keys {
            if let Some(node) = loader.inherited(thing, entry, key) {
                total = total
                    .saturating_add(*known.entry(node.span).or_insert_with(|| size(key, node)));
            }
        }
    }
    total
}

/// Compiles what may name anything else in the pack: descriptions, darkness and `enter`.
pub(crate) fn describe(loader: &mut Loader<'_>) {
    loader.foresee(description_bytes(loader));
    for (thing, entry) in loader.things.clone() {
        if loader.problems.has_given_up() {
            break;
        }
        loader.subject = Some(thing);
        let owner = loader.owner(thing);
        let scope =
            if loader.pack.is_item(thing) { Scope::about(loader, thing) } else { Scope::default() };
        loader.pack.things[thing].text =
            loader.text(loader.inherited(thing, entry, "text"), &scope, &owner.path("text"));
        if loader.pack.is_room(thing) {
            let dark = loader.condition(loader.inherited(thing, entry, "dark"), &scope);
            let enter =
                loader.rules(loader.inherited(thing, entry, "enter"), &scope, &owner, "enter");
            let room = loader.pack.room_mut(thing);
            (room.dark, room.enter) = (
                dark.map(|(dark, _)| dark).filter(|dark| dark.constant() != Some(Value::FALSE)),
                enter,
            );
        }
    }
    loader.subject = None;
}
