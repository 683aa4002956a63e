//! The probability of a win under best play: the MDP's maximal reachability probability.
//!
//! It is found one strongly connected component at a time, successors first. A component with chance
//! in its cycles goes to [`Mdp`]; any other takes the best move out of it. With an accumulator, a
//! node's probability is a piecewise constant function of it. The pieces are computed on demand and
//! memoised, so all the states of one interval are solved as one.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::components::Components;
use super::mdp::Mdp;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Interval, Node};
use crate::value::{HashMap, HashSet};

/// An interval of the accumulator, and the probability of winning throughout it.
type Piece = (Interval, f64);

#[derive(Debug)]
pub(crate) struct Odds {
    components: Arc<Components>,
    /// For each node, the node that stores its pieces. The members of an end component have equal
    /// probabilities, so they share one.
    representative: Vec<Node>,
    /// For each representative, the pieces computed so far, sorted by interval.
    pieces: Vec<SmallVec<[Piece; 1]>>,
    /// For each component, whether it is a single node or an end component whose inner moves are
    /// all certain and unguarded. Its members then share one representative.
    is_collapsed: Vec<bool>,
    /// The memory that `pieces` has grown by.
    bytes: usize,
}

impl Odds {
    /// `open` is the probability given to unexplored nodes: 0 for a lower bound, 1 for an upper.
    pub(crate) fn of_winning(
        pack: &Pack,
        graph: &Graph,
        components: Arc<Components>,
        open: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let wins = |ending| f64::from(pack.is_win(ending));
        let worth = |node| graph.ending(node).map(wins).or(graph.is_open(node).then_some(open));
        let (mut representative, mut is_collapsed): (Vec<_>, _) =
            (graph.nodes().collect(), Vec::new());
        for component in 0..components.len() {
            let members = components.members(component);
            let is_certain_or_leaves = |index| {
                let mut edges = graph.edges(index);
                edges.len() == 1 && graph.guard(index) == Interval::ALL
                    || edges.all(|edge| components.of[edge.to as usize] != component)
            };
            is_collapsed.push(
                members.len() == 1
                    || members.iter().all(|&node| graph.moves(node).all(is_certain_or_leaves)),
            );
            if is_collapsed[component as usize] {
                for &node in members {
                    representative[node as usize] = members[0];
                }
            }
        }
        let pieces = graph
            .nodes()
            .map(|node| worth(node).map(|worth| (Interval::ALL, worth)).into_iter().collect())
            .collect();
        let mut odds = Self { components, representative, pieces, is_collapsed, bytes: 0 };
        match graph.origin {
            Some(value) => drop(odds.value(graph, graph.root(), value, budget)?),
            // In this order every successor is already known, so nothing recurses.
            None => (0..odds.components.len()).try_for_each(|component| {
                odds.value(graph, odds.components.members(component)[0], 0, budget).map(drop)
            })?,
        }
        Ok(odds)
    }

    #[inline]
    fn known(&self, node: Node, value: i64) -> Option<Piece> {
        let pieces = &self.pieces[self.representative[node as usize] as usize];
        pieces
            .get(pieces.partition_point(|(interval, _)| interval.1 < value))
            .copied()
            .filter(|(interval, _)| interval.0 <= value)
    }

    pub(crate) fn at(&self, node: Node, value: i64) -> Option<f64> {
        self.known(node, value).map(|(_, odds)| odds)
    }

