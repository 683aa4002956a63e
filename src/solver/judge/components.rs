//! Strongly connected components. `petgraph` wants its own graph type and recurses, and neither
//! suits ten million states.

use crate::solver::search::{Graph, Node};

/// Numbered so that every edge leads to the same component or an earlier one.
#[derive(Debug, Default)]
pub(crate) struct Components {
    pub(super) of: Vec<u32>,
    members: Vec<Node>,
    ends: Vec<u32>,
}

impl Components {
    pub(crate) fn new(graph: &Graph) -> Self {
        Self::by_tarjan(graph.len(), |node, nth| graph.successor(node, nth))
    }

    pub(super) fn by_tarjan(nodes: usize, successor: impl Fn(Node, usize) -> Option<Node>) -> Self {
        const NONE: u32 = u32::MAX;
        let mut found =
            Self { of: vec![NONE; nodes], members: Vec::with_capacity(nodes), ends: vec![0] };
        // A node's number is its place on the stack of unfinished nodes.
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
                let Some((node, nth, lowest)) = path.last_mut() else { break };
                if let Some(to) = successor(*node, *nth as usize) {
                    *nth += 1;
                    match (found.of[to as usize], number[to as usize]) {
                        (NONE, NONE) => next = Some(to),
                        (NONE, earlier) => *lowest = earlier.min(*lowest),
                        _ => {}
                    }
                    continue;
                }
                let (own, lowest) = (number[*node as usize], *lowest);
                path.pop();
                if lowest == own {
                    unfinished[own as usize..].iter().for_each(|&member| {
                        found.of[member as usize] = found.ends.len() as u32 - 1;
                    });
                    found.members.extend(unfinished.drain(own as usize..));
                    found.ends.push(found.members.len() as u32);
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(lowest);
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
    /// components is so long that following it would overflow the stack.
    pub(crate) fn suit_accumulator(&self, graph: &Graph) -> bool {
        const LONGEST_CHAIN: u32 = 1_000;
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
                    None if edge.shift != 0 => return false,
                    None => {}
                }
            }
            chains.push(longest);
        }
        chains.iter().all(|&chain| chain <= LONGEST_CHAIN)
    }
}
