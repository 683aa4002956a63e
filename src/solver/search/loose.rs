//! Loose items: those that have been put down, in a place that the key does not record.
//! In the state such an item is nowhere. An action that involves it is
//! tried with the item summoned into the room, and the graph records which moves did that.

use smallvec::SmallVec;

use crate::game::State;
use crate::value::{HashMap, OrderedSet, Thing};

/// For each loose item that a step moved, by position: the spot where it now lies, if it does.
pub(crate) type Placing = SmallVec<[(u8, Option<u8>); 2]>;

/// What a search with loose items records beside its graph.
#[derive(Debug, Default)]
pub(crate) struct Loose {
    pub(crate) items: Vec<Thing>,
    pub(super) spots: HashMap<Thing, u8>,
    /// For each node: a bit for each item that is loose, and for each spot that is within reach.
    pub(crate) nodes: Vec<(u32, u128)>,
    /// For each move, a bit for each item that it summoned.
    pub(crate) summoned: Vec<u32>,
    /// For each edge, its position among the `placings`.
    edges: Vec<u32>,
    pub(super) placings: OrderedSet<Placing>,
}

impl Loose {
    pub(crate) const MOST_ITEMS: usize = 16;
    pub(crate) const MOST_SPOTS: usize = 128;
    /// Among a move's summoned items, says that they were summoned to the player's seat, where
    /// they can be felt in the dark. That works from the seat alone, and not from every spot in reach.
    pub(crate) const FELT: u32 = 1 << 31;

    pub(super) fn new(spots: &[Thing], items: &[Thing]) -> Self {
        let spots = spots.iter().copied().filter(|_| !items.is_empty()).zip(0..=u8::MAX).collect();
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

    /// The memory that it takes, with the two sets of spots that judging adds for each item of each node.
    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * 32 * (1 + self.items.len())
            + 4 * self.summoned.len()
            + 12 * self.edges.len()
    }

    pub(super) fn bit(&self, item: Thing) -> u32 {
        self.items.iter().position(|&own| own == item).map_or(0, |position| 1 << position)
    }
}
