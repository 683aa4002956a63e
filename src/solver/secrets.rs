//! Stand-ins for a position, in which made-up values replace the secret ones (determinisation).
//!
//! Nothing here reads what a secret holds, or what it starts as. So whatever is worked out from the
//! stand-ins cannot give it away.

use crate::effects::{Effects, Term};
use crate::game::{self, Dice as _, SeededDice, Silent, State, Step};
use crate::pack::{Meaning, Pack, SlotInfo};
use crate::value::{Base, Heap, Number, OrderedSet, Slot, Thing, Value};

/// The most stand-ins for one position.
const MOST: usize = 12;

/// The secret slots that some rule reads. One that only text reads can change no hint.
pub(super) fn read_by_rules(pack: &Pack, effects: Option<&Effects>) -> Vec<Slot> {
    let mut secrets: Vec<_> = pack.slots.ids().filter(|&slot| pack.slots[slot].secret).collect();
    if let Some(Effects { terms, .. }) = effects.filter(|_| !secrets.is_empty()) {
        let (mut slots, mut properties) = (OrderedSet::default(), OrderedSet::default());
        for id in terms.ids() {
            if let Term::Slot(slot) = terms[id] {
                slots.insert(slot);
            } else if let Term::Property(property, _) = terms[id] {
                properties.insert(property);
            }
        }
        secrets.retain(|slot| {
            slots.contains(slot)
                || matches!(pack.slots[*slot].meaning, Meaning::Property(it, _) if properties.contains(&it))
        });
    }
    secrets
}

/// The position with every combination of values for the secrets, if those are few. Otherwise with
/// a sample: half of it arbitrary, and half as the opening deals them with dice of its own.
pub(super) fn stand_ins(pack: &Pack, secrets: &[Slot], position: &State) -> Vec<State> {
    let mut blank = position.clone();
    let of = |slot: Slot| &pack.slots[slot];
    let ranges: Vec<_> = secrets.iter().map(|&slot| Range::of(pack, of(slot))).collect();
    let combinations = secrets.iter().zip(&ranges).try_fold(1_u64, |all, (&slot, range)| {
        all.checked_mul(range.size()).filter(|&all| all <= MOST as u64 && !of(slot).of.list)
    });
    let mut sample = OrderedSet::default();
    for number in 0..combinations.unwrap_or(MOST as u64) {
        let (mut rest, mut dice) = (number, SeededDice::new(number, &[]));
        let mut values = Vec::with_capacity(secrets.len());
        for (&slot, range) in secrets.iter().zip(&ranges) {
            values.push(match combinations {
                Some(_) => {
                    let position = rest % range.size();
                    rest /= range.size();
                    range.member(position, &mut blank.heap)
                }
                None => range.arbitrary(of(slot).of.list, &mut dice, &mut blank.heap),
            });
        }
        if combinations.is_none() && number % 2 == 0 {
            deal(pack, secrets, &mut values, &mut dice, &mut blank.heap);
        }
        sample.insert(values);
    }
    let stand_in = |values: Vec<Value>| {
        let mut state = blank.clone();
        secrets.iter().zip(values).for_each(|(&slot, value)| state.overwrite(slot, value));
        state
    };
    sample.into_iter().map(stand_in).collect()
}

/// Runs the opening from these values of the secrets, and keeps what it leaves in them. A list
/// starts empty, as an opening usually adds to it.
fn deal(
    pack: &Pack,
    secrets: &[Slot],
    values: &mut [Value],
    dice: &mut SeededDice,
    heap: &mut Heap,
) {
    let mut state = State::new(pack);
    std::mem::swap(&mut state.heap, heap);
    for (&slot, &value) in secrets.iter().zip(&*values) {
        state.overwrite(slot, if pack.slots[slot].of.list { Heap::EMPTY } else { value });
    }
    if game::begin(pack, &mut state, dice, &mut Silent) == Step::Done {
        values.iter_mut().zip(secrets).for_each(|(value, &slot)| *value = state.get(slot));
    }
    *heap = state.heap;
}

/// What a secret, or each member of a secret list, is taken to be able to hold.
enum Range {
    /// The least, and how many there are in steps of one.
    Numbers(Number, u64),
    Among(Vec<Value>),
    Texts,
}

impl Range {
    /// How many values stand for a range that has no end.
    const OPEN: u64 = 20;

    fn of(pack: &Pack, info: &SlotInfo) -> Self {
        let things = |all: &mut dyn Iterator<Item = Thing>| {
            Self::Among(all.chain([Thing::NOTHING]).map(Thing::value).collect())
        };
        let width = Number::whole(Self::OPEN as i64 - 1).0;
        match (info.of.base, info.min, info.max) {
            (Base::Number | Base::Any, Value::MIN, Value::MAX) => {
                Self::Numbers(Number(0), Self::OPEN)
            }
            (Base::Number | Base::Any, min, max) => {
                let least =
                    if min == Value::MIN { 0.min(max.0.saturating_sub(width)) } else { min.0 };
                let least = least.max(-Number::MAX.0);
                let most = if max == Value::MAX { least.saturating_add(width) } else { max.0 };
                let steps = most.min(Number::MAX.0).abs_diff(least) / Number::ONE.0 as u64;
                Self::Numbers(Number(least), steps + 1)
            }
            (Base::Condition, ..) => Self::Among(vec![Value::FALSE, Value::TRUE]),
            (Base::Text, ..) => Self::Texts,
            (Base::Item(Some(kind)), ..) => things(&mut pack.kinds[kind].members.iter().copied()),
            (Base::Item(None) | Base::Nothing, ..) => things(&mut pack.all_items()),
            (Base::Room, ..) => things(&mut pack.all_rooms()),
            (Base::Place, ..) => things(&mut pack.all_rooms().chain([Thing::PLAYER])),
        }
    }

    fn size(&self) -> u64 {
        match self {
            Self::Numbers(_, count) => *count,
            Self::Among(all) => all.len() as u64,
            Self::Texts => Self::OPEN,
        }
    }

    fn member(&self, position: u64, heap: &mut Heap) -> Value {
        match self {
            Self::Numbers(least, _) => {
                Value(least.0.saturating_add_unsigned(position * Number::ONE.0 as u64))
            }
            Self::Among(all) => all[position as usize],
            Self::Texts => heap.add_text(&format!("q{position}")),
        }
    }

    fn arbitrary(&self, is_list: bool, dice: &mut SeededDice, heap: &mut Heap) -> Value {
        const LONGEST: u64 = 6;
        let mut below = |count| dice.uniform(count).map_or(0, |roll| roll - 1);
        if !is_list {
            return self.member(below(self.size()), heap);
        }
        let members: Vec<_> =
            (0..=below(LONGEST)).map(|_| self.member(below(self.size()), heap)).collect();
        heap.add_list(&members)
    }
}
