//! Packs the slots that matter into a few words.

use crate::game::State;
use crate::pack::Pack;
use crate::value::{Base, Id, OrderedSet, Slot, Value};

/// Numbers, texts and lists go by their position in a dictionary, in this many bits.
const DICTIONARY_BITS: u32 = 21;

#[derive(Clone, Copy, Debug)]
struct Field {
    slot: Slot,
    word: usize,
    shift: u32,
    mask: u64,
    by_dictionary: bool,
    /// Codes are stored as their difference from this one, so that 0 is the value at the origin.
    origin: u64,
}

#[derive(Debug)]
pub(super) struct Codec {
    fields: Vec<Field>,
    /// For each slot, the position of its field.
    field_of: Vec<u32>,
    /// For each word, the position of its first field.
    first_field: Vec<usize>,
    dictionary: OrderedSet<Value>,
    /// The code of a loose item: one that lies in a place that the key does not record.
    pub(super) loose: Value,
}

impl Codec {
    pub(super) fn new(pack: &Pack, keyed: impl Iterator<Item = Slot>, origin: &State) -> Self {
        let loose = Value(pack.things.len() as i64);
        let mut codec = Self {
            fields: Vec::new(),
            field_of: vec![u32::MAX; pack.slots.len()],
            first_field: vec![0],
            dictionary: OrderedSet::default(),
            loose,
        };
        let mut used = 0;
        for slot in keyed {
            let of = pack.slots[slot].of;
            let greatest = match of.base {
                _ if slot == Slot::SCENE => Some(pack.scenes.len() as u64),
                _ if slot == Slot::ENDING => continue,
                _ if of.list => None,
                Base::Condition => Some(1),
                base => base.is_thing().then_some(loose.0 as u64),
            };
            let bits = greatest.map_or(DICTIONARY_BITS, |greatest| greatest.max(1).ilog2() + 1);
            if used + bits > u64::BITS {
                codec.first_field.push(codec.fields.len());
                used = 0;
            }
            let start = origin.get(slot);
            let origin = if greatest.is_some() {
                start.0 as u64
            } else {
                codec.dictionary.insert_full(start).0 as u64
            };
            codec.field_of[slot.index()] = codec.fields.len() as u32;
            let word = codec.first_field.len() - 1;
            codec.fields.push(Field {
                slot,
                word,
                shift: used,
                mask: (1 << bits) - 1,
                by_dictionary: greatest.is_none(),
                origin,
            });
            used += bits;
        }
        codec.first_field.push(codec.fields.len());
        codec
    }

    pub(super) fn words(&self) -> usize {
        self.first_field.len() - 1
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.fields.iter().map(|field| field.slot)
    }

    /// The bits of a key that hold some slots. `None` if that is all of them.
    pub(super) fn mask(&self, covers: impl Fn(Slot) -> bool) -> Option<Box<[u64]>> {
        self.slots().find(|&slot| !covers(slot))?;
        let mut mask = vec![0; self.words()];
        for field in self.fields.iter().filter(|field| covers(field.slot)) {
            mask[field.word] |= field.mask << field.shift;
        }
        Some(mask.into())
    }

    /// Whether one more step could make more values than the dictionary can number.
    pub(super) fn is_full(&self) -> bool {
        self.dictionary.len() + self.fields.len() >= 1 << DICTIONARY_BITS
    }

    fn field(&self, slot: Slot) -> Option<&Field> {
        self.fields.get(self.field_of[slot.index()] as usize)
    }

    /// Writes a slot's value into a key, if the slot is keyed.
    #[inline]
    pub(super) fn write(&mut self, key: &mut [u64], slot: Slot, value: Value) {
        if let Some(&field) = self.field(slot) {
            let code = if field.by_dictionary {
                self.dictionary.insert_full(value).0 as u64
            } else {
                value.0 as u64
            };
            field.store(key, code);
        }
    }

    /// The same, but `None` for a value that no key has held.
    pub(super) fn write_known(&self, key: &mut [u64], slot: Slot, value: Value) -> Option<()> {
        if let Some(field) = self.field(slot) {
            field.store(
                key,
                if field.by_dictionary {
                    self.dictionary.get_index_of(&value)? as u64
                } else {
                    value.0 as u64
                },
            );
        }
        Some(())
    }

    /// Sets a slot in a key to its value at the origin.
    #[inline]
    pub(super) fn reset(&self, key: &mut [u64], slot: Slot) {
        self.field(slot).inspect(|field| field.store(key, field.origin));
    }

    pub(super) fn read(&self, key: &[u64], slot: Slot) -> Option<Value> {
        self.field(slot).map(|field| self.value(field, key))
    }

    #[inline]
    fn value(&self, field: &Field, key: &[u64]) -> Value {
        let code = (key[field.word] >> field.shift & field.mask) ^ field.origin;
        if field.by_dictionary { self.dictionary[code as usize] } else { Value(code as i64) }
    }

    /// Takes a state from one key to another. A loose item is nowhere.
    pub(super) fn load(&self, state: &mut State, from: &[u64], to: &[u64]) {
        for (word, differs) in from
            .iter()
            .zip(to)
            .map(|(from, to)| from ^ to)
            .enumerate()
            .filter(|&(_, differs)| differs != 0)
        {
            let fields = &self.fields[self.first_field[word]..self.first_field[word + 1]];
            for field in fields.iter().filter(|field| differs >> field.shift & field.mask != 0) {
                let value = self.value(field, to);
                let is_loose =
                    value == self.loose && !field.by_dictionary && field.slot != Slot::SCENE;
                state.overwrite(field.slot, if is_loose { Value::ZERO } else { value });
            }
        }
    }
}

impl Field {
    #[inline]
    fn store(&self, key: &mut [u64], code: u64) {
        key[self.word] = key[self.word] & !(self.mask << self.shift)
            | ((code ^ self.origin) & self.mask) << self.shift;
    }
}
