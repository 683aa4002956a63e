//! The pack format as a JSON Schema (draft 7), made from the [`keys`](super::keys) that the loader
//! checks packs against. It describes one file, so no section is required.

use serde_json::{Map, Value as Json, json};

use super::keys::{Group, ITEM, Key, ROOM, ROOM_KIND, ROOT, Shape, VALUE};
use crate::diagnostic::{Code, Severity};
use crate::pack::{COMPASS, Message, Pack, Property, WordClass};
use crate::value::{Base, KindId, Span};

/// Every character beyond ASCII passes, since validators disagree about Unicode classes.
const ID: &str = r"^[^\x00-\x2F\x3A-\x40\x5B-\x5E\x60\x7B-\x7F]+$";

/// The schema for the files of one pack, with its kinds, properties, verbs and exits.
pub(crate) fn for_pack(pack: &Pack) -> Json {
    Builder { pack, own: true, definitions: Map::new() }.root()
}

/// The schema for any pack, given one that adds nothing to the standard words.
pub(crate) fn generic(blank: &Pack) -> Json {
    Builder { pack: blank, own: false, definitions: Map::new() }.root()
}

/// The entries that a key such as `instead` is known to take, each with what it means.
pub(crate) fn known_entries(pack: &Pack, key: &Key) -> Vec<(String, String)> {
    let mut builder = Builder { pack, own: true, definitions: Map::new() };
    builder.key(key);
    let has_some = builder.definitions.contains_key(&format!("{}-entries", key.name));
    if has_some { builder.names(key.name) } else { Vec::new() }
}

struct Builder<'a> {
    pack: &'a Pack,
    /// Whether the pack's kinds are all that there are.
    own: bool,
    definitions: Map<String, Json>,
}

/// Draft 7 ignores whatever stands beside a `$ref`.
fn described(schema: Json, about: &str) -> Json {
    let mut schema =
        if schema.get("$ref").is_some() { json!({ "allOf": [schema] }) } else { schema };
    schema["description"] = about.into();
    schema
}

