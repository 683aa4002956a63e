//! The solver's answers, as marks in the source.

use super::analysis::Analysis;
use super::problems::Problem;
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::Written;
use crate::play::Route;
use crate::solver::{Answers, warnings_from};

impl Analysis {
    /// What the answers for this pack prove to be wrong, beyond [`problems`](Self::problems). Only
    /// the final answers get a note for what they leave open.
    pub(crate) fn marks(&self, answers: &Answers, is_final: bool) -> Vec<Problem> {
        let Some(pack) = self.pack() else { return Vec::new() };
        let mut found = warnings_from(answers, pack, &Written::of(pack), self.warnings());
        found.retain(|warning| is_final || warning.code != Code::SearchIncomplete);
        found.sort();
        let mark = |mut warning: Diagnostic| {
            // An editor has nowhere else to show why this place is marked.
            if let Some(label) = warning.label.take() {
                warning.message = format!("{}: {label}", warning.message);
            }
            Problem { route: route_to(&warning, answers).cloned(), ..self.problem(&warning) }
        };
        found.into_iter().map(mark).collect()
    }
}

/// The route that a warning's help spells out.
fn route_to<'a>(warning: &Diagnostic, answers: &'a Answers) -> Option<&'a Route> {
    let dead_ends = answers.dead_ends.iter().chain(&answers.stuck).map(|found| &found.route);
    let mut routes = dead_ends.chain(answers.faults.iter().map(|(_, route)| route));
    routes.find(|route| warning.help.contains(&format!(": {route}\n")))
}
