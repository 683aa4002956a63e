//! Program slicing. A value is relevant if it can affect an ending, a draw, a fault or where the
//! player is, or can affect another relevant value. An operator is active if it can have such an effect.

use fixedbitset::FixedBitSet;

use super::dominance::dominated_operators;
use super::faults::{addend, eventful_terms};
use super::relaxation::Relaxation;
use crate::effects::{Effect, Effects, Opaque, Operator, Stop, Target, Term, Trigger};
use crate::game::Action;
use crate::pack::{Flag, Layout};
use crate::solver::budget::{Budget, Limit};
use crate::value::{Id, OperatorId, RoutineId, Slot, Span, TermId, Thing};

/// A chain of dependencies longer than this is not followed: every value is then relevant.
const MOST_PASSES: usize = 300;

/// What a block can do.
#[derive(Clone, Copy, Default)]
struct Weight {
    is_active: bool,
    may_refuse: bool,
    may_draw: bool,
}

/// How a search lets turns go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Time {
    /// Nothing relevant depends on the passing of turns.
    Irrelevant,
    /// This operator passes a turn wherever any verb can, and does nothing else. It stands for
    /// every action that only passes a turn.
    PassedBy(OperatorId),
    /// There is no such operator, so every command must be tried.
    PassedByAnything,
}

pub(super) struct Relevance<'r, 'a> {
    pub(super) relaxation: &'r mut Relaxation<'a>,
    pub(super) effects: &'a Effects,
    /// The relevant slots, and after them the relevant variables.
    pub(super) cells: FixedBitSet,
    /// The terms whose value is relevant.
    pub(super) terms: FixedBitSet,
    /// The slots that are used in some way besides being added to and compared.
    pub(super) opaque: FixedBitSet,
    pub(super) eventful: FixedBitSet,
    pub(super) active: FixedBitSet,
    /// The routines that an active operator, or the step itself, may run.
    pub(super) entered: FixedBitSet,
    pub(super) time: Time,
    pub(super) has_chance: bool,
    /// Whether a typed number is used in some way besides being compared.
    pub(super) uses_number: bool,
    /// The same for a typed text.
    pub(super) uses_text: bool,
    dominated: FixedBitSet,
    weights: Vec<Weight>,
    /// For each term, whether it or a term inside it is a draw.
    draws: FixedBitSet,
    has_read_light: bool,
    has_read_seat: bool,
    has_grown: bool,
    work: usize,
}

impl<'r, 'a> Relevance<'r, 'a> {
    pub(super) fn new(
        relaxation: &'r mut Relaxation<'a>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let (effects, bits) = (relaxation.effects, FixedBitSet::with_capacity);
        let mut draws = bits(effects.terms.len());
        for id in effects.terms.ids() {
            let term = &effects.terms[id];
            draws.set(id.index(), term.is_draw() || term.children().any(|it| draws[it.index()]));
        }
        let mut found = Self {
            effects,
            cells: bits(relaxation.cells().len()),
            terms: bits(effects.terms.len()),
            opaque: bits(relaxation.pack.slots.len()),
            eventful: eventful_terms(relaxation),
            active: bits(effects.operators.len()),
            entered: bits(effects.routines.len()),
            time: Time::Irrelevant,
            has_chance: false,
            uses_number: false,
            uses_text: false,
            dominated: dominated_operators(effects),
            weights: Vec::new(),
            draws,
            has_read_light: false,
            has_read_seat: false,
            has_grown: true,
            work: 0,
            relaxation,
        };
        found.cells.extend([Slot::SCENE, Slot::HERE, Slot::ENDING].map(Id::index));
        found.entered.extend(effects.roots().map(Id::index));
        effects.read_by_listing.iter().for_each(|&term| found.read_outside_the_step(term));
        for pass in 0.. {
            if pass == MOST_PASSES {
                found.cells.insert_range(..);
            }
            if !std::mem::take(&mut found.has_grown) {
                break;
            }
            found.pass();
            budget.spend(std::mem::take(&mut found.work))?;
        }
        Ok(found)
    }

    /// Whether an effect can use the dice itself, or in what it calls.
    pub(super) fn may_draw(&self, effect: &Effect) -> bool {
        effect.terms().any(|term| self.draws[term.index()])
            || matches!(effect, Effect::Call(routine) if self.weights[routine.index()].may_draw)
    }

    /// The action that stands for all that only pass a turn; or where there is none, the likeliest.
    pub(super) fn waiting(&self) -> Option<Action> {
        let mut operators = self.effects.operators.entries();
        operators.find_map(|(id, operator)| match operator.trigger {
            Trigger::Verb(invocation, form)
                if self.passes_time(id, operator)
                    && form.count() == 0
                    && operator.needs.is_empty() =>
            {
                Some(Action::Do(invocation))
            }
            _ => None,
        })
    }

