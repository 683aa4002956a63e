//! The probability of a win under best play: the MDP's maximal reachability probability.
//!
//! It is found one strongly connected component at a time, successors first. A component with chance
//! in its cycles goes to [`Mdp`]; any other takes the best move out of it. With an accumulator, a
//! node's probability is a piecewise constant function of it. The pieces are computed on demand and
//! memoised, so all the states of one interval are solved as one.

use std::sync::Arc;

use super::components::Components;
use super::mdp::Mdp;
use super::pieces::Pieces;
use super::quotient::Quotient;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Interval, Node};
use crate::value::HashMap;

/// An interval of the accumulator, and the probability of winning throughout it.
type Piece = (Interval, f64);

#[derive(Debug)]
pub(crate) struct Odds {
    components: Arc<Components>,
    /// For each node, the node that stores its pieces. The members of an end component have equal
    /// probabilities, so they share one.
    representative: Vec<Node>,
    /// For each representative, the pieces computed so far.
    pieces: Vec<Pieces<f64>>,
    /// For each component, whether its members share one representative.
    is_collapsed: Vec<bool>,
    /// The memory that `pieces` has grown by.
    bytes: usize,
}

impl Odds {
    /// For the nodes of a quotient.
    /// `open` is the probability given to unexplored nodes: 0 for a lower bound, 1 for an upper.
    pub(crate) fn of_winning(
        pack: &Pack,
        graph: &Graph,
        quotient: &Quotient,
        open: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let (graph, components) = (quotient.graph(graph), Arc::clone(&quotient.components));
        let wins = |ending| f64::from(pack.is_win(ending));
        let worth = |node| graph.ending(node).map(wins).or(graph.is_open(node).then_some(open));
        let (mut representative, mut is_collapsed): (Vec<_>, _) =
            (graph.nodes().collect(), Vec::new());
        for component in 0..components.len() {
            let members = components.members(component);
            is_collapsed.push(components.is_collapsible(graph, component));
            if is_collapsed[component as usize] {
                for &node in members {
                    representative[node as usize] = members[0];
                }
            }
        }
        let pieces = graph.nodes().map(|node| Pieces::new(worth(node))).collect();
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
        self.pieces[self.representative[node as usize] as usize].at(value)
    }

    /// The gap within which the odds of two moves from a node count as equal.
    #[cfg(feature = "page")]
    pub(super) fn precision(&self, node: Node) -> f64 {
        if self.is_collapsed[self.components.of[node as usize] as usize] { 1e-13 } else { 1e-10 }
    }

    pub(crate) fn at(&self, node: Node, value: i64) -> Option<f64> {
        self.known(node, value).map(|(_, odds)| odds)
    }

    #[inline]
    pub(super) fn value(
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

    fn store(&mut self, representative: Node, value: i64, piece: Piece) -> Piece {
        self.pieces[representative as usize].insert(value, piece, &mut self.bytes)
    }
}
