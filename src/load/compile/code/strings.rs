//! From a TOML value to compiled code: parses each string and compiles it as a [`Unit`].

use super::compiler::Compiler;
use super::scope::Scope;
use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::load::resolve::types::literal_type;
use crate::load::toml::node::{Data, Node};
use crate::load::toml::source_map::SourceMap;
use crate::pack::PointKind;
use crate::script::{
    Block, Expr, Order, SyntaxError, Text, foreign_markup, parse_expression, parse_text,
};
use crate::value::{Span, TextId, Type};

impl Unit<'_, '_> {
    /// Parses some source and compiles it, or reports why it cannot be parsed.
    pub(super) fn parse_and_compile<'s, S, T>(
        &mut self,
        source: &'s str,
        is_text: bool,
        parse: impl FnOnce(&'s str) -> Result<S, SyntaxError>,
        compile: impl FnOnce(&mut Self, S) -> T,
    ) -> Option<T> {
        match parse(source) {
            Ok(syntax) => {
                // A picture may be made of any marks.
                let is_prose = is_text && !source.contains("{pre}");
                if let Some((at, help)) = is_prose.then(|| foreign_markup(source)).flatten() {
                    self.error(Code::ForeignMarkup, &at, "this is shown as it is written", help);
                }
                Some(compile(self, syntax))
            }
            Err(error) => {
                self.report_syntax(&error, source, is_text);
                None
            }
        }
    }
}

impl<'a> Compiler<'a> {
    fn compile<'s, S, T>(
        &mut self,
        (node, scope, path): (&'s Node<'_>, Scope, &str),
        is_text: bool,
        parse: impl FnOnce(&'s str) -> Result<S, SyntaxError>,
        compile: impl FnOnce(&mut Unit<'_, 'a>, S) -> T,
    ) -> Option<T> {
        let source = node.as_str()?;
        // Prose without holes is only copied.
        let is_copied = is_text && !source.contains('{');
        if !self.can_compile(2 + if is_copied { source.len() / 16 } else { source.len() }) {
            return None;
        }
        if !is_copied {
            let locals = scope.locals.iter().map(|local| (&local.name, local.of));
            self.report.notes.string(node.span, is_text, locals);
        }
        let source_map = SourceMap::new(&self.pack.sources, node);
        let mut unit = Unit { compiler: self, source_map, scope, path, menu: None };
        unit.parse_and_compile(source, is_text, parse, compile)
    }

    /// An expression in a string, or a plain TOML value.
    pub(crate) fn expression(&mut self, node: &Node<'_>, scope: &Scope, wanted: Type) -> Typed {
        match node.data {
            Data::String(_) => {
                let compile = |unit: &mut Unit<'_, 'a>, syntax| unit.typed(&syntax, wanted);
                self.compile((node, scope.clone(), ""), false, parse_expression, compile)
                    .unwrap_or(INVALID)
            }
            Data::Number(Ok(number)) if Type::NUMBER.fits(wanted) => {
                (Expr::Constant(number.value()), Type::NUMBER)
            }
            _ => {
                let of = if wanted == Type::ANY { literal_type(node) } else { wanted };
                self.literal(node, of).map_or(INVALID, |value| (Expr::Constant(value), of))
            }
        }
    }

    pub(crate) fn condition(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
    ) -> Option<(Expr, Span)> {
        node.map(|node| (self.expression(node, scope, Type::CONDITION).0, self.report.inside(node)))
    }

    pub(crate) fn script(&mut self, node: Option<&Node<'_>>, scope: &Scope, path: &str) -> Block {
        let Some(node) = node else { return Block::default() };
        let outer = self.facts.drew.take();
        let compile = |unit: &mut Unit<'_, 'a>, source| unit.script(source);
        let block = self.compile((node, scope.clone().with_chance(), path), false, Ok, compile);
        self.facts.drew = outer.or(self.facts.drew);
        block.unwrap_or_default()
    }

    /// The variants in a text's own table, and their order. Only a named text can have a `text` in it.
    fn variants<'n>(&mut self, node: &'n Node<'n>) -> Option<(&'n Node<'n>, Order)> {
        const KEYS: [(&str, Order); 3] =
            [("text", Order::Seeded), ("sequence", Order::Sequence), ("cycle", Order::Cycle)];
        if !node.is_table() {
            return Some((node, Order::Seeded));
        }
        let mut given = KEYS.iter().filter_map(|&(key, order)| Some((node.field(key)?, order)));
        let help = "write one list, as in `{ sequence = [\"First.\", \"After that.\"] }`";
        match (given.next(), given.next()) {
            (Some((field, Order::Seeded)), None) => return self.variants(&field.node),
            (Some((field, order)), None) => return Some((&field.node, order)),
            (Some((first, _)), Some((second, _))) => {
                let message = format!("this has both `{}` and `{}`", first.key, second.key);
                self.report.error(Code::ConflictingKeys, second.span, message, help);
            }
            (None, _) if KEYS.iter().any(|(key, _)| self.report.damage.mentions(key)) => {}
            (None, _) => self.report.error(Code::MissingKey, node.span, "this has no text", help),
        }
        None
    }

    /// A string, an array of its variants, or a `sequence` or `cycle` of them.
    pub(crate) fn text(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
        path: &str,
    ) -> Option<TextId> {
        let (node, order) = self.variants(node?).filter(|(node, _)| !node.is_invalid())?;
        if node.members().is_empty() {
            self.report.error(
                Code::WrongValue,
                node.span,
                "this list of variants is empty",
                "put at least one text in it",
            );
            return None;
        }
        let outer = std::mem::take(&mut self.facts.risky);
        let mut variants = Vec::with_capacity(node.members().len());
        for variant in node.members() {
            let compile = |unit: &mut Unit<'_, 'a>, segments: Vec<_>| unit.prose(&segments);
            variants.push(
                self.compile((variant, scope.clone(), path), true, parse_text, compile)
                    .unwrap_or_default(),
            );
        }
        let risky = self.facts.risky;
        self.facts.risky |= outer;
        let point = (!path.is_empty() && !path.starts_with("messages."))
            .then(|| self.point(PointKind::Text, path, node.span));
        let path = if variants.len() > 1 { path.to_owned() } else { String::new() };
        Some(self.pack.texts.push(Text {
            variants,
            order,
            path,
            span: node.span,
            point: point.flatten(),
            risky,
        }))
    }
}
