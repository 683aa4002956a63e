use std::fmt;
use std::sync::Arc;

use super::host::Embedded;
use super::{Diagnostic, Pack, SaveError, SaveErrorKind};
use crate::play::{self, Frame, Session};
use crate::words::markup;

/// One player's game of a [`Pack`].
///
/// The same pack, seed and lines give the same frames on every platform. What the player keeps by
/// typing `save` lasts as long as this value does; [`save`](Self::save) gives a save to keep longer.
pub struct Game {
    session: Session,
    host: Embedded,
}

impl Game {
    /// Begins a game, and gives its opening.
    ///
    /// # Errors
    ///
    /// If the pack's opening has a mistake that shows only in play, such as a division by zero.
    pub fn start(pack: &Pack, seed: u64) -> Result<(Self, Frame), Diagnostic> {
        Self::start_with_rolls(pack, seed, &[])
    }

    /// The same, with the first draws given. The seed takes over after them.
    ///
    /// # Errors
    ///
    /// Also if the opening draws, and its roll is outside that draw's range. A later roll that is
    /// out of range shows as a [`Frame::fault`].
    pub fn start_with_rolls(
        pack: &Pack,
        seed: u64,
        rolls: &[u64],
    ) -> Result<(Self, Frame), Diagnostic> {
        let mut session = Session::new(Arc::clone(&pack.0), seed, rolls);
        let reply = session
            .begin()
            .map_err(|fault| Diagnostic::new(&fault.diagnostic(), &pack.0.sources))?;
        Ok(Self::showing(session, &reply))
    }

    /// Takes up a saved game, also one that was saved before the pack was edited. The frame shows
    /// where the player stands, and names whatever the pack no longer has.
    ///
    /// # Errors
    ///
    /// If the save is damaged, newer than this Tallow, another pack's, or made in a place that is gone.
    pub fn restore(pack: &Pack, save: &str) -> Result<(Self, Frame), SaveError> {
        let mut session = Session::new(Arc::clone(&pack.0), 0, &[]);
        let reply = session.restore(save, "").map_err(|error| SaveError {
            reason: markup::plain(&session.reason(&error)),
            kind: match error {
                play::SaveError::Damaged(_) | play::SaveError::TooLarge(_) => {
                    SaveErrorKind::Damaged
                }
                play::SaveError::Newer => SaveErrorKind::Newer,
                play::SaveError::Foreign(_) => SaveErrorKind::Foreign,
                play::SaveError::Stranded(_) => SaveErrorKind::Stranded,
            },
        })?;
        Ok(Self::showing(session, &reply))
    }

    fn showing(mut session: Session, reply: &play::Reply) -> (Self, Frame) {
        let frame = session.frame(reply);
        (Self { session, host: Embedded::default() }, frame)
    }

    /// Plays one typed line, without its line end. Any text is safe to pass: a line that cannot be
    /// read changes nothing, and its frame says what can be typed.
    pub fn play(&mut self, line: &str) -> Frame {
        let reply = self.session.send(line, &mut self.host);
        self.session.frame(&reply)
    }

    /// A line to [`play`](Self::play) for each action that could change the game from here. Some
    /// may be refused, and some give away the answer to a puzzle. It changes nothing in the game.
    pub fn actions(&mut self) -> Vec<String> {
        self.session.actions()
    }

    /// The whole game as versioned JSON, but for the turns that could be undone.
    #[must_use]
    pub fn save(&self) -> String {
        self.session.save()
    }
}

#[cfg(test)]
impl Game {
    pub(crate) fn session(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game")
            .field("pack", &self.session.pack.header.key.id)
            .field("seed", &self.session.seed)
            .finish_non_exhaustive()
    }
}
