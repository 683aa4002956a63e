//! What other code needs to know of a scene: its id and parameters for `goto`, and its choices for
//! `chosen`.

use super::globals::{Global, Globals};
use super::kinds::Kinds;
use super::reporter::Reporter;
use super::slots::add_slot;
use super::types::named_type;
use crate::diagnostic::Diagnostic;
use crate::load::problems::defined_twice;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Meaning, Pack, Scene};
use crate::value::{HashMap, IdVec, OrderedMap, SceneId, Slot, Type, Value};

/// For each scene, the slot that remembers whether each choice has been taken.
pub(crate) type Choices<'a> = IdVec<SceneId, OrderedMap<&'a str, Slot>>;

pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    globals: &Globals<'_>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> HashMap<&'a str, SceneId> {
    let mut ids = HashMap::new();
    for entry in root.entries("scenes") {
        if let Some(&(Global::Thing(room), first)) = globals.all.get(&*entry.key)
            && pack.is_room(room)
        {
            let help = "`goto` could not tell them apart: rename the scene or the room".into();
            report
                .problems
                .push(Diagnostic { help, ..defined_twice(&entry.key, entry.span, first) });
        }
        let scene = Scene { key: report.key(entry), ..Scene::default() };
        ids.insert(&*entry.key, pack.scenes.push(scene));
    }
    ids
}

/// Gives each parameter and each choice its slot. All the globals must be known by now, since a
/// parameter may not hide one.
pub(super) fn declare_slots<'a>(
    root: &'a Node<'a>,
    kinds: &Kinds<'_>,
    globals: &Globals<'_>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> Choices<'a> {
    let mut all = Choices::default();
    for (id, entry) in pack.scenes.ids().zip(root.entries("scenes")) {
        for parameter in entry.node.entries("params") {
            let of = named_type(&parameter.node, kinds, report);
            pack.scenes[id].parameters.push(of);
            add_variable(id, parameter, of, globals, pack, report);
        }
        let mut choices = OrderedMap::default();
        for (position, choice) in entry.node.entries("choices").iter().enumerate() {
            let chosen =
                add_slot(pack, Meaning::Chosen(id, position), Type::CONDITION, Value::FALSE);
            choices.insert(&*choice.key, chosen);
        }
        all.push(choices);
    }
    all
}

pub(crate) fn add_variable(
    scene: SceneId,
    entry: &Field<'_>,
    of: Type,
    globals: &Globals<'_>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> Slot {
    let variables = &pack.scenes[scene].variables;
    let position = variables.len();
    let earlier = variables.iter().find(|(key, _)| key.id == entry.key).map(|(key, _)| key.span);
    globals.check_variable(&entry.key, entry.span, earlier, report);
    let slot = add_slot(pack, Meaning::Variable(scene, position), of, Value::ZERO);
    pack.scenes[scene].variables.push((report.key(entry), slot));
    slot
}
