//! The routes that a pack's transcripts hold, for the solver to start from.

use std::sync::Arc;

use super::packs::Origin;
use super::transcripts;
use crate::pack::Pack;
use crate::play::{Route, Transcript};

/// A transcript that cannot be read proves nothing, and `tallow test` is the one to say so.
pub(super) fn routes(origin: &Origin, pack: &Arc<Pack>) -> Vec<Route> {
    let files = transcripts::read(origin).unwrap_or_default();
    let readable = files.iter().filter_map(|file| Transcript::read(&file.bytes).ok());
    readable.flat_map(|transcript| transcript.routes(pack)).collect()
}
