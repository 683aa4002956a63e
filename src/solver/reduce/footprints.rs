//! The footprint of an action in a scene: the keyed slots that its step may read or change. In two
//! states that agree on those, the action does the same, and leaves every other slot alone.

use super::liveness::Liveness;
use super::relevance::{Relevance, Time};
use crate::effects::{Effect, Opaque, Operator, Stop, Term, Trigger, each_effect};
use crate::game::Action;
use crate::pack::{Flag, Layout, Scene};
use crate::value::{
    EndingId, HashMap, Id, IdVec, OperatorId, RoutineId, SceneId, Slot, Span, TermId,
};
use crate::words::Blank;

/// A bit for each keyed slot, by position. Any that are left over share the last.
type Slots = u128;

const MOST_PASSES: usize = 50;

#[derive(Debug, Default)]
pub(crate) struct Footprints {
    /// For each slot, its bit, or 0 if it is not keyed.
    bits: Vec<Slots>,
    /// A choice goes by its scene, and a verb is the same in every scene.
    by_action: HashMap<(Option<SceneId>, Action), Access>,
    /// What every step reads.
    always: Slots,
    /// For each scene, what is tested before the game waits there: the endings, and its menu.
    checks: IdVec<SceneId, [Slots; 2]>,
    /// What may have changed since those were tested, whatever the action.
    unsteady: Slots,
    /// For each scene, what decides which actions are listed there.
    listings: IdVec<SceneId, Option<Slots>>,
}

/// What some effects, and all that follows them in the same step, may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Access {
    reads: Slots,
    writes: Slots,
}

impl Access {
    const EVERYTHING: Self = Self { reads: Slots::MAX, writes: Slots::MAX };

    fn add(&mut self, other: Self) {
        (self.reads, self.writes) = (self.reads | other.reads, self.writes | other.writes);
    }
}

struct Analysis<'s, 'r, 'a> {
    found: &'s mut Relevance<'r, 'a>,
    bits: &'s [Slots],
    /// The place of every item.
    places: Slots,
    /// What decides which items are in reach.
    scope: Slots,
    /// For each term, what it reads.
    reads: Vec<Slots>,
    routines: Vec<Access>,
    on_entry: IdVec<SceneId, Access>,
    on_ending: IdVec<EndingId, Access>,
}

impl Footprints {
    pub(super) fn new(
        found: &mut Relevance<'_, '_>,
        keyed: &[Slot],
        accumulators: &[Slot],
        liveness: &Liveness,
    ) -> Self {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        if pack.scenes.is_empty() || found.time == Time::PassedByAnything {
            return Self::default();
        }
        let mut bits = vec![0; pack.slots.len()];
        for (slot, position) in keyed.iter().filter(|&&slot| slot != Slot::ENDING).zip(0..) {
            bits[slot.index()] = 1 << (Slots::BITS - 1).min(position);
        }
        let Some(mut analysis) = Analysis::new(found, &bits, liveness) else {
            return Self::default();
        };
        // The step itself counts the turn and asks where it is, and a search adds an addend early.
        let addends = pack.scenes.ids().filter_map(|scene| liveness.addend_in(scene));
        let always = analysis.all(addends.chain([Slot::SCENE, Slot::HERE, Slot::TURNS]));
        let reads = |routine: RoutineId| analysis.routines[routine.index()].reads;
        let endings = reads(effects.at_goto) | reads(effects.at_wait);
        let checks = effects.menus.iter().map(|&menu| [endings, reads(menu)]).collect();
        let unsteady = analysis.all(accumulators.iter().copied().chain([Slot::TURNS]));
        let mut by_action = HashMap::<_, Access>::new();
        for operator in effects.operators.iter() {
            if let Some(key) = key_of(operator) {
                by_action.entry(key).or_default().add(analysis.operator(operator));
            }
        }
        let listings = analysis.listings();
        Self { bits, by_action, always, checks, unsteady, listings }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_action.is_empty()
    }

