//! Takes a random walk through a pack, and checks every action tried against the lowered form.

use std::mem::discriminant;

use fixedbitset::FixedBitSet;

use super::interpreter::{Halt, Interpreter, Path};
use super::reads::Reads;
use crate::effects::{Effects, Operator, Stop, Trigger};
use crate::game::{
    self, Action, Dice, Event, Fault, Invocation, Reader, SeededDice, Sink, State, Step,
};
use crate::pack::{Pack, Standard};
use crate::value::{Base, HashMap, Heap, Id, Number, PointId, SceneId, Slot, Thing, Value};
use crate::words::{Blank, Blanks};

/// The paths through the lowered form that are tried for one step.
const MOST_PATHS: usize = 300;

/// How many steps were compared.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) done: usize,
    pub(super) refused: usize,
    pub(super) faults: usize,
    /// Counted among the three above as well.
    pub(super) without_operator: usize,
    /// Those with too many paths to try.
    pub(super) undecided: usize,
}

/// What a real step made known.
#[derive(Default)]
struct Log {
    rolls: Vec<(u64, u64)>,
    points: Vec<PointId>,
}

impl Sink for Log {
    fn event(&mut self, _: &Pack, _: &mut State, event: Event) -> Result<(), Fault> {
        match event {
            Event::Drew { roll, total, .. } => self.rolls.push((roll, total)),
            Event::Reached(point) => self.points.push(point),
            _ => {}
        }
        Ok(())
    }
}

/// One real step. The action `None` is the opening.
struct Observed {
    action: Option<Action>,
    takes_turn: bool,
    dice: SeededDice,
    result: Step,
    before: Vec<Value>,
    after: Vec<Value>,
    read: Vec<Slot>,
    log: Log,
}

struct Comparison<'a> {
    pack: &'a Pack,
    name: &'a str,
    effects: &'a Effects,
    operators: HashMap<Trigger, &'a Operator>,
    reads: Reads<'a>,
    known_reads: HashMap<(Option<Trigger>, Option<SceneId>), FixedBitSet>,
    state: State,
    dice: SeededDice,
    tally: &'a mut Tally,
}

/// Walks through so many states, and starts again whenever the game ends.
pub(super) fn compare(pack: &Pack, name: &str, seed: u64, states: usize, tally: &mut Tally) {
    let (effects, _) = &Effects::of(pack, 20_000_000).expect(name);
    let mut it = Comparison {
        pack,
        name,
        effects,
        operators: effects.operators.iter().map(|operator| (operator.trigger, operator)).collect(),
        reads: Reads::new(pack, effects),
        known_reads: HashMap::new(),
        state: State::new(pack),
        dice: SeededDice::new(seed, &[]),
        tally,
    };
    let mut is_playing = false;
    for _ in 0..states {
        if !is_playing {
            it.state = State::new(pack);
            let opening = it.observe(None);
            it.check_outcome(&opening, None);
            is_playing = it.take(&opening);
            continue;
        }
        let mut moves = Vec::new();
        for (action, trigger) in it.actions() {
            let (observed, operator) =
                (it.observe(Some(action)), it.operators.get(&trigger).copied());
            it.check_outcome(&observed, operator);
            it.check_reads(&observed, operator);
            // Most actions only pass a turn, and a walk of those would go nowhere.
            let changes = pack.slots.ids().zip(observed.before.iter().zip(&observed.after));
            if changes.filter(|(slot, _)| *slot != Slot::TURNS).any(|(_, (old, new))| old != new)
                && operator.is_some()
            {
                moves.push(observed);
            }
        }
        is_playing = !moves.is_empty() && {
            let position = it.below(moves.len());
            it.take(&moves[position])
        };
    }
}

