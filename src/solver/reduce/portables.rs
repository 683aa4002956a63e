//! The items that can be left lying anywhere, and so multiply the states.

use fixedbitset::FixedBitSet;

use super::relaxation::Relaxation;
use super::relevance::{Relevance, Time};
use crate::effects::{Block, Effect, Opaque, Operator, Stop, Term, Trigger, each_effect};
use crate::pack::{Flag, Layout, Meaning, Property};
use crate::value::{HashMap, HashSet, Id, OperatorId, OrderedSet, RoutineId, TermId, Thing};

#[derive(Debug, Default)]
pub(crate) struct Portables {
    /// How many of the items that matter can be carried.
    pub(super) count: usize,
    /// The items that hold nothing, and of which no guard asks where they lie.
    pub(crate) plain: Vec<Thing>,
    /// Those of them that it can never help to put down: having one only ever prevents a refusal.
    pub(crate) idle: Vec<Thing>,
    /// Where an item can lie: every room, and every holder that nobody ever carries.
    pub(crate) spots: Vec<Thing>,
    /// The items of which some guard asks whether they are carried, other than to move them.
    pub(crate) wanted: FixedBitSet,
    /// The operators whose one relevant effect is to move an item, or to put it on or take it off.
    pub(super) handling: HashMap<OperatorId, Handling>,
}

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
    /// Which of the survey's `carried` sets the guards so far have found in the player's hands.
    /// The places of those items are therefore known exactly.
    carries: usize,
    /// The things that it names, which a search summons, until it has changed anything.
    names: [Thing; 2],
}

struct Survey<'s, 'r, 'a> {
    found: &'s mut Relevance<'r, 'a>,
    spots: HashSet<Thing>,
    /// The items of which a guard asks where they lie.
    located: FixedBitSet,
    /// The items that it may help not to have.
    deciding: FixedBitSet,
    wanted: FixedBitSet,
    visited: HashSet<(TermId, Polarity, Reader)>,
    routines: Vec<Changes>,
    /// The first is empty.
    carried: OrderedSet<Vec<Thing>>,
}

impl Portables {
    pub(super) fn new(found: &mut Relevance<'_, '_>) -> Self {
        let (pack, effects) = (found.relaxation.pack, found.effects);
        let spots = spots(found);
        let bits = || FixedBitSet::with_capacity(pack.things.len());
        let mut survey = Survey {
            spots: spots.iter().copied().collect(),
            located: bits(),
            deciding: bits(),
            wanted: bits(),
            visited: HashSet::new(),
            routines: Vec::new(),
            carried: [Vec::new()].into_iter().collect(),
            found,
        };
        for (id, routine) in effects.routines.entries() {
            let changes = survey.changes(&routine.body);
            survey.routines.push(changes);
            survey.read_routine(id);
        }
        let mut handling = HashMap::new();
        for id in survey.found.active.clone().ones().map(OperatorId::new) {
            let own = match survey.changes(&effects.operators[id].body) {
                Changes::Only(own) => Some(own),
                Changes::None | Changes::Other => None,
            };
            handling.extend(own.map(|own| (id, own)));
            survey.read_operator(&effects.operators[id], own);
        }
        let darkness = pack.all_rooms().map(|room| effects.is_dark(pack, room));
        let idle_guards =
            effects.idle_guards.iter().filter(|_| survey.found.time == Time::PassedByAnything);
        let others: Vec<_> =
            effects.read_by_listing.iter().chain(idle_guards).copied().chain(darkness).collect();
        for term in others {
            survey.read(term, Polarity::Decides, Reader::default());
        }

        let mut holders = bits();
        for item in pack.all_items() {
            holders.extend(survey.found.relaxation.holders(item).into_iter().map(Id::index));
        }
        let is_plain = |&item: &Thing| {
            let (slot, found) = (Layout::place(item), &survey.found);
            let places = &found.relaxation.cells()[slot.index()];
            found.is_relevant(slot)
                && !(pack.item(item).fixed || survey.located[item.index()] || holders[item.index()])
                // An order needs its person at hand without naming them as an item.
                && pack.pronoun(item).is_none()
                && places.contains(Thing::PLAYER.value())
                && !places.is_single()
        };
        let plain: Vec<_> =
            pack.all_items().filter(|_| !pack.rooms.is_empty()).filter(is_plain).collect();
        let can_skip = survey.found.time != Time::PassedByAnything;
        let idle = plain
            .iter()
            .copied()
            .filter(|item| can_skip && !survey.deciding[item.index()])
            .collect();
        let found = &survey.found;
        let is_portable = |&item: &Thing| {
            let slot = Layout::place(item);
            found.is_relevant(slot)
                && found.relaxation.cells()[slot.index()].contains(Thing::PLAYER.value())
        };
        Self {
            count: pack.all_items().filter(is_portable).count(),
            plain,
            idle,
            spots,
            wanted: survey.wanted,
            handling,
        }
    }
}