    pub(super) fn is_relevant(&self, slot: Slot) -> bool {
        self.cells[slot.index()]
    }

    fn pass(&mut self) {
        let effects = self.effects;
        self.weights.clear();
        for routine in effects.routines.iter() {
            let weight = self.weigh(&routine.body);
            self.weights.push(weight);
        }
        let weights: Vec<_> = effects.operators.iter().map(|it| self.weigh(&it.body)).collect();
        let roots = effects.roots().map(|root| self.weights[root.index()]);
        self.has_chance = roots.chain(weights.iter().copied()).any(|weight| weight.may_draw);
        self.time = self.time(&weights);
        for (id, operator) in effects.operators.entries() {
            let is_useful = weights[id.index()].is_active && !self.dominated[id.index()];
            if is_useful || self.passes_time(id, operator) {
                self.active.insert(id.index());
                std::iter::once(&operator.available)
                    .chain(&operator.needs)
                    .for_each(|&it| self.read(it));
                self.mark(&operator.body);
            }
        }
        // A routine calls only earlier ones.
        for routine in effects.routines.ids().rev() {
            if self.entered[routine.index()] {
                self.mark(effects.body(routine));
            }
        }
        if self.time == Time::PassedByAnything {
            self.read_every_command();
        }
    }

    fn time(&self, weights: &[Weight]) -> Time {
        let (pack, counts_turns) = (self.relaxation.pack, self.is_relevant(Slot::TURNS));
        let ticks =
            !pack.rooms.is_empty() && self.weights[self.effects.each_turn.index()].is_active;
        let scenes = pack.scenes.iter().filter(|_| counts_turns);
        let mut scenes =
            scenes.filter(|it| it.verbs.iter().any(|&verb| !pack.verbs[verb].free)).peekable();
        if !(ticks || counts_turns && !pack.rooms.is_empty() || scenes.peek().is_some()) {
            return Time::Irrelevant;
        }
        let waiter = self.effects.operators.entries().filter(|(id, operator)| {
            let Trigger::Verb(invocation, form) = operator.trigger else { return false };
            let Weight { is_active, may_refuse, .. } = weights[id.index()];
            form.count() == 0
                && operator.takes_turn
                && operator.needs.is_empty()
                && !(is_active || may_refuse)
                && scenes.clone().all(|scene| scene.verbs.contains(&invocation.verb))
        });
        // The standard verbs come first, so this is `wait` wherever that will do.
        waiter.map(|(id, _)| id).next().map_or(Time::PassedByAnything, Time::PassedBy)
    }

    /// Whether the turn that an operator takes is reason enough to try it.
    fn passes_time(&self, id: OperatorId, operator: &Operator) -> bool {
        operator.takes_turn
            && match operator.trigger {
                Trigger::Choice(..) | Trigger::Answer(_) => self.is_relevant(Slot::TURNS),
                Trigger::Exit(..) | Trigger::Verb(..) => {
                    self.time == Time::PassedBy(id) || self.time == Time::PassedByAnything
                }
            }
    }

    /// Marks whatever decides if a command without an operator passes a turn or is refused.
    fn read_every_command(&mut self) {
        let pack = self.relaxation.pack;
        self.effects.idle_guards.iter().for_each(|&guard| self.read(guard));
        pack.all_items().for_each(|item| self.read_reach(item));
        self.read_light();
    }

    fn weigh(&mut self, block: &[(Effect, Span)]) -> Weight {
        let mut weight = Weight::default();
        for (effect, _) in block {
            self.work += 3;
            for term in effect.terms() {
                weight.is_active |= self.eventful[term.index()];
                weight.may_draw |= self.draws[term.index()];
            }
            match effect {
                Effect::Set(target, _) => weight.is_active |= self.sets_relevant_slot(*target),
                Effect::When(arms) => {
                    for (guard, block) in arms {
                        let holds = self.relaxation.values(*guard);
                        if holds.may_hold() {
                            weight.add(self.weigh(block));
                        }
                        if !holds.may_fail() {
                            break;
                        }
                    }
                }
                Effect::Repeat(_, body) => weight.add(self.weigh(body)),
                Effect::Call(routine) => weight.add(self.weights[routine.index()]),
                Effect::Stop(Stop::Refuse) => weight.may_refuse = true,
                Effect::Stop(_) => weight.is_active = true,
                Effect::Evaluate(_) | Effect::Reach(_) => {}
            }
        }
        weight
    }

