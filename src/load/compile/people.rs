//! The key `person`, and the defaults that it changes.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::toml::node::{Field, Node};
use crate::pack::Pronoun;
use crate::value::Thing;

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(thing, entry) in &compiler.names.things {
        let written = compiler.names.kinds.own(compiler.pack, thing, entry, "person");
        let pronoun = written.and_then(Node::as_str).and_then(Pronoun::named);
        if let Some(pronoun) = pronoun.filter(|_| compiler.pack.is_item(thing)) {
            person(compiler, thing, entry, pronoun);
        }
    }
}

fn person<'a>(compiler: &mut Compiler<'a>, thing: Thing, entry: &'a Field<'a>, pronoun: Pronoun) {
    let [fixed, plural, container, surface] = ["fixed", "plural", "container", "surface"]
        .map(|key| compiler.inherited(thing, entry, key).and_then(Node::as_bool));
    for (key, value) in [("container", container), ("surface", surface)] {
        if value == Some(true) {
            let at = entry.node.field(key).or(entry.node.field("person")).unwrap_or(entry).span;
            let help = format!("remove `{key}`: what is `at` a person is seen without it");
            let message = format!("a person cannot be a `{key}`");
            compiler.report.error(Code::ConflictingKeys, at, message, help);
        }
    }
    let pack = &mut *compiler.pack;
    let item = &mut pack.items[thing.item_index()];
    item.pronoun = Some(pronoun);
    item.fixed |= fixed != Some(false);
    pack.people.push(thing);

    // "Agnes" is neither "an Agnes" nor "some Agnes".
    let identity = &mut pack.things[thing];
    let is_proper = identity.name.starts_with(char::is_uppercase);
    if is_proper && identity.article.is_none() && identity.definite.is_none() {
        identity.article = Some(String::new());
    }
    identity.plural &= plural.is_some() || pronoun == Pronoun::They && !is_proper;
}
