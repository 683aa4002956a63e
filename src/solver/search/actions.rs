//! The actions that a search tries in a state.

use std::sync::Arc;

use super::Reduction;
use crate::game::{Action, Invocation, Offers, Reader, Typed, World};
use crate::pack::Pack;
use crate::solver::reduce::{Candidate, Candidates, Slice, is_redundant};
use crate::value::{Base, HashSet, Heap, Id, Slot, Thing, Value, limits};
use crate::words::{Blank, Blanks};

/// It keeps its buffers, so listing allocates nothing.
#[derive(Debug)]
pub(crate) struct Actions {
    pub(crate) offers: Offers,
    slice: Arc<Slice>,
    /// The candidates without those that the reduction leaves out while their item is held.
    while_held: Candidates,
    /// Those that are left out, but are not filed under the item that they handle.
    left_out: HashSet<(Action, Thing)>,
    /// The slice's interchangeable copies, but for loose ones, which only seem to lie together.
    interchangeable: Vec<Thing>,
    /// The keyed slots that hold a text, or a list of texts.
    text_slots: Vec<Slot>,
    scope: Vec<Thing>,
    /// For each item, its position in `scope` plus one, or 0.
    positions: Vec<u32>,
    /// Each with the positions by which it is sorted.
    found: Vec<([u32; 4], Action, Blanks)>,
}

impl Actions {
    pub(crate) fn new(pack: &Pack, slice: &Arc<Slice>, reduction: &Reduction) -> Self {
        let (kept, idle): (HashSet<_>, HashSet<_>) = (
            reduction.kept.iter().copied().collect(),
            slice.portables.idle.iter().copied().collect(),
        );
        let skipped_for = |candidate: &Candidate| {
            let (item, puts_down) = candidate.handles?;
            (kept.contains(&item) && (puts_down || idle.contains(&item))).then_some(item)
        };
        let mut offers = Offers::default();
        offers.typed =
            Some(Typed { numbers: slice.input.numbers.clone(), texts: pack.offered.texts.clone() });
        let mut while_held = slice.candidates.clone();
        let mut left_out = HashSet::new();
        let owned = while_held.by_thing.iter_mut().zip(pack.things.ids());
        for (candidates, owner) in owned.chain([(&mut while_held.general, Thing::NOTHING)]) {
            candidates.retain(|candidate| {
                let item = skipped_for(candidate).filter(|_| !pack.is_room(owner));
                left_out.extend(
                    item.filter(|&it| it != owner || slice.tries_everything)
                        .map(|it| (candidate.action, it)),
                );
                item != Some(owner)
            });
        }
        let mut interchangeable = slice.interchangeable.clone();
        interchangeable.retain(|&first| {
            let is_kept = kept.contains(&first);
            pack.copies_of(first)
                .all(|it| !reduction.loose.contains(&it) && kept.contains(&it) == is_kept)
        });
        let holds_text = |&slot: &Slot| pack.slots[slot].of.base == Base::Text;
        Self {
            text_slots: slice.keyed.iter().copied().filter(holds_text).collect(),
            interchangeable,
            offers,
            slice: Arc::clone(slice),
            while_held,
            left_out,
            scope: Vec::new(),
            positions: vec![0; pack.things.len()],
            found: Vec::new(),
        }
    }

    /// Fills `offers`. It has the choices that their `if` hides too, which the step refuses.
    #[inline]
    pub(crate) fn list(&mut self, reader: &mut Reader<'_>) {
        if self.slice.input.reads_text {
            self.gather_texts(reader);
        }
        self.offers.list_menu(reader, true);
        let (pack, slice) = (reader.pack, &*self.slice);
        let verbs = reader.state.scene().map_or(&pack.offered.turns, |it| &pack.scenes[it].verbs);
        if verbs.is_empty() && !slice.has_free_verbs {
            return;
        }
        let lit = reader.lit();
        let world = reader.world();
        self.scope.clear();
        world.scope(lit, &mut self.scope);
        if slice.tries_everything {
            self.offers.add_every_command(world, &self.scope);
        } else {
            self.add_candidates(world);
        }
        if !self.interchangeable.is_empty() {
            self.offers.actions.retain(|&it| {
                !is_redundant(world, &self.interchangeable, &self.slice.on_each_copy, it)
            });
        }
        if !self.left_out.is_empty() {
            let held = world.state.contents(Thing::PLAYER);
            self.offers
                .actions
                .retain(|&action| held.iter().all(|&it| !self.left_out.contains(&(action, it))));
        }
    }

