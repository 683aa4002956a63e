//! Turns a step's events into text.

use std::fmt::Write as _;

use super::memory::Memory;
use super::sentence::Sentence;
use crate::game::{Event, Fault, Page, Reader, Sink, State};
use crate::pack::{Message, Pack};
use crate::value::{TextId, Thing};
use crate::words::markup::{CLEAR, HEADING, PREFORMATTED};

pub(super) type Told = Result<(), Fault>;
pub(super) type Things = smallvec::SmallVec<[Thing; 16]>;

/// Enough for most lists, so that writing one allocates once.
pub(super) const LIST_BYTES: usize = 128;

/// What goes between the text so far and the next piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    #[default]
    Line,
    /// A blank line.
    Paragraph,
}

pub(super) struct Narrator<'n> {
    pub(super) out: &'n mut String,
    pub(super) gap: &'n mut Gap,
    pub(super) memory: &'n mut Memory,
    pub(super) trace: Option<&'n mut Vec<Event>>,
    /// Collects each roll and its total.
    pub(super) draws: &'n mut Vec<[u64; 2]>,
    pub(super) seed: u64,
    /// Whether texts move on to their next variant, or are only being shown again.
    pub(super) advance_variants: bool,
    /// Whether a room is only being passed through.
    pub(super) passing: bool,
    /// Set when the author's own rules say anything.
    pub(super) rules_spoke: bool,
    /// Where the text of each `try` starts, and where it ends if the `try` has succeeded. None of
    /// those that have succeeded lies inside another.
    pub(super) tries: Vec<(usize, Option<usize>)>,
    /// The steps that its texts may still take between them.
    pub(super) steps_left: u32,
}

impl Sink for Narrator<'_> {
    fn event(&mut self, pack: &Pack, state: &mut State, event: Event) -> Result<(), Fault> {
        if let Event::Drew { roll, total, .. } = event {
            self.draws.push([roll, total]);
        }
        if let Event::Reached(_) | Event::Drew { .. } = event {
            self.trace.iter_mut().for_each(|trace| trace.push(event));
            return Ok(());
        }
        // Messages use the same registers as the rule that may be running.
        let nouns = state.nouns();
        let told = self.tell(&mut Reader { pack, state }, event);
        state.set_nouns(nouns);
        told
    }

    fn try_begins(&mut self) {
        self.tries.push((self.out.len(), None));
    }

    fn try_succeeds(&mut self) {
        if let Some(open) = self.tries.iter().rposition(|(_, end)| end.is_none()) {
            self.tries.truncate(open + 1);
            self.tries[open].1 = Some(self.out.len());
        }
    }
}