fn spots(found: &mut Relevance<'_, '_>) -> Vec<Thing> {
    let relaxation = &mut *found.relaxation;
    let pack = relaxation.pack;
    let mut spots: Vec<_> = pack.all_items().filter(|&it| pack.item(it).holds_things()).collect();
    spots.retain(|&holder| {
        let nest = relaxation.nest(holder, |_, _| true);
        // What lies in a spot must be as easy to get at as if it lay on the floor.
        let is_like_the_floor = |&item: &Thing| {
            let (facts, places) =
                (pack.item(item), &relaxation.cells()[Layout::place(item).index()]);
            let can_shut_the_player_in = facts.enterable && facts.openable;
            !(facts.spans_rooms() || facts.transparent || facts.in_dark || can_shut_the_player_in)
                && (item == holder || !facts.enterable)
                && pack.pronoun(item).is_none()
                && !places.contains(Thing::PLAYER.value())
        };
        pack.item(holder).capacity.is_none() && nest.iter().all(is_like_the_floor)
    });
    spots.extend(pack.all_rooms());
    spots
}

fn may_lie_in_the_dark(relaxation: &mut Relaxation<'_>, item: Thing) -> bool {
    let (pack, effects) = (relaxation.pack, relaxation.effects);
    let is_dark = |room| pack.is_room(room) && effects.is_dark(pack, room) != TermId::FALSE;
    relaxation.nest(item, |_, _| true).into_iter().any(|it| {
        let places = relaxation.things(&relaxation.cells()[Layout::place(it).index()]);
        pack.item(it).spans_rooms() || places.into_iter().any(is_dark)
    })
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

impl Survey<'_, '_, '_> {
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
        if self.found.entered[routine.index()] {
            let (body, mut has_drawn) = (self.found.effects.body(routine), self.found.has_chance);
            self.read_block(body, Reader::default(), &mut has_drawn);
        }
    }

    fn read_operator(&mut self, operator: &Operator, handling: Option<Handling>) {
        let handles = handling.map(|it| it.item).unwrap_or_default();
        let names = match operator.trigger {
            Trigger::Verb(invocation, _) => [invocation.item, invocation.other],
            Trigger::Choice(..) | Trigger::Answer(_) | Trigger::Exit(..) => Default::default(),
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
            each_effect(std::slice::from_ref(one), &mut |effect, _| {
                if matches!(effect, Effect::Set(..) | Effect::Call(_)) {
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
            // A `try` reaches for things that the command did not name.
            Term::InReach(item) | Term::InView(item)
                if pack.has_try
                    && !reader.names.contains(&item)
                    && !self.carried[reader.carries].contains(&item) =>
            {
                let may_be_dark = may_lie_in_the_dark(relaxation, item);
                let lights = relaxation.lights().into_iter().filter(|_| may_be_dark);
                (lights.chain([item]).collect(), true, true)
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
