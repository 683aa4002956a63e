//! The diagnostics that need no search.

use super::analysis::Analysis;
use super::place::Place;
use super::tree::TOP;
use crate::diagnostic::{Diagnostic, Record, Severity};
use crate::effects::Written;
use crate::lint;
use crate::play::Route;
use crate::value::Span;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Problem {
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) help: String,
    /// One that concerns the pack as a whole is put on `[pack]`.
    pub(crate) place: Place,
    pub(crate) related: Vec<Related>,
    /// The way to a dead end or a fault.
    pub(crate) route: Option<Route>,
}

/// Another place that is involved.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Related {
    pub(crate) place: Place,
    pub(crate) label: String,
}

impl Analysis {
    /// The errors, then the warnings. Most warnings appear only once the errors are mended.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        self.errors.iter().chain(self.warnings()).map(|one| self.problem(one)).collect()
    }

    pub(super) fn warnings(&self) -> &[Diagnostic] {
        match self.pack() {
            Some(pack) => self.warnings.get_or_init(|| lint::by_reading(pack, &Written::of(pack))),
            None => &self.partial.warnings,
        }
    }

    pub(super) fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let Record { severity, code, message, help, related, .. } =
            diagnostic.record(&self.partial.sources);
        let related = diagnostic.related.iter().zip(related).filter_map(|((span, _), shown)| {
            Some(Related { place: self.place(*span)?, label: shown.label? })
        });
        let place = diagnostic.span.and_then(|span| self.place(span)).or_else(|| self.header());
        let (place, related) = (place.unwrap_or_default(), related.collect());
        Problem { severity, code, message, help, place, related, route: None }
    }

    fn header(&self) -> Option<Place> {
        self.files().find_map(|file| {
            let tree = self.tree(file);
            let first = *tree.nodes[tree.child(TOP, "pack")?].spellings.first()?;
            self.place(Span::new(file, tree.tokens[first].at.clone()))
        })
    }
}
