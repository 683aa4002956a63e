use std::fmt;
use std::sync::Arc;

use super::{Diagnostic, LoadError};
use crate::diagnostic::{Code, Sources};
use crate::effects::Written;
use crate::lint;
use crate::load::{self, Refusal};
use crate::pack::{self};

/// A game's rules and words, loaded and checked. A clone shares them, so one pack can serve any
/// number of games and threads.
#[derive(Clone)]
pub struct Pack(pub(super) Arc<pack::Pack>);

impl Pack {
    /// Loads a pack from its TOML files, each a name and its bytes, merged in the order given.
    /// The names appear in diagnostics. `tallow` gives a folder's files in path order.
    ///
    /// # Errors
    ///
    /// Every mistake that was found, if any of them is an error.
    pub fn load(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, LoadError> {
        let files = files.into_iter().map(|(name, bytes)| (name.into(), bytes.into()));
        match load::load(files.collect(), &[]) {
            Ok(pack) => Ok(Self(Arc::new(pack))),
            Err(Refusal::Mistakes(sources, mistakes)) => {
                Err(LoadError(mistakes.iter().map(|one| Diagnostic::new(one, &sources)).collect()))
            }
            Err(Refusal::Override(message)) => Err(no_pack(message, String::new())),
        }
    }

    /// Loads one of the games that come with Tallow.
    ///
    /// # Errors
    ///
    /// If the name is not one of [`bundled_names`](Self::bundled_names).
    pub fn bundled(name: &str) -> Result<Self, LoadError> {
        let known = Self::bundled_names().find(|known| *known == name);
        let files = known.and_then(load::bundled_pack).ok_or_else(|| {
            let names = Self::bundled_names().collect::<Vec<_>>().join(", ");
            no_pack(
                format!("there is no bundled game called `{name}`"),
                format!("try one of: {names}"),
            )
        })?;
        Self::load(files)
    }

    /// The names of the games that come with Tallow, in alphabetical order.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        load::bundled_names()
    }

    /// What saves know the pack by: its `id`, or else one made from its title.
    #[must_use]
    pub fn id(&self) -> &str {
        &self.0.header.key.id
    }

    /// The game's name.
    #[must_use]
    pub fn title(&self) -> &str {
        &self.0.header.title
    }

    /// The warnings that reading the pack finds, with no search, in reading order.
    #[must_use]
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let found = lint::by_reading(&self.0, &Written::of(&self.0));
        found.iter().map(|one| Diagnostic::new(one, &self.0.sources)).collect()
    }
}

#[cfg(test)]
impl Pack {
    pub(crate) fn tables(&self) -> &Arc<pack::Pack> {
        &self.0
    }
}

fn no_pack(message: String, help: String) -> LoadError {
    let diagnostic = crate::diagnostic::Diagnostic::new(Code::NoPack, None, message, help);
    LoadError(vec![Diagnostic::new(&diagnostic, &Sources::default())])
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pack").field("id", &self.id()).finish_non_exhaustive()
    }
}
