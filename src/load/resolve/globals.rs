//! The namespace that stats, formulas, items and rooms share.

use super::reporter::Reporter;
use crate::diagnostic::Diagnostic;
use crate::load::format::id::is_id;
use crate::load::problems::defined_twice;
use crate::load::toml::node::Field;
use crate::value::{HashMap, HashSet, Slot, Span, Thing};

/// A name in the namespace that stats, formulas, items and rooms share.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Global {
    Stat(Slot),
    /// By position among the pack's routines.
    Formula(usize),
    Thing(Thing),
}

#[derive(Default)]
pub(crate) struct Globals<'a> {
    /// Each with the place where it is first defined.
    pub(crate) all: HashMap<&'a str, (Global, Span)>,
    /// Those that are defined twice, whose uses cannot be checked.
    pub(crate) doubled: HashSet<&'a str>,
}

impl<'a> Globals<'a> {
    pub(crate) fn get(&self, name: &str) -> Option<Global> {
        self.all.get(name).map(|&(global, _)| global)
    }

    pub(crate) fn declare(&mut self, entry: &'a Field<'a>, global: Global, report: &mut Reporter) {
        report.check_not_reserved(&entry.key, entry.span);
        let &mut (_, first) = self.all.entry(&entry.key).or_insert((global, entry.span));
        if first == entry.span {
            return;
        }
        self.doubled.insert(&entry.key);
        // An id that had to be mended, such as `oil-can`, has been reported already.
        let as_written = |span| report.sources.text(span).trim_matches(['"', '\'']);
        if [first, entry.span].into_iter().all(|span| is_id(as_written(span))) {
            let help =
                "stats, formulas, items and rooms share their ids: remove one, or rename it".into();
            report
                .problems
                .push(Diagnostic { help, ..defined_twice(&entry.key, entry.span, first) });
        }
    }

    /// Reports a variable's name that is reserved, or that would hide something.
    pub(crate) fn check_variable(
        &self,
        name: &str,
        span: Span,
        earlier: Option<Span>,
        report: &mut Reporter,
    ) {
        // Hiding these is the natural way to pass on the things of a command.
        if name != "item" && name != "other" {
            report.check_not_reserved(name, span);
        }
        if let Some(first) = earlier.or(self.all.get(name).map(|&(_, first)| first)) {
            let help =
                "a variable needs a name that no stat, formula, item, room or other variable has"
                    .into();
            let problem = Diagnostic {
                span: Some(span),
                related: Vec::new(),
                help,
                ..defined_twice(name, span, first)
            };
            report
                .problems
                .push(problem.label("a variable here").also(first, "already defined here"));
        }
    }
}
