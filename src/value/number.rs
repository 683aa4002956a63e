use std::fmt;

const SCALE: i64 = 1_000_000;
const PLACES: i32 = 6;

/// An exact decimal of six places. Every operation that could leave the range says so with `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Number(pub(crate) i64);

/// Why some text is not a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Malformed,
    TooLarge,
    TooPrecise,
}

impl Number {
    pub(crate) const ONE: Self = Self(SCALE);
    /// Nine million million: the range is the same on both sides, so negating cannot overflow.
    pub(crate) const MAX: Self = Self(9_000_000_000_000 * SCALE);

    /// A count, which must be within the range.
    pub(crate) const fn whole(count: i64) -> Self {
        Self(count.saturating_mul(SCALE))
    }

    pub(crate) fn as_whole(self) -> Option<i64> {
        (self.0 % SCALE == 0).then_some(self.0 / SCALE)
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    #[inline]
    fn within(millionths: i64) -> Option<Self> {
        (millionths.unsigned_abs() <= Self::MAX.0 as u64).then_some(Self(millionths))
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        Self::within(self.0.checked_add(other.0)?)
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        Self::within(self.0.checked_sub(other.0)?)
    }

    #[inline]
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        Self::ratio(self.0, other.0, SCALE)
    }

    #[inline]
    pub(crate) fn divided_by(self, other: Self) -> Option<Self> {
        Self::ratio(self.0, SCALE, other.0)
    }

    /// The remainder has the sign of the divisor, so `-1 % 7` wraps round to 6.
    pub(crate) fn remainder(self, other: Self) -> Option<Self> {
        let rest = self.0.checked_rem(other.0)?;
        Some(Self(if rest != 0 && (rest < 0) != (other.0 < 0) { rest + other.0 } else { rest }))
    }

    /// `a * b / c`, with halves rounded away from zero.
    #[inline]
    fn ratio(a: i64, b: i64, c: i64) -> Option<Self> {
        if c == 0 {
            return None;
        }
        let negative = (a < 0) ^ (b < 0) ^ (c < 0);
        let (a, b, c) = (a.unsigned_abs(), b.unsigned_abs(), c.unsigned_abs());
        // Dividing 128 bits is several times slower, and seldom needed.
        let size = match a.checked_mul(b).and_then(|product| product.checked_add(c / 2)) {
            Some(product) => u128::from(product / c),
            None => (u128::from(a) * u128::from(b) + u128::from(c / 2)) / u128::from(c),
        };
        let size = i64::try_from(size).ok()?;
        Self::within(if negative { -size } else { size })
    }

    pub(crate) fn floor(self) -> Self {
        Self(self.0 - self.0.rem_euclid(SCALE))
    }

    pub(crate) fn ceil(self) -> Self {
        Self(-Self(-self.0).floor().0)
    }

    /// Halves go away from zero.
    pub(crate) fn round(self) -> Self {
        Self(Self(self.0.abs() + SCALE / 2).floor().0 * self.0.signum())
    }

    /// Reads a decimal such as `-12.5` or `1e3`, never by way of a float.
    pub(crate) fn parse(text: &str) -> Result<Self, NumberError> {
        let negative = text.starts_with('-');
        let text = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| NumberError::Malformed)?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let all = || whole.bytes().chain(fraction.bytes());
        if all().next().is_none() || !all().all(|digit| digit.is_ascii_digit()) {
            return Err(NumberError::Malformed);
        }
        let kept = whole.len() as i64 + i64::from(exponent) + i64::from(PLACES);
        let mut digits = all().map(|digit| i64::from(digit - b'0'));
        let mut size = 0_i64;
        for _ in 0..kept {
            let digit = digits.next().unwrap_or(0);
            let next = size.checked_mul(10).and_then(|tens| tens.checked_add(digit));
            size = next.ok_or(NumberError::TooLarge)?;
        }
        if digits.any(|digit| digit != 0) {
            return Err(NumberError::TooPrecise);
        }
        Self::within(if negative { -size } else { size }).ok_or(NumberError::TooLarge)
    }

    /// The number with every place that it has, for saves and JSON.
    pub(crate) fn exact(self) -> impl fmt::Display {
        Decimal { negative: self.0 < 0, size: self.0.unsigned_abs(), places: PLACES as u32 }
    }
}

/// As players read it: at most two places, and none that are zero.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = (self.0.unsigned_abs() + 5_000) / 10_000;
        Decimal { negative: self.0 < 0 && size > 0, size, places: 2 }.fmt(out)
    }
}

struct Decimal {
    negative: bool,
    size: u64,
    places: u32,
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = 10_u64.pow(self.places);
        write!(out, "{}{}", if self.negative { "-" } else { "" }, self.size / unit)?;
        let (mut fraction, mut places) = (self.size % unit, self.places as usize);
        if fraction == 0 {
            return Ok(());
        }
        while fraction % 10 == 0 {
            fraction /= 10;
            places -= 1;
        }
        write!(out, ".{fraction:0places$}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn n(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(n("0.1").plus(n("0.2")), Some(n("0.3")));
        assert_eq!(n("1e3"), n("1000"));
        assert_eq!(n("2").divided_by(n("3")), Some(n("0.666667")));
        assert_eq!(n("-3000000").times(n("3000000")), Some(n("-9000000000000")));
        assert_eq!(n("-1").remainder(n("7")), Some(n("6")));
        assert_eq!(n("-8999999999999.000001").exact().to_string(), "-8999999999999.000001");
    }

    #[test]
    fn leaving_the_range_is_reported() {
        assert_eq!(Number::MAX.plus(n("0.000001")), None);
        assert_eq!(Number::MAX.times(Number::MAX), None);
        assert_eq!(n("1").divided_by(n("0")), None);
        assert_eq!(Number::parse("1e13"), Err(NumberError::TooLarge));
        assert_eq!(Number::parse("0.0000001"), Err(NumberError::TooPrecise));
        assert_eq!(Number::parse("nan"), Err(NumberError::Malformed));
    }

    #[test]
    fn numbers_print_with_at_most_two_places() {
        let shown = ["12.5", "30", "0.005", "-0.004", "-1.999", "7.05"].map(|t| n(t).to_string());
        assert_eq!(shown, ["12.5", "30", "0.01", "0", "-2", "7.05"]);
    }

    #[test]
    fn rounding_follows_its_name_on_both_sides_of_zero() {
        let all = |x: Number| [x.floor(), x.ceil(), x.round()];
        assert_eq!(all(n("2.5")), [n("2"), n("3"), n("3")]);
        assert_eq!(all(n("-2.5")), [n("-3"), n("-2"), n("-3")]);
    }
}
