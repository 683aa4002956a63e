//! Live variable analysis: a stat is dead while a scene waits if it is certain to be set before it
//! is next read. A search leaves a dead stat out of its key.
//!
//! It also finds a pending addend: a stat that will be added to the accumulator exactly once before
//! either of them is read, as a day's miles are added to the total at nightfall. Adding it early
//! changes nothing, and takes it out of the key as well.

use super::faults::addend;
use super::relevance::{Relevance, Time};
use crate::effects::{Effect, Opaque, Stop, Target, Term, Trigger, each_effect};
use crate::game::Action;
use crate::pack::Meaning;
use crate::script::Arithmetic;
use crate::value::{HashMap, Id, IdVec, OperatorId, RoutineId, SceneId, Slot, Span, TermId, Value};

/// A set of stats is a `u64`, with one bit left over.
const MOST_STATS: usize = 63;
/// The spare bit. It is live where the addend or the accumulator may be used before the one is
/// added to the other, so that adding it early would be wrong.
const USED_BEFORE_ADDING: u64 = 1 << MOST_STATS;
const MOST_PASSES: usize = 50;

#[derive(Debug, Default)]
pub(crate) struct Liveness {
    stats: Vec<Slot>,
    /// For each scene, a bit for each of the stats that is live while it waits. Empty if unknown.
    live: IdVec<SceneId, u64>,
    addend: Option<Slot>,
}

/// The transfer function of some effects: what they read before setting it, and what they may
/// leave as it was.
#[derive(Clone, Copy)]
struct Transfer {
    reads: u64,
    preserves: u64,
}

impl Transfer {
    const NOTHING: Self = Self::reading(0);

    const fn reading(reads: u64) -> Self {
        Self { reads, preserves: u64::MAX }
    }

    const fn stopping(reads: u64) -> Self {
        Self { reads, preserves: 0 }
    }

    fn then(self, next: Self) -> Self {
        Self { reads: self.live_before(next.reads), preserves: self.preserves & next.preserves }
    }

    fn or(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, preserves: self.preserves | other.preserves }
    }

    fn live_before(self, live_after: u64) -> u64 {
        self.reads | live_after & self.preserves
    }
}

struct Analysis<'s, 'r, 'a> {
    found: &'s Relevance<'r, 'a>,
    bits: HashMap<Slot, u64>,
    /// For each term, the stats that it reads.
    reads: Vec<u64>,
    /// The accumulator and its addend.
    sum: Option<[Slot; 2]>,
    on_entry: IdVec<SceneId, u64>,
    /// What a losing ending's test, or any ending's text, reads.
    at_goto: u64,
    routines: Vec<Transfer>,
}

impl Liveness {
    pub(super) fn new(
        found: &Relevance<'_, '_>,
        keyed: &[Slot],
        accumulator: Option<Slot>,
    ) -> Self {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        let is_stat = |slot: &Slot| {
            matches!(pack.slots[*slot].meaning, Meaning::Stat(_)) && found.opaque[slot.index()]
        };
        let stats: Vec<_> = keyed.iter().copied().filter(is_stat).take(MOST_STATS).collect();
        if stats.is_empty() || pack.scenes.is_empty() || found.time == Time::PassedByAnything {
            return Self::default();
        }
        let mut sum = None;
        for block in effects.blocks() {
            each_effect(block, &mut |effect, _| {
                // A search sets the addend to 0, and the slice holds only for values that play gives.
                let is_wanted = |[total, part]: &[Slot; 2]| {
                    Some(*total) == accumulator
                        && stats.contains(part)
                        && found.relaxation.cells()[part.index()].contains(Value::ZERO)
                };
                sum = sum.or(stat_added(found, effect).filter(is_wanted));
            });
        }
        let mut bits: HashMap<_, _> =
            stats.iter().zip(0..).map(|(&slot, bit)| (slot, 1 << bit)).collect();
        sum.iter().flatten().for_each(|&slot| *bits.entry(slot).or_default() |= USED_BEFORE_ADDING);
        let nothing = || pack.scenes.iter().map(|_| 0).collect::<IdVec<_, _>>();
        let reads = reads_of_terms(found, &bits);
        let mut analysis = Analysis {
            found,
            bits,
            reads,
            sum,
            on_entry: nothing(),
            at_goto: 0,
            routines: Vec::new(),
        };
        let mut live = nothing();
        for _ in 0..MOST_PASSES {
            if !analysis.pass(&mut live) {
                return Self { stats, live, addend: sum.map(|[_, addend]| addend) };
            }
        }
        Self::default()
    }

