use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::codec::{Codec, Keys};
use super::outcomes::Outcomes;
use super::watcher::Watcher;
use super::{Graph, Interval, Loose, Move, Node, Seen};
use crate::analysis::solver::budget::{Budget, Limit};
use crate::analysis::solver::slice::Slice;
use crate::game::{self, Action, Fault, Offers, Reader, State, Step};
use crate::pack::{Pack, Standard};
use crate::value::{IdVec, Number, SceneId, Slot, Thing, Value};

/// What one run of the step costs besides its statements.
const RUN_STEPS: usize = 25;

/// How a search reduces the game, beyond the [`Slice`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// A stat to leave out of the keys. The edges say what they add to it and need of it.
    pub(crate) accumulator: Option<Slot>,
    /// Items that are never put down. Every route found is real, but some are left out.
    pub(crate) kept: Vec<Thing>,
    /// Items that, once put down, are just somewhere. No route is left out, but some are not real.
    pub(crate) loose: Vec<Thing>,
    /// Whether those are just somewhere even before they are first taken.
    pub(crate) loose_from_start: bool,
    /// Whether to go first where most has changed, and stop at the first win.
    pub(crate) greedy: bool,
}

/// Why a search did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    Limit(Limit),
    /// The plan does not suit this pack, and its graph must not be used.
    Unsuitable,
}

impl From<Limit> for Shortfall {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What is the same for all states of a scene.
#[derive(Debug, Default)]
pub(super) struct Shortcuts {
    pub(super) dead: Vec<Slot>,
    pub(super) owed: Option<Slot>,
}

#[derive(Debug)]
pub(crate) struct Search {
    pub(crate) graph: Graph,
    pub(crate) loose: Loose,
    pub(super) pack: Arc<Pack>,
    pub(super) slice: Arc<Slice>,
    pub(super) plan: Plan,
    /// Whether the root is the game before its opening, and not a position in play.
    pub(super) from_opening: bool,
    pub(super) state: State,
    pub(super) codec: Codec,
    pub(super) keys: Keys,
    /// The key that the state now has, and the one being put together.
    pub(super) loaded: Vec<u64>,
    pub(super) key: Vec<u64>,
    pub(super) dice: Outcomes,
    pub(super) watcher: Watcher,
    pub(super) offers: Offers,
    pub(super) shortcuts: IdVec<SceneId, Shortcuts>,
    /// The outcomes of the move being worked out: target, shift, placing and chance.
    found: Vec<(Node, Value, u32, f64)>,
    expanded: usize,
    most_runs: usize,
    queue: BinaryHeap<(usize, Reverse<Node>)>,
}

impl Search {
    /// A search from a position in play, or from the start of the game.
    pub(crate) fn new(
        pack: &Arc<Pack>,
        slice: &Arc<Slice>,
        plan: Plan,
        position: Option<&State>,
    ) -> Self {
        let mut state = position.map_or_else(|| State::new(pack), State::clone);
        state.commit();
        let codec = Codec::new(
            pack,
            slice.keyed.iter().copied().filter(|&slot| Some(slot) != plan.accumulator),
            &state,
        );
        let mut graph = Graph {
            endings: pack.endings.len() as Node,
            origin: plan.accumulator.map(|slot| state.get(slot)),
            ..Graph::default()
        };
        graph.spans = vec![[0, 0]; graph.root() as usize + 1];
        for open in [graph.unknown(), graph.root()] {
            graph.spans[open as usize] = Graph::UNEXPANDED;
        }
        graph.guards.insert(Interval::ALL);
        graph.labels.insert((1.0_f64.to_bits(), 0));
        let pays =
            plan.accumulator.is_some() && plan.accumulator == slice.accumulators.first().copied();
        let shortcuts = |scene| Shortcuts {
            dead: slice.liveness.dead_in(scene).collect(),
            owed: slice.liveness.owed_in(scene).filter(|_| pays),
        };
        let offers = Offers::focused(slice.focus(pack, &plan.kept));
        Self {
            loose: Loose::new(pack, slice, &plan.loose),
            watcher: Watcher::new(pack, plan.accumulator),
            shortcuts: pack.scenes.ids().map(shortcuts).collect(),
            loaded: vec![0; codec.words()],
            key: vec![0; codec.words()],
            expanded: graph.root() as usize,
            queue: BinaryHeap::from([(0, Reverse(graph.root()))]),
            pack: Arc::clone(pack),
            slice: Arc::clone(slice),
            from_opening: position.is_none(),
            keys: Keys::default(),
            dice: Outcomes::default(),
            found: Vec::new(),
            most_runs: Outcomes::MOST_RUNS,
            graph,
            plan,
            state,
            codec,
            offers,
        }
    }

    pub(crate) fn seen(&self) -> &Seen {
        &self.watcher.seen
    }

