use std::fmt::Write as _;

use super::model::{Exchange, Passage, Transcript};
use super::outside::Listener;
use crate::load::Override;
use crate::play::{Host, MemoryHost, Reply, Session};

/// Writes a transcript while a game is played. All that it has given out is a whole transcript.
#[derive(Debug, Default)]
pub(crate) struct Recorder {
    /// What has not been taken yet.
    text: String,
    own: MemoryHost,
}

impl Recorder {
    /// Starts from a session that has just been begun or restored, and finds out which.
    pub(crate) fn new(session: &Session, overrides: &[Override]) -> Self {
        let mut transcript = Transcript {
            seed: session.seed,
            rolls: session.first_rolls.clone(),
            overrides: overrides.to_vec(),
            ..Transcript::default()
        };
        let (pack, save) = (&session.pack, session.save());
        let start = transcript.start(pack).ok().filter(|(fresh, _)| fresh.save() == save);
        transcript.save = start.is_none().then_some(save);
        if let Some((mut copy, opening)) = start.or_else(|| transcript.start(pack).ok()) {
            transcript.opening = Passage::of_reply(&mut copy, &opening);
        }
        Self { text: transcript.to_string(), own: MemoryHost::default() }
    }

    /// In place of [`Session::send`].
    pub(crate) fn send(
        &mut self,
        session: &mut Session,
        typed: &str,
        host: &mut dyn Host,
    ) -> Reply {
        let mut listener = Listener::new(host, &mut self.own);
        let reply = session.send(typed, &mut listener);
        let exchange = Exchange {
            comments: Vec::new(),
            typed: typed.to_owned(),
            answers: listener.answers(),
            reply: Passage::of_reply(session, &reply),
        };
        let _ = write!(self.text, "{exchange}");
        reply
    }

    /// The text to append to the file: all that is new since the last call.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
