//! A session with all that the command line adds to it: saves on disk, a transcript, and the
//! author's tools.

use notify::RecommendedWatcher;

use super::debug::{Debugger, take_trace};
use super::disk::DiskHost;
use super::options::Play;
use super::recording::Recording;
use super::reload::{Edits, Reload};
use super::source::Source;
use super::turn::Turn;
use super::watch;
use crate::cli::failure::{Done, Failure};
use crate::cli::output::remark;
use crate::cli::seed::random_seed;
use crate::game::Fault;
use crate::pack::Message;
use crate::play::{Reply, Session};
use crate::words::markup::{self, printable};

pub(super) struct Game {
    pub(super) options: Play,
    pub(super) session: Session,
    pub(super) host: DiskHost,
    source: Source,
    edits: Edits,
    recording: Option<Recording>,
    /// Why the transcript stopped short. The game goes on, and the run fails when it ends.
    recording_error: Option<String>,
}

impl Game {
    /// Loads the pack. Nothing has been played yet.
    pub(super) fn new(options: Play) -> Done<Self> {
        let mut source = Source::find(&options)?;
        let files =
            if options.watch || options.debug { Some(source.origin.files()?) } else { None };
        let pack = source.origin.load_from(files.clone(), &options.set, |sources, mistakes| {
            remark(&source.describe(sources, mistakes));
        })?;
        source.files = files.unwrap_or_default();
        Ok(Self {
            host: DiskHost::new(&options, &source.origin, &pack),
            session: Session::new(
                pack.into(),
                options.seed.unwrap_or_else(random_seed),
                &options.rolls,
            ),
            options,
            source,
            edits: Edits::default(),
            recording: None,
            recording_error: None,
        })
    }

    /// Runs the opening, or restores the save that `--load` names.
    pub(super) fn open(&mut self) -> Done<Turn> {
        let reply = match &self.options.load {
            Some(name) => self
                .session
                .begin_from(name, &mut self.host)
                .map_err(|why| Failure::Call(format!("--load: {}", markup::plain(&why))))?,
            None => match self.session.begin() {
                Ok(reply) => reply,
                Err(fault) => {
                    remark(&self.describe(fault)?);
                    return Err(Failure::Pack);
                }
            },
        };
        self.opened(reply)
    }

    /// Starts any recording, and makes a turn of the first reply of a begun or restored session.
    pub(super) fn opened(&mut self, reply: Reply) -> Done<Turn> {
        if let Some(path) = &self.options.record {
            self.recording = Some(Recording::start(path, &self.session, &self.options.set)?);
        }
        self.turn(reply)
    }

    pub(super) fn send(&mut self, typed: &str) -> Done<Turn> {
        if self.options.debug
            && let Some(command) = typed.trim().strip_prefix('/')
        {
            return Ok(Debugger { session: &mut self.session, source: &self.source }.run(command));
        }
        let reply = match &mut self.recording {
            Some(recording) => recording.recorder.send(&mut self.session, typed, &mut self.host),
            None => self.session.send(typed, &mut self.host),
        };
        let mut turn = self.turn(reply)?;
        if let Some(Err(Failure::Call(why))) = self.recording.as_mut().map(Recording::flush) {
            turn.remarks.extend(["warning: the recording has stopped: ", &printable(&why), "\n"]);
            (self.recording, self.recording_error) = (None, Some(why));
        }
        if self.options.debug {
            turn.reply.preface(&take_trace(&mut self.session));
        }
        Ok(turn)
    }

    /// With `--watch`, calls `changed` on another thread whenever [`reload`](Self::reload) may have
    /// something to do, for as long as the watcher is kept.
    pub(super) fn watch(
        &self,
        changed: impl FnMut() + Send + 'static,
    ) -> Done<Option<RecommendedWatcher>> {
        self.options.watch.then(|| watch::start(&self.source.origin, changed)).transpose()
    }

    /// With `--watch`, switches to the pack as it now is on disk. `None` if there is nothing to tell.
    pub(super) fn reload(&mut self) -> Option<Turn> {
        if !self.options.watch {
            return None;
        }
        match self.edits.reload(&mut self.session, &mut self.source)? {
            Reload::Loaded(turn) => {
                // The edit may have changed the pack's id, and so the folder of its saves.
                self.host = DiskHost::new(&self.options, &self.source.origin, &self.session.pack);
                Some(turn)
            }
            Reload::Refused(turn) => Some(turn),
        }
    }

    fn turn(&mut self, reply: Reply) -> Done<Turn> {
        let remarks = reply.fault.map(|fault| self.describe(fault)).transpose()?;
        let switch = self.host.switch.take().filter(|_| reply.changed);
        Ok(Turn { reply, remarks: remarks.unwrap_or_default(), switch })
    }

    /// A fault as a diagnostic. One that `--rolls` caused is the caller's mistake, and ends the run.
    fn describe(&self, fault: Fault) -> Done<String> {
        let (diagnostic, sources) = (fault.diagnostic(), &self.session.pack.sources);
        if fault.bad_roll().is_some() {
            let place = sources.locate(fault.span);
            return Err(Failure::Call(format!("--rolls: {}, at {place}", diagnostic.message)));
        }
        Ok(self.source.describe(sources, &[diagnostic]))
    }

    /// The closing message that gives the seed, unless the player chose it.
    pub(super) fn seed_notice(&mut self) -> Option<String> {
        let seed = self.session.seed.to_string();
        self.options.seed.is_none().then(|| self.session.message(Message::Seed.words(&seed)))
    }

    pub(super) fn close(&mut self) -> Done {
        self.recording_error.take().map_or(Ok(()), |why| Err(Failure::Call(why)))
    }
}
