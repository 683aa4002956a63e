//! Lowers `carry` and `capacity`. Each becomes a count of one condition for each item, from which
//! the planner can tell that putting something down makes room.

use super::lowering::{Lowering, Shared};
use crate::effects::Opaque;
use crate::pack::Flag;
use crate::script::Comparison;
use crate::value::{Number, TermId, Thing};

impl Lowering<'_> {
    /// Whether a holder, or the player's hands, can take no more.
    pub(super) fn is_full(&mut self, holder: TermId) -> TermId {
        if let Some(holder) = self.terms.thing(holder) {
            return self.is_at_limit(holder);
        }
        if self.is_seat(holder) {
            return self.of_seat(Self::is_at_limit);
        }
        // It is the unknown partner that `Operators::form` tries beside each thing.
        self.terms.opaque(Opaque::Safe, &[holder])
    }

    fn is_at_limit(&mut self, holder: Thing) -> TermId {
        let pack = self.pack;
        let Some(limit) = pack.limit_of(holder) else { return TermId::FALSE };
        let counting = self.share(Shared::Full(holder), |lowering| {
            let items = pack.all_items().filter(|&item| item != holder && !pack.item(item).fixed);
            lowering.spend(pack.items.len());
            let place = lowering.terms.constant(holder.value());
            let counted = items.map(|item| {
                let is_there = lowering.is_at(item, place);
                if holder != Thing::PLAYER {
                    return is_there;
                }
                let is_worn = lowering.slot(pack.layout.flag(Flag::Worn, item));
                let is_held = lowering.terms.not(is_worn);
                lowering.terms.all(&[is_there, is_held])
            });
            let counted: Vec<_> = counted.collect();
            let count = lowering.terms.count(counted);
            let limit = lowering.terms.constant(Number::whole(limit.into()).value());
            lowering.terms.compare(Comparison::GreaterOrEqual, count, limit)
        });
        counting.value
    }
}
