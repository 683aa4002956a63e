use crate::pack::{Meaning, Pack};
use crate::solver::trail::{Stride, Write};
use crate::value::{HashSet, Slot, Thing, Type, Value};

/// A slot and its new value, or `None` for one that is much like any other.
type Change = (Slot, Option<Value>);

/// What a step changed, roughly. Steps with the same loss are likely to be fatal alike, so trying
/// one of them finds most of what trying all would.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Loss(Vec<Change>);

/// What the `each_turn` rules have been seen to change. It would make every step look new.
#[derive(Default)]
pub(super) struct Background(HashSet<Change>);

impl Loss {
    /// `None` if there is nothing in it to try.
    pub(super) fn of(pack: &Pack, stride: &Stride, background: &mut Background) -> Option<Self> {
        let mut changes = Vec::new();
        for part in &stride.parts {
            let is_own = part.each_turn.is_none();
            let all = part.writes.iter().filter_map(|write| change(pack, write, is_own));
            changes.extend(all.filter(|&change| is_own || background.0.insert(change)));
        }
        changes.sort_unstable();
        changes.dedup();
        (!changes.is_empty()).then_some(Self(changes))
    }
}

fn change(pack: &Pack, &Write { slot, new, .. }: &Write, is_own: bool) -> Option<Change> {
    let info = &pack.slots[slot];
    let is_like_any_other = match info.meaning {
        Meaning::Visited(_) | Meaning::Moved(_) => return None,
        _ if slot == Slot::TURNS => return None,
        Meaning::Place(_) => pack.is_room(Thing::from_value(new)),
        _ => {
            !is_own && info.of == Type::NUMBER && ![info.min, Value::ZERO, info.max].contains(&new)
        }
    };
    Some((slot, (!is_like_any_other).then_some(new)))
}

/// Whether a step did anything of its own but take the player somewhere.
pub(super) fn is_more_than_a_move(pack: &Pack, stride: &Stride) -> bool {
    let mut writes = stride.own_parts().iter().flat_map(|part| &part.writes);
    writes.any(|write| write.slot != Slot::HERE && change(pack, write, true).is_some())
}
