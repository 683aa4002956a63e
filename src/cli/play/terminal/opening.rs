//! The start of a game in a terminal, with the offer to continue the last one.

use std::sync::Arc;

use super::editor::Editor;
use super::input::Input;
use super::stage::{Shared, Stage};
use crate::cli::failure::Done;
use crate::cli::play::mutex::lock;
use crate::pack::{Message, Meta, WordClass};
use crate::play::{Reply, Session};
use crate::words::markup::{HEADING, printable};
use crate::words::split;

/// Says whether the player stayed.
pub(super) fn open(shared: &Shared, editor: &mut Editor) -> Done<bool> {
    let mut stage = lock(shared);
    let mut notice = String::new();
    match stage.last_game() {
        Ok(Some((session, reply))) => {
            let offer = stage.game.session.message(Message::ContinueOffer);
            stage.say(&format!("{HEADING}{}{HEADING}", session.pack.header.title))?;
            drop(stage);
            let Some(continues) = ask(shared, editor, &offer)? else { return Ok(false) };
            stage = lock(shared);
            if continues {
                stage.game.session = session;
                let turn = stage.game.opened(reply)?;
                return stage.begin(&turn, true).map(|()| true);
            }
            notice = stage.leave_game();
        }
        Ok(None) => {}
        Err(why) => {
            notice = stage.game.session.message(Message::NotRestored.words(&why));
            notice.extend(["\n", &stage.leave_game()]);
        }
    }
    let (mut turn, is_loaded) = (stage.game.open()?, stage.game.options.load.is_some());
    turn.reply.preface(&notice);
    stage.begin(&turn, is_loaded).map(|()| true)
}

/// Yes, no, or `None` for a player who leaves. A bare Enter agrees.
fn ask(shared: &Shared, editor: &mut Editor, question: &str) -> Done<Option<bool>> {
    let pack = Arc::clone(&lock(shared).game.session.pack);
    loop {
        lock(shared).say(question)?;
        let Input::Line(line) = editor.read()? else { return Ok(None) };
        let words = split(&line);
        let is = |class| pack.language.is(class, &words.join(" "));
        let is_verb = |verb: Meta| {
            pack.verbs[verb.id()].patterns.iter().any(|pattern| pattern.words().eq(&words))
        };
        if line.trim().is_empty() || is(WordClass::Yes) {
            return Ok(Some(true));
        } else if is(WordClass::No) || is_verb(Meta::Restart) {
            return Ok(Some(false));
        } else if is_verb(Meta::Quit) {
            return Ok(None);
        }
    }
}

impl Stage {
    /// The game that was last left unfinished, or why it cannot be taken up.
    fn last_game(&mut self) -> Result<Option<(Session, Reply)>, String> {
        let game = &mut self.game;
        let latest = game.options.load.is_none().then(|| self.autosave.claim_latest(&game.host));
        let Some(save) = latest.flatten() else { return Ok(None) };
        let save = save.map_err(|why| printable(&why).into_owned())?;
        let mut session = Session::new(Arc::clone(&game.session.pack), 0, &[]);
        let announcement = session.message(Message::Continued);
        let reply =
            session.restore(&save, &announcement).map_err(|error| session.reason(&error))?;
        self.autosave.is_only_copy = session.state.ending().is_none();
        Ok(self.autosave.is_only_copy.then_some((session, reply)))
    }
}