impl Builder<'_> {
    fn root(mut self) -> Json {
        let mut root = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A file of a Tallow pack",
            "description": "A text adventure, or a part of one.",
            "type": "object",
            "properties": {},
        });
        for key in ROOT.all_keys() {
            root["properties"][key.name] = self.key(key);
        }
        for (id, kind) in self.pack.kinds.entries() {
            let name = &kind.key.id;
            let own = format!("Items of the kind `{name}`, which is declared under `[kinds]`.");
            let about = ROOT.key(name).map_or(&*own, |key| key.about);
            root["properties"][name] = described(self.section(id), about);
        }
        root["additionalProperties"] =
            if self.own { false.into() } else { self.section(KindId::ITEMS) };
        root["definitions"] = self.definitions.into();
        root
    }

    /// The items or rooms of one kind.
    fn section(&mut self, kind: KindId) -> Json {
        let mut member = self.group(if kind == KindId::ROOMS { &ROOM } else { &ITEM });
        for property in self.pack.properties.iter() {
            let Property::Declared { key, of, offsets, .. } = property else { continue };
            if offsets[kind].is_none() {
                continue;
            }
            // A string may be a formula, or an id.
            let (schema, holds) = match of.base {
                _ if of.list => (json!({ "type": ["array", "string"] }), "a list"),
                Base::Number => (json!({ "type": ["number", "string"] }), "a number"),
                Base::Condition => (json!({ "type": ["boolean", "string"] }), "`true` or `false`"),
                Base::Text => (json!({ "type": "string" }), "text"),
                _ => (self.shape(&VALUE), "an item or a room"),
            };
            let about = format!("A property that is declared under `[kinds]`. It holds {holds}.");
            member["properties"][&key.id] = described(schema, &about);
        }
        if !self.own {
            member["additionalProperties"] = self.shape(&VALUE);
        }
        json!({ "type": "object", "propertyNames": { "pattern": ID }, "additionalProperties": member })
    }

    fn define(&mut self, name: &str, build: impl FnOnce(&mut Self) -> Json) -> Json {
        if !self.definitions.contains_key(name) {
            let schema = build(self);
            self.definitions.insert(name.into(), schema);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn shape(&mut self, shape: &Shape) -> Json {
        match shape {
            Shape::String(_) => json!({ "type": "string" }),
            Shape::Number => json!({ "type": "number" }),
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Word(words) => json!({ "type": "string", "enum": words }),
            Shape::List(member) => json!({ "type": "array", "items": self.shape(member) }),
            Shape::Entries(entry) => json!({
                "type": "object",
                "propertyNames": { "pattern": ID },
                "additionalProperties": self.shape(entry),
            }),
            Shape::Group(group) => {
                let noun = group.noun.rsplit(' ').next().unwrap_or_default();
                let of_rooms = group.noun == ROOM_KIND.noun && group.key("dark").is_some();
                let name = if of_rooms { "room-kind" } else { noun.trim_matches(['`', '[', ']']) };
                self.define(name, |builder| builder.group(group))
            }
            Shape::Either(shapes) => {
                let mut all = Vec::new();
                for shape in *shapes {
                    match self.shape(shape) {
                        Json::Object(mut inner) if inner.contains_key("anyOf") => {
                            all.extend(
                                inner["anyOf"]
                                    .as_array_mut()
                                    .map(std::mem::take)
                                    .unwrap_or_default(),
                            );
                        }
                        one => all.push(one),
                    }
                }
                json!({ "anyOf": all })
            }
        }
    }

    /// A newer key may also be a pack's own property: declared on a kind, or given a value.
    fn key_in(&mut self, group: &Group, key: &Key) -> Json {
        let property = group.others.or((!self.own).then_some(&VALUE)).filter(|_| key.newer);
        match property {
            Some(shape) => {
                described(json!({ "anyOf": [self.key(key), self.shape(shape)] }), key.about)
            }
            None => self.key(key),
        }
    }

    fn group(&mut self, group: &Group) -> Json {
        let keys = group.all_keys().map(|key| (key.name.to_owned(), self.key_in(group, key)));
        let properties: Map<_, _> = keys.collect();
        let mut schema = json!({
            "description": format!("The keys of {}.", group.noun),
            "type": "object",
            "properties": properties,
            "additionalProperties": false,
        });
        if let Some(others) = group.others {
            schema["propertyNames"] = json!({ "pattern": ID });
            schema["additionalProperties"] = self.shape(others);
        }
        let required: Vec<_> =
            group.all_keys().filter(|key| key.required).map(|key| key.name).collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema
    }

    fn key(&mut self, key: &Key) -> Json {
        let schema = match (key.name, key.shape) {
            ("format", _) => json!({ "type": "number", "enum": [super::keys::FORMAT] }),
            ("allow", _) => self.define("warnings", |_| {
                let silenceable =
                    Code::ALL.iter().filter(|code| code.severity() != Severity::Error);
                let code =
                    json!({ "enum": silenceable.map(|code| code.name()).collect::<Vec<_>>() });
                json!({ "anyOf": [{ "type": "array", "items": code }, code] })
            }),
            // These have a section for each kind instead.
            ("items" | "rooms", Shape::Entries(_)) => json!({}),
            (
                "before" | "instead" | "after" | "orders" | "exits" | "directions" | "verbs"
                | "messages" | "words",
                Shape::Entries(entry),
            ) => self.define(&format!("{}-entries", key.name), |builder| {
                builder.named_entries(key, entry)
            }),
            _ => self.shape(key.shape),
        };
        described(schema, key.about)
    }

    /// Entries whose names are known, so that an editor can offer them.
    fn named_entries(&mut self, key: &Key, entry: &Shape) -> Json {
        let entry = self.define(&format!("{}-entry", key.name), |builder| builder.shape(entry));
        let names = self.names(key.name).into_iter();
        let properties: Map<_, _> =
            names.map(|(name, about)| (name, described(entry.clone(), &about))).collect();
        let others = if matches!(key.name, "messages" | "words") { false.into() } else { entry };
        json!({ "type": "object", "properties": properties, "additionalProperties": others })
    }

    fn names(&self, key: &str) -> Vec<(String, String)> {
        let pack = self.pack;
        let own = || pack.verbs.iter().filter(|verb| verb.order.is_none());
        let verbs = own().map(|verb| verb.key.id.clone());
        match key {
            "messages" => {
                let about = |span: Span| {
                    format!("One of the engine's sentences. It is now {}", pack.sources.text(span))
                };
                let all = Message::ALL.iter();
                all.map(|&(it, key)| (key.into(), about(pack.texts[pack.message(it)].span)))
                    .collect()
            }
            "words" => {
                WordClass::ALL.iter().map(|&(_, key, about)| (key.into(), about.into())).collect()
            }
            "orders" => {
                let verbs = own().filter(|verb| !verb.is_meta()).map(|verb| &verb.key.id);
                verbs
                    .map(|verb| (verb.clone(), format!("What they do when told to `{verb}`.")))
                    .chain([("any".into(), "What they do when no other order applies.".into())])
                    .collect()
            }
            "verbs" => verbs.map(|verb| (verb.clone(), format!("The verb `{verb}`."))).collect(),
            "before" | "instead" | "after" => {
                let does = match key {
                    "before" => "runs ahead of",
                    "after" => "follows the success of",
                    _ => "replaces",
                };
                let any = (
                    "any".into(),
                    format!("A rule that {does} every verb that takes a turn, except `go`."),
                );
                let verbs = own().filter(|verb| !verb.is_meta()).map(|verb| &verb.key.id);
                verbs
                    .map(|verb| (verb.clone(), format!("A rule that {does} `{verb}`.")))
                    .chain([any])
                    .collect()
            }
            _ => {
                let ways = pack.directions.iter().map(|direction| {
                    let id = &direction.id;
                    let about = match (key, COMPASS.contains(&&**id)) {
                        ("exits", true) => format!("The exit `{id}`. The way back is implied."),
                        ("exits", false) => format!("The exit `{id}`, which leads one way."),
                        _ => format!("What players type for `{id}`."),
                    };
                    (id.clone(), about)
                });
                ways.collect()
            }
        }
    }
}
