use std::sync::Arc;

use super::actions::Actions;
use super::codec::Codec;
use super::keys::Keys;
use super::outcomes::Outcomes;
use super::pending::Pending;
use super::pins::{PinnedNodes, Pins};
use super::recall::Recall;
use super::watcher::Watcher;
use super::{Graph, Interval, Loose, Node, Outcome, Reduction, Shortfall, StoredEdge};
use crate::game::State;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::reduce::Slice;
use crate::solver::seen::Seen;
use crate::value::{IdVec, SceneId, Slot};

/// What live variable analysis lets a search leave out of the key while a scene waits.
#[derive(Debug, Default)]
pub(super) struct Omitted {
    pub(super) dead: Vec<Slot>,
    pub(super) addend: Option<Slot>,
}

/// Builds the graph of states, breadth first, by running the real step.
#[derive(Debug)]
pub(crate) struct Search {
    pub(crate) graph: Graph,
    pub(crate) loose: Loose,
    pub(super) pack: Arc<Pack>,
    pub(super) slice: Arc<Slice>,
    pub(super) reduction: Reduction,
    /// Whether the root is the game before its opening, and not a position in play.
    pub(super) from_opening: bool,
    pub(super) state: State,
    pub(super) codec: Codec,
    pub(super) keys: Keys,
    /// The key that the state now has, and the one being put together.
    pub(super) loaded: Vec<u64>,
    pub(super) key: Vec<u64>,
    pub(super) dice: Outcomes,
    pub(super) pinned: PinnedNodes,
    /// What is known of the dice at the root.
    pub(super) first_pins: Pins,
    pub(super) watcher: Watcher,
    pub(super) actions: Actions,
    pub(super) recall: Recall,
    pub(super) pending: Pending,
    pub(super) omitted: IdVec<SceneId, Omitted>,
    /// The outcomes of the move being worked out.
    pub(super) found: Vec<Outcome>,
    /// Whether some action takes a number or a text that could not be tried in full.
    pub(super) lacks_input: bool,
    expanded: usize,
    pub(super) most_runs: usize,
}

impl Search {
    /// A search from a position in play, or from the start of the game.
    pub(crate) fn new(
        pack: &Arc<Pack>,
        slice: &Arc<Slice>,
        reduction: Reduction,
        position: Option<&State>,
    ) -> Self {
        let mut state = position.map_or_else(|| State::new(pack), State::clone);
        state.commit();
        let codec = Codec::new(
            pack,
            slice.keyed.iter().copied().filter(|&slot| Some(slot) != reduction.accumulator),
            &state,
        );
        let mut graph = Graph {
            endings: pack.endings.len() as Node,
            origin: reduction.accumulator.map(|slot| state.get(slot).0),
            ..Graph::default()
        };
        graph.spans = vec![[0, 0]; graph.root() as usize + 1];
        for open in [graph.unknown(), graph.root()] {
            graph.spans[open as usize] = Graph::UNEXPANDED;
        }
        graph.guards.insert(Interval::ALL);
        graph.labels.insert((1.0_f64.to_bits(), 0));
        let adds_early = reduction.accumulator.is_some()
            && reduction.accumulator == slice.accumulators.first().copied();
        let omitted = |scene| Omitted {
            dead: slice.liveness.dead_in(scene).collect(),
            addend: slice.liveness.addend_in(scene).filter(|_| adds_early),
        };
        let actions = Actions::new(pack, slice, &reduction);
        Self {
            loose: Loose::new(&slice.portables.spots, &reduction.loose),
            watcher: Watcher::new(pack, reduction.accumulator),
            omitted: pack.scenes.ids().map(omitted).collect(),
            loaded: vec![0; codec.words()],
            key: vec![0; codec.words()],
            expanded: graph.root() as usize,
            pack: Arc::clone(pack),
            slice: Arc::clone(slice),
            from_opening: position.is_none(),
            keys: Keys::default(),
            recall: Recall::default(),
            pending: Pending::default(),
            dice: Outcomes::default(),
            pinned: PinnedNodes::default(),
            first_pins: Pins::new(),
            found: Vec::new(),
            lacks_input: false,
            most_runs: Outcomes::MOST_RUNS,
            graph,
            reduction,
            state,
            codec,
            actions,
        }
    }

    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn slice(&self) -> &Slice {
        &self.slice
    }

