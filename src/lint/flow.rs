//! The places that play can be in, the code that it can run, and what leads from one to another.

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::pack::{Key, Pack};
use crate::script::Statement;
use crate::value::{EndingId, Id, SceneId, ScriptId, TableId, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Start,
    /// Wherever a `goto` leads that is worked out in play.
    SomeRoom,
    Room(Thing),
    Scene(SceneId),
    Ending(EndingId),
    Script(ScriptId),
    Table(TableId),
}

impl Spot {
    /// Where a statement itself hands over to.
    pub(super) fn after(pack: &Pack, statement: &Statement) -> Option<Self> {
        Some(match statement {
            Statement::GotoScene(scene, _) => Self::Scene(*scene),
            Statement::GotoRoom(room) => {
                let room = room.constant().map(Thing::from_value);
                room.filter(|&room| pack.is_room(room)).map_or(Self::SomeRoom, Self::Room)
            }
            Statement::End(ending) => Self::Ending(*ending),
            Statement::Run(script, _) => Self::Script(*script),
            Statement::Roll(table) => Self::Table(*table),
            _ => return None,
        })
    }

    /// The noun and the name of a spot that a player can arrive at.
    pub(super) fn entry(self, pack: &Pack) -> Option<(&'static str, &Key)> {
        match self {
            Self::Room(room) => Some(("room", &pack.things[room].key)),
            Self::Scene(scene) => Some(("scene", &pack.scenes[scene].key)),
            Self::Ending(ending) => Some(("ending", &pack.endings[ending].key)),
            _ => None,
        }
    }
}

pub(super) struct Flow {
    graph: DiGraph<Spot, ()>,
    /// Where the nodes of the rooms, scenes, endings, scripts and tables start.
    starts: [usize; 5],
    first_room: Thing,
}

impl Flow {
    /// Every spot, and no ways between them.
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

    fn node(&self, spot: Spot) -> NodeIndex {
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

    pub(super) fn link(&mut self, from: Spot, to: Spot) {
        self.graph.add_edge(self.node(from), self.node(to), ());
    }

    pub(super) fn links(&self, from: Spot, to: Spot) -> bool {
        self.graph.contains_edge(self.node(from), self.node(to))
    }

    pub(super) fn reverse(&mut self) {
        self.graph.reverse();
    }

    pub(super) fn nothing_seen(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.graph.node_count())
    }

    pub(super) fn is_in(&self, seen: &FixedBitSet, spot: Spot) -> bool {
        seen[self.node(spot).index()]
    }

    /// Marks all that a spot leads to, itself first, and returns those that were not yet marked.
    pub(super) fn flood(&self, from: Spot, seen: &mut FixedBitSet) -> Vec<Spot> {
        let mut found = Vec::from_iter((!seen.put(self.node(from).index())).then_some(from));
        let mut done = 0;
        while let Some(&spot) = found.get(done) {
            let new = self.graph.neighbors(self.node(spot)).filter(|next| !seen.put(next.index()));
            found.extend(new.map(|next| self.graph[next]));
            done += 1;
        }
        found
    }

    /// The unmarked spots, in groups that lead to each other. A group comes before those that it
    /// leads to.
    pub(super) fn groups_outside(&self, seen: &FixedBitSet) -> Vec<Vec<Spot>> {
        let unseen = |node: NodeIndex, spot: &Spot| (!seen[node.index()]).then_some(*spot);
        let rest = self.graph.filter_map(unseen, |_, ()| Some(()));
        // Unlike Tarjan's, this one does not recurse.
        let groups = petgraph::algo::kosaraju_scc(&rest).into_iter().rev();
        groups.map(|group| group.into_iter().map(|node| rest[node]).collect()).collect()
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
