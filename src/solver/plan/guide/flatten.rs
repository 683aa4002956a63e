//! Flattens guarded effects into rules, by following every way through them.

use fixedbitset::FixedBitSet;

use super::condition::{Atom, Condition, ConditionId};
use super::rules::{Cause, Change, Rule, Rules};
use super::symbolic::{Symbol, Symbolic};
use crate::effects::{Block, Effect, Stop, Target, Term, each_effect};
use crate::solver::reduce::Values;
use crate::value::{
    EndingId, HashSet, Id, Number, RoutineId, SceneId, Slot, Span, TermId, Thing, Value, VariableId,
};

struct Flattener<'s, 'r, 'a> {
    symbolic: &'s mut Symbolic<'r, 'a>,
    keyed: FixedBitSet,
    /// The variables that some `goto` leads to. Setting one counts as going there.
    destinations: HashSet<VariableId>,
    cause: Cause,
    /// The guards on the way here.
    path: Vec<ConditionId>,
    /// The arrivals that are being followed.
    arrivals: Vec<RoutineId>,
    rules: Rules,
}

impl Rules {
    pub(super) fn of(symbolic: &mut Symbolic<'_, '_>, keyed: &[Slot]) -> Self {
        let (pack, effects) = (symbolic.relaxation.pack, symbolic.relaxation.effects);
        let mut destinations = HashSet::new();
        for block in effects.blocks() {
            each_effect(block, &mut |effect, _| {
                if let Effect::Stop(Stop::Room(room)) = *effect
                    && let Term::Variable(variable) = effects.terms[room]
                {
                    destinations.insert(variable);
                }
            });
        }
        let keyed = keyed.iter().chain([&Slot::ENDING]).map(|slot| slot.index()).collect();
        let mut flattener = Flattener {
            symbolic,
            keyed,
            destinations,
            cause: Cause::Itself,
            path: Vec::new(),
            arrivals: Vec::new(),
            rules: Self::default(),
        };
        flattener.start(Cause::Itself, &[], effects.body(effects.at_wait));
        if !pack.rooms.is_empty() {
            let in_a_room = flattener.symbolic.is(Slot::SCENE, SceneId::stored(None), true);
            flattener.start(Cause::Turn, &[in_a_room], effects.body(effects.each_turn));
        }
        for (id, operator) in effects.operators.entries() {
            let guards = std::iter::once(&operator.available).chain(&operator.needs);
            let guards: Vec<_> =
                guards.map(|&guard| flattener.symbolic.condition(guard, true)).collect();
            flattener.start(Cause::Action(id), &guards, &operator.body);
        }
        let turns =
            (Rule { cause: Cause::Turn, condition: ConditionId::TRUE }, Change::Add(Number::ONE.0));
        flattener.rules.others.entry(Slot::TURNS).or_default().push(turns);
        let mut rules = flattener.rules;
        rules.prune(symbolic);
        rules.forget_fatal_changes(symbolic);
        rules
    }
}

