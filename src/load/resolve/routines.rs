//! Formulas, scripts, tables and named texts: the code that other code can use by name.

use super::globals::{Global, Globals};
use super::reporter::Reporter;
use crate::load::toml::node::{Field, Node};
use crate::value::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoutineKind {
    Formula,
    Script,
    Table,
    Text,
}

impl RoutineKind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Formula => "formula",
            Self::Script => "script",
            Self::Table => "table",
            Self::Text => "text",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Routine<'a> {
    pub(crate) kind: RoutineKind,
    pub(crate) entry: &'a Field<'a>,
}

/// The maps hold positions in `all`. Formulas are named among the globals.
#[derive(Default)]
pub(crate) struct Routines<'a> {
    pub(crate) all: Vec<Routine<'a>>,
    pub(crate) tables: HashMap<&'a str, usize>,
    pub(crate) scripts: HashMap<&'a str, usize>,
    pub(crate) texts: HashMap<&'a str, usize>,
}

impl<'a> Routines<'a> {
    pub(crate) fn has_parameters(&self, routine: usize) -> bool {
        self.all[routine].entry.node.get("params").is_some()
    }

    pub(crate) fn formula_ids(&self) -> impl Iterator<Item = &'a str> {
        let formulas = self.all.iter().filter(|routine| routine.kind == RoutineKind::Formula);
        formulas.map(|routine| &*routine.entry.key)
    }
}

pub(super) fn declare<'a>(
    root: &'a Node<'a>,
    globals: &mut Globals<'a>,
    report: &mut Reporter,
) -> Routines<'a> {
    let mut routines = Routines::default();
    for entry in root.entries("formulas") {
        globals.declare(entry, Global::Formula(routines.all.len()), report);
        routines.all.push(Routine { kind: RoutineKind::Formula, entry });
    }
    for (section, kind, ids) in [
        ("tables", RoutineKind::Table, &mut routines.tables),
        ("scripts", RoutineKind::Script, &mut routines.scripts),
        ("text", RoutineKind::Text, &mut routines.texts),
    ] {
        for entry in root.entries(section) {
            ids.insert(&entry.key, routines.all.len());
            routines.all.push(Routine { kind, entry });
        }
    }
    routines
}
