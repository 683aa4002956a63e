//! What a verb does when no rule of a thing replaces it: its own `say` and `do`.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::diagnostic::Code;
use crate::load::resolve::verbs::has_default;
use crate::load::toml::document::Documents;
use crate::pack::{PointKind, Standard};

pub(super) fn compile(documents: &Documents<'_>, compiler: &mut Compiler<'_>) {
    for entry in documents.standard.entries("verbs").iter().chain(documents.pack.entries("verbs")) {
        let id = compiler.names.verbs[&*entry.key];
        let is_displaced = entry.node.is_set("standard")
            && compiler.report.sources.file(entry.span).standard
            && !compiler.pack.verbs[id].extra;
        if !has_default(&entry.node) || is_displaced {
            continue;
        }
        if id == Standard::Go.id() {
            compiler.report.error(
                Code::ConflictingKeys,
                entry.span,
                "`go` cannot be given a `say` or `do`",
                "write `instead.go` on a room, or on `rooms` under `[kinds]`",
            );
        }
        let verb = &compiler.pack.verbs[id];
        let (scope, owner) = (Scope::of_verb(Some(verb)), Owner::new("verbs", &verb.key));
        let rule = compiler.rule(&entry.node, &scope, &owner, "", (PointKind::Rule, entry.span));
        compiler.pack.verbs[id].default = Box::new([rule]);
    }
}