impl Narrator<'_> {
    /// Takes back what each successful `try` said, since a refusal has taken back what it did.
    pub(super) fn retract_tries(&mut self) {
        for (start, end) in std::mem::take(&mut self.tries).into_iter().rev() {
            let Some(rest) = end.and_then(|end| self.out.get(end..)) else { continue };
            let rest = if start == 0 { rest.trim_start_matches('\n') } else { rest };
            self.out.replace_range(start..self.out.len() - rest.len(), "");
        }
    }

    pub(super) fn tell(&mut self, reader: &mut Reader<'_>, event: Event) -> Told {
        match event {
            Event::Say(text) => {
                self.rules_spoke = true;
                self.paragraph(reader, text)
            }
            Event::Message(message, item, other) => {
                self.line(reader, message.item(item).other(other))
            }
            // The walk ends here, and the room is then shown in full.
            Event::Arrive if self.passing && self.rules_spoke => Ok(()),
            Event::Arrive
                if self.passing
                    && !self.memory.knows_name(reader.pack, reader.state.here())
                    && !reader.lit() =>
            {
                let darkness = self.words(reader, Message::Darkness)?;
                self.line(reader, Message::ReadAs.words(&darkness))
            }
            Event::Arrive if self.passing => {
                self.line(reader, Message::Passing.room(reader.state.here()))
            }
            // In a scene, the menu that follows is all there is to look at.
            Event::Look if reader.state.scene().is_some() => Ok(()),
            Event::Arrive if self.memory.is_brief && self.memory.has_seen(reader.state.here()) => {
                self.room(reader, false)
            }
            Event::Arrive | Event::Look => self.room(reader, true),
            Event::Examine(item) => self.examine(reader, item),
            Event::Contents(item) => self.contents(reader, item).map(drop),
            Event::Inventory => self.inventory(reader),
            Event::Stats => self.stats(reader),
            Event::Exits => self.exits(reader),
            Event::Ended(ending) => self.verdict(reader, reader.pack.endings[ending].outcome),
            Event::Reached(_) | Event::Drew { .. } => Ok(()),
        }
    }

    /// Writes a text, with no line break around it.
    pub(super) fn write(
        &mut self,
        reader: &mut Reader<'_>,
        text: TextId,
        out: Option<&mut String>,
    ) -> Told {
        self.write_with(reader, text, None, out)
    }

    /// Writes a message, with no line break around it.
    pub(super) fn write_message<'s>(
        &mut self,
        reader: &mut Reader<'_>,
        sentence: impl Into<Sentence<'s>>,
        out: Option<&mut String>,
    ) -> Told {
        let sentence = sentence.into();
        sentence.bind(reader.state);
        let text = reader.pack.message(sentence.message);
        // Whether a command faults must not depend on which variant is due.
        if reader.pack.texts[text].risky {
            reader.proofread(text)?;
        }
        self.write_with(reader, text, Some(&sentence), out)
    }

    fn write_with(
        &mut self,
        reader: &mut Reader<'_>,
        text: TextId,
        sentence: Option<&Sentence<'_>>,
        out: Option<&mut String>,
    ) -> Told {
        let (words, list) = sentence.map_or(("", ""), |sentence| (sentence.words, sentence.list));
        let pack = reader.pack;
        let mut picker = |text: TextId| {
            if let (Some(trace), Some(point)) = (&mut self.trace, pack.texts[text].point) {
                trace.push(Event::Reached(point));
            }
            self.memory.variant(pack, text, self.seed, self.advance_variants)
        };
        let (out, steps_left) = (out.unwrap_or(self.out), self.steps_left);
        let mut page = Page { out, words, list, picker: Some(&mut picker), steps_left };
        reader.write(text, &mut page)?;
        self.steps_left = page.steps_left;
        Ok(())
    }

    pub(super) fn words<'s>(
        &mut self,
        reader: &mut Reader<'_>,
        sentence: impl Into<Sentence<'s>>,
    ) -> Result<String, Fault> {
        let mut words = String::new();
        self.write_message(reader, sentence, Some(&mut words))?;
        Ok(words)
    }

    /// Adds a piece after the gap that is due. One that comes out blank leaves no trace.
    pub(super) fn piece(&mut self, after: Gap, write: impl FnOnce(&mut Self) -> Told) -> Told {
        let before = self.out.len();
        if self.out.chars().any(|c| c != CLEAR) {
            self.out.push_str(match self.gap {
                Gap::Space => " ",
                Gap::Line => "\n",
                Gap::Paragraph => "\n\n",
            });
        }
        let start = self.out.len();
        let told = write(self);
        let written = self.out[start..].trim_end();
        let words = written.trim_start_matches(['\n', CLEAR]);
        let (blank, end) = (written.len() - words.len(), start + written.len());
        let clears = written[..blank].contains(CLEAR).then_some(CLEAR);
        if words.chars().all(|c| c == PREFORMATTED) {
            self.out.truncate(before);
            // A long run of these would make the test for an empty text, above, quadratic.
            if !self.out.ends_with(CLEAR) {
                self.out.extend(clears);
            }
        } else {
            self.out.truncate(end);
            self.out.replace_range(start..start + blank, &String::from_iter(clears));
            *self.gap = after;
        }
        told
    }

    /// Adds words that are already in their final form.
    pub(super) fn verbatim(&mut self, words: &str) -> Told {
        self.piece(Gap::Line, |narrator| {
            narrator.out.push_str(words);
            Ok(())
        })
    }

    pub(super) fn paragraph(&mut self, reader: &mut Reader<'_>, text: TextId) -> Told {
        self.piece(Gap::Paragraph, |narrator| narrator.write(reader, text, None))
    }

    pub(super) fn line<'s>(
        &mut self,
        reader: &mut Reader<'_>,
        sentence: impl Into<Sentence<'s>>,
    ) -> Told {
        let mut sentence = sentence.into();
        // Packs may show `{item}` in a line that is about no item, where it reads "nothing".
        sentence.item.get_or_insert(Thing::NOTHING);
        self.piece(Gap::Line, |narrator| narrator.write_message(reader, sentence, None))
    }

    /// Names the item that the next piece is about, on the same line.
    pub(super) fn label(&mut self, reader: &mut Reader<'_>, item: Thing) -> Told {
        self.line(reader, Message::EachItem.item(item))?;
        *self.gap = Gap::Space;
        Ok(())
    }

    /// Leaves a blank line before whatever comes next.
    pub(super) fn space(&mut self) {
        *self.gap = Gap::Paragraph;
    }

    pub(super) fn heading(&mut self, title: &str) {
        self.space();
        let _ = self.piece(Gap::Line, |narrator| {
            let _ = write!(narrator.out, "{HEADING}{title}{HEADING}");
            Ok(())
        });
    }

    /// "a, b and c", with `final_join` before the last.
    pub(super) fn list(
        &mut self,
        reader: &mut Reader<'_>,
        members: &[String],
        final_join: Message,
    ) -> Result<String, Fault> {
        let mut list = String::new();
        for (position, member) in members.iter().enumerate() {
            if position > 0 {
                let separator =
                    if position + 1 == members.len() { final_join } else { Message::ListComma };
                self.write_message(reader, separator, Some(&mut list))?;
            }
            list.push_str(member);
        }
        Ok(list)
    }
}
