use crate::value::Span;

/// The name of an entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Key {
    pub(crate) id: String,
    /// Its earlier ids, which saves may still use.
    pub(crate) was: Vec<String>,
    pub(crate) span: Span,
}

impl Key {
    /// The position of the entry that has an id, or that once had it.
    pub(crate) fn find<'k>(
        keys: impl Iterator<Item = &'k Self> + Clone,
        id: &str,
    ) -> Option<usize> {
        keys.clone()
            .position(|key| key.id == id)
            .or_else(|| keys.into_iter().position(|key| key.was.iter().any(|old| old == id)))
    }
}