    /// The texts worth typing: the pack's, the empty one, those in the state, those that
    /// mention several phrases, and last a new one.
    fn gather_texts(&mut self, reader: &mut Reader<'_>) {
        let (pack, Some(Typed { texts, .. })) = (reader.pack, &mut self.offers.typed) else {
            return;
        };
        texts.clear();
        texts.extend(pack.offered.spelt_out());
        if self.slice.input.reads_spelling {
            for &text in pack.offered.spelt_out() {
                // `==` ignores the marks that this adds, and `same` does not.
                let mut respelt = text;
                while texts.contains(&respelt) {
                    let longer = format!("{}!", reader.state.heap.text(respelt));
                    respelt = reader.state.heap.add_text(&longer);
                }
                texts.push(respelt);
            }
        }
        reader.add_typeable(Heap::EMPTY, texts);
        for &slot in &self.text_slots {
            let held = reader.state.get(slot);
            let members = if pack.slots[slot].of.list {
                reader.state.heap.list(held).to_vec()
            } else {
                vec![held]
            };
            for text in members {
                reader.add_typeable(text, texts);
            }
        }
        for phrasing in &self.slice.input.phrasings {
            if self.slice.input.keeps_text {
                add_new_text(reader, phrasing.clone(), texts);
            } else {
                texts.push(reader.state.heap.add_text(phrasing));
            }
        }
        add_new_text(reader, "xxx".into(), texts);
    }

    /// Whether the actions that take a number or a text stand for all that could be typed.
    pub(crate) fn covers(&self, action: Action, reader: &Reader<'_>) -> bool {
        let (input, takes_number) =
            (&self.slice.input, matches!(action, Action::Do(it) if it.number.is_some()));
        (input.covers_numbers || !takes_number)
            && (input.covers_text
                || !action.takes_text(reader.pack, reader.state)
                || action.picks_option(reader.pack, reader.state))
    }

    fn add_candidates(&mut self, world: World<'_>) {
        let (all, here) = (&self.slice.candidates, world.state.here());
        for (position, item) in (1..).zip(&self.scope) {
            self.positions[item.index()] = position;
        }
        let of_items = self.scope.iter().flat_map(|&item| {
            let is_held = world.state.place(item) == Thing::PLAYER;
            &if is_held { &self.while_held } else { all }.by_thing[item]
        });
        for candidate in all.general.iter().chain(&all.by_thing[here]).chain(of_items) {
            let Invocation { item, other, .. } =
                if let Action::Do(it) = candidate.action { it } else { Invocation::default() };
            let [first, second] = [item, other].map(|thing| self.positions[thing.index()]);
            let order = candidate.action.verb().and_then(|verb| world.pack.verbs[verb].order);
            if (second > 0 || !candidate.form.has(Blank::Other))
                && order.is_none_or(|order| self.positions[order.person.index()] > 0)
                && candidate
                    .action
                    .verb()
                    .is_none_or(|verb| world.pack.allows_verb(world.state, verb))
                && candidate.may_work(world)
            {
                let order = [candidate.rank, first, second, self.found.len() as u32];
                self.found.push((order, candidate.action, candidate.form));
            }
        }
        self.found.sort_unstable_by_key(|&(order, ..)| order);
        for (_, action, form) in self.found.drain(..) {
            match action {
                Action::Do(invocation) => self.offers.add_with_input(world.pack, invocation, form),
                _ => self.offers.actions.push(action),
            }
        }
        self.scope.iter().for_each(|item| self.positions[item.index()] = 0);
    }
}

/// Adds a text, with its last word lengthened until it is like none of the others.
fn add_new_text(reader: &mut Reader<'_>, mut text: String, texts: &mut Vec<Value>) {
    let known = texts.len();
    while texts.len() == known && text.len() <= limits::LINE_CHARS {
        let new = reader.state.heap.add_text(&text);
        reader.add_typeable(new, texts);
        text.push('x');
    }
}
