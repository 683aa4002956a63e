//! The endings' texts and conditions.

use super::code::compiler::Compiler;
use super::code::scope::Scope;
use crate::load::toml::node::Field;
use crate::pack::Outcome;
use crate::value::EndingId;

/// Returns the endings that have a `when`, in the order in which they are tested: losses first.
pub(super) fn compile(entries: &[Field<'_>], compiler: &mut Compiler<'_>) -> Vec<EndingId> {
    let scope = Scope::default();
    for (id, entry) in compiler.pack.endings.ids().zip(entries) {
        compiler.pack.endings[id].text =
            compiler.text(entry.node.get("text"), &scope, &format!("endings.{}.text", entry.key));
        compiler.pack.endings[id].when = compiler.condition(entry.node.get("when"), &scope);
    }
    let pack = &*compiler.pack;
    let mut watched: Vec<_> =
        pack.endings.ids().filter(|&id| pack.endings[id].when.is_some()).collect();
    watched.sort_by_key(|&id| pack.endings[id].outcome != Outcome::Lose);
    watched
}
