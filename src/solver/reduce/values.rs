//! The abstract values of the relaxation: a set, or failing that an interval.

use smallvec::{SmallVec, smallvec};

use crate::script::{Arithmetic, Comparison};
use crate::value::{Number, Value};

/// The values that something may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    /// In order, each once. Empty for what is never worked out.
    Set(SmallVec<[Value; 2]>),
    /// Both ends included.
    Interval(Value, Value),
}

impl Values {
    pub(crate) const ANY: Self = Self::Interval(Value::MIN, Value::MAX);
    /// Arithmetic gives an interval rather than a larger set, so that every counter settles.
    const MOST_SUMS: usize = 24;

    pub(super) fn none() -> Self {
        Self::Set(SmallVec::new())
    }

    pub(super) fn one(value: Value) -> Self {
        Self::Set(smallvec![value])
    }

    pub(super) fn of(values: impl IntoIterator<Item = Value>) -> Self {
        let mut all: SmallVec<_> = values.into_iter().collect();
        // The stable sort merges runs that are already in order, as those of a union are.
        all.sort();
        all.dedup();
        Self::Set(all)
    }

    pub(super) fn condition(may_fail: bool, may_hold: bool) -> Self {
        let both = [(may_fail, Value::FALSE), (may_hold, Value::TRUE)];
        Self::Set(both.into_iter().filter_map(|(may, value)| may.then_some(value)).collect())
    }

    /// The whole numbers between two.
    pub(super) fn whole_numbers(low: Value, high: Value) -> Self {
        let step = Number::ONE.0;
        match high.0.checked_sub(low.0) {
            Some(..0) => Self::none(),
            Some(width)
                if width / step < Self::MOST_SUMS as i64
                    && low.number().floor() == low.number() =>
            {
                Self::of((0..=width / step).map(|nth| Value(low.0 + nth * step)))
            }
            _ => Self::Interval(low, high),
        }
    }

    pub(crate) fn contains(&self, value: Value) -> bool {
        match self {
            Self::Set(all) => all.binary_search(&value).is_ok(),
            Self::Interval(low, high) => (low..=high).contains(&&value),
        }
    }

    /// The least and the greatest, unless there are none.
    pub(super) fn ends(&self) -> Option<(Value, Value)> {
        match self {
            Self::Set(all) => Some((*all.first()?, *all.last()?)),
            Self::Interval(low, high) => Some((*low, *high)),
        }
    }

    pub(crate) fn is_single(&self) -> bool {
        self.ends().is_none_or(|(low, high)| low == high)
    }

    pub(crate) fn may_hold(&self) -> bool {
        self.ends().is_some_and(|ends| ends != (Value::FALSE, Value::FALSE))
    }

    pub(crate) fn may_fail(&self) -> bool {
        self.contains(Value::FALSE)
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        match (self, other, self.ends().zip(other.ends())) {
            (Self::Set(own), Self::Set(more), _) => Self::of(own.iter().chain(more).copied()),
            (.., Some((own, more))) => Self::Interval(own.0.min(more.0), own.1.max(more.1)),
            (Self::Set(_), interval, None) | (interval, _, None) => interval.clone(),
        }
    }

    /// Adds more values to a cell whose bounds are `min` and `max`, and says whether that changed
    /// it. An interval that grows is widened to the bound on that side.
    pub(super) fn grow(&mut self, more: &Self, min: Value, max: Value) -> bool {
        let more = match more {
            Self::Set(all) if all.iter().all(|&value| self.contains(value.clamp(min, max))) => {
                return false;
            }
            Self::Set(all) => Self::Set(all.iter().map(|&value| value.clamp(min, max)).collect()),
            Self::Interval(low, high) => {
                Self::Interval(*low.clamp(&min, &max), *high.clamp(&min, &max))
            }
        };
        let grown = match (&*self, self.union(&more)) {
            (&Self::Interval(old_low, old_high), Self::Interval(low, high)) => Self::Interval(
                if low < old_low { min } else { low },
                if high > old_high { max } else { high },
            ),
            (_, union) => union,
        };
        std::mem::replace(self, grown) != *self
    }

    pub(super) fn compare(&self, how: Comparison, other: &Self) -> Self {
        let Some(((low, high), (other_low, other_high))) = self.ends().zip(other.ends()) else {
            return Self::none();
        };
        let may_meet = || match (self, other) {
            (Self::Set(all), other) | (other, Self::Set(all)) => {
                all.iter().any(|&it| other.contains(it))
            }
            _ => low <= other_high && other_low <= high,
        };
        let may_differ = || !(self.is_single() && other.is_single() && low == other_low);
        match how {
            Comparison::Equal => Self::condition(may_differ(), may_meet()),
            Comparison::NotEqual => Self::condition(may_meet(), may_differ()),
            Comparison::Less
            | Comparison::LessOrEqual
            | Comparison::Greater
            | Comparison::GreaterOrEqual => {
                let extremes = [how.holds(low, other_high), how.holds(high, other_low)];
                Self::condition(extremes.contains(&false), extremes.contains(&true))
            }
        }
    }

    pub(super) fn calculate(&self, operator: Arithmetic, other: &Self) -> Self {
        if let (Self::Set(left), Self::Set(right)) = (self, other)
            && left.len() * right.len() <= Self::MOST_SUMS * Self::MOST_SUMS
        {
            let pairs = left.iter().flat_map(|&left| right.iter().map(move |&right| (left, right)));
            return match Self::of(pairs.filter_map(|(left, right)| operator.apply(left, right))) {
                Self::Set(all) if all.len() > Self::MOST_SUMS => {
                    Self::Interval(all[0], all[all.len() - 1])
                }
                few => few,
            };
        }
        let Some(((low, high), (other_low, other_high))) = self.ends().zip(other.ends()) else {
            return Self::none();
        };
        // The extremes lie at the corners. A corner that is open, or overflows, leaves that side open.
        let corner = |left: Value, right: Value| {
            let is_open = |end: Value| end == Value::MIN || end == Value::MAX;
            (!is_open(left) && !is_open(right)).then(|| operator.apply(left, right)).flatten()
        };
        let between = |low: Option<Value>, high: Option<Value>| {
            Self::Interval(low.unwrap_or(Value::MIN), high.unwrap_or(Value::MAX))
        };
        match operator {
            Arithmetic::Add => between(corner(low, other_low), corner(high, other_high)),
            Arithmetic::Subtract => between(corner(low, other_high), corner(high, other_low)),
            Arithmetic::Min => Self::Interval(low.min(other_low), high.min(other_high)),
            Arithmetic::Max => Self::Interval(low.max(other_low), high.max(other_high)),
            Arithmetic::Remainder => {
                Self::Interval(other_low.min(Value::ZERO), other_high.max(Value::ZERO))
            }
            Arithmetic::Divide if other_low <= Value::ZERO && Value::ZERO <= other_high => {
                Self::ANY
            }
            Arithmetic::Multiply | Arithmetic::Divide => {
                let corners =
                    [(low, other_low), (low, other_high), (high, other_low), (high, other_high)];
                let corners: Option<Vec<_>> =
                    corners.into_iter().map(|(a, b)| corner(a, b)).collect();
                let corners = corners.unwrap_or_default();
                between(corners.iter().min().copied(), corners.iter().max().copied())
            }
        }
    }
}
