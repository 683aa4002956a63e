//! Lays out the state, one slot for each value that can change.

use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic};
use crate::pack::{Meaning, Pack, SlotInfo};
use crate::value::{Slot, Type, Value, limits};

pub(crate) fn add_slot(pack: &mut Pack, meaning: Meaning, of: Type, start: Value) -> Slot {
    pack.slots.push(SlotInfo::new(meaning, of, start))
}

/// Whether the state can take this many more values.
pub(crate) fn has_room_for(pack: &Pack, slots: usize, report: &mut Reporter) -> bool {
    let fits = pack.slots.len() + slots <= limits::SLOTS;
    if !fits {
        let message = format!("this pack has more than {} values that can change", limits::SLOTS);
        report.problems.give_up(Diagnostic::new(
            Code::Limit,
            None,
            message,
            "declare properties on the kinds that need them, not on every item or room",
        ));
    }
    fits
}
