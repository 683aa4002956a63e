//! Builds the guide backwards from the endings, so that it holds only the facts that they can need.

use super::condition::{Atom, Condition, ConditionId};
use super::graph::{Guide, Node, NodeId, Role};
use super::rules::{Cause, Change, Rule, Rules};
use super::symbolic::Symbolic;
use crate::effects::Trigger;
use crate::pack::Layout;
use crate::solver::reduce::Relaxation;
use crate::value::{EndingId, HashMap, Slot, Thing, Type, Value};
use crate::words::Blank;

const MOST_WORK: usize = 3_000_000;
const MOST_NODES: usize = 400_000;
const MOST_PRECONDITIONS: usize = 2_000_000;

/// A fact whose node is made first and given its children later, as facts can need each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Literal(Atom, bool),
    /// An item is within reach, in this room if that is known.
    InReach(Thing, Option<Thing>),
    /// An item lies where the player is, and there is light.
    InSight(Thing),
}

pub(super) struct Builder<'s, 'r, 'a> {
    pub(super) symbolic: &'s mut Symbolic<'r, 'a>,
    pub(super) rules: &'s Rules,
    pub(super) guide: Guide,
    facts: HashMap<Fact, NodeId>,
    unlinked: Vec<(Fact, NodeId)>,
    gates: HashMap<(ConditionId, Option<Thing>), NodeId>,
    rule_nodes: HashMap<(Rule, Option<Thing>, Option<Thing>), NodeId>,
    /// For each room, the player being there with light, and with time to act.
    lit_rooms: HashMap<Thing, NodeId>,
    has_light: ConditionId,
    /// How many the rules so far have had between them.
    preconditions: usize,
    /// For each room, the conditions under which a turn there loses the game.
    pub(super) dangers: HashMap<Thing, Vec<ConditionId>>,
}

impl Guide {
    pub(crate) fn new(relaxation: &mut Relaxation<'_>, keyed: &[Slot]) -> Self {
        let pack = relaxation.pack;
        let mut symbolic = Symbolic::new(relaxation, MOST_WORK);
        let rules = Rules::of(&mut symbolic, keyed);
        let constants = [(Role::Gate, 0), (Role::Gate, 1), (Role::Luck, 0), (Role::Risk, 0)];
        let guide = Self {
            nodes: constants.map(|(role, needed)| Node { role, needed, ..Node::default() }).into(),
            rooms: pack.things.iter().map(|_| None).collect(),
            lying: pack.things.iter().map(|_| [None; 2]).collect(),
            ..Self::default()
        };
        let mut builder = Builder {
            has_light: symbolic.has_light(),
            symbolic: &mut symbolic,
            rules: &rules,
            guide,
            facts: HashMap::new(),
            unlinked: Vec::new(),
            gates: HashMap::new(),
            rule_nodes: HashMap::new(),
            lit_rooms: HashMap::new(),
            preconditions: 0,
            dangers: HashMap::new(),
        };
        let unasked = rules
            .fatal(builder.symbolic)
            .into_iter()
            .filter(|rule| !matches!(rule.cause, Cause::Action(_)));
        for danger in unasked.map(|rule| rule.condition) {
            for room in builder.rooms_of(danger).unwrap_or_else(|| builder.lairs(danger)) {
                builder.dangers.entry(room).or_default().push(danger);
            }
        }
        for ending in pack.endings.ids() {
            let reached = builder
                .fact(Fact::Literal(Atom::Is(Slot::ENDING, EndingId::stored(Some(ending))), true));
            builder.guide.endings.push(reached);
        }
        for room in pack.all_rooms() {
            builder.in_lit(room);
        }
        while let Some((fact, node)) = builder.unlinked.pop() {
            let mut children =
                if builder.is_full() { vec![Self::LUCK] } else { builder.achievers(fact, node) };
            children.retain(|&child| child != Self::FALSE);
            children.sort_unstable();
            children.dedup();
            builder.guide.nodes[node as usize].children = children;
        }
        let ticks = |slot: &Slot| {
            let mut changes = rules.others.get(slot).into_iter().flatten();
            changes
                .any(|(rule, change)| rule.cause == Cause::Turn && matches!(change, Change::Add(_)))
        };
        Self { clocks: keyed.iter().copied().filter(ticks).collect(), ..builder.guide }
            .with_parents()
    }

