//! Strongly connected components, by Tarjan's algorithm with an explicit stack. `petgraph`'s needs
//! its own graph type and recurses, and neither suits ten million states.

use crate::solver::search::{Graph, Node};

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
        Self::by_tarjan(graph.len(), |node, nth| graph.successor(node, nth))
    }

    /// `successor(node, n)` is the target of the node's `n`th edge, or `None` past the last.
    pub(super) fn by_tarjan(nodes: usize, successor: impl Fn(Node, usize) -> Option<Node>) -> Self {
        const NONE: u32 = u32::MAX;
        let mut found =
            Self { of: vec![NONE; nodes], members: Vec::with_capacity(nodes), ends: vec![0] };
        // `unfinished` is Tarjan's stack, and a node's `number` is its position there. `path` is the
        // depth-first search's own stack: a node, its next edge, and its low-link.
        let (mut number, mut unfinished, mut path) =
            (vec![NONE; nodes], Vec::new(), Vec::<(Node, u32, u32)>::new());
        for start in 0..nodes as Node {
            let mut next = Some(start).filter(|_| number[start as usize] == NONE);
            loop {
                if let Some(node) = next.take() {
                    number[node as usize] = unfinished.len() as u32;
                    path.push((node, 0, unfinished.len() as u32));
                    unfinished.push(node);
                }
                let Some((node, nth, low_link)) = path.last_mut() else { break };
                if let Some(to) = successor(*node, *nth as usize) {
                    *nth += 1;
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

    /// Whether the accumulator can be judged on this graph: no cycle changes it, and no chain of
    /// components is so long that `Odds`, which recurses along it, would overflow the stack.
    pub(crate) fn suit_accumulator(&self, graph: &Graph) -> bool {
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
