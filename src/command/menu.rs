//! The waiting scene's menu, as the player reads it.

use crate::game::{Action, Entry, Page, Reader};
use crate::pack::{Choice, Language, Message, WordClass};
use crate::value::{Register, TextId};
use crate::words::{markup, split};

/// A line of the waiting scene's menu.
#[derive(Clone, Debug)]
pub(crate) struct MenuLine {
    pub(crate) entry: Entry,
    /// The choice's id, with `.` and the item's id if it has `each`.
    pub(crate) id: String,
    /// Its text, with [`markup`].
    pub(crate) label: String,
    /// Its `words`.
    pub(crate) words: Vec<String>,
}

impl MenuLine {
    pub(crate) fn action(&self) -> Action {
        Action::Choose(self.entry.0, self.entry.1)
    }

    /// Each way to name it in full that the player may be shown, folded.
    pub(super) fn phrases(&self) -> impl Iterator<Item = Vec<String>> {
        self.words.iter().chain([&self.label]).map(|phrase| split(phrase))
    }

    /// The words of its label that a negation governs, as "pay" in "Don't pay".
    pub(super) fn negated(&self, language: &Language) -> Vec<String> {
        let is_negation = |word: &String| language.is(WordClass::Negation, word);
        let (mut plain, mut negated) = (Vec::new(), Vec::new());
        for clause in self.label.split([',', '.', ';', ':', '!', '?', '—', '(']) {
            let mut words = split(clause);
            let start = words.iter().position(is_negation).map_or(words.len(), |at| at + 1);
            negated.extend(words.split_off(start));
            plain.extend(words);
        }
        plain.extend(self.words.iter().flat_map(|phrase| split(phrase)));
        negated.retain(|word| !plain.contains(word));
        negated
    }
}

pub(super) fn choice_of<'p>(reader: &Reader<'p>, (position, _): Entry) -> &'p Choice {
    &reader.pack.scenes[reader.state.scene().unwrap_or_default()].choices[position as usize]
}

/// The menu as it now reads. Writing it cannot fault, since the step has evaluated its texts.
pub(crate) fn menu_lines(reader: &mut Reader<'_>) -> Vec<MenuLine> {
    let mut lines = Vec::new();
    for entry in reader.menu() {
        let (choice, item) = (choice_of(reader, entry), entry.1);
        let id = item.some().map_or_else(
            || choice.key.id.clone(),
            |item| format!("{}.{}", choice.key.id, reader.pack.id_of(item)),
        );
        let blank = reader.pack.message(Message::BlankChoice);
        let mut written = |text: TextId| {
            let mut out = String::new();
            reader.state.bind(Register::ITEM, item.value());
            let _ = reader.write(text, &mut Page::new(&mut out));
            out
        };
        let words = choice.words.iter().map(|&words| markup::plain(&written(words))).collect();
        let label = Some(written(choice.text)).filter(|label| !label.trim().is_empty());
        lines.push(MenuLine { entry, id, label: label.unwrap_or_else(|| written(blank)), words });
    }
    lines
}
