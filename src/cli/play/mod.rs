//! `tallow play`. A [`Game`] is the same wherever it is played: in a `terminal`, or `piped`.

mod debug;
mod disk;
mod file_name;
mod game;
mod hints;
mod mutex;
mod options;
mod piped;
mod recording;
mod reload;
mod save_folder;
mod source;
mod terminal;
mod turn;
mod watch;

use std::io::{self, IsTerminal as _};

use super::failure::Done;
use game::Game;
pub(super) use options::Play;

impl Play {
    pub(super) fn run(self) -> Done {
        let in_terminal = !self.json && io::stdin().is_terminal() && io::stdout().is_terminal();
        let game = Game::new(self)?;
        // The process ends with the game, and freeing a large pack would only delay that.
        std::mem::forget(std::sync::Arc::clone(&game.session.pack));
        if in_terminal { terminal::play(game) } else { piped::play(game) }
    }
}
