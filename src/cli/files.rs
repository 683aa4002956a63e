//! Reading a file up to a limit, and replacing one atomically.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;

use tempfile::NamedTempFile;

/// Reads no more than one byte past a limit, which is enough to refuse the file.
pub(super) fn read_up_to(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Syncs a temporary file and renames it to `path`, so that a kill leaves the old file or
/// the new one.
pub(super) fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    sync(draft.as_file())?;
    draft.persist(path)?;
    path.parent().inspect(|folder| sync_folder(folder));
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
