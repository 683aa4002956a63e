//! One attempt to reach an ending: greedy best-first search on the real game, which estimates a
//! state only when it is taken from a queue.

use std::collections::VecDeque;
use std::hash::BuildHasher as _;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use hashbrown::DefaultHashBuilder;

use super::frontier::{Frontier, Promise};
use super::guide::{Estimator, NodeId, Paths};
use super::luck::Wishes;
use super::runner::{Move, Runner};
use super::style::Style;
use super::successors::{self, Errand, Successor, action_of};
use crate::effects::Effects;
use crate::game::{Action, Step};
use crate::solver::reduce::Slice;
use crate::value::{EndingId, HashMap, HashSet, Id, Slot, Thing, Value};

/// Counts some work, and says whether the search may go on.
pub(super) type Effort<'e> = &'e mut dyn FnMut(usize) -> bool;

/// How an attempt ended.
pub(super) enum Verdict {
    Reached(Vec<Move>),
    /// It tried all that it could think of.
    Exhausted,
    GaveUp,
}

struct Node {
    parent: Option<usize>,
    moves: Box<[Move]>,
    /// The moves from the start.
    length: u32,
    estimate: u32,
    /// Each slot that differs from the start.
    slots: Box<[(Slot, Value)]>,
    /// Two bits for each slot: whether it has changed, and whether it has been the player.
    progress: FixedBitSet,
    paths: Paths,
    /// The counters that its relaxed plan wants changed.
    counters: Box<[Slot]>,
    successors: VecDeque<Successor>,
}

pub(super) struct BestFirst<'s, 'g> {
    pub(super) runner: &'s mut Runner,
    pub(super) estimator: &'s mut Estimator<'g>,
    effects: &'g Effects,
    slice: &'s Slice,
    endings: &'s [EndingId],
    /// What the relaxed plan is to reach: the endings, or on a detour some fact.
    goals: Vec<NodeId>,
    style: Style,
    bytes: usize,
    most_bytes: usize,
    /// The slots that tell states apart, and the alarms that do.
    keyed: Vec<Slot>,
    alarms: Vec<(Slot, Value)>,
    /// The slots whose changing counts as progress.
    milestones: FixedBitSet,
    start: Vec<Value>,
    /// The items lost on the last walk, as the estimator's `spoilers` has them.
    losses: Vec<(NodeId, Slot)>,
    nodes: Vec<Node>,
    frontier: Frontier,
    /// For each state met, the fewest moves to it.
    lengths: HashMap<u64, u32>,
    novelties: HashSet<u64>,
    hasher: DefaultHashBuilder,
}

