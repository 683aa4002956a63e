//! The keys of items and rooms that hold code: `text`, `initial`, a changing `name`, `dark`,
//! `enter` and `also_enter`.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::Scope;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::resolve::slots::add_slot;
use crate::load::toml::node::Node;
use crate::pack::{Initial, Meaning};
use crate::value::{HashMap, KindId, Type, Value};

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
        compiler.changing_name(thing, entry.node.get("name"), &scope);
        let initial =
            compiler.inherited(thing, entry, "initial").filter(|_| compiler.pack.is_item(thing));
        if let Some(text) =
            initial.and_then(|it| compiler.text(Some(it), &scope, &owner.path("initial")))
        {
            let moved =
                add_slot(compiler.pack, Meaning::Moved(thing), Type::CONDITION, Value::FALSE);
            compiler.pack.items[thing.item_index()].initial = Some(Initial { text, moved });
            compiler.pack.rarities.initials.push((thing, Initial { text, moved }));
        }
        if compiler.pack.is_room(thing) {
            compiler.facts.asks_light = false;
            let dark = compiler.condition(compiler.inherited(thing, entry, "dark"), &scope);
            if let Some((_, at)) = dark.as_ref().filter(|_| compiler.facts.asks_light) {
                let help = "`lit` is worked out from `dark`. Test the cause of the light, as in `not lamp.on`";
                compiler.report.error(Code::Cycle, *at, "a room's `dark` cannot use `lit`", help);
            }
            let enter =
                compiler.rules(compiler.inherited(thing, entry, "enter"), &scope, &owner, "enter");
            let also = compiler.names.kinds.own(compiler.pack, thing, entry, "also_enter");
            let also_enter = compiler.rules(also, &scope, &owner, "also_enter");
            check_replaced_enter(compiler, &entry.node);
            let room = compiler.pack.room_mut(thing);
            room.also_enter = also_enter;
            (room.dark, room.enter) = (
                dark.map(|(dark, _)| dark).filter(|dark| dark.constant() != Some(Value::FALSE)),
                enter,
            );
        }
    }
    compiler.subject = None;
}

/// Other rules add to their kind's, so an author expects `enter` to. `enter = []` is deliberate.
fn check_replaced_enter(compiler: &mut Compiler<'_>, room: &Node<'_>) {
    let has_rules = |node: &&Node<'_>| !node.members().is_empty();
    let shared = compiler.names.kinds.of_kind(KindId::ROOMS, "enter").filter(has_rules);
    let own = room.field("enter").filter(|own| has_rules(&&own.node));
    if let Some((own, shared)) = own.zip(shared) {
        let message = "this replaces the `enter` of `[kinds.rooms]`, which does not run here";
        let help = "to run both, call this `also_enter`. To run only this, add `allow = [\"replaced-rule\"]` to the room";
        let warning = Diagnostic::new(Code::ReplacedRule, own.span, message, help);
        compiler.report.problems.push(warning.also(shared.span, "the rule for every room"));
    }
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
