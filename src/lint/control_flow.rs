//! A pack's control-flow graph: its rooms, scenes, endings, scripts and tables, with an edge
//! wherever one can pass control to another. Conditions are ignored.

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::effects::{Effect, Origin, Stop, Written};
use crate::pack::{Key, Pack};
use crate::value::{EndingId, Id, SceneId, ScriptId, TableId, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Start,
    /// The target of a `goto` whose room is known only in play.
    SomeRoom,
    Room(Thing),
    Scene(SceneId),
    Ending(EndingId),
    Script(ScriptId),
    Table(TableId),
}

impl Spot {
    /// Where an effect itself passes control to, without looking into its blocks.
    pub(super) fn target_of(pack: &Pack, written: &Written, effect: &Effect) -> Option<Self> {
        match *effect {
            Effect::Stop(Stop::Scene(scene)) => Some(Self::Scene(scene)),
            Effect::Stop(Stop::Room(room)) => {
                Some(written.room(pack, room).map_or(Self::SomeRoom, Self::Room))
            }
            Effect::Stop(Stop::End(ending)) => Some(Self::Ending(ending)),
            Effect::Call(routine) => match written.routines[routine].origin {
                Origin::Script(script) => Some(Self::Script(script)),
                Origin::Table(table) => Some(Self::Table(table)),
                Origin::Engine => None,
            },
            Effect::Stop(Stop::Leave | Stop::Refuse | Stop::Fault)
            | Effect::Set(..)
            | Effect::Evaluate(_)
            | Effect::When(_)
            | Effect::Repeat(..)
            | Effect::Reach(_) => None,
        }
    }

    /// The noun and the name of a spot that a player can arrive at.
    pub(super) fn entry(self, pack: &Pack) -> Option<(&'static str, &Key)> {
        match self {
            Self::Room(room) => Some(("room", &pack.things[room].key)),
            Self::Scene(scene) if pack.scenes[scene].piece.is_none() => {
                Some(("scene", &pack.scenes[scene].key))
            }
            Self::Ending(ending) => Some(("ending", &pack.endings[ending].key)),
            _ => None,
        }
    }
}

pub(super) struct ControlFlowGraph {
    graph: DiGraph<Spot, ()>,
    /// Where the nodes of the rooms, scenes, endings, scripts and tables start.
    starts: [usize; 5],
    first_room: Thing,
}

impl ControlFlowGraph {
    /// Every spot, and no edges.
    pub(super) fn new(pack: &Pack) -> Self {
        let mut graph = DiGraph::new();
        let mut add = |spots: &mut dyn Iterator<Item = Spot>| {
            let start = graph.node_count();
            for spot in spots {
                graph.add_node(spot);
            }
            start
        };
        add(&mut [Spot::Start, Spot::SomeRoom].into_iter());
        let starts = [
            add(&mut pack.all_rooms().map(Spot::Room)),
            add(&mut pack.scenes.ids().map(Spot::Scene)),
            add(&mut pack.endings.ids().map(Spot::Ending)),
            add(&mut pack.scripts.ids().map(Spot::Script)),
            add(&mut pack.tables.ids().map(Spot::Table)),
        ];
        Self { graph, starts, first_room: pack.layout.first_room() }
    }

    fn index(&self, spot: Spot) -> NodeIndex {
        NodeIndex::new(match spot {
            Spot::Start => 0,
            Spot::SomeRoom => 1,
            Spot::Room(room) => self.starts[0] + room.index() - self.first_room.index(),
            Spot::Scene(scene) => self.starts[1] + scene.index(),
            Spot::Ending(ending) => self.starts[2] + ending.index(),
            Spot::Script(script) => self.starts[3] + script.index(),
            Spot::Table(table) => self.starts[4] + table.index(),
        })
    }

    pub(super) fn add_edge(&mut self, from: Spot, to: Spot) {
        self.graph.add_edge(self.index(from), self.index(to), ());
    }

    pub(super) fn has_edge(&self, from: Spot, to: Spot) -> bool {
        self.graph.contains_edge(self.index(from), self.index(to))
    }

    pub(super) fn reverse(&mut self) {
        self.graph.reverse();
    }

    pub(super) fn empty_set(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.graph.node_count())
    }

    pub(super) fn is_in(&self, seen: &FixedBitSet, spot: Spot) -> bool {
        seen[self.index(spot).index()]
    }

    /// Breadth-first search from a spot. Adds what it reaches to `seen`, and returns the spots that
    /// were new, in the order found.
    pub(super) fn mark_reachable(&self, from: Spot, seen: &mut FixedBitSet) -> Vec<Spot> {
        let mut found = Vec::from_iter((!seen.put(self.index(from).index())).then_some(from));
        let mut done = 0;
        while let Some(&spot) = found.get(done) {
            let new = self.graph.neighbors(self.index(spot)).filter(|next| !seen.put(next.index()));
            found.extend(new.map(|next| self.graph[next]));
            done += 1;
        }
        found
    }

    /// The strongly connected components of the spots that are not in `seen`, in topological order.
    pub(super) fn components_outside(&self, seen: &FixedBitSet) -> Vec<Vec<Spot>> {
        let unseen = |node: NodeIndex, spot: &Spot| (!seen[node.index()]).then_some(*spot);
        let rest = self.graph.filter_map(unseen, |_, ()| Some(()));
        // Kosaraju's algorithm, because petgraph's version of Tarjan's recurses and a pack may be huge.
        let components = petgraph::algo::kosaraju_scc(&rest).into_iter().rev();
        components.map(|component| component.into_iter().map(|node| rest[node]).collect()).collect()
    }
}

/// The rooms, scenes and endings among some spots, in written order.
pub(super) fn entries<'p>(pack: &'p Pack, spots: &[Spot]) -> Vec<(Spot, &'static str, &'p Key)> {
    let entry = |&spot: &Spot| spot.entry(pack).map(|(noun, key)| (spot, noun, key));
    let mut entries: Vec<_> = spots.iter().filter_map(entry).collect();
    entries.sort_by_key(|(.., key)| key.span);
    entries
}

/// "`a`, `b` and `c`", or the first few and how many more.
pub(super) fn names(entries: &[(Spot, &str, &Key)]) -> String {
    const MOST: usize = 5;
    let mut names: Vec<_> =
        entries.iter().take(MOST).map(|(.., key)| format!("`{}`", key.id)).collect();
    names.extend((entries.len() > MOST).then(|| format!("{} more", entries.len() - MOST)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
