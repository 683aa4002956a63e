//! The key `person`, and the defaults that it changes.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::toml::node::{Field, Node};
use crate::pack::Pronoun;
use crate::value::{KindId, Thing};

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(thing, entry) in &compiler.names.things {
        let written = compiler.names.kinds.own(compiler.pack, thing, entry, "person");
        let pronoun = written.and_then(Node::as_str).and_then(Pronoun::named);
        if let Some(pronoun) = pronoun.filter(|_| compiler.pack.is_item(thing)) {
            person(compiler, thing, entry, pronoun);
        } else {
            check_is_no_property(compiler, thing, entry);
        }
    }
}

/// Under `[kinds]`, `person = "she"` declares a property, as it did before there were people. On
/// something that has `topics`, that is not what the author meant.
fn check_is_no_property<'a>(compiler: &mut Compiler<'a>, thing: Thing, entry: &'a Field<'a>) {
    let (kinds, pack) = (&compiler.names.kinds, &*compiler.pack);
    let entries = [pack.things[thing].kind, KindId::ITEMS].map(|kind| kinds.entries.get(&kind));
    let declared = entries.into_iter().flatten().find_map(|kind| kind.node.field("person"));
    let declared = declared.filter(|it| it.node.as_str().and_then(Pronoun::named).is_some());
    let has_topics = || kinds.layers(pack, thing, entry, "topics").iter().any(Option::is_some);
    if let Some(declared) = declared.filter(|_| has_topics()) {
        let message =
            "under `[kinds]`, `person` is only a property of your own, and makes nobody a person";
        let help = "remove it here, and write it on each person";
        compiler.report.error(Code::Unused, declared.span, message, help);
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
