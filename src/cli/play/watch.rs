//! `--watch`: notices when a pack's files may have changed.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::cli::failure::{Done, Failure};
use crate::cli::packs::Origin;

/// One save in an editor is several events, and between them the file may be empty or missing.
const DEBOUNCE: Duration = Duration::from_millis(60);

/// A network drive may send no events, and nor does a folder that was replaced whole. So the files
/// are also looked at this often.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Calls `changed` on another thread after anything near the pack is written, for
/// as long as the watcher is kept.
pub(super) fn start(
    origin: &Origin,
    mut changed: impl FnMut() + Send + 'static,
) -> Done<RecommendedWatcher> {
    let (path, mode) = match origin {
        Origin::Folder(folder) => (folder, RecursiveMode::Recursive),
        Origin::File(file) => (file, RecursiveMode::NonRecursive),
        Origin::Bundled(name) => {
            return Err(Failure::Call(format!(
                "`{name}` is bundled, so it has no files to watch: `tallow new my-game --from {name}` makes a copy to edit"
            )));
        }
    };
    let real = path.canonicalize().map_err(Failure::io("watch", path))?;
    // An editor that saves by renaming replaces the file, so it is the folder that is watched.
    let folder: &Path = real.parent().filter(|_| !real.is_dir()).unwrap_or(&real);
    let (sender, events) = mpsc::channel();
    let on_event = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    };
    // The loader passes over links to folders, and one could lead to a very large tree.
    let config = notify::Config::default().with_follow_symlinks(false);
    let watcher = notify::RecommendedWatcher::new(on_event, config)
        .and_then(|mut watcher| watcher.watch(folder, mode).map(|()| watcher))
        .map_err(|error| Failure::Call(format!("cannot watch `{}`: {error}", path.display())))?;
    std::thread::spawn(move || {
        while events.recv_timeout(POLL_INTERVAL) != Err(mpsc::RecvTimeoutError::Disconnected) {
            // A folder that is never quiet must not put the reload off for ever.
            let _ = (0..50).find(|_| events.recv_timeout(DEBOUNCE).is_err());
            changed();
        }
    });
    Ok(watcher)
}
