use std::cell::Cell;

use unicode_normalization::UnicodeNormalization as _;

use crate::words::closest;

/// Suggests the name that was meant, until that has cost too much: a pack with thousands of
/// mistakes and thousands of ids would otherwise compare them all.
pub(super) struct Speller {
    /// How many more pairs of letters may be compared.
    left: Cell<usize>,
}

impl Default for Speller {
    fn default() -> Self {
        Self { left: Cell::new(100_000_000) }
    }
}

impl Speller {
    /// What looking at one name costs, besides its letters.
    const PER_NAME: usize = 50;

    pub(super) fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// Charges for looking at some names and comparing some pairs of letters. False once the
    /// budget is spent.
    pub(super) fn afford(&self, names: usize, pairs: usize) -> bool {
        let cost = names.saturating_mul(Self::PER_NAME).saturating_add(pairs);
        self.left.set(self.left.get().saturating_sub(cost));
        !self.is_spent()
    }

    /// All the names are compared or none, so that the answer does not depend on their order.
    pub(super) fn closest<'k>(
        &self,
        written: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<&'k str> {
        if self.is_spent() {
            return None;
        }
        // Some keyboards type full-width letters, which look like the plain ones.
        let written = &written.nfkc().collect::<String>();
        let known: Vec<_> = known.into_iter().collect();
        let pairs =
            known.iter().map(|name| name.len()).sum::<usize>().saturating_mul(written.len());
        self.afford(known.len(), pairs).then(|| closest(written, known)).flatten()
    }

    pub(super) fn suggest<'k>(
        &self,
        written: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<String> {
        self.closest(written, known).map(|meant| format!("did you mean `{meant}`?"))
    }
}

/// "`a`, `b` and `c`", cut short if it is long.
pub(crate) fn listing<'k>(names: impl IntoIterator<Item = &'k str>, last_word: &str) -> String {
    const MOST: usize = 30;
    let mut names: Vec<_> =
        names.into_iter().take(MOST + 1).map(|name| format!("`{name}`")).collect();
    let last = names
        .pop()
        .map(|last| if names.len() == MOST { "more".into() } else { last })
        .unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {last_word} {last}", names.join(", ")) }
}
