//! Strongly connected components, by Tarjan's algorithm with an explicit stack. `petgraph`'s needs
//! its own graph type and recurses, and neither suits ten million states.

use crate::solver::search::{Graph, Interval, Node};

/// Numbered in reverse topological order: every edge leads to the same component or an earlier one.
#[derive(Debug, Default)]
pub(crate) struct Components {
    /// Each node's component.
    pub(super) of: Vec<u32>,
    /// All nodes, grouped by component.
    members: Vec<Node>,
    /// Component `c` is `members[ends[c]..ends[c + 1]]`.
    ends: Vec<u32>,
}

impl Components {
    pub(crate) fn new(graph: &Graph) -> Self {
        Self::by_tarjan(graph.len(), |node| {
            graph.stored_edges(graph.moves(node)).iter().map(|edge| edge.to)
        })
    }

    pub(super) fn by_tarjan<I: Iterator<Item = Node>>(
        nodes: usize,
        successors: impl Fn(Node) -> I,
    ) -> Self {
        const NONE: u32 = u32::MAX;
        let mut found =
            Self { of: vec![NONE; nodes], members: Vec::with_capacity(nodes), ends: vec![0] };
        // `unfinished` is Tarjan's stack, and a node's `number` is its position there. `path` is the
        // depth-first search's own stack: a node, the edges left, and its low-link.
        let (mut number, mut unfinished, mut path) =
            (vec![NONE; nodes], Vec::new(), Vec::<(Node, I, u32)>::new());
        for start in 0..nodes as Node {
            let mut next = Some(start).filter(|_| number[start as usize] == NONE);
            loop {
                if let Some(node) = next.take() {
                    number[node as usize] = unfinished.len() as u32;
                    path.push((node, successors(node), unfinished.len() as u32));
                    unfinished.push(node);
                }
                let Some((node, edges, low_link)) = path.last_mut() else { break };
                if let Some(to) = edges.next() {
                    match (found.of[to as usize], number[to as usize]) {
                        (NONE, NONE) => next = Some(to),
                        (NONE, earlier) => *low_link = earlier.min(*low_link),
                        _ => {}
                    }
                    continue;
                }
                let (own, low_link) = (number[*node as usize], *low_link);
                path.pop();
                if low_link == own {
                    unfinished[own as usize..].iter().for_each(|&member| {
                        found.of[member as usize] = found.ends.len() as u32 - 1;
                    });
                    found.members.extend(unfinished.drain(own as usize..));
                    found.ends.push(found.members.len() as u32);
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(low_link);
                }
            }
        }
        found
    }

    pub(super) fn len(&self) -> u32 {
        self.ends.len() as u32 - 1
    }

    #[inline]
    pub(super) fn members(&self, component: u32) -> &[Node] {
        &self.members
            [self.ends[component as usize] as usize..self.ends[component as usize + 1] as usize]
    }

    /// Whether it is a single node, or an end component whose inner moves are all certain and
    /// unguarded. Its members then have the same future.
    pub(super) fn is_collapsible(&self, graph: &Graph, component: u32) -> bool {
        let is_certain_or_leaves = |index| {
            let edges = graph.stored_edges(index..index + 1);
            edges.len() == 1 && graph.guard(index) == Interval::ALL
                || edges.iter().all(|edge| self.of[edge.to as usize] != component)
        };
        let members = self.members(component);
        members.len() == 1
            || members.iter().all(|&node| graph.moves(node).all(is_certain_or_leaves))
    }

    /// Whether the accumulator can be judged on this graph: no cycle changes it, and no chain of
    /// components is so long that `Odds`, which recurses along it, would overflow the stack.
    pub(super) fn suit_accumulator(&self, graph: &Graph) -> bool {
        const LONGEST_CHAIN: u32 = 1_000;
        // For each component so far, the longest chain of components that follows it.
        let mut chains = Vec::with_capacity(self.len() as usize);
        for component in 0..self.len() {
            let mut longest = 0;
            for edge in self
                .members(component)
                .iter()
                .flat_map(|&node| graph.edge_range(graph.moves(node)))
                .map(|edge| graph.edge(edge))
            {
                match chains.get(self.of[edge.to as usize] as usize) {
                    Some(&chain) => longest = longest.max(chain + 1),
                    // A component without an entry yet is this one, so the edge is on a cycle.
                    None if edge.shift != 0 => return false,
                    None => {}
                }
            }
            chains.push(longest);
        }
        chains.iter().all(|&chain| chain <= LONGEST_CHAIN)
    }
}