    /// The relevant slots that an effect may change.
    pub(super) fn changed_by(&mut self, target: Target) -> Vec<Slot> {
        let (slots, mut cells) =
            (self.relaxation.pack.slots.len(), self.relaxation.cells_of(target));
        cells.retain(|&cell| {
            cell < slots && self.cells[cell] && !self.relaxation.cells()[cell].is_single()
        });
        cells.into_iter().map(Slot::new).collect()
    }

    fn sets_relevant_slot(&mut self, target: Target) -> bool {
        !self.changed_by(target).is_empty()
    }

    pub(super) fn sets_relevant(&mut self, target: Target) -> bool {
        match target {
            Target::Variable(variable) => self.cells[self.relaxation.cell_of(variable)],
            Target::Slot(_) | Target::Property(..) => self.sets_relevant_slot(target),
        }
    }

    /// Marks what the relevant effects of a block read, and the guards over them. Says whether it
    /// has any. Here a refusal is one, as the block belongs to an active operator.
    fn mark(&mut self, block: &[(Effect, Span)]) -> bool {
        block.iter().rev().fold(false, |later, (effect, _)| self.mark_effect(effect) | later)
    }

    fn mark_effect(&mut self, effect: &Effect) -> bool {
        self.work += 3;
        let matters = match effect {
            Effect::Set(target, value) => {
                let matters = self.sets_relevant(*target);
                if let Target::Slot(slot) = *target {
                    match addend(&self.effects.terms, *target, *value) {
                        Some(added) if matters && !self.eventful[value.index()] => {
                            self.read(added);
                            return true;
                        }
                        Some(_) => {}
                        None => self.opaque.insert(slot.index()),
                    }
                }
                matters
            }
            // An arm's guard also decides whether the later arms are tried.
            Effect::When(arms) => {
                return arms.iter().rev().fold(false, |later, (guard, block)| {
                    let matters = self.mark(block) | later | self.eventful[guard.index()];
                    if matters {
                        self.read(*guard);
                    }
                    matters
                });
            }
            Effect::Repeat(_, body) => self.mark(body),
            Effect::Call(routine) => self.enter(*routine),
            Effect::Stop(_) => true,
            Effect::Evaluate(_) | Effect::Reach(_) => false,
        };
        let matters = matters || effect.terms().any(|term| self.eventful[term.index()]);
        effect.terms().filter(|_| matters).for_each(|term| self.read(term));
        matters
    }

    fn enter(&mut self, routine: RoutineId) -> bool {
        self.entered.insert(routine.index());
        let weight = self.weights[routine.index()];
        weight.is_active || weight.may_refuse
    }

    fn keep(&mut self, cell: usize) {
        self.has_grown |= !self.cells.put(cell);
    }

    /// Marks all that a term's value depends on.
    fn read(&mut self, term: TermId) {
        let terms = &self.effects.terms;
        // Each with whether it stands alone on one side of a comparison.
        let mut waiting = smallvec::SmallVec::<[_; 8]>::from_slice(&[(term, false)]);
        while let Some((id, is_compared)) = waiting.pop() {
            if let (&Term::Slot(slot), false) = (&terms[id], is_compared) {
                self.opaque.insert(slot.index());
            }
            self.uses_number |= !is_compared && terms[id] == Term::TypedNumber;
            self.uses_text |= !is_compared && terms[id] == Term::TypedText;
            if !self.terms.put(id.index()) {
                let compares = match terms[id] {
                    Term::Compare(_, [left, right])
                    | Term::SameText([left, right])
                    | Term::Mentions([left, right]) => left != right,
                    _ => self.compares_with_typeable(id),
                };
                waiting.extend(terms[id].children().map(|child| (child, compares)));
                self.read_own_slots(id);
            }
        }
    }

    /// Whether a term is `same(…)` of the typed text and a constant that a search types as it is.
    fn compares_with_typeable(&self, id: TermId) -> bool {
        let (terms, pack) = (&self.effects.terms, self.relaxation.pack);
        let is_typeable = |side: &TermId| {
            terms.value(*side).is_some_and(|text| pack.offered.spelt_out().contains(&text))
        };
        matches!(&terms[id], Term::Opaque(Opaque::SameLetters, sides) if sides.iter().any(is_typeable))
    }

