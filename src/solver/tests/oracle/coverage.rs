//! The generator must use all of the format, so a new feature fails here until it is in `features.txt`.

use std::collections::BTreeSet;

use toml::Value;

use super::generator::random_pack;
use crate::load::function_names;
use crate::load::keys::{Group, ITEM, Key, ROOT, Shape};
use crate::pack::Standard;
use crate::script::productions_in;
use crate::words::Blank;

const PACKS: u64 = 10_000;

type Names = BTreeSet<String>;

/// Keys of one name are told apart by what the schema says of them.
fn name_of(key: &Key) -> String {
    format!("the key `{}` ({})", key.name, key.about)
}

fn keys_of_group(group: &Group, names: &mut Names) {
    names.extend(group.all_keys().map(name_of));
    group.all_keys().map(|key| key.shape).chain(group.others).for_each(|it| keys_of(it, names));
}

fn keys_of(shape: &Shape, names: &mut Names) {
    match shape {
        Shape::List(inner) | Shape::Entries(inner) => keys_of(inner, names),
        Shape::Either(shapes) => shapes.iter().for_each(|shape| keys_of(shape, names)),
        Shape::Group(group) => keys_of_group(group, names),
        Shape::String(_) | Shape::Number | Shape::Flag | Shape::Word(_) => {}
    }
}

fn note_group(group: &Group, table: &toml::Table, used: &mut Names) {
    // A kind's own section is the only key that the schema does not list.
    const SECTION: Shape = Shape::Entries(&Shape::Group(&ITEM));
    for (name, value) in table {
        used.extend(group.key(name).map(name_of));
        note(
            group.key(name).map(|key| key.shape).or(group.others).unwrap_or(&SECTION),
            value,
            used,
        );
    }
}

fn note(shape: &Shape, value: &Value, used: &mut Names) {
    match (shape, value) {
        (Shape::Either(shapes), _) => shapes.iter().for_each(|shape| note(shape, value, used)),
        (Shape::List(inner), Value::Array(all)) => all.iter().for_each(|it| note(inner, it, used)),
        (Shape::Entries(inner), Value::Table(all)) => {
            all.values().for_each(|it| note(inner, it, used));
        }
        (Shape::Group(group), Value::Table(table)) => note_group(group, table, used),
        (Shape::String("a script in quotes"), Value::String(script)) => {
            used.extend(productions_in(script));
        }
        (Shape::String("an outline in quotes"), Value::String(outline)) => {
            let scripts = outline.lines().filter_map(|line| line.trim().strip_prefix("~ "));
            used.extend(scripts.flat_map(productions_in));
        }
        _ => {}
    }
}

/// The alternatives of one of the script grammar's productions.
fn alternatives(production: &str) -> impl Iterator<Item = String> {
    let grammar = include_str!("../../../../grammar/script.pest");
    let (_, rest) = grammar.split_once(&format!("\n{production} = ")).unwrap();
    let body = &rest[rest.find('{').unwrap() + 1..rest.find('}').unwrap()];
    body.split('|').map(|name| name.trim().to_owned())
}

#[test]
fn the_generator_uses_every_key_statement_and_operator() {
    let mut wanted: Names = alternatives("statement").chain(alternatives("infix")).collect();
    keys_of_group(&ROOT, &mut wanted);
    let mut used = Names::new();
    for seed in 0..PACKS {
        let source = random_pack(seed);
        let table = toml::from_str(&source).unwrap_or_else(|error| panic!("{source}\n{error}"));
        note_group(&ROOT, &table, &mut used);
    }
    let missing: Vec<_> = wanted.difference(&used).collect();
    assert!(missing.is_empty(), "features.txt never uses {missing:#?}");
}

#[test]
fn the_generator_uses_every_function_standard_verb_and_blank() {
    let all: String = (0..PACKS).map(random_pack).collect();
    let is_used = |written: &String| {
        let is_whole = |(at, _)| !all[..at].ends_with(char::is_alphanumeric);
        all.match_indices(written).any(is_whole)
    };
    let functions = function_names().map(|name| format!("{name}("));
    let ids = Standard::ALL.iter().map(|verb| verb.definition().id);
    let verbs = ids
        .flat_map(|id| [format!("instead.{id} "), format!("after.{id} "), format!("verbs.{id}.")]);
    let blanks = Blank::ALL.iter().map(|(_, name)| format!("{{{name}}}"));
    let missing: Vec<_> = functions.chain(verbs).chain(blanks).filter(|it| !is_used(it)).collect();
    assert!(missing.is_empty(), "features.txt never uses {missing:#?}");
}

#[test]
fn every_generated_pack_loads() {
    let mistake = |seed| Some((super::Specimen::load(random_pack(seed)).err()?.to_string(), seed));
    let mut mistakes: Vec<_> = (0..PACKS / 3).filter_map(mistake).collect();
    // One feature may turn off a verb that another tries.
    mistakes.retain(|(message, _)| !message.contains("is off in this game"));
    assert!(mistakes.is_empty(), "{mistakes:#?}");
}
