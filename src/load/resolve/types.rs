//! The type that a declaration names, or that its starting value implies.

use super::kinds::Kinds;
use super::reporter::Reporter;
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::speller::listing;
use crate::load::toml::node::{Data, Node};
use crate::pack::Pack;
use crate::value::{Base, KindId, Span, Type};

/// The type of a plain TOML value. A string is text.
pub(crate) fn literal_type(node: &Node<'_>) -> Type {
    match &node.data {
        Data::Number(_) => Type::NUMBER,
        Data::Boolean(_) => Type::CONDITION,
        Data::String(_) => Type::TEXT,
        Data::Array(members) => {
            Type::list_of(members.first().map_or(Base::Number, |first| literal_type(first).base))
        }
        _ => Type::ANY,
    }
}

pub(crate) fn declared_type(node: &Node<'_>, kinds: &Kinds<'_>, report: &mut Reporter) -> Type {
    match (node.get("type"), node.or_short("start")) {
        (Some(written), _) => named_type(written, kinds, report),
        (None, Some(start)) if let Some(truth @ ("true" | "false")) = start.as_str() => {
            let help = format!(
                "leave out the quotes. For the word itself, write `{{ type = \"text\", start = \"{truth}\" }}`"
            );
            report.error(
                Code::WrongValue,
                start.span,
                format!("in quotes, `{truth}` is only text"),
                help,
            );
            Type::ANY
        }
        (None, Some(start))
            if start.as_str().is_none() || node.get("min").or(node.get("max")).is_none() =>
        {
            literal_type(start)
        }
        _ => Type::NUMBER,
    }
}

pub(crate) fn named_type(node: &Node<'_>, kinds: &Kinds<'_>, report: &mut Reporter) -> Type {
    let Some(written) = node.as_str() else { return Type::ANY };
    let member = written.strip_prefix("list of ").map(str::trim);
    let name = member.unwrap_or(written);
    let inside = report.inside(node);
    let start = inside.start + report.sources.text(inside).rfind(name).unwrap_or(0) as u32;
    let at = if name.is_empty() { inside } else { Span { start, ..inside } };
    report.notes.name(at, &[Class::Kind]);
    let base = match (kinds.ids.get(name), name) {
        (Some(&KindId::ITEMS), _) | (None, "item") => Base::Item(None),
        (Some(&KindId::ROOMS), _) | (None, "room") => Base::Room,
        (Some(&kind), _) => Base::Item(Some(kind)),
        (None, "number" | "numbers") => Base::Number,
        (None, "condition" | "conditions" | "bool" | "boolean") => Base::Condition,
        (None, "text" | "texts" | "string") => Base::Text,
        (None, "place" | "places") => Base::Place,
        (None, _) if report.damage.mentions(name) => return Type::ANY,
        (None, _) => {
            let known = || {
                ["number", "condition", "text", "places"]
                    .into_iter()
                    .chain(kinds.ids.keys().copied())
            };
            let help = report.speller.suggest(name, known()).unwrap_or_else(|| {
                format!("a type is {}, or `list of` one of those", listing(known(), "or"))
            });
            report.error(
                Code::UnknownType,
                at,
                format!("there is no type or kind called `{name}`"),
                help,
            );
            return Type::ANY;
        }
    };
    Type { base, list: member.is_some() }
}

/// A type, for a message.
pub(crate) fn describe_type(pack: &Pack, of: Type) -> String {
    let (one, many) = match of.base {
        Base::Number => ("a number", "numbers"),
        Base::Condition => ("a condition", "conditions"),
        Base::Text => ("text", "texts"),
        Base::Item(Some(kind)) if kind != KindId::ITEMS => {
            let kind = &pack.kinds[kind].key.id;
            return if of.list {
                format!("a list of `{kind}`")
            } else {
                format!("one of the `{kind}`")
            };
        }
        Base::Item(_) => ("an item", "items"),
        Base::Room => ("a room", "rooms"),
        Base::Place => ("a place", "places"),
        Base::Nothing => ("`nothing`", "`nothing`"),
        Base::Any => return if of.list { "a list" } else { "a value" }.into(),
    };
    if of.list { format!("a list of {many}") } else { one.into() }
}
