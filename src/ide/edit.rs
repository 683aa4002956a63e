//! Changes to a pack's files.

use super::analysis::Analysis;
use super::place::Place;
use crate::value::Span;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Edit {
    pub(crate) place: Place,
    /// What replaces it.
    pub(crate) text: String,
}

/// An [`Edit`] of the text as the loader read it.
pub(super) type Change = (Span, String);

pub(super) fn insertion(file: u32, at: usize, text: impl Into<String>) -> Change {
    (Span::new(file, at..at), text.into())
}

impl Analysis {
    /// In order, with each file's own line ends. Changes that touch become one edit, since editors
    /// disagree about which of two at one place comes first.
    pub(super) fn edits(&self, mut changes: Vec<Change>) -> Vec<Edit> {
        changes.sort_by_key(|&(span, _)| span);
        let mut edits: Vec<Edit> = Vec::new();
        for (span, mut text) in changes {
            let Some(place) = self.place(span) else { continue };
            if text.contains('\n') && self.text(place.file).contains("\r\n") {
                text = text.replace('\n', "\r\n");
            }
            match edits.last_mut() {
                Some(last) if last.place.file == place.file && last.place.end >= place.start => {
                    last.place.end = last.place.end.max(place.end);
                    last.text += &text;
                }
                _ => edits.push(Edit { place, text }),
            }
        }
        edits
    }

    /// The pack as it would be after some edits.
    pub(super) fn edited(&self, edits: &[Edit]) -> Self {
        self.with_texts(|file| {
            let (old, mut new, mut at) = (self.text(file), String::new(), 0);
            for Edit { place, text } in edits.iter().filter(|edit| edit.place.file == file) {
                new.extend([&old[at..place.start], text]);
                at = place.end;
            }
            new + &old[at..]
        })
    }
}