impl<'s, 'g> BestFirst<'s, 'g> {
    pub(super) fn new(
        runner: &'s mut Runner,
        estimator: &'s mut Estimator<'g>,
        (effects, slice): (&'g Effects, &'s Slice),
        endings: &'s [EndingId],
        style: Style,
        most_bytes: usize,
    ) -> Self {
        let (guide, pack) = (estimator.guide, Arc::clone(&runner.pack));
        let is_clock = |slot: &Slot| guide.clocks.contains(slot);
        let visits = pack.all_rooms().map(|room| pack.layout.visited(room));
        let milestones = slice.keyed.iter().copied().filter(|slot| !is_clock(slot)).chain(visits);
        runner.state.rewind(0);
        runner.frozen.clear();
        runner.shuns_luck = !style.allows_luck;
        runner.luck.unwished = style.unwished;
        estimator.risk = style.risk;
        estimator.narrow_ways = if style.keeps_items { guide.narrow_ways() } else { Vec::new() };
        (estimator.action_cost, estimator.allows_luck) = (style.action_cost, style.allows_luck);
        Self {
            keyed: slice
                .keyed
                .iter()
                .copied()
                .filter(|slot| style.counts_ticks || !is_clock(slot))
                .collect(),
            alarms: guide.alarms().collect(),
            milestones: milestones.map(Id::index).collect(),
            start: pack.slots.ids().map(|slot| runner.state.get(slot)).collect(),
            runner,
            estimator,
            effects,
            slice,
            endings,
            goals: guide.goals(endings),
            style,
            bytes: 0,
            most_bytes,
            losses: Vec::new(),
            nodes: Vec::new(),
            frontier: Frontier::default(),
            lengths: HashMap::new(),
            novelties: HashSet::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Searches from the start for one of the endings, and returns what `descend` does.
    pub(super) fn run(&mut self, patience: usize, effort: Effort<'_>) -> Result<usize, Verdict> {
        let opening =
            Successor { needs_luck: true, ..Successor::new(Thing::NOTHING, Errand::Arrive) };
        self.nodes.push(Node {
            parent: None,
            moves: Box::new([]),
            length: 0,
            estimate: u32::MAX,
            slots: Box::new([]),
            progress: FixedBitSet::with_capacity(2 * self.start.len()),
            paths: Paths::default(),
            counters: Box::new([]),
            successors: [opening].into(),
        });
        self.frontier.push(0, Promise { estimate: u32::MAX, progress: 0, is_novel: false });
        self.descend(patience, effort)
    }

    /// Searches afresh from a node, for a fact or else for the endings. `None` if that seems hopeless.
    pub(super) fn restart(
        &mut self,
        from: usize,
        fact: Option<NodeId>,
        patience: usize,
        effort: Effort<'_>,
    ) -> Result<Option<usize>, Verdict> {
        self.goals = fact.map_or_else(|| self.estimator.guide.goals(self.endings), |it| vec![it]);
        self.frontier = Frontier::default();
        self.lengths.clear();
        self.novelties.clear();
        self.load(from);
        if !self.add(from, Vec::new(), self.runner.mark(), false) {
            return Ok(None);
        }
        let best = self.descend(patience, effort)?;
        Ok((fact.is_none() || self.nodes[best].estimate == 0).then_some(best))
    }

    /// Returns the node with the best estimate: when a detour has reached its fact, when `patience`
    /// nodes in a row have been no better, or when none is left. `Err` ends the whole attempt.
    fn descend(&mut self, patience: usize, effort: Effort<'_>) -> Result<usize, Verdict> {
        let mut best = self.nodes.len() - 1;
        let is_detour = self.goals != self.estimator.guide.goals(self.endings);
        while self.nodes.len() - best <= patience && !(is_detour && self.nodes[best].estimate == 0)
        {
            let nodes = &self.nodes;
            let has_more = |node: usize, only_helpful: bool| {
                nodes[node]
                    .successors
                    .front()
                    .is_some_and(|next| !only_helpful || next.helps.is_some())
            };
            let Some(parent) = self.frontier.next(&mut self.runner.luck, has_more) else { break };
            let known = self.nodes.len();
            if let Some(last) = self.try_next(parent) {
                let legs: Vec<_> =
                    self.lineage(parent).map(|it| &self.nodes[it].moves[..]).collect();
                let moves = legs.into_iter().rev().flatten().cloned().chain(last).collect();
                return Err(Verdict::Reached(moves));
            }
            if let Some(node) = self.nodes.get(known) {
                self.bytes += node.bytes();
                best = if node.estimate < self.nodes[best].estimate { known } else { best };
            }
            let work = std::mem::take(&mut self.runner.work)
                + std::mem::take(&mut self.estimator.work) / 2;
            let is_full = self.nodes.len() > self.style.most_states
                || self.bytes + self.runner.state.heap.bytes() > self.most_bytes;
            if !effort(work + self.keyed.len() / 4) || is_full {
                return Err(Verdict::GaveUp);
            }
        }
        Ok(best)
    }

    pub(super) fn estimate_of(&self, node: usize) -> u32 {
        self.nodes[node].estimate
    }

    /// A node, and then each that led to it.
    pub(super) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + use<'_, 's, 'g> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// Puts the game into a node's state.
    pub(super) fn load(&mut self, node: usize) {
        self.runner.state.rewind(0);
        for &(slot, value) in &self.nodes[node].slots {
            self.runner.state.set(slot, value);
        }
    }

    /// Tries a node's next successor. Returns its moves if they reach the goal.
    fn try_next(&mut self, parent: usize) -> Option<Vec<Move>> {
        let successor = self.nodes[parent].successors.pop_front()?;
        self.load(parent);
        let (mark, mut moves) = (self.runner.mark(), Vec::new());
        let is_done = self.walk(parent, successor.room, &mut moves)
            && self.run_errand(parent, &successor, &mut moves);
        let ending = self.runner.ending();
        if ending.is_some_and(|ending| self.endings.contains(&ending)) {
            return Some(moves);
        }
        let is_alive = ending.is_none()
            && (moves.is_empty() || self.add(parent, moves, mark, successor.helps.is_some()));
        // The relaxed plan is steered away from a rule that has turned out to be a trap.
        if let Some(rule) =
            successor.helps.filter(|_| !is_alive || !is_done && !successor.needs_luck)
        {
            self.penalise(rule);
            self.losses.retain(|loss| !self.estimator.spoilers.contains(loss));
            self.estimator.spoilers.append(&mut self.losses);
        }
        self.losses.clear();
        None
    }

    fn penalise(&mut self, node: NodeId) {
        let penalty = &mut self.estimator.penalties[node as usize];
        *penalty = (*penalty + self.style.action_cost).min(40 * self.style.action_cost);
    }

    /// Says whether it arrived.
    fn walk(&mut self, parent: usize, room: Thing, moves: &mut Vec<Move>) -> bool {
        let Some(room) = room.some() else { return true };
        let Some(legs) = self.nodes[parent].paths.to(room, self.runner.state.here()) else {
            return false;
        };
        legs.into_iter().all(|leg| {
            let mark = self.runner.mark();
            let is_taken = self.take(action_of(self.effects, leg.operator), &Wishes::new(), moves);
            let state = &self.runner.state;
            let is_lost = |&&(slot, was): &&(Slot, Value)| {
                was == Thing::PLAYER.value()
                    && state.get(slot) != was
                    && self.runner.pack.layout.placed_by(slot).is_some()
            };
            self.losses.extend(
                state.journal()[mark..].iter().filter(is_lost).map(|&(slot, _)| (leg.node, slot)),
            );
            let has_arrived =
                is_taken && self.runner.state.here() == leg.to && self.runner.ending().is_none();
            if !has_arrived {
                self.penalise(leg.node);
            }
            has_arrived
        })
    }

    /// Says whether it was carried out, or has been replaced by the successors that it stands for.
    fn run_errand(&mut self, parent: usize, successor: &Successor, moves: &mut Vec<Move>) -> bool {
        const LONGEST_WAIT: usize = 400;
        let action = match successor.errand {
            Errand::Arrive if parent == 0 => None,
            Errand::Arrive => return true,
            Errand::Take(action) => Some(action),
            Errand::Wait if self.slice.waiting.is_none() || self.runner.state.scene().is_some() => {
                return true;
            }
            Errand::Wait => self.slice.waiting,
            Errand::Fill(_) | Errand::Everything => {
                let operator = if let Errand::Fill(operator) = successor.errand {
                    Some(operator)
                } else {
                    None
                };
                let actions = successors::actions_on_offer(self.runner, self.effects, operator);
                self.insert(parent, successor, actions);
                moves.clear();
                return true;
            }
        };
        let before = self.key();
        let is_taken = self.take(action, &successor.wishes, moves);
        let more = self.runner.other_answers(action);
        self.insert(parent, successor, more);
        if self.style.allows_luck {
            self.add_lucky(parent, successor, action == self.slice.waiting);
        }
        let counters = |this: &Self| {
            this.nodes[parent]
                .counters
                .iter()
                .map(|&it| this.runner.state.get(it))
                .collect::<Vec<_>>()
        };
        for _ in (0..LONGEST_WAIT).take_while(|_| is_taken && successor.errand == Errand::Wait) {
            let (mark, earlier) = (self.runner.mark(), counters(self));
            if self.key() != before || !self.take(action, &successor.wishes, moves) {
                break;
            } else if counters(self) == earlier && self.key() == before {
                self.runner.state.rewind(mark);
                moves.pop();
                break;
            }
        }
        is_taken
    }

    /// Puts actions first among a node's successors, in place of one that stood for them.
    fn insert(&mut self, parent: usize, like: &Successor, actions: Vec<Action>) {
        for action in actions.into_iter().rev() {
            self.nodes[parent]
                .successors
                .push_front(Successor { errand: Errand::Take(action), ..like.clone() });
        }
    }

    /// Adds the same successor with one more of its last step's draws coming out otherwise. That
    /// comes next where the plan counts on luck, and else last.
    fn add_lucky(&mut self, parent: usize, successor: &Successor, is_waiting: bool) {
        const MOST_WISHES: usize = 3;
        let is_free = successor.wishes.is_empty()
            && (is_waiting || successor.helps.is_some() || self.runner.state.scene().is_some());
        if !(is_free || successor.needs_luck && successor.wishes.len() < MOST_WISHES) {
            return;
        }
        let successors = &mut self.nodes[parent].successors;
        for wish in self.runner.luck.alternatives().into_iter().rev() {
            if successor.wishes.iter().all(|earlier| earlier.is_before(wish)) {
                let wishes = successor.wishes.iter().copied().chain([wish]).collect();
                if successor.needs_luck && successor.wishes.is_empty() {
                    successors.push_front(Successor { wishes, ..successor.clone() });
                } else {
                    successors.push_back(Successor { wishes, helps: None, ..successor.clone() });
                }
            }
        }
    }

    /// Takes one step, and says whether it was taken.
    fn take(&mut self, action: Option<Action>, wishes: &Wishes, moves: &mut Vec<Move>) -> bool {
        let is_taken = action.is_none_or(|it| self.runner.offers(it))
            && self.runner.step(action, wishes) == Step::Done;
        moves.extend(is_taken.then(|| self.runner.last_move(action)));
        is_taken
    }

    fn key(&self) -> u64 {
        let state = &self.runner.state;
        let values = self.keyed.iter().map(|&slot| state.get(slot).0 as u64);
        let alarms = self.alarms.iter().map(|&(clock, value)| u64::from(state.get(clock) >= value));
        values.chain(alarms).fold(0, |hash, value| {
            (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    /// Adds the present state as a node, unless it is known. `false` if it seems lost.
    fn add(&mut self, parent: usize, moves: Vec<Move>, mark: usize, is_helpful: bool) -> bool {
        /// A clock that starts below this is a puzzle in itself, and is never frozen.
        const LONG_CLOCK: i64 = 60;
        let length = self.nodes[parent].length + moves.len() as u32;
        let wanted: Vec<_> = self.nodes[parent]
            .counters
            .iter()
            .filter(|it| !self.keyed.contains(it))
            .map(|&it| self.runner.state.get(it))
            .collect();
        let key = self.hasher.hash_one((self.key(), wanted));
        // A state is met again only by a way so much shorter that a clock could tell.
        if self.lengths.get(&key).is_some_and(|&known| 5 * length + 25 >= 4 * known) {
            return true;
        }
        self.lengths.insert(key, length);
        let Some(estimate) = self.estimator.estimate(&self.runner.state, &self.goals) else {
            return false;
        };
        if self.style.freezes_clocks && parent == 0 {
            let clocks = self.estimator.guide.clocks.iter().copied();
            let lasts = |clock: &Slot| {
                self.runner.state.get(*clock).number().as_whole().is_some_and(|it| it >= LONG_CLOCK)
            };
            self.runner.frozen = clocks
                .filter(|clock| lasts(clock) && !self.estimator.counters.contains(clock))
                .collect();
        }
        let (state, mut progress) = (&self.runner.state, self.nodes[parent].progress.clone());
        for &(slot, _) in state.journal()[mark..]
            .iter()
            .filter(|(slot, _)| self.milestones.contains(slot.index()))
        {
            progress.insert(2 * slot.index());
            if self.runner.pack.layout.placed_by(slot).is_some()
                && state.get(slot) == Thing::PLAYER.value()
            {
                progress.insert(2 * slot.index() + 1);
            }
        }
        let mut slots: Vec<_> =
            state.journal().iter().map(|&(slot, _)| (slot, state.get(slot))).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.retain(|&(slot, value)| self.start[slot.index()] != value);
        let (pack, count, mut is_novel) =
            (&self.runner.pack, progress.count_ones(..) as u32, false);
        for &slot in &self.keyed {
            if state.get(slot) != self.start[slot.index()] {
                // To have dropped a thing in yet another room is nothing new.
                let is_dropped = progress[2 * slot.index() + 1]
                    && pack.is_room(Thing::from_value(state.get(slot)));
                let value = (!is_dropped).then(|| state.get(slot));
                is_novel |= self.novelties.insert(self.hasher.hash_one((
                    self.style.ranks_novelty.then(|| estimate / self.style.action_cost),
                    count,
                    slot,
                    value,
                )));
            }
        }
        self.frontier.push(self.nodes.len(), Promise { estimate, progress: count, is_novel });
        let before = self.nodes[parent].estimate;
        // A helpful step that raises the estimate has shown up a flaw in the last relaxed plan.
        let is_probed = is_helpful && estimate < before
            || is_novel
                && (!is_helpful || estimate > before.saturating_add(2 * self.style.action_cost));
        if is_probed {
            self.frontier.probe(self.nodes.len());
        }
        self.nodes.push(Node {
            parent: Some(parent),
            moves: moves.into(),
            length,
            estimate,
            slots: slots.into(),
            progress,
            paths: self.estimator.paths.clone(),
            counters: self.estimator.counters[..].into(),
            successors: successors::of_estimate(
                self.estimator,
                self.effects,
                self.runner,
                self.style.is_shuffled,
            ),
        });
        true
    }
}

impl Node {
    /// With an allowance for its places in the queues and tables.
    fn bytes(&self) -> usize {
        400 + size_of_val(&*self.moves)
            + size_of_val(&*self.slots)
            + self.progress.len() / 8
            + size_of_val(self.paths.legs())
            + self.successors.capacity() * size_of::<Successor>()
    }
}
