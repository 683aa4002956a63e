//! Symmetry reduction: finds the copies that are interchangeable, so that a search acts on only one
//! of those that lie together. Five coins then make six states where they would make thirty-two.

use super::relevance::Relevance;
use crate::effects::{Block, Effect, Term, Trigger, each_effect};
use crate::game::{Action, Invocation, World};
use crate::pack::{Layout, Meaning};
use crate::value::{HashSet, Id, Slot, TermId, Thing, Value, VerbId};

/// The first of each set of copies that nothing relevant can tell apart, except by their places.
pub(super) fn interchangeable(found: &mut Relevance<'_, '_>) -> Vec<Thing> {
    let pack = found.relaxation.pack;
    let mut firsts = pack.rarities.unordered_copies.clone();
    if firsts.is_empty() {
        return firsts;
    }
    let mut distinct = HashSet::new();
    for (slot, info) in pack.slots.entries().filter(|&(slot, _)| found.is_relevant(slot)) {
        let values = &found.relaxation.cells()[slot.index()];
        if info.of.base.is_thing() && info.of.list {
            return Vec::new();
        } else if info.of.base.is_thing() {
            // A copy that holds something, is equipped or is named by a stat is not like the rest.
            distinct.extend(found.relaxation.things(values));
        }
        match info.meaning {
            Meaning::Flag(_, item)
            | Meaning::On(item)
            | Meaning::Moved(item)
            | Meaning::Property(_, item)
            | Meaning::ChosenFor(_, _, item) => {
                // Copies start alike, but in a position in play one may have changed for good.
                let is_as_it_started = values.is_single() && values.contains(info.start);
                distinct.extend((!is_as_it_started).then_some(item));
            }
            _ => {}
        }
    }
    let ordered = in_ordered_lists(found);
    let is_distinct = |copy: Thing| distinct.contains(&copy) || ordered.contains(&copy.value());
    firsts.retain(|&first| !pack.copies_of(first).any(is_distinct) && bags_for(found, first) <= 1);
    firsts
}

/// The possible members of the lists that are made in play and whose order may matter, as in
/// `item == last(contents(rack))`. A list that is only counted or searched is no relevant term.
fn in_ordered_lists(found: &mut Relevance<'_, '_>) -> HashSet<Value> {
    let (effects, mut lists) = (found.effects, HashSet::new());
    for term in found.terms.ones().map(|id| &effects.terms[TermId::new(id)]) {
        if !term.is_draw() {
            lists.extend(term.children());
        }
    }
    for block in effects.blocks() {
        each_effect(block, &mut |effect, _| {
            if let Effect::Set(_, value) = *effect
                && found.terms[value.index()]
            {
                lists.insert(value);
            }
        });
    }
    let mut members = HashSet::new();
    for list in lists {
        match &effects.terms[list] {
            Term::Contents(place) => {
                members.extend(found.relaxation.may_be_in(*place).into_iter().map(Thing::value));
            }
            Term::Filtered(all) => members.extend(all.iter().map(|&(member, _)| member)),
            _ => {}
        }
    }
    members
}

/// The verbs, each with the first of some copies, that on one copy may move another. `remove coin`
/// picks by the copies' order, so it can then matter which one the command has named.
pub(super) fn moving_other_copies(found: &mut Relevance<'_, '_>) -> HashSet<(VerbId, Thing)> {
    let (pack, effects) = (found.relaxation.pack, found.effects);
    let mut verbs = HashSet::new();
    if pack.rarities.unordered_copies.is_empty() {
        return verbs;
    }
    let mut by_routine: Vec<HashSet<Thing>> = Vec::new();
    for routine in effects.routines.iter() {
        let moved = moved_copies(found, &routine.body, &by_routine);
        by_routine.push(moved);
    }
    for operator in effects.operators.iter() {
        let Trigger::Verb(Invocation { verb, item, other, .. }, _) = operator.trigger else {
            continue;
        };
        for copy in moved_copies(found, &operator.body, &by_routine) {
            let first = pack.original(copy);
            let is_its_like = |named| named != copy && pack.original(named) == first;
            verbs.extend([item, other].into_iter().any(is_its_like).then_some((verb, first)));
        }
    }
    verbs
}

fn moved_copies(
    found: &mut Relevance<'_, '_>,
    block: &Block,
    by_routine: &[HashSet<Thing>],
) -> HashSet<Thing> {
    let (pack, mut moved) = (found.relaxation.pack, HashSet::new());
    each_effect(block, &mut |effect, _| {
        if let Effect::Set(target, _) = *effect {
            let slots = found.changed_by(target).into_iter();
            let items = slots.filter_map(|slot| pack.layout.placed_by(slot));
            moved.extend(items.filter(|&item| pack.things[item].copies.is_some()));
        } else if let Effect::Call(routine) = *effect {
            moved.extend(&by_routine[routine.index()]);
        }
    });
    moved
}

/// How many things that can be carried may hold one of the copies. With two, `remove coin` would
/// choose between them by the copies' order.
fn bags_for(found: &mut Relevance<'_, '_>, first: Thing) -> usize {
    let relaxation = &mut *found.relaxation;
    let copies = relaxation.pack.copies_of(first);
    let holders: HashSet<_> = copies.flat_map(|copy| relaxation.holders(copy)).collect();
    let may_be_carried = |&holder: &Thing| {
        let places: Vec<Slot> =
            relaxation.nest(holder, |_, _| true).into_iter().map(Layout::place).collect();
        places.iter().any(|place| relaxation.cells()[place.index()].contains(Thing::PLAYER.value()))
    };
    holders.into_iter().filter(may_be_carried).count()
}

/// The copy that stands for all those in a place. That is the first, but in the hands the last, so
/// that taking and dropping lead back to the same state.
pub(crate) fn stand_in(world: World<'_>, copy: Thing, place: Thing) -> Option<Thing> {
    let mut alike = world.pack.copies_of(copy).filter(|&it| world.state.place(it) == place);
    if place == Thing::PLAYER { alike.last() } else { alike.next() }
}

/// Whether the same action on another copy stands for this one.
/// `exempt` is what [`moving_other_copies`] gives.
pub(crate) fn is_redundant(
    world: World<'_>,
    firsts: &[Thing],
    exempt: &HashSet<(VerbId, Thing)>,
    action: Action,
) -> bool {
    let (pack, Action::Do(invocation)) = (world.pack, action) else { return false };
    let has_stand_in = |item: Thing| {
        firsts.contains(&pack.original(item))
            && !exempt.contains(&(invocation.verb, pack.original(item)))
            && Some(item) != stand_in(world, item, world.state.place(item))
    };
    pack.original(invocation.item) != pack.original(invocation.other)
        && (has_stand_in(invocation.item) || has_stand_in(invocation.other))
}
