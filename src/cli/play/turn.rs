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
