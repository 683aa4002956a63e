use super::compiler::Compiler;
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::load::index::{Among, Class};
use crate::load::toml::source_map::SourceMap;
use crate::script::Expr;
use crate::script::syntax::{At, Name};
use crate::value::{SceneId, Span, Type, Value, limits};

/// An expression and its type.
pub(crate) type Typed = (Expr, Type);

/// Stands for an expression whose mistake has been reported.
pub(super) const INVALID: Typed = (Expr::Constant(Value::ZERO), Type::ANY);

/// A compilation unit: one TOML string, with the names in force in it.
pub(super) struct Unit<'c, 'a> {
    pub(super) compiler: &'c mut Compiler<'a>,
    pub(super) source_map: SourceMap,
    pub(super) scope: Scope,
    /// The keys of the string, for coverage. Empty if coverage should pass over it.
    pub(super) path: &'c str,
    /// In a story, the menu that `again` offers.
    pub(super) menu: Option<SceneId>,
}

impl Unit<'_, '_> {
    pub(super) fn span(&self, at: &At) -> Span {
        self.source_map.span(at)
    }

    /// Takes note of a name for an editor. It is the first of these classes that has it.
    pub(super) fn note(&mut self, name: &Name<'_>, classes: &'static [Class]) {
        self.note_among(name, Among::Classes(classes));
    }

    pub(super) fn note_among(&mut self, name: &Name<'_>, among: Among) {
        self.compiler.report.notes.name_among(self.source_map.span(&name.at), among);
    }

    pub(super) fn error(
        &mut self,
        code: Code,
        at: &At,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Typed {
        self.compiler.report.error(code, self.span(at), message, help);
        INVALID
    }

    /// Does some work one level further down, unless that is too deep.
    pub(super) fn deeper<T>(&mut self, at: &At, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.compiler.report.problems.has_given_up() {
            return None;
        }
        let compiler = &mut *self.compiler;
        if compiler.depth >= limits::DEPTH {
            self.compiler.too_deep(self.source_map.span(at));
            return None;
        }
        compiler.depth += 1;
        compiler.facts.deepest = compiler.facts.deepest.max(compiler.depth);
        let done = work(self);
        self.compiler.depth -= 1;
        Some(done)
    }
}
