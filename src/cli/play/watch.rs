//! `--watch`: notices edits to a pack, and carries the game into each version that loads.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::disk::DiskHost;
use super::game::{Game, Turn};
use crate::cli::failure::{Done, Failure};
use crate::cli::packs::Origin;
use crate::load::{File, Refusal};
use crate::pack::Pack;
use crate::play::{Reply, SaveError};
use crate::words::markup::{self, printable};

/// One save in an editor is several events, and between them the file may be empty or missing.
const QUIET: Duration = Duration::from_millis(60);

/// A network drive may send no events, and nor does a folder that was replaced whole. So the files
/// are also looked at this often.
const GLANCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Edits {
    /// What was last found on disk, if it is not what is running. Each mistake is told once.
    refused: Option<Result<Vec<File>, String>>,
    /// The pack of those files, if its only fault is to lack the place where the player is.
    waiting: Option<Arc<Pack>>,
}

/// With `--watch`, calls `changed` on another thread after anything near the pack is written, for
/// as long as the watcher is kept.
pub(super) fn start(
    game: &Game,
    mut changed: impl FnMut() + Send + 'static,
) -> Done<Option<RecommendedWatcher>> {
    let (path, mode) = match &game.source.origin {
        _ if !game.options.watch => return Ok(None),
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
        while events.recv_timeout(GLANCE) != Err(mpsc::RecvTimeoutError::Disconnected) {
            // A folder that is never quiet must not put the reload off for ever.
            let _ = (0..50).find(|_| events.recv_timeout(QUIET).is_err());
            changed();
        }
    });
    Ok(Some(watcher))
}

fn still_running(remarks: String, why: &str) -> Turn {
    let text = format!("Not reloaded: {why} The last version that worked is still running.");
    Turn { reply: Reply { text, ..Reply::default() }, remarks, leap: None }
}

impl Game {
    /// With `--watch`, takes up the pack as it now is on disk. `None` if there is nothing to tell.
    pub(super) fn reload(&mut self) -> Option<Turn> {
        if !self.options.watch {
            return None;
        }
        let found = self.source.origin.files().map_err(|failure| match failure {
            Failure::Call(why) => why,
            _ => String::new(),
        });
        if self.edits.refused.as_ref() == Some(&found) {
            let pack = self.edits.waiting.clone()?;
            return self.take_up(pack, found.ok()?).ok();
        }
        if self.edits.refused.is_none() && found.as_ref() == Ok(&self.files) {
            return None;
        }
        self.edits = Edits { refused: Some(found.clone()), waiting: None };
        let unusable = |why: &str| still_running(String::new(), &format!("{}.", printable(why)));
        Some(match found.map(|files| (self.source.load(files.clone()), files)) {
            Ok((Ok(pack), files)) => self.take_up(Arc::clone(&pack), files).unwrap_or_else(|error| {
                self.edits.waiting = Some(pack);
                let why = match error {
                    SaveError::Stranded(id) => format!(
                        "you are in `{id}`, which the new version lacks. Move on, or add `was = [\"{id}\"]` to what it is now called."
                    ),
                    error => markup::plain(&self.session.reason(&error)),
                };
                still_running(String::new(), &why)
            }),
            Ok((Err(Refusal::Mistakes(sources, mistakes)), _)) => {
                still_running(self.source.describe(&sources, &mistakes), "the pack has mistakes.")
            }
            Ok((Err(Refusal::Override(why)), _)) | Err(why) => unusable(&why),
        })
    }

    fn take_up(&mut self, pack: Arc<Pack>, files: Vec<File>) -> Result<Turn, SaveError> {
        let (mut session, reply) = self.session.carried_to(pack, "Reloaded.")?;
        session.trace = self.session.trace.as_ref().map(|_| Vec::new());
        self.host = DiskHost::new(&self.options, &session.pack);
        (self.session, self.files, self.edits) = (session, files, Edits::default());
        let describe = |fault: crate::game::Fault| {
            self.source.describe(&self.session.pack.sources, &[fault.diagnostic()])
        };
        Ok(Turn { remarks: reply.fault.map(describe).unwrap_or_default(), reply, leap: None })
    }
}