impl Comparison<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.dice.uniform(count as u64).unwrap() as usize - 1
    }

    fn pick<T: Copy + Default>(&mut self, options: &[T]) -> T {
        if options.is_empty() { T::default() } else { options[self.below(options.len())] }
    }

    /// Moves to the state after a step, and says whether the game goes on.
    fn take(&mut self, step: &Observed) -> bool {
        self.pack
            .slots
            .ids()
            .zip(&step.after)
            .for_each(|(slot, &it)| self.state.overwrite(slot, it));
        step.result == Step::Done && self.state.ending().is_none()
    }

    fn actions(&mut self) -> Vec<(Action, Trigger)> {
        let (pack, here, mut actions) = (self.pack, self.state.here(), Vec::new());
        if let Some(id) = self.state.scene() {
            let (scene, mut reader) = (&pack.scenes[id], Reader { pack, state: &mut self.state });
            // The step trusts its caller to name only an item that a choice's `each` lists.
            let listed = reader.menu().into_iter().filter(|&(_, item)| item != Thing::NOTHING);
            let plain = (0..).zip(&scene.choices).filter(|(_, choice)| choice.each.is_none());
            for (at, item) in listed.chain(plain.map(|(at, _)| (at, Thing::NOTHING))) {
                actions.push((Action::Choose(at, item), Trigger::Choice(id, at, item)));
            }
            if let Some(ask) = &scene.ask {
                let answers = if let Some([low, high]) = reader.bounds(ask) {
                    let (low, high) = (low.as_whole().unwrap(), high.as_whole().unwrap());
                    let between = low + self.below((high - low).max(0) as usize + 1) as i64;
                    [low - 1, low, between, high].map(|it| Number::whole(it).value())
                } else {
                    [(); 4].map(|()| self.pick(&pack.offered.texts))
                };
                actions.extend(answers.map(|answer| (Action::Answer(answer), Trigger::Answer(id))));
            }
        }
        for exit in here.some().into_iter().flat_map(|room| &pack.room(room).exits) {
            actions.push((Action::Go(exit.direction), Trigger::Exit(here, exit.direction)));
        }
        // As if there were light, and with one item that may be anywhere.
        let mut things = vec![self.pick(&pack.all_items().collect::<Vec<_>>())];
        Reader { pack, state: &mut self.state }.world().scope(true, &mut things);
        let verbs = pack.offered.turns.iter().chain(&pack.offered.free);
        for &verb in verbs.filter(|&&verb| verb != Standard::Go.id()) {
            if pack.allows_verb(&self.state, verb) || self.below(10) == 0 {
                for form in pack.verbs[verb].typed_forms() {
                    actions.extend(self.fill(
                        Invocation { verb, ..Invocation::default() },
                        form,
                        &things,
                    ));
                }
            }
        }
        actions
    }

    fn fill(
        &mut self,
        bare: Invocation,
        form: Blanks,
        things: &[Thing],
    ) -> Option<(Action, Trigger)> {
        let (pack, mut filled) = (self.pack, bare);
        if form.has(Blank::Item) {
            filled.item = self.pick(things).some()?;
        }
        if form.has(Blank::Other) {
            filled.other = self.pick(things).some()?;
        }
        if form.has(Blank::Room) {
            filled.room = self.pick(&pack.all_rooms().collect::<Vec<_>>()).some()?;
        }
        let number = form.has(Blank::Number).then(|| self.pick(&pack.offered.numbers));
        let topic = form.has(Blank::Topic).then(|| self.pick(&pack.offered.texts));
        Some((Action::Do(Invocation { number, topic, ..filled }), Trigger::Verb(filled, form)))
    }

    fn observe(&mut self, action: Option<Action>) -> Observed {
        let dice = SeededDice::new(self.below(1 << 30) as u64, &[]);
        self.observe_with(action, dice)
    }

    /// Runs the real step, and takes it back.
    fn observe_with(&mut self, action: Option<Action>, dice: SeededDice) -> Observed {
        let (pack, state, mut log) = (self.pack, &mut self.state, Log::default());
        let takes_turn = action.is_some_and(|action| !action.is_free(pack, state));
        let before = state.values().to_vec();
        let (result, read) = game::slots_read(|| match action {
            Some(action) => game::step(pack, state, action, &mut dice.clone(), &mut log),
            None => game::begin(pack, state, &mut dice.clone(), &mut log),
        });
        let after = state.values().to_vec();
        state.rewind(0);
        Observed { action, takes_turn, dice, result, before, after, read, log }
    }

    /// Some path through the lowered form must end as the real step did, with the same rules
    /// reached and the same value in every slot. An action without an operator has an empty body,
    /// and may be refused.
    fn check_outcome(&mut self, real: &Observed, operator: Option<&Operator>) {
        let (effects, mut path) = (self.effects, Path::default());
        let is_idle = operator.is_none() && real.action.is_some();
        self.tally.without_operator += usize::from(is_idle);
        let (typed, things) = match real.action {
            Some(Action::Answer(answer)) => ([answer; 2], [Thing::NOTHING; 2]),
            Some(Action::Do(it)) => {
                ([it.number, it.topic].map(Option::unwrap_or_default), [it.item, it.other])
            }
            _ => ([Value::ZERO; 2], [Thing::NOTHING; 2]),
        };
        let mut first_difference = None;
        for _ in 0..MOST_PATHS {
            let mut lowered = Interpreter {
                pack: self.pack,
                effects,
                heap: &mut self.state.heap,
                path: &mut path,
                slots: real.before.iter().copied().map(Some).collect(),
                variables: HashMap::new(),
                typed,
                rolls: &real.log.rolls,
                allowed_points: Some(&real.log.points[..]).filter(|_| real.result == Step::Done),
                reached: Vec::new(),
                may_fault: false,
            };
            let takes_turn = operator.map_or(real.takes_turn, |operator| operator.takes_turn);
            let run = lowered.step(takes_turn, |it| match operator {
                Some(operator) => it.operate(operator),
                None if is_idle => things
                    .iter()
                    .filter_map(|it| it.some())
                    .try_for_each(|item| it.in_reach(item).map(drop)),
                None => it.block(effects.body(effects.opening)),
            });
            let count = match (real.result, run) {
                (Step::Done, Ok(())) => {
                    let mut slots =
                        self.pack.slots.ids().zip(lowered.slots.iter().zip(&real.after));
                    let wrong = slots.find(|(_, (own, real))| own.is_some_and(|own| own != **real));
                    let missed =
                        real.log.points.iter().find(|it| !is_idle && !lowered.reached.contains(it));
                    if wrong.is_some() || missed.is_some() {
                        let wrong =
                            wrong.map(|(slot, values)| (&self.pack.slots[slot].meaning, values));
                        let missed = missed.map(|&point| &self.pack.points[point].path);
                        first_difference
                            .get_or_insert_with(|| format!("{wrong:?}, missing {missed:?}"));
                    }
                    (wrong.is_none() && missed.is_none()).then_some(&mut self.tally.done)
                }
                (Step::Refused, Err(Halt::Stop(Stop::Refuse))) => Some(&mut self.tally.refused),
                (Step::Fault(_), Err(Halt::Stop(Stop::Refuse))) if real.action.is_none() => {
                    Some(&mut self.tally.faults)
                }
                (Step::Refused, _) if is_idle => Some(&mut self.tally.refused),
                (Step::Fault(_), Err(Halt::Stop(Stop::Fault))) => Some(&mut self.tally.faults),
                (Step::Fault(_), _) if lowered.may_fault => Some(&mut self.tally.faults),
                _ => None,
            };
            if let Some(count) = count {
                return *count += 1;
            }
            assert!(
                path.advance(),
                "{}\n{:?} gives {:?}, which the lowered form does not allow: {first_difference:?}\n{operator:?}",
                self.name,
                real.action,
                real.result,
            );
        }
        self.tally.undecided += 1;
    }

    /// The step may read a slot that the lowered form does not only for a value that it throws
    /// away, as in `if flag { say "…" }`. That is tested too: with other values in the slot, the
    /// step must end in the same way and leave every other slot the same.
    fn check_reads(&mut self, real: &Observed, operator: Option<&Operator>) {
        let (pack, scene) = (self.pack, self.state.scene());
        let key = (operator.map(|operator| operator.trigger), scene);
        let allowed = self.known_reads.entry(key).or_insert_with(|| self.reads.of(operator, scene));
        let mut others: Vec<_> =
            real.read.iter().filter(|it| !allowed.contains(it.index())).collect();
        others.sort_unstable();
        others.dedup();
        for &slot in others {
            let (info, old) = (&pack.slots[slot], real.before[slot.index()]);
            let values = match info.of.base {
                _ if info.of.list => vec![Heap::EMPTY, info.start],
                Base::Condition => vec![Value::FALSE, Value::TRUE],
                Base::Number => {
                    vec![Value::ZERO, Value(old.0 - Number::ONE.0), Value(old.0 + Number::ONE.0)]
                }
                _ if pack.layout.placed_by(slot).is_some() => {
                    vec![Thing::NOTHING.value(), Thing::PLAYER.value(), self.state.here().value()]
                }
                _ => vec![Value::ZERO, info.start],
            };
            for value in
                values.into_iter().filter(|&it| it != old && (info.min..=info.max).contains(&it))
            {
                self.state.overwrite(slot, value);
                let mut varied = self.observe_with(real.action, real.dice.clone());
                self.state.overwrite(slot, old);
                varied.after[slot.index()] = real.after[slot.index()];
                assert!(
                    discriminant(&varied.result) == discriminant(&real.result)
                        && varied.after == real.after,
                    "{}\n{:?} depends on {:?}, which the lowered form does not read\n{operator:?}",
                    self.name,
                    real.action,
                    info.meaning,
                );
            }
        }
    }
}
