//! The game as it stands in the terminal: what is shown of each turn, and when it is autosaved.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::key_menu;
use super::panel::{Panel, put, put_afresh};
use super::screen::Screen;
use crate::cli::failure::Done;
use crate::cli::output::remark;
use crate::cli::play::disk::Switch;
use crate::cli::play::game::Game;
use crate::cli::play::turn::Turn;
use crate::pack::Message;
use crate::play::{Clock, Keys, Screenful, SeenWords};
use crate::value::Slot;
use crate::words::markup::printable;

pub(super) type Shared = Arc<Mutex<Stage>>;

pub(super) struct Stage {
    pub(super) game: Game,
    pub(super) screen: Screen,
    pub(super) autosave: Autosave,
    pub(super) seen_words: SeenWords,
    /// Present while keys are read one by one.
    pub(super) panel: Option<Panel>,
    /// What the panel shows of the scene: its text, the status and the menu.
    pub(super) body: Vec<String>,
    /// Why the last key did nothing.
    pub(super) note: Vec<String>,
    /// A line that was begun while keys were read one by one.
    pub(super) typed: String,
    pub(super) clock: Clock,
    /// The moment from which the clock counts.
    epoch: Instant,
    scene_text: String,
    is_paused: bool,
    has_begun: bool,
}

