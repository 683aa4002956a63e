//! The relaxed plan from a state: Dijkstra's algorithm on the guide with additive costs, and then
//! the cheapest supporters of the goal, each counted once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::condition::Atom;
use super::graph::{Guide, Node, NodeId, Role};
use super::rules::Cause;
use crate::effects::Terms;
use crate::game::State;
use crate::pack::Pack;
use crate::value::{OperatorId, Slot, Thing};

const UNREACHED: u32 = u32::MAX;

/// What is known of a node in one run.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// How many more of its children it needs.
    missing: u32,
    cost: u32,
    /// When it was reached.
    order: u32,
    /// The child that completed it, or the room that it lies in. `TRUE` if it holds as things are.
    last_child: NodeId,
    /// Where the player must stand for it.
    room: Thing,
    /// Whether it takes more than walking.
    needs_action: bool,
    needs_luck: bool,
}

/// A rule that needs nothing but a walk, and makes some wanted fact true.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opportunity {
    pub(crate) node: NodeId,
    pub(crate) cause: Cause,
    /// Where to go first, or `nothing`.
    pub(crate) room: Thing,
    pub(crate) distance: u32,
    pub(crate) needs_luck: bool,
    /// Whether it is in the relaxed plan.
    pub(crate) is_helpful: bool,
    /// Whether all that it does is make something false, as dropping an item does.
    pub(crate) only_undoes: bool,
}

/// The shortest ways to walk from one room: for each room that can be walked to, the last step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Paths(Vec<Leg>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) from: Thing,
    pub(crate) to: Thing,
    pub(crate) operator: OperatorId,
    pub(crate) node: NodeId,
}

impl Paths {
    /// The rooms that can be walked to, the nearest first.
    pub(crate) fn legs(&self) -> &[Leg] {
        &self.0
    }

    /// The steps to a room, unless it cannot be walked to. A leg comes after the one that leads to it.
    pub(crate) fn to(&self, mut room: Thing, start: Thing) -> Option<Vec<Leg>> {
        let (mut legs, mut earlier) = (Vec::new(), self.0.iter().rev());
        while room != start {
            let leg = earlier.find(|leg| leg.to == room)?;
            legs.push(*leg);
            room = leg.from.some().unwrap_or(start);
        }
        legs.reverse();
        Some(legs)
    }
}

pub(crate) struct Estimator<'g> {
    pub(crate) guide: &'g Guide,
    pack: &'g Pack,
    terms: &'g Terms,
    /// What an action costs, where a step from room to room costs 1.
    pub(crate) action_cost: u32,
    /// Added to a node's cost when the cheapest way is chosen, but not to the estimate.
    pub(crate) penalties: Vec<u32>,
    /// The ways between rooms on which the player has lost an item, each with the item's place.
    /// They count as risks while it is carried.
    pub(crate) spoilers: Vec<(NodeId, Slot)>,
    /// More that count so, for one attempt.
    pub(crate) narrow_ways: Vec<(NodeId, Slot)>,
    pub(crate) allows_luck: bool,
    /// What a risk costs, in actions.
    pub(crate) risk: u32,

    /// The nodes looked at so far.
    pub(crate) work: usize,
    fresh: Vec<Mark>,
    marks: Vec<Mark>,
    /// A cost in the high half, and a node in the low.
    heap: BinaryHeap<Reverse<u64>>,
    /// The nodes that cost no more than the one being passed on, which need no heap.
    level: Vec<NodeId>,
    ready: Vec<NodeId>,
    in_plan: FixedBitSet,
    /// What the last relaxed plan leads to.
    goal: NodeId,
    pub(crate) paths: Paths,
    /// The counters that the last relaxed plan wants changed.
    pub(crate) counters: Vec<Slot>,
}

impl<'g> Estimator<'g> {
    pub(crate) fn new(guide: &'g Guide, pack: &'g Pack, terms: &'g Terms) -> Self {
        let fresh =
            |node: &Node| Mark { missing: node.needed, order: UNREACHED, ..Mark::default() };
        Self {
            guide,
            pack,
            terms,
            action_cost: 8,
            penalties: vec![0; guide.len()],
            allows_luck: true,
            spoilers: Vec::new(),
            narrow_ways: Vec::new(),
            risk: 30,
            work: 0,
            fresh: guide.nodes.iter().map(fresh).collect(),
            marks: Vec::new(),
            heap: BinaryHeap::new(),
            level: Vec::new(),
            ready: Vec::new(),
            in_plan: FixedBitSet::with_capacity(guide.len()),
            goal: Guide::TRUE,
            paths: Paths::default(),
            counters: Vec::new(),
        }
    }

    /// The cost of a relaxed plan to one of some goals, or `None` if there seems to be none.
    pub(crate) fn estimate(&mut self, state: &State, goals: &[NodeId]) -> Option<u32> {
        self.goal = self.run(state, goals, true)?;
        Some(self.extract(self.goal, state))
    }