    /// Goes on until the graph is whole or has `states` states. It can be called again with more.
    pub(crate) fn explore(
        &mut self,
        states: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        let result = self.expand_all(states, budget);
        let graph = &mut self.graph;
        let leads_to_unknown = graph.edges.iter().any(|&(to, _)| to == graph.unknown());
        graph.is_partial =
            leads_to_unknown || (graph.root()..graph.len() as Node).any(|node| graph.is_open(node));
        result.and(if leads_to_unknown { Err(Limit::Branching.into()) } else { Ok(()) })
    }

    fn expand_all(&mut self, states: usize, budget: &mut Budget<'_>) -> Result<(), Shortfall> {
        loop {
            let next = if self.plan.greedy {
                self.queue.peek().map(|&(_, Reverse(node))| node)
            } else {
                Some(self.expanded as Node)
            };
            let Some(node) = next.filter(|&node| (node as usize) < self.graph.len()) else {
                return Ok(());
            };
            budget.progress.states = self.graph.states();
            if self.graph.states() > states || self.graph.edges.len() > u32::MAX as usize / 2 {
                return Err(Limit::States.into());
            }
            if self.graph.bytes() + self.keys.bytes() + self.state.heap.bytes() + self.loose.bytes()
                > budget.limits.bytes
            {
                return Err(Limit::Memory.into());
            }
            let (known, moves, edges) =
                (self.graph.len() as Node, self.graph.moves.len(), self.graph.edges.len());
            let expansion = self.expand(node, budget);
            if expansion.is_ok() {
                self.graph.spans[node as usize] = [moves as u32, self.graph.moves.len() as u32];
                self.expanded += 1;
            } else {
                self.graph.moves.truncate(moves);
                self.graph.edges.truncate(edges);
                self.loose.truncate(moves, edges);
                self.graph
                    .faults
                    .iter_mut()
                    .for_each(|(_, meeting)| meeting.retain(|&index| (index as usize) < moves));
            }
            if self.plan.greedy && expansion.is_ok() {
                self.queue.pop();
                for new in known..self.graph.len() as Node {
                    self.queue.push((self.codec.novelty(self.key_of(new)), Reverse(new)));
                }
                let wins = |&(to, _): &(Node, u32)| {
                    self.graph.ending(to).is_some_and(|ending| self.pack.is_win(ending))
                };
                if self.graph.edges[edges..].iter().any(wins) {
                    return Ok(());
                }
            }
            expansion?;
        }
    }

    pub(super) fn key_of(&self, node: Node) -> &[u64] {
        self.keys.get(node - self.graph.root() - 1, self.codec.words())
    }

    /// Gives the state the values of a node.
    pub(super) fn load(&mut self, node: Node) {
        if node == self.graph.root() {
            self.key.fill(0);
        } else {
            self.key
                .copy_from_slice(self.keys.get(node - self.graph.root() - 1, self.codec.words()));
        }
        self.codec.load(&mut self.state, &self.loaded, &self.key);
        self.loaded.copy_from_slice(&self.key);
    }

    fn expand(&mut self, node: Node, budget: &mut Budget<'_>) -> Result<(), Shortfall> {
        self.load(node);
        budget.spend(RUN_STEPS + 2 * self.codec.words())?;
        if node == self.graph.root() {
            return self.try_action(node, None, 0, budget);
        }
        let attempts =
            if self.plan.loose.is_empty() { None } else { Some(self.loose_attempts(node)) };
        if attempts.is_none() {
            self.offers.list(&mut Reader { pack: &self.pack, state: &mut self.state });
        }
        budget.spend(4 * self.offers.actions.len())?;
        let actions = std::mem::take(&mut self.offers.actions);
        let plain = actions.iter().filter(|_| attempts.is_none()).map(|&action| (action, 0));
        let tried =
            plain.chain(attempts.iter().flatten().copied()).try_for_each(|(action, summoned)| {
                if self.is_left_out(action) {
                    Ok(())
                } else {
                    self.try_action(node, Some(action), summoned, budget)
                }
            });
        let takes_input = |action: &Action| {
            matches!(
                action,
                Action::Answer(_)
                    | Action::Do(
                        game::Deed { number: Some(_), .. } | game::Deed { topic: Some(_), .. }
                    )
            )
        };
        if self.offers.abridged || !self.slice.covers_input && actions.iter().any(takes_input) {
            self.found.clear();
            self.found.push((self.graph.unknown(), 0, 0, 1.0));
            self.add_move(None, Interval::ALL, 0);
        }
        self.offers.actions = actions;
        tried
    }

    fn is_left_out(&self, action: Action) -> bool {
        let Action::Do(deed) = action else { return false };
        let puts_down =
            matches!(self.pack.verbs[deed.verb].standard, Some(Standard::Drop | Standard::Put));
        // A rule may make something of it, as when an offering is put on an altar.
        puts_down
            && self.plan.kept.contains(&deed.item)
            && !self.slice.has_effect(deed, self.state.here())
    }

