//! `--record`: the transcript's file, which is whole after every line.

use std::fs::File;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use crate::cli::failure::{Done, Failure};
use crate::cli::files;
use crate::load::Override;
use crate::play::{Recorder, Session};

pub(super) struct Recording {
    pub(super) recorder: Recorder,
    path: PathBuf,
    file: File,
    /// The bytes written so far.
    length: u64,
}

impl Recording {
    pub(super) fn start(path: &Path, session: &Session, overrides: &[Override]) -> Done<Self> {
        crate::cli::output::check(path)?;
        let mut recorder = Recorder::new(session, overrides);
        let opening = recorder.take();
        let open = || {
            if files::is_stream(path) {
                let mut stream = File::create(path)?;
                return stream.write_all(opening.as_bytes()).map(|()| stream);
            }
            // A pack's first transcript also starts its `tests` folder.
            path.parent().map(std::fs::create_dir_all).transpose()?;
            files::replace(path, opening.as_bytes())?;
            File::options().append(true).open(path)
        };
        let file = open().map_err(Failure::io("write", path))?;
        Ok(Self { recorder, path: path.into(), file, length: opening.len() as u64 })
    }

    pub(super) fn flush(&mut self) -> Done {
        let text = self.recorder.take();
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // Half a reply would make the transcript fail.
            let _ = self.file.set_len(self.length);
            return Err(Failure::io("write", &self.path)(error));
        }
        self.length += text.len() as u64;
        Ok(())
    }
}
