//! Reads every guard that matters, to learn what it asks of each item: whether it is carried, or
//! where it lies.

use fixedbitset::FixedBitSet;

use super::relaxation::Relaxation;
use super::relevance::{Relevance, Time};
use crate::effects::{Block, Effect, Opaque, Operator, Stop, Target, Term, Trigger, each_effect};
use crate::pack::{Flag, Layout, Meaning, Property};
use crate::value::{HashMap, HashSet, Id, OperatorId, OrderedSet, RoutineId, Slot, TermId, Thing};

/// An action whose one relevant effect is to move an item, or to put it on or take it off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handling {
    pub(super) item: Thing,
    /// Whether it can take the item out of the player's hands.
    pub(super) puts_down: bool,
}

/// The relevant changes that a block can make.
#[derive(Clone, Copy)]
enum Changes {
    None,
    Only(Handling),
    Other,
}

/// Which value of a guard lets an action go ahead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Polarity {
    /// The other value only refuses it.
    Needs(bool),
    /// Either value may be the one that helps.
    Decides,
}

/// What is known about the operator whose guards are being read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Reader {
    /// The item that it only handles.
    handles: Thing,
    /// The items that the guards so far have found in the player's hands, as a position in
    /// `Survey::carried`. None of them lies loose, so asking where it is needs no exact place.
    carries: usize,
    /// The things and the person that it names, which a search brings within reach. They count only
    /// until it has changed something.
    names: [Thing; 3],
}

pub(super) struct Survey<'s, 'r, 'a> {
    pub(super) found: &'s mut Relevance<'r, 'a>,
    spots: HashSet<Thing>,
    /// The items of which a guard asks where they lie.
    pub(super) located: FixedBitSet,
    /// The items that it may help not to have.
    pub(super) deciding: FixedBitSet,
    /// The items that some guard asks about, other than in an action that only handles them.
    pub(super) wanted: FixedBitSet,
    pub(super) handling: HashMap<OperatorId, Handling>,
    visited: HashSet<(TermId, Polarity, Reader)>,
    routines: Vec<Changes>,
    /// In a pack with `try`, the terms that ask whether something is within reach, and the routines
    /// that use them. Such a routine is read anew for each caller, as it matters what that names.
    reach_terms: FixedBitSet,
    reaching: FixedBitSet,
    calls: HashSet<(RoutineId, Reader)>,
    /// Each different value of `Reader::carries`. The first is empty.
    carried: OrderedSet<Vec<Thing>>,
    /// Whether the guards being read are those of effects, and not those of the listing, the
    /// darkness or the commands that do nothing.
    reads_effects: bool,
}

/// The lights that can decide whether an item is within reach: none if it never lies in the dark.
fn lights_for(relaxation: &mut Relaxation<'_>, item: Thing) -> Vec<Thing> {
    let (pack, effects) = (relaxation.pack, relaxation.effects);
    let is_dark = |room| pack.is_room(room) && effects.is_dark(pack, room) != TermId::FALSE;
    let may_be_dark = relaxation.nest(item, |_, _| true).into_iter().any(|it| {
        let places = relaxation.things(&relaxation.cells()[Layout::place(it).index()]);
        pack.item(it).spans_rooms() || places.into_iter().any(is_dark)
    });
    if may_be_dark { relaxation.lights() } else { Vec::new() }
}

impl Changes {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, one) | (one, Self::None) => one,
            (Self::Only(a), Self::Only(b)) if a.item == b.item => {
                Self::Only(Handling { item: a.item, puts_down: a.puts_down || b.puts_down })
            }
            _ => Self::Other,
        }
    }
}

