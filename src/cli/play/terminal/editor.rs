//! Reads a line: with editing, history and completion, or as the terminal gives it where nothing
//! may be redrawn.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossterm::event::KeyCode;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, ExternalPrinter};

use super::input::Input;
use super::live;
use super::panel::put;
use super::stage::Shared;
use crate::cli::play::mutex::lock;
use crate::cli::play::piped::read_line;
use crate::play::complete;

const PROMPT: &str = "> ";

struct Helper(Shared);

impl rustyline::completion::Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let stage = &mut *lock(&self.0);
        Ok(complete(&mut stage.game.session, &mut stage.seen_words, &line[..at]))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}

type Rich = rustyline::Editor<Helper, MemHistory>;

/// Writes above the prompt of one editor.
type Printer = Arc<Mutex<Option<Box<dyn ExternalPrinter + Send>>>>;

pub(super) struct Editor {
    shared: Shared,
    rich: Option<Rich>,
    printer: Printer,
    /// Whether the reader of single keys may hold some that it has not yet handed over.
    follows_keys: bool,
    /// The rest of a paste of several lines, the last first.
    pasted: Vec<String>,
}

fn to_io(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        error => io::Error::other(error),
    }
}

impl Editor {
    pub(super) fn new(shared: &Shared) -> io::Result<Self> {
        let mut editor = Self {
            shared: Arc::clone(shared),
            rich: None,
            printer: Printer::default(),
            follows_keys: false,
            pasted: Vec::new(),
        };
        editor.renew().map_err(to_io)?;
        Ok(editor)
    }

    /// Makes a line editor that has read nothing ahead, with the history of the last one.
    fn renew(&mut self) -> rustyline::Result<()> {
        let stage = lock(&self.shared);
        if !stage.screen.draws {
            return Ok(());
        }
        let config = Config::builder()
            .max_history_size(1000)?
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .bell_style(rustyline::config::BellStyle::None)
            .keyseq_timeout(Some(100))
            .build();
        let history = self.rich.take().map_or_else(
            || MemHistory::with_config(&config),
            |mut last| std::mem::take(last.history_mut()),
        );
        let editor = self.rich.insert(Rich::with_history(config, history)?);
        editor.set_helper(Some(Helper(Arc::clone(&self.shared))));
        if stage.game.options.watch {
            *lock(&self.printer) =
                editor.create_external_printer().ok().map(|printer| Box::new(printer) as _);
        }
        Ok(())
    }

    /// A way for `--watch` to write above the prompt, and leave what is half typed as it is.
    pub(super) fn interjector(&self) -> impl FnMut(String) + Send + use<> {
        let printer = Arc::clone(&self.printer);
        move |news| match &mut *lock(&printer) {
            Some(printer) => drop(printer.print(news)),
            None => drop(put(&(news + PROMPT))),
        }
    }

    /// Hands the keyboard to the reader of single keys, unless a paste has lines left. What was
    /// typed ahead is dropped, since it would otherwise be played when the scene is over.
    pub(super) fn yield_keys(&mut self) -> io::Result<bool> {
        if self.pasted.is_empty() && !std::mem::replace(&mut self.follows_keys, true) {
            self.renew().map_err(to_io)?;
        }
        Ok(self.pasted.is_empty())
    }

    pub(super) fn read(&mut self) -> io::Result<Input> {
        let mut begun = std::mem::take(&mut lock(&self.shared).typed);
        let is_still_steering = self.follows_keys && lock(&self.shared).ended_against_clock();
        while self.follows_keys && self.pasted.is_empty() {
            match live::key_within(Duration::ZERO)?.map(|key| (key, key.code)) {
                Some((key, _)) if live::is_stop(key) => return Ok(Input::Stop),
                Some((_, KeyCode::Char(letter))) => begun.push(letter),
                Some((_, KeyCode::Enter)) => self.pasted.push(std::mem::take(&mut begun)),
                // An arrow that came too late for the game must not call up an old command.
                Some(_) => {}
                None => self.follows_keys = false,
            }
        }
        if let Some(line) = self.pasted.pop() {
            put(&format!("{PROMPT}{}\n", crate::words::markup::printable(&line)))?;
            return Ok(Input::Line(line));
        }
        let Some(editor) = &mut self.rich else { return read_plainly() };
        // A timed game has just ended, and the player may still be pressing arrows. This one prompt
        // has no history, so that those call up no old command.
        let history = is_still_steering.then(|| std::mem::take(editor.history_mut()));
        let read = editor.readline_with_initial(PROMPT, (&begun, ""));
        if let Some(history) = history {
            *editor.history_mut() = history;
            if let Ok(text) = &read {
                editor.add_history_entry(text).map_err(to_io)?;
            }
        }
        match read {
            Ok(text) => {
                self.pasted = text.lines().rev().map(str::to_owned).collect();
                Ok(Input::Line(self.pasted.pop().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(Input::Stop),
            // A stray byte of another encoding is no reason to end the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Input::Line(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(to_io(error)),
        }
    }
}

fn read_plainly() -> io::Result<Input> {
    put(PROMPT)?;
    let mut line = Vec::new();
    if read_line(&mut io::stdin().lock(), &mut line)? {
        Ok(Input::Line(String::from_utf8_lossy(&line).into_owned()))
    } else {
        put("\n").map(|()| Input::Stop)
    }
}
