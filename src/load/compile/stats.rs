//! Stats, and whatever is declared like one: its type, its bounds and its starting value.

use super::code::Scope;
use super::compiler::Loader;
use crate::diagnostic::Code;
use crate::load::resolve::names::{Global, Wanted, listing};
use crate::load::toml::node::{Data, Node};
use crate::pack::{Meaning, SlotInfo, Stat};
use crate::value::{Base, KindId, Thing, Type, Value, limits};
use crate::words::markup::printable;

pub(crate) fn declare(loader: &mut Loader<'_>) {
    for entry in loader.root.entries("stats") {
        let of = loader.declared_type(&entry.node);
        let slot = loader.slot(Meaning::Stat(loader.pack.stats.len()), of, Value::ZERO);
        let stat =
            Stat { key: loader.key(entry), slot, label: loader.words(entry.node.get("label")) };
        loader.pack.stats.push(stat);
        loader.declare_global(entry, Global::Stat(slot));
    }
}

pub(crate) fn define(loader: &mut Loader<'_>) {
    for (position, entry) in loader.root.entries("stats").iter().enumerate() {
        let slot = loader.pack.stats[position].slot;
        let of = loader.pack.slots[slot].of;
        loader.pack.slots[slot] = loader.declaration(&entry.node, Meaning::Stat(position), of);
    }
}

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

