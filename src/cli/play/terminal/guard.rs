//! Leaves the terminal as it was found: at a normal end, at a panic, and at a signal.

use std::io::{self, Write as _};
use std::sync::Arc;

use super::stage::Shared;
use crate::cli::play::mutex::lock;

/// Ends any style, synchronized output and bracketed paste, and brings back wrapping and the cursor.
const RESET: &str = "\x1b[0m\x1b[?2026l\x1b[?2004l\x1b[?7h\x1b[?25h";

/// The terminal's settings before the game.
struct OriginalSettings {
    #[cfg(unix)]
    mode: rustix::termios::Termios,
    draws: bool,
}

impl OriginalSettings {
    #[cfg_attr(not(unix), expect(clippy::unused_self))]
    fn restore_mode(&self) {
        #[cfg(unix)]
        let _ = rustix::termios::tcsetattr(
            io::stdin(),
            rustix::termios::OptionalActions::Now,
            &self.mode,
        );
        #[cfg(not(unix))]
        let _ = crossterm::terminal::disable_raw_mode();
    }

    /// For when the line editor or the panel had no chance to tidy up.
    fn restore(&self) {
        self.restore_mode();
        if self.draws {
            let _ = io::stdout().write_all(RESET.as_bytes()).and_then(|()| io::stdout().flush());
        }
    }
}

pub(super) struct Guard(Arc<OriginalSettings>);

impl Guard {
    #[cfg_attr(not(unix), expect(clippy::unnecessary_wraps))]
    pub(super) fn new(shared: &Shared) -> io::Result<Self> {
        let original = Arc::new(OriginalSettings {
            #[cfg(unix)]
            mode: rustix::termios::tcgetattr(io::stdin())?,
            draws: lock(shared).screen.draws,
        });
        // A release build aborts at a panic, so nothing is dropped.
        let (at_panic, report) = (Arc::clone(&original), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            at_panic.restore();
            report(panic);
        }));
        #[cfg(unix)]
        await_signals(Arc::clone(shared), Arc::clone(&original))?;
        #[cfg(not(unix))]
        {
            let (shared, original) = (Arc::clone(shared), Arc::clone(&original));
            let _ = ctrlc::set_handler(move || {
                let _ = lock(&shared).close();
                original.restore();
                std::process::exit(0);
            });
        }
        Ok(Self(original))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.restore_mode();
    }
}

#[cfg(unix)]
fn await_signals(shared: Shared, original: Arc<OriginalSettings>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    /// A terminal that takes no more output must not keep the process alive.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

    let ignored = ignored_signals();
    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
    let heeded = heeded.filter(|signal| ignored & (1 << (signal - 1)) == 0);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let late = Arc::clone(&original);
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(PATIENCE);
            late.restore_mode();
            let _ = emulate_default_handler(signal);
        });
        // The lock is kept to the end, so that no further turn is begun.
        let mut stage = lock(&shared);
        if stage.panel.is_none() {
            let _ = super::panel::put("\n");
        }
        let _ = stage.close();
        original.restore();
        // Where the terminal edits the line itself, this is how Ctrl-C arrives.
        if signal == SIGINT {
            std::process::exit(0);
        }
        let _ = emulate_default_handler(signal);
    })?;
    Ok(())
}

/// A bit for each signal that the game was started ignoring, as by `nohup`. Asking the system
/// takes `unsafe` code, so this reads Linux's account of it, and finds none elsewhere.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// Does what Ctrl-Z does when keys are not read one by one.
pub(super) fn suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}
