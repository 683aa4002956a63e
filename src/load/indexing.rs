//! Makes the [`Index`]: lists the definitions, and joins each use that was noted to its own.

use super::index::{Among, Class, Definition, Index, Mention, Notes};
use super::resolve::globals::Global;
use super::resolve::names::Names;
use super::resolve::reporter::Reporter;
use super::toml::document::Documents;
use super::toml::node::{Field, Node};
use crate::pack::{Pack, Property};
use crate::value::{Base, HashMap, KindId, Register, SceneId, Slot, Span, Type};

/// The sections whose entries need nothing but their ids.
const SECTIONS: [(&str, Class); 7] = [
    ("formulas", Class::Formula),
    ("tables", Class::Table),
    ("scripts", Class::Script),
    ("text", Class::Text),
    ("endings", Class::Ending),
    ("each_turn", Class::Rule),
    ("verbs", Class::Verb),
];

pub(super) fn build(
    documents: &Documents<'_>,
    names: &Names<'_>,
    pack: &Pack,
    report: &mut Reporter,
) -> Index {
    let mut notes = std::mem::take(&mut report.notes);
    let mut builder = Builder { names, pack, report, all: Vec::new(), bound: HashMap::new() };
    builder.sections(documents);
    builder.things(&documents.pack, &mut notes);
    builder.scenes(&documents.pack, &mut notes);
    for &(at, register, of) in &notes.variables {
        builder.bound.insert(Bound::Register(register), builder.unquoted(at));
        builder.define(Class::Variable, at, None, Some(of));
    }
    builder.join(notes)
}

/// What a variable is known by in compiled code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Bound {
    Slot(Slot),
    Register(Register),
}

struct Builder<'b> {
    names: &'b Names<'b>,
    pack: &'b Pack,
    report: &'b Reporter,
    all: Vec<Definition>,
    /// Where each variable is defined.
    bound: HashMap<Bound, Span>,
}

