//! The endings' texts and conditions.

use super::code::Scope;
use super::compiler::Loader;
use crate::pack::Outcome;

pub(crate) fn define(loader: &mut Loader<'_>) {
    let scope = Scope::default();
    for (id, entry) in loader.pack.endings.ids().zip(loader.root.entries("endings")) {
        loader.pack.endings[id].text =
            loader.text(entry.node.get("text"), &scope, &format!("endings.{}.text", entry.key));
        loader.pack.endings[id].when = loader.condition(entry.node.get("when"), &scope);
    }
    let pack = &mut loader.pack;
    pack.watched_endings =
        pack.endings.ids().filter(|&id| pack.endings[id].when.is_some()).collect();
    pack.watched_endings.sort_by_key(|&id| pack.endings[id].outcome != Outcome::Lose);
}
