use super::disk::Switch;
use crate::play::Reply;

/// What there is to show.
#[derive(Default)]
pub(super) struct Turn {
    pub(super) reply: Reply,
    /// For standard error, and ready to be written there.
    pub(super) remarks: String,
    pub(super) switch: Option<Switch>,
}

impl From<Reply> for Turn {
    fn from(reply: Reply) -> Self {
        Self { reply, ..Self::default() }
    }
}

impl Turn {
    /// Puts a paragraph before the reply.
    pub(super) fn preface(&mut self, text: &str) {
        let gap = if text.is_empty() || self.reply.text.is_empty() { "" } else { "\n\n" };
        self.reply.text.insert_str(0, &format!("{text}{gap}"));
        self.reply.prompt = self.reply.prompt.map(|at| at + text.len() + gap.len());
    }
}
