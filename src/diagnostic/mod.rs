//! A mistake in a pack: its code, its place in the source files, and what to do about it.
//! Imports `value` and `words`.

mod allowances;
mod code;
mod record;
mod severity;
mod source;

pub(crate) use allowances::Allowances;
pub(crate) use code::Code;
pub(crate) use record::Record;
pub use severity::Severity;
#[cfg(feature = "page")]
pub(crate) use source::Location;
pub(crate) use source::{Source, Sources};

use crate::value::Span;

/// A mistake in a pack: its cause, its place, and what to do. They sort in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Diagnostic {
    /// `None` when it concerns the pack as a whole.
    pub(crate) span: Option<Span>,
    pub(crate) code: Code,
    pub(crate) message: String,
    /// A few words to show at the span.
    pub(crate) label: Option<String>,
    /// Other places that are involved, each with its label.
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) help: String,
}

impl Diagnostic {
    pub(crate) fn new(
        code: Code,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { span: span.into(), code, message, label: None, related: Vec::new(), help }
    }

    pub(crate) fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub(crate) fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub(crate) fn severity(&self) -> Severity {
        self.code.severity()
    }
}
