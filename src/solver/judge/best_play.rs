//! The move to make in each state. Of those with the best odds, it is the one that starts the
//! shortest way to a win by such moves, so best play neither dawdles nor loops for ever.
//!
//! An outcome with one chance in `n` counts as `n` actions, the tries that it takes on average, so
//! a long shot is no short cut. The ways are found by Dijkstra's algorithm, one strongly connected
//! component at a time, and are kept in pieces as the odds are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::pieces::Pieces;
use super::{Components, Odds, Quotient};
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::search::{Graph, Interval, Node};

/// How a state goes on to a win. Of two that are as short, the earlier move is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    length: u32,
    first: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct BestPlay {
    quotient: Quotient,
    /// For the nodes of the quotient.
    odds: Odds,
    /// These and `ways` are for the whole graph, as merging loses distances.
    components: Arc<Components>,
    /// `None` where the game cannot be won.
    ways: Vec<Pieces<Option<Way>>>,
    /// The memory that `ways` has grown by.
    bytes: usize,
}

/// The best moves of one component, at one value of the accumulator.
struct Choices {
    /// The values for which they are the same.
    valid: Interval,
    /// Each way out, with the node that it starts from.
    exits: BinaryHeap<Reverse<(Way, Node)>>,
    /// Each edge within the component: where it leads, the edge as a way, and where it starts.
    inner: Vec<(Node, Way, Node)>,
}

impl Way {
    fn then(self, rest: Self) -> Self {
        Self { length: self.length.saturating_add(rest.length), ..self }
    }
}

impl BestPlay {
    /// Works out every state that best play can lead to. `None` if the graph does not suit its
    /// accumulator.
    pub(crate) fn new(
        pack: &Pack,
        graph: &Graph,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self>, Limit> {
        let components = Arc::new(Components::new(graph));
        let Some(quotient) = Quotient::new(graph, Arc::clone(&components)) else { return Ok(None) };
        let odds = Odds::of_winning(pack, graph, &quotient, 0.0, budget)?;
        let ended = |ending| pack.is_win(ending).then_some(Way { length: 0, first: None });
        let ways = graph.nodes().map(|node| Pieces::new(graph.ending(node).map(ended))).collect();
        let mut this = Self { quotient, odds, components, ways, bytes: 0 };
        match graph.origin {
            Some(value) => this.work_out(graph, (graph.root(), value), budget)?,
            // In this order every successor is already known, so nothing recurses.
            None => (0..this.components.len()).try_for_each(|component| {
                this.work_out(graph, (this.components.members(component)[0], 0), budget)
            })?,
        }
        Ok(Some(this))
    }

    /// Makes sure that a state is known, also if best play does not lead to it.
    pub(crate) fn work_out(
        &mut self,
        graph: &Graph,
        (node, value): (Node, i64),
        budget: &mut Budget<'_>,
    ) -> Result<(), Limit> {
        self.way(graph, node, value, budget).map(drop)
    }

    /// The move, unless the game is over or lost, and the chance of a win.
    pub(crate) fn at(&self, (node, value): (Node, i64)) -> Option<(Option<u32>, f64)> {
        let (_, way) = self.ways[node as usize].at(value)?;
        Some((way.and_then(|way| way.first), self.odds.at(self.quotient.class(node), value)?))
    }

    fn odds(
        &mut self,
        graph: &Graph,
        node: Node,
        value: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(Interval, f64), Limit> {
        self.odds.value(self.quotient.graph(graph), self.quotient.class(node), value, budget)
    }

    fn way(
        &mut self,
        graph: &Graph,
        node: Node,
        value: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(Interval, Option<Way>), Limit> {
        if let Some(known) = self.ways[node as usize].at(value) {
            return Ok(known);
        }
        if self.bytes > budget.limits.bytes / 2 {
            return Err(Limit::Memory);
        }
        let components = Arc::clone(&self.components);
        let members = components.members(components.of[node as usize]);
        let mut choices =
            Choices { valid: Interval::ALL, exits: BinaryHeap::new(), inner: Vec::new() };
        for &member in members {
            self.add_best_moves(graph, (member, value), &mut choices, budget)?;
        }
        let Choices { valid, exits: mut queue, mut inner } = choices;
        inner.sort_unstable();
        while let Some(Reverse((way, to))) = queue.pop() {
            if self.settle(to, value, (valid, Some(way))) {
                let edges = inner[inner.partition_point(|edge| edge.0 < to)..].iter();
                let edges = edges.take_while(|edge| edge.0 == to);
                queue.extend(edges.map(|&(_, edge, from)| Reverse((edge.then(way), from))));
            }
        }
        for &member in members {
            self.settle(member, value, (valid, None));
        }
        Ok(self.ways[node as usize].at(value).unwrap_or((valid, None)))
    }

    /// Stores a node's way unless it has one, and says whether it did. The members of a component
    /// are always stored together, so they are all known over the same values.
    fn settle(&mut self, node: Node, value: i64, piece: (Interval, Option<Way>)) -> bool {
        let pieces = &mut self.ways[node as usize];
        let is_new = pieces.at(value).is_none();
        if is_new {
            pieces.insert(value, piece, &mut self.bytes);
        }
        is_new
    }

    fn add_best_moves(
        &mut self,
        graph: &Graph,
        (node, value): (Node, i64),
        choices: &mut Choices,
        budget: &mut Budget<'_>,
    ) -> Result<(), Limit> {
        budget.spend(1 + 4 * graph.moves(node).len())?;
        let (interval, best) = self.odds(graph, node, value, budget)?;
        choices.valid = choices.valid.meet(interval);
        let least = best - self.odds.precision(self.quotient.class(node));
        for index in graph.moves(node).filter(|_| best > 0.0) {
            let guard = graph.guard(index);
            choices.valid = choices.valid.meet(guard.around(value));
            let leaving =
                graph.edges(index).filter(|edge| guard.contains(value) && edge.to != node);
            let (mut won, mut leaves) = (0.0, 0.0);
            for edge in leaving.clone() {
                let (interval, odds) = self.odds(graph, edge.to, value + edge.shift, budget)?;
                choices.valid = choices.valid.meet(interval.before(edge.shift));
                (won, leaves) = (won + edge.chance * odds, leaves + edge.chance);
            }
            // A move that may loop back can be repeated, so condition on its leaving.
            for edge in leaving.filter(|_| won >= least * leaves) {
                let step = Way { length: edge.chance.recip().round() as u32, first: Some(index) };
                if self.components.of[edge.to as usize] == self.components.of[node as usize] {
                    choices.inner.push((edge.to, step, node));
                } else {
                    let (interval, rest) = self.way(graph, edge.to, value + edge.shift, budget)?;
                    choices.valid = choices.valid.meet(interval.before(edge.shift));
                    choices.exits.extend(rest.map(|rest| Reverse((step.then(rest), node))));
                }
            }
        }
        Ok(())
    }
}
