//! The moves of one node: each action on offer, with each of its outcomes.

use smallvec::SmallVec;

use super::outcomes::Outcomes;
use super::{Arrival, Interval, Move, Node, Outcome, Pins, Search, Shortfall, StoredEdge};
use crate::game::{self, Action, Fault, Reader, Step};
use crate::solver::budget::{Budget, Limit};
use crate::value::{Number, Value};

/// What one run of the step costs besides its statements.
const RUN_STEPS: usize = 25;

impl Search {
    /// What it costs to list one action.
    pub(super) const STEPS_TO_LIST: usize = 4;

    pub(super) fn expand(&mut self, node: Node, budget: &mut Budget<'_>) -> Result<(), Shortfall> {
        if self.expand_from_memory(node, budget)? {
            return Ok(());
        }
        self.resolve_pending();
        self.load(node);
        budget.spend(self.steps_to_load())?;
        self.dice.pins = Pins::from_slice(self.pinned.split(node).1);
        if node == self.graph.root() {
            self.dice.pins.clone_from(&self.first_pins);
            return self.try_action(node, None, 0, budget);
        }
        let attempts =
            if self.reduction.loose.is_empty() { None } else { Some(self.loose_attempts(node)) };
        if attempts.is_none() {
            self.actions.list(&mut Reader { pack: &self.pack, state: &mut self.state });
        }
        budget.spend(Self::STEPS_TO_LIST * self.actions.offers.actions.len())?;
        let actions = std::mem::take(&mut self.actions.offers.actions);
        let plain = actions.iter().filter(|_| attempts.is_none()).map(|&action| (action, 0));
        let tried =
            plain.chain(attempts.iter().flatten().copied()).try_for_each(|(action, summoned)| {
                self.try_with_any_text(node, action, summoned, budget)
            });
        let reader = Reader { pack: &self.pack, state: &mut self.state };
        let lacks_input = !actions.iter().all(|&action| self.actions.covers(action, &reader));
        self.lacks_input |= lacks_input;
        if self.actions.offers.abridged || lacks_input {
            self.found.clear();
            self.found.push(Outcome { arrival: Arrival::at(self.graph.unknown()), chance: 1.0 });
            self.add_move(None, Interval::ALL, 0);
        }
        self.actions.offers.actions = actions;
        tried
    }

    pub(super) fn steps_to_load(&self) -> usize {
        RUN_STEPS + 2 * self.codec.words()
    }

    /// Tries an action, and again with any text not on offer that its own was compared with.
    #[inline]
    pub(super) fn try_with_any_text(
        &mut self,
        node: Node,
        action: Action,
        summoned: u32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        self.try_action(node, Some(action), summoned, budget)?;
        if !self.watcher.compared_texts.is_empty() {
            let mut reader = Reader { pack: &self.pack, state: &mut self.state };
            for other in
                self.actions.offers.other_answers(&mut reader, action, &self.watcher.compared_texts)
            {
                self.try_action(node, Some(other), summoned, budget)?;
            }
            self.watcher.compared_texts.clear();
        }
        Ok(())
    }

    /// Adds a move for each interval of the accumulator over which an action does the same.
    fn try_action(
        &mut self,
        node: Node,
        action: Option<Action>,
        summoned: u32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        const MOST_INTERVALS: usize = 64;
        const FAR: i64 = Number::MAX.0 / 4;
        let Some(slot) = self.reduction.accumulator else {
            return self.try_outcomes(node, action, summoned, budget);
        };
        let mut value = self.pack.slots[slot].min.0.max(-FAR);
        for _ in 0..MOST_INTERVALS {
            self.state.overwrite(slot, Value(value));
            (self.watcher.value, self.watcher.guard) = (value, Interval::ALL);
            self.try_outcomes(node, action, summoned, budget)?;
            match self.watcher.guard.1 {
                i64::MAX => return Ok(()),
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
            let arrival = match self.run(action) {
                Step::Done => self.arrive(mark),
                Step::Fault(fault) if fault.bad_roll().is_some() => {
                    Arrival::at(self.graph.unknown())
                }
                step => {
                    faults.extend(if let Step::Fault(fault) = step {
                        Some(fault).filter(|fault| !faults.contains(fault))
                    } else {
                        None
                    });
                    Arrival::at(match action {
                        Some(_) => self.with_dice(self.pinned.split(node).0, false),
                        None => self.graph.broken(),
                    })
                }
            };
            self.state.rewind(0);
            self.found.push(Outcome { arrival, chance: self.dice.chance });
            budget.spend(RUN_STEPS + (self.state.work - work) as usize)?;
            if self.codec.is_full() {
                return Err(Limit::States.into());
            }
            if !self.dice.advance() {
                break;
            }
            if run == self.most_runs || self.state.heap.bytes() > budget.limits.bytes {
                // The graph can no longer prove anything, so later moves get fewer runs each.
                self.most_runs = Outcomes::MOST_RUNS / 1_000;
                let rest = 1.0 - self.found.iter().map(|outcome| outcome.chance).sum::<f64>();
                let chance = rest.max(f64::MIN_POSITIVE);
                self.found.push(Outcome { arrival: Arrival::at(self.graph.unknown()), chance });
                break;
            }
        }
        self.recall.note_runs(self.found.iter().map(|it| it.arrival.node), !faults.is_empty());
        let is_far = |outcome: &Outcome| outcome.arrival.shift.abs() > Number::whole(1_000_000).0;
        // An accumulator is tried with values that play never gives it, and those may overflow.
        let may_be_spurious =
            self.reduction.accumulator.is_some() && faults.iter().any(|it| it.is_overflow());
        if self.watcher.was_clamped || may_be_spurious || self.found.iter().any(is_far) {
            return Err(Shortfall::Unsuitable);
        }
        if !faults.is_empty()
            || self.found.iter().any(|outcome| outcome.arrival != Arrival::at(node))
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
        self.found.sort_unstable_by_key(|outcome| outcome.arrival);
        let is_certain =
            self.found.first().map(|it| it.arrival) == self.found.last().map(|it| it.arrival);
        for same in self.found.chunk_by(|a, b| a.arrival == b.arrival) {
            let Arrival { node: to, shift, placing } = same[0].arrival;
            let chance = if is_certain {
                1.0
            } else {
                same.iter().map(|outcome| outcome.chance).sum::<f64>()
            };
            let label = if is_certain && shift == 0 {
                0
            } else {
                graph.labels.insert_full((chance.to_bits(), shift)).0 as u32
            };
            graph.edges.push(StoredEdge { to, label });
            self.loose.note_edge(placing);
        }
        self.loose.note_move(summoned);
    }
}
