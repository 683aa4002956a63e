//! One player's game in a page.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::host::PageHost;
use super::turn::Turn;
use super::{Bundle, Clock};
use crate::load::Override;
use crate::pack::{Message, Pack};
use crate::play::{Recorder, Reply, Route, RunningTimer, SeenWords, Session, complete};

/// Numbers travel as text, since JavaScript cannot hold every one of them.
#[derive(Deserialize)]
pub(super) struct Start {
    seed: String,
    rolls: Vec<String>,
    /// A game to take up again.
    save: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Play {
    line: String,
    /// All that the page keeps, if the line might ask for one.
    saves: Option<BTreeMap<String, String>>,
    /// For a restart.
    seed: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Completions {
    /// The part of the line that stays.
    kept: String,
    options: Vec<String>,
}

pub(super) struct Player {
    pub(super) session: Session,
    overrides: Vec<Override>,
    host: PageHost,
    seen_words: SeenWords,
    recorder: Recorder,
    transcript: String,
    /// Whether any line has changed the game.
    has_moved: bool,
}

fn number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not a whole number"))
}

impl Player {
    /// A game that has not begun.
    pub(super) fn new(bundle: Bundle, clock: Clock) -> Result<Self, String> {
        let (session, overrides) =
            (Session::new(bundle.load()?.into(), 0, &[]), bundle.overrides()?);
        Ok(Self {
            recorder: Recorder::default(),
            session,
            overrides,
            host: PageHost::new(clock, bundle.routes),
            seen_words: SeenWords::default(),
            transcript: String::new(),
            has_moved: false,
        })
    }

    pub(super) fn pack(&self) -> &Arc<Pack> {
        &self.session.pack
    }

    /// Takes up the save if it can. If not, it says why, and starts afresh.
    pub(super) fn start(&mut self, start: &Start) -> Result<Turn, String> {
        let rolls: Vec<_> =
            start.rolls.iter().map(|roll| number(roll)).collect::<Result<_, _>>()?;
        let mut session = Session::new(Arc::clone(self.pack()), number(&start.seed)?, &rolls);
        let announcement = session.message(Message::Continued);
        let error = match start.save.as_ref().map(|save| session.restore(save, &announcement)) {
            Some(Ok(reply)) => return Ok(self.take_up(session, &reply)),
            restored => restored.and_then(Result::err),
        };
        let reason = error.map(|error| session.reason(&error));
        let notice = reason.map(|why| session.message(Message::NotRestored.words(&why)));
        let mut reply = session.begin().map_err(|fault| fault.locate(self.pack()))?;
        reply.preface(notice.as_deref().unwrap_or_default());
        let mut turn = self.take_up(session, &reply);
        turn.replaced = notice.is_some();
        Ok(turn)
    }

    /// Plays on in a session that has just been begun or restored, with a new transcript.
    fn take_up(&mut self, session: Session, reply: &Reply) -> Turn {
        self.recorder = Recorder::new(&session, &self.overrides);
        (self.session, self.transcript) = (session, String::new());
        let mut turn = Turn::of(&mut self.session, reply, &mut self.seen_words);
        turn.waits = true;
        turn
    }

    /// Moves the game into an edited pack. It starts again if it has not left the opening, so that
    /// an edit of that shows at once, or if its place is gone.
    pub(super) fn reload(
        &mut self,
        pack: &Arc<Pack>,
        routes: Vec<Route>,
        clock: Clock,
    ) -> Result<Turn, String> {
        self.host = PageHost::new(clock, routes);
        let carried =
            self.has_moved.then(|| self.session.carried_to(Arc::clone(pack), "Reloaded."));
        if let Some(Ok((session, reply))) = carried {
            return Ok(self.take_up(session, &reply));
        }
        let mut session = Session::new(Arc::clone(pack), self.session.seed, &[]);
        let mut reply = session.begin().map_err(|fault| fault.locate(pack))?;
        if take(&mut self.has_moved) {
            reply.preface("The place where you were is gone, so the game starts again.");
        }
        Ok(self.take_up(session, &reply))
    }

    pub(super) fn play(&mut self, play: Play) -> Result<Turn, String> {
        let host = &mut self.host;
        host.seed = play.seed.as_deref().map(number).transpose()?;
        if let Some(saves) = play.saves {
            host.saves.saves = saves;
        }
        let timer = RunningTimer::of(&mut self.session);
        let reply = self.recorder.send(&mut self.session, &play.line, host);
        let mut turn = Turn::of(&mut self.session, &reply, &mut self.seen_words);
        turn.restarts_timer = !timer.is_some_and(|it| it.runs_on(&mut self.session, &reply, true));
        turn.replaced =
            (take(&mut host.has_restored) | take(&mut host.has_restarted)) && reply.changed;
        self.has_moved |= reply.changed;
        turn.waits |= turn.replaced;
        turn.stored = take(&mut host.stored);
        Ok(turn)
    }

    pub(super) fn complete(&mut self, typed: &str) -> Completions {
        let (start, options) = complete(&mut self.session, &mut self.seen_words, typed);
        Completions { kept: typed[..start].into(), options }
    }

    pub(super) fn transcript(&mut self) -> &str {
        self.transcript += &self.recorder.take();
        &self.transcript
    }
}
