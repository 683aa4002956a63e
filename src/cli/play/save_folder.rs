//! A folder of saves, each written whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::file_name::{escape, unescape};
use crate::cli::files::{put_in_place, read_up_to, sync_folder};
use crate::play::save_name;
use crate::value::limits;

const DRAFT: &str = ".saving-";
/// A draft of this age was left by a game that was killed.
const STALE: Duration = Duration::from_hours(1);

/// The folder need not exist until something is written.
#[derive(Clone)]
pub(super) struct SaveFolder(pub(super) PathBuf);

impl SaveFolder {
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.join(escape(name) + ".json")
    }

    /// Writes a draft, syncs it, and only then gives it the name, so an earlier save is never
    /// harmed and two games cannot mix their bytes.
    pub(super) fn write(&self, name: &str, save: &str) -> Result<(), String> {
        let path = self.path(name);
        let write = || {
            self.create()?;
            // On Windows this is the form of a path that may be longer than 260 characters.
            let folder = fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone());
            let mut draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(&folder)?;
            draft.write_all(save.as_bytes())?;
            put_in_place(draft, &Self(folder).path(name))
        };
        write().map_err(|error| why(&path, &error))
    }

    pub(super) fn create(&self) -> io::Result<()> {
        let missing = self.0.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(&self.0)?;
        self.0.ancestors().skip(1).take(missing).for_each(sync_folder);
        Ok(())
    }

    pub(super) fn read(&self, name: &str) -> Result<Option<String>, String> {
        let path = self.path(name);
        let read = fs::metadata(&path).and_then(|found| {
            // Opening a pipe would wait for ever.
            if !found.is_file() {
                return Err(ErrorKind::InvalidData.into());
            }
            read_up_to(&path, limits::SAVE_BYTES)
        });
        match read {
            Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(why(&path, &error)),
        }
    }

    /// The saves' names, the latest first.
    pub(super) fn names(&self) -> Vec<String> {
        let named = |(file, written): (String, SystemTime)| {
            let name = save_name(&unescape(file.strip_suffix(".json")?)?)?;
            self.path(&name).is_file().then_some((written, name))
        };
        let mut saves: Vec<_> = self.files().filter_map(named).collect();
        saves.sort_by(|a, b| b.cmp(a));
        saves.into_iter().map(|(_, name)| name).collect()
    }

    /// Removes the drafts that killed games left behind.
    pub(super) fn sweep(&self) {
        for (file, written) in self.files() {
            if file.starts_with(DRAFT) && written.elapsed().is_ok_and(|age| age > STALE) {
                let _ = fs::remove_file(self.0.join(file));
            }
        }
    }

    fn files(&self) -> impl Iterator<Item = (String, SystemTime)> {
        fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(|entry| {
            Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.modified().ok()?))
        })
    }
}

/// The system's reason, without its error number or the name of a draft.
pub(super) fn why(path: &Path, error: &io::Error) -> String {
    let reason = error.to_string();
    format!("{} ({}).", reason.split(" (os error").next().unwrap_or_default(), path.display())
}
