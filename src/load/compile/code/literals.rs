//! Starting values and bounds: what must be known before the game starts.

use super::compiler::Compiler;
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::load::resolve::lookup::Wanted;
use crate::load::resolve::types::describe_type;
use crate::load::toml::node::{Data, Node};
use crate::pack::{Meaning, SlotInfo};
use crate::value::{Base, Thing, Type, Value, limits};
use crate::words::markup::printable;

impl Compiler<'_> {
    /// The bounds and starting value of `{ start, min, max }`, or of its short form.
    pub(crate) fn declaration(&mut self, node: &Node<'_>, meaning: Meaning, of: Type) -> SlotInfo {
        let mut info =
            SlotInfo { secret: node.is_set("secret"), ..SlotInfo::new(meaning, of, Value::ZERO) };
        for (key, bound) in [("min", &mut info.min), ("max", &mut info.max)] {
            match node.field(key) {
                Some(field) if !of.fits(Type::NUMBER) => {
                    let message = format!(
                        "only a number can have a `{key}`, and this is {}",
                        self.describe(of)
                    );
                    self.report.error(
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
            self.report.error(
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
            self.report.error(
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
        let mistakes = self.report.problems.len();
        let (expr, of) = self.expression(node, &Scope::default(), Type::NUMBER);
        if expr.constant().is_none() && of != Type::ANY && mistakes == self.report.problems.len() {
            let help = "use a number, or formulas that are made of numbers. To work it out in play, set it in the `do` of `[pack]`";
            self.report.error(
                Code::WrongValue,
                self.report.inside(node),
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
                    self.report.error(
                        Code::Limit,
                        node.span,
                        message,
                        "split it into several lists",
                    );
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
                self.report.error(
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
        self.uses.literals.insert(value);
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
        let thing = self.lookup().thing(node, wanted)?;
        self.mention(thing);
        if matches!(base, Base::Item(Some(kind)) if kind != self.pack.things[thing].kind) {
            let wanted = self.describe(Type::one(base));
            self.report.error(
                Code::WrongType,
                self.report.inside(node),
                format!("`{name}` is not {wanted}"),
                "name one that is, or use the type `items`",
            );
        }
        Some(thing)
    }

    pub(crate) fn describe(&self, of: Type) -> String {
        describe_type(self.pack, of)
    }
}