    /// Adds a move for each stretch of the accumulator over which an action does the same.
    fn try_action(
        &mut self,
        node: Node,
        action: Option<Action>,
        summoned: u32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        const MOST_STRETCHES: usize = 64;
        const FAR: Value = Number::MAX.0 / 4;
        let Some(slot) = self.plan.accumulator else {
            return self.try_outcomes(node, action, summoned, budget);
        };
        let mut value = self.pack.slots[slot].min.max(-FAR);
        for _ in 0..MOST_STRETCHES {
            self.state.overwrite(slot, value);
            (self.watcher.value, self.watcher.guard) = (value, Interval::ALL);
            self.try_outcomes(node, action, summoned, budget)?;
            match self.watcher.guard.1 {
                Value::MAX => return Ok(()),
                last if last < FAR => value = last + 1,
                _ => break,
            }
        }
        Err(Shortfall::Unsuitable)
    }

    fn try_outcomes(
        &mut self,
        node: Node,
        action: Option<Action>,
        summoned: u32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        let mut faults = SmallVec::<[Fault; 1]>::new();
        self.found.clear();
        self.dice.first();
        for run in 1.. {
            self.summon(summoned);
            let (mark, work) = (self.state.journal().len(), self.state.work);
            self.watcher.moved.clear();
            let (to, shift, placing) = match self.run(action) {
                Step::Done => self.arrive(mark),
                Step::Fault(fault) if fault.bad_roll().is_some() => (self.graph.unknown(), 0, 0),
                step => {
                    faults.extend(if let Step::Fault(fault) = step {
                        Some(fault).filter(|fault| !faults.contains(fault))
                    } else {
                        None
                    });
                    (if action.is_some() { node } else { self.graph.broken() }, 0, 0)
                }
            };
            self.state.rewind(0);
            self.found.push((to, shift, placing, self.dice.chance));
            budget.spend(RUN_STEPS + (self.state.work - work) as usize)?;
            if self.codec.is_full() {
                return Err(Limit::States.into());
            }
            if !self.dice.advance() {
                break;
            }
            if run == self.most_runs || self.state.heap.bytes() > budget.limits.bytes {
                // No proof can be whole now, so breadth is worth more than depth.
                self.most_runs = Outcomes::MOST_RUNS / 1_000;
                let rest = 1.0 - self.found.iter().map(|outcome| outcome.3).sum::<f64>();
                self.found.push((self.graph.unknown(), 0, 0, rest.max(f64::MIN_POSITIVE)));
                break;
            }
        }
        let is_far =
            |&(_, shift, ..): &(Node, Value, u32, f64)| shift.abs() > Number::whole(1_000_000).0;
        if self.watcher.was_clamped || self.found.iter().any(is_far) {
            return Err(Shortfall::Unsuitable);
        }
        if !faults.is_empty()
            || self
                .found
                .iter()
                .any(|&(to, shift, placing, _)| (to, shift, placing) != (node, 0, 0))
        {
            faults.into_iter().for_each(|fault| self.note_fault(fault));
            self.add_move(action, self.watcher.guard, summoned);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn run(&mut self, action: Option<Action>) -> Step {
        match action {
            Some(action) => {
                game::step(&self.pack, &mut self.state, action, &mut self.dice, &mut self.watcher)
            }
            None if self.from_opening => {
                game::begin(&self.pack, &mut self.state, &mut self.dice, &mut self.watcher)
            }
            None => Step::Done,
        }
    }

    fn note_fault(&mut self, fault: Fault) {
        const MOST_FAULTS: usize = 20;
        const MOST_MOVES: usize = 10_000;
        let faults = &mut self.graph.faults;
        let position =
            faults.iter().position(|(known, _)| known.span == fault.span).unwrap_or(faults.len());
        if position == faults.len() && position < MOST_FAULTS {
            faults.push((fault, Vec::new()));
        }
        if let Some((_, moves)) =
            faults.get_mut(position).filter(|(_, moves)| moves.len() < MOST_MOVES)
        {
            moves.push(self.graph.moves.len() as u32);
        }
    }

    fn add_move(&mut self, action: Option<Action>, guard: Interval, summoned: u32) {
        let graph = &mut self.graph;
        let guard =
            if guard == Interval::ALL { 0 } else { graph.guards.insert_full(guard).0 as u32 };
        graph.moves.push(Move {
            action: graph.actions.insert_full(action).0 as u32,
            guard,
            first_edge: graph.edges.len() as u32,
        });
        self.found.sort_unstable_by_key(|&(to, shift, placing, _)| (to, shift, placing));
        let is_certain = self.found.first().map(|first| (first.0, first.1, first.2))
            == self.found.last().map(|last| (last.0, last.1, last.2));
        for same in self.found.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let (to, shift, placing, _) = same[0];
            let chance =
                if is_certain { 1.0 } else { same.iter().map(|outcome| outcome.3).sum::<f64>() };
            let label = if is_certain && shift == 0 {
                0
            } else {
                graph.labels.insert_full((chance.to_bits(), shift)).0 as u32
            };
            graph.edges.push((to, label));
            self.loose.note_edge(placing);
        }
        self.loose.note_move(summoned);
    }
}
