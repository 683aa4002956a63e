//! Finds a pack on disk or among the bundled ones, and reads its files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::failure::{Done, Failure};
use super::files::read_up_to;
use super::output;
use crate::diagnostic::{Diagnostic, Sources};
use crate::load::{self, File, Override, Refusal};
use crate::pack::Pack;
use crate::render::diagnostics;
use crate::value::{HashSet, limits};
use crate::words::closest;

/// The bundled games that are listed first, in their order.
fn featured() -> std::str::Lines<'static> {
    include_str!("../../content/featured").lines()
}

/// Every bundled game, the featured ones first.
pub(super) fn bundled_in_order() -> impl Iterator<Item = &'static str> {
    featured().chain(load::bundled_names().filter(|name| !featured().any(|it| it == *name)))
}

/// The game that plays when none is named.
pub(super) fn default_pack() -> &'static str {
    featured().next().unwrap_or_default()
}

/// Where a pack is.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(PathBuf),
    Folder(PathBuf),
    Bundled(&'static str),
}

impl Origin {
    /// A path that exists wins over a bundled pack of the same name.
    pub(super) fn find(argument: &Path) -> Done<Self> {
        match fs::metadata(argument) {
            Ok(found) if found.is_dir() => Ok(Self::Folder(argument.into())),
            Ok(_) => Ok(Self::File(argument.into())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let name = argument.to_string_lossy();
                load::bundled_names().find(|bundled| *bundled == name).map(Self::Bundled).ok_or_else(|| {
                    let close = closest(&name, load::bundled_names()).map(|meant| format!(" Did you mean `{meant}`?"));
                    Failure::Call(format!(
                        "there is no file, folder or bundled game called `{name}`.{}\n`tallow list` shows the bundled games, and `tallow new my-game` starts a pack of your own.",
                        close.unwrap_or_default()
                    ))
                })
            }
            Err(error) => Err(Failure::io("read", argument)(error)),
        }
    }

    /// The pack's `.toml` files, in path order.
    pub(super) fn files(&self) -> Done<Vec<File>> {
        let paths = match self {
            Self::Bundled(name) => return Ok(load::bundled_pack(name).unwrap_or_default()),
            Self::File(path) => vec![path.clone()],
            Self::Folder(folder) => paths_in(folder, load::is_pack_file)?,
        };
        let (mut files, mut total) = (Vec::new(), 0);
        for path in paths {
            let bytes =
                read_up_to(&path, limits::FILE_BYTES).map_err(Failure::io("read", &path))?;
            total += bytes.len();
            files.push((path.display().to_string(), bytes));
            if total > limits::PACK_BYTES {
                break;
            }
        }
        Ok(files)
    }

    /// Loads the pack, or shows its mistakes on standard error.
    pub(super) fn load(&self, overrides: &[Override]) -> Done<Pack> {
        self.load_from(None, overrides, |sources, mistakes| {
            output::remark(&diagnostics::human(sources, mistakes, output::look(&io::stderr())));
        })
    }

    /// The same, from its files if they have been read already, and with another way to show mistakes.
    pub(super) fn load_from(
        &self,
        files: Option<Vec<File>>,
        overrides: &[Override],
        show: impl FnOnce(&Sources, &[Diagnostic]),
    ) -> Done<Pack> {
        let files = files.map_or_else(|| self.files(), Ok)?;
        load::load(files, overrides).map_err(|refusal| match refusal {
            Refusal::Mistakes(sources, mistakes) => {
                show(&sources, &mistakes);
                Failure::Pack
            }
            Refusal::Override(message) => Failure::Call(message),
        })
    }
}

/// For `filter_entry`: false for a hidden file or folder, unless the walk starts at it.
pub(super) fn is_visible(entry: &walkdir::DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The wanted files under a folder, in path order. Hidden ones are passed over, and a link is
/// followed only to a file that is inside the folder and not already counted.
pub(super) fn paths_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Done<Vec<PathBuf>> {
    let root = fs::canonicalize(folder).map_err(Failure::io("read", folder))?;
    let (mut paths, mut seen) = (Vec::new(), HashSet::new());
    for entry in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible)
    {
        let entry =
            entry.map_err(|error| Failure::Call(format!("cannot read the pack: {error}")))?;
        if !wanted(&entry.file_name().to_string_lossy()) {
            continue;
        }
        let Ok(real) = fs::canonicalize(entry.path()) else { continue };
        if !real.starts_with(&root) {
            let link = entry.path().display();
            return Err(Failure::Call(format!(
                "`{link}` is a link to a file outside the pack, and a pack reads none: copy the file in"
            )));
        }
        if real.is_file() && seen.insert(real) {
            paths.push(entry.into_path());
        }
        if paths.len() > limits::FILES {
            break;
        }
    }
    Ok(paths)
}
