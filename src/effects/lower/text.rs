//! Lowers text. Saying something changes nothing, so only the faults in its holes are kept.

use super::lowering::{Context, Lowering, Shared};
use crate::effects::{Opaque, Term};
use crate::pack::Message;
use crate::script::Part;
use crate::value::{Register, TermId, TextId};

impl Lowering<'_> {
    pub(super) fn say(&mut self, text: Option<TextId>) {
        let text = text.map(|text| &self.pack.texts[text]);
        if let Some(text) = text.filter(|text| text.risky && !self.as_written) {
            text.variants.iter().for_each(|parts| self.proofread(parts));
        }
    }

    /// One of the engine's sentences.
    pub(super) fn tell(&mut self, message: Message) {
        if self.pack.texts[self.pack.message(message)].risky {
            self.narrate();
        }
    }

    /// Play describes something. Only it knows which of the engine's sentences that takes, so here
    /// any that can fault may do so.
    pub(super) fn narrate(&mut self) {
        if !self.has_risky_messages {
            return;
        }
        let narration = self.share(Shared::Narration, |lowering| {
            let (pack, mut holes) = (lowering.pack, Vec::new());
            (0..Register::FIXED)
                .for_each(|register| lowering.bind(Register(register), TermId::UNKNOWN));
            for &text in pack.messages.iter().filter(|&&text| pack.texts[text].risky) {
                lowering.holes(text, &mut holes);
            }
            lowering.terms.opaque(Opaque::Narration, &holes)
        });
        self.evaluate(narration.value);
    }

    fn proofread(&mut self, parts: &[Part]) {
        for part in parts {
            if !self.spend(1) {
                return;
            }
            match part {
                Part::Prose(_) | Part::Argument(_) => {}
                Part::Value { value, .. } => {
                    let value = self.term(value);
                    self.evaluate(value);
                }
                Part::Text(text) => self.say(Some(*text)),
                Part::Capitalised(parts) => self.proofread(parts),
                Part::If(written) => {
                    let mut arms = self.arms();
                    for (condition, parts) in written {
                        let guard = self.term(condition);
                        self.arm(&mut arms, guard, |lowering| lowering.proofread(parts));
                    }
                    self.close(arms);
                }
                Part::For(member, list, parts) => {
                    let list = self.term(list);
                    self.repeat(list, |lowering, any| {
                        lowering.bind(*member, any);
                        lowering.proofread(parts);
                    });
                }
            }
        }
    }

    /// A text with its holes filled in, as a value.
    pub(super) fn text_value(&mut self, text: TextId) -> TermId {
        let mut holes = Vec::new();
        if !self.as_written {
            self.holes(text, &mut holes);
        }
        self.terms.opaque(Opaque::Text, &holes)
    }

    /// What the name of any thing may depend on. A name inside a name is a plain one.
    fn changing_names(&mut self) -> Vec<TermId> {
        if std::mem::replace(&mut self.is_naming, true) {
            return Vec::new();
        }
        let (pack, mut names) = (self.pack, Vec::new());
        for &(_, text) in &pack.rarities.changing_names {
            self.keeping_registers(|lowering| names.push(lowering.text_value(text)));
        }
        self.is_naming = false;
        names
    }

    fn holes(&mut self, text: TextId, holes: &mut Vec<TermId>) {
        self.pack.texts[text].variants.iter().for_each(|parts| self.holes_in(parts, holes));
    }

    fn holes_in(&mut self, parts: &[Part], holes: &mut Vec<TermId>) {
        for part in parts {
            if !self.spend(1) {
                return;
            }
            match part {
                Part::Prose(_) | Part::Argument(_) => {}
                Part::Value { value, of, .. } => {
                    holes.push(self.term(value));
                    if of.base.is_thing() {
                        holes.extend(self.changing_names());
                    }
                }
                Part::Text(text) => self.holes(*text, holes),
                Part::Capitalised(parts) => self.holes_in(parts, holes),
                Part::If(arms) => {
                    for (condition, parts) in arms {
                        holes.push(self.term(condition));
                        self.holes_in(parts, holes);
                    }
                }
                Part::For(member, list, parts) => {
                    let list = self.term(list);
                    let any = self.terms.add(Term::Member(list));
                    holes.push(list);
                    self.bind(*member, any);
                    self.within(Context::InLoop, TermId::TRUE, |it| it.holes_in(parts, holes));
                }
            }
        }
    }
}