impl<'s, 'r, 'a> Survey<'s, 'r, 'a> {
    pub(super) fn of(found: &'s mut Relevance<'r, 'a>, spots: &[Thing]) -> Self {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        let bits = || FixedBitSet::with_capacity(pack.things.len());
        let mut reach_terms = FixedBitSet::with_capacity(effects.terms.len());
        for id in effects.terms.ids().filter(|_| pack.has_try) {
            let term = &effects.terms[id];
            let is_inside = term.children().any(|it| reach_terms[it.index()]);
            reach_terms
                .set(id.index(), is_inside || matches!(term, Term::InReach(_) | Term::InView(_)));
        }
        let mut survey = Survey {
            spots: spots.iter().copied().collect(),
            located: bits(),
            deciding: bits(),
            wanted: bits(),
            visited: HashSet::new(),
            routines: Vec::new(),
            handling: HashMap::new(),
            reach_terms,
            reaching: FixedBitSet::with_capacity(effects.routines.len()),
            calls: HashSet::new(),
            carried: [Vec::new()].into_iter().collect(),
            reads_effects: true,
            found,
        };
        for (id, routine) in effects.routines.entries() {
            let changes = survey.changes(&routine.body);
            survey.routines.push(changes);
            survey.read_routine(id);
        }
        effects.roots().for_each(|root| survey.read_call(root, Reader::default()));
        for id in survey.found.active.clone().ones().map(OperatorId::new) {
            let own = match survey.changes(&effects.operators[id].body) {
                Changes::Only(own) => Some(own),
                Changes::None | Changes::Other => None,
            };
            survey.handling.extend(own.map(|own| (id, own)));
            survey.read_operator(&effects.operators[id], own);
        }
        survey.reads_effects = false;
        let darkness: Vec<_> = pack.all_rooms().map(|room| effects.is_dark(pack, room)).collect();
        for &dark in &darkness {
            survey.read_nightfall(dark);
        }
        let idle_guards =
            effects.idle_guards.iter().filter(|_| survey.found.time == Time::PassedByAnything);
        let others: Vec<_> =
            effects.read_by_listing.iter().chain(idle_guards).copied().chain(darkness).collect();
        for term in others {
            survey.read(term, Polarity::Decides, Reader::default());
        }
        survey
    }

    /// The turn is counted after a command is listed and before it reaches for its things. If that
    /// can change the light, it matters where the lights lie, and what can be felt from a seat.
    fn read_nightfall(&mut self, dark: TermId) {
        let (pack, terms) = (self.found.relaxation.pack, &self.found.effects.terms);
        if terms.inside([dark]).into_iter().any(|id| terms[id] == Term::Slot(Slot::TURNS)) {
            let items = if pack.seat.is_some() {
                pack.all_items().collect()
            } else {
                self.found.relaxation.lights()
            };
            self.located.extend(items.into_iter().map(Id::index));
        }
    }

    fn changes(&mut self, block: &Block) -> Changes {
        let (pack, terms) = (self.found.relaxation.pack, &self.found.effects.terms);
        let mut all = Changes::None;
        each_effect(block, &mut |effect, _| {
            if effect.terms().any(|term| self.found.eventful[term.index()]) {
                all = Changes::Other;
            }
            match *effect {
                Effect::Set(target, value) => {
                    for slot in self.found.changed_by(target) {
                        all = all.and(match pack.slots[slot].meaning {
                            Meaning::Place(item) => Changes::Only(Handling {
                                item,
                                puts_down: terms.thing(value) != Some(Thing::PLAYER),
                            }),
                            Meaning::Flag(Flag::Worn, item) => {
                                Changes::Only(Handling { item, puts_down: false })
                            }
                            _ => Changes::Other,
                        });
                    }
                }
                Effect::Call(routine) => all = all.and(self.routines[routine.index()]),
                Effect::Stop(Stop::Refuse)
                | Effect::Evaluate(_)
                | Effect::When(_)
                | Effect::Repeat(..)
                | Effect::Reach(_) => {}
                Effect::Stop(_) => all = Changes::Other,
            }
        });
        all
    }

