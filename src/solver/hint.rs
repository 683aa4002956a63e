//! The next step towards a win, from where a player stands.

use std::sync::Arc;

use super::Question;
use super::budget::{Budget, Limits, Pulse};
use super::context::Solver;
use super::plan::{Runner, Waypoint};
use super::reduce::Slice;
use super::search::Share;
#[cfg(feature = "cli")]
use super::{Route, plan::Planner};
use crate::effects::Effects;
use crate::game::State;
use crate::pack::Pack;
use crate::play::{Aim, Hint, Position};

/// Gives hints for one pack.
#[derive(Debug)]
pub(crate) struct Hinter {
    pack: Arc<Pack>,
    effects: Option<Effects>,
    /// The ways to win that are known: the last that was planned, and those that were learnt.
    itineraries: Vec<Vec<Waypoint>>,
    learnt: usize,
    is_large: bool,
}

impl Hinter {
    pub(crate) fn new(pack: &Arc<Pack>) -> Self {
        let effects = Budget::new(Limits::default(), &mut |_| None).lower(pack);
        Self {
            pack: Arc::clone(pack),
            effects,
            itineraries: Vec::new(),
            learnt: 0,
            is_large: false,
        }
    }

    /// Takes note of the routes from the opening that win, if the game is too large to search.
    #[cfg(feature = "cli")]
    pub(crate) fn learn(
        &mut self,
        routes: impl FnOnce() -> Vec<Route>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) {
        let mut budget = Budget::new(limits, pulse);
        let slice = Arc::new(Slice::new(&self.pack, self.effects.as_ref(), None, &mut budget));
        self.is_large = slice.is_large();
        let Some(effects) = self.effects.as_ref().filter(|_| self.is_large) else { return };
        let (routes, wins) = (routes(), self.pack.wins());
        if !routes.is_empty()
            && let Ok(planner) = Planner::new((&self.pack, effects, &slice), None, &mut budget)
        {
            self.itineraries =
                routes.iter().filter_map(|it| planner.itinerary(it, &wins, &mut budget)).collect();
            self.learnt = self.itineraries.len();
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_for(&self, pack: &Arc<Pack>) -> bool {
        Arc::ptr_eq(&self.pack, pack)
    }

    /// Whether luck can play a part, and there is some hope of working out the odds.
    #[cfg(feature = "cli")]
    pub(crate) fn has_odds(&self) -> bool {
        !self.is_large
            && self
                .effects
                .as_ref()
                .is_none_or(|it| it.terms.ids().any(|term| it.terms[term].is_draw()))
    }

    /// Whether a position can be won; and if so, the first step and the planner's itinerary.
    fn solve(
        &self,
        state: &State,
        put_back: &[[u64; 2]],
        budget: &mut Budget<'_>,
    ) -> (Option<bool>, Option<(Hint, Vec<Waypoint>)>) {
        if state.ending().is_some() {
            return (Some(false), None);
        }
        let slice = Arc::new(Slice::new(&self.pack, self.effects.as_ref(), Some(state), budget));
        let is_large = self.is_large || slice.is_large();
        let mut solver =
            Solver::new(&self.pack, &slice, Some(state), &[Question::Winnable], budget);
        solver.pins =
            put_back.iter().map(|&[roll, total]| Share::of_rolls(roll, roll, total)).collect();
        // The planner picks its own dice, so where they are known it is only the last resort.
        solver.effects = self.effects.as_ref().filter(|_| put_back.is_empty() || is_large);
        solver.itineraries = &self.itineraries;
        solver.run();
        let Solver { answers, itinerary, .. } = solver;
        let hint = answers.walkthrough.and_then(|route| {
            let command = route.commands.first()?.clone();
            if !route.rolls.is_empty() && !is_large {
                return Some(Hint::Gamble { command, odds: None });
            }
            let errand = Runner::new(&self.pack, &slice, Some(state), 0).first_errand(&route);
            let aim = errand.and_then(|(item, room)| match item {
                Some(item) => Some(Aim::Item(self.pack.id_of(item).into())),
                None => (room != state.here()).then(|| Aim::Room(self.pack.id_of(room).into())),
            });
            Some(Hint::Step { command, aim })
        });
        (answers.winnable, hint.map(|hint| (hint, itinerary)))
    }

    /// A step of the shortest win that can be found within the limits, or how far back one lies.
    pub(crate) fn by_search(
        &mut self,
        position: &Position<'_>,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Hint {
        let mut budget = Budget::new(limits, pulse);
        if position.state.ending().is_some_and(|ending| self.pack.is_win(ending)) {
            return Hint::Unknown;
        }
        match self.solve(position.state, position.put_back, &mut budget) {
            (_, Some((hint, itinerary))) => {
                self.itineraries.truncate(self.learnt);
                self.itineraries.extend((!itinerary.is_empty()).then_some(itinerary));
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
