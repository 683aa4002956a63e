//! The next step towards a win, from where a player stands.

use std::sync::Arc;

use super::budget::{Budget, Limits, Pulse};
use super::context::Solver;
use super::plan::{Planner, Runner, Waypoint};
use super::reduce::Slice;
use super::search::pins_from;
use super::{Question, secrets};
use crate::effects::Effects;
use crate::game::State;
use crate::pack::Pack;
use crate::play::{Aim, Draws, Hint, Position, Route};
use crate::value::Slot;

/// Gives hints for one pack.
#[derive(Debug)]
pub(crate) struct Hinter {
    pack: Arc<Pack>,
    effects: Option<Effects>,
    /// The ways to win that are known: the last that was planned, and those that were learnt.
    itineraries: Vec<Vec<Waypoint>>,
    learnt: usize,
    /// Judged from the opening. Near its end a large game looks small, but still has no odds.
    is_large: bool,
    /// The secrets that matter. While there are any, only stand-ins for a position are searched.
    secrets: Vec<Slot>,
}

/// The start of a way to win.
struct Advice {
    hint: Hint,
    itinerary: Vec<Waypoint>,
    /// In a game with secrets, its commands up to the first that changes something.
    lead: Vec<String>,
}

impl Hinter {
    /// `routes` is asked only if the game is too large to search. Those that win are kept, so that
    /// a hint can rejoin them.
    pub(crate) fn new(
        pack: &Arc<Pack>,
        routes: impl FnOnce() -> Vec<Route>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Self {
        let effects = Budget::new(Limits::default(), &mut |_| None).lower(pack);
        let mut budget = Budget::new(limits, pulse);
        let slice = Arc::new(Slice::new(pack, effects.as_ref(), None, &mut budget));
        let (is_large, wins) = (slice.is_large(), pack.wins());
        let routes = if is_large { routes() } else { Vec::new() };
        let planner = effects
            .as_ref()
            .filter(|_| !routes.is_empty())
            .and_then(|effects| Planner::new((pack, effects, &slice), None, &mut budget).ok());
        let itineraries: Vec<_> = planner.map_or_else(Vec::new, |planner| {
            routes.iter().filter_map(|it| planner.itinerary(it, &wins, &mut budget)).collect()
        });
        let (secrets, learnt) = (secrets::read_by_rules(pack, effects.as_ref()), itineraries.len());
        Self { pack: Arc::clone(pack), effects, itineraries, learnt, is_large, secrets }
    }

    #[cfg(feature = "page")]
    pub(crate) fn is_for(&self, pack: &Arc<Pack>) -> bool {
        Arc::ptr_eq(&self.pack, pack)
    }

    /// Whether luck can play a part, and there is some hope of working out the odds. Where
    /// secrets matter the odds would give them away.
    #[cfg(feature = "page")]
    pub(crate) fn has_odds(&self) -> bool {
        !self.is_large
            && self.secrets.is_empty()
            && self
                .effects
                .as_ref()
                .is_none_or(|it| it.terms.ids().any(|term| it.terms[term].is_draw()))
    }

    /// Whether a position can be won; and if so, the first step and the planner's itinerary.
    fn solve(
        &self,
        state: &State,
        put_back: &[Draws],
        budget: &mut Budget<'_>,
    ) -> (Option<bool>, Option<Advice>) {
        if state.ending().is_some() {
            return (Some(false), None);
        }
        let slice = Arc::new(Slice::new(&self.pack, self.effects.as_ref(), Some(state), budget));
        let is_large = self.is_large || slice.is_large();
        let mut solver =
            Solver::new(&self.pack, &slice, Some(state), &[Question::Winnable], budget);
        solver.pins = pins_from(put_back);
        // The planner picks its own dice, so where they are known it is only the last resort.
        solver.effects = self.effects.as_ref().filter(|_| put_back.is_empty() || is_large);
        solver.itineraries = &self.itineraries;
        solver.run();
        let Solver { answers, itinerary, .. } = solver;
        let runner = || Runner::new(&self.pack, &slice, Some(state), 0);
        let lead = answers.walkthrough.as_ref().filter(|_| !self.secrets.is_empty()).map(|route| {
            let length = runner().commands_to_first_change(route).unwrap_or(usize::MAX);
            route.commands.iter().take(length).cloned().collect()
        });
        let hint = answers.walkthrough.and_then(|route| {
            let command = route.commands.first()?.clone();
            if !route.rolls.is_empty() && !is_large {
                return Some(Hint::Gamble { command, odds: None });
            }
            let errand = runner().first_errand(&route);
            let aim = errand.and_then(|(item, room)| {
                Aim::of(&self.pack, item.unwrap_or_default(), room, state.here())
            });
            Some(Hint::Step { command, aim })
        });
        (
            answers.winnable,
            hint.map(|hint| Advice { hint, itinerary, lead: lead.unwrap_or_default() }),
        )
    }

    fn remember(&mut self, itinerary: Vec<Waypoint>) {
        self.itineraries.truncate(self.learnt);
        self.itineraries.extend((!itinerary.is_empty()).then_some(itinerary));
    }

    /// The step with which a win starts in every stand-in that can be won, if there is one.
    fn without_peeking(&mut self, position: &State, limits: Limits, pulse: Pulse<'_>) -> Hint {
        let stand_ins = secrets::stand_ins(&self.pack, &self.secrets, position);
        let mut agreed: Option<Advice> = None;
        let (mut won, mut open, mut is_sure) = (0, 0, true);
        for (done, state) in stand_ins.iter().enumerate() {
            // The first search gets half of all, as the later ones can rejoin its route.
            let share = 0.5 + 0.5 * done as f64 / (stand_ins.len() - 1).max(1) as f64;
            let parts = if done == 0 { 2 } else { 2 * stand_ins.len() as u64 };
            let limits = Limits {
                time: limits.time.map(|time| time.mul_f64(share)),
                steps: limits.steps.map(|steps| steps / parts),
                ..limits
            };
            let (winnable, advice) = self.solve(state, &[], &mut Budget::new(limits, pulse));
            is_sure &= matches!(advice, Some(Advice { hint: Hint::Step { .. }, .. }));
            match advice {
                Some(advice) if agreed.as_ref().is_some_and(|it| it.lead != advice.lead) => {
                    return Hint::Hidden;
                }
                Some(mut advice) => {
                    self.remember(std::mem::take(&mut advice.itinerary));
                    agreed.get_or_insert(advice);
                    won += 1;
                }
                None => open += usize::from(winnable != Some(false)),
            }
        }
        match agreed {
            Some(advice) if is_sure => advice.hint,
            // A step that wins in one stand-in alone is only a guess at the secret.
            Some(Advice { mut lead, .. }) if won > 1 => {
                Hint::Gamble { command: lead.swap_remove(0), odds: None }
            }
            _ if open > 0 => Hint::Unknown,
            Some(_) => Hint::Hidden,
            None => Hint::SeemsLost,
        }
    }

    /// A step of the shortest win that can be found within the limits, or how far back one lies.
    pub(crate) fn by_search(
        &mut self,
        position: &Position<'_>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Hint {
        if position.state.ending().is_some_and(|ending| self.pack.is_win(ending)) {
            return Hint::Unknown;
        } else if !self.secrets.is_empty() {
            return match position.state.ending() {
                Some(_) => Hint::Lost { undo: None },
                None => self.without_peeking(position.state, limits, pulse),
            };
        }
        let mut budget = Budget::new(limits, pulse);
        match self.solve(position.state, position.put_back, &mut budget) {
            (_, Some(Advice { hint, itinerary, .. })) => {
                self.remember(itinerary);
                return hint;
            }
            (Some(false), _) => {}
            _ => return Hint::Unknown,
        }
        // Undo brings back the same dice, but the solver cannot follow them back through its turns.
        if !position.put_back.is_empty() {
            return Hint::Lost { undo: None };
        }
        // Every position before a winnable one is winnable too, so a binary search finds the last.
        let (mut lost, mut winnable) = (0, None);
        while lost + 1 < winnable.unwrap_or(position.turns.len() + 1) {
            let back = winnable
                .map_or((2 * lost + 1).min(position.turns.len()), |winnable: usize| {
                    lost.midpoint(winnable)
                });
            let mut earlier = position.state.clone();
            position.turns[..back]
                .iter()
                .flat_map(|turn| turn.iter().rev())
                .for_each(|&(slot, value)| earlier.overwrite(slot, value));
            match self.solve(&earlier, &[], &mut budget).0 {
                Some(true) => winnable = Some(back),
                Some(false) => lost = back,
                None => break,
            }
        }
        Hint::Lost { undo: winnable }
    }
}
