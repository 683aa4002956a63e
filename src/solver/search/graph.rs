use std::ops::Range;

use crate::game::{Action, Fault};
use crate::value::{EndingId, Id, OrderedSet};

pub(crate) type Node = u32;

/// Values of the accumulator, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Interval(pub(crate) i64, pub(crate) i64);

impl Interval {
    pub(crate) const ALL: Self = Self(i64::MIN, i64::MAX);

    #[inline]
    pub(crate) fn contains(self, value: i64) -> bool {
        self.0 <= value && value <= self.1
    }

    #[inline]
    pub(crate) fn meet(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    /// The values that lie in this interval once `shift` is added. An open end stays open.
    #[inline]
    pub(crate) fn before(self, shift: i64) -> Self {
        let back = |end: i64, open| if end == open { end } else { end.saturating_sub(shift) };
        Self(back(self.0, i64::MIN), back(self.1, i64::MAX))
    }

    /// The side of this interval, or its inside, on which a value lies.
    #[inline]
    pub(crate) fn around(self, value: i64) -> Self {
        match value {
            _ if value < self.0 => Self(i64::MIN, self.0 - 1),
            _ if value > self.1 => Self(self.1 + 1, i64::MAX),
            _ => self,
        }
    }
}

/// An action, for some values of the accumulator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) action: u32,
    pub(crate) guard: u32,
    pub(crate) first_edge: u32,
}

/// One outcome of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: Node,
    pub(crate) chance: f64,
    /// What it adds to the accumulator.
    pub(crate) shift: i64,
}

/// An [`Edge`] as it is stored. Few different chances and shifts occur, so they go by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StoredEdge {
    pub(crate) to: Node,
    /// Its position among the graph's `labels`.
    pub(crate) label: u32,
}

/// The states of a game, as a Markov decision process (MDP): in each node the player picks a move,
/// and chance then picks one of that move's edges.
/// The first nodes are the endings. Then come `unknown`, `broken` and `root`, and then the states.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub(super) endings: u32,
    /// The moves of each node, or [`Graph::UNEXPANDED`] until it has been expanded.
    pub(crate) spans: Vec<[u32; 2]>,
    pub(crate) moves: Vec<Move>,
    pub(crate) edges: Vec<StoredEdge>,
    /// Each different chance, as its bits, with a shift.
    pub(super) labels: OrderedSet<(u64, i64)>,
    pub(super) guards: OrderedSet<Interval>,
    /// `None` is the opening, which nobody chooses.
    pub(super) actions: OrderedSet<Option<Action>>,
    /// The accumulator's value at the root, if there is one.
    pub(crate) origin: Option<i64>,
    /// Each different fault, and some of the moves that meet it.
    pub(crate) faults: Vec<(Fault, Vec<u32>)>,
    /// Whether some node has not been expanded, or some edge leads to [`Graph::unknown`].
    pub(crate) is_partial: bool,
}

impl Graph {
    pub(super) const UNEXPANDED: [u32; 2] = [1, 0];

    /// A graph with the same endings, labels and guards, whose root is not yet expanded.
    pub(crate) fn without_states(&self) -> Self {
        let mut spans = self.spans[..self.root() as usize].to_vec();
        spans.push(Self::UNEXPANDED);
        let (labels, guards) = (self.labels.clone(), self.guards.clone());
        let Self { endings, origin, is_partial, .. } = *self;
        Self { endings, spans, labels, guards, origin, is_partial, ..Self::default() }
    }

    /// Stands for whatever could not be followed.
    pub(crate) fn unknown(&self) -> Node {
        self.endings
    }

    /// Where an opening that meets a fault leads.
    pub(super) fn broken(&self) -> Node {
        self.endings + 1
    }

    /// Its one move is the opening.
    pub(crate) fn root(&self) -> Node {
        self.endings + 2
    }

    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(crate) fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    pub(crate) fn states(&self) -> usize {
        self.len() - self.root() as usize - 1
    }

    pub(crate) fn ending(&self, node: Node) -> Option<EndingId> {
        (node < self.endings).then(|| EndingId::new(node as usize))
    }

    pub(crate) fn is_waiting(&self, node: Node) -> bool {
        node > self.root()
    }

    /// Whether anything at all may follow from here.
    pub(crate) fn is_open(&self, node: Node) -> bool {
        self.spans[node as usize] == Self::UNEXPANDED
    }

    #[inline]
    pub(crate) fn moves(&self, node: Node) -> Range<u32> {
        let [first, end] = self.spans[node as usize];
        first..end
    }

    pub(crate) fn action(&self, index: u32) -> Option<Action> {
        self.actions[self.moves[index as usize].action as usize]
    }

    #[inline]
    pub(crate) fn guard(&self, index: u32) -> Interval {
        match self.moves[index as usize].guard {
            0 => Interval::ALL,
            guard => self.guards[guard as usize],
        }
    }

    /// The positions of the edges of some moves, which lie together.
    #[inline]
    pub(crate) fn edge_range(&self, moves: Range<u32>) -> Range<usize> {
        let first = |index: u32| {
            self.moves
                .get(index as usize)
                .map_or(self.edges.len(), |found| found.first_edge as usize)
        };
        if moves.is_empty() { 0..0 } else { first(moves.start)..first(moves.end) }
    }

    #[inline]
    pub(crate) fn edge(&self, position: usize) -> Edge {
        let StoredEdge { to, label } = self.edges[position];
        let (chance, shift) = self.labels[label as usize];
        Edge { to, chance: f64::from_bits(chance), shift }
    }

    #[inline]
    pub(crate) fn edges(&self, index: u32) -> impl ExactSizeIterator<Item = Edge> + Clone {
        self.edge_range(index..index + 1).map(|position| self.edge(position))
    }

    /// The edges of some moves.
    #[inline]
    pub(crate) fn stored_edges(&self, moves: Range<u32>) -> &[StoredEdge] {
        &self.edges[self.edge_range(moves)]
    }

    #[inline]
    pub(crate) fn shift(&self, edge: StoredEdge) -> i64 {
        self.labels[edge.label as usize].1
    }

    /// The memory that it takes, with an allowance for the tables that judging it will add.
    pub(super) fn bytes(&self) -> usize {
        self.len() * 64
            + size_of_val(&self.moves[..])
            + size_of_val(&self.edges[..])
            + (self.labels.len() + self.actions.len()) * 64
    }
}

/// Where one run of a step has led.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub(super) node: Node,
    /// What it added to the accumulator.
    pub(super) shift: i64,
    /// Where it left the loose items, as a position among the search's placings.
    pub(super) placing: u32,
}

impl Arrival {
    pub(super) fn at(node: Node) -> Self {
        Self { node, shift: 0, placing: 0 }
    }
}

/// One way in which a move can turn out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub(super) arrival: Arrival,
    pub(super) chance: f64,
}
