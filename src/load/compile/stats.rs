//! The stats' bounds and starting values.

use super::code::compiler::Compiler;
use crate::load::toml::node::Field;
use crate::pack::Meaning;

pub(super) fn compile(entries: &[Field<'_>], compiler: &mut Compiler<'_>) {
    for (position, entry) in entries.iter().enumerate() {
        let slot = compiler.pack.stats[position].slot;
        let of = compiler.pack.slots[slot].of;
        compiler.pack.slots[slot] = compiler.declaration(&entry.node, Meaning::Stat(position), of);
    }
}
