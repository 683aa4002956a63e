use super::deed::{Deed, Doer};
use crate::pack::Pack;
use crate::solver::trail::Write;
use crate::value::{HashMap, OrderedMap, Slot, Value};

/// Which deeds gave each slot the value that it has.
#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    pub(super) slots: OrderedMap<Slot, Vec<Entry>>,
    /// The deed that first entered each scene.
    pub(super) scenes: HashMap<Value, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) deed: usize,
    pub(super) write: Write,
    /// Whether it is the work of an `each_turn` rule, or of an action that ran no rule.
    pub(super) is_idle: bool,
    /// Whether the deed changed nothing else.
    is_switch: bool,
}

impl History {
    /// `is_needed` says whether anything has needed an earlier deed.
    pub(super) fn add(
        &mut self,
        pack: &Pack,
        (number, deed): (usize, &Deed),
        is_needed: impl Fn(usize) -> bool,
    ) {
        let is_switch = deed.changes.len() == 1;
        let is_idle = !deed.has_rule || !matches!(deed.doer, Doer::Player(_));
        for &write in &deed.changes {
            if write.slot == Slot::SCENE {
                self.scenes.entry(write.new).or_insert(number);
            } else if write.slot != Slot::HERE {
                let entries = self.slots.entry(write.slot).or_default();
                // A change that is undone is forgotten if nothing came of it: a thing that was put
                // down or stolen and is fetched back, or a lamp that was off and is on again.
                let is_place = pack.layout.placed_by(write.slot).is_some();
                let is_void = |entry: &&Entry| {
                    if is_place { entry.is_idle } else { entry.is_switch && !is_needed(entry.deed) }
                };
                let away = entries.iter().rev().take_while(is_void).count();
                let left = (entries.len() - away..entries.len())
                    .find(|&position| entries[position].write.old == write.new);
                match left {
                    Some(position) => entries.truncate(position),
                    None => entries.push(Entry { deed: number, write, is_idle, is_switch }),
                }
            }
        }
    }
}
