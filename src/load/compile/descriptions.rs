//! The keys of items and rooms that hold code: `text`, `dark` and `enter`.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::load::toml::node::Node;
use crate::value::{HashMap, Value};

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    compiler.check_will_fit(description_bytes(compiler));
    for &(thing, entry) in &compiler.names.things {
        if compiler.report.problems.has_given_up() {
            break;
        }
        compiler.subject = Some(thing);
        let owner = Owner::of_thing(compiler.pack, thing);
        let scope = if compiler.pack.is_item(thing) {
            Scope::about(compiler.pack, thing)
        } else {
            Scope::default()
        };
        compiler.pack.things[thing].text =
            compiler.text(compiler.inherited(thing, entry, "text"), &scope, &owner.path("text"));
        if compiler.pack.is_room(thing) {
            let dark = compiler.condition(compiler.inherited(thing, entry, "dark"), &scope);
            let enter =
                compiler.rules(compiler.inherited(thing, entry, "enter"), &scope, &owner, "enter");
            let room = compiler.pack.room_mut(thing);
            (room.dark, room.enter) = (
                dark.map(|(dark, _)| dark).filter(|dark| dark.constant() != Some(Value::FALSE)),
                enter,
            );
        }
    }
    compiler.subject = None;
}

/// The least that compiling all the descriptions will cost, a kind's once for each member.
fn description_bytes(compiler: &Compiler<'_>) -> usize {
    let size = |key: &str, node: &Node<'_>| -> usize {
        let written = |member: &Node<'_>| match member.as_str() {
            Some(text) if key == "dark" || text.contains('{') => text.len(),
            _ => member.strings("do").chain(member.strings("if")).map(|(code, _)| code.len()).sum(),
        };
        node.members().iter().map(written).sum()
    };
    let (mut known, mut total) = (HashMap::new(), 0_usize);
    for &(thing, entry) in &compiler.names.things {
        let keys =
            if compiler.pack.is_room(thing) { &["text", "dark", "enter"][..] } else { &["text"] };
        for &key in keys {
            if let Some(node) = compiler.inherited(thing, entry, key) {
                total = total
                    .saturating_add(*known.entry(node.span).or_insert_with(|| size(key, node)));
            }
        }
    }
    total
}
