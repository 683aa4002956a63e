//! Resolves the names in one script, expression or text, and checks its types.

mod assignments;
mod calls;
mod emphasis;
mod expressions;
mod lists;
mod names;
mod properties;
pub(crate) mod routines;
pub(crate) mod rules;
mod scope;
mod statements;
mod syntax_errors;
mod tables;
mod texts;

pub(crate) use crate::load::toml::source_map::Spelling;
pub(crate) use scope::{Binding, Local, Scope};

use super::compiler::Loader;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::toml::merge::defined_twice;
use crate::load::toml::node::{Data, Node};
use crate::pack::PointKind;
use crate::script::syntax::At;
use crate::script::{self, Block, Expr, SyntaxError, Text};
use crate::value::{Base, Span, TextId, Type, Value, limits};

/// An expression and its type.
pub(crate) type Typed = (Expr, Type);

/// Stands for an expression whose mistake has been reported.
const INVALID: Typed = (Expr::Constant(Value::ZERO), Type::ANY);

/// The type of a variable whose first value says too little: `nothing`, or `[]`.
pub(crate) fn settled(of: Type) -> Type {
    match of.base {
        Base::Nothing => Type { base: Base::Item(None), ..of },
        Base::Any if of.list => Type::list_of(Base::Number),
        _ => of,
    }
}

/// Compiles one TOML string.
struct Compiler<'c, 'a> {
    loader: &'c mut Loader<'a>,
    spelling: Spelling,
    scope: Scope,
    /// The keys of the string, for coverage. Empty if coverage should pass over it.
    path: &'c str,
}

impl Compiler<'_, '_> {
    fn span(&self, at: &At) -> Span {
        self.spelling.span(at)
    }

    fn error(
        &mut self,
        code: Code,
        at: &At,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Typed {
        self.loader.error(code, self.span(at), message, help);
        INVALID
    }

    /// Does some work one level further down, unless that is too deep.
    fn deeper<T>(&mut self, at: &At, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.loader.problems.has_given_up() {
            return None;
        }
        let routines = &mut self.loader.routines;
        if routines.depth >= limits::DEPTH {
            self.loader.too_deep(self.spelling.span(at));
            return None;
        }
        routines.depth += 1;
        routines.facts.deepest = routines.facts.deepest.max(routines.depth);
        let done = work(self);
        self.loader.routines.depth -= 1;
        Some(done)
    }
}

impl<'a> Loader<'a> {
    /// Parses a string and compiles it, or reports why it cannot be parsed.
    fn compile<'s, S, T>(
        &mut self,
        (node, scope, path): (&'s Node<'_>, Scope, &str),
        is_text: bool,
        parse: impl FnOnce(&'s str) -> Result<S, SyntaxError>,
        compile: impl FnOnce(&mut Compiler<'_, 'a>, S) -> T,
    ) -> Option<T> {
        let source = node.as_str()?;
        // Prose without holes is only copied.
        let is_copied = is_text && !source.contains('{');
        if !self.can_compile(2 + if is_copied { source.len() / 16 } else { source.len() }) {
            return None;
        }
        let spelling = Spelling::new(&self.pack.sources, node);
        let mut compiler = Compiler { loader: self, spelling, scope, path };
        match parse(source) {
            Ok(syntax) => Some(compile(&mut compiler, syntax)),
            Err(error) => {
                compiler.report_syntax(&error, source, is_text);
                None
            }
        }
    }

    /// An expression in a string, or a plain TOML value.
    pub(crate) fn expression(&mut self, node: &Node<'_>, scope: &Scope, wanted: Type) -> Typed {
        match node.data {
            Data::String(_) => {
                let compile =
                    |compiler: &mut Compiler<'_, 'a>, syntax| compiler.typed(&syntax, wanted);
                self.compile((node, scope.clone(), ""), false, script::parse_expression, compile)
                    .unwrap_or(INVALID)
            }
            Data::Number(Ok(number)) if Type::NUMBER.fits(wanted) => {
                (Expr::Constant(number.value()), Type::NUMBER)
            }
            _ => {
                let of =
                    if wanted == Type::ANY { super::stats::literal_type(node) } else { wanted };
                self.literal(node, of).map_or(INVALID, |value| (Expr::Constant(value), of))
            }
        }
    }

    pub(crate) fn condition(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
    ) -> Option<(Expr, Span)> {
        node.map(|node| (self.expression(node, scope, Type::CONDITION).0, self.inside(node)))
    }

    pub(crate) fn script(&mut self, node: Option<&Node<'_>>, scope: &Scope, path: &str) -> Block {
        let Some(node) = node else { return Block::default() };
        let outer = self.routines.facts.drew.take();
        let compile = |compiler: &mut Compiler<'_, 'a>, lines: Vec<_>| compiler.block(&lines);
        let block = self.compile(
            (node, scope.clone().with_chance(), path),
            false,
            script::parse_script,
            compile,
        );
        self.routines.facts.drew = outer.or(self.routines.facts.drew);
        block.unwrap_or_default()
    }

    /// A string, or an array of its variants.
    pub(crate) fn text(
        &mut self,
        node: Option<&Node<'_>>,
        scope: &Scope,
        path: &str,
    ) -> Option<TextId> {
        let node = node.filter(|node| !node.is_invalid())?;
        if node.members().is_empty() {
            self.error(
                Code::WrongValue,
                node.span,
                "this list of variants is empty",
                "put at least one text in it",
            );
            return None;
        }
        let outer = std::mem::take(&mut self.routines.facts.risky);
        let mut variants = Vec::with_capacity(node.members().len());
        for variant in node.members() {
            let compile =
                |compiler: &mut Compiler<'_, 'a>, segments: Vec<_>| compiler.prose(&segments);
            variants.push(
                self.compile((variant, scope.clone(), path), true, script::parse_text, compile)
                    .unwrap_or_default(),
            );
        }
        let risky = self.routines.facts.risky;
        self.routines.facts.risky |= outer;
        let point = (!path.is_empty() && !path.starts_with("messages."))
            .then(|| self.point(PointKind::Text, path, node.span));
        let path = if variants.len() > 1 { path.to_owned() } else { String::new() };
        Some(self.pack.texts.push(Text {
            variants,
            path,
            span: node.span,
            point: point.flatten(),
            risky,
        }))
    }

    /// Reports a variable's name that is reserved, or that would hide something.
    pub(crate) fn check_variable(&mut self, name: &str, span: Span, earlier: Option<Span>) {
        // Hiding these is the natural way to pass on the things of a command.
        if name != "item" && name != "other" {
            self.check_not_reserved(name, span);
        }
        if let Some(first) = earlier.or(self.names.globals.get(name).map(|&(_, first)| first)) {
            let help =
                "a variable needs a name that no stat, formula, item, room or other variable has"
                    .into();
            let problem = Diagnostic {
                span: Some(span),
                related: Vec::new(),
                help,
                ..defined_twice(name, span, first)
            };
            self.problems
                .push(problem.label("a variable here").also(first, "already defined here"));
        }
    }
}