    /// The facts about places and flags that hold in a state.
    pub(crate) fn subgoals_in(&self, state: &State) -> impl Iterator<Item = NodeId> {
        let holds = |atom: Atom| atom.holds(self.pack, self.terms, state);
        self.guide.subgoals().filter(move |&(_, atom, so)| holds(atom) == Some(so)).map(|it| it.0)
    }

    /// Those that seem within reach from a state.
    pub(crate) fn subgoals_from(&mut self, state: &State) -> Vec<NodeId> {
        self.run(state, &[], true);
        let all = self.guide.subgoals().map(|(node, ..)| node);
        all.filter(|&node| self.marks[node as usize].order != UNREACHED).collect()
    }

    /// Works out `paths` as far as a room, or to every room.
    pub(crate) fn find_paths(&mut self, state: &State, room: Option<Thing>) {
        let goal = room.and_then(|room| self.guide.rooms[room]);
        self.run(state, goal.as_slice(), false);
    }

    /// Returns the first of the goals that is reached.
    fn run(&mut self, state: &State, goals: &[NodeId], may_act: bool) -> Option<NodeId> {
        let guide = self.guide;
        self.marks.clone_from(&self.fresh);
        for &(node, _) in self
            .spoilers
            .iter()
            .chain(&self.narrow_ways)
            .filter(|(_, place)| state.get(*place) == Thing::PLAYER.value())
        {
            self.marks[node as usize].cost = self.risk * self.action_cost;
        }
        self.heap.clear();
        self.level.clear();
        self.ready.clear();
        self.paths.0.clear();
        self.work += guide.len() / 8 + guide.facts.len() / 2;
        for &(node, atom, holds) in &guide.facts {
            if atom.holds(self.pack, self.terms, state) == Some(holds) {
                self.marks[node as usize].missing = 0;
                self.level.push(node);
            }
        }
        for &node in &guide.unconditional {
            self.complete(node, 0, may_act);
        }
        let (mut order, mut cost) = (0, 0);
        loop {
            let node = self.level.pop().or_else(|| {
                let Reverse(next) = self.heap.pop()?;
                cost = (next >> 32) as u32;
                Some(next as NodeId)
            })?;
            order += 1;
            self.marks[node as usize].order = order;
            self.pass_on(node, state, cost, may_act);
            if goals.contains(&node) {
                return Some(node);
            }
        }
    }

    /// Tells a node's parents that it has been reached.
    #[inline]
    fn pass_on(&mut self, node: NodeId, state: &State, cost: u32, may_act: bool) {
        let (guide, mut mark) = (self.guide, self.marks[node as usize]);
        let own = &guide.nodes[node as usize];
        if let Role::Rule(cause) = own.role {
            (mark.room, mark.needs_luck) = (Thing::NOTHING, false);
            mark.needs_action |= cause != Cause::Itself;
        }
        if own.stands_in != [Thing::NOTHING; 2] {
            mark.room = own.stands_in[0].some().unwrap_or(own.stands_in[1]);
            if own.stands_in[0] != Thing::NOTHING {
                self.note_leg(mark);
            }
            for &item in state.contents(mark.room) {
                for (fact, _) in guide.lying[item]
                    .into_iter()
                    .zip(own.stands_in)
                    .filter(|(_, it)| *it != Thing::NOTHING)
                {
                    fact.inspect(|&fact| self.tell(fact, node, mark, cost, may_act));
                }
            }
        }
        let parents = guide.parents_of(node);
        self.work += 1 + parents.len();
        for &parent in parents {
            self.tell(parent, node, mark, cost, may_act);
        }
    }

    #[inline]
    fn tell(&mut self, parent: NodeId, child: NodeId, of_child: Mark, cost: u32, may_act: bool) {
        let mark = &mut self.marks[parent as usize];
        if mark.missing == 0 {
            return;
        }
        mark.missing -= 1;
        mark.cost = mark.cost.saturating_add(of_child.cost);
        mark.needs_action |= of_child.needs_action;
        mark.needs_luck |= of_child.needs_luck;
        mark.room = of_child.room.some().unwrap_or(mark.room);
        if mark.missing == 0 {
            mark.last_child = child;
            self.complete(parent, cost, may_act);
        }
    }

    /// Queues a node that has all the children it needs. `level` is the cost reached so far.
    #[inline]
    fn complete(&mut self, node: NodeId, level: u32, may_act: bool) {
        let role = self.guide.nodes[node as usize].role;
        let own = self.own_cost(role);
        let mark = &mut self.marks[node as usize];
        match role {
            Role::Luck if !(self.allows_luck && may_act) => return,
            Role::Luck => mark.needs_luck = true,
            Role::Rule(_) if !may_act => return,
            Role::Rule(_) if !mark.needs_action => self.ready.push(node),
            Role::Gate | Role::Fact(..) | Role::Risk | Role::Rule(_) | Role::Travel(_) => {}
        }
        if own > 0 {
            mark.cost = mark.cost.saturating_add(own + self.penalties[node as usize]);
        }
        if matches!(role, Role::Travel(_)) && mark.needs_luck {
            self.ready.extend((!mark.needs_action).then_some(node));
            mark.needs_action = true;
        }
        if mark.cost <= level {
            self.level.push(node);
        } else {
            self.heap.push(Reverse(u64::from(mark.cost) << 32 | u64::from(node)));
        }
    }

