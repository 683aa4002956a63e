//! How a search tries the actions on loose items: by summoning them into the room for one step.

use smallvec::SmallVec;

use super::loose::{Loose, Placing};
use super::{Node, Search};
use crate::game::{Action, Reader, World};
use crate::pack::Layout;
use crate::value::Thing;

impl Search {
    /// Lays some loose items on the floor, or on the player's seat, until the state is next rewound.
    #[inline]
    pub(super) fn summon(&mut self, summoned: u32) {
        let mut items = summoned & !Loose::FELT;
        while items != 0 {
            let world = World { pack: &self.pack, state: &self.state };
            let place = world.seat().filter(|_| summoned & Loose::FELT != 0);
            let item = self.loose.items[items.trailing_zeros() as usize];
            self.state.set(Layout::place(item), place.unwrap_or(self.state.here()).value());
            items &= items - 1;
        }
    }

    /// Each action that some arrangement of the loose items allows, with the items that it needs.
    pub(super) fn loose_attempts(&mut self, node: Node) -> Vec<(Action, u32)> {
        let pack = std::sync::Arc::clone(&self.pack);
        let (world, here) = (World { pack: &pack, state: &self.state }, self.state.here());
        let is_loose = |item: &&Thing| {
            self.codec.read(&self.loaded, Layout::place(**item)) == Some(self.codec.loose)
        };
        let loose = self
            .loose
            .items
            .iter()
            .filter(is_loose)
            .fold(0, |bits, &item| bits | self.loose.bit(item));
        let lights: SmallVec<[u32; 2]> = self
            .loose
            .items
            .iter()
            .filter(is_loose)
            .filter(|&&item| world.shines(item))
            .map(|&item| self.loose.bit(item))
            .collect();
        let mut open = SmallVec::<[Thing; 16]>::new();
        world.gather(here, &mut open);
        open.retain(|holder| world.shows_contents(*holder));
        let spots = open
            .iter()
            .chain([&here])
            .filter_map(|spot| self.loose.spots.get(spot))
            .fold(0, |bits, spot| bits | 1_u128 << spot);
        self.loose.nodes.resize(self.loose.nodes.len().max(node as usize + 1), (0, 0));
        self.loose.nodes[node as usize] = (loose, spots);

        let is_seated = world.seat().is_some_and(|seat| self.loose.spots.contains_key(&seat));
        let lit = Reader { pack: &pack, state: &mut self.state }.lit();
        let felt = if is_seated && !lit { Loose::FELT } else { 0 };
        self.summon(if here == Thing::NOTHING { 0 } else { loose | felt });
        self.actions.list(&mut Reader { pack: &pack, state: &mut self.state });
        self.state.rewind(0);
        // An action is tried with the loose items that it names. In the dark it is also tried with
        // those on the seat, and with each loose light.
        let mut attempts = Vec::with_capacity(self.actions.offers.actions.len());
        for &action in &self.actions.offers.actions {
            let Action::Do(invocation) = action else {
                attempts.push((action, 0));
                continue;
            };
            let named =
                (self.loose.bit(invocation.item) | self.loose.bit(invocation.other)) & loose;
            attempts.push((action, named));
            attempts.extend((named != 0 && felt != 0).then_some((action, named | felt)));
            if !lit && lights.iter().all(|light| named & light == 0) {
                attempts.extend(lights.iter().map(|light| (action, named | light)));
            }
        }
        attempts
    }

    /// Writes into the key where the step left the loose items, and returns that as a placing.
    pub(super) fn loosen(&mut self) -> u32 {
        let is_opening = self.reduction.loose_from_start && self.graph.is_open(self.graph.root());
        let mut placing = Placing::new();
        for (&item, position) in self
            .loose
            .items
            .iter()
            .zip(0..)
            .filter(|(item, _)| is_opening || self.watcher.moved.contains(item))
        {
            let spot = self.loose.spots.get(&self.state.place(item)).copied();
            let code =
                if spot.is_some() { self.codec.loose } else { self.state.place(item).value() };
            self.codec.write(&mut self.key, Layout::place(item), code);
            placing.push((position, spot));
        }
        if placing.is_empty() { 0 } else { self.loose.placings.insert_full(placing).0 as u32 }
    }
}
