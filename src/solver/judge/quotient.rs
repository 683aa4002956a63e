//! A smaller graph with the same odds, from which the same endings can be reached: a bisimulation
//! quotient, made in one pass, successors first.
//!
//! The nodes among which a player can move freely become one, with all their ways out. Two nodes
//! whose moves then lead to the same nodes, with the same guards, chances and shifts, become one
//! too. It has no routes: they are found in the whole graph.

use std::ops::Range;
use std::sync::Arc;

use super::components::Components;
use crate::solver::search::{Graph, Index, Move, Node, StoredEdge};

#[derive(Debug)]
pub(crate) struct Quotient {
    /// The smaller graph, and its node for each of the whole one. `None` if nothing is merged.
    merged: Option<(Graph, Vec<Node>)>,
    /// Those of [`Quotient::graph`].
    pub(super) components: Arc<Components>,
}

impl Quotient {
    /// The whole graph, with nothing merged.
    pub(crate) fn plain(components: Arc<Components>) -> Self {
        Self { merged: None, components }
    }

    /// The same, for a graph whose components are not yet known.
    pub(crate) fn of(whole: &Graph) -> Self {
        Self::plain(Arc::new(Components::new(whole)))
    }

    /// Merging pays only with an accumulator, where each node is judged for many values. `None` if
    /// the graph does not suit its accumulator.
    pub(crate) fn new(whole: &Graph, components: Arc<Components>) -> Option<Self> {
        if whole.origin.is_none() {
            return Some(Self::plain(components));
        }
        let mut merger = Merger::new(whole, &components);
        (0..components.len()).try_for_each(|component| merger.add(component))?;
        let Merger { graph, classes, .. } = merger;
        let components = Arc::new(Components::new(&graph));
        components
            .suit_accumulator(&graph)
            .then_some(Self { merged: Some((graph, classes)), components })
    }

    /// The graph to judge. Its endings, `unknown` and `root` are numbered as in the whole one.
    pub(super) fn graph<'g>(&'g self, whole: &'g Graph) -> &'g Graph {
        self.merged.as_ref().map_or(whole, |(graph, _)| graph)
    }

    /// What a node of the whole graph has become.
    #[inline]
    pub(super) fn class(&self, node: Node) -> Node {
        self.merged.as_ref().map_or(node, |(_, classes)| classes[node as usize])
    }
}

/// Stands for the node being made, so that two which loop back in the same way are equal.
const ITSELF: Node = Node::MAX;

struct Merger<'g> {
    whole: &'g Graph,
    components: &'g Components,
    graph: Graph,
    classes: Vec<Node>,
    /// The nodes that later ones may be merged with, by the hash of their moves.
    index: Index,
    /// The moves of the node being made, each as its guard and its part of `edges`.
    moves: Vec<(u32, Range<usize>)>,
    edges: Vec<StoredEdge>,
}

impl<'g> Merger<'g> {
    fn new(whole: &'g Graph, components: &'g Components) -> Self {
        Self {
            whole,
            components,
            graph: whole.without_states(),
            classes: whole.nodes().collect(),
            index: Index::default(),
            moves: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// `None` if it has a cycle that changes the accumulator.
    fn add(&mut self, component: u32) -> Option<()> {
        let (whole, members) = (self.whole, self.components.members(component));
        if whole.is_open(members[0]) || members[0] < whole.root() {
            let node = members[0];
            self.classes[node as usize] =
                if whole.is_waiting(node) { whole.unknown() } else { node };
        } else if members[0] == whole.root() {
            self.gather(members)?;
            self.graph.spans[whole.root() as usize] = self.store(whole.root());
        } else if self.components.is_collapsible(whole, component) {
            self.assign(members, ITSELF);
            self.gather(members)?;
            let class = self.intern();
            self.assign(members, class);
        } else {
            let first = self.graph.len() as Node;
            members
                .iter()
                .zip(first..)
                .for_each(|(&node, class)| self.classes[node as usize] = class);
            for (&node, class) in members.iter().zip(first..) {
                self.gather(&[node])?;
                let span = self.store(class);
                self.graph.spans.push(span);
            }
        }
        Some(())
    }

    fn assign(&mut self, nodes: &[Node], class: Node) {
        for &node in nodes {
            self.classes[node as usize] = class;
        }
    }

    /// Lists the different moves of some nodes in a fixed order, without those that only loop back.
    fn gather(&mut self, nodes: &[Node]) -> Option<()> {
        let (whole, Self { moves, edges, classes, .. }) = (self.whole, self);
        moves.clear();
        edges.clear();
        for index in nodes.iter().flat_map(|&node| whole.moves(node)) {
            let (first, mut leaves) = (edges.len(), false);
            for &edge in whole.stored_edges(index..index + 1) {
                let to = classes[edge.to as usize];
                if to == ITSELF && whole.shift(edge) != 0 {
                    return None;
                }
                leaves |= to != ITSELF;
                edges.push(StoredEdge { to, ..edge });
            }
            if leaves {
                edges[first..].sort_unstable();
                moves.push((whole.moves[index as usize].guard, first..edges.len()));
            }
        }
        let contents = |(guard, own): &(u32, Range<usize>)| (*guard, &edges[own.clone()]);
        moves.sort_unstable_by_key(contents);
        moves.dedup_by(|next, last| contents(next) == contents(last));
        Some(())
    }

    /// The node that has the gathered moves, which is made if there is none.
    fn intern(&mut self) -> Node {
        let gathered = || self.moves.iter().map(|(guard, own)| (*guard, &self.edges[own.clone()]));
        let hash = Index::hash(gathered().flat_map(|(guard, edges)| {
            edges.iter().map(move |it| u64::from(it.to) << 32 | u64::from(it.label ^ guard << 16))
        }));
        let is_same = |node| {
            let moves = self.graph.moves(node);
            moves.len() == self.moves.len()
                && moves.zip(gathered()).all(|(index, (guard, edges))| {
                    let stored = self.graph.stored_edges(index..index + 1).iter().copied();
                    self.graph.moves[index as usize].guard == guard
                        && stored.eq(edges.iter().map(|&edge| made_for(node, edge)))
                })
        };
        if let Some(node) = self.index.find(hash, is_same) {
            return node;
        }
        let node = self.graph.len() as Node;
        let span = self.store(node);
        self.graph.spans.push(span);
        self.index.insert(hash, node);
        node
    }

    /// Adds the gathered moves to the graph as those of a node, and says where they lie.
    fn store(&mut self, node: Node) -> [u32; 2] {
        let (first, graph) = (self.graph.moves.len() as u32, &mut self.graph);
        for (guard, own) in &self.moves {
            graph.moves.push(Move {
                action: 0,
                guard: *guard,
                first_edge: graph.edges.len() as u32,
            });
            graph.edges.extend(self.edges[own.clone()].iter().map(|&edge| made_for(node, edge)));
        }
        [first, graph.moves.len() as u32]
    }
}

fn made_for(node: Node, edge: StoredEdge) -> StoredEdge {
    if edge.to == ITSELF { StoredEdge { to: node, ..edge } } else { edge }
}
