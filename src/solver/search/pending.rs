use super::keys::Keys;
use super::{Graph, Node};

/// The keys that the last moves of a graph lead to, and that have not been looked up yet. Looking
/// up many together is faster, and numbers the nodes just as one at a time would.
#[derive(Debug, Default)]
pub(super) struct Pending {
    keys: Vec<u64>,
    hashes: Vec<u32>,
    nodes: Vec<Node>,
    /// The first move that may lead to one of them.
    first_move: u32,
}

impl Pending {
    /// Until it is looked up, the `n`th key stands in an edge as this node plus `n`.
    pub(super) const FIRST: Node = 1 << 31;
    /// About as many as are worth waiting for.
    pub(super) const BATCH: usize = 128;

    pub(super) fn len(&self) -> usize {
        self.hashes.len()
    }

    /// Adds a key that the graph's next moves lead to.
    #[inline]
    pub(super) fn push(&mut self, graph: &Graph, key: impl Iterator<Item = u64>) {
        if self.hashes.is_empty() {
            self.first_move = graph.moves.len() as u32;
        }
        let start = self.keys.len();
        self.keys.extend(key);
        self.hashes.push(Keys::hash(&self.keys[start..]));
    }

    /// Gives each key its node, which may be a new one, and points the edges there.
    pub(super) fn resolve(&mut self, graph: &mut Graph, keys: &mut Keys) {
        let Some(words) = self.keys.len().checked_div(self.len()) else { return };
        keys.prefetch(&self.hashes, words);
        self.nodes.clear();
        for (key, &hash) in self.keys.chunks_exact(words).zip(&self.hashes) {
            let node = keys.intern_hashed(key, hash) + graph.root() + 1;
            if node as usize == graph.len() {
                graph.spans.push(Graph::UNEXPANDED);
            }
            self.nodes.push(node);
        }
        for index in self.first_move..graph.moves.len() as u32 {
            let range = graph.edge_range(index..index + 1);
            let edges = &mut graph.edges[range];
            for edge in edges.iter_mut().filter(|edge| edge.to >= Self::FIRST) {
                edge.to = self.nodes[(edge.to - Self::FIRST) as usize];
            }
            // The sort is stable, so the edges to one node stay in the order of their shifts.
            edges.sort_by_key(|edge| edge.to);
        }
        self.keys.clear();
        self.hashes.clear();
    }
}
