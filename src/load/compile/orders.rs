//! The `orders` of people, and the verbs without words that stand for giving them.

use super::code::compiler::Compiler;
use super::code::owner::Owner;
use super::code::scope::{Binding, Scope};
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Key, Order, Pack, Reaction, Standard, Timing, Verb};
use crate::value::{Base, HashSet, OrderedSet, Thing, Type, VerbId};
use crate::words::{Blank, Blanks};

pub(super) fn compile(compiler: &mut Compiler<'_>) {
    for &(thing, entry) in &compiler.names.things {
        if compiler.pack.pronoun(thing).is_some() {
            compiler.subject = Some(thing);
            let tables = compiler.names.kinds.layers(compiler.pack, thing, entry, "orders");
            of_person(compiler, thing, &tables);
        } else if compiler.pack.is_item(thing)
            && compiler.names.kinds.own(compiler.pack, thing, entry, "orders").is_some()
        {
            not_a_person(compiler, thing, entry);
        }
    }
    compiler.subject = None;
}

fn not_a_person(compiler: &mut Compiler<'_>, thing: Thing, entry: &Field<'_>) {
    let help = if compiler.names.kinds.hides(compiler.pack.things[thing].kind, "person") {
        "under `[kinds]`, `person` declares a property of your own: remove it there, and write it on each person"
    } else if entry.node.get("person").is_some() || compiler.report.damage.mentions("person") {
        // The mistake in its `person` has been reported.
        return;
    } else {
        "add `person = \"she\"`, or `\"he\"`, `\"they\"` or `\"it\"`"
    };
    let message = format!("`{}` is not a person, so it takes no orders", entry.key);
    let at = entry.node.field("orders").unwrap_or(entry).span;
    compiler.report.error(Code::MissingKey, at, message, help);
}

/// `tables` are the person's own, then their kind's. Every `any` comes after all the other rules.
fn of_person(compiler: &mut Compiler<'_>, person: Thing, tables: &[Option<&Node<'_>>]) {
    let mut reactions = Vec::new();
    for (layer, table) in tables.iter().enumerate() {
        for entry in table.iter().flat_map(|table| table.fields()) {
            let verb = ordered_verb(compiler, entry);
            let mut scope = Scope::of_verb(verb.map(|verb| &compiler.pack.verbs[verb]));
            if compiler.names.globals.get("actor").is_none() {
                let of = Type::one(Base::Item(Some(compiler.pack.things[person].kind)));
                scope = scope.with("actor", Binding::Thing(person), of);
            }
            let (owner, keys) = (
                Owner::of_thing(compiler.pack, person),
                Owner::layered_keys("orders", &entry.key, layer),
            );
            let rules = compiler.rules(Some(&entry.node), &scope, &owner, &keys);
            let (timing, span) = (Timing::Order, entry.span);
            reactions.push(Reaction { timing, verb, rules, not_for: Vec::new(), span });
        }
    }
    reactions.sort_by_key(|reaction| reaction.verb.is_none());
    compiler.pack.things[person].reactions.extend(reactions);
}

/// `None` for `any`, and after a mistake.
fn ordered_verb(compiler: &mut Compiler<'_>, entry: &Field<'_>) -> Option<VerbId> {
    compiler.report.notes.name(entry.span, &[Class::Verb]);
    let Some(&verb) = compiler.names.verbs.get(&*entry.key) else {
        if entry.key != "any" {
            compiler.lookup().unknown_verb(&entry.key, entry.span);
        }
        return None;
    };
    if compiler.pack.verbs[verb].is_meta() {
        let message = format!("`{}` is no action in the game, so it cannot be ordered", entry.key);
        let help = "name a verb such as `open`, or one of your own from `[verbs]`";
        compiler.report.error(Code::UnknownVerb, entry.span, message, help);
        return None;
    }
    compiler.pack.verbs[verb].named = true;
    Some(verb)
}

/// Adds the verbs of each person, once the other verbs have their final words.
pub(super) fn add_verbs(pack: &mut Pack) {
    if pack.people.is_empty() {
        return;
    }
    let mut ids: HashSet<_> = pack.verbs.iter().map(|verb| verb.key.id.clone()).collect();
    for person in pack.people.clone() {
        let has_any = orders_of(pack, person).any(|verb| verb.is_none());
        for (order, forms) in orders_with_forms(pack, person, has_any) {
            let Key { id, span, .. } = &pack.things[person].key;
            let mut id = format!("{id}_{}", pack.verbs[order.verb].key.id);
            while !ids.insert(id.clone()) {
                id.push('_');
            }
            let verb = pack.verbs.push(Verb {
                key: Key { id, span: *span, ..Key::default() },
                order: Some(order),
                forms,
                authored: true,
                named: true,
                own_default: order.is_ruled || has_any,
                ..Verb::default()
            });
            allow_in_scenes(pack, verb, order);
        }
    }
}

fn orders_of(pack: &Pack, person: Thing) -> impl Iterator<Item = Option<VerbId>> {
    let all = pack.things[person].reactions.iter();
    all.filter(|reaction| reaction.timing == Timing::Order).map(|reaction| reaction.verb)
}

/// One for each verb that has rules, and one that stands for the rest. `orders.any` can also see
/// an item, so there is then another for the rest of the verbs that take one.
fn orders_with_forms(pack: &Pack, person: Thing, has_any: bool) -> Vec<(Order, Vec<Blanks>)> {
    let ruled: OrderedSet<_> = orders_of(pack, person).flatten().collect();
    let forms = |verb: VerbId| {
        if verb == Standard::Go.id() {
            vec![Blanks::default().with(Blank::Room)]
        } else {
            // "give me the key" and "show me the key" name no second thing.
            let is_gift =
                [Some(verb), pack.verbs[verb].fallback].contains(&Some(Standard::Give.id()));
            let to_player = is_gift.then(|| Blanks::default().with(Blank::Item));
            let mut forms: Vec<_> = pack.verbs[verb].typed_forms().collect();
            forms.extend(to_player.filter(|form| !forms.contains(form)));
            forms
        }
    };
    let mut all: Vec<_> =
        ruled.iter().map(|&verb| (Order { person, verb, is_ruled: true }, forms(verb))).collect();
    let rest = [
        (Standard::Wait.id(), Blanks::default()),
        (Standard::Examine.id(), Blanks::default().with(Blank::Item)),
    ];
    for (usual, form) in rest.into_iter().take(1 + usize::from(has_any)) {
        let stands_for_rest = |&id: &VerbId| {
            let verb = &pack.verbs[id];
            !(verb.is_meta() || verb.is_going() || verb.order.is_some() || ruled.contains(&id))
                && verb.fallback.is_none()
                && verb.forms.contains(&form)
        };
        let verb = std::iter::once(usual).chain(pack.verbs.ids()).find(stands_for_rest);
        all.push((Order { person, verb: verb.unwrap_or(usual), is_ruled: false }, vec![form]));
    }
    all
}

/// A scene that lets the player do something also lets them ask for it to be done.
fn allow_in_scenes(pack: &mut Pack, verb: VerbId, order: Order) {
    for scene in pack.scenes.iter_mut() {
        if order.is_ruled && scene.verbs.contains(&order.verb) {
            scene.verbs = scene.verbs.iter().copied().chain([verb]).collect();
        }
    }
}
