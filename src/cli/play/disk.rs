//! The `Host` of a game on the command line: saves on disk, hints and fresh seeds.

use std::path::PathBuf;

use super::file_name::folder_for;
use super::hints::Hints;
use super::options::Play;
use super::save_folder::SaveFolder;
use crate::cli::packs::Origin;
use crate::cli::seed::random_seed;
use crate::pack::Pack;
use crate::play::{Hint, Host, Position};
use crate::words::slug;

/// Older autosaves can still be restored, but would crowd the player's own saves out of the list.
const AUTOSAVES_LISTED: usize = 5;

/// A command that replaces the current game with another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Switch {
    Restore,
    Restart,
}

/// Touches the disk only when it is asked for something.
pub(super) struct DiskHost {
    save_dir: Option<PathBuf>,
    /// The pack's id, then each that it had before.
    ids: Vec<String>,
    is_seeded: bool,
    /// Where the pack's transcripts are, for hints to follow.
    origin: Origin,
    hints: Option<Hints>,
    /// Set by `restore` and `restart`, and taken by `Game` after the turn.
    pub(super) switch: Option<Switch>,
}

impl DiskHost {
    pub(super) fn new(options: &Play, origin: &Origin, pack: &Pack) -> Self {
        let key = &pack.header.key;
        let earlier = key.was.iter().flat_map(|was| [was.clone(), slug(was)]);
        Self {
            save_dir: options.save_dir.clone(),
            ids: std::iter::once(key.id.clone()).chain(earlier).collect(),
            is_seeded: options.seed.is_some(),
            origin: origin.clone(),
            hints: None,
            switch: None,
        }
    }

    /// The pack's folder, then those of its earlier ids.
    fn folders(&self) -> Result<Vec<SaveFolder>, String> {
        let root = self.save_dir.clone().or_else(|| {
            Some(directories::ProjectDirs::from("", "", "tallow")?.data_dir().join("saves"))
        });
        let root = root.ok_or("there is no home folder, so name a folder with --save-dir.")?;
        Ok(self.ids.iter().map(|id| SaveFolder(root.join(folder_for(id)))).collect())
    }

    /// The same for autosaves, which lie apart so that they never replace a player's own save.
    pub(super) fn autosaves(&self) -> Result<Vec<SaveFolder>, String> {
        Ok(self.folders()?.into_iter().map(|folder| SaveFolder(folder.0.join("auto"))).collect())
    }
}

impl Host for DiskHost {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        let own = &self.folders()?[0];
        own.sweep();
        own.write(name, save)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        self.switch = Some(Switch::Restore);
        // A save that someone has sent can lie in `--save-dir` itself.
        let loose = self.save_dir.clone().map(SaveFolder);
        let mut folders = self.folders()?.into_iter().chain(self.autosaves()?).chain(loose);
        folders.find_map(|folder| folder.read(name).transpose()).transpose()
    }

    fn names(&mut self) -> Vec<String> {
        let on = |folders: Result<Vec<SaveFolder>, _>| {
            folders.into_iter().flatten().flat_map(|folder| folder.names())
        };
        let mut names: Vec<_> = on(self.folders()).collect();
        names.sort();
        names.extend(on(self.autosaves()).take(AUTOSAVES_LISTED));
        names.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        Hints::give(&mut self.hints, &self.origin, position)
    }

    fn fresh_seed(&mut self) -> Option<u64> {
        self.switch = Some(Switch::Restart);
        (!self.is_seeded).then(random_seed)
    }
}
