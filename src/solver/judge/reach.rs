//! Backward reachability: the nodes, and the values of the accumulator, from which a target can be
//! reached. It is a least fixed point, found one strongly connected component at a time, successors
//! first.

use super::quotient::Quotient;
use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Interval, Node};
use crate::value::OrderedSet;

/// The positions in `Region::sets` of the empty set and of the set of all values.
const NOWHERE: u32 = 0;
const EVERYWHERE: u32 = 1;

/// A set of states: for each node, some intervals of the accumulator.
#[derive(Debug)]
pub(crate) struct Region<'q> {
    quotient: &'q Quotient,
    /// For each node of the quotient, the position of its set in `sets`. Few different sets occur, so they are shared.
    of: Vec<u32>,
    sets: OrderedSet<Vec<Interval>>,
}

impl<'q> Region<'q> {
    /// The states from which a target can be reached. `seed` adds the values at which a node of
    /// the quotient's graph, which it is given, is itself a target.
    pub(crate) fn reaching(
        graph: &Graph,
        quotient: &'q Quotient,
        budget: &mut Budget<'_>,
        seed: impl Fn(&Graph, Node, &mut Vec<Interval>),
    ) -> Result<Self, Limit> {
        let (graph, components) = (quotient.graph(graph), &quotient.components);
        let mut region = Self {
            quotient,
            of: vec![NOWHERE; graph.len()],
            sets: [Vec::new(), vec![Interval::ALL]].into_iter().collect(),
        };
        let mut found = Vec::new();
        for component in 0..components.len() {
            let members = components.members(component);
            let is_inner =
                |index| graph.edges(index).any(|edge| components.of[edge.to as usize] == component);
            let is_guarded = |&node: &Node| {
                graph
                    .moves(node)
                    .any(|index| graph.guard(index) != Interval::ALL && is_inner(index))
            };
            // If no move within the component is guarded, all members reach each other at every value,
            // so one pass gives them one answer. Otherwise each is recomputed until none changes.
            let shared =
                members.len() == 1 || graph.origin.is_none() || !members.iter().any(is_guarded);
            loop {
                let mut changed = false;
                for group in members.chunks(if shared { members.len() } else { 1 }) {
                    found.clear();
                    for &node in group {
                        seed(graph, node, &mut found);
                        budget.spend(region.add_preimage(graph, node, &mut found))?;
                    }
                    let set = region.intern(&mut found);
                    for &node in group {
                        changed |= std::mem::replace(&mut region.of[node as usize], set) != set;
                    }
                }
                if shared || !changed {
                    break;
                }
            }
        }
        Ok(region)
    }

    /// Adds the values from which a node's moves lead into the region, and returns the work done.
    fn add_preimage(&self, graph: &Graph, node: Node, found: &mut Vec<Interval>) -> usize {
        let mut work = 1;
        for index in graph.moves(node) {
            let guard = graph.guard(index);
            for edge in graph.edges(index) {
                if found.last() == Some(&Interval::ALL) {
                    return work;
                }
                let set = &self.sets[self.of[edge.to as usize] as usize];
                work += 1 + set.len();
                found.extend(
                    set.iter()
                        .map(|interval| interval.before(edge.shift).meet(guard))
                        .filter(|interval| interval.0 <= interval.1),
                );
            }
        }
        work
    }

    /// Merges intervals that overlap or touch, and returns the position of the result in `sets`.
    fn intern(&mut self, found: &mut Vec<Interval>) -> u32 {
        if found.is_empty() || found.contains(&Interval::ALL) {
            return if found.is_empty() { NOWHERE } else { EVERYWHERE };
        }
        found.sort_unstable();
        found.dedup_by(|next, last| {
            let touches = next.0 <= last.1.saturating_add(1);
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        self.sets.get_index_of(found).unwrap_or_else(|| self.sets.insert_full(found.clone()).0)
            as u32
    }

    /// For a node of the whole graph.
    #[inline]
    pub(crate) fn contains(&self, node: Node, value: i64) -> bool {
        let node = self.quotient.class(node);
        self.sets[self.of[node as usize] as usize].iter().any(|interval| interval.contains(value))
    }

    /// Adds the values at a node of the quotient that are not in the region.
    pub(crate) fn gaps(&self, node: Node, gaps: &mut Vec<Interval>) {
        let mut from = Some(i64::MIN);
        for interval in &self.sets[self.of[node as usize] as usize] {
            gaps.extend(
                from.filter(|&from| from < interval.0).map(|from| Interval(from, interval.0 - 1)),
            );
            from = interval.1.checked_add(1);
        }
        gaps.extend(from.map(|from| Interval(from, i64::MAX)));
    }
}
