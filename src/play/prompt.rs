//! What is shown while the game waits for input: the status line and the menu.

use super::Session;
use crate::command::{MenuLine, menu_lines};
use crate::game::Event;
use crate::pack::Scene;

impl Session {
    /// The scene whose menu is waiting.
    pub(crate) fn scene(&self) -> Option<&Scene> {
        self.state
            .scene()
            .filter(|_| self.state.ending().is_none())
            .map(|scene| &self.pack.scenes[scene])
    }

    /// The pack's `status`, with [`markup`](crate::words::markup).
    pub(crate) fn status(&mut self) -> Option<String> {
        let (text, mut status) = (self.pack.header.status?, String::new());
        self.narrate(|narrator, reader| {
            narrator.advance_variants = false;
            narrator.write(reader, text, Some(&mut status))
        });
        Some(status.trim().replace('\n', " ")).filter(|status| !status.is_empty())
    }

    pub(crate) fn menu(&mut self) -> Vec<MenuLine> {
        let menu = menu_lines(&mut self.reader());
        if let (Some(trace), Some(scene)) = (&mut self.trace, self.state.scene()) {
            let labels =
                menu.iter().map(|line| self.pack.scenes[scene].choices[line.entry.0 as usize].text);
            trace.extend(
                labels.filter_map(|label| self.pack.texts[label].point).map(Event::Reached),
            );
        }
        menu
    }
}
