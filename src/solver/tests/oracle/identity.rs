//! When two states are the same.

use super::Specimen;
use crate::game::State;
use crate::pack::Meaning;
use crate::value::{Base, Slot, Type, Value};

pub(super) type Key = Vec<i64>;

pub(super) struct Identity {
    slots: Vec<(Slot, Type)>,
    /// The texts that the pack can spell. Any other matters only by what it is equal to.
    known: Vec<String>,
}

impl Identity {
    /// Every slot counts, but for the turns and the marks of choices where the pack never asks.
    pub(super) fn new(specimen: &Specimen, known: Vec<String>) -> Self {
        let pack = specimen.tables();
        let counts = |slot: Slot, meaning: &Meaning| match *meaning {
            Meaning::Chosen(scene, choice) => {
                let (scene, choice) = (&pack.scenes[scene], &pack.scenes[scene].choices[choice]);
                choice.rule.spent == Some(slot)
                    || specimen.source.contains(&format!("({}.{})", scene.key.id, choice.key.id))
            }
            Meaning::Seat => pack.seat.is_some_and(|it| it.within == slot),
            Meaning::Visits(_) => specimen.source.contains("min(visits("),
            _ => slot != Slot::TURNS || reads_turns(&specimen.source),
        };
        let slots = pack.slots.entries().filter(|(slot, info)| counts(*slot, &info.meaning));
        Self { slots: slots.map(|(slot, info)| (slot, info.of)).collect(), known }
    }

    /// For two states that number their texts and lists alike.
    pub(super) fn is_unchanged(&self, before: &State, after: &State) -> bool {
        self.slots.iter().all(|&(slot, _)| before.get(slot) == after.get(slot))
    }

    /// Lists go by their members, and the player's own texts by their order of appearance.
    pub(super) fn key(&self, state: &State) -> Key {
        let (mut key, mut own) = (Key::new(), Vec::new());
        for &(slot, of) in &self.slots {
            let members = members(state, slot, of);
            key.extend(of.list.then_some(members.len() as i64));
            for value in members {
                key.push(if of.base == Base::Text {
                    self.number_of(state.heap.text(value), &mut own) as i64
                } else {
                    value.0
                });
            }
        }
        key
    }

    fn number_of<'s>(&self, text: &'s str, own: &mut Vec<&'s str>) -> usize {
        self.known.iter().position(|known| known == text).unwrap_or_else(|| {
            let position = own.iter().position(|&earlier| earlier == text).unwrap_or(own.len());
            own.extend((position == own.len()).then_some(text));
            self.known.len() + position
        })
    }

    /// Every value of one sort that the state holds.
    pub(super) fn values(&self, state: &State, base: Base) -> Vec<Value> {
        let slots = self.slots.iter().filter(|(_, of)| of.base == base);
        slots.flat_map(|&(slot, of)| members(state, slot, of)).collect()
    }
}

fn members(state: &State, slot: Slot, of: Type) -> Vec<Value> {
    if of.list { state.heap.list(state.get(slot)).to_vec() } else { vec![state.get(slot)] }
}

/// In prose, as in "the guard turns you back", another word follows that is no keyword.
fn reads_turns(source: &str) -> bool {
    source.split("turns").skip(1).any(|after| {
        let next = after.trim_start_matches(' ').split(|c: char| !c.is_alphabetic()).next();
        matches!(next, Some("" | "and" | "or" | "then" | "else"))
    })
}
