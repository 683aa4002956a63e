//! Breadth-first search from the root, so that the first path to anything is a shortest one.

use fixedbitset::FixedBitSet;

use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Leg, Node};
use crate::value::HashSet;

/// An edge, as the search follows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    /// A node, and the accumulator's value there.
    pub(crate) from: (Node, i64),
    pub(crate) leg: Leg,
    /// The position of `from` in `Walk::queue`.
    position: u32,
}

pub(crate) struct Walk {
    /// Each state in the order reached, as its parent's position and the edge from there. Nothing
    /// is removed, so this is also the tree of shortest paths.
    queue: Vec<(u32, Leg)>,
    /// A lower bound on the moves to any state that the graph leaves unexplored, or `usize::MAX` if
    /// the search met none. A path no longer than this is a shortest one in the whole game.
    pub(crate) horizon: usize,
}

impl Walk {
    /// Calls `visit` for each edge until it returns `true`. Expands only the states that `enters`
    /// accepts.
    pub(crate) fn new(
        graph: &Graph,
        budget: &mut Budget<'_>,
        enters: impl Fn(Node, i64) -> bool,
        mut visit: impl FnMut(Visit) -> bool,
    ) -> (Self, Result<(), Limit>) {
        let mut walk = Self {
            queue: vec![(0, Leg { index: 0, to: graph.root(), value: graph.origin.unwrap_or(0) })],
            horizon: usize::MAX,
        };
        let (mut seen_nodes, mut seen_states) =
            (FixedBitSet::with_capacity(graph.len()), HashSet::new());
        let (mut position, mut depth, mut level_end) = (0, 0, 1);
        while let Some(&(_, Leg { to: node, value, .. })) = walk.queue.get(position) {
            if position == level_end {
                (depth, level_end) = (depth + 1, walk.queue.len());
            }
            if graph.is_open(node) {
                walk.horizon = walk.horizon.min(depth + 1);
            }
            for index in graph.moves(node).filter(|&index| graph.guard(index).contains(value)) {
                for edge in graph.edges(index) {
                    let leg = Leg { index, to: edge.to, value: value + edge.shift };
                    // What was not tried may end the game at once, and the walk may stop before its turn.
                    if edge.to == graph.unknown() {
                        walk.horizon = walk.horizon.min(depth + 1);
                    }
                    if visit(Visit { from: (node, value), leg, position: position as u32 }) {
                        return (walk, Ok(()));
                    }
                    let is_new = |seen_nodes: &mut FixedBitSet, seen_states: &mut HashSet<_>| {
                        if graph.origin.is_some() {
                            seen_states.insert((leg.to, leg.value))
                        } else {
                            !seen_nodes.put(leg.to as usize)
                        }
                    };
                    if enters(leg.to, leg.value) && is_new(&mut seen_nodes, &mut seen_states) {
                        walk.queue.push((position as u32, leg));
                    }
                }
            }
            // The graph already fits the budget, but with an accumulator `seen_states` can outgrow it,
            // at about 200 bytes a state.
            let checked = if seen_states.len() * 200 > budget.limits.bytes {
                Err(Limit::Memory)
            } else {
                budget.spend(graph.moves(node).len() * if seen_states.is_empty() { 0 } else { 10 })
            };
            if checked.is_err() && graph.origin.is_some() {
                return (walk, checked);
            }
            position += 1;
        }
        (walk, Ok(()))
    }

    /// The shortest path from the root that ends with the visited edge.
    pub(crate) fn path(&self, visit: Visit) -> Vec<Leg> {
        let (mut path, mut position) = (vec![visit.leg], visit.position);
        while position != 0 {
            let (earlier, leg) = self.queue[position as usize];
            path.push(leg);
            position = earlier;
        }
        path.reverse();
        path
    }
}
