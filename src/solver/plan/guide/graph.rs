use super::condition::Atom;
use super::rules::Cause;
use crate::pack::Layout;
use crate::value::{EndingId, HashMap, IdVec, Slot, Thing, Value};

pub(crate) type NodeId = u32;

/// An AND/OR graph. A node is reached once so many of its children are.
#[derive(Debug, Default)]
pub(crate) struct Guide {
    pub(super) nodes: Vec<Node>,
    /// Where the nodes that each node is a child of begin in `parents`. It has one more at its end.
    pub(super) parent_starts: Vec<u32>,
    pub(super) parents: Vec<NodeId>,
    /// The facts that can simply be true in a state.
    pub(super) facts: Vec<(NodeId, Atom, bool)>,
    /// The nodes that need nothing.
    pub(super) unconditional: Vec<NodeId>,
    pub(super) endings: IdVec<EndingId, NodeId>,
    /// For a room, the fact that the player is there.
    pub(super) rooms: IdVec<Thing, Option<NodeId>>,
    /// For an item, the facts that it lies where the player is, and that they can see it there.
    pub(super) lying: IdVec<Thing, [Option<NodeId>; 2]>,
    /// For a fact about a counter and a rule that adds to that, how much it adds.
    pub(super) strides: HashMap<[NodeId; 2], i64>,
    /// The counters that turns change by themselves.
    pub(crate) clocks: Vec<Slot>,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub(super) role: Role,
    pub(super) children: Vec<NodeId>,
    pub(super) needed: u32,
    /// The room, if the node means that the player is there; and the room, if it means that they
    /// are there with light. Otherwise `nothing`.
    pub(super) stands_in: [Thing; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It only joins its children.
    #[default]
    Gate,
    Fact(Atom, bool),
    Luck,
    /// Entering a room where the next turn seems fatal. It costs much, but the guide may be wrong.
    Risk,
    /// A rule, as a way to change something.
    Rule(Cause),
    /// A rule that an action sets off, as a way into a room.
    Travel(Cause),
}

impl Guide {
    pub(super) const TRUE: NodeId = 0;
    pub(super) const FALSE: NodeId = 1;
    pub(super) const LUCK: NodeId = 2;
    pub(super) const RISK: NodeId = 3;

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn parents_of(&self, node: NodeId) -> &[NodeId] {
        &self.parents[self.parent_starts[node as usize] as usize
            ..self.parent_starts[node as usize + 1] as usize]
    }

    pub(crate) fn goals(&self, endings: &[EndingId]) -> Vec<NodeId> {
        endings.iter().map(|&ending| self.endings[ending]).collect()
    }

    /// The facts that are worth a detour: that the player is in a room, holds an item, and the like.
    pub(super) fn subgoals(&self) -> impl Iterator<Item = (NodeId, Atom, bool)> {
        self.facts.iter().copied().filter(|&(_, atom, _)| match atom {
            Atom::Is(slot, _) => slot != Slot::ENDING && !self.clocks.contains(&slot),
            Atom::Apart(_) => true,
            Atom::Reaches(..)
            | Atom::Near(_)
            | Atom::Has(_)
            | Atom::InReach(_)
            | Atom::Holds(_) => false,
        })
    }

    /// Each way between rooms that is closed to some item, with that item's place.
    pub(crate) fn narrow_ways(&self) -> Vec<(NodeId, Slot)> {
        let ways =
            self.nodes.iter().zip(0..).filter(|(node, _)| matches!(node.role, Role::Travel(_)));
        let needs = ways.flat_map(|(node, id)| node.children.iter().map(move |&child| (id, child)));
        let barred = needs.filter_map(|(way, child)| match self.nodes[child as usize].role {
            Role::Fact(Atom::Has(item), false) => Some((way, Layout::place(item))),
            Role::Fact(Atom::Is(slot, value), false) if value == Thing::PLAYER.value() => {
                Some((way, slot))
            }
            _ => None,
        });
        barred.collect()
    }

    /// The thresholds that any rule compares a clock with.
    pub(crate) fn alarms(&self) -> impl Iterator<Item = (Slot, Value)> {
        self.facts.iter().filter_map(|&(_, atom, _)| match atom {
            Atom::Reaches(slot, value) if self.clocks.contains(&slot) => Some((slot, value)),
            _ => None,
        })
    }
}