    /// Tells whether a slot is in an action's footprint. `None` if that is not known.
    pub(crate) fn of(&self, scene: SceneId, action: Action) -> Option<impl Fn(Slot) -> bool> {
        let key = (matches!(action, Action::Choose(..)).then_some(scene), action);
        let Access { reads, writes } = *self.by_action.get(&key)?;
        // They passed when the game last waited, and do again until what they read changes.
        let checks = self.checks[scene].iter().filter(|&it| it & (writes | self.unsteady) != 0);
        Some(self.covers(checks.fold(self.always | reads | writes, |all, it| all | it)))
    }

    /// The same for listing the actions in a scene.
    pub(crate) fn of_listing(&self, scene: SceneId) -> Option<impl Fn(Slot) -> bool> {
        self.listings[scene].map(|slots| self.covers(slots))
    }

    fn covers(&self, slots: Slots) -> impl Fn(Slot) -> bool {
        move |slot| self.bits[slot.index()] & slots != 0
    }
}

/// `None` for what takes a number or a text, or goes to a room.
fn key_of(operator: &Operator) -> Option<(Option<SceneId>, Action)> {
    match operator.trigger {
        Trigger::Choice(scene, choice, item) => Some((Some(scene), Action::Choose(choice, item))),
        Trigger::Verb(invocation, form) if !form.has(Blank::Number) && !form.has(Blank::Topic) => {
            Some((None, Action::Do(invocation)))
        }
        Trigger::Verb(..) | Trigger::Answer(_) | Trigger::Exit(..) => None,
    }
}

impl<'s, 'r, 'a> Analysis<'s, 'r, 'a> {
    /// `None` if scenes lead on to each other too far to follow.
    fn new(
        found: &'s mut Relevance<'r, 'a>,
        bits: &'s [Slots],
        liveness: &Liveness,
    ) -> Option<Self> {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        let on_entry = pack.scenes.iter().map(|_| Access::default()).collect();
        let on_ending = pack.endings.iter().map(|_| Access::default()).collect();
        let (reads, routines) = (Vec::new(), Vec::new());
        let mut this =
            Self { found, bits, places: 0, scope: 0, reads, routines, on_entry, on_ending };
        this.places = this.all(pack.all_items().map(Layout::place));
        this.read_terms();
        for _ in 0..MOST_PASSES {
            this.routines.clear();
            for routine in effects.routines.iter() {
                let access = this.block(&routine.body);
                this.routines.push(access);
            }
            let mut has_grown = false;
            for scene in pack.scenes.ids() {
                // A search clears what is dead in the scene where the step comes to rest.
                let mut access = this.routines[effects.scene_arrivals[scene].index()];
                access.add(this.routines[effects.menus[scene].index()]);
                access.writes |= this.all(liveness.dead_in(scene));
                has_grown |= std::mem::replace(&mut this.on_entry[scene], access) != access;
            }
            for ending in pack.endings.ids() {
                let access = this.routines[effects.endings[ending].index()];
                has_grown |= std::mem::replace(&mut this.on_ending[ending], access) != access;
            }
            if !has_grown {
                return Some(this);
            }
        }
        None
    }

    fn all(&self, slots: impl IntoIterator<Item = Slot>) -> Slots {
        slots.into_iter().fold(0, |all, slot| all | self.bits[slot.index()])
    }

    fn read_terms(&mut self) {
        let (pack, terms) = (self.found.relaxation.pack, &self.found.effects.terms);
        let flags = |flag| self.all(pack.all_items().map(|item| pack.layout.flag(flag, item)));
        let is_dark = |room| self.found.effects.is_dark(pack, room) != TermId::FALSE;
        // Darkness may depend on anything.
        self.scope = if pack.all_rooms().any(is_dark) {
            Slots::MAX
        } else {
            self.all(pack.seat.map(|slots| slots.within))
                | self.places
                | flags(Flag::Open)
                | flags(Flag::Light)
                | flags(Flag::Locked)
        };
        for id in terms.ids() {
            let own = match terms[id] {
                Term::Slot(slot) => self.bits[slot.index()],
                Term::Property(property, thing) => {
                    let things = self.found.relaxation.things_of(thing);
                    self.all(things.into_iter().filter_map(|it| pack.property_slot(property, it)))
                }
                Term::Within([inner, _]) if self.found.terms[id.index()] => self.holding(inner),
                Term::Within(_) | Term::Contents(_) => self.places,
                Term::InReach(_)
                | Term::InView(_)
                | Term::LockedIn(_)
                | Term::HasLight
                | Term::LightIn(_) => self.scope,
                Term::Opaque(Opaque::Narration, _) => Slots::MAX,
                Term::Constant(_)
                | Term::Variable(_)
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
                | Term::Opaque(..) => 0,
            };
            self.reads.push(terms[id].children().fold(own, |all, it| all | self.reads[it.index()]));
        }
    }

