//! Fills in the holes of a text.

use std::fmt::Write as _;

use super::fault::Cause;
use super::machine::{Machine, Run};
use super::{Dice, Fault, Reader, Sink};
use crate::pack::Message;
use crate::script::{Article, Part, TextArgument};
use crate::value::{Base, Span, TextId, Thing, Type, Value, limits};
use crate::words::markup;

/// Where a text is written, and with what.
pub(crate) struct Page<'p> {
    pub(crate) out: &'p mut String,
    /// A message's `{words}`.
    pub(crate) words: &'p str,
    /// A message's `{list}`.
    pub(crate) list: &'p str,
    /// Called for each text that is written, to pick its variant. Without one, the first is taken.
    pub(crate) picker: Option<&'p mut dyn FnMut(TextId) -> usize>,
    /// Counts down as the text is written, so that a caller can share one limit among many texts.
    pub(crate) steps_left: u32,
}

impl<'p> Page<'p> {
    pub(crate) fn new(out: &'p mut String) -> Self {
        Self { out, words: "", list: "", picker: None, steps_left: limits::STEPS }
    }
}

impl Reader<'_> {
    pub(crate) fn write(&mut self, text: TextId, page: &mut Page<'_>) -> Result<(), Fault> {
        self.read(|machine| {
            machine.steps_left = page.steps_left;
            machine.write(text, page)?;
            page.steps_left = machine.steps_left;
            Ok(())
        })
    }

    /// Checks every variant of a text for a fault in this state.
    pub(crate) fn proofread(&mut self, text: TextId) -> Result<(), Fault> {
        self.read(|machine| machine.proofread(Some(text)))
    }

    /// Writes a value as a text's hole would.
    pub(crate) fn write_value(
        &mut self,
        value: Value,
        of: Type,
        article: Article,
        out: &mut String,
    ) -> Result<(), Fault> {
        self.read(|machine| machine.write_value(value, of, article, out))
    }
}

impl<D: Dice, S: Sink> Machine<'_, D, S> {
    /// Evaluates every variant of a text that can fault, without writing it, so that a command fails
    /// in the same way in play and in a search, which formats nothing.
    #[inline]
    pub(super) fn proofread(&mut self, text: Option<TextId>) -> Run {
        match text.map(|text| &self.pack.texts[text]) {
            Some(text) if text.risky => {
                text.variants.iter().try_for_each(|parts| self.proofread_parts(parts, text.span))
            }
            _ => Ok(()),
        }
    }

    fn proofread_parts(&mut self, parts: &[Part], span: Span) -> Run {
        self.walk(parts, span, &mut |machine, part| match part {
            Part::Value { value, .. } => machine.value(value).map(drop),
            Part::Text(text) => machine.proofread(Some(*text)),
            Part::Capitalised(parts) => machine.proofread_parts(parts, span),
            _ => Ok(()),
        })
    }

    /// Follows the `{if}`s and `{for}`s, and visits every other part that is reached.
    fn walk(
        &mut self,
        parts: &[Part],
        span: Span,
        visit: &mut impl FnMut(&mut Self, &Part) -> Run,
    ) -> Run {
        self.spend(parts.len() + 1, span)?;
        for part in parts {
            match part {
                Part::If(arms) => {
                    for (condition, parts) in arms {
                        if self.test(condition)? {
                            self.walk(parts, span, visit)?;
                            break;
                        }
                    }
                }
                Part::For(member, list, parts) => {
                    let list = self.value(list)?;
                    for &value in self.state.heap.list(list).clone().iter() {
                        self.state.registers[*member] = value;
                        self.walk(parts, span, visit)?;
                    }
                }
                other => visit(self, other)?,
            }
        }
        Ok(())
    }

    pub(super) fn write(&mut self, id: TextId, page: &mut Page<'_>) -> Run {
        let text = &self.pack.texts[id];
        let variant = page.picker.as_mut().map_or(0, |pick| pick(id));
        self.write_parts(&text.variants[variant], text.span, page)
    }

    fn write_parts(&mut self, parts: &[Part], span: Span, page: &mut Page<'_>) -> Run {
        self.walk(parts, span, &mut |machine, part| {
            match part {
                Part::Prose(prose) => page.out.push_str(prose),
                Part::Argument(TextArgument::Words) => page.out.push_str(page.words),
                Part::Argument(TextArgument::List) => page.out.push_str(page.list),
                Part::Text(text) => machine.write(*text, page)?,
                Part::Value { value, of, article } => {
                    let value = machine.value(value)?;
                    machine.write_value(value, *of, *article, page.out)?;
                }
                Part::Capitalised(parts) => {
                    let start = page.out.len();
                    machine.write_parts(parts, span, page)?;
                    markup::capitalise(page.out, start);
                }
                Part::If(_) | Part::For(..) => {}
            }
            if page.out.len() > limits::OUTPUT_BYTES {
                machine.fault(Cause::TooMuchText, span)
            } else {
                Ok(())
            }
        })
    }

    fn write_value(&mut self, value: Value, of: Type, article: Article, out: &mut String) -> Run {
        if of.list {
            let list = self.state.heap.list(value).clone();
            if list.is_empty() {
                return self.write_word(Message::Nothing, out);
            }
            for (position, &member) in list.iter().enumerate() {
                if position > 0 {
                    let is_final = position + 1 == list.len();
                    self.write_word(
                        if is_final { Message::ListAnd } else { Message::ListComma },
                        out,
                    )?;
                }
                if out.len() <= limits::OUTPUT_BYTES {
                    self.write_value(member, of.member(), article, out)?;
                }
            }
            return Ok(());
        }
        match of.base {
            Base::Number | Base::Any => drop(write!(out, "{}", value.number())),
            Base::Text => out.push_str(self.state.heap.text(value)),
            Base::Condition => {
                self.write_word(if value.is_true() { Message::Yes } else { Message::No }, out)?;
            }
            _ => self.write_name(Thing::from_value(value), article, out)?,
        }
        Ok(())
    }

    /// One of the messages that names and lists are made of. The loader keeps these free of holes
    /// other than `{words}` and `{list}`, so that naming a thing cannot lead to naming a thing.
    pub(super) fn write_word(&mut self, message: Message, out: &mut String) -> Run {
        self.write(self.pack.message(message), &mut Page::new(out))
    }
}
