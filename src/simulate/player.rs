use super::{MOST_STEPS, Obstacle, Tally};
use crate::command::line_for;
use crate::game::{
    self, Action, Dice as _, Event, Fault, Offers, Reader, SeededDice, Sink, State, Step,
};
use crate::pack::Pack;
use crate::play::Proofreader;
use crate::solver::Policy;
use crate::value::{HashMap, OrderedSet, PointId, Span, Value};

/// How to see one simulated game again: `tallow play --seed`, then the commands.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub(crate) struct Replay {
    pub(crate) game: u64,
    pub(crate) seed: u64,
    pub(crate) commands: Vec<String>,
}

/// Collects the points of one game. Those of a step that is taken back are dropped.
struct Listener {
    points: Option<Vec<PointId>>,
    /// How many of them came before this step.
    kept: usize,
    /// The roll and the total of each draw of this step, if best play must follow put-back dice.
    draws: Option<Vec<[u64; 2]>>,
    compared_texts: OrderedSet<[Value; 2]>,
    proofreader: Option<Box<Proofreader>>,
}

impl Sink for Listener {
    #[inline]
    fn event(&mut self, pack: &Pack, state: &mut State, event: Event) -> Result<(), Fault> {
        if let (Event::Reached(point), Some(points)) = (event, &mut self.points) {
            points.push(point);
        }
        if let (Event::Drew { roll, total, .. }, Some(draws)) = (event, &mut self.draws) {
            draws.push([roll, total]);
        }
        self.proofreader.as_mut().map_or(Ok(()), |it| it.event(pack, state, event))
    }

    fn compared_texts(&mut self, left: Value, right: Value) {
        self.compared_texts.insert([left, right]);
    }
}

/// Plays games one after another, on one thread.
pub(crate) struct Player<'p> {
    pack: &'p Pack,
    /// Without one, it picks uniformly among the actions that are not free and not refused.
    policy: Option<&'p Policy>,
    seed: u64,
    state: State,
    offers: Offers,
    best: HashMap<(u32, i64), Option<Action>>,
    /// Where the policy stands, with what it has seen of the dice. `None` if the state must tell.
    place: Option<(u32, i64)>,
    listener: Listener,
    /// Set while a game is being played for its commands, with the fault at which to stop.
    recording: Option<(Vec<String>, Option<Span>)>,
    /// The stats after each step of this game, which go into the tally when it ends.
    course: Vec<Value>,
    pub(crate) tally: Tally,
}

/// The seed of one game's dice. It is below 2⁵³, so that any JSON reader keeps it exact.
fn seed_of(seed: u64, game: u64) -> u64 {
    let mix = |word: u64| {
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    };
    mix(mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)).wrapping_add(game)) >> 11
}

impl<'p> Player<'p> {
    pub(crate) fn new(
        pack: &'p Pack,
        policy: Option<&'p Policy>,
        seed: u64,
        detailed: bool,
    ) -> Self {
        Self {
            pack,
            policy,
            seed,
            state: policy.map_or_else(|| State::new(pack), |policy| policy.origin().clone()),
            offers: Offers::turns_only(),
            best: HashMap::new(),
            place: None,
            listener: Listener {
                points: detailed.then(Vec::new),
                kept: 0,
                draws: policy.is_some_and(Policy::puts_dice_back).then(Vec::new),
                compared_texts: OrderedSet::default(),
                proofreader: Proofreader::for_pack(pack),
            },
            recording: None,
            course: Vec::new(),
            tally: Tally::new(pack, detailed),
        }
    }

    /// The commands of a game, up to its end or up to a fault.
    pub(crate) fn replay(mut self, game: u64, until: Option<Fault>) -> Replay {
        self.recording = Some((Vec::new(), until.map(|fault| fault.span)));
        self.play(game, &|| false);
        Replay {
            game,
            seed: seed_of(self.seed, game),
            commands: self.recording.map(|(commands, _)| commands).unwrap_or_default(),
        }
    }

    /// How many games to play when nobody has said: `most`, or a round number that is fewer if they
    /// would take minutes. It goes by the work of the first few, so it is the same on any machine.
    pub(crate) fn affordable(mut self, most: u64, must_stop: &dyn Fn() -> bool) -> u64 {
        const WORK: u64 = 2_000_000_000;
        const FEWEST: u64 = 100;
        let start = self.state.work;
        while self.tally.games < FEWEST / 5 && self.state.work - start < WORK / 50 && !must_stop() {
            self.play(self.tally.games, must_stop);
        }
        let games = (WORK * self.tally.games / (self.state.work - start).max(1)).max(FEWEST);
        (games - games % 10_u64.pow(games.ilog10())).min(most)
    }

