use std::error::Error;
use std::fmt::{self, Display, Formatter};

use crate::diagnostic::{Record, Severity, Sources};

/// A mistake in a pack. It displays as one line: `file:line:column: severity[code]: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Record>);

impl Diagnostic {
    pub(super) fn new(diagnostic: &crate::diagnostic::Diagnostic, sources: &Sources) -> Self {
        Self(Box::new(diagnostic.record(sources)))
    }

    /// How grave it is.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The lasting name of its kind, such as `unknown-room`.
    #[must_use]
    pub fn code(&self) -> &str {
        self.0.code
    }

    /// What is wrong.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    #[must_use]
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The name that the file was loaded under, or `None` if it concerns the pack as a whole.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.place.file.as_deref()
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.place.line
    }

    /// The column, in characters from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.0.place.column
    }
}

impl Display for Diagnostic {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Error for Diagnostic {}

/// Why a pack did not load. It displays as one line for each diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(pub(super) Vec<Diagnostic>);

impl LoadError {
    /// All that was found, in reading order. At least one is an error.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl Display for LoadError {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl Error for LoadError {}

/// Why a save was not restored. It displays as a sentence for the player, in the pack's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError {
    pub(super) kind: SaveErrorKind,
    pub(super) reason: String,
}

/// What can be wrong with a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveErrorKind {
    /// It is cut short, is too large, or is no save at all.
    Damaged,
    /// A newer Tallow wrote it, in a format that this one does not read.
    Newer,
    /// It belongs to another pack.
    Foreign,
    /// It was made in a scene, room or ending that the pack no longer has.
    Stranded,
}

impl SaveError {
    /// What is wrong with it.
    #[must_use]
    pub fn kind(&self) -> SaveErrorKind {
        self.kind
    }
}

impl Display for SaveError {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.reason)
    }
}

impl Error for SaveError {}
