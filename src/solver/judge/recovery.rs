//! Looks for dead ends in a graph with loose items: items whose place is left out of the state, so
//! that one node stands for many real states. A move *summons* an item if it assumes that the item
//! is within reach. A *spot* is a place where such an item can be left.
//!
//! Two dataflow analyses run to a fixed point, each with a worklist. The forward one finds, for each
//! node, the spots where each loose item may lie. The backward one finds the nodes that are *safe*:
//! winnable wherever among those spots the items are. A move that summons nothing works in every
//! such state. A move that summons one item works where that item lies within reach. So a node is
//! safe if a move of the first sort leads to a safe node, or if one item can be fetched from each of
//! its spots, by way of safe nodes.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Loose, Node};

/// A set of spots, one bit each.
type Spots = u128;

pub(crate) struct Recovery {
    /// The nodes that some real state may belong to.
    pub(crate) reached: FixedBitSet,
    /// The nodes from which some real state may win. From the others none can.
    pub(crate) hopeful: FixedBitSet,
    /// The nodes from which every real state can win.
    safe: FixedBitSet,
}

struct Dataflow<'j> {
    graph: &'j Graph,
    loose: &'j Loose,
    items: usize,
    /// The spots where an item may lie at a node, at `node * items + item`.
    possible_spots: Vec<Spots>,
}

/// A queue of nodes to look at again, which holds each at most once.
struct Worklist {
    queue: VecDeque<Node>,
    is_queued: FixedBitSet,
}

impl Worklist {
    fn new(nodes: usize) -> Self {
        Self { queue: VecDeque::new(), is_queued: FixedBitSet::with_capacity(nodes) }
    }

    fn push(&mut self, node: Node) {
        if !self.is_queued.put(node as usize) {
            self.queue.push_back(node);
        }
    }

    fn pop(&mut self) -> Option<Node> {
        self.queue.pop_front().inspect(|&node| self.is_queued.remove(node as usize))
    }
}

/// The positions of the bits that are set.
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl Recovery {
    /// The graph must be fully explored.
    pub(crate) fn new(
        graph: &Graph,
        loose: &Loose,
        wins: &[Node],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let items = loose.items.len();
        let mut dataflow =
            Dataflow { graph, loose, items, possible_spots: vec![0; graph.len() * items] };
        let reached = dataflow.find_possible_spots(budget)?;
        let mut predecessors = vec![Vec::new(); graph.len()];
        for node in reached.ones().map(|node| node as Node) {
            for edge in dataflow.possible_moves(node).flat_map(|index| graph.edges(index)) {
                if predecessors[edge.to as usize].last() != Some(&node) {
                    predecessors[edge.to as usize].push(node);
                }
            }
        }
        let mut hopeful = FixedBitSet::with_capacity(graph.len());
        let mut waiting = wins.to_vec();
        while let Some(node) = waiting.pop() {
            if !hopeful.put(node as usize) {
                waiting.extend(&predecessors[node as usize]);
            }
        }
        let safe = dataflow.find_safe_nodes(wins, &predecessors, budget)?;
        Ok(Self { reached, hopeful, safe })
    }

    /// Whether the game has been proved free of dead ends.
    pub(crate) fn is_safe(&self, graph: &Graph) -> bool {
        self.reached.ones().all(|node| self.safe[node] || !graph.is_waiting(node as Node))
    }
}