    fn read_routine(&mut self, routine: RoutineId) {
        let effects = self.found.effects;
        let mut reaches = false;
        each_effect(effects.body(routine), &mut |effect, _| {
            reaches |= matches!(effect, Effect::Call(inner) if self.reaching[inner.index()])
                || effect.terms().any(|term| self.reach_terms[term.index()]);
        });
        self.reaching.set(routine.index(), reaches);
        if self.found.entered[routine.index()] && !reaches {
            self.read_call(routine, Reader::default());
        }
    }

    fn read_call(&mut self, routine: RoutineId, caller: Reader) {
        let reader = Reader { handles: Thing::NOTHING, ..caller };
        if self.calls.insert((routine, reader)) {
            let (body, mut has_drawn) = (self.found.effects.body(routine), self.found.has_chance);
            self.read_block(body, reader, &mut has_drawn);
        }
    }

    fn read_operator(&mut self, operator: &Operator, handling: Option<Handling>) {
        let handles = handling.map(|it| it.item).unwrap_or_default();
        let pack = self.found.relaxation.pack;
        let names = match operator.trigger {
            Trigger::Verb(it, _) if pack.has_try => [
                it.item,
                it.other,
                pack.verbs[it.verb].order.map_or(Thing::NOTHING, |it| it.person),
            ],
            _ => Default::default(),
        };
        let reader = Reader { handles, names, carries: 0 };
        let reader = operator.needs.iter().fold(reader, |it, &need| self.past(need, it));
        operator.needs.iter().for_each(|&need| self.read(need, Polarity::Needs(true), reader));
        self.read_block(&operator.body, reader, &mut false);
    }

    /// What is known once a guard has held.
    fn past(&mut self, guard: TermId, reader: Reader) -> Reader {
        let (terms, mut carried) = (&self.found.effects.terms, Vec::new());
        terms.implied(guard, true, &mut |term, holds| {
            let conditions = terms.all_counted(term).unwrap_or(std::slice::from_ref(&term));
            carried.extend(conditions.iter().filter_map(|&it| match terms[it] {
                Term::Within([item, outer])
                    if holds && terms.thing(outer) == Some(Thing::PLAYER) =>
                {
                    terms.thing(item)
                }
                _ => None,
            }));
        });
        if carried.is_empty() {
            return reader;
        }
        carried.extend(&self.carried[reader.carries]);
        Reader { carries: self.carried.insert_full(carried).0, ..reader }
    }

    /// After a draw even a refusal can help, as it shows the player the dice.
    fn read_block(&mut self, block: &Block, mut reader: Reader, has_drawn: &mut bool) {
        for one @ (effect, _) in block {
            *has_drawn |= self.found.may_draw(effect);
            let polarity = if effect.refusal().is_some() && !*has_drawn {
                Polarity::Needs(false)
            } else {
                Polarity::Decides
            };
            // Of a sum, only what is added is marked as relevant.
            let inner = |term: TermId| match self.found.effects.terms[term] {
                Term::Arithmetic(_, [_, added]) => [term, added],
                _ => [term, term],
            };
            for term in effect.terms().flat_map(inner).collect::<Vec<_>>() {
                self.read(term, polarity, reader);
            }
            if let Effect::When(arms) = effect {
                for (guard, block) in arms {
                    let reader = self.past(*guard, reader);
                    self.read_block(block, reader, has_drawn);
                }
            }
            if let Effect::Call(routine) = *effect
                && self.reaching[routine.index()]
            {
                self.read_call(routine, reader);
            }
            each_effect(std::slice::from_ref(one), &mut |effect, _| {
                if matches!(
                    effect,
                    Effect::Set(Target::Slot(_) | Target::Property(..), _) | Effect::Call(_)
                ) {
                    reader.names = Default::default();
                }
            });
            if let Effect::Repeat(_, body) = effect {
                self.read_block(body, reader, has_drawn);
            }
        }
    }

