//! One pack as the editor has it now, and its places in the protocol's terms.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    Position, PublishDiagnosticsParams, Range, TextEdit, Uri, WorkspaceEdit,
};

use super::search::Search;
use crate::diagnostic::{Code, Severity};
use crate::ide::{Analysis, Edit, Encoding, Place, Problem, Ruler};
use crate::solver::Answers;

/// Editors slow down with many more, and nobody reads them.
const MOST_PROBLEMS: usize = 1_000;

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) uri: Uri,
    /// `None` unless it is open.
    pub(super) version: Option<i32>,
}

pub(super) struct Project {
    pub(super) files: Vec<File>,
    pub(super) analysis: Arc<Analysis>,
    /// Whether the editor has been told of its problems.
    pub(super) is_published: bool,
    pub(super) search: Option<Search>,
    pub(super) answers: Option<Answers>,
    pub(super) marks: Vec<Problem>,
    encoding: Encoding,
    rulers: Vec<OnceCell<Ruler>>,
}

impl Project {
    pub(super) fn new(files: Vec<File>, texts: Vec<String>, encoding: Encoding) -> Self {
        let names = files.iter().map(|file| file.path.display().to_string());
        Self {
            analysis: Arc::new(Analysis::new(names.zip(texts).collect())),
            rulers: files.iter().map(|_| OnceCell::new()).collect(),
            files,
            is_published: false,
            search: None,
            answers: None,
            marks: Vec::new(),
            encoding,
        }
    }

    pub(super) fn is_made_from(&self, files: &[File], texts: &[String]) -> bool {
        self.files.iter().map(|it| &it.path).eq(files.iter().map(|it| &it.path))
            && texts.iter().enumerate().all(|(file, text)| self.analysis.text(file) == text)
    }

    fn ruler(&self, file: usize) -> &Ruler {
        self.rulers[file].get_or_init(|| Ruler::new(self.analysis.text(file), self.encoding))
    }

    pub(super) fn offset(&self, file: usize, Position { line, character }: Position) -> usize {
        self.ruler(file).offset_at(line as usize, character as usize)
    }

    pub(super) fn range(&self, place: Place) -> Range {
        let [start, end] = [place.start, place.end].map(|offset| {
            let (line, character) = self.ruler(place.file).position(offset);
            Position { line: line as u32, character: character as u32 }
        });
        Range { start, end }
    }

    pub(super) fn location(&self, place: Place) -> Location {
        Location { uri: self.files[place.file].uri.clone(), range: self.range(place) }
    }

    pub(super) fn workspace_edit(&self, edits: Vec<Edit>) -> WorkspaceEdit {
        let mut changes = std::collections::HashMap::<_, Vec<_>>::new();
        for Edit { place, text } in edits {
            let Location { uri, range } = self.location(place);
            changes.entry(uri).or_default().push(TextEdit { range, new_text: text });
        }
        WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }
    }

    /// Those that reading finds, then the solver's.
    pub(super) fn problems(&self) -> Vec<Problem> {
        let all = self.analysis.problems().into_iter().chain(self.marks.iter().cloned());
        all.take(MOST_PROBLEMS).collect()
    }

    /// One for each file, since an empty one clears what the editor showed there.
    pub(super) fn diagnostics(&self) -> Vec<PublishDiagnosticsParams> {
        let empty = |file: &File| PublishDiagnosticsParams {
            uri: file.uri.clone(),
            version: file.version,
            diagnostics: Vec::new(),
        };
        let mut all: Vec<_> = self.files.iter().map(empty).collect();
        for problem in self.problems() {
            all[problem.place.file].diagnostics.push(self.diagnostic(&problem));
        }
        all
    }

    pub(super) fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        let related = problem.related.iter().map(|related| DiagnosticRelatedInformation {
            location: self.location(related.place),
            message: related.label.clone(),
        });
        let is_idle = matches!(Code::named(problem.code), Some(Code::Unused | Code::NeverRuns));
        Diagnostic {
            range: self.range(problem.place),
            severity: Some(match problem.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Note => DiagnosticSeverity::Information,
            }),
            code: Some(problem.code.to_owned().into()),
            code_description: None,
            source: Some("tallow".into()),
            message: format!("{}\nhelp: {}", problem.message, problem.help).into(),
            tags: is_idle.then(|| vec![DiagnosticTag::Unnecessary]),
            related_information: Some(related.collect()).filter(|all: &Vec<_>| !all.is_empty()),
            data: None,
        }
    }
}