impl Dataflow<'_> {
    /// The items that are loose at a node, one bit each, and the spots within reach there.
    fn loose_at(&self, node: Node) -> (u32, Spots) {
        self.loose.nodes.get(node as usize).copied().unwrap_or_default()
    }

    /// The moves whose summoned items may really be within reach.
    fn possible_moves(&self, node: Node) -> impl Iterator<Item = u32> + use<'_> {
        let (loose, within_reach) = self.loose_at(node);
        let at_hand = bits(loose)
            .filter(|item| {
                self.possible_spots[node as usize * self.items + item] & within_reach != 0
            })
            .fold(Loose::FELT, |all, item| all | 1 << item);
        self.graph
            .moves(node)
            .filter(move |&index| self.loose.summoned[index as usize] & !at_hand == 0)
    }

    /// Fills `possible_spots`, and returns the nodes that possible moves reach.
    fn find_possible_spots(&mut self, budget: &mut Budget<'_>) -> Result<FixedBitSet, Limit> {
        let (graph, items) = (self.graph, self.items);
        let (mut reached, mut worklist) =
            (FixedBitSet::with_capacity(graph.len()), Worklist::new(graph.len()));
        reached.insert(graph.root() as usize);
        worklist.push(graph.root());
        let mut moves = Vec::new();
        while let Some(node) = worklist.pop() {
            moves.clear();
            moves.extend(self.possible_moves(node));
            budget.spend(moves.len() * items)?;
            let ((loose, within_reach), mut before) = (self.loose_at(node), [0; Loose::MOST_ITEMS]);
            before[..items].copy_from_slice(&self.possible_spots[node as usize * items..][..items]);
            for &index in &moves {
                for position in graph.edge_range(index..index + 1) {
                    let (to, summoned) =
                        (graph.edge(position).to, self.loose.summoned[index as usize]);
                    let (placing, mut changed) =
                        (self.loose.placing(position), !reached.put(to as usize));
                    let mut add = |item: usize, spots: Spots| {
                        let known = &mut self.possible_spots[to as usize * items + item];
                        changed |= spots & !*known != 0;
                        *known |= spots;
                    };
                    let mut left = loose;
                    for &(item, spot) in placing {
                        left &= !(1 << item);
                        add(item as usize, spot.map_or(0, |spot| 1 << spot));
                    }
                    // An item that was not moved stays put. If it was summoned, it was within reach.
                    for item in bits(left) {
                        add(
                            item,
                            if summoned & 1 << item == 0 {
                                before[item]
                            } else {
                                before[item] & within_reach
                            },
                        );
                    }
                    if changed {
                        worklist.push(to);
                    }
                }
            }
        }
        Ok(reached)
    }

    /// The safe nodes, as a least fixed point that grows from the wins.
    fn find_safe_nodes(
        &self,
        wins: &[Node],
        predecessors: &[Vec<Node>],
        budget: &mut Budget<'_>,
    ) -> Result<FixedBitSet, Limit> {
        let (graph, items) = (self.graph, self.items);
        let (mut safe, mut worklist) =
            (FixedBitSet::with_capacity(graph.len()), Worklist::new(graph.len()));
        // For each node and item, the spots from which it is known that the game can be won.
        let mut winning_spots: Vec<Spots> = vec![0; graph.len() * items];
        for &win in wins {
            safe.insert(win as usize);
            predecessors[win as usize].iter().for_each(|&predecessor| worklist.push(predecessor));
        }
        while let Some(node) = worklist.pop() {
            if safe[node as usize] {
                continue;
            }
            budget.spend(graph.moves(node).len() * items)?;
            let ((loose, within_reach), mut own, mut is_safe) =
                (self.loose_at(node), [0; Loose::MOST_ITEMS], false);
            'moves: for index in self.possible_moves(node) {
                let summoned = self.loose.summoned[index as usize];
                for position in
                    graph.edge_range(index..index + 1).filter(|_| summoned.count_ones() <= 1)
                {
                    let to = graph.edge(position).to as usize;
                    if summoned == 0 && safe[to] {
                        is_safe = true;
                        break 'moves;
                    }
                    for item in bits(if summoned == 0 { loose } else { summoned }) {
                        let is_moved = self
                            .loose
                            .placing(position)
                            .iter()
                            .any(|&(moved, _)| moved as usize == item);
                        let onwards = if safe[to] {
                            Spots::MAX
                        } else if is_moved {
                            0
                        } else {
                            winning_spots[to * items + item]
                        };
                        own[item] |=
                            onwards & if summoned == 0 { Spots::MAX } else { within_reach };
                    }
                }
            }
            is_safe |= bits(loose)
                .any(|item| self.possible_spots[node as usize * items + item] & !own[item] == 0);
            let known = &mut winning_spots[node as usize * items..][..items];
            if is_safe || *known != own[..items] {
                known.copy_from_slice(&own[..items]);
                safe.set(node as usize, is_safe);
                predecessors[node as usize]
                    .iter()
                    .filter(|&&predecessor| !safe[predecessor as usize])
                    .for_each(|&predecessor| worklist.push(predecessor));
            }
        }
        Ok(safe)
    }
}