    fn with_parents(mut self) -> Self {
        let children = self
            .nodes
            .iter()
            .zip(0..)
            .flat_map(|(node, id)| node.children.iter().map(move |&it| (it, id)));
        let mut links: Vec<(NodeId, NodeId)> = children.collect();
        links.sort_unstable();
        let starts = (0..=self.nodes.len() as NodeId)
            .map(|node| links.partition_point(|&(child, _)| child < node));
        self.parent_starts = starts.map(|start| start as u32).collect();
        self.unconditional = (0..self.nodes.len() as NodeId)
            .filter(|&it| self.nodes[it as usize].needed == 0)
            .collect();
        self.parents = links.into_iter().map(|(_, parent)| parent).collect();
        self
    }
}

impl Builder<'_, '_, '_> {
    /// Past its size, the guide takes whatever is left for granted.
    fn is_full(&self) -> bool {
        self.guide.nodes.len() > MOST_NODES || self.preconditions > MOST_PRECONDITIONS
    }

    fn node(&mut self, role: Role, children: Vec<NodeId>, needed: usize) -> NodeId {
        self.guide.nodes.push(Node { role, children, needed: needed as u32, ..Node::default() });
        self.guide.nodes.len() as NodeId - 1
    }

    /// A node that needs so many of these.
    pub(super) fn gate(&mut self, mut children: Vec<NodeId>, needed: usize) -> NodeId {
        let needed =
            needed.saturating_sub(children.iter().filter(|&&it| it == Guide::TRUE).count());
        children.retain(|&child| child > Guide::FALSE);
        match children[..] {
            _ if needed == 0 => Guide::TRUE,
            _ if needed > children.len() => Guide::FALSE,
            [only] => only,
            _ => self.node(Role::Gate, children, needed),
        }
    }

    pub(super) fn all(&mut self, children: &[NodeId]) -> NodeId {
        self.gate(children.to_vec(), children.len())
    }

    pub(super) fn fact(&mut self, fact: Fact) -> NodeId {
        if let Some(&node) = self.facts.get(&fact) {
            return node;
        }
        let role = if let Fact::Literal(atom, holds) = fact {
            Role::Fact(atom, holds)
        } else {
            Role::Gate
        };
        let node = self.node(role, Vec::new(), 1);
        match fact {
            Fact::Literal(Atom::Near(item), _) => self.guide.lying[item][0] = Some(node),
            Fact::InSight(item) => self.guide.lying[item][1] = Some(node),
            Fact::Literal(atom, holds) => self.guide.facts.push((node, atom, holds)),
            Fact::InReach(..) => {}
        }
        if let Fact::Literal(Atom::Is(Slot::HERE, room), true) = fact {
            self.guide.rooms[Thing::from_value(room)] = Some(node);
            self.guide.nodes[node as usize].stands_in[0] = Thing::from_value(room);
        }
        self.facts.insert(fact, node);
        self.unlinked.push((fact, node));
        node
    }

    pub(super) fn is(&mut self, slot: Slot, value: Value) -> NodeId {
        let condition = self.symbolic.is(slot, value, true);
        self.condition(condition, None)
    }

    pub(super) fn is_in(&mut self, room: Thing) -> NodeId {
        self.fact(Fact::Literal(Atom::Is(Slot::HERE, room.value()), true))
    }

    pub(super) fn is_lit(&mut self, room: Thing) -> NodeId {
        let dark = self.symbolic.relaxation.effects.is_dark(self.symbolic.relaxation.pack, room);
        let parts = [self.symbolic.condition(dark, false), self.has_light];
        let is_lit = self.symbolic.conditions.any(&parts);
        self.condition(is_lit, Some(room))
    }

    pub(super) fn in_lit(&mut self, room: Thing) -> NodeId {
        if let Some(&node) = self.lit_rooms.get(&room) {
            return node;
        }
        let node = {
            let mut parts = vec![self.is_in(room), self.is_lit(room), self.has_time(room, None)];
            parts.retain(|&part| part != Guide::TRUE);
            match parts[..] {
                [is_in] => is_in,
                _ => self.node(Role::Gate, parts.clone(), parts.len()),
            }
        };
        self.guide.nodes[node as usize].stands_in[1] = room;
        self.lit_rooms.insert(room, node);
        node
    }

    /// A condition, as it reads in a room if that is known.
    pub(super) fn condition(&mut self, id: ConditionId, room: Option<Thing>) -> NodeId {
        if let Some(&node) = self.gates.get(&(id, room)) {
            return node;
        }
        let node = match self.symbolic.conditions[id].clone() {
            Condition::Luck => Guide::LUCK,
            Condition::Literal(atom, holds) => self.literal(atom, holds, room),
            Condition::All(parts) => self.joined(&parts, parts.len(), room),
            Condition::Any(parts) => self.joined(&parts, 1, room),
            Condition::AtLeast(count, parts) => self.joined(&parts, count, room),
        };
        self.gates.insert((id, room), node);
        node
    }

    fn joined(&mut self, parts: &[ConditionId], needed: usize, room: Option<Thing>) -> NodeId {
        let children = parts.iter().map(|&part| self.condition(part, room)).collect();
        self.gate(children, needed)
    }

    fn literal(&mut self, atom: Atom, holds: bool, room: Option<Thing>) -> NodeId {
        match (atom, room) {
            (Atom::Is(Slot::HERE, value), Some(room)) => {
                if (value == room.value()) == holds {
                    Guide::TRUE
                } else {
                    Guide::FALSE
                }
            }
            (Atom::Near(item), Some(room)) => {
                let is_there = self.symbolic.is(Layout::place(item), room.value(), holds);
                self.condition(is_there, None)
            }
            // The player can always be somewhere else.
            (Atom::Is(Slot::HERE, _) | Atom::Near(_), None) if !holds => Guide::TRUE,
            (Atom::InReach(item), _) => self.fact(Fact::InReach(item, room)),
            (Atom::Is(slot, value), _)
                if !holds && self.symbolic.relaxation.pack.slots[slot].of == Type::CONDITION =>
            {
                self.fact(Fact::Literal(Atom::Is(slot, (!value.is_true()).into()), true))
            }
            _ => self.fact(Fact::Literal(atom, holds)),
        }
    }

    /// The nodes of a rule: one for this room, or else one for each of the few that it can run in.
    /// `to` is the room that it is wanted as a way into.
    pub(super) fn rule(&mut self, rule: Rule, room: Option<Thing>, to: Option<Thing>) -> NodeId {
        if let Some(&node) = self.rule_nodes.get(&(rule, room, to)) {
            return node;
        }
        let node = if self.is_full() {
            Guide::LUCK
        } else if let Some(rules) =
            self.rules.as_parts_of_actions(rule, &mut self.symbolic.conditions)
        {
            let children = rules.into_iter().map(|rule| self.rule(rule, room, to)).collect();
            self.gate(children, 1)
        } else if let Some(rooms) = room.map_or_else(|| self.rooms_of(rule.condition), |_| None) {
            let children = rooms.into_iter().map(|room| self.rule(rule, Some(room), to)).collect();
            self.gate(children, 1)
        } else {
            let parts = self.preconditions(rule, room);
            self.preconditions += parts.len();
            let mut children: Vec<_> =
                parts.into_iter().map(|part| self.condition(part, room)).collect();
            children.extend(room.map(|room| self.is_in(room)));
            if let (Some(room), None, Cause::Action(_)) = (room, to, rule.cause) {
                children.push(self.has_time(room, Some(rule)));
            }
            children.extend(to.map(|to| self.is_safe(to)));
            children.retain(|&child| child != Guide::TRUE);
            children.sort_unstable();
            children.dedup();
            let purpose = if to.is_some() && self.is_plain_action(rule) {
                Role::Travel(rule.cause)
            } else {
                Role::Rule(rule.cause)
            };
            let needed = children.len();
            if children.contains(&Guide::FALSE) {
                Guide::FALSE
            } else {
                self.node(purpose, children, needed)
            }
        };
        self.rule_nodes.insert((rule, room, to), node);
        node
    }

    /// Whether a rule is set off by an action that needs nothing typed into it.
    fn is_plain_action(&self, rule: Rule) -> bool {
        let Cause::Action(operator) = rule.cause else { return false };
        match self.symbolic.relaxation.effects.operators[operator].trigger {
            Trigger::Exit(..) | Trigger::Choice(..) => true,
            Trigger::Verb(_, form) => !form.has(Blank::Number) && !form.has(Blank::Topic),
            Trigger::Answer(_) => false,
        }
    }
}
