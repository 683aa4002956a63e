//! What single keys and the clock do in the waiting scene.

use std::time::Duration;

use super::Session;
use crate::command::{MenuLine, line_for};
use crate::pack::Hotkey;
use crate::value::Number;

/// The shortest timer: no screen could show turns that came faster.
const SHORTEST: Duration = Duration::from_millis(10);

pub(crate) struct Keys {
    /// Each line of the menu, and the key that picks it.
    pub(crate) entries: Vec<(MenuLine, Option<Hotkey>)>,
    /// How long the player has, and the entry that is then taken.
    pub(crate) timer: Option<(Duration, usize)>,
    /// Whether the scene is mainly answered by typing.
    pub(crate) wants_line: bool,
    /// Whether a letter starts a line. Where letters are hotkeys, a stray one must not.
    pub(crate) takes_line: bool,
}

impl Keys {
    /// `None` unless the menu has a hotkey, or the timer's choice, in it.
    pub(crate) fn of(session: &mut Session) -> Option<Self> {
        let pack = std::sync::Arc::clone(&session.pack);
        let scene = &pack.scenes[session.scene().and(session.state.scene())?];
        if scene.timer.is_none() && scene.choices.iter().all(|choice| choice.hotkey.is_none()) {
            return None;
        }
        let keyed = |line: MenuLine| {
            let hotkey = scene.choices[line.entry.0 as usize].hotkey;
            (line, hotkey)
        };
        let mut entries: Vec<_> = session.menu().into_iter().map(keyed).collect();
        let timer = scene.timer.as_ref().and_then(|timer| {
            let entry =
                entries.iter().position(|(line, _)| line.entry.0 as usize == timer.choice)?;
            if let Some(condition) = &timer.condition {
                session.reader().value(condition).ok().filter(|holds| holds.is_true())?;
            }
            let seconds = session.reader().value(&timer.seconds).ok()?;
            let time = Duration::from_secs_f64(seconds.0.max(0) as f64 / Number::ONE.0 as f64);
            Some((time.max(SHORTEST), entry))
        });
        let bound: Vec<_> = entries.iter().filter_map(|(_, key)| *key).collect();
        let has_letters = bound.iter().any(|key| matches!(key, Hotkey::Character(c) if *c != ' '));
        let wants_line =
            bound.is_empty() || scene.ask.is_some() || entries.len() > 9.max(bound.len());
        if !wants_line {
            for ((_, key), digit) in entries.iter_mut().zip(('1'..='9').map(Hotkey::Character)) {
                *key = key.or((!bound.contains(&digit)).then_some(digit));
            }
        }
        let takes_line = wants_line || !has_letters;
        (timer.is_some() || !bound.is_empty()).then_some(Self {
            entries,
            timer,
            wants_line,
            takes_line,
        })
    }

    pub(crate) fn bound_to(&self, key: Hotkey) -> Option<usize> {
        self.entries.iter().position(|(_, bound)| *bound == Some(key))
    }

    /// The line that picks an entry, which is what a transcript gets.
    pub(crate) fn line(&self, entry: usize, session: &mut Session) -> String {
        line_for(&mut session.reader(), self.entries[entry].0.action())
    }
}
