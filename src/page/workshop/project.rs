//! The files that are being edited.

use std::sync::Arc;

use serde::Deserialize;

use crate::ide::{Analysis, Encoding, Place, Ruler};
use crate::load::is_pack_file;
use crate::pack::Pack;
use crate::play::{Route, Transcript};

/// A position as the editor gives it, in UTF-16 units.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Cursor {
    pub(super) file: usize,
    offset: usize,
}

pub(super) struct Project {
    pub(super) analysis: Analysis,
    /// One for each of the pack's files.
    rulers: Vec<Ruler>,
    transcripts: Vec<String>,
}

impl Project {
    /// Takes each file's name and text. Those that are no part of the pack are its transcripts.
    pub(super) fn new(files: Vec<(String, String)>) -> Self {
        let (pack, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(name, _)| is_pack_file(name));
        Self {
            rulers: pack.iter().map(|(_, text)| Ruler::new(text, Encoding::Utf16)).collect(),
            analysis: Analysis::new(pack),
            transcripts: others.into_iter().map(|(_, text)| text).collect(),
        }
    }

    pub(super) fn pack(&self) -> Result<&Arc<Pack>, String> {
        let why = "The game has errors. Mend those that are listed under the editor first.";
        self.analysis.pack().ok_or_else(|| why.into())
    }

    /// The routes that the transcripts hold, for the solver to start from.
    pub(super) fn routes(&self, pack: &Arc<Pack>) -> Vec<Route> {
        let readable =
            self.transcripts.iter().filter_map(|it| Transcript::read(it.as_bytes()).ok());
        readable.flat_map(|transcript| transcript.routes(pack)).collect()
    }

    /// The cursor's offset in bytes.
    pub(super) fn offset(&self, cursor: Cursor) -> usize {
        self.rulers.get(cursor.file).map_or(0, |ruler| ruler.offset(cursor.offset))
    }

    /// The same place, counted in UTF-16 units.
    pub(super) fn in_units(&self, place: Place) -> Place {
        let units = |offset| self.rulers.get(place.file).map_or(0, |ruler| ruler.units(offset));
        Place { start: units(place.start), end: units(place.end), ..place }
    }
}