    fn read(&mut self, term: TermId, polarity: Polarity, reader: Reader) {
        let terms = &self.found.effects.terms;
        let mut waiting = vec![(term, polarity, reader)];
        while let Some(visit @ (id, polarity, reader)) = waiting.pop() {
            if !self.found.terms[id.index()] || !self.visited.insert(visit) {
                continue;
            }
            if let Some((slot, value)) = terms.slot_equals(id)
                && let Some(item) = self.found.relaxation.pack.layout.placed_by(slot)
            {
                // In a search, an item that lies loose is nowhere.
                let place = Thing::from_value(value);
                let is_located = place == Thing::NOTHING || self.spots.contains(&place);
                let is_needed = place == Thing::PLAYER && polarity == Polarity::Needs(true);
                self.note(item, reader, is_located, !is_needed);
                continue;
            }
            let (polarity, inner_reader) = match (&terms[id], polarity) {
                (Term::Not(_), Polarity::Needs(value)) => (Polarity::Needs(!value), reader),
                (Term::Not(_) | Term::All(_) | Term::Any(_), _) => (polarity, reader),
                _ => {
                    self.read_own_items(id, polarity, reader);
                    (Polarity::Decides, Reader { handles: Thing::NOTHING, ..reader })
                }
            };
            waiting.extend(terms[id].children().map(|child| (child, polarity, inner_reader)));
        }
    }

    /// Notes the items whose whereabouts a term reads itself.
    fn read_own_items(&mut self, id: TermId, polarity: Polarity, reader: Reader) {
        let (relaxation, terms) = (&mut *self.found.relaxation, &self.found.effects.terms);
        let (pack, decides) = (relaxation.pack, polarity != Polarity::Needs(true));
        let is_player = |place: TermId| terms.thing(place) == Some(Thing::PLAYER);
        let (items, is_located, decides) = match terms[id] {
            Term::Slot(slot) => match pack.slots[slot].meaning {
                Meaning::Place(item) => (vec![item], true, true),
                Meaning::Flag(Flag::Worn, item) => (vec![item], false, true),
                _ => return,
            },
            Term::Property(property, thing) => match pack.properties[property] {
                Property::Place => (relaxation.things_of(thing), true, true),
                Property::Flag(Flag::Worn) => (relaxation.things_of(thing), false, true),
                _ => return,
            },
            Term::Within([inner, outer]) => {
                // No spot is a person's, so it does not matter at which an item lies.
                let is_person = terms.thing(outer).and_then(|it| pack.pronoun(it)).is_some();
                let is_located = !(is_player(outer) || is_person);
                (relaxation.things_of(inner), is_located, decides || !is_player(outer))
            }
            // A `try` reaches for things that the command did not name. One that was carried may
            // have been put down since: its place is then known, but the light still matters.
            Term::InReach(item) | Term::InView(item)
                if pack.has_try && !reader.names.contains(&item) =>
            {
                let own = (!self.carried[reader.carries].contains(&item)).then_some(item);
                (lights_for(relaxation, item).into_iter().chain(own).collect(), true, true)
            }
            // A command stops, and is not refused, if a `before` rule leaves one of its things in
            // the dark or shuts it away. That need not be the thing that the rule moved.
            Term::InReach(item) | Term::InView(item)
                if pack.has_before && !pack.has_try && polarity == Polarity::Decides =>
            {
                let own = self.reads_effects.then_some(item);
                (lights_for(relaxation, item).into_iter().chain(own).collect(), true, true)
            }
            Term::Contents(place) => (relaxation.may_be_in(place), !is_player(place), true),
            Term::HasLight | Term::LightIn(_) => (relaxation.lights(), true, true),
            Term::Opaque(Opaque::Narration, _) => (pack.all_items().collect(), true, true),
            _ => return,
        };
        for item in items {
            self.note(item, reader, is_located, decides);
        }
    }

    fn note(&mut self, item: Thing, reader: Reader, is_located: bool, decides: bool) {
        if is_located && !self.carried[reader.carries].contains(&item) {
            self.located.insert(item.index());
        }
        if item != reader.handles {
            self.wanted.insert(item.index());
            if decides {
                self.deciding.insert(item.index());
            }
        }
    }
}
