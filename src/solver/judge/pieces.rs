use smallvec::SmallVec;

use crate::solver::search::Interval;

/// As much as is known of a piecewise constant function of the accumulator.
#[derive(Clone, Debug)]
pub(super) struct Pieces<T>(SmallVec<[(Interval, T); 1]>);

impl<T: Copy + PartialEq> Pieces<T> {
    pub(super) fn new(everywhere: Option<T>) -> Self {
        Self(everywhere.map(|it| (Interval::ALL, it)).into_iter().collect())
    }

    /// The piece around a value.
    #[inline]
    pub(super) fn at(&self, value: i64) -> Option<(Interval, T)> {
        let pieces = &self.0[..];
        let found = pieces.get(pieces.partition_point(|(interval, _)| interval.1 < value));
        found.copied().filter(|(interval, _)| interval.0 <= value)
    }

    /// Adds the piece around a value that had none, and the memory that this takes to `bytes`. It
    /// is merged with an equal neighbour, and trimmed where it overlaps any other.
    pub(super) fn insert(
        &mut self,
        value: i64,
        (mut interval, own): (Interval, T),
        bytes: &mut usize,
    ) -> (Interval, T) {
        let pieces = &mut self.0;
        let mut position = pieces.partition_point(|(known, _)| known.1 < value);
        if let Some(&(next, other)) =
            pieces.get(position).filter(|(next, _)| next.0 - 1 <= interval.1)
        {
            interval.1 = if other == own { pieces.remove(position).0.1 } else { next.0 - 1 };
        }
        if let Some(&(last, other)) =
            pieces[..position].last().filter(|(last, _)| last.1 + 1 >= interval.0)
        {
            position -= usize::from(other == own);
            interval.0 = if other == own { pieces.remove(position).0.0 } else { last.1 + 1 };
        }
        let capacity = pieces.capacity();
        pieces.insert(position, (interval, own));
        *bytes += (pieces.capacity() - capacity) * size_of::<(Interval, T)>();
        (interval, own)
    }
}
