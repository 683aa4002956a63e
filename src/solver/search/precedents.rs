//! What some actions did before, filed each time under the part of the key that its footprint covers.

use std::ops::Range;

use super::keys::Keys;
use super::pending::Pending;
use super::{Graph, Move, Node, StoredEdge};
use crate::value::OrderedSet;

#[derive(Debug, Default)]
pub(super) struct Precedents {
    /// Numbers the precedents. A case is a key under the footprint's mask.
    cases: Keys,
    all: Vec<Precedent>,
    /// Under the mask, the key of each state that a precedent leads to, in the order met.
    targets: Vec<u64>,
    moves: Vec<KeptMove>,
    /// Each leads to an ending, or to [`Pending::FIRST`] plus a position among the targets.
    edges: Vec<StoredEdge>,
}

#[derive(Debug)]
struct Precedent {
    targets: Range<u32>,
    moves: Range<u32>,
    first_edge: u32,
    steps: u32,
}

#[derive(Clone, Copy, Debug)]
struct KeptMove {
    action: u32,
    guard: u32,
    edges: u32,
}

/// What came of trying them.
pub(super) struct Trial<'t> {
    /// Their moves are the graph's from this one on.
    pub(super) first_move: u32,
    /// Where each run led, in order.
    pub(super) met: &'t [Node],
    pub(super) steps: u32,
}

impl Precedents {
    pub(super) fn bytes(&self) -> usize {
        self.cases.bytes()
            + size_of_val(&self.all[..])
            + size_of_val(&self.targets[..])
            + size_of_val(&self.moves[..])
            + size_of_val(&self.edges[..])
    }

    /// The number of a case's precedent, and the steps that it took.
    #[inline]
    pub(super) fn find(&self, case: &[u64]) -> Option<(u32, usize)> {
        self.cases.find(case).map(|number| (number, self.all[number as usize].steps as usize))
    }

    /// Files a case that has no precedent.
    pub(super) fn add(
        &mut self,
        (case, mask): (&[u64], &[u64]),
        trial: &Trial<'_>,
        graph: &Graph,
        keys: &Keys,
    ) {
        let states: OrderedSet<Node> =
            trial.met.iter().copied().filter(|&node| graph.is_waiting(node)).collect();
        let moves = trial.first_move..graph.moves.len() as u32;
        let after = |start: usize, count: usize| start as u32..(start + count) as u32;
        self.cases.intern(case);
        self.all.push(Precedent {
            targets: after(self.targets.len(), states.len() * mask.len()),
            moves: after(self.moves.len(), moves.len()),
            first_edge: self.edges.len() as u32,
            steps: trial.steps,
        });
        for &node in &states {
            let key = keys.get(node - graph.root() - 1, mask.len());
            self.targets.extend(key.iter().zip(mask).map(|(word, mask)| word & mask));
        }
        for index in moves {
            let Move { action, guard, .. } = graph.moves[index as usize];
            let edges = graph.stored_edges(index..index + 1);
            self.moves.push(KeptMove { action, guard, edges: edges.len() as u32 });
            self.edges.extend(edges.iter().map(|&edge| {
                let position = states.get_index_of(&edge.to);
                StoredEdge { to: position.map_or(edge.to, |it| Pending::FIRST + it as u32), ..edge }
            }));
        }
    }

    /// Adds a precedent's moves to the graph, as they are from another key.
    #[inline]
    pub(super) fn copy(
        &self,
        number: u32,
        (key, mask): (&[u64], &[u64]),
        graph: &mut Graph,
        pending: &mut Pending,
    ) {
        let Precedent { targets, moves, first_edge, .. } = &self.all[number as usize];
        let offset = pending.len() as Node;
        let mut targets = &self.targets[targets.start as usize..targets.end as usize];
        while let Some(changed) = targets.split_off(..key.len()) {
            let kept = key.iter().zip(mask).map(|(word, mask)| word & !mask);
            pending.push(graph, kept.zip(changed).map(|(kept, changed)| kept | changed));
        }
        let mut next = *first_edge as usize;
        for &KeptMove { action, guard, edges } in
            &self.moves[moves.start as usize..moves.end as usize]
        {
            graph.moves.push(Move { action, guard, first_edge: graph.edges.len() as u32 });
            graph.edges.extend(self.edges[next..][..edges as usize].iter().map(|&edge| {
                StoredEdge {
                    to: edge.to + if edge.to < Pending::FIRST { 0 } else { offset },
                    ..edge
                }
            }));
            next += edges as usize;
        }
    }
}
