//! Goes breadth first from the root, so that the first path to anything is a shortest one.

use fixedbitset::FixedBitSet;

use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Leg, Node};
use crate::value::HashSet;

/// An outcome of a move, as the walk comes upon it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) from: (Node, i64),
    pub(crate) leg: Leg,
    /// The position of `from` in the walk.
    position: u32,
}

pub(crate) struct Walk {
    /// Each state in the order reached: the position that it was reached from, and how.
    trail: Vec<(u32, Leg)>,
    /// The fewest moves that could reach something that the graph does not show.
    pub(crate) horizon: usize,
}

impl Walk {
    /// Goes on only from the states that `enters` accepts, and stops when `visit` says it is done.
    pub(crate) fn new(
        graph: &Graph,
        budget: &mut Budget<'_>,
        enters: impl Fn(Node, i64) -> bool,
        mut visit: impl FnMut(Visit) -> bool,
    ) -> (Self, Result<(), Limit>) {
        let mut walk = Self {
            trail: vec![(0, (0, graph.root(), graph.origin.unwrap_or(0)))],
            horizon: usize::MAX,
        };
        let (mut nodes, mut pairs) = (FixedBitSet::with_capacity(graph.len()), HashSet::new());
        let (mut position, mut depth, mut depth_ends) = (0, 0, 1);
        while let Some(&(_, (_, node, value))) = walk.trail.get(position) {
            if position == depth_ends {
                (depth, depth_ends) = (depth + 1, walk.trail.len());
            }
            if graph.is_open(node) {
                walk.horizon =
                    walk.horizon.min(if node == graph.unknown() { depth } else { depth + 1 });
            }
            for index in graph.moves(node).filter(|&index| graph.guard(index).contains(value)) {
                for edge in graph.edges(index) {
                    let leg = (index, edge.to, value + edge.shift);
                    if visit(Visit { from: (node, value), leg, position: position as u32 }) {
                        return (walk, Ok(()));
                    }
                    let is_new = |nodes: &mut FixedBitSet, pairs: &mut HashSet<_>| {
                        if graph.origin.is_some() {
                            pairs.insert((leg.1, leg.2))
                        } else {
                            !nodes.put(leg.1 as usize)
                        }
                    };
                    if enters(leg.1, leg.2) && is_new(&mut nodes, &mut pairs) {
                        walk.trail.push((position as u32, leg));
                    }
                }
            }
            // The graph is already within the limits, but pairs of a node and a value may not be.
            let checked = if pairs.len() * 200 > budget.limits.bytes {
                Err(Limit::Memory)
            } else {
                budget.spend(graph.moves(node).len() * if pairs.is_empty() { 0 } else { 10 })
            };
            if checked.is_err() && graph.origin.is_some() {
                return (walk, checked);
            }
            position += 1;
        }
        (walk, Ok(()))
    }

    /// From the opening to a visit.
    pub(crate) fn path(&self, visit: Visit) -> Vec<Leg> {
        let (mut path, mut position) = (vec![visit.leg], visit.position);
        while position != 0 {
            let (earlier, leg) = self.trail[position as usize];
            path.push(leg);
            position = earlier;
        }
        path.reverse();
        path
    }
}