    pub(crate) fn dead_in(&self, scene: SceneId) -> impl Iterator<Item = Slot> {
        let live = self.live.get(scene.index()).copied().unwrap_or(u64::MAX);
        self.stats
            .iter()
            .zip(0..)
            .filter(move |(_, bit)| live & 1 << bit == 0)
            .map(|(&slot, _)| slot)
    }

    /// The stat that can be added to the first accumulator at once while this scene waits.
    pub(crate) fn addend_in(&self, scene: SceneId) -> Option<Slot> {
        self.addend.filter(|&addend| {
            self.live[scene] & USED_BEFORE_ADDING == 0
                && self.dead_in(scene).all(|dead| dead != addend)
        })
    }
}

/// The two slots, if the effect is `total += part`.
fn stat_added(found: &Relevance<'_, '_>, effect: &Effect) -> Option<[Slot; 2]> {
    let (terms, &Effect::Set(target @ Target::Slot(total), value)) = (&found.effects.terms, effect)
    else {
        return None;
    };
    let Term::Slot(part) = terms[addend(terms, target, value)?] else { return None };
    matches!(terms[value], Term::Arithmetic(Arithmetic::Add, _)).then_some([total, part])
}

fn reads_of_terms(found: &Relevance<'_, '_>, bits: &HashMap<Slot, u64>) -> Vec<u64> {
    let (pack, terms) = (found.relaxation.pack, &found.effects.terms);
    let pass = |darkness: u64| {
        let mut reads = Vec::with_capacity(terms.len());
        for id in terms.ids() {
            let own = match &terms[id] {
                Term::Slot(slot) => bits.get(slot).copied().unwrap_or(0),
                Term::InReach(_) | Term::InView(_) => darkness,
                Term::Opaque(Opaque::Narration, _) => u64::MAX,
                _ => 0,
            };
            reads.push(terms[id].children().fold(own, |all, child| all | reads[child.index()]));
        }
        reads
    };
    let plain: Vec<u64> = pass(0);
    pass(
        pack.all_rooms()
            .fold(0, |all, room| all | plain[found.effects.is_dark(pack, room).index()]),
    )
}

