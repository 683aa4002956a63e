//! Runs attempts in different styles, on several threads, until one gives a route that works.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::best_first::{BestFirst, Effort, Verdict};
use super::detours::Detours;
use super::guide::{Estimator, Guide};
use super::itinerary::{self, Traveller, Waypoint};
use super::luck::Unwished;
use super::polish::Polisher;
use super::rejoin::rejoin;
use super::runner::Runner;
use super::style::Style;
use crate::effects::Effects;
use crate::game::{State, Step};
use crate::pack::Pack;
use crate::play::Route;
use crate::solver::budget::{Budget, Limit};
use crate::solver::reduce::{Relaxation, Slice};
use crate::value::{EndingId, HashSet};

/// The most work that shortening one route may take.
const POLISHING: usize = 150_000_000;

/// A way to an ending.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) route: Route,
    pub(crate) waypoints: Vec<Waypoint>,
}

pub(crate) struct Planner<'p> {
    pack: &'p Arc<Pack>,
    effects: &'p Effects,
    slice: &'p Arc<Slice>,
    position: Option<&'p State>,
    guide: Guide,
    /// The number of the next attempt, so that a later call goes on where an earlier one stopped.
    attempts: AtomicUsize,
    /// For one attempt, so that one on every core fits the budget.
    most_bytes: usize,
}

/// One thread's share of the work.
struct Worker<'w> {
    planner: &'w Planner<'w>,
    endings: &'w [EndingId],
    runner: Runner,
    estimator: Estimator<'w>,
}

impl<'p> Planner<'p> {
    const USUAL_THREADS: usize = 2;

    /// From a position in play, or from the opening.
    pub(crate) fn new(
        (pack, effects, slice): (&'p Arc<Pack>, &'p Effects, &'p Arc<Slice>),
        position: Option<&'p State>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let fresh = State::new(pack);
        let mut relaxation = Relaxation::new(
            (pack, effects),
            position.unwrap_or(&fresh),
            position.is_none(),
            budget,
        )?;
        let guide = Guide::new(&mut relaxation, &slice.keyed);
        budget.spend(50 * guide.len())?;
        let most_bytes = budget.limits.bytes / 2 / budget.limits.threads.max(Self::USUAL_THREADS);
        Ok(Self {
            pack,
            effects,
            slice,
            position,
            guide,
            attempts: AtomicUsize::new(0),
            most_bytes,
        })
    }

    fn worker<'w>(&'w self, endings: &'w [EndingId], seed: usize) -> Worker<'w> {
        Worker {
            planner: self,
            endings,
            runner: Runner::new(self.pack, self.slice, self.position, seed as u64),
            estimator: Estimator::new(&self.guide, self.pack, &self.effects.terms),
        }
    }

    /// A route to one of some endings, if one is found within so many steps and the budget's stage.
    pub(crate) fn find(
        &self,
        endings: &[EndingId],
        steps: u64,
        budget: &mut Budget<'_>,
    ) -> Option<Found> {
        const STACK_BYTES: usize = 8 << 20;
        let (is_over, until) = (AtomicBool::new(false), budget.spent().saturating_add(steps));
        let is_polishing = AtomicBool::new(false);
        let search = |seed, effort: Effort<'_>| {
            let found = self.worker(endings, seed).search(effort, &is_polishing);
            is_over.store(true, Ordering::Relaxed);
            found
        };
        let first = self.attempts.load(Ordering::Relaxed);
        std::thread::scope(|scope| {
            let helpers = (1..budget.limits.threads).filter_map(|number| {
                let (search, is_over) = (&search, &is_over);
                let work =
                    move || search(first + number, &mut |_| !is_over.load(Ordering::Relaxed));
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
            });
            let helpers: Vec<_> = helpers.collect();
            let own = search(first, &mut |work| {
                let has_steps = |budget: &Budget<'_>| {
                    budget.spent() < until || is_polishing.load(Ordering::Relaxed)
                };
                budget.spend(work).is_ok() && has_steps(budget) && !is_over.load(Ordering::Relaxed)
            });
            let found =
                helpers.into_iter().filter_map(|helper| helper.join().ok().flatten()).chain(own);
            found.min_by_key(|found| found.route.commands.len())
        })
    }

    /// A route on which no draw makes a difference, if one attempt finds it within so many steps.
    pub(crate) fn find_without_luck(
        &self,
        endings: &[EndingId],
        steps: u64,
        budget: &mut Budget<'_>,
    ) -> Option<Found> {
        let (mut worker, until) = (self.worker(endings, 0), budget.spent().saturating_add(steps));
        let effort: Effort<'_> = &mut |work| budget.spend(work).is_ok() && budget.spent() < until;
        let Verdict::Reached(moves) = worker.attempt(Style::WITHOUT_LUCK, effort) else {
            return None;
        };
        worker.finish(|traveller| Some(traveller.waypoints(moves)), &mut |work| {
            budget.spend(work).is_ok()
        })
    }

    /// Whether some draw on a route makes a difference.
    pub(crate) fn needs_luck(&self, route: &Route) -> bool {
        let mut runner = Runner::new(self.pack, self.slice, self.position, 0);
        let moves = runner.moves(route);
        runner.state.rewind(0);
        runner.shuns_luck = true;
        moves.is_none_or(|moves| {
            moves.iter().any(|it| runner.step(it.action, &it.wishes) != Step::Done)
        })
    }

    /// What a route does, in its own order, without its walks and the luck that it does not need.
    pub(crate) fn itinerary(
        &self,
        route: &Route,
        endings: &[EndingId],
        budget: &mut Budget<'_>,
    ) -> Option<Vec<Waypoint>> {
        let mut worker = self.worker(endings, 0);
        let moves = worker
            .runner
            .moves(route)
            .filter(|_| worker.runner.ending().is_some_and(|it| endings.contains(&it)))?;
        let mut traveller = worker.traveller();
        let waypoints = traveller.waypoints(moves);
        Some(Polisher::tidy(&mut traveller, waypoints, &mut |work| budget.spend(work).is_ok()))
    }

    /// A route, shortened.
    pub(crate) fn polish(
        &self,
        route: &Route,
        endings: &[EndingId],
        budget: &mut Budget<'_>,
    ) -> Option<Found> {
        let mut worker = self.worker(endings, 0);
        let moves = worker.runner.moves(route)?;
        worker.finish(|traveller| Some(traveller.waypoints(moves)), &mut |work| {
            budget.spend(work).is_ok()
        })
    }

    /// The shortest route that joins one of some itineraries, at any of its waypoints, and follows it.
    pub(crate) fn rejoin(
        &self,
        itineraries: &[Vec<Waypoint>],
        endings: &[EndingId],
        budget: &mut Budget<'_>,
    ) -> Option<Found> {
        let effort = RefCell::new(|work| budget.spend(work).is_ok());
        let join = |traveller: &mut Traveller<'_, '_>| {
            rejoin(traveller, itineraries, &mut |work| effort.borrow_mut()(work))
        };
        self.worker(endings, 0).finish(join, &mut |work| effort.borrow_mut()(work))
    }
}

