use std::sync::Arc;

use crate::{LoadError, pack};

/// A pack under test, beside its text.
pub(super) struct Specimen {
    pub(super) source: String,
    pub(super) pack: crate::Pack,
}

impl Specimen {
    pub(super) fn load(source: String) -> Result<Self, LoadError> {
        Ok(Self { pack: crate::Pack::load([("random.toml", source.as_str())])?, source })
    }

    pub(super) fn tables(&self) -> &Arc<pack::Pack> {
        self.pack.tables()
    }

    /// Whether a word stands anywhere in the pack's text.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.source.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
    }
}
