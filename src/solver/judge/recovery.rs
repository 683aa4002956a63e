//! Judges a graph with loose items, in which one node stands for many real states.
//!
//! Going forwards, it finds for each node the spots where each loose item may lie. Going
//! backwards, it finds the nodes that are *safe*: winnable wherever among those spots the items
//! are. A move that summons nothing works in every such state. A move that summons one item works
//! where that item lies within reach. So a node is safe if a move of the first sort leads to a safe
//! node, or if one item can be fetched from each of its spots, by way of safe nodes.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Loose, Node};

type Spots = u128;

pub(crate) struct Recovery {
    /// The nodes that some real state may belong to.
    pub(crate) reached: FixedBitSet,
    /// The nodes from which some real state may win. From the others none can.
    pub(crate) hopeful: FixedBitSet,
    safe: FixedBitSet,
}

struct Judge<'j> {
    graph: &'j Graph,
    loose: &'j Loose,
    items: usize,
    /// For each node and item, where it may lie.
    lies: Vec<Spots>,
}

/// A queue of nodes to look at again, each at most once.
struct Agenda(VecDeque<Node>, FixedBitSet);

impl Agenda {
    fn push(&mut self, node: Node) {
        if !self.1.put(node as usize) {
            self.0.push_back(node);
        }
    }

    fn pop(&mut self) -> Option<Node> {
        self.0.pop_front().inspect(|&node| self.1.remove(node as usize))
    }
}

fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl Recovery {
    /// The graph must be whole.
    pub(crate) fn new(
        graph: &Graph,
        loose: &Loose,
        wins: &[Node],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let items = loose.items.len();
        let mut judge = Judge { graph, loose, items, lies: vec![0; graph.len() * items] };
        let reached = judge.forwards(budget)?;
        let mut sources = vec![Vec::new(); graph.len()];
        for node in reached.ones().map(|node| node as Node) {
            for edge in judge.possible_moves(node).flat_map(|index| graph.edges(index)) {
                if sources[edge.to as usize].last() != Some(&node) {
                    sources[edge.to as usize].push(node);
                }
            }
        }
        let mut hopeful = FixedBitSet::with_capacity(graph.len());
        let mut waiting = wins.to_vec();
        while let Some(node) = waiting.pop() {
            if !hopeful.put(node as usize) {
                waiting.extend(&sources[node as usize]);
            }
        }
        let safe = judge.backwards(wins, &sources, budget)?;
        Ok(Self { reached, hopeful, safe })
    }

    /// Whether the game has been proved free of dead ends.
    pub(crate) fn is_safe(&self, graph: &Graph) -> bool {
        self.reached.ones().all(|node| self.safe[node] || !graph.is_waiting(node as Node))
    }
}

impl Judge<'_> {
    fn loose_at(&self, node: Node) -> (u32, Spots) {
        self.loose.nodes.get(node as usize).copied().unwrap_or_default()
    }

    /// The moves whose summoned items may really be within reach.
    fn possible_moves(&self, node: Node) -> impl Iterator<Item = u32> + use<'_> {
        let (loose, near) = self.loose_at(node);
        let at_hand = bits(loose)
            .filter(|item| self.lies[node as usize * self.items + item] & near != 0)
            .fold(0, |all, item| all | 1 << item);
        self.graph
            .moves(node)
            .filter(move |&index| self.loose.summoned[index as usize] & !at_hand == 0)
    }

    fn forwards(&mut self, budget: &mut Budget<'_>) -> Result<FixedBitSet, Limit> {
        let (graph, items) = (self.graph, self.items);
        let (mut reached, mut agenda) = (
            FixedBitSet::with_capacity(graph.len()),
            Agenda(VecDeque::new(), FixedBitSet::with_capacity(graph.len())),
        );
        reached.insert(graph.root() as usize);
        agenda.push(graph.root());
        let mut moves = Vec::new();
        while let Some(node) = agenda.pop() {
            moves.clear();
            moves.extend(self.possible_moves(node));
            budget.spend(moves.len() * items)?;
            let ((loose, near), mut before) = (self.loose_at(node), [0; Loose::MOST_ITEMS]);
            before[..items].copy_from_slice(&self.lies[node as usize * items..][..items]);
            for &index in &moves {
                for position in graph.edge_range(index..index + 1) {
                    let (to, summoned) =
                        (graph.edge(position).to, self.loose.summoned[index as usize]);
                    let (placing, mut changed) =
                        (self.loose.placing(position), !reached.put(to as usize));
                    let mut add = |item: usize, spots: Spots| {
                        let lies = &mut self.lies[to as usize * items + item];
                        changed |= spots & !*lies != 0;
                        *lies |= spots;
                    };
                    let mut left = loose;
                    for &(item, spot) in placing {
                        left &= !(1 << item);
                        add(item as usize, spot.map_or(0, |spot| 1 << spot));
                    }
                    for item in bits(left) {
                        add(
                            item,
                            if summoned & 1 << item == 0 {
                                before[item]
                            } else {
                                before[item] & near
                            },
                        );
                    }
                    if changed {
                        agenda.push(to);
                    }
                }
            }
        }
        Ok(reached)
    }

    fn backwards(
        &self,
        wins: &[Node],
        sources: &[Vec<Node>],
        budget: &mut Budget<'_>,
    ) -> Result<FixedBitSet, Limit> {
        let (graph, items) = (self.graph, self.items);
        let (mut safe, mut agenda) = (
            FixedBitSet::with_capacity(graph.len()),
            Agenda(VecDeque::new(), FixedBitSet::with_capacity(graph.len())),
        );
        // For each node and item, the spots from which it is known that the game can be won.
        let mut good: Vec<Spots> = vec![0; graph.len() * items];
        for &win in wins {
            safe.insert(win as usize);
            sources[win as usize].iter().for_each(|&source| agenda.push(source));
        }
        while let Some(node) = agenda.pop() {
            if safe[node as usize] {
                continue;
            }
            budget.spend(graph.moves(node).len() * items)?;
            let ((loose, near), mut own, mut is_safe) =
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
                            good[to * items + item]
                        };
                        own[item] |= onwards & if summoned == 0 { Spots::MAX } else { near };
                    }
                }
            }
            is_safe |=
                bits(loose).any(|item| self.lies[node as usize * items + item] & !own[item] == 0);
            let known = &mut good[node as usize * items..][..items];
            if is_safe || *known != own[..items] {
                known.copy_from_slice(&own[..items]);
                safe.set(node as usize, is_safe);
                sources[node as usize]
                    .iter()
                    .filter(|&&source| !safe[source as usize])
                    .for_each(|&source| agenda.push(source));
            }
        }
        Ok(safe)
    }
}
