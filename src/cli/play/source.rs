//! The files that a game is played from, and the mistakes in them.

use std::io;
use std::sync::Arc;

use super::Play;
use super::game::remark;
use crate::cli::diagnostics;
use crate::cli::failure::{Done, Failure};
use crate::cli::packs::Origin;
use crate::load::{self, DEFAULT_PACK, File, Override, Refusal};
use crate::pack::{Diagnostic, Pack, Sources};

pub(super) struct Source {
    pub(super) origin: Origin,
    overrides: Vec<Override>,
    is_plain: bool,
}

impl Source {
    pub(super) fn find(options: &Play) -> Done<Self> {
        let named = options.pack.as_deref();
        Ok(Self {
            origin: named.map_or(Ok(Origin::Bundled(DEFAULT_PACK)), Origin::find)?,
            overrides: options.set.clone(),
            is_plain: options.plain,
        })
    }

    /// The pack to begin with, from these files if they have been read. Shows any mistakes.
    pub(super) fn load_first(&self, files: Option<Vec<File>>) -> Done<Arc<Pack>> {
        if let Some(pack) = self.origin.prebuilt(&self.overrides) {
            return Ok(Arc::new(pack));
        }
        self.load(files.map_or_else(|| self.origin.files(), Ok)?).map_err(|refusal| match refusal {
            Refusal::Mistakes(sources, mistakes) => {
                remark(&self.describe(&sources, &mistakes));
                Failure::Pack
            }
            Refusal::Override(message) => Failure::Call(message),
        })
    }

    pub(super) fn load(&self, files: Vec<File>) -> Result<Arc<Pack>, Refusal> {
        load::load(files, &self.overrides).map(Arc::new)
    }

    /// Diagnostics for standard error, in the style that the player asked for.
    pub(super) fn describe(&self, sources: &Sources, mistakes: &[Diagnostic]) -> String {
        if self.is_plain {
            diagnostics::narrated(sources, mistakes)
        } else {
            diagnostics::human(sources, mistakes, diagnostics::wants_colour(&io::stderr()))
        }
    }
}
