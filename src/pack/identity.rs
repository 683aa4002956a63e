use super::{Key, Reactions};
use crate::value::{KindId, Slot, TextId, Thing};

/// What items and rooms have in common.
#[derive(Debug, Default)]
pub(crate) struct Identity {
    pub(crate) key: Key,
    /// Of a name that changes, the words that are left when every `{if}` is false.
    pub(crate) name: String,
    pub(crate) changing_name: Option<TextId>,
    /// Every word that a changing name spells out.
    pub(crate) name_words: String,
    pub(crate) plural_name: Option<String>,
    /// For each of an entry's `copies`: the first, and how many there are. They are numbered in a row.
    pub(crate) copies: Option<(Thing, u32)>,
    pub(crate) aliases: Vec<String>,
    /// `None` leaves the choice to the [`Language`](super::Language). An empty one marks a proper name.
    pub(crate) article: Option<String>,
    pub(crate) definite: Option<String>,
    pub(crate) plural: bool,
    pub(crate) kind: KindId,
    pub(crate) text: Option<TextId>,
    pub(crate) reactions: Reactions,
    /// Where its properties start in the state.
    pub(crate) properties: Slot,
    /// Whether something other than itself uses it as a value, a key or a door, or lists its kind.
    pub(crate) named: bool,
}
