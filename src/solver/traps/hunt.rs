//! Tries actions on and around a winning route, and keeps the shortest way to each cause of loss.

use std::sync::Arc;

use super::loss::{Background, Loss, is_more_than_a_move};
use super::rejoin;
use super::tour::{Path, Tour};
use crate::effects::Effects;
use crate::game::Action;
use crate::pack::Pack;
use crate::solver::DeadEnd;
use crate::solver::budget::Limit;
use crate::solver::reduce::{Slice, may_win};
use crate::solver::search::{Actions, Reduction};
use crate::solver::trail::{Steered, Stride, Walker};
use crate::value::{HashMap, HashSet, OrderedMap, Slot, Span, Thing};

/// The most work that a hunt does, however much time there is.
const MOST_STEPS: u64 = 400_000_000;
/// The part of it for going over the route again, which seldom finds more.
const STEPS_FOR_RETRIES: u64 = 40_000_000;
/// The actions tried in one state. Only a question for a number has more.
const MOST_ACTIONS: usize = 500;
/// How many times along the route a loss that was harmless at first is tried again.
const RETRIES: usize = 8;

pub(super) struct Hunt<'a, 'b> {
    pack: &'a Arc<Pack>,
    effects: &'a Effects,
    /// The slots that can affect an ending, in order.
    keyed: &'a [Slot],
    trail: &'a [Stride],
    walker: Walker<'a, 'b>,
    actions: Actions,
    until: u64,
    background: Background,
    /// For each loss, how far along the route it was last put to the relaxation.
    tested: HashMap<Loss, usize>,
    /// The actions that have been taken in each room off the route.
    taken: HashSet<(Action, Thing)>,
    causes: HashMap<Loss, Option<Span>>,
    /// By cause.
    found: OrderedMap<Option<Span>, DeadEnd>,
}

/// Where the walker stands: so many strides along the route, and then off it.
struct Spot {
    along: usize,
    /// The room in which the route was left.
    room: Thing,
    detour: Path,
}