impl Analysis<'_, '_, '_> {
    /// Says whether anything changed. In a room, every stat counts as live.
    fn pass(&mut self, live: &mut IdVec<SceneId, u64>) -> bool {
        let (pack, effects) = (self.found.relaxation.pack, self.found.effects);
        self.routines.clear();
        for routine in effects.routines.iter() {
            self.routines.push(self.block(&routine.body));
        }
        let reads = |routine: &RoutineId| self.routines[routine.index()].reads;
        let at_goto =
            effects.endings.iter().chain([&effects.at_goto]).fold(0, |all, it| all | reads(it));
        let at_wait = at_goto | reads(&effects.at_wait);
        let listing = effects.read_by_listing.iter().fold(0, |all, &term| all | self.reads(term));

        let mut waiting: IdVec<SceneId, u64> =
            pack.scenes.ids().map(|id| live[id] | at_wait | reads(&effects.menus[id])).collect();
        let mut by_verb = vec![0; pack.verbs.len()];
        for operator in self.found.active.ones().map(|id| &effects.operators[OperatorId::new(id)]) {
            let needs = operator.needs.iter().fold(0, |all, &need| all | self.reads(need));
            let read = needs | self.block(&operator.body).reads;
            match operator.trigger {
                Trigger::Choice(scene, ..) | Trigger::Answer(scene) => waiting[scene] |= read,
                Trigger::Verb(invocation, _) => by_verb[invocation.verb.index()] |= read,
                // An exit leads to a room.
                Trigger::Exit(_, direction) => {
                    Action::Go(direction).verb().inspect(|verb| by_verb[verb.index()] = u64::MAX);
                }
            }
        }
        let mut changed = std::mem::replace(&mut self.at_goto, at_goto) != at_goto;
        for (id, scene) in pack.scenes.entries() {
            let verbs = scene.verbs.iter().chain(&pack.offered.free);
            let is_listed = scene.ask.is_some() || scene.choices.iter().any(|it| it.each.is_some());
            let waiting = verbs.fold(waiting[id], |all, verb| all | by_verb[verb.index()])
                | if is_listed { listing } else { 0 };
            let arrival = self.routines[effects.scene_arrivals[id].index()];
            let on_entry = arrival.live_before(if scene.waits() { waiting } else { at_wait });
            changed |= (live[id], self.on_entry[id]) != (waiting, on_entry);
            (live[id], self.on_entry[id]) = (waiting, on_entry);
        }
        changed
    }

    /// What a term reads, if its value is relevant.
    fn reads(&self, term: TermId) -> u64 {
        if self.found.terms[term.index()] { self.reads[term.index()] } else { 0 }
    }

    fn block(&self, block: &[(Effect, Span)]) -> Transfer {
        block
            .iter()
            .rev()
            .fold(Transfer::NOTHING, |rest, (effect, _)| self.effect(effect, rest).then(rest))
    }

    /// `rest` is what follows it in its own block.
    fn effect(&self, effect: &Effect, rest: Transfer) -> Transfer {
        let operands = effect.terms().fold(0, |all, term| all | self.reads(term));
        let own = match effect {
            // Every stat is live in a room. `enter gate` arrives in one without any stop.
            Effect::Set(Target::Slot(Slot::HERE), _)
            | Effect::Stop(Stop::Room(_) | Stop::Leave) => Transfer::stopping(u64::MAX),
            Effect::Set(target @ Target::Slot(slot), value) => {
                let bit = self.bits.get(slot).copied().unwrap_or(0);
                match addend(&self.found.effects.terms, *target, *value) {
                    Some(added)
                        if self.sum.is_some() && stat_added(self.found, effect) == self.sum =>
                    {
                        // The addend must be dead afterwards, as a search has already set it to 0.
                        let pending = self.reads(added) & !USED_BEFORE_ADDING;
                        return if (rest.reads | rest.preserves) & pending == 0 {
                            Transfer { reads: pending, preserves: !USED_BEFORE_ADDING }
                        } else {
                            Transfer::reading(self.reads(added))
                        };
                    }
                    // Other additions to the accumulator can be made in any order.
                    Some(added) if self.sum.is_some_and(|[total, _]| total == *slot) => {
                        return Transfer::reading(self.reads(added));
                    }
                    Some(added) => Transfer::reading(bit | self.reads(added)),
                    None => Transfer { reads: bit & USED_BEFORE_ADDING, preserves: !bit },
                }
            }
            Effect::When(arms) => {
                let has_else = arms.last().is_some_and(|(guard, _)| *guard == TermId::TRUE);
                let otherwise = if has_else { Transfer::stopping(0) } else { Transfer::NOTHING };
                arms.iter().fold(otherwise, |all, (_, block)| all.or(self.block(block)))
            }
            Effect::Repeat(_, body) => Transfer::reading(self.block(body).reads),
            Effect::Call(routine) => self.routines[routine.index()],
            // The game goes back to where it waited, and the values from there are all that count.
            Effect::Stop(Stop::Refuse | Stop::Fault) => Transfer::stopping(0),
            Effect::Stop(Stop::Scene(scene)) => {
                Transfer::stopping(self.at_goto | self.on_entry[*scene])
            }
            Effect::Stop(Stop::End(_)) => Transfer::stopping(self.at_goto),
            Effect::Set(Target::Variable(_) | Target::Property(..), _)
            | Effect::Evaluate(_)
            | Effect::Reach(_) => Transfer::NOTHING,
        };
        Transfer::reading(operands).then(own)
    }
}
