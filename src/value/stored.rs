use super::Number;

/// Any value, as it is stored. Types are checked at load, so a value carries no tag: it is a
/// [`Number`]'s millionths, 0 or 1, a [`Thing`](super::Thing)'s index, or a text or list in the
/// [`Heap`](super::Heap).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value(pub(crate) i64);

impl Value {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);
    /// Below every number, so it stands for "no lower bound".
    pub(crate) const MIN: Self = Self(i64::MIN);
    /// Above every number, so it stands for "no upper bound".
    pub(crate) const MAX: Self = Self(i64::MAX);

    pub(crate) const fn is_true(self) -> bool {
        self.0 != 0
    }

    pub(crate) const fn number(self) -> Number {
        Number(self.0)
    }
}

impl From<bool> for Value {
    fn from(condition: bool) -> Self {
        Self(i64::from(condition))
    }
}

impl Number {
    pub(crate) const fn value(self) -> Value {
        Value(self.0)
    }
}
