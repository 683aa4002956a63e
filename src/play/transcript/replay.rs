//! Plays a transcript's commands again, and compares the replies.

use std::sync::Arc;

use super::model::{Exchange, Passage, Transcript};
use super::outside::Prompter;
use crate::game::{Event, Fault};
use crate::pack::Pack;
use crate::play::step_log::StepLog;
use crate::play::{MemoryHost, Reply, Route, Session};
use crate::words::markup;

/// What came of playing a transcript again.
#[derive(Debug)]
pub(crate) struct Replay {
    /// The transcript with the replies that the game gives now.
    pub(crate) now: Transcript,
    /// The pack's mistakes that showed, each with the transcript's line.
    pub(crate) faults: Vec<(usize, Fault)>,
    /// The points that were reached, and the draws.
    pub(crate) trace: Vec<Event>,
    /// Whether any turn was undone.
    rewinds: bool,
}

/// A reply that is not as the transcript has it.
#[derive(Debug)]
pub(crate) struct Difference<'t> {
    pub(crate) line: usize,
    /// The command as it is written, or `None` for the opening.
    pub(crate) command: Option<String>,
    pub(crate) expected: &'t str,
    pub(crate) actual: &'t str,
}

impl Transcript {
    /// The game as the header sets it up and what it says first, or why there is none.
    pub(super) fn start(&self, pack: &Arc<Pack>) -> Result<(Session, Reply), String> {
        let mut session = Session::new(Arc::clone(pack), self.seed, &self.rolls);
        session.trace = Some(Vec::new());
        let opening = match &self.save {
            None => session.begin().map_err(|fault| fault.locate(pack))?,
            Some(save) => {
                session.restore(save, "").map_err(|error| markup::plain(&session.reason(&error)))?
            }
        };
        Ok((session, opening))
    }

    /// The pack must have been loaded with [`overrides`](Self::overrides). With `through_saves`,
    /// each command is played in a new session that was restored from a save of the last.
    pub(crate) fn replay(&self, pack: &Arc<Pack>, through_saves: bool) -> Result<Replay, String> {
        let (mut session, opening) = self.start(pack)?;
        let (mut now, mut own) = (self.clone(), MemoryHost::default());
        now.opening = Passage::of_reply(&mut session, &opening);
        let mut faults = Vec::from_iter(opening.fault.map(|fault| (self.opening.line, fault)));
        // A save has no turns to undo.
        let through_saves = through_saves && !self.replay(pack, false)?.rewinds;
        let mut rewinds = false;
        for exchange in &mut now.exchanges {
            if through_saves {
                let mut next = Session::new(Arc::clone(pack), 0, &[]);
                next.restore(&session.save(), "").map_err(|error| next.reason(&error))?;
                session = Session { trace: session.trace, ..next };
            }
            let mut prompter = Prompter { own: &mut own, answers: exchange.answers.clone() };
            let reply = session.send(&exchange.typed, &mut prompter);
            faults.extend(reply.fault.map(|fault| (exchange.reply.line, fault)));
            rewinds |= reply.rewound;
            exchange.reply = Passage::of_reply(&mut session, &reply);
        }
        Ok(Replay { now, faults, trace: session.trace.unwrap_or_default(), rewinds })
    }

    /// A plain route to each ending that its commands reach in this pack, whatever it expects of them.
    pub(crate) fn routes(&self, pack: &Arc<Pack>) -> Vec<Route> {
        let (mut session, mut own) =
            (Session::new(Arc::clone(pack), self.seed, &self.rolls), MemoryHost::default());
        session.log = Some(StepLog::default());
        if self.save.is_none() && session.begin().is_ok() {
            for exchange in &self.exchanges {
                session.send(
                    &exchange.typed,
                    &mut Prompter { own: &mut own, answers: exchange.answers.clone() },
                );
            }
        }
        session.log.unwrap_or_default().routes()
    }

    /// Where a replay's transcript departs from this one.
    pub(crate) fn differences<'t>(&'t self, now: &'t Self) -> Vec<Difference<'t>> {
        let replies = self.exchanges.iter().zip(&now.exchanges);
        std::iter::once((None, &self.opening, &now.opening))
            .chain(replies.map(|(then, now)| (Some(then), &then.reply, &now.reply)))
            .filter(|(_, then, now)| then.text != now.text)
            .map(|(exchange, then, now)| Difference {
                line: then.line,
                command: exchange.map(Exchange::command),
                expected: &then.text,
                actual: &now.text,
            })
            .collect()
    }
}
