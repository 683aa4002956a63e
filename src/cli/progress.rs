//! Shows a long run's progress on a terminal, and lets Ctrl-C end it with what is known so far.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::render::phrases::grouped;
use crate::solver::Progress;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) struct Meter {
    started: Instant,
    /// It draws on standard error, and only if that is a terminal.
    bar: ProgressBar,
}

impl Meter {
    /// A run that is over sooner shows nothing.
    const QUIET: Duration = Duration::from_millis(300);

    pub(super) fn start() -> Self {
        // Without a handler, Ctrl-C just ends the process. So does a second one.
        let _ = ctrlc::try_set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        let style = ProgressStyle::with_template("{elapsed:>3} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self { started: Instant::now(), bar: ProgressBar::new_spinner().with_style(style) }
    }

    pub(super) fn is_interrupted() -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether it is time to stop: after Ctrl-C, or at the deadline.
    pub(super) fn is_past(&self, deadline: Option<Duration>) -> bool {
        Self::is_interrupted() || deadline.is_some_and(|it| self.elapsed() >= it)
    }

    pub(super) fn show(&self, message: impl FnOnce() -> String) {
        if !self.bar.is_hidden() && self.elapsed() > Self::QUIET {
            self.bar.set_message(message() + " (Ctrl-C shows what is known so far)");
        }
    }

    /// Takes the meter off the screen while something is written.
    pub(super) fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.elapsed() > Self::QUIET { self.bar.suspend(write) } else { write() }
    }

    /// A [`Pulse`](crate::solver::Pulse) that counts the time from now.
    pub(super) fn pulse_from_now(&self) -> impl FnMut(Progress) -> Option<Duration> {
        let started = self.elapsed();
        move |progress| Some(self.pulse(progress)?.saturating_sub(started))
    }

    /// For a [`Pulse`](crate::solver::Pulse).
    pub(super) fn pulse(&self, progress: Progress) -> Option<Duration> {
        self.show(|| format!("{}: {} states", progress.doing, grouped(progress.states as u64)));
        (!Self::is_interrupted()).then(|| self.elapsed())
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