    /// Plays the game with this number, and adds it to the tally. One that is stopped part way
    /// leaves only its faults there.
    pub(crate) fn play(&mut self, game: u64, must_stop: &dyn Fn() -> bool) {
        const STEPS_PER_CHECK: usize = 32;
        let (seed, heap, work) =
            (seed_of(self.seed, game), self.state.heap.mark(), self.state.work);
        // The player's whims have dice of their own, so that the commands alone replay the game.
        let (mut dice, mut whims) = (SeededDice::new(seed, &[]), SeededDice::new(!seed, &[]));
        let opening = game::begin(self.pack, &mut self.state, &mut dice, &mut self.listener);
        let (mut steps, mut goes_on) = (0, self.note(opening, game));
        while goes_on && !((steps + 1) % STEPS_PER_CHECK == 0 && must_stop()) {
            if steps < self.tally.course.len() {
                let stats = self.tally.finals.iter().map(|&(at, _)| &self.pack.stats[at]);
                self.course.extend(stats.map(|stat| self.state.get(stat.slot)));
            }
            // A game whose every step is as slow as a step may be would otherwise take minutes.
            let is_tireless =
                steps < MOST_STEPS && self.state.work - work < 5_000 * MOST_STEPS as u64;
            goes_on = self.state.ending().is_none()
                && is_tireless
                && self.take_a_step(&mut dice, &mut whims, game);
            steps += usize::from(goes_on);
        }
        if !goes_on {
            let obstacle = match opening {
                Step::Fault(fault) => Some(Obstacle::opening(fault.span)),
                _ if self.state.ending().is_some() => None,
                _ => Obstacle::find(self.pack, &mut self.state, &dice),
            };
            self.finish(steps, game, obstacle);
        }
        self.course.clear();
        self.place = None;
        self.listener.points.iter_mut().for_each(Vec::clear);
        self.listener.kept = 0;
        self.state.rewind(0);
        self.state.heap.truncate(heap);
    }

    fn finish(&mut self, steps: usize, game: u64, obstacle: Option<Obstacle>) {
        let tally = &mut self.tally;
        for (spread, &value) in tally.course.iter_mut().flatten().zip(&self.course) {
            spread.add(value);
        }
        for &point in self.listener.points.iter().flatten() {
            tally.points[point] += 1;
        }
        tally.games += 1;
        tally.steps += steps as u64;
        tally.lengths.resize(tally.lengths.len().max(steps + 1), 0);
        tally.lengths[steps] += 1;
        match self.state.ending().map(|ending| &mut tally.endings[ending]) {
            Some((count, first)) => {
                (*count, *first) = (*count + 1, Some(first.map_or(game, |first| first.min(game))));
            }
            None => match obstacle {
                Some(obstacle) => *tally.obstacles.entry(obstacle).or_default() += 1,
                None => tally.unfinished += 1,
            },
        }
        for (position, spread) in &mut tally.finals {
            spread.add(self.state.get(self.pack.stats[*position].slot));
        }
    }

    /// Says whether the step was taken.
    #[inline]
    fn note(&mut self, step: Step, game: u64) -> bool {
        if let Some(points) = &mut self.listener.points {
            if step == Step::Done {
                self.listener.kept = points.len();
            }
            points.truncate(self.listener.kept);
        }
        if let Step::Fault(fault) = step {
            self.tally.note_fault(fault, 1, game);
        }
        step == Step::Done
    }

    /// Says whether there was anything to do.
    #[inline]
    fn take_a_step(&mut self, dice: &mut SeededDice, whims: &mut SeededDice, game: u64) -> bool {
        let mut best = self.best_action();
        let mut is_listed = false;
        loop {
            if best.is_none() && !std::mem::replace(&mut is_listed, true) {
                self.offers.list(&mut Reader { pack: self.pack, state: &mut self.state });
            }
            let actions = &mut self.offers.actions;
            let pick = || {
                (!actions.is_empty()).then(|| {
                    actions
                        .swap_remove(whims.uniform(actions.len() as u64).unwrap_or(1) as usize - 1)
                })
            };
            let from = self.place.take().filter(|_| best.is_some());
            let Some(action) = best.take().or_else(pick) else { return false };

            let line = self
                .recording
                .is_some()
                .then(|| line_for(&mut Reader { pack: self.pack, state: &mut self.state }, action));
            let before = dice.generator();
            self.listener.compared_texts.clear();
            self.listener.draws.iter_mut().for_each(Vec::clear);
            let step = game::step(self.pack, &mut self.state, action, dice, &mut self.listener);
            if let (Some(from), Some(policy), Some(draws)) =
                (from, self.policy, &self.listener.draws)
            {
                self.place = policy.place_after(from, &self.state, draws, step == Step::Done);
            }
            if let Some((commands, until)) = &mut self.recording {
                let is_last = matches!(step, Step::Fault(fault) if Some(fault.span) == *until);
                commands.extend(line.filter(|_| is_last || step == Step::Done));
                if is_last {
                    return false;
                }
            }
            if self.note(step, game) {
                return true;
            }
            dice.set_generator(before);
            if self.place.is_some() {
                best = self.best_action();
            }
            if is_listed && !self.listener.compared_texts.is_empty() {
                let mut reader = Reader { pack: self.pack, state: &mut self.state };
                let more =
                    self.offers.other_answers(&mut reader, action, &self.listener.compared_texts);
                self.offers.actions.extend(more);
            }
        }
    }

    /// `None` where no action is better than another, as when all is lost.
    fn best_action(&mut self) -> Option<Action> {
        const MOST_REMEMBERED: usize = 1 << 20;
        let policy = self.policy?;
        self.place = self.place.or_else(|| policy.place_of(&self.state));
        let place = self.place?;
        if self.best.len() == MOST_REMEMBERED {
            self.best.clear();
        }
        *self.best.entry(place).or_insert_with(|| policy.best(place).and_then(|(action, _)| action))
    }
}
