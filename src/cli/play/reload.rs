//! `--watch`: carries the game into each edited version of the pack that loads.

use std::sync::Arc;

use super::disk::DiskHost;
use super::game::Game;
use super::turn::Turn;
use crate::cli::failure::Failure;
use crate::load::{File, Refusal};
use crate::pack::Pack;
use crate::play::{Reply, SaveError};
use crate::words::markup::{self, printable};

#[derive(Default)]
pub(super) struct Edits {
    /// What was last found on disk, if it is not what is running. Each mistake is told once.
    refused: Option<Result<Vec<File>, String>>,
    /// The pack of those files, if its only fault is to lack the place where the player is.
    waiting: Option<Arc<Pack>>,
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
