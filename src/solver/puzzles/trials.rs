//! Finds what each deed needs at first hand: takes one earlier change back, runs the real step
//! again with the same luck, and sees whether the deed still comes about.

use super::deed::Deed;
use super::history::{Entry, History};
use crate::game::{Action, World};
use crate::pack::Layout;
use crate::solver::budget::Limit;
use crate::solver::trail::{Steered, Stride, Walker, Write};
use crate::value::{HashSet, Slot, Thing, Value};

/// The deeds of a route in order, and what the trials found of each.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) deeds: Vec<Deed>,
    /// For each deed, the earlier ones that it needs.
    pub(super) needs: Vec<Vec<usize>>,
    /// For each deed, whether it would not come about in another room.
    pub(super) is_local: Vec<bool>,
    /// A deed, and a later one that is needed for changing again what it changed.
    pub(super) undone: Vec<[usize; 2]>,
}

struct Trials<'t, 'a, 'b> {
    walker: &'t mut Walker<'a, 'b>,
    counters: &'t HashSet<Slot>,
    history: &'t History,
    stride: &'t Stride,
    deeds: &'t [Deed],
}

pub(super) fn run(
    walker: &mut Walker<'_, '_>,
    trail: &[Stride],
    counters: &HashSet<Slot>,
) -> Result<Findings, Limit> {
    let (pack, mut found, mut history) = (walker.pack, Findings::default(), History::default());
    walker.redo(trail[0].writes());
    for (position, stride) in trail.iter().enumerate().skip(1) {
        let deeds = Deed::all_of(pack, stride, (position, walker.state.here()));
        Trials { walker, counters, history: &history, stride, deeds: &deeds }.add_to(&mut found)?;
        for deed in deeds {
            let is_needed = |deed: usize| found.needs[deed..].iter().any(|it| it.contains(&deed));
            history.add(pack, (found.deeds.len(), &deed), is_needed);
            found.deeds.push(deed);
        }
        walker.redo(stride.writes());
    }
    Ok(found)
}