impl<'a, 'b> Hunt<'a, 'b> {
    pub(super) fn new(
        (pack, effects, slice): (&'a Arc<Pack>, &'a Effects, &'a Arc<Slice>),
        trail: &'a [Stride],
        walker: Walker<'a, 'b>,
    ) -> Self {
        Self {
            pack,
            effects,
            keyed: &slice.keyed,
            trail,
            until: walker.budget.spent() + MOST_STEPS,
            walker,
            actions: Actions::new(pack, slice, &Reduction::default()),
            background: Background::default(),
            tested: HashMap::new(),
            taken: HashSet::new(),
            causes: HashMap::new(),
            found: OrderedMap::default(),
        }
    }

    /// What it finds within the budget, likeliest places first.
    pub(super) fn run(mut self) -> Vec<DeadEnd> {
        let _ = self.along(usize::MAX).and_then(|()| self.around()).and_then(|()| {
            self.tested.clear();
            self.until = self.until.min(self.walker.budget.spent() + STEPS_FOR_RETRIES);
            self.along(self.trail.len() / RETRIES)
        });
        self.found.into_values().collect()
    }

    /// Tries every action in every state of the route. `gap` is the strides after which the same
    /// loss is worth testing again.
    fn along(&mut self, gap: usize) -> Result<(), Limit> {
        self.walker.state.rewind(0);
        for along in 1..self.trail.len() {
            self.walker.redo(self.trail[along - 1].writes());
            let spot = Spot { along, room: self.walker.state.here(), detour: Path::new() };
            for action in self.list_actions()? {
                self.try_outcomes(&spot, action, gap)?;
            }
        }
        Ok(())
    }

    /// After each step that changes something, tries what has newly become possible elsewhere.
    fn around(&mut self) -> Result<(), Limit> {
        self.walker.state.rewind(0);
        for along in 1..self.trail.len() {
            let last = &self.trail[along - 1];
            self.walker.redo(last.writes());
            if !self.walker.is_in_a_room() || along > 1 && !is_more_than_a_move(self.pack, last) {
                continue;
            }
            let (room, mut tour) = (self.walker.state.here(), Tour::new(&self.walker));
            while let Some(detour) = tour.next(&mut self.walker, &mut self.actions)? {
                let (spot, here) = (Spot { along, room, detour }, self.walker.state.here());
                for action in self.list_actions()? {
                    if !self.taken.contains(&(action, here))
                        && self.try_outcomes(&spot, action, usize::MAX)?
                    {
                        self.taken.insert((action, here));
                    }
                }
            }
        }
        Ok(())
    }

    fn list_actions(&mut self) -> Result<Vec<Action>, Limit> {
        if self.walker.budget.spent() > self.until {
            return Err(Limit::Steps);
        }
        self.actions.list(&mut self.walker.reader());
        let all = &self.actions.offers.actions;
        self.walker.budget.spend(10 * all.len())?;
        Ok(all.iter().copied().step_by(all.len().div_ceil(MOST_ACTIONS).max(1)).collect())
    }

    /// Tries an action with no luck, and with each draw in turn going otherwise. The draws of the
    /// `each_turn` rules are varied only for the route's own action, as they are much the same for
    /// all. Says whether the action could be taken.
    fn try_outcomes(&mut self, spot: &Spot, action: Action, gap: usize) -> Result<bool, Limit> {
        const MOST_DRAWS: usize = 12;
        let (mark, mut dice) = (self.walker.mark(), Steered::default());
        let first = self.walker.take(Some(action), &mut dice)?;
        let is_on_route = spot.detour.is_empty() && self.trail[spot.along].action == Some(action);
        let varied = first.as_ref().filter(|_| !is_on_route).map_or(MOST_DRAWS, Stride::own_draws);
        let (mut others, mut outcome) = (dice.variations(varied.min(MOST_DRAWS)), first);
        let mut is_possible = false;
        loop {
            if let Some(stride) = outcome {
                is_possible = true;
                self.judge(spot, mark, &stride, gap)?;
                self.walker.state.rewind(mark);
            }
            let Some(mut dice) = others.pop() else { return Ok(is_possible) };
            outcome = self.walker.take(Some(action), &mut dice)?;
        }
    }

    /// Keeps the stride that was just taken from `mark`, if it is a dead end worth reporting.
    fn judge(
        &mut self,
        spot: &Spot,
        mark: usize,
        stride: &Stride,
        gap: usize,
    ) -> Result<(), Limit> {
        if self.walker.state.ending().is_some() {
            return Ok(());
        }
        let Some(loss) = Loss::of(self.pack, stride, &mut self.background) else { return Ok(()) };
        let is_due = match (self.causes.get(&loss), self.tested.get(&loss)) {
            (Some(&cause), _) => self.is_shortest(spot, cause),
            (None, Some(&along)) => spot.along.saturating_sub(along) >= gap,
            (None, None) => true,
        };
        if !is_due {
            return Ok(());
        }
        self.tested.insert(loss.clone(), spot.along);
        if !self.is_lost(mark)? {
            return Ok(());
        }
        let after = self.walker.state.clone();
        let (cause, certain) = self.blame(mark, stride)?;
        self.walker.state.rewind(mark);
        if self.is_shortest(spot, cause) {
            let way = self.trail[..spot.along].iter().chain(spot.detour.iter().map(|it| &**it));
            let route = self.walker.route(way.chain([stride]));
            if !(route.leads_to(self.pack, &after, false) && self.can_be_won(spot)?) {
                return Ok(());
            }
            // The same loss by another rule is still one cause.
            if let Some(earlier) = self.causes.get(&loss) {
                self.found.shift_remove(earlier);
            }
            self.found.insert(cause, DeadEnd { route, span: cause, certain });
        }
        self.causes.insert(loss, cause);
        Ok(())
    }

    fn is_shortest(&self, spot: &Spot, cause: Option<Span>) -> bool {
        let length = spot.along + spot.detour.len();
        self.found.get(&cause).is_none_or(|known| length < known.route.commands.len())
    }

    /// Whether the changes since `mark` have lost the game.
    fn is_lost(&mut self, mark: usize) -> Result<bool, Limit> {
        let state = &self.walker.state;
        let mut changes = state.journal()[mark..].to_vec();
        changes.retain(|(slot, _)| *slot != Slot::TURNS && self.keyed.binary_search(slot).is_ok());
        Ok(!may_win((self.pack, self.effects), state, &changes, self.walker.budget)?)
    }

    /// The rule of a fatal stride after which the game was first lost, or else what its action was
    /// about; and whether that came before any dice.
    fn blame(&mut self, mark: usize, stride: &Stride) -> Result<(Option<Span>, bool), Limit> {
        self.walker.state.rewind(mark);
        let subject = stride.action.and_then(|it| it.subject(self.pack, &self.walker.state));
        let mut fatal = &stride.parts[0];
        for part in stride.parts.iter().filter(|part| !part.writes.is_empty()) {
            fatal = part;
            self.walker.redo(&part.writes);
            if self.is_lost(mark)? {
                break;
            }
        }
        let is_certain =
            stride.draws.is_empty() || fatal.each_turn.is_none() && stride.own_draws() == 0;
        Ok((fatal.rule.map(|rule| self.pack.points[rule].span).or(subject), is_certain))
    }

    /// Whether a win from here has been typed into a game.
    fn can_be_won(&mut self, spot: &Spot) -> Result<bool, Limit> {
        if spot.detour.is_empty() {
            return Ok(true);
        }
        let (so_far, rest) = self.trail.split_at(spot.along);
        let Some(onward) = rejoin::win(&mut self.walker, &mut self.actions, spot.room, rest)?
        else {
            return Ok(false);
        };
        let off_route = spot.detour.iter().chain(&onward).map(|it| &**it);
        let replayed = self.walker.route(so_far.iter().chain(off_route)).replay(self.pack);
        let ending = replayed.and_then(|(game, _)| game.state.ending());
        Ok(ending.is_some_and(|ending| self.pack.is_win(ending)))
    }
}
