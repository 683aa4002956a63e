//! `tallow play`. A [`Game`] is the same wherever it is played: in a `terminal`, or `piped`.

mod debug;
mod disk;
mod file_name;
mod game;
mod hints;
mod piped;
mod recording;
mod shelf;
mod source;
mod terminal;
mod watch;

use std::io::{self, IsTerminal as _};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::failure::Done;
use crate::load::Override;
use game::Game;

#[derive(clap::Args, Clone, Default)]
pub(super) struct Play {
    /// The pack to play
    pack: Option<PathBuf>,
    /// Seeds the dice: the same seed and commands give the same game anywhere
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The first draws, after which the seed takes over
    #[arg(long, value_name = "7,1,10", value_delimiter = ',')]
    rolls: Vec<u64>,
    /// Tries a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Override>,
    /// Starts from a saved game
    #[arg(long, value_name = "NAME")]
    load: Option<String>,
    /// Keeps saves under this folder, and not in the platform's data folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// No colour, box drawing, redrawing or timers: suits a screen reader
    #[arg(long)]
    plain: bool,
    /// Writes one line of JSON at the start, and one for each line read
    #[arg(long)]
    json: bool,
    /// With --json, lists in each line what can be typed next
    #[arg(long, requires = "json")]
    actions: bool,
    /// Reloads the pack whenever one of its files is saved, and keeps your place
    #[arg(long)]
    watch: bool,
    /// Adds commands for the author: type /help
    #[arg(long)]
    debug: bool,
    /// Writes a transcript that `tallow test` can replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "debug"])]
    record: Option<PathBuf>,
}

impl Play {
    pub(super) fn run(self) -> Done {
        let in_terminal = !self.json && io::stdin().is_terminal() && io::stdout().is_terminal();
        let game = Game::new(self)?;
        // The process ends with the game, and freeing a large pack would only delay that.
        std::mem::forget(std::sync::Arc::clone(&game.session.pack));
        if in_terminal { terminal::play(game) } else { piped::play(game) }
    }
}

/// Short enough to read out, and exact in any JSON reader.
pub(super) fn random_seed() -> u64 {
    let from_clock = |_| std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
    getrandom::u64().unwrap_or_else(from_clock) % 1_000_000_000
}

/// A panic on another thread is no reason to lose the game.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
