//! Finds, reads and writes a pack's transcripts.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Done, Failure};
use crate::cli::files::{read_up_to, replace};
use crate::cli::packs::{Origin, paths_in};
use crate::load;

/// Room for a long game, and for the largest save that one can begin from.
const MOST_BYTES: usize = 256 << 20;

pub(super) struct TestFile {
    pub(super) path: PathBuf,
    pub(super) bytes: Vec<u8>,
}

/// Where a pack's transcripts belong. Packs of one file that share a folder can each have their
/// own, named after them, inside `tests`.
pub(super) fn folder(origin: &Origin) -> PathBuf {
    match origin {
        Origin::Bundled(name) => Path::new(name).join("tests"),
        Origin::Folder(folder) => folder.join("tests"),
        Origin::File(file) => {
            let shared = file.with_file_name("tests");
            let own = file.file_stem().map(|stem| shared.join(stem));
            own.filter(|own| own.is_dir()).unwrap_or(shared)
        }
    }
}

fn is_transcript(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

/// Whether a transcript lies in the subfolder of `tests` that is named after a pack beside this one.
fn is_of_neighbour(pack: &Path, transcript: &Path) -> bool {
    let inner = transcript.strip_prefix(pack.with_file_name("tests")).ok().and_then(Path::parent);
    let Some(subfolder) = inner.and_then(|inner| inner.iter().next()) else { return false };
    let mut neighbour = subfolder.to_owned();
    neighbour.push(".toml");
    pack.file_stem() != Some(subfolder) && pack.with_file_name(neighbour).is_file()
}

/// In path order.
pub(super) fn read(origin: &Origin) -> Done<Vec<TestFile>> {
    let folder = folder(origin);
    if let Origin::Bundled(name) = origin {
        let files = load::bundled_files(name).unwrap_or_default().into_iter();
        return Ok(files
            .filter(|(path, _)| Path::new(path).starts_with(&folder) && is_transcript(path))
            .map(|(path, bytes)| TestFile { path: path.into(), bytes })
            .collect());
    }
    let mut paths = if folder.exists() { paths_in(&folder, is_transcript)? } else { Vec::new() };
    if paths.len() > crate::value::limits::FILES {
        let (folder, most) = (folder.display(), crate::value::limits::FILES);
        return Err(Failure::Call(format!("`{folder}` has more than {most} transcripts")));
    }
    if let Origin::File(pack) = origin {
        paths.retain(|path| !is_of_neighbour(pack, path));
    }
    let read = |path: PathBuf| {
        let bytes = read_up_to(&path, MOST_BYTES).map_err(Failure::io("read", &path))?;
        if bytes.len() > MOST_BYTES {
            let (path, most) = (path.display(), MOST_BYTES >> 20);
            return Err(Failure::Call(format!("`{path}` is larger than {most} MiB")));
        }
        Ok(TestFile { path, bytes })
    };
    paths.into_iter().map(read).collect()
}

impl TestFile {
    /// Keeps the file's line ends and permissions, and never leaves it half written.
    pub(super) fn replace(&self, text: &str) -> Done {
        let text = if self.bytes.windows(2).any(|pair| pair == b"\r\n") {
            text.replace('\n', "\r\n")
        } else if self.bytes.contains(&b'\r') && !self.bytes.contains(&b'\n') {
            text.replace('\n', "\r")
        } else {
            text.to_owned()
        };
        replace(&self.path, text.as_bytes()).map_err(Failure::io("write", &self.path))
    }
}
