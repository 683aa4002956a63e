//! Lets a test see which slots a step reads.

use std::cell::RefCell;

use crate::value::Slot;

thread_local! {
    static LOG: RefCell<Option<Vec<Slot>>> = const { RefCell::new(None) };
}

pub(super) fn note(slots: impl IntoIterator<Item = Slot>) {
    LOG.with_borrow_mut(|log| {
        if let Some(log) = log {
            log.extend(slots);
        }
    });
}

/// The result of `work`, and each slot that it read from any state, in order.
pub(crate) fn slots_read<T>(work: impl FnOnce() -> T) -> (T, Vec<Slot>) {
    LOG.set(Some(Vec::new()));
    (work(), LOG.take().unwrap_or_default())
}
