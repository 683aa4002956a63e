use crate::value::Span;

/// The name of an entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Key {
    pub(crate) id: String,
    /// Its earlier ids, which saves may still use.
    pub(crate) was: Vec<String>,
    pub(crate) span: Span,
}
