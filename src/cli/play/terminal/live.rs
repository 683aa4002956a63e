//! Reads single keys against the clock, in a scene that has hotkeys or a timer.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::input::Input;
use super::panel::Panel;
use super::screen::{DIM, bar};
use super::stage::{Shared, Stage};
use crate::cli::play::mutex::lock;
use crate::pack::{Hotkey, Message};
use crate::play::Keys;
use crate::value::limits;

/// How often the time left is redrawn, and a reload is looked for.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// A timer shorter than this shows no countdown, which would only flash.
const SHORTEST_COUNTDOWN: Duration = Duration::from_secs(2);

/// The next key, if one comes in time.
pub(super) fn key_within(time: Duration) -> io::Result<Option<KeyEvent>> {
    let end = Instant::now() + time;
    while has_event(end.saturating_duration_since(Instant::now()))? {
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// Polls with standard input set not to block. After an escape sequence that it does not know,
/// crossterm reads again, and a blocking read would outlast the deadline.
#[cfg(unix)]
fn has_event(time: Duration) -> io::Result<bool> {
    static IS_REOPENED: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| reopen_input().is_ok());
    if !*IS_REOPENED {
        return event::poll(time);
    }
    rustix::io::ioctl_fionbio(io::stdin(), true)?;
    let found = event::poll(time);
    rustix::io::ioctl_fionbio(io::stdin(), false)?;
    found
}

/// Gives standard input an open file description of its own. The inherited one is shared with
/// standard output and the shell, which would become non-blocking too.
#[cfg(unix)]
fn reopen_input() -> rustix::io::Result<()> {
    use rustix::fs::{Mode, OFlags, open};
    let name = rustix::termios::ttyname(io::stdin(), Vec::new())?;
    rustix::stdio::dup2_stdin(open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty())?)
}

#[cfg(not(unix))]
fn has_event(time: Duration) -> io::Result<bool> {
    event::poll(time)
}

/// Ctrl-C, Ctrl-D or Ctrl-\, which arrives as Ctrl-4.
pub(super) fn is_stop(key: KeyEvent) -> bool {
    key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL
        && matches!(key.code, KeyCode::Char('c' | 'd' | '\\' | '4'))
}

pub(super) fn read(shared: &Shared) -> io::Result<Input> {
    loop {
        let mut stage = lock(shared);
        let Some(keys) = Keys::of(&mut stage.game.session).filter(|_| stage.is_live()) else {
            return Ok(Input::Nothing);
        };
        let left = stage.clock.left(&keys, stage.now());
        stage.draw(&keys, left)?;
        if stage.clock.comes_first(&keys, stage.now())
            && let Some(input) = stage.strike(&keys)
        {
            return Ok(input);
        }
        drop(stage);
        let key = key_within(left.unwrap_or(REDRAW_INTERVAL).min(REDRAW_INTERVAL))?;
        let mut stage = lock(shared);
        // The pack may have been reloaded meanwhile.
        let Some(keys) = Keys::of(&mut stage.game.session).filter(|_| stage.panel.is_some()) else {
            return Ok(Input::Nothing);
        };
        if let Some(key) = key {
            if let Some(input) = stage.press(key, &keys)? {
                return Ok(input);
            }
        } else if let Some(input) = stage.strike(&keys) {
            return Ok(input);
        }
    }
}

impl Stage {
    /// The timer's choice, if time is up.
    fn strike(&mut self, keys: &Keys) -> Option<Input> {
        let entry = self.clock.strike(keys, self.now())?;
        Some(Input::Choice(keys.line(entry, &mut self.game.session)))
    }

    fn draw(&mut self, keys: &Keys, left: Option<Duration>) -> io::Result<()> {
        let (screen, mut lines, typed) = (self.screen, self.body.clone(), &self.typed);
        let mut help = self.game.session.message(Message::HotkeyHelp);
        if let Some(((time, _), left)) =
            keys.timer.zip(left).filter(|((time, _), _)| *time >= SHORTEST_COUNTDOWN)
        {
            let percent = (left.div_duration_f64(time) * 100.0).ceil() as u8;
            help = format!("{} {}  {help}", bar(percent), left.as_secs_f64().ceil());
        }
        lines.extend(screen.lines(&help).iter().map(|line| screen.paint(DIM, line)));
        lines.extend(self.note.iter().cloned());
        // The last line is always there, so that a note does not make the rest jump.
        let is_typing = keys.wants_line || !typed.is_empty();
        if is_typing {
            lines.extend(screen.lines(&format!("> {typed}")));
        } else if self.note.is_empty() {
            lines.push(String::new());
        }
        let panel = match &mut self.panel {
            Some(panel) => panel,
            closed => closed.insert(Panel::open()?),
        };
        panel.draw(lines, is_typing)
    }

    fn press(&mut self, key: KeyEvent, keys: &Keys) -> io::Result<Option<Input>> {
        // Windows reports AltGr as both.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let hotkey = match key.code {
            _ if is_stop(key) => return Ok(Some(Input::Stop)),
            KeyCode::Char('z') if held == KeyModifiers::CONTROL => {
                self.pause()?;
                super::guard::suspend();
                return Ok(Some(Input::Nothing));
            }
            KeyCode::Char('u') if held == KeyModifiers::CONTROL => {
                self.typed.clear();
                return Ok(None);
            }
            KeyCode::Char('j') if held == KeyModifiers::CONTROL => Hotkey::Enter,
            KeyCode::Char(_) if held == KeyModifiers::CONTROL => return Ok(None),
            // A letter typed right after Esc arrives as Alt and that letter.
            KeyCode::Char(letter) if held == KeyModifiers::ALT => {
                self.typed.push(letter);
                return self.pause().map(|()| Some(Input::Nothing));
            }
            KeyCode::Esc => return self.pause().map(|()| Some(Input::Nothing)),
            KeyCode::Backspace => {
                self.typed.pop();
                return Ok(None);
            }
            KeyCode::Up => Hotkey::Up,
            KeyCode::Down => Hotkey::Down,
            KeyCode::Left => Hotkey::Left,
            KeyCode::Right => Hotkey::Right,
            KeyCode::Enter => Hotkey::Enter,
            KeyCode::Char(letter) => {
                Hotkey::Character(letter.to_lowercase().next().unwrap_or(letter))
            }
            _ => return Ok(None),
        };
        let is_text =
            !self.typed.is_empty() && matches!(hotkey, Hotkey::Character(_) | Hotkey::Enter);
        if let Some(entry) = keys.bound_to(hotkey).filter(|_| !is_text) {
            return Ok(Some(Input::Choice(keys.line(entry, &mut self.game.session))));
        }
        match key.code {
            _ if hotkey == Hotkey::Enter && is_text => {
                return Ok(Some(Input::Line(std::mem::take(&mut self.typed))));
            }
            KeyCode::Char(letter)
                if keys.takes_line
                    && hotkey != Hotkey::Enter
                    && (is_text || letter != ' ')
                    && !crate::words::markup::is_unprintable(letter)
                    && self.typed.len() < limits::LINE_CHARS =>
            {
                self.typed.push(letter);
            }
            _ => {}
        }
        Ok(None)
    }
}
