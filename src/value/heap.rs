use std::sync::Arc;

use super::{OrderedSet, Value};

/// Texts and lists, each stored once and never changed. So a value is always one word, equal lists
/// are equal values, and undoing a change to a list is undoing one word.
#[derive(Clone, Debug)]
pub(crate) struct Heap {
    texts: OrderedSet<Arc<str>>,
    lists: OrderedSet<Arc<[Value]>>,
    bytes: usize,
}

/// What an entry costs besides its contents: its counts, its hash and its place in the table.
const OVERHEAD: usize = 64;

impl Heap {
    /// The empty text, and the empty list.
    pub(crate) const EMPTY: Value = Value::ZERO;

    pub(crate) fn add_text(&mut self, text: &str) -> Value {
        Value(self.texts.get_index_of(text).unwrap_or_else(|| {
            self.bytes += text.len() + OVERHEAD;
            self.texts.insert_full(text.into()).0
        }) as i64)
    }

    pub(crate) fn add_list(&mut self, list: &[Value]) -> Value {
        Value(self.lists.get_index_of(list).unwrap_or_else(|| {
            self.bytes += size_of_val(list) + OVERHEAD;
            self.lists.insert_full(list.into()).0
        }) as i64)
    }

    #[inline]
    pub(crate) fn text(&self, value: Value) -> &str {
        &self.texts[value.0 as usize]
    }

    #[inline]
    pub(crate) fn list(&self, value: Value) -> &Arc<[Value]> {
        &self.lists[value.0 as usize]
    }

    /// Roughly the memory in use.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn mark(&self) -> [usize; 3] {
        [self.texts.len(), self.lists.len(), self.bytes]
    }

    /// Frees all that was added since `mark`. No value from then may be in use.
    pub(crate) fn truncate(&mut self, [texts, lists, bytes]: [usize; 3]) {
        if bytes != self.bytes {
            self.texts.truncate(texts);
            self.lists.truncate(lists);
            self.bytes = bytes;
        }
    }
}

impl Default for Heap {
    fn default() -> Self {
        let mut heap =
            Self { texts: OrderedSet::default(), lists: OrderedSet::default(), bytes: 0 };
        heap.add_text("");
        heap.add_list(&[]);
        heap
    }
}