impl Trials<'_, '_, '_> {
    fn add_to(&mut self, found: &mut Findings) -> Result<(), Limit> {
        let (first, history) = (found.deeds.len(), self.history);
        let mut needs = vec![Vec::new(); self.deeds.len()];
        let scene = self.walker.state.scene().map(|_| self.walker.state.get(Slot::SCENE));
        needs[0].extend(scene.and_then(|scene| history.scenes.get(&scene)));
        // A menu lets the player choose the order, but a question comes when it is put.
        if matches!(self.stride.action, Some(Action::Answer(_))) {
            needs[0].extend(found.deeds.iter().rposition(|deed| deed.action().is_some()));
        }
        for (&slot, entries) in &history.slots {
            let Some(last) = entries.last().filter(|it| !found.deeds[it.deed].is_accident()) else {
                continue;
            };
            if self.counters.contains(&slot) {
                self.try_counter(entries, &mut needs)?;
                continue;
            }
            for deed in self.spoilt_without(last)? {
                needs[deed].push(last.deed);
                found.undone.extend(entries.iter().nth_back(1).map(|it| [it.deed, last.deed]));
            }
        }
        for (deed, needs) in self.deeds.iter().zip(&mut needs).skip(1) {
            // What a rule does after a footstep is not set off by any need of that footstep.
            let follows =
                !self.deeds[0].changes.is_empty() && !self.deeds[0].is_footstep(self.walker.pack);
            let is_first_time = || found.deeds.iter().all(|earlier| earlier.doer != deed.doer);
            needs.extend((follows && is_first_time()).then_some(first));
            if deed.is_accident() {
                needs.clear();
            }
        }
        found.needs.extend(needs);
        found.is_local.push(self.is_local()?);
        found.is_local.resize(found.needs.len(), false);
        Ok(())
    }

    /// A deed that needs a counter's value needs every deed that moved the counter towards it.
    fn try_counter(&mut self, entries: &[Entry], needs: &mut [Vec<usize>]) -> Result<(), Limit> {
        let (first, last) = (entries[0].write, entries[entries.len() - 1].write);
        for earlier in [last.old, first.old].into_iter().filter(|&earlier| earlier != last.new) {
            let is_rise = last.new > earlier;
            let helped = entries.iter().filter(|it| (it.write.new > it.write.old) == is_rise);
            for deed in self.spoilt_by(last.slot, earlier)? {
                needs[deed].extend(helped.clone().map(|entry| entry.deed));
            }
        }
        Ok(())
    }

    /// The deeds that need a change, but for those that need only a free hand.
    fn spoilt_without(&mut self, entry: &Entry) -> Result<Vec<usize>, Limit> {
        let (pack, slot) = (self.walker.pack, entry.write.slot);
        let mut spoilt = self.spoilt_by(slot, entry.write.old)?;
        let (world, was_in) = (self.world(), Thing::from_value(entry.write.old));
        let was_carried = was_in == Thing::PLAYER || world.has(was_in);
        let put_down = pack.layout.placed_by(slot).filter(|&it| was_carried && !world.has(it));
        let Some(item) = put_down.filter(|_| !spoilt.is_empty()) else { return Ok(spoilt) };
        let others = pack.all_items().filter(|&other| other != item && !world.has(other));
        let decoy = others.map(Layout::place).min_by_key(|it| self.history.slots.contains_key(it));
        let wants_it_there = self.spoilt_by(slot, Thing::NOTHING.value())?;
        let wants_a_free_hand = match decoy {
            _ if entry.is_idle => spoilt.clone(),
            Some(decoy) => self.spoilt_by(decoy, Thing::PLAYER.value())?,
            None => Vec::new(),
        };
        spoilt.retain(|deed| wants_it_there.contains(deed) || !wants_a_free_hand.contains(deed));
        Ok(spoilt)
    }

    fn is_local(&mut self) -> Result<bool, Limit> {
        let here = self.walker.state.here();
        match (self.stride.action, self.walker.pack.all_rooms().find(|&room| room != here)) {
            (Some(Action::Do(_)), Some(room)) => {
                Ok(self.spoilt_by(Slot::HERE, room.value())?.contains(&0))
            }
            (action, _) => Ok(matches!(action, Some(Action::Go(_)))),
        }
    }

    fn world(&self) -> World<'_> {
        World { pack: self.walker.pack, state: &self.walker.state }
    }

    /// The deeds of this stride, by position, that do not come about if a slot has another value.
    fn spoilt_by(&mut self, slot: Slot, value: Value) -> Result<Vec<usize>, Limit> {
        let (pack, place) = (self.walker.pack, Thing::from_value(value));
        let is_inside_itself =
            |item| item == place || self.world().surroundings(place).any(|outer| outer == item);
        if pack.layout.placed_by(slot).is_some_and(is_inside_itself) {
            return Ok(Vec::new());
        }
        let mark = self.walker.mark();
        self.walker.state.set(slot, value);
        let again = self.walker.take(self.stride.action, &mut Steered::like(&self.stride.draws))?;
        self.walker.state.rewind(mark);
        // If the action is refused, nothing can be told of the rules that would have followed.
        let Some(again) = again else { return Ok(vec![0]) };
        let again = Deed::all_of(pack, &again, (0, Thing::NOTHING));
        let comes_about = |deed: &Deed| {
            let twin = again.iter().find(|twin| twin.doer == deed.doer);
            let is_made = |change: &Write| match twin.and_then(|twin| twin.change_of(change.slot)) {
                Some(own) if self.counters.contains(&change.slot) => {
                    (own.new > own.old) == (change.new > change.old)
                }
                Some(own) => own.new == change.new,
                None => (change.slot, change.new) == (slot, value),
            };
            deed.changes.iter().all(is_made)
        };
        Ok((0..self.deeds.len()).filter(|&deed| !comes_about(&self.deeds[deed])).collect())
    }
}
