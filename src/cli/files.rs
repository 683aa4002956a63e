//! Reading a file up to a limit, and replacing one atomically.

use std::fs::{self, File};
use std::io::{self, Read as _, Write as _};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Reads no more than one byte past a limit, which is enough to refuse the file.
pub(super) fn read_up_to(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Where writing to a path would write, after every symbolic link. The file need not exist.
pub(super) fn target_of(path: &Path) -> PathBuf {
    /// The system gives up on a circle of links at about the same depth.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path is a pipe or a device, such as `/dev/stdout`, which cannot be replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev/fd")
        || path.parent() == Some(Path::new("/dev"))
        || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// Writes a file whole or not at all. One that is there keeps its permissions, and a link stays one.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    // Renaming would also replace a read-only file, so first see that it may be written.
    let permissions = match File::options().append(true).open(path) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = target_of(path);
    let draft = draft_beside(&path, bytes)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    put_in_place(draft, &path)
}

/// Writes a new file whole or not at all, and fails if there is one already.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_beside(path, bytes)?;
    sync(draft.as_file())?;
    draft.persist_noclobber(path)?;
    Ok(())
}

/// A hidden file with the permissions of any new one, which is removed unless it is put in place.
fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}

/// Syncs a temporary file and renames it to `path`, so that a kill leaves the old file or
/// the new one.
pub(super) fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    sync(draft.as_file())?;
    draft.persist(path)?;
    sync_folder(folder_of(path));
    Ok(())
}

/// Windows and some network file systems cannot sync a folder, and its files are whole all the same.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| sync(&folder));
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks for a full flush, which network drives refuse. A plain one may still work.
    #[cfg(unix)]
    if let Err(error) = &synced {
        use rustix::io::Errno;
        if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY | Errno::INVAL))
        {
            return Ok(rustix::fs::fsync(file)?);
        }
    }
    synced
}