    /// The same search, from a position at which the next draws are partly known.
    pub(crate) fn with_pins(self, first_pins: Pins) -> Self {
        Self { first_pins, ..self }
    }

    pub(crate) fn seen(&self) -> &Seen {
        &self.watcher.seen
    }

    /// Goes on until the graph is whole or has `states` states. It can be called again with more.
    pub(crate) fn explore(
        &mut self,
        states: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        let result = self.expand_all(states, budget);
        self.resolve_pending();
        self.recall = Recall::default();
        let graph = &mut self.graph;
        let leads_to_unknown = graph.edges.iter().any(|edge| edge.to == graph.unknown());
        graph.is_partial =
            leads_to_unknown || (graph.root()..graph.len() as Node).any(|node| graph.is_open(node));
        let limit = if self.lacks_input { Limit::Input } else { Limit::Branching };
        result.and(if leads_to_unknown { Err(limit.into()) } else { Ok(()) })
    }

    fn expand_all(&mut self, states: usize, budget: &mut Budget<'_>) -> Result<(), Shortfall> {
        loop {
            if self.pending.len() >= Pending::BATCH
                || self.expanded == self.graph.len()
                || self.graph.states() + self.pending.len() > states
            {
                self.resolve_pending();
            }
            let node = self.expanded as Node;
            if self.expanded >= self.graph.len() {
                return Ok(());
            }
            budget.progress.states = self.graph.states();
            if self.graph.states() > states || self.graph.edges.len() > u32::MAX as usize / 2 {
                return Err(Limit::States.into());
            }
            if self.graph.bytes() + self.keys.bytes() + self.state.heap.bytes() + self.loose.bytes()
                > budget.limits.bytes
            {
                return Err(Limit::Memory.into());
            }
            let (moves, edges) = (self.graph.moves.len(), self.graph.edges.len());
            let expansion = self.expand(node, budget);
            if expansion.is_err() {
                self.resolve_pending();
            }
            if expansion.is_ok() {
                self.graph.spans[node as usize] = [moves as u32, self.graph.moves.len() as u32];
                self.expanded += 1;
            } else {
                self.graph.moves.truncate(moves);
                self.graph.edges.truncate(edges);
                self.loose.truncate(moves, edges);
                self.graph
                    .faults
                    .iter_mut()
                    .for_each(|(_, meeting)| meeting.retain(|&index| (index as usize) < moves));
            }
            if self.reduction.stops_at_a_win && expansion.is_ok() {
                let wins = |&StoredEdge { to, .. }: &StoredEdge| {
                    self.graph.ending(to).is_some_and(|ending| self.pack.is_win(ending))
                };
                if self.graph.edges[edges..].iter().any(wins) {
                    return Ok(());
                }
            }
            expansion?;
        }
    }

    pub(super) fn resolve_pending(&mut self) {
        self.pending.resolve(&mut self.graph, &mut self.keys);
    }

    pub(super) fn key_of(&self, node: Node) -> &[u64] {
        self.keys.get(node - self.graph.root() - 1, self.codec.words())
    }

    /// Gives the state the values of a node.
    pub(super) fn load(&mut self, node: Node) {
        if node == self.graph.root() {
            self.key.fill(0);
        } else {
            self.key
                .copy_from_slice(self.keys.get(node - self.graph.root() - 1, self.codec.words()));
        }
        self.codec.load(&mut self.state, &self.loaded, &self.key);
        self.loaded.copy_from_slice(&self.key);
    }
}
