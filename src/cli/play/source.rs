//! The files that a game is played from, and the mistakes in them.

use std::io;
use std::sync::Arc;

use super::options::Play;
use crate::cli::failure::Done;
use crate::cli::output;
use crate::cli::packs::{Origin, default_pack};
use crate::diagnostic::{Diagnostic, Sources};
use crate::load::{self, File, Override, Refusal};
use crate::pack::Pack;
use crate::render::diagnostics;

pub(super) struct Source {
    pub(super) origin: Origin,
    /// The files of the running pack, kept only for `--watch` and `--debug`.
    pub(super) files: Vec<File>,
    overrides: Vec<Override>,
    is_plain: bool,
}

impl Source {
    pub(super) fn find(options: &Play) -> Done<Self> {
        let named = options.pack.as_deref();
        Ok(Self {
            origin: named.map_or(Ok(Origin::Bundled(default_pack())), Origin::find)?,
            files: Vec::new(),
            overrides: options.set.clone(),
            is_plain: options.plain,
        })
    }

    pub(super) fn load(&self, files: Vec<File>) -> Result<Arc<Pack>, Refusal> {
        load::load(files, &self.overrides).map(Arc::new)
    }

    /// Diagnostics for standard error, in the style that the player asked for.
    pub(super) fn describe(&self, sources: &Sources, mistakes: &[Diagnostic]) -> String {
        let look = output::look(&io::stderr());
        if self.is_plain {
            diagnostics::narrated(sources, mistakes, look)
        } else {
            diagnostics::human(sources, mistakes, look)
        }
    }
}
