//! The menu of a scene that is played by single keys.

use super::screen::{BOLD, Screen, TIE, size};
use crate::command::MenuLine;
use crate::pack::Hotkey;
use crate::play::{Keys, Session};

/// The menu with its keys, on one line if it fits.
pub(super) fn lines(keys: &Keys, session: &mut Session, screen: Screen) -> Vec<String> {
    let show = |((line, key), numbered): (&(MenuLine, Option<Hotkey>), String)| {
        let name = match key {
            None => return numbered,
            Some(Hotkey::Up) => "↑".into(),
            Some(Hotkey::Down) => "↓".into(),
            Some(Hotkey::Left) => "←".into(),
            Some(Hotkey::Right) => "→".into(),
            Some(key) => key.name(),
        };
        format!("[{}]{TIE}{}", screen.paint(BOLD, &name), line.label)
    };
    let shown: Vec<_> = keys.entries.iter().zip(session.shown_menu()).map(show).collect();
    let row = screen.lines(&shown.join("  "));
    // A narrow window is likely to be short as well.
    if !keys.wants_line && row.len() <= 1 + usize::from(size().0 < 60) {
        row
    } else {
        shown.iter().flat_map(|line| screen.entry(line)).collect()
    }
}
