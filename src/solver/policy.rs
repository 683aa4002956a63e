use std::sync::Arc;
use std::time::Duration;

use super::budget::{Budget, Limit, Limits, Pulse};
use super::judge::BestPlay;
use super::reduce::Slice;
use super::search::{Reduction, Search, Shortfall};
use crate::command::line_for;
use crate::game::{self, Action, Reader, SeededDice, Silent, State};
use crate::pack::Pack;
use crate::play::{Aim, Hint, Position};
use crate::value::Base;

/// Best play, worked out for every state that it can lead to.
#[derive(Debug)]
pub(crate) struct Policy {
    search: Search,
    play: BestPlay,
    origin: State,
    /// Whether the search left out only actions that never help. If not, its odds are right only
    /// where they are 1.
    is_exact: bool,
}

impl Policy {
    /// From a position in play, or from the opening.
    pub(crate) fn new(
        pack: &Arc<Pack>,
        position: Option<&State>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Result<Self, Limit> {
        let (mut budget, mut limit) = (Budget::new(limits, pulse), Limit::States);
        let effects = budget.lower(pack);
        let slice = Arc::new(Slice::new(pack, effects.as_ref(), position, &mut budget));
        let portables = &slice.portables;
        let kept = (!portables.plain.is_empty())
            .then(|| Reduction { kept: portables.plain.clone(), ..Reduction::default() });
        let summed = slice.accumulators.iter().take(2).map(|&slot| Reduction {
            accumulator: Some(slot),
            kept: portables.idle.clone(),
            ..Reduction::default()
        });
        for reduction in kept
            .into_iter()
            .chain(summed)
            .chain([Reduction { kept: portables.idle.clone(), ..Reduction::default() }])
        {
            let is_exact = reduction.kept.len() == portables.idle.len();
            let mut search = Search::new(pack, &slice, reduction, position);
            budget.stage("working out best play", 0.75);
            match search.explore(slice.most_states(pack, limits), &mut budget) {
                Ok(()) => {}
                Err(Shortfall::Unsuitable) => continue,
                Err(Shortfall::Limit(hit)) => {
                    limit = hit;
                    continue;
                }
            }
            budget.stage("working out the odds", 1.0);
            if let Some(play) = BestPlay::new(pack, &search.graph, &mut budget)? {
                let policy = Self { origin: search.origin(), search, play, is_exact };
                if policy.is_best(policy.odds_at_start()) {
                    return Ok(policy);
                }
            }
        }
        Err(limit)
    }

    /// Whether no play beats these odds. Leaving actions out does no harm where the rest always win.
    fn is_best(&self, odds: f64) -> bool {
        self.is_exact || odds >= 1.0 - 1e-12
    }

    pub(crate) fn odds_at_start(&self) -> f64 {
        let graph = &self.search.graph;
        self.play.at((graph.root(), graph.origin.unwrap_or(0))).map_or(0.0, |(_, odds)| odds)
    }

    /// The state to play from. Its texts and lists are numbered as the policy knows them.
    pub(crate) fn origin(&self) -> &State {
        &self.origin
    }

    /// Tells apart the states that the policy does, for a caller that remembers its answers.
    pub(crate) fn place_of(&self, state: &State) -> Option<(u32, i64)> {
        self.search.locate(state)
    }

    /// Whether a step can put dice back. A state alone then does not say where the policy stands.
    pub(crate) fn puts_dice_back(&self) -> bool {
        self.search.has_pins()
    }

    /// Where the best action from a place has led, given the state and the draws that came of it.
    pub(crate) fn place_after(
        &self,
        from: (u32, i64),
        state: &State,
        draws: &[[u64; 2]],
        is_taken: bool,
    ) -> Option<(u32, i64)> {
        let index = self.play.at(from)?.0?;
        self.search.locate_outcome((from.0, index), state, draws, is_taken)
    }

    /// The best action, if the game can be won, and the chance of a win.
    pub(crate) fn best(&self, place: (u32, i64)) -> Option<(Option<Action>, f64)> {
        let (index, odds) = self.play.at(place)?;
        Some((index.and_then(|index| self.search.graph.action(index)), odds))
    }

    /// Whether it has worked out a position in play.
    pub(crate) fn knows(&mut self, pack: &Pack, state: &State) -> bool {
        let own = self.translate(pack, state);
        self.best_from(&own).is_some()
    }

    /// The best choice and its odds, if it knows this position and that can be won.
    /// Its odds do not hold once dice have been put back.
    pub(crate) fn hint(&mut self, position: &Position<'_>) -> Option<Hint> {
        if !position.put_back.is_empty() {
            return None;
        }
        let pack = &**position.pack;
        let mut own = self.translate(pack, position.state);
        let (action, odds) = self.best_from(&own).filter(|(_, odds)| *odds > 0.0)?;
        let command = line_for(&mut Reader { pack, state: &mut own }, action?);
        Some(if odds >= 1.0 {
            Hint::Step { command, aim: self.aim(pack, own) }
        } else {
            Hint::Gamble { command, odds: Some(odds) }
        })
    }

    /// What best play does first, other than walk.
    fn aim(&mut self, pack: &Pack, mut own: State) -> Option<Aim> {
        const MOST_WALKS: usize = 200;
        let (start, mut dice) = (own.here(), SeededDice::new(0, &[]));
        for _ in 0..MOST_WALKS {
            let action = self.best_from(&own)?.0?;
            if !matches!(action, Action::Go(_)) {
                return Aim::of(pack, action.item(), own.here(), start);
            }
            game::step(pack, &mut own, action, &mut dice, &mut Silent);
        }
        None
    }

    /// A player may have left best play, so this works out a little more if it must.
    fn best_from(&mut self, own: &State) -> Option<(Option<Action>, f64)> {
        const MOST_STEPS: u64 = 30_000_000;
        let place = self.search.slice().holds_for(own).then(|| self.place_of(own))??;
        let limits = Limits { time: None, steps: Some(MOST_STEPS), ..Limits::default() };
        let mut pulse = |_| Some(Duration::ZERO);
        self.play.work_out(&self.search.graph, place, &mut Budget::new(limits, &mut pulse)).ok()?;
        self.best(place).filter(|&(_, odds)| self.is_best(odds))
    }

    /// A state from another game of the pack, with its texts and lists numbered as the policy's are.
    fn translate(&mut self, pack: &Pack, state: &State) -> State {
        let (mut own, heap) = (state.clone(), &mut self.origin.heap);
        for (slot, info) in
            pack.slots.entries().filter(|(_, info)| info.of.list || info.of.base == Base::Text)
        {
            let mut single = |value| {
                if info.of.base == Base::Text {
                    heap.add_text(state.heap.text(value))
                } else {
                    value
                }
            };
            let value = if info.of.list {
                let members: Vec<_> =
                    state.heap.list(state.get(slot)).iter().copied().map(single).collect();
                heap.add_list(&members)
            } else {
                single(state.get(slot))
            };
            own.overwrite(slot, value);
        }
        own.heap.clone_from(heap);
        own
    }
}