impl Loader<'_> {
    pub(crate) fn declared_type(&mut self, node: &Node<'_>) -> Type {
        match (node.get("type"), node.or_short("start")) {
            (Some(written), _) => self.named_type(written),
            (None, Some(start)) if let Some(truth @ ("true" | "false")) = start.as_str() => {
                let help = format!(
                    "leave out the quotes. For the word itself, write `{{ type = \"text\", start = \"{truth}\" }}`"
                );
                self.error(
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

    pub(crate) fn named_type(&mut self, node: &Node<'_>) -> Type {
        let Some(written) = node.as_str() else { return Type::ANY };
        let member = written.strip_prefix("list of ").map(str::trim);
        let name = member.unwrap_or(written);
        let base = match (self.names.kinds.get(name), name) {
            (Some(&KindId::ITEMS), _) | (None, "item") => Base::Item(None),
            (Some(&KindId::ROOMS), _) | (None, "room") => Base::Room,
            (Some(&kind), _) => Base::Item(Some(kind)),
            (None, "number" | "numbers") => Base::Number,
            (None, "condition" | "conditions" | "bool" | "boolean") => Base::Condition,
            (None, "text" | "texts" | "string") => Base::Text,
            (None, "place" | "places") => Base::Place,
            (None, _) if self.damage.mentions(name) => return Type::ANY,
            (None, _) => {
                let known = || {
                    ["number", "condition", "text", "places"]
                        .into_iter()
                        .chain(self.pack.kinds.iter().map(|kind| &*kind.key.id))
                };
                let help = self.speller.suggest(name, known()).unwrap_or_else(|| {
                    format!("a type is {}, or `list of` one of those", listing(known(), "or"))
                });
                self.error(
                    Code::UnknownType,
                    self.inside(node),
                    format!("there is no type or kind called `{name}`"),
                    help,
                );
                return Type::ANY;
            }
        };
        Type { base, list: member.is_some() }
    }

    /// The bounds and starting value of `{ start, min, max }`, or of its short form.
    pub(crate) fn declaration(&mut self, node: &Node<'_>, meaning: Meaning, of: Type) -> SlotInfo {
        let mut info = SlotInfo::new(meaning, of, Value::ZERO);
        for (key, bound) in [("min", &mut info.min), ("max", &mut info.max)] {
            match node.field(key) {
                Some(field) if !of.fits(Type::NUMBER) => {
                    let message = format!(
                        "only a number can have a `{key}`, and this is {}",
                        self.describe(of)
                    );
                    self.error(
                        Code::ConflictingKeys,
                        field.span,
                        message,
                        format!("remove `{key}`"),
                    );
                }
                Some(field) => *bound = self.constant(&field.node).unwrap_or(*bound),
                None => {}
            }
        }
        if let Some(max) = node.get("max").filter(|_| info.min > info.max) {
            let min = info.min.number().exact();
            self.error(
                Code::OutOfRange,
                max.span,
                format!("`max` is below `min`, which is {min}"),
                format!("make it {min} or more"),
            );
            info.max = Value::MAX;
        }
        info.start = node
            .or_short("start")
            .map_or(Value::ZERO.clamp(info.min, info.max), |start| self.bounded(start, &info));
        info
    }

    /// A starting value for a slot, which must lie within its bounds.
    pub(crate) fn bounded(&mut self, node: &Node<'_>, info: &SlotInfo) -> Value {
        let Some(value) = self.literal(node, info.of) else {
            return Value::ZERO.clamp(info.min, info.max);
        };
        if !(info.min..=info.max).contains(&value) {
            let (min, max) = (info.min.number().exact(), info.max.number().exact());
            let range = match (info.min, info.max) {
                (Value::MIN, _) => format!("{max} or less"),
                (_, Value::MAX) => format!("{min} or more"),
                _ => format!("from {min} to {max}"),
            };
            let side = if value < info.min { "below its `min`" } else { "above its `max`" };
            self.error(
                Code::OutOfRange,
                node.span,
                format!("{} is {side}", value.number().exact()),
                format!("it must be {range}"),
            );
        }
        value.clamp(info.min, info.max)
    }

    /// A number, or a calculation from constants.
    fn constant(&mut self, node: &Node<'_>) -> Option<Value> {
        let mistakes = self.problems.len();
        let (expr, of) = self.expression(node, &Scope::default(), Type::NUMBER);
        if expr.constant().is_none() && of != Type::ANY && mistakes == self.problems.len() {
            let help = "use a number, or formulas that are made of numbers. To work it out in play, set it in the `do` of `[pack]`";
            self.error(
                Code::WrongValue,
                self.inside(node),
                "this must be known before the game starts",
                help,
            );
        }
        expr.constant().filter(|_| of != Type::ANY)
    }

    /// A plain TOML value as a value of the type. A string is text, an id, or a constant.
    pub(crate) fn literal(&mut self, node: &Node<'_>, of: Type) -> Option<Value> {
        match (&node.data, of.base) {
            (Data::Invalid, _) | (_, Base::Any) => None,
            (Data::Array(members), _) if of.list => {
                if members.len() > limits::LIST_LENGTH {
                    let message =
                        format!("this list has more than {} members", limits::LIST_LENGTH);
                    self.error(Code::Limit, node.span, message, "split it into several lists");
                }
                let values: Vec<_> =
                    members.iter().filter_map(|member| self.literal(member, of.member())).collect();
                Some(self.pack.heap.add_list(&values))
            }
            (Data::Number(_) | Data::String(_), Base::Number) if !of.list => self.constant(node),
            (Data::Boolean(truth), Base::Condition) if !of.list => Some((*truth).into()),
            (Data::String(text), Base::Text) if !of.list => Some(self.text_literal(text)),
            (Data::String(name), base) if base.is_thing() && !of.list => {
                self.thing_literal(node, name, base).map(Thing::value)
            }
            _ => {
                let wanted = self.describe(of);
                self.error(
                    Code::WrongType,
                    node.span,
                    format!("expected {wanted}, but this is {}", node.description()),
                    format!("write {wanted} here"),
                );
                None
            }
        }
    }

    pub(crate) fn text_literal(&mut self, text: &str) -> Value {
        let value = self.pack.heap.add_text(&printable(text));
        self.literals.insert(value);
        value
    }

    fn thing_literal(&mut self, node: &Node<'_>, name: &str, base: Base) -> Option<Thing> {
        if name.is_empty() || name == "nothing" {
            return Some(Thing::NOTHING);
        }
        let wanted = match base {
            Base::Item(_) => Wanted::Item,
            Base::Room => Wanted::Room,
            _ => Wanted::Place,
        };
        let thing = self.thing(node, wanted)?;
        self.mention(thing);
        if matches!(base, Base::Item(Some(kind)) if kind != self.pack.things[thing].kind) {
            let wanted = self.describe(Type::one(base));
            self.error(
                Code::WrongType,
                self.inside(node),
                format!("`{name}` is not {wanted}"),
                "name one that is, or use the type `items`",
            );
        }
        Some(thing)
    }

    /// A type, for a message.
    pub(crate) fn describe(&self, of: Type) -> String {
        let (one, many) = match of.base {
            Base::Number => ("a number", "numbers"),
            Base::Condition => ("a condition", "conditions"),
            Base::Text => ("text", "texts"),
            Base::Item(Some(kind)) if kind != KindId::ITEMS => {
                let kind = &self.pack.kinds[kind].key.id;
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
}
