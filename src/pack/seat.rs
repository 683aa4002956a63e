//! The player's seat: the enterable thing that they are in or on, which scripts call `within`.

use crate::value::{Number, Slot, Value};

/// Only a pack with something enterable has these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatSlots {
    /// The seat, or `nothing`. It is always in the player's room, and never carried.
    pub(crate) within: Slot,
    pub(crate) posture: Slot,
}

/// How the player took their seat. Only the wording of a description depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Posture {
    #[default]
    Unstated,
    Sitting,
    Standing,
}

impl Posture {
    pub(crate) fn value(self) -> Value {
        Number::whole(self as i64).value()
    }

    pub(crate) fn from_value(value: Value) -> Self {
        [Self::Sitting, Self::Standing]
            .into_iter()
            .find(|it| it.value() == value)
            .unwrap_or_default()
    }
}
