//! `--record`: the transcript's file, which is whole after every line.

use std::fs::File;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use crate::cli::failure::{Done, Failure};
use crate::load::Override;
use crate::play::{Recorder, Session};

pub(super) struct Recording {
    pub(super) recorder: Recorder,
    path: PathBuf,
    file: File,
}

impl Recording {
    pub(super) fn start(path: &Path, session: &Session, overrides: &[Override]) -> Done<Self> {
        crate::cli::output::check(path)?;
        let file = File::create(path).map_err(Failure::io("write", path))?;
        let mut recording =
            Self { recorder: Recorder::new(session, overrides), path: path.into(), file };
        recording.flush()?;
        Ok(recording)
    }

    pub(super) fn flush(&mut self) -> Done {
        let text = self.recorder.take();
        self.file.write_all(text.as_bytes()).map_err(Failure::io("write", &self.path))
    }
}