    /// The places of the items that a term may be, and of whatever may hold them.
    fn holding(&mut self, inner: TermId) -> Slots {
        let (pack, mut slots) = (self.found.relaxation.pack, 0);
        for item in
            self.found.relaxation.things_of(inner).into_iter().filter(|&it| pack.is_item(it))
        {
            let nest = self.found.relaxation.nest(item, |_, _| true);
            slots |= self.all(nest.into_iter().map(Layout::place));
        }
        slots
    }

    /// `None` for a scene that asks a question, as its answers may be too many to keep.
    fn listings(&self) -> IdVec<SceneId, Option<Slots>> {
        let (pack, effects) = (self.found.relaxation.pack, self.found.effects);
        let reads = |terms: &[TermId]| terms.iter().fold(0, |all, it| all | self.reads[it.index()]);
        let (mut by_verbs, mut has_free_verbs) = (self.scope, false);
        for operator in self.found.active.ones().map(|id| &effects.operators[OperatorId::new(id)]) {
            if matches!(operator.trigger, Trigger::Verb(..) | Trigger::Exit(..)) {
                by_verbs |= reads(&operator.needs);
                has_free_verbs |= !operator.takes_turn;
            }
        }
        let (own, by_lists) =
            (self.all([Slot::SCENE, Slot::HERE]), reads(&effects.read_by_listing));
        let listing = |scene: &Scene| {
            let has_list = scene.choices.iter().any(|choice| choice.each.is_some());
            let has_verbs = has_free_verbs || !scene.verbs.is_empty();
            own | if has_list { by_lists } else { 0 } | if has_verbs { by_verbs } else { 0 }
        };
        pack.scenes.iter().map(|scene| scene.ask.is_none().then(|| listing(scene))).collect()
    }

    fn operator(&mut self, operator: &Operator) -> Access {
        let mut access = self.block(&operator.body);
        access.reads |= operator.needs.iter().fold(0, |all, need| all | self.reads[need.index()]);
        // A search notes whether the player has what was moved.
        if access.writes & self.places != 0 {
            access.reads |= self.places;
        }
        access
    }

    /// Whether one of an effect's terms is in the slice.
    fn matters(&mut self, effect: &Effect, term: TermId) -> bool {
        self.found.eventful[term.index()]
            || match *effect {
                Effect::Set(target, _) => self.found.sets_relevant(target),
                Effect::Evaluate(_) => false,
                _ => self.found.terms[term.index()],
            }
    }

    fn block(&mut self, block: &[(Effect, Span)]) -> Access {
        let mut access = Access::default();
        each_effect(block, &mut |effect, _| {
            for term in effect.terms() {
                access.reads |=
                    if self.matters(effect, term) { self.reads[term.index()] } else { 0 };
            }
            match *effect {
                Effect::Set(target, _) => {
                    let cells = self.found.relaxation.cells_of(target).into_iter();
                    cells.filter_map(|cell| self.bits.get(cell)).for_each(|it| access.writes |= it);
                }
                Effect::Call(routine) => access.add(self.routines[routine.index()]),
                Effect::Stop(Stop::Scene(scene)) => access.add(self.on_entry[scene]),
                Effect::Stop(Stop::End(ending)) => access.add(self.on_ending[ending]),
                Effect::Stop(Stop::Room(_) | Stop::Leave) => access.add(Access::EVERYTHING),
                Effect::Stop(Stop::Refuse | Stop::Fault)
                | Effect::When(_)
                | Effect::Repeat(..)
                | Effect::Evaluate(_)
                | Effect::Reach(_) => {}
            }
        });
        access
    }
}
