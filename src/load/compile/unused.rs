//! Warnings about routines and stats that no code uses.

use super::code::compiler::Compiler;
use super::code::scope::Scope;
use crate::diagnostic::Code;
use crate::load::resolve::reporter::Reporter;
use crate::load::resolve::routines::{Routine, RoutineKind};
use crate::pack::Stat;
use crate::value::{HashSet, Slot};

/// Also compiles each unused routine, so that its mistakes are reported.
pub(super) fn routines(compiler: &mut Compiler<'_>) {
    // Formulas come last: one that only an unused script or text uses may rely on its names.
    let mut all: Vec<_> = compiler.names.routines.all.iter().enumerate().collect();
    all.sort_by_key(|(_, routine)| routine.kind == RoutineKind::Formula);
    for (routine, &Routine { kind, entry }) in all {
        if compiler.has_compiled(routine) {
            continue;
        }
        compiler.routine(routine, &Scope::default(), entry.span);
        let statement = match kind {
            RoutineKind::Formula => "",
            RoutineKind::Script => "run ",
            RoutineKind::Table => "roll ",
            RoutineKind::Text => "say ",
        };
        let name = &entry.key;
        let message = format!("the {} `{name}` is never used", kind.noun());
        let help = format!("use it, as in `{statement}{name}`, or remove it");
        compiler.report.error(Code::Unused, entry.span, message, help);
    }
}

/// A stat with a label is shown to the player, which is a use.
pub(super) fn stats(all: &[Stat], used: &HashSet<Slot>, report: &mut Reporter) {
    for stat in all.iter().filter(|stat| stat.label.is_none() && !used.contains(&stat.slot)) {
        let message = format!("the stat `{}` is never used", stat.key.id);
        report.error(
            Code::Unused,
            stat.key.span,
            message,
            "use it in a script or a text, or remove it",
        );
    }
}