fn joined(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Lines with a blank one after them, if there are any.
fn paragraph(mut lines: Vec<String>) -> Vec<String> {
    lines.extend((!lines.is_empty()).then(String::new));
    lines
}

impl Stage {
    pub(super) fn new(game: Game) -> Self {
        Self {
            screen: Screen::new(game.options.plain),
            game,
            autosave: Autosave::default(),
            seen_words: SeenWords::default(),
            panel: None,
            body: Vec::new(),
            note: Vec::new(),
            typed: String::new(),
            clock: Clock::default(),
            epoch: Instant::now(),
            scene_text: String::new(),
            is_paused: false,
            has_begun: false,
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn restart_clock(&mut self) {
        let now = self.now();
        self.clock.restart(&mut self.game.session, now);
    }

    pub(super) fn say(&self, marked: &str) -> io::Result<()> {
        put(&joined(&self.screen.lines(marked)))
    }

    /// Shows the first turn. A game that is taken up again waits before its clock runs.
    pub(super) fn begin(&mut self, turn: &Turn, is_resumed: bool) -> Done {
        (self.has_begun, self.is_paused) = (true, is_resumed && self.has_clock());
        self.restart_clock();
        Ok(self.show(turn, None)?)
    }

    fn has_clock(&self) -> bool {
        self.screen.draws && self.game.session.scene().is_some_and(|scene| scene.timer.is_some())
    }

    /// Whether the game has ended in a scene with a timer.
    pub(super) fn ended_against_clock(&self) -> bool {
        let session = &self.game.session;
        let scene = session.state.ending().and(session.state.scene());
        scene.is_some_and(|scene| session.pack.scenes[scene].timer.is_some())
    }

    fn takes_keys(&mut self) -> bool {
        self.screen.draws && Keys::of(&mut self.game.session).is_some()
    }

    pub(super) fn is_live(&mut self) -> bool {
        !self.is_paused && self.takes_keys()
    }

    /// Plays a line, and says whether the game goes on. `is_choice` is for a line that was not
    /// typed, but stands for a hotkey or the timer.
    pub(super) fn play_line(&mut self, line: &str, is_choice: bool) -> Done<bool> {
        let (started, was_paused) = (self.now(), std::mem::take(&mut self.is_paused));
        if was_paused && line.trim().is_empty() {
            self.restart_clock();
            self.body = self.live_body();
            return Ok(true);
        }
        // The line may be `restart` or `restore`, so first autosave the turns that the timer played.
        let mut notices = vec![if is_choice { String::new() } else { self.save() }];
        let state = &self.game.session.state;
        let (scene, turns) = (state.scene(), state.get(Slot::TURNS));
        let is_timed_choice = is_choice && self.has_clock();
        let mut turn = self.game.send(line)?;
        notices.extend(turn.switch.map(|_| self.leave_game()));
        self.autosave.is_due |= turn.reply.changed && turn.switch != Some(Switch::Restart);
        if !(is_choice && self.has_clock()) || self.autosave.has_interval_passed() {
            notices.push(self.save());
        }
        self.autosave.is_only_copy &= turn.switch.is_none();
        notices.iter().rev().for_each(|notice| turn.reply.preface(notice));

        let state = &self.game.session.state;
        let (stays, went_back) = (state.scene() == scene, state.get(Slot::TURNS) < turns);
        let waits = match turn.switch {
            Some(switch) => switch == Switch::Restore,
            None => went_back || was_paused && stays || !turn.remarks.is_empty(),
        };
        self.is_paused = waits && self.has_clock() && !turn.reply.quit;
        if was_paused || turn.switch.is_some() {
            self.restart_clock();
        } else {
            self.clock.follow(&mut self.game.session, &turn.reply, started);
        }
        let echo = format!("> {}", printable(line));
        if self.panel.is_some()
            && stays
            && turn.remarks.is_empty()
            && !turn.reply.quit
            && self.is_live()
        {
            self.show_in_place(&turn, (!is_choice).then_some(&echo))?;
        } else {
            self.show(&turn, (!is_timed_choice).then_some(&echo))?;
        }
        if !is_choice && let Some(news) = self.reload()? {
            put(&news)?;
        }
        Ok(!turn.reply.quit)
    }

    /// Autosaves if that is due, and returns what the player must be told.
    fn save(&mut self) -> String {
        let Game { session, host, .. } = &mut self.game;
        let failure = self.autosave.flush(session, host).err();
        let told = |why: String| session.message(Message::NotAutosaved.words(&printable(&why)));
        failure.map(told).unwrap_or_default()
    }

    /// Called when another game replaces this one. Returns the notice of where the old one is kept.
    pub(super) fn leave_game(&mut self) -> String {
        let told = |name: String| self.game.session.message(Message::GameKept.words(&name));
        self.autosave.leave().map(told).unwrap_or_default()
    }

    /// Notes a reply's words for completion and its scene's text for the panel, and returns what is
    /// to be shown of it.
    fn take_in(&mut self, Turn { reply, .. }: &Turn) -> Screenful {
        self.seen_words.add(&reply.text);
        let shown = reply.screenful();
        if let Some(scene_text) = &shown.scene_text {
            self.scene_text.clone_from(scene_text);
        }
        if self.screen.draws {
            shown
        } else {
            Screenful { is_fresh: false, told: reply.text.clone(), scene_text: None }
        }
    }

    /// Shows a turn below all that is on the screen. The panel, if any, stays as it last was.
    fn show(&mut self, turn: &Turn, echo: Option<&str>) -> io::Result<()> {
        let stays_raw = turn.remarks.is_empty() && !turn.reply.quit && self.is_live();
        let mut last = std::mem::take(&mut self.body);
        // Drop a half-typed line, which was meant for the previous prompt.
        self.typed.clear();
        last.extend(self.screen.lines(echo.unwrap_or_default()));
        let shown = self.take_in(turn);
        let lines = self.compose(turn, &shown);
        if let Some(panel) = self.panel.as_mut().filter(|_| shown.is_fresh) {
            panel.start_afresh();
            last.clear();
        }
        // Between two scenes that take keys, the terminal must not echo what is pressed.
        if let Some(panel) = self.panel.as_mut().filter(|_| stays_raw) {
            return panel.commit([last, lines].concat());
        }
        self.panel.take().map_or(Ok(()), |panel| panel.close(last))?;
        if !shown.is_fresh {
            remark(&turn.remarks);
            return put(&joined(&lines));
        }
        put_afresh(&lines)?;
        remark(&turn.remarks);
        Ok(())
    }

    /// Shows a turn that stays in a scene which takes keys. What is said goes above the panel.
    fn show_in_place(&mut self, turn: &Turn, echo: Option<&String>) -> io::Result<()> {
        let shown = self.take_in(turn);
        let told = self.screen.lines(&shown.told);
        if let Some(panel) = self.panel.as_mut().filter(|_| shown.is_fresh) {
            panel.start_afresh();
        }
        (self.body, self.note) = (self.live_body(), Vec::new());
        let echo = self.screen.lines(echo.map_or("", |echo| echo));
        match &mut self.panel {
            _ if echo.is_empty() && !turn.reply.changed => self.note = told,
            Some(panel) if !told.is_empty() => panel.commit(paragraph([echo, told].concat()))?,
            _ => {}
        }
        Ok(())
    }

    /// The lines for a turn, but for those that belong in the panel.
    fn compose(&mut self, Turn { reply, .. }: &Turn, shown: &Screenful) -> Vec<String> {
        let screen = self.screen;
        if !reply.quit && self.is_live() {
            (self.body, self.note) = (self.live_body(), Vec::new());
            return paragraph(screen.lines(&shown.told));
        }
        let (mut lines, session) = (screen.lines(&shown.text()), &mut self.game.session);
        if reply.prompt.is_some() && !self.is_paused {
            lines.extend(session.shown_menu().iter().flat_map(|line| screen.entry(line)));
        }
        lines = paragraph(lines);
        // The status stays in view, but a screen reader should read it only when it may be new.
        if !reply.quit && (screen.draws || reply.changed) {
            lines.extend(screen.status(session));
        }
        if self.is_paused {
            lines.extend(screen.lines(&session.message(Message::Paused)));
        }
        lines
    }

    fn live_body(&mut self) -> Vec<String> {
        let (screen, session) = (self.screen, &mut self.game.session);
        let menu = Keys::of(session).map(|keys| key_menu::lines(&keys, session, screen));
        [screen.lines(&self.scene_text), screen.status(session), menu.unwrap_or_default()].concat()
    }

    /// Leaves the scene on the screen as it stands, and the terminal ready for lines.
    fn close_panel(&mut self) -> io::Result<()> {
        self.panel.take().map_or(Ok(()), |panel| panel.close(self.body.clone()))
    }

    /// Stops the clock, and gives the keyboard to the line editor.
    pub(super) fn pause(&mut self) -> io::Result<()> {
        self.is_paused = true;
        self.close_panel()?;
        let notices = [self.save(), self.game.session.message(Message::Paused)];
        notices.iter().try_for_each(|notice| self.say(notice))
    }

    /// With `--watch`, takes up an edit. Returns what is to be shown above a waiting prompt.
    pub(super) fn reload(&mut self) -> io::Result<Option<String>> {
        let Some(turn) = self.has_begun.then(|| self.game.reload()).flatten() else {
            return Ok(None);
        };
        // Pause the timer, since the author is editing in another window.
        self.is_paused = self.takes_keys() && (self.has_clock() || self.panel.is_none());
        self.restart_clock();
        if self.panel.is_some() {
            return self.show(&turn, None).map(|()| None);
        }
        let shown = self.take_in(&turn);
        Ok(Some(format!("\n{}{}", turn.remarks, joined(&self.compose(&turn, &shown)))))
    }

    /// Saves what is not yet saved, and says the last words. A second call does nothing.
    pub(super) fn close(&mut self) -> Done {
        let notice = self.save();
        self.close_panel()?;
        self.say(&notice)?;
        if std::mem::take(&mut self.has_begun) {
            if self.autosave.is_only_copy && !self.autosave.is_due {
                let kept = self.game.session.message(Message::LeftOff);
                self.say(&kept)?;
            }
            self.game.seed_notice().map_or(Ok(()), |seed| self.say(&seed))?;
        }
        self.game.close()
    }
}
