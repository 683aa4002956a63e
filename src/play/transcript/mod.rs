//! A game written down so that it can be played again exactly: a bug report, or an author's test.
//! The format is described in `docs/testing.md`, and is kept for good.

mod model;
mod outside;
mod read;
mod record;
mod replay;
mod write;

pub(crate) use model::Transcript;
pub(crate) use record::Recorder;
pub(crate) use replay::Difference;
