//! The packs under `content/`, embedded in the library.

use include_dir::{Dir, include_dir};

use super::file::{File, is_pack_file};

static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

/// The folder with the words that every pack starts from. It is not a game.
pub(crate) const STANDARD: &str = "standard";

/// The standard words alone. A program that asks for no bundled game then carries none.
pub(crate) fn standard_words() -> impl Iterator<Item = (String, &'static [u8])> {
    static WORDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/standard");
    let named = WORDS
        .files()
        .map(|file| (format!("{STANDARD}/{}", file.path().display()), file.contents()));
    named.filter(|(name, _)| is_pack_file(name))
}

/// The bundled games, in alphabetical order.
pub(crate) fn bundled_names() -> impl Iterator<Item = &'static str> {
    let games = CONTENT.dirs().filter(|folder| folder.contains(folder.path().join("pack.toml")));
    games.filter_map(|folder| folder.path().to_str())
}

/// Every file under a bundled folder, tests too, in path order and named from `content/`.
#[cfg(feature = "page")]
pub(crate) fn bundled_files(name: &str) -> Option<Vec<File>> {
    files_under(&CONTENT, name, |_| true)
}

/// Those of them that make up the pack.
pub(crate) fn bundled_pack(name: &str) -> Option<Vec<File>> {
    files_under(&CONTENT, name, is_pack_file)
}

/// The wanted files under one of an embedded folder's folders, in path order.
pub(crate) fn files_under(
    root: &Dir<'_>,
    name: &str,
    wanted: fn(&str) -> bool,
) -> Option<Vec<File>> {
    let mut folders = vec![root.get_dir(name)?];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().to_string_lossy().replace('\\', "/");
            if wanted(&path) {
                files.push((path, file.contents().to_vec()));
            }
        }
    }
    files.sort();
    Some(files)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::*;

    fn embedded(folder: &Dir<'_>) -> BTreeSet<PathBuf> {
        let own = folder.files().map(|file| file.path().to_owned());
        own.chain(folder.dirs().flat_map(embedded)).collect()
    }

    fn on_disk(root: &Path, folder: &Path) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::new();
        for entry in std::fs::read_dir(root.join(folder)).unwrap() {
            let path = folder.join(entry.unwrap().file_name());
            if root.join(&path).is_dir() {
                files.extend(on_disk(root, &path));
            } else {
                files.insert(path);
            }
        }
        files
    }

    /// Cargo rebuilds when an embedded file changes, but cannot know of a file that is new.
    #[test]
    fn the_embedded_files_are_those_on_disk() {
        // Embedded in the same compilation as the copy that `tallow new` uses.
        static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
        for (name, folder) in [("content", &CONTENT), ("templates", &TEMPLATES)] {
            let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
            let (built, written) = (embedded(folder), on_disk(&root, Path::new("")));
            let differing: Vec<_> = built.symmetric_difference(&written).collect();
            assert!(
                differing.is_empty(),
                "these files under {name}/ were added or removed after the last build: \
                 {differing:?}. Run `touch src/lib.rs` and build again to embed them"
            );
        }
    }
}
