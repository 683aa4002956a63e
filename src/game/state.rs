use smallvec::SmallVec;

use crate::pack::{Layout, Pack, Underway};
use crate::value::{EndingId, Heap, Id, IdVec, Register, SceneId, Slot, Thing, Value};

/// A slot and the value that it held before.
pub(crate) type Change = (Slot, Value);

/// All that can change in a game, as one flat row of values.
#[derive(Clone, Debug)]
pub(crate) struct State {
    slots: IdVec<Slot, Value>,
    /// Every change since it was last cleared, oldest first.
    journal: Vec<Change>,
    /// What is directly in each place, in written order. It follows from the slots.
    contents: IdVec<Thing, SmallVec<[Thing; 4]>>,
    layout: Layout,
    pub(crate) heap: Heap,
    /// The statements that all steps so far have run, by which a search measures its work.
    pub(crate) work: u64,
    pub(super) registers: IdVec<Register, Value>,
    /// Holds arguments and lists under construction, so that a step allocates nothing.
    pub(super) scratch: Vec<Value>,
    pub(super) weights: Vec<u64>,
    /// Outermost first. It is empty between steps, and always in a pack without `try`.
    pub(super) underway: Vec<Underway>,
}

impl State {
    /// The starting values, before the pack's `do` has run.
    pub(crate) fn new(pack: &Pack) -> Self {
        let mut state = Self {
            slots: pack.slots.iter().map(|slot| slot.start).collect(),
            journal: Vec::new(),
            contents: pack.things.iter().map(|_| SmallVec::new()).collect(),
            layout: pack.layout,
            heap: pack.heap.clone(),
            work: 0,
            registers: (0..pack.registers).map(|_| Value::ZERO).collect(),
            scratch: Vec::new(),
            weights: Vec::new(),
            underway: Vec::new(),
        };
        for item in pack.all_items() {
            if let Some(place) = state.place(item).some() {
                state.contents[place].push(item);
            }
        }
        state
    }

    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> Value {
        #[cfg(test)]
        super::read_log::note([slot]);
        self.slots[slot]
    }

    #[cfg(test)]
    pub(crate) fn values(&self) -> &[Value] {
        &self.slots
    }

    #[inline]
    pub(crate) fn is(&self, slot: Slot) -> bool {
        self.get(slot).is_true()
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, value: Value) {
        let old = self.slots[slot];
        if old != value {
            self.journal.push((slot, old));
            self.overwrite(slot, value);
        }
    }

    /// Changes a slot without a trace in the journal.
    #[inline]
    pub(crate) fn overwrite(&mut self, slot: Slot, value: Value) {
        let old = std::mem::replace(&mut self.slots[slot], value);
        if let Some(item) = self.layout.placed_by(slot) {
            self.reindex(item, Thing::from_value(old), Thing::from_value(value));
        }
    }

    fn reindex(&mut self, item: Thing, from: Thing, to: Thing) {
        if let Ok(position) = self.contents[from].binary_search(&item) {
            self.contents[from].remove(position);
        }
        if to != Thing::NOTHING {
            let position = self.contents[to].partition_point(|&earlier| earlier < item);
            self.contents[to].insert(position, item);
        }
    }

    #[inline]
    pub(crate) fn journal(&self) -> &[Change] {
        &self.journal
    }

    /// Takes back every change after the first `mark` of the journal.
    #[inline]
    pub(crate) fn rewind(&mut self, mark: usize) {
        while self.journal.len() > mark {
            if let Some((slot, old)) = self.journal.pop() {
                self.overwrite(slot, old);
            }
        }
    }

    /// Keeps the changes, and forgets how to take them back.
    pub(crate) fn commit(&mut self) {
        self.journal.clear();
    }

    #[inline]
    pub(crate) fn scene(&self) -> Option<SceneId> {
        (self.get(Slot::SCENE).0 as usize).checked_sub(1).map(SceneId::new)
    }

    #[inline]
    pub(crate) fn ending(&self) -> Option<EndingId> {
        (self.get(Slot::ENDING).0 as usize).checked_sub(1).map(EndingId::new)
    }

    /// The room that the player is in, also during a scene that was entered from it.
    #[inline]
    pub(crate) fn here(&self) -> Thing {
        Thing::from_value(self.get(Slot::HERE))
    }

    #[inline]
    pub(crate) fn equipped(&self) -> Thing {
        Thing::from_value(self.get(Slot::EQUIPPED))
    }

    #[inline]
    pub(crate) fn place(&self, item: Thing) -> Thing {
        Thing::from_value(self.get(Layout::place(item)))
    }

    #[inline]
    pub(crate) fn contents(&self, place: Thing) -> &[Thing] {
        #[cfg(test)]
        super::read_log::note(self.contents[place].iter().map(|&item| Layout::place(item)));
        &self.contents[place]
    }

    /// The registers that the engine hands to rules and messages.
    pub(crate) fn nouns(&self) -> [Value; Register::FIXED as usize] {
        std::array::from_fn(|register| self.registers[Register::new(register)])
    }

    pub(crate) fn set_nouns(&mut self, nouns: [Value; Register::FIXED as usize]) {
        (*self.registers)[..nouns.len()].copy_from_slice(&nouns);
    }

    /// Fills one of the registers that the engine hands to rules and messages.
    #[inline]
    pub(crate) fn bind(&mut self, register: Register, value: Value) {
        self.registers[register] = value;
    }
}
