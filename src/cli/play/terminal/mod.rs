//! Play in a terminal. The game is on a [`Stage`], which the threads for signals and `--watch`
//! share with this one: it is locked except while input is awaited.

mod autosave;
mod editor;
mod guard;
mod input;
mod key_menu;
mod live;
mod opening;
mod panel;
mod screen;
mod stage;

use std::sync::{Arc, Mutex};

use super::game::Game;
use super::mutex::lock;
use crate::cli::failure::Done;
use editor::Editor;
use guard::Guard;
use input::Input;
use stage::{Shared, Stage};

pub(super) fn play(game: Game) -> Done {
    let shared = Arc::new(Mutex::new(Stage::new(game)));
    let _guard = Guard::new(&shared)?;
    let played = converse(&shared);
    let closed = lock(&shared).close();
    played.and(closed)
}

fn converse(shared: &Shared) -> Done {
    let mut editor = Editor::new(shared)?;
    let (watched, mut interject) = (Arc::clone(shared), editor.interjector());
    let _watcher = lock(shared).game.watch(move || {
        let news = lock(&watched).reload();
        if let Ok(Some(news)) = news {
            interject(news);
        }
    })?;
    if !opening::open(shared, &mut editor)? {
        return Ok(());
    }
    loop {
        let is_live = lock(shared).is_live();
        let input =
            if is_live && editor.yield_keys()? { live::read(shared)? } else { editor.read()? };
        let mut stage = lock(shared);
        let goes_on = match input {
            Input::Line(line) => stage.play_line(&line, false)?,
            Input::Choice(line) => stage.play_line(&line, true)?,
            Input::Nothing => true,
            Input::Stop => false,
        };
        if !goes_on {
            return Ok(());
        }
    }
}
