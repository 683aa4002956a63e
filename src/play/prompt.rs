//! What is shown while the game waits for input: the status line and the menu.

use super::gauge::percent_full;
use super::{Reply, Session};
use crate::command::{MenuLine, menu_lines};
use crate::game::Event;
use crate::pack::{Message, Scene};

use crate::words::markup;

impl Session {
    /// The scene whose menu is waiting.
    pub(crate) fn scene(&self) -> Option<&Scene> {
        self.state
            .scene()
            .filter(|_| self.state.ending().is_none())
            .map(|scene| &self.pack.scenes[scene])
    }

    /// The pack's `status`, with [`markup`].
    pub(crate) fn status(&mut self) -> Option<String> {
        let (text, mut status) = (self.pack.header.status?, String::new());
        self.narrate(|narrator, reader| {
            narrator.advance_variants = false;
            narrator.write(reader, text, Some(&mut status))
        });
        Some(status.trim().replace('\n', " ")).filter(|status| !status.is_empty())
    }

    /// The label and the share of its range, in percent, of each stat that has a label and a `max`.
    pub(crate) fn gauges(&self) -> impl Iterator<Item = (&str, u8)> {
        self.pack.stats.iter().filter_map(|stat| {
            let info = &self.pack.slots[stat.slot];
            Some((
                stat.label.as_deref()?,
                percent_full(self.state.get(stat.slot), info.min, info.max)?,
            ))
        })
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

    /// The menu's lines as they are shown, with [`markup`]. Where the scene asks for a number,
    /// they have none.
    pub(crate) fn shown_menu(&mut self) -> Vec<String> {
        let numbered = self
            .scene()
            .is_none_or(|scene| scene.ask.as_ref().is_none_or(|ask| ask.bounds.is_none()));
        let mut shown = Vec::new();
        for (line, number) in self.menu().into_iter().zip(1..) {
            shown.push(if numbered {
                self.message(Message::MenuLine.number(number).words(&line.label))
            } else {
                format!("- {}", line.label)
            });
        }
        shown
    }

    /// Appends a reply as plain lines: its text, the status if it may have changed, and the menu.
    /// This is what a pipe and a transcript get.
    pub(crate) fn write_plain(&mut self, reply: &Reply, out: &mut String) {
        let mut line = |marked: &str, before: &str| {
            if !marked.is_empty() {
                out.push_str(before);
                markup::push_plain(out, marked);
                out.push('\n');
            }
        };
        line(&reply.text, "");
        if let Some(status) =
            (reply.changed && self.state.ending().is_none()).then(|| self.status()).flatten()
        {
            line(&format!("[{status}]"), "");
        }
        if reply.prompt.is_some() {
            self.shown_menu().iter().for_each(|shown| line(shown, "  "));
        }
    }
}
