//! A reply, its menu and its gauges as lines of text, for a terminal, a pipe or a transcript.

use super::gauge::percent_full;
use super::{Reply, Session};
use crate::pack::Message;
use crate::words::markup;

impl Session {
    /// The label and the share of its range, in percent, of each stat that has a label and a `max`.
    pub(crate) fn gauges(&self) -> impl Iterator<Item = (&str, u8)> {
        self.pack.visible_stats().filter_map(|stat| {
            let info = &self.pack.slots[stat.slot];
            Some((
                stat.label.as_deref()?,
                percent_full(self.state.get(stat.slot), info.min, info.max)?,
            ))
        })
    }

    /// Where the scene asks for a number, its choices have none.
    pub(crate) fn is_menu_numbered(&self) -> bool {
        self.scene().is_none_or(|scene| scene.ask.as_ref().is_none_or(|ask| ask.bounds.is_none()))
    }

    /// The menu's lines as they are shown, with [`markup`].
    pub(crate) fn shown_menu(&mut self) -> Vec<String> {
        let numbered = self.is_menu_numbered();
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
            if marked.chars().any(|c| c != markup::CLEAR) {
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