    /// Marks the cells that a term reads itself, without those of the terms inside it.
    fn read_own_slots(&mut self, id: TermId) {
        let pack = self.relaxation.pack;
        self.work += 3;
        match self.effects.terms[id] {
            Term::Slot(slot) => self.keep(slot.index()),
            Term::Variable(variable) => self.keep(self.relaxation.cell_of(variable)),
            Term::Property(property, thing) => {
                let cells = self.relaxation.cells_of(Target::Property(property, thing));
                for cell in cells {
                    self.keep(cell);
                }
            }
            Term::Within([inner, _]) => {
                for item in
                    self.relaxation.things_of(inner).into_iter().filter(|&it| pack.is_item(it))
                {
                    let nest = self.relaxation.nest(item, |_, _| true);
                    self.work += nest.len();
                    nest.into_iter().for_each(|it| self.keep(Layout::place(it).index()));
                }
            }
            Term::InReach(item) | Term::InView(item) => {
                self.read_reach(item);
                self.read_light();
            }
            Term::HasLight | Term::LightIn(_) => self.read_light(),
            Term::LockedIn(item) => {
                self.read_reach(item);
                for holder in self.relaxation.nest(item, |_, _| true).into_iter().skip(1) {
                    self.keep(pack.layout.flag(Flag::Locked, holder).index());
                }
            }
            Term::Opaque(Opaque::Narration, _) => {
                // An exit's condition is read too, so `turns` is relevant if anything reads it.
                let terms = &self.effects.terms;
                let reads_turns = terms.ids().any(|id| terms[id] == Term::Slot(Slot::TURNS));
                for slot in pack.slots.ids().filter(|&slot| reads_turns || slot != Slot::TURNS) {
                    self.keep(slot.index());
                    self.opaque.insert(slot.index());
                }
            }
            Term::Contents(place) => {
                let items = self.relaxation.may_be_in(place);
                for item in items {
                    self.keep(Layout::place(item).index());
                }
            }
            Term::Constant(_)
            | Term::TypedNumber
            | Term::TypedText
            | Term::Answer(_)
            | Term::Not(_)
            | Term::All(_)
            | Term::Any(_)
            | Term::Compare(..)
            | Term::SameText(_)
            | Term::Mentions(_)
            | Term::Select(_)
            | Term::Arithmetic(..)
            | Term::Round(..)
            | Term::Count(_)
            | Term::Filtered(_)
            | Term::Member(_)
            | Term::Chance(_)
            | Term::Random(_)
            | Term::Draw(_)
            | Term::Then(_)
            | Term::Opaque(..) => {}
        }
    }

    /// Marks what decides whether the player is shut in, or can feel what they are in or on.
    fn read_seat(&mut self) {
        let pack = self.relaxation.pack;
        let Some(slots) = pack.seat.filter(|_| !std::mem::replace(&mut self.has_read_seat, true))
        else {
            return;
        };
        let seats = pack.rarities.enterables.iter();
        for &seat in seats.filter(|&&seat| pack.item(seat).container && pack.item(seat).openable) {
            self.keep(slots.within.index());
            self.keep(pack.layout.flag(Flag::Open, seat).index());
        }
        if pack.rooms.iter().any(|room| room.dark.is_some()) {
            self.keep(slots.within.index());
        }
    }

    fn read_reach(&mut self, item: Thing) {
        self.read_seat();
        let (layout, nest) = (self.relaxation.pack.layout, self.relaxation.nest(item, |_, _| true));
        self.work += nest.len();
        for (depth, &thing) in nest.iter().enumerate() {
            self.keep(Layout::place(thing).index());
            if depth > 0 {
                self.keep(layout.flag(Flag::Open, thing).index());
            }
        }
    }

    /// Marks what decides whether the player can see, if any room can be dark.
    fn read_light(&mut self) {
        let pack = self.relaxation.pack;
        if std::mem::replace(&mut self.has_read_light, true) {
            return;
        }
        let darkness = pack.all_rooms().map(|room| self.effects.is_dark(pack, room));
        let darkness: Vec<_> = darkness.filter(|&dark| dark != TermId::FALSE).collect();
        if !darkness.is_empty() {
            for dark in darkness {
                self.read_outside_the_step(dark);
            }
            for light in self.relaxation.lights() {
                self.keep(pack.layout.flag(Flag::Light, light).index());
                pack.item(light).switch.inspect(|on| self.keep(on.index()));
                self.read_reach(light);
            }
        }
    }

    /// No comparison is watched outside the step, so every slot that such a term reads is opaque.
    fn read_outside_the_step(&mut self, term: TermId) {
        self.read(term);
        for inner in self.effects.terms.inside([term]) {
            if let Term::Slot(slot) = self.effects.terms[inner] {
                self.opaque.insert(slot.index());
            }
        }
    }
}

impl Weight {
    fn add(&mut self, other: Self) {
        self.is_active |= other.is_active;
        self.may_refuse |= other.may_refuse;
        self.may_draw |= other.may_draw;
    }
}