impl Flattener<'_, '_, '_> {
    fn start(&mut self, cause: Cause, guards: &[ConditionId], body: &Block) {
        self.cause = cause;
        self.branch(guards, |flattener| flattener.block(body));
    }

    /// Follows some effects under further guards, and then forgets what they assigned. Returns the
    /// condition under which they finish without stopping.
    fn branch(
        &mut self,
        guards: &[ConditionId],
        follow: impl FnOnce(&mut Self) -> bool,
    ) -> ConditionId {
        if guards.contains(&ConditionId::FALSE) || self.symbolic.work_left == 0 {
            return ConditionId::TRUE;
        }
        let (path, assigned) = (self.path.len(), self.symbolic.assigned.len());
        self.path.extend(guards);
        let goes_on = follow(self);
        let finishes = self.symbolic.conditions.all(&self.path[path + guards.len()..]);
        self.path.truncate(path + guards.len());
        self.note_counters(assigned);
        self.path.truncate(path);
        if goes_on { finishes } else { ConditionId::FALSE }
    }

    /// Takes back the assignments after the first `kept`, and notes their net effect on each counter.
    /// A script may swap a counter into another to work on it, so the change belongs to whichever
    /// counter the slot stood for before.
    fn note_counters(&mut self, kept: usize) {
        let later = self.symbolic.assigned.split_off(kept);
        for (position, (target, cases)) in later.iter().enumerate() {
            let is_last = later[position + 1..].iter().all(|(own, _)| own != target);
            let (Target::Slot(slot), true) = (*target, is_last) else { continue };
            if !self.symbolic.is_counter(slot) {
                continue;
            }
            let (owner, before) = match self.symbolic.held(*target)[..] {
                [(_, Symbol::Slot(owner, offset))] => (owner, offset),
                _ => (slot, 0),
            };
            for &(guard, symbol) in cases {
                match symbol {
                    Symbol::Slot(same, offset) if same == owner && offset == before => {}
                    Symbol::Slot(same, offset) if same == owner => {
                        self.note(owner, guard, Change::Add(offset.saturating_sub(before)));
                    }
                    Symbol::Constant(value) => self.note_constant(owner, guard, value),
                    Symbol::Slot(..) | Symbol::Unknown => {
                        self.note(owner, guard, Change::SetToOneOf(Values::ANY));
                    }
                }
            }
        }
    }

    /// Says whether it can finish without stopping.
    fn block(&mut self, block: &[(Effect, Span)]) -> bool {
        block.iter().all(|(effect, _)| self.symbolic.work_left > 0 && self.effect(effect))
    }

    fn effect(&mut self, effect: &Effect) -> bool {
        let effects = self.symbolic.relaxation.effects;
        self.symbolic.work_left -= 1;
        match effect {
            Effect::Set(Target::Property(property, thing), value) => {
                let pack = self.symbolic.relaxation.pack;
                for (guard, thing) in self.symbolic.things(*thing) {
                    if let Some(slot) = pack.property_slot(*property, thing) {
                        self.branch(&[guard], |flattener| {
                            flattener.set(Target::Slot(slot), *value);
                            true
                        });
                    }
                }
            }
            Effect::Set(target, value) => self.set(*target, *value),
            Effect::When(arms) => return self.when(arms),
            Effect::Repeat(_, body) => drop(self.branch(&[], |flattener| flattener.block(body))),
            Effect::Call(routine) => return self.block(effects.body(*routine)),
            Effect::Evaluate(_) | Effect::Reach(_) => {}
            Effect::Stop(stop) => {
                self.stop(*stop);
                return false;
            }
        }
        true
    }

    fn when(&mut self, arms: &[(TermId, Block)]) -> bool {
        // An arm far down a long chain is seldom kept from running by the first ones.
        const MOST_NEGATED: usize = 24;
        let (mut guards, mut taken, mut goes_on) = (Vec::new(), Vec::new(), Vec::new());
        for (guard, block) in arms {
            let [holds, fails] =
                [true, false].map(|wanted| self.symbolic.condition(*guard, wanted));
            guards.push(holds);
            let finishes = self
                .branch(&guards[guards.len().saturating_sub(MOST_NEGATED)..], |it| it.block(block));
            if finishes != ConditionId::TRUE {
                // What follows is reached if this arm finishes, or is not the one that is taken.
                let ways: Vec<_> =
                    taken.iter().copied().take(MOST_NEGATED).chain([fails, finishes]).collect();
                goes_on.push(self.symbolic.conditions.any(&ways));
            }
            taken.extend((finishes != ConditionId::FALSE).then_some(holds));
            guards.pop();
            guards.push(fails);
        }
        let goes_on = self.symbolic.conditions.all(&goes_on);
        // That no earlier rule of the turn has ended the game goes without saying.
        self.path.extend((self.cause != Cause::Turn).then_some(goes_on));
        goes_on != ConditionId::FALSE
    }

    fn stop(&mut self, stop: Stop) {
        let (pack, effects) = (self.symbolic.relaxation.pack, self.symbolic.relaxation.effects);
        match stop {
            Stop::Refuse | Stop::Fault => {}
            Stop::End(ending) => {
                self.note_constant(Slot::ENDING, ConditionId::TRUE, EndingId::stored(Some(ending)));
            }
            Stop::Leave => {
                self.note_constant(Slot::SCENE, ConditionId::TRUE, SceneId::stored(None));
            }
            Stop::Scene(scene) => self.arrive(ConditionId::TRUE, effects.scene_arrivals[scene]),
            Stop::Room(room) => {
                for (guard, symbol) in self.symbolic.cases(room) {
                    match symbol {
                        Symbol::Constant(room) if pack.is_room(Thing::from_value(room)) => {
                            self.arrive(guard, effects.room_arrival(pack, Thing::from_value(room)));
                        }
                        symbol => self.note_symbol(Slot::HERE, guard, symbol, room),
                    }
                }
            }
        }
    }

    fn arrive(&mut self, guard: ConditionId, arrival: RoutineId) {
        const MOST_IN_A_ROW: usize = 12;
        if self.arrivals.len() < MOST_IN_A_ROW && !self.arrivals.contains(&arrival) {
            self.arrivals.push(arrival);
            let body = self.symbolic.relaxation.effects.body(arrival);
            self.branch(&[guard], |flattener| flattener.block(body));
            self.arrivals.pop();
        }
    }

    fn set(&mut self, target: Target, value: TermId) {
        if matches!(target, Target::Slot(slot) if !self.keyed.contains(slot.index())) {
            return;
        }
        let cases = self.symbolic.cases(value);
        let changed = match target {
            Target::Slot(slot) if !self.symbolic.is_counter(slot) => Some(slot),
            Target::Variable(variable) if self.destinations.contains(&variable) => Some(Slot::HERE),
            _ => None,
        };
        for &(guard, symbol) in &cases {
            changed.inspect(|&slot| self.note_symbol(slot, guard, symbol, value));
        }
        if !matches!(target, Target::Slot(slot) if !self.symbolic.relaxation.pack.is_number_stat(slot) && !self.symbolic.is_counter(slot))
        {
            self.symbolic.assigned.push((target, cases));
        }
    }

    fn note_symbol(&mut self, slot: Slot, guard: ConditionId, symbol: Symbol, term: TermId) {
        match symbol {
            Symbol::Constant(value) => self.note_constant(slot, guard, value),
            Symbol::Slot(same, _) if same == slot => {}
            Symbol::Slot(source, 0) if !self.symbolic.is_counter(source) => {
                self.note(slot, guard, Change::Copy(source));
            }
            Symbol::Slot(..) | Symbol::Unknown => {
                let values = self.symbolic.relaxation.values(term);
                self.note(slot, guard, Change::SetToOneOf(values));
            }
        }
    }

    fn rule(&mut self, guard: ConditionId) -> Option<Rule> {
        self.path.push(guard);
        self.symbolic.work_left = self.symbolic.work_left.saturating_sub(self.path.len() / 4);
        let condition = self.symbolic.conditions.all(&self.path);
        self.path.pop();
        (condition != ConditionId::FALSE).then_some(Rule { cause: self.cause, condition })
    }

    fn note(&mut self, slot: Slot, guard: ConditionId, change: Change) {
        if let Some(rule) = self.rule(guard) {
            self.rules.others.entry(slot).or_default().push((rule, change));
        }
    }

    fn note_constant(&mut self, slot: Slot, guard: ConditionId, value: Value) {
        let Some(rule) = self.rule(guard) else { return };
        let (conditions, bounds) =
            (&self.symbolic.conditions, &self.symbolic.relaxation.pack.slots[slot]);
        let value = value.clamp(bounds.min, bounds.max);
        let is_needed = |&part: &ConditionId| {
            conditions[part] == Condition::Literal(Atom::Is(slot, value), true)
        };
        if !conditions.conjuncts(rule.condition).iter().any(is_needed) {
            self.rules.constants.entry(slot).or_default().entry(value).or_default().push(rule);
        }
    }
}
