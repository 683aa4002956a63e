//! What follows a dot: properties, traits, and the entries of `[text]`.

use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::resolve::lookup::USE_HERE;
use crate::pack::Property;
use crate::script::syntax::{At, Expression, Form, Name};
use crate::script::{Expr, Trait};
use crate::value::{Base, KindId, PropertyId, Thing, Type};

const TRAITS: [(&str, Trait); 10] = [
    ("enterable", Trait::Enterable),
    ("vehicle", Trait::Vehicle),
    ("transparent", Trait::Transparent),
    ("fixed", Trait::Fixed),
    ("scenery", Trait::Scenery),
    ("wearable", Trait::Wearable),
    ("container", Trait::Container),
    ("surface", Trait::Surface),
    ("plural", Trait::Plural),
    ("person", Trait::Person),
];

#[cfg(feature = "page")]
pub(crate) fn trait_names() -> impl Iterator<Item = &'static str> {
    TRAITS.iter().map(|&(name, _)| name)
}

impl Unit<'_, '_> {
    pub(super) fn property(&mut self, owner: &Expression<'_>, name: &Name<'_>, at: &At) -> Typed {
        if self.names_text(owner, name) {
            return self.named_text(name).map_or(INVALID, |text| (Expr::Text(text), Type::TEXT));
        }
        let (thing, of) = self.typed(owner, Type::PLACE);
        if of == Type::ANY {
            self.note(name, &[Class::Property]);
            return INVALID;
        }
        if name.text == "name" {
            let part = crate::script::Part::Value {
                value: thing,
                of,
                article: crate::script::Article::None,
            };
            return (Expr::Text(self.inline_text(at, false, |_| vec![part])), Type::TEXT);
        }
        if thing.constant() == Some(Thing::PLAYER.value()) {
            return self.property_of_player(name);
        }
        let asked = TRAITS.iter().find(|(known, _)| *known == name.text);
        // A pack's own property hides a trait of that name, but not from the standard words.
        let is_hidden = asked.is_none() || !self.compiler.pack.sources.file(self.span(at)).standard;
        let property = self.find_property(name.text, of.base).filter(|_| is_hidden);
        let Some((property, found)) = property else {
            return match asked {
                Some(&(_, asked)) => (Expr::Trait(asked, Box::new(thing)), Type::CONDITION),
                None => self.unknown_property(name, of),
            };
        };
        if matches!(self.compiler.pack.properties[property], Property::Declared { .. }) {
            self.note(name, &[Class::Property]);
        }
        self.compiler.uses.properties.insert(property);
        let (pack, known) = (&self.compiler.pack, thing.constant().map(Thing::from_value));
        if let Some(item) = known
            .filter(|&it| property == Property::ON && pack.property_slot(property, it).is_none())
        {
            let message = format!("`{}` has no switch", pack.id_of(item));
            return self.error(
                Code::UnknownProperty,
                &name.at,
                message,
                "give it `on = false`, or `on = true`",
            );
        }
        (self.read_property(property, thing), found)
    }

    pub(super) fn read_property(&self, property: PropertyId, thing: Expr) -> Expr {
        let slot = thing
            .constant()
            .and_then(|thing| self.compiler.pack.property_slot(property, Thing::from_value(thing)));
        slot.map_or_else(|| Expr::Property(property, Box::new(thing)), Expr::Slot)
    }

    /// Whether this is `text.ID`, and not a property of something that the author calls `text`.
    pub(super) fn names_text(&self, owner: &Expression<'_>, name: &Name<'_>) -> bool {
        matches!(&owner.form, Form::Name(Name { text: "text", .. }))
            && (!self.is_value("text")
                || self.compiler.names.routines.texts.contains_key(name.text))
    }

    fn find_property(&self, name: &str, of: Base) -> Option<(PropertyId, Type)> {
        let pack = &self.compiler.pack;
        let fits = |kind: KindId| match of {
            Base::Item(Some(own)) => kind == own,
            Base::Item(None) => kind != KindId::ROOMS,
            Base::Room => kind == KindId::ROOMS,
            _ => true,
        };
        let mut found = self.compiler.names.properties.get(name)?.iter().filter_map(|&id| {
            match &pack.properties[id] {
                Property::Declared { of, offsets, .. } => offsets
                    .entries()
                    .any(|(kind, offset)| offset.is_some() && fits(kind))
                    .then_some((id, *of)),
                Property::Visited => fits(KindId::ROOMS).then_some((id, Type::CONDITION)),
                Property::Place => (of != Base::Room).then_some((id, Type::PLACE)),
                Property::Flag(_) | Property::On => {
                    (of != Base::Room).then_some((id, Type::CONDITION))
                }
            }
        });
        let first = found.next()?;
        // With two of different types, the kind must be known.
        let declared = |(id, _): &(PropertyId, Type)| {
            matches!(pack.properties[*id], Property::Declared { .. })
        };
        found.find(declared).is_none().then_some(first)
    }

    fn property_of_player(&mut self, Name { text, at }: &Name<'_>) -> Typed {
        let help = if ["at", "in", "room", "location"].contains(text) {
            USE_HERE.into()
        } else {
            format!(
                "what the player has is a stat: add `{text}` under `[stats]`, and leave out `player.`"
            )
        };
        self.error(
            Code::UnknownProperty,
            at,
            format!("`player` has no property called `{text}`"),
            help,
        )
    }

    fn unknown_property(&mut self, name: &Name<'_>, of: Type) -> Typed {
        if self.compiler.report.damage.mentions(name.text) {
            return INVALID;
        }
        let declared = self
            .compiler
            .names
            .properties
            .keys()
            .copied()
            .filter(|known| self.find_property(known, of.base).is_some());
        let close = self
            .compiler
            .report
            .speller
            .suggest(name.text, declared.chain(["name"]).chain(TRAITS.map(|(known, _)| known)));
        let help = match self.compiler.names.properties.get(name.text) {
            Some(all) if all.len() > 1 && of.base == Base::Item(None) => {
                "two kinds declare it with different types: rename one".into()
            }
            _ if name.text == "dark" && of.base == Base::Room => {
                "a room's `dark` can be a condition: write `dark = \"not lit\"`, and change the stat `lit`".into()
            }
            _ if name.text == "text" => {
                "a description can follow a stat: write `{if …}`, `{else}` and `{end}` in it".into()
            }
            _ => close.unwrap_or_else(|| {
                format!(
                    "declare it under `[kinds]`, as in `{} = {{ {} = 0 }}`",
                    self.kind_name(of),
                    name.text
                )
            }),
        };
        let message =
            format!("{} has no property called `{}`", self.compiler.describe(of), name.text);
        self.error(Code::UnknownProperty, &name.at, message, help)
    }

    fn kind_name(&self, of: Type) -> &str {
        match of.base {
            Base::Item(Some(kind)) => &self.compiler.pack.kinds[kind].key.id,
            Base::Room => "rooms",
            _ => "items",
        }
    }
}