    #[inline]
    fn own_cost(&self, role: Role) -> u32 {
        match role {
            Role::Gate | Role::Fact(..) | Role::Rule(Cause::Itself) => 0,
            Role::Travel(_) => 1,
            Role::Rule(Cause::Action(_) | Cause::Turn) => self.action_cost,
            Role::Luck => 2 * self.action_cost,
            Role::Risk => self.risk * self.action_cost,
        }
    }

    /// Takes note of how a room was walked into, if it was.
    fn note_leg(&mut self, arrival: Mark) {
        let mut node = arrival.last_child;
        while node != Guide::TRUE && !arrival.needs_action {
            let mark = self.marks[node as usize];
            if let Role::Travel(Cause::Action(operator)) = self.guide.nodes[node as usize].role {
                return self.paths.0.push(Leg {
                    from: mark.room,
                    to: arrival.room,
                    operator,
                    node,
                });
            }
            node = mark.last_child;
        }
    }

    fn extract(&mut self, goal: NodeId, state: &State) -> u32 {
        const MOST_REPEATS: i64 = 200;
        let (guide, mut waiting, mut total) = (self.guide, vec![goal], 0);
        self.in_plan.clear();
        self.counters.clear();
        while let Some(node) = waiting.pop() {
            if self.in_plan.put(node as usize) {
                continue;
            }
            let (own, last) = (&guide.nodes[node as usize], self.marks[node as usize].last_child);
            total += self.own_cost(own.role);
            if own.needed > 1 {
                let latest = self.marks[last as usize].order;
                let used = own
                    .children
                    .iter()
                    .filter(|&&child| self.marks[child as usize].order <= latest);
                waiting.extend(used);
            } else {
                waiting.push(last);
            }
            match own.role {
                Role::Fact(Atom::Reaches(slot, threshold), _) if last != Guide::TRUE => {
                    self.counters.push(slot);
                    let gap = state.get(slot).0.saturating_sub(threshold.0).saturating_abs();
                    let repeats = guide
                        .strides
                        .get(&[node, last])
                        .map_or(0, |stride| (gap / stride).min(MOST_REPEATS));
                    total += repeats as u32
                        * if guide.clocks.contains(&slot) { 1 } else { self.action_cost };
                }
                // Each sum that is wrong counts, even where one rule is to mend them all.
                Role::Fact(Atom::Holds(_), _) if last != Guide::TRUE => {
                    total += 4 * self.action_cost;
                }
                _ => {}
            }
        }
        total
    }

    /// What can be done after no more than a walk, by the last estimate.
    pub(crate) fn opportunities(&self) -> impl Iterator<Item = Opportunity> {
        self.ready.iter().filter_map(|&node| {
            let (Role::Rule(cause) | Role::Travel(cause)) = self.guide.nodes[node as usize].role
            else {
                return None;
            };
            let (mark, gains) = (self.marks[node as usize], self.gains(node, 2));
            let distance =
                self.guide.rooms[mark.room].map_or(0, |room| self.marks[room as usize].cost);
            (gains.is_some() && cause != Cause::Itself).then(|| Opportunity {
                node,
                cause,
                room: mark.room,
                distance,
                needs_luck: mark.needs_luck,
                is_helpful: self.in_plan[node as usize],
                only_undoes: gains == Some(false),
            })
        })
    }

    /// The room to walk to, and the rule that then runs by itself, if that is all the plan asks.
    pub(crate) fn last_walk(&self) -> Option<(Thing, NodeId)> {
        let is_automatic =
            |node: NodeId| self.guide.nodes[node as usize].role == Role::Rule(Cause::Itself);
        let mut ready = self.ready.iter().copied();
        let node = ready
            .find(|&node| self.in_plan[node as usize] && is_automatic(node))
            .or((!self.marks[self.goal as usize].needs_action).then_some(self.goal))?;
        Some((self.marks[node as usize].room.some()?, node))
    }

    /// `None` if a node leads to no fact that is now false. Else whether one of those is positive.
    fn gains(&self, node: NodeId, depth: usize) -> Option<bool> {
        let gains = self.guide.parents_of(node).iter().filter_map(|&parent| {
            let mark = self.marks[parent as usize];
            match self.guide.nodes[parent as usize].role {
                Role::Fact(..) if mark.missing == 0 && !mark.needs_action => None,
                Role::Fact(Atom::Near(_), _) => Some(false),
                Role::Fact(atom, holds) => Some(holds || matches!(atom, Atom::Reaches(..))),
                Role::Gate if depth > 0 => self.gains(parent, depth - 1),
                _ => None,
            }
        });
        gains.max().or(self.in_plan[node as usize].then_some(true))
    }
}
