//! The world outside a game that is played from the command line.

use std::path::PathBuf;

use super::file_name::folder_for;
use super::hints::Hints;
use super::options::Play;
use super::save_folder::Shelf;
use crate::cli::seed::random_seed;
use crate::pack::Pack;
use crate::play::{Hint, Host, Position};
use crate::words::split;

/// Older autosaves can still be restored, but would crowd the player's own saves out of the list.
const AUTOSAVES_LISTED: usize = 5;

/// A command that gives up the game in hand for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leap {
    Restore,
    Restart,
}

/// Touches the disk only when it is asked for something.
pub(super) struct DiskHost {
    save_dir: Option<PathBuf>,
    /// The pack's id, then each that it had before.
    ids: Vec<String>,
    is_seeded: bool,
    hints: Option<Hints>,
    /// The last that was asked for, until someone takes it.
    pub(super) leap: Option<Leap>,
}

impl DiskHost {
    pub(super) fn new(options: &Play, pack: &Pack) -> Self {
        let key = &pack.header.key;
        let earlier = key.was.iter().flat_map(|was| [was.clone(), split(was).join("-")]);
        Self {
            save_dir: options.save_dir.clone(),
            ids: std::iter::once(key.id.clone()).chain(earlier).collect(),
            is_seeded: options.seed.is_some(),
            hints: None,
            leap: None,
        }
    }

    /// The pack's folder, then those of its earlier ids.
    fn shelves(&self) -> Result<Vec<Shelf>, String> {
        let root = self.save_dir.clone().or_else(|| {
            Some(directories::ProjectDirs::from("", "", "tallow")?.data_dir().join("saves"))
        });
        let root = root.ok_or("there is no home folder, so name a folder with --save-dir.")?;
        Ok(self.ids.iter().map(|id| Shelf(root.join(folder_for(id)))).collect())
    }

    /// The same for autosaves, which lie apart so that they never replace a player's own save.
    pub(super) fn autosaves(&self) -> Result<Vec<Shelf>, String> {
        Ok(self.shelves()?.into_iter().map(|shelf| Shelf(shelf.0.join("auto"))).collect())
    }
}

impl Host for DiskHost {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        let own = &self.shelves()?[0];
        own.sweep();
        own.write(name, save)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        self.leap = Some(Leap::Restore);
        // A save that someone has sent can lie in `--save-dir` itself.
        let loose = self.save_dir.clone().map(Shelf);
        let mut shelves = self.shelves()?.into_iter().chain(self.autosaves()?).chain(loose);
        shelves.find_map(|shelf| shelf.read(name).transpose()).transpose()
    }

    fn names(&mut self) -> Vec<String> {
        let on = |shelves: Result<Vec<Shelf>, _>| {
            shelves.into_iter().flatten().flat_map(|shelf| shelf.names())
        };
        let mut names: Vec<_> = on(self.shelves()).collect();
        names.sort();
        names.extend(on(self.autosaves()).take(AUTOSAVES_LISTED));
        names.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        Hints::give(&mut self.hints, position)
    }

    fn fresh_seed(&mut self) -> Option<u64> {
        self.leap = Some(Leap::Restart);
        (!self.is_seeded).then(random_seed)
    }
}