impl Builder<'_> {
    fn unquoted(&self, span: Span) -> Span {
        self.report.inside(&Node { span, ..Node::default() })
    }

    fn define(&mut self, class: Class, at: Span, owner: Option<&Field<'_>>, of: Option<Type>) {
        let at = self.unquoted(at);
        let (name, owner) = (self.pack.sources.text(at).into(), owner.map(|it| it.key.to_string()));
        self.all.push(Definition { class, name, at, owner, of });
    }

    fn sections(&mut self, documents: &Documents<'_>) {
        let (root, pack) = (&documents.pack, self.pack);
        for (section, class) in SECTIONS {
            for entry in root.entries(section) {
                self.define(class, entry.span, None, None);
            }
        }
        for table in root.entries("tables") {
            for row in table.node.fields().iter().filter(|it| it.key != "allow" && it.key != "was")
            {
                self.define(Class::Row, row.span, Some(table), None);
            }
        }
        for entry in root.entries("stats") {
            let of = match self.names.globals.get(&entry.key) {
                Some(Global::Stat(slot)) => Some(pack.slots[slot].of),
                _ => None,
            };
            self.define(Class::Stat, entry.span, None, of);
        }
        for entry in documents.standard.entries("verbs") {
            let verb = self.names.verbs.get(&*entry.key).map(|&verb| &pack.verbs[verb]);
            // A pack's own verb can take the id of an extra one.
            if verb.is_some_and(|verb| verb.extra || !entry.node.is_set("standard")) {
                self.define(Class::Verb, entry.span, None, None);
            }
        }
    }

    fn things(&mut self, root: &Node<'_>, notes: &mut Notes) {
        let (names, pack) = (self.names, self.pack);
        for (&kind, &entry) in &names.kinds.entries {
            if kind != KindId::ITEMS && kind != KindId::ROOMS {
                self.define(Class::Kind, entry.span, None, None);
            }
            for field in names.kinds.declared_by(kind) {
                let mut all = names.properties.get(&*field.key).into_iter().flatten();
                let of = all.find_map(|&id| match &pack.properties[id] {
                    Property::Declared { of, offsets, .. } => offsets[kind].map(|_| *of),
                    _ => None,
                });
                self.define(Class::Property, field.span, Some(entry), of);
            }
        }
        for section in root.fields() {
            let Some(&kind) = names.kinds.ids.get(&*section.key) else { continue };
            notes.name(section.span, &[Class::Kind]);
            let (class, of) = match kind {
                KindId::ROOMS => (Class::Room, Type::ROOM),
                _ => (Class::Item, Type::one(Base::Item(Some(kind)))),
            };
            let properties = names.kinds.properties_of(kind);
            for entry in section.node.fields() {
                self.define(class, entry.span, None, Some(of));
                for field in entry.node.fields() {
                    if properties.iter().any(|property| property.key == field.key) {
                        notes.name(field.span, &[Class::Property]);
                    }
                }
            }
        }
    }

    fn scenes(&mut self, root: &Node<'_>, notes: &mut Notes) {
        let pack = self.pack;
        for entry in root.entries("scenes") {
            self.define(Class::Scene, entry.span, None, None);
            for choice in entry.node.entries("choices") {
                self.define(Class::Choice, choice.span, Some(entry), None);
            }
            let Some(&scene) = self.names.scenes.get(&*entry.key) else { continue };
            for (key, slot) in &pack.scenes[scene].variables {
                self.bound.insert(Bound::Slot(*slot), self.unquoted(key.span));
                self.define(Class::Variable, key.span, Some(entry), Some(pack.slots[*slot].of));
            }
            if let Some(choice) = entry.node.get("timer").and_then(|timer| timer.get("choice")) {
                notes.name_among(choice.span, Among::Choices(scene));
            }
        }
    }

    fn join(mut self, notes: Notes) -> Index {
        self.all.sort_by_key(|definition| definition.at);
        self.all.dedup_by_key(|definition| definition.at);
        let mut named: HashMap<_, Vec<usize>> = HashMap::new();
        for (position, Definition { class, name, owner, .. }) in self.all.iter().enumerate() {
            let scene = owner.as_deref().filter(|_| *class == Class::Choice);
            named.entry((*class, scene, name.as_str())).or_default().push(position);
        }
        let itself = |(position, definition): (usize, &Definition)| Mention {
            at: definition.at,
            among: Among::Classes(&[]),
            definition: Some(position),
        };
        let mut mentions: Vec<_> = self.all.iter().enumerate().map(itself).collect();
        for (at, among) in notes.uses {
            let at = self.unquoted(at);
            let name = self.pack.sources.text(at);
            let find = |class, scene| named.get(&(class, scene, name)).map(Vec::as_slice);
            let scene_id = |scene: SceneId| Some(self.pack.scenes[scene].key.id.as_str());
            let variable = match among {
                Among::Slot(slot) => self.defined_as(Bound::Slot(slot)),
                Among::Register(register) => self.defined_as(Bound::Register(register)),
                Among::Classes(_) | Among::Choices(_) | Among::Given(_) => None,
            };
            let found = match among {
                Among::Classes(classes) => classes.iter().find_map(|&class| find(class, None)),
                Among::Choices(scene) => find(Class::Choice, scene_id(scene)),
                Among::Slot(_) | Among::Register(_) | Among::Given(_) => None,
            };
            let mention = |definition| Mention { at, among, definition };
            match found {
                Some(all) => mentions.extend(all.iter().copied().map(Some).map(mention)),
                None => mentions.push(mention(variable)),
            }
        }
        drop(named);
        mentions.retain(|mention| !self.pack.sources.file(mention.at).standard);
        mentions.sort_by_key(|it| (it.at, it.definition.is_none(), it.definition));
        mentions.dedup_by_key(|it| (it.at, it.definition));
        let mut strings = notes.strings;
        strings.sort_by_key(|string| string.at);
        strings.dedup_by_key(|string| string.at);
        Index { definitions: self.all, mentions, strings }
    }

    fn defined_as(&self, bound: Bound) -> Option<usize> {
        let at = self.bound.get(&bound)?;
        self.all.binary_search_by_key(at, |definition| definition.at).ok()
    }
}
