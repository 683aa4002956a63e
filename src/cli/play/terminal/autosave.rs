//! Each game in progress has an autosave of its own, which it holds by a lock. So neither a second
//! game nor a new one ever writes over it.

use std::fs::{File, TryLockError};
use std::io;
use std::time::{Duration, Instant};

use crate::cli::play::disk::DiskHost;
use crate::cli::play::save_folder::{SaveFolder, why};
use crate::play::Session;

/// A game on a timer may take many turns in a second, and is saved only this often while it runs.
const TIMED_INTERVAL: Duration = Duration::from_secs(1);

struct Slot {
    folder: SaveFolder,
    name: String,
    /// The operating system releases the lock however the process ends.
    _lock: Option<File>,
}

impl Slot {
    /// `None` if a running game has it.
    fn claim(folder: &SaveFolder, name: String) -> io::Result<Option<Self>> {
        let path = folder.path(&name).with_extension("lock");
        let lock = File::options().create(true).write(true).truncate(false).open(path)?;
        Ok(match lock.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // On a file system without locks, a game is still worth saving.
            _ => Some(Self { folder: folder.clone(), name, _lock: Some(lock) }),
        })
    }

    fn unused(folders: &[SaveFolder]) -> io::Result<Self> {
        folders[0].create()?;
        folders[0].sweep();
        let is_free = |name: &str| folders.iter().all(|folder| !folder.path(name).exists());
        let mut number = 0_u64;
        loop {
            number += 1;
            let name = format!("autosave {number}");
            // Another game may have come and gone between the first look and the lock.
            if is_free(&name)
                && let Some(slot) = Self::claim(&folders[0], name)?
                && is_free(&slot.name)
            {
                return Ok(slot);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Autosave {
    slot: Option<Slot>,
    /// Whether the slot holds an unfinished game that is saved nowhere else.
    pub(super) is_only_copy: bool,
    /// Whether the game has moved on since it was written.
    pub(super) is_due: bool,
    written: Option<Instant>,
    has_failed: bool,
}

impl Autosave {
    /// Takes the latest autosave that no running game holds, and reads it.
    pub(super) fn claim_latest(&mut self, host: &DiskHost) -> Option<Result<String, String>> {
        let claim = |folder: &SaveFolder, name: String| {
            // In a folder that cannot be written, nobody else can write over it either.
            let unlocked = Slot { folder: folder.clone(), name: name.clone(), _lock: None };
            Slot::claim(folder, name).unwrap_or(Some(unlocked))
        };
        let latest =
            |folder: &SaveFolder| folder.names().into_iter().find_map(|name| claim(folder, name));
        let slot = self.slot.insert(host.autosaves().ok()?.iter().find_map(latest)?);
        self.is_only_copy = true;
        slot.folder.read(&slot.name).transpose()
    }

    /// Called when another game replaces this one. If the slot holds the only copy of the old game,
    /// gives the slot up so that it is not written over, and returns its name.
    pub(super) fn leave(&mut self) -> Option<String> {
        self.is_due = false;
        let must_keep = std::mem::take(&mut self.is_only_copy);
        self.slot.take_if(|_| must_keep).map(|slot| slot.name)
    }

    /// Whether [`TIMED_INTERVAL`] has passed since the last write.
    pub(super) fn has_interval_passed(&self) -> bool {
        self.written.is_none_or(|written| written.elapsed() >= TIMED_INTERVAL)
    }

    /// Writes the game if it is due. Of failures in a row, only the first is returned.
    pub(super) fn flush(&mut self, session: &Session, host: &DiskHost) -> Result<(), String> {
        if !self.is_due {
            return Ok(());
        }
        let written = self.write(session, host);
        (self.is_due, self.written) = (written.is_err(), Some(Instant::now()));
        let is_news = !std::mem::replace(&mut self.has_failed, written.is_err());
        if is_news { written } else { Ok(()) }
    }

    fn write(&mut self, session: &Session, host: &DiskHost) -> Result<(), String> {
        let slot = if let Some(slot) = &self.slot {
            slot
        } else {
            let folders = host.autosaves()?;
            self.slot.insert(Slot::unused(&folders).map_err(|error| why(&folders[0].0, &error))?)
        };
        slot.folder.write(&slot.name, &session.save())?;
        self.is_only_copy = session.state.ending().is_none();
        Ok(())
    }
}
