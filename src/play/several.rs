//! Carries out a command that names several items, such as `take all`.

use super::Session;
use super::narrate::Gap;
use crate::game::{Action, Sense, Step};
use crate::pack::Message;
use crate::value::{Thing, limits};

/// Things of one name, in a row, that got the same reply, which is then given once.
struct Alike {
    name: String,
    items: Vec<Thing>,
    reply: String,
    /// How the text stood before the first of them.
    start: (usize, Gap),
}

impl Session {
    /// One result for each item. It has failed only if all of them were refused.
    pub(super) fn attempt_each(&mut self, actions: &[Action]) -> Step {
        let (mut result, position) = (Step::Refused, (self.state.scene(), self.state.here()));
        let mut alike: Option<Alike> = None;
        for &action in actions {
            let item =
                if let Action::Do(invocation) = action { invocation.item.some() } else { None };
            let name = item.map(|item| self.reader().name(item).into_owned());
            alike.take_if(|it| Some(&it.name) != name.as_ref());
            // One rule may use up several copies, as when a fare is two coins.
            if alike.is_some() && item.is_some_and(|item| !self.is_in_sight(item)) {
                continue;
            }
            let start = (self.reply.text.len(), self.gap);
            item.inspect(|&item| self.narrate(|narrator, reader| narrator.label(reader, item)));
            let label_end = self.reply.text.len();
            match self.attempt(action) {
                Step::Refused => {}
                Step::Done => result = Step::Done,
                fault @ Step::Fault(_) => return fault,
            }
            let reply = self.reply.text[label_end..].trim_start().to_owned();
            match (&mut alike, item) {
                (Some(alike), Some(item)) if alike.reply == reply => {
                    alike.items.push(item);
                    self.retell(alike);
                }
                _ => {
                    alike = item.zip(name).map(|(item, name)| Alike {
                        name,
                        items: vec![item],
                        reply,
                        start,
                    });
                }
            }
            self.gap = Gap::Line;
            let is_over =
                self.state.ending().is_some() || self.reply.text.len() > limits::OUTPUT_BYTES;
            if is_over || position != (self.state.scene(), self.state.here()) {
                break;
            }
        }
        result
    }

    fn is_in_sight(&mut self, item: Thing) -> bool {
        let lit = self.reader().lit();
        self.reader().world().senses(item, Sense::Sight, lit)
    }

    /// "three coins: Taken."
    fn retell(&mut self, alike: &Alike) {
        self.reply.text.truncate(alike.start.0);
        self.gap = alike.start.1;
        self.narrate(|narrator, reader| {
            let list = narrator.list_items(reader, &alike.items, false)?;
            narrator.line(reader, Message::EachGroup.list(&list))?;
            *narrator.gap = Gap::Space;
            narrator.verbatim(&alike.reply)
        });
    }
}