impl<'w> Worker<'w> {
    fn traveller(&mut self) -> Traveller<'_, 'w> {
        Traveller {
            runner: &mut self.runner,
            estimator: &mut self.estimator,
            effects: self.planner.effects,
            endings: self.endings,
            ways: HashSet::new(),
        }
    }

    fn attempt(&mut self, style: Style, effort: Effort<'_>) -> Verdict {
        let Planner { effects, slice, .. } = self.planner;
        self.runner.forget();
        let (game, most_bytes) = ((*effects, &***slice), self.planner.most_bytes);
        let (runner, estimator) = (&mut self.runner, &mut self.estimator);
        let mut search = BestFirst::new(runner, estimator, game, self.endings, style, most_bytes);
        if style.takes_detours {
            Detours::run(&mut search, effort)
        } else {
            search.run(usize::MAX, effort).err().unwrap_or(Verdict::Exhausted)
        }
    }

    fn search(&mut self, effort: Effort<'_>, is_polishing: &AtomicBool) -> Option<Found> {
        // Each style has been tried by then, and none had anything left to try.
        const MOST_EXHAUSTED: usize = 8;
        let mut exhausted = 0;
        while exhausted < MOST_EXHAUSTED && effort(1) {
            let number = self.planner.attempts.fetch_add(1, Ordering::Relaxed);
            self.estimator.penalties.iter_mut().for_each(|penalty| *penalty /= 2);
            match self.attempt(Style::of_attempt(number), effort) {
                Verdict::Reached(moves) => {
                    is_polishing.store(true, Ordering::Relaxed);
                    let found = self.finish(|traveller| Some(traveller.waypoints(moves)), effort);
                    is_polishing.store(false, Ordering::Relaxed);
                    if found.is_some() {
                        return found;
                    }
                }
                Verdict::Exhausted => exhausted += 1,
                Verdict::GaveUp => exhausted = 0,
            }
        }
        None
    }

    /// Polishes the waypoints that `make` gives. `None` if they do not then work with the clocks running.
    fn finish(
        &mut self,
        make: impl FnOnce(&mut Traveller<'_, '_>) -> Option<Vec<Waypoint>>,
        effort: Effort<'_>,
    ) -> Option<Found> {
        self.runner.luck.unwished = Unwished::Quiet;
        let penalties =
            std::mem::replace(&mut self.estimator.penalties, vec![0; self.planner.guide.len()]);
        self.estimator.narrow_ways.clear();
        let mut left = POLISHING;
        let mut traveller = self.traveller();
        let effort: Effort<'_> = &mut |work| {
            left = left.saturating_sub(work);
            effort(work) && left > 0
        };
        let waypoints = make(&mut traveller).and_then(|waypoints| {
            let polished = Polisher::polish(&mut traveller, waypoints, effort);
            traveller.runner.frozen.clear();
            traveller.runner.state.rewind(0);
            traveller.finish(&polished, usize::MAX, 0)
        });
        self.estimator.penalties = penalties;
        let waypoints = waypoints?;
        Some(Found { route: self.runner.route(&itinerary::moves(&waypoints)), waypoints })
    }
}
