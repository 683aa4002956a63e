use crate::value::Value;

/// How far a stat with a `max` is from its `min`, or from 0, in whole percent.
pub(super) fn percent_full(value: Value, min: Value, max: Value) -> Option<u8> {
    let min = i128::from(if min == Value::MIN { 0 } else { min.0 });
    let range = i128::from(max.0) - min;
    (max != Value::MAX && range > 0)
        .then(|| ((i128::from(value.0) - min) * 100 / range).clamp(0, 100) as u8)
}
