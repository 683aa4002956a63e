//! The rules under `[each_turn]`.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::load::toml::node::Field;
use crate::pack::Rules;

pub(super) fn compile(entries: &[Field<'_>], compiler: &mut Compiler<'_>) -> Vec<Rules> {
    let compile = |entry: &Field<'_>| {
        let owner = Owner::new("each_turn", &compiler.report.key(entry));
        compiler.rules(Some(&entry.node), &Scope::default(), &owner, "")
    };
    entries.iter().map(compile).collect()
}
