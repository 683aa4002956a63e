//! From a state to its node, and back.

use smallvec::SmallVec;

use super::pins::Share;
use super::{Arrival, Graph, Node, Search};
use crate::game::{State, World};
use crate::value::{Id, Slot, Thing, Value};

impl Search {
    /// The node that a step has led to, what it added to the accumulator, and what it put down.
    #[inline]
    pub(super) fn arrive(&mut self, mark: usize) -> Arrival {
        let world = World { pack: &self.pack, state: &self.state };
        self.watcher.seen.things.insert(self.state.here().index());
        if !self.pack.rooms.is_empty() {
            // A rule may have sent the player straight on from a room.
            for &(_, room) in self.state.journal()[mark..].iter().filter(|it| it.0 == Slot::HERE) {
                self.watcher.seen.things.insert(Thing::from_value(room).index());
            }
        }
        for &item in self.watcher.moved.iter().filter(|&&item| world.has(item)) {
            self.watcher.seen.things.insert(item.index());
        }
        if let Some(ending) = self.state.ending() {
            return Arrival::at(ending.0);
        }
        self.key.copy_from_slice(&self.loaded);
        for &(slot, _) in &self.state.journal()[mark..] {
            self.codec.write(&mut self.key, slot, self.state.get(slot));
        }
        let placing = if self.reduction.loose.is_empty() { 0 } else { self.loosen() };
        let (addend, value) = self.add_early(&self.state);
        let mut key = std::mem::take(&mut self.key);
        self.clear_dead(&self.state, &mut key);
        addend.inspect(|&addend| self.codec.write(&mut key, addend, Value::ZERO));
        let node = self.keys.intern(&key) + self.graph.root() + 1;
        self.key = key;
        if node as usize == self.graph.len() {
            self.graph.spans.push(Graph::UNEXPANDED);
        }
        let node = self.with_dice(node, true);
        Arrival { node, shift: value - self.watcher.value, placing }
    }

    /// The node of a state together with what is known of the dice after this run of the step.
    #[inline]
    pub(super) fn with_dice(&mut self, base: Node, is_taken: bool) -> Node {
        let pins = self.dice.pins_after(is_taken);
        if pins.is_empty() {
            return base;
        }
        self.pinned.node(base, pins, || {
            self.keys.copy(base - self.graph.root() - 1, self.codec.words());
            self.graph.spans.push(Graph::UNEXPANDED);
            self.graph.len() as Node - 1
        })
    }

    /// The pending addend in this state, and the accumulator's value once that is added.
    #[inline]
    fn add_early(&self, state: &State) -> (Option<Slot>, i64) {
        let Some(accumulator) = self.reduction.accumulator else { return (None, 0) };
        let addend = state
            .scene()
            .and_then(|scene| self.omitted[scene].addend)
            .filter(|&addend| state.get(addend).0 >= 0);
        (
            addend,
            state.get(accumulator).0.saturating_add(addend.map_or(0, |addend| state.get(addend).0)),
        )
    }

    #[inline]
    fn clear_dead(&self, state: &State, key: &mut [u64]) {
        if let Some(scene) = state.scene() {
            self.omitted[scene].dead.iter().for_each(|&slot| self.codec.reset(key, slot));
        }
    }

    /// The node of any state whose texts and lists are this search's own, with the accumulator's
    /// value there. `None` if the search has not met it.
    pub(crate) fn locate(&self, state: &State) -> Option<(Node, i64)> {
        if let Some(ending) = state.ending() {
            return Some((ending.0, 0));
        }
        let (mut key, (addend, value)) =
            (SmallVec::<[u64; 8]>::from_elem(0, self.codec.words()), self.add_early(state));
        let dead = state.scene().map_or(&[][..], |scene| &self.omitted[scene].dead);
        for slot in self.codec.slots().filter(|slot| !dead.contains(slot)) {
            let lies_loose = self
                .pack
                .layout
                .placed_by(slot)
                .is_some_and(|item| self.loose.lies_loose(item, state));
            let held = if lies_loose {
                self.codec.loose
            } else if Some(slot) == addend {
                Value::ZERO
            } else {
                state.get(slot)
            };
            self.codec.write_known(&mut key, slot, held)?;
        }
        Some((self.keys.find(&key)? + self.graph.root() + 1, value))
    }

    /// Whether a step between two nodes drew from dice of which something was known.
    pub(crate) fn uses_pins(&self, from: Node, to: Node) -> bool {
        let pins = self.pinned.split(from).1;
        !pins.is_empty() && pins != self.pinned.split(to).1
    }

    /// Whether some node has draws that were put back.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn has_pins(&self) -> bool {
        !self.pinned.is_empty()
    }

    /// The node, pins and all, to which a move has led in a real game, with the accumulator's value
    /// there. `state` is what the step left, and each of its `draws` is a roll and a total.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn locate_outcome(
        &self,
        (from, index): (Node, u32),
        state: &State,
        draws: &[[u64; 2]],
        is_taken: bool,
    ) -> Option<(Node, i64)> {
        let ((base, value), before) = (self.locate(state)?, self.pinned.split(from).1);
        let allows = |pin: Share, [roll, total]: [u64; 2]| {
            pin.chance_of(Share::of_rolls(roll, roll, total)) > 0.0
        };
        // A step that is taken uses up pins, and one that is put back adds to them.
        let fits = |pins: &[Share]| {
            if is_taken {
                pins == &before[draws.len().min(before.len())..]
            } else {
                pins != before
                    && pins.len() >= before.len()
                    && pins.iter().zip(draws).all(|(&pin, &draw)| allows(pin, draw))
            }
        };
        let node = self.graph.edges(index).map(|edge| edge.to).find(|&node| {
            let (own, pins) = self.pinned.split(node);
            own == base && fits(pins)
        })?;
        Some((node, value))
    }

    /// The scene and the room of a node, as their slots hold them.
    pub(crate) fn whereabouts(&self, node: Node) -> [Value; 2] {
        [Slot::SCENE, Slot::HERE].map(|slot| {
            self.graph
                .is_waiting(node)
                .then(|| self.codec.read(self.key_of(node), slot))
                .flatten()
                .unwrap_or_default()
        })
    }

    /// The state of a node, with any loose item nowhere.
    pub(crate) fn state_of(&mut self, node: Node) -> &State {
        self.load(node);
        &self.state
    }

    /// A state at the root that shares this search's texts and lists.
    pub(crate) fn origin(&mut self) -> State {
        self.load(self.graph.root());
        self.reduction
            .accumulator
            .zip(self.graph.origin)
            .inspect(|&(slot, value)| self.state.overwrite(slot, Value(value)));
        self.state.clone()
    }
}