    #[inline]
    fn value(
        &mut self,
        graph: &Graph,
        node: Node,
        value: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Piece, Limit> {
        self.known(node, value).map_or_else(|| self.solve_component(graph, node, value, budget), Ok)
    }

    /// Computes and stores the piece around `value`. `valid` shrinks to the interval over which
    /// every guard and every successor that was consulted gives the same answer.
    fn solve_component(
        &mut self,
        graph: &Graph,
        node: Node,
        value: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Piece, Limit> {
        let component = self.components.of[node as usize];
        if self.bytes > budget.limits.bytes / 2 {
            return Err(Limit::Memory);
        }
        if !self.is_collapsed[component as usize] {
            return self.solve_as_mdp(graph, node, value, budget);
        }
        let (mut valid, mut best, members) =
            (Interval::ALL, 0.0, self.components.members(component).len());
        let representative = self.representative[node as usize];
        for member in 0..members {
            let moves = graph.moves(self.components.members(component)[member]);
            budget.spend(4 * moves.len())?;
            for index in moves {
                let guard = graph.guard(index);
                let (mut own, mut won, mut leaves) = (guard.around(value), 0.0, 0.0);
                for edge in graph.edges(index).filter(|_| guard.contains(value)) {
                    if self.representative[edge.to as usize] != representative {
                        let (interval, odds) =
                            self.value(graph, edge.to, value + edge.shift, budget)?;
                        (own, won, leaves) = (
                            own.meet(interval.before(edge.shift)),
                            won + edge.chance * odds,
                            leaves + edge.chance,
                        );
                    }
                }
                // A move that may loop back can be repeated, so condition on its leaving.
                let odds = if leaves > 0.0 { won / leaves } else { 0.0 };
                if odds >= 1.0 {
                    return Ok(self.store(representative, value, (own, 1.0)));
                }
                (valid, best) = (valid.meet(own), odds.max(best));
            }
        }
        Ok(self.store(representative, value, (valid, best)))
    }

    /// The same for all members of a component that cannot be collapsed to one node.
    fn solve_as_mdp(
        &mut self,
        graph: &Graph,
        node: Node,
        value: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Piece, Limit> {
        let component = self.components.of[node as usize];
        let members = self.components.members(component).to_vec();
        let local: HashMap<Node, u32> = members.iter().copied().zip(0..).collect();
        let (mut mdp, mut valid) = (Mdp::new(members.len()), Interval::ALL);
        for (&member, from) in members.iter().zip(0..) {
            for index in graph.moves(member) {
                let guard = graph.guard(index);
                valid = valid.meet(guard.around(value));
                if guard.contains(value) {
                    mdp.add_move(from);
                    for edge in graph.edges(index) {
                        if let Some(&to) = local.get(&edge.to) {
                            mdp.add_inner(to, edge.chance);
                        } else {
                            let (interval, odds) =
                                self.value(graph, edge.to, value + edge.shift, budget)?;
                            valid = valid.meet(interval.before(edge.shift));
                            mdp.add_exit(edge.chance, odds);
                        }
                    }
                }
            }
        }
        let odds = mdp.solve(budget)?;
        for (&member, &odds) in members.iter().zip(&odds) {
            if self.known(member, value).is_none() {
                self.store(member, value, (valid, odds));
            }
        }
        Ok((valid, odds[local[&node] as usize]))
    }

    /// Stores a piece. It is merged with a neighbour of equal probability, and trimmed where it
    /// overlaps any other.
    fn store(&mut self, representative: Node, value: i64, (mut interval, odds): Piece) -> Piece {
        let pieces = &mut self.pieces[representative as usize];
        let mut position = pieces.partition_point(|(known, _)| known.1 < value);
        let same = |other: f64| other.to_bits() == odds.to_bits();
        if let Some(&(next, other)) =
            pieces.get(position).filter(|(next, _)| next.0 - 1 <= interval.1)
        {
            interval.1 = if same(other) { pieces.remove(position).0.1 } else { next.0 - 1 };
        }
        if let Some(&(last, other)) =
            pieces[..position].last().filter(|(last, _)| last.1 + 1 >= interval.0)
        {
            position -= usize::from(same(other));
            interval.0 = if same(other) { pieces.remove(position).0.0 } else { last.1 + 1 };
        }
        let capacity = pieces.capacity();
        pieces.insert(position, (interval, odds));
        self.bytes += (pieces.capacity() - capacity) * size_of::<Piece>();
        (interval, odds)
    }

    /// A move with the best odds. Of several, the one that starts the shortest way out of the
    /// component, found by breadth-first search, so that best play never loops for ever between
    /// states of equal probability.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn best_move(&self, graph: &Graph, start: Node, value: i64) -> Option<u32> {
        let component = self.components.of[start as usize];
        let tolerance = if self.is_collapsed[component as usize] { 1e-14 } else { 1e-10 };
        let (mut queue, mut seen) =
            (VecDeque::from([(start, None)]), HashSet::<Node>::from([start]));
        while let Some((node, first)) = queue.pop_front() {
            let best = self.at(node, value)?;
            for index in graph.moves(node).filter(|&index| {
                graph.guard(index).contains(value) && graph.action(index).is_some()
            }) {
                let leaving = || graph.edges(index).filter(|edge| edge.to != node);
                let won: Option<f64> = leaving()
                    .map(|edge| Some(edge.chance * self.at(edge.to, value + edge.shift)?))
                    .sum();
                let leaves: f64 = leaving().map(|edge| edge.chance).sum();
                if won.is_none_or(|won| leaves == 0.0 || won / leaves < best - tolerance) {
                    continue;
                }
                let first = first.or(Some(index));
                if leaving().any(|edge| self.components.of[edge.to as usize] != component) {
                    return first;
                }
                queue.extend(
                    leaving().filter(|edge| seen.insert(edge.to)).map(|edge| (edge.to, first)),
                );
            }
        }
        None
    }
}
