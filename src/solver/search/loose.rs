//! Items that lie "somewhere". In the state such an item is nowhere. An action that involves it is
//! tried with the item summoned into the room, and the graph records which moves did that.

use smallvec::SmallVec;

use super::{Node, Search};
use crate::game::{Action, Reader, State, World};
use crate::pack::{Flag, Layout, Pack};
use crate::solver::reduce::Slice;
use crate::value::{HashMap, OrderedSet, Thing};

/// For each loose item that a step moved, by position: the spot where it now lies, if it does.
pub(crate) type Placing = SmallVec<[(u8, Option<u8>); 2]>;

/// What a search with loose items records beside its graph.
#[derive(Debug, Default)]
pub(crate) struct Loose {
    pub(crate) items: Vec<Thing>,
    spots: HashMap<Thing, u8>,
    /// For each node: a bit for each item that is loose, and for each spot that is within reach.
    pub(crate) nodes: Vec<(u32, u128)>,
    /// For each move, a bit for each item that it summoned.
    pub(crate) summoned: Vec<u32>,
    /// For each edge, its position among the `placings`.
    edges: Vec<u32>,
    placings: OrderedSet<Placing>,
}

impl Loose {
    pub(crate) const MOST_ITEMS: usize = 16;
    pub(crate) const MOST_SPOTS: usize = 128;

    pub(super) fn new(pack: &Pack, slice: &Slice, items: &[Thing]) -> Self {
        let spots = slice
            .portables
            .spots
            .iter()
            .copied()
            .filter(|_| !items.is_empty() && !pack.rooms.is_empty())
            .zip(0..=u8::MAX)
            .collect();
        Self {
            items: items.to_vec(),
            spots,
            placings: [Placing::new()].into_iter().collect(),
            ..Self::default()
        }
    }

    pub(crate) fn placing(&self, edge: usize) -> &Placing {
        &self.placings[self.edges[edge] as usize]
    }

    pub(super) fn lies_loose(&self, item: Thing, state: &State) -> bool {
        self.items.contains(&item) && self.spots.contains_key(&state.place(item))
    }

    pub(super) fn note_edge(&mut self, placing: u32) {
        self.edges.extend((!self.items.is_empty()).then_some(placing));
    }

    pub(super) fn note_move(&mut self, summoned: u32) {
        self.summoned.extend((!self.items.is_empty()).then_some(summoned));
    }

    pub(super) fn truncate(&mut self, moves: usize, edges: usize) {
        self.summoned.truncate(moves);
        self.edges.truncate(edges);
    }

    /// With room for two sets of spots for each item of each node.
    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * 32 * (1 + self.items.len())
            + 4 * self.summoned.len()
            + 12 * self.edges.len()
    }

    fn bit(&self, item: Thing) -> u32 {
        self.items.iter().position(|&own| own == item).map_or(0, |position| 1 << position)
    }
}

impl Search {
    /// Lays some loose items on the floor, until the state is next rewound.
    #[inline]
    pub(super) fn summon(&mut self, mut items: u32) {
        while items != 0 {
            let (item, here) =
                (self.loose.items[items.trailing_zeros() as usize], self.state.here());
            self.state.set(Layout::place(item), here.value());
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
            .filter(|&&item| world.flag(Flag::Light, item))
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

        let lit = Reader { pack: &pack, state: &mut self.state }.lit();
        self.summon(if here == Thing::NOTHING { 0 } else { loose });
        self.offers.list(&mut Reader { pack: &pack, state: &mut self.state });
        self.state.rewind(0);
        let mut attempts = Vec::with_capacity(self.offers.actions.len());
        for &action in &self.offers.actions {
            let Action::Do(invocation) = action else {
                attempts.push((action, 0));
                continue;
            };
            let named =
                (self.loose.bit(invocation.item) | self.loose.bit(invocation.other)) & loose;
            attempts.push((action, named));
            if !lit && lights.iter().all(|light| named & light == 0) {
                attempts.extend(lights.iter().map(|light| (action, named | light)));
            }
        }
        attempts
    }

    /// Writes into the key where the step left the loose items, and returns that as a placing.
    pub(super) fn loosen(&mut self) -> u32 {
        let is_opening = self.plan.loose_from_start && self.graph.is_open(self.graph.root());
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
