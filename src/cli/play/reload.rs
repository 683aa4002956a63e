//! `--watch`: carries the game into each edited version of the pack that loads.

use std::sync::Arc;

use super::source::Source;
use super::turn::Turn;
use crate::cli::failure::Failure;
use crate::game::Fault;
use crate::load::{File, Refusal};
use crate::pack::Pack;
use crate::play::{Reply, SaveError, Session};
use crate::words::markup::{self, printable};

/// The edits on disk that the game is not running.
#[derive(Default)]
pub(super) struct Edits {
    /// What was last found on disk, if it is not what is running. Each mistake is told once.
    refused: Option<Result<Vec<File>, String>>,
    /// The pack of those files, if its only fault is to lack the place where the player is.
    waiting: Option<Arc<Pack>>,
}

/// What came of an edit, with what to tell the author.
pub(super) enum Reload {
    Loaded(Turn),
    Refused(Turn),
}

impl Edits {
    /// Reads the files again, and moves the session to the new pack if it can. `None` if there is
    /// nothing to tell.
    pub(super) fn reload(&mut self, session: &mut Session, source: &mut Source) -> Option<Reload> {
        let found = source.origin.files().map_err(|failure| match failure {
            Failure::Call(why) => why,
            Failure::Pack | Failure::PipeClosed => String::new(),
        });
        if self.refused.as_ref() == Some(&found) {
            let pack = self.waiting.clone()?;
            return self.switch_to(pack, found.ok()?, session, source).ok();
        }
        if self.refused.is_none() && found.as_ref() == Ok(&source.files) {
            return None;
        }
        *self = Self { refused: Some(found.clone()), waiting: None };
        Some(match found.map(|files| (source.load(files.clone()), files)) {
            Ok((Ok(pack), files)) => {
                self.switch_to(Arc::clone(&pack), files, session, source).unwrap_or_else(|error| {
                    self.waiting = Some(pack);
                    refuse(String::new(), &why_not_carried(session, error))
                })
            }
            Ok((Err(Refusal::Mistakes(sources, mistakes)), _)) => {
                refuse(source.describe(&sources, &mistakes), "the pack has mistakes.")
            }
            Ok((Err(Refusal::Override(why)), _)) | Err(why) => {
                refuse(String::new(), &format!("{}.", printable(&why)))
            }
        })
    }

    fn switch_to(
        &mut self,
        pack: Arc<Pack>,
        files: Vec<File>,
        session: &mut Session,
        source: &mut Source,
    ) -> Result<Reload, SaveError> {
        let (mut carried, reply) = session.carried_to(pack, "Reloaded.")?;
        carried.trace = session.trace.as_ref().map(|_| Vec::new());
        (*session, source.files, *self) = (carried, files, Self::default());
        let describe = |fault: Fault| source.describe(&session.pack.sources, &[fault.diagnostic()]);
        let remarks = reply.fault.map(describe).unwrap_or_default();
        Ok(Reload::Loaded(Turn { reply, remarks, switch: None }))
    }
}

fn why_not_carried(session: &mut Session, error: SaveError) -> String {
    match error {
        SaveError::Stranded(id) => format!(
            "you are in `{id}`, which the new version lacks. Move on, or add `was = [\"{id}\"]` to what it is now called."
        ),
        error => markup::plain(&session.reason(&error)),
    }
}

fn refuse(remarks: String, why: &str) -> Reload {
    let text = format!("Not reloaded: {why} The last version that worked is still running.");
    Reload::Refused(Turn { reply: Reply { text, ..Reply::default() }, remarks, switch: None })
}
