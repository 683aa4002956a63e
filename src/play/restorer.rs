//! Puts a save's values into the slots of a pack that may have been edited since.

use serde_json::value::RawValue;

use super::SaveError;
use super::save::{Position, Save, Values};
use super::story_position::{Standing, Stories};
use crate::game::{self, SeededDice, State, World};
use crate::pack::{Counted, Flag, Key, Layout, Meaning, Pack, Property, RuleName};
use crate::value::{
    Base, HashMap, HashSet, Id, Number, OrderedSet, SceneId, Slot, Thing, Type, Value, limits,
};
use crate::words::markup::printable_but_for_marks;

pub(super) struct Restorer<'r> {
    pack: &'r Pack,
    state: &'r mut State,
    renamed: HashMap<&'r str, Thing>,
    /// The save's `other_kinds`.
    other_kinds: HashSet<Thing>,
    /// What the save has and the pack no longer does.
    pub(super) dropped: OrderedSet<String>,
    /// Whether the game goes on from somewhere else than the save says.
    pub(super) has_moved: bool,
}

impl<'r> Restorer<'r> {
    /// The state must be at its starting values.
    pub(super) fn new(pack: &'r Pack, state: &'r mut State) -> Self {
        let renamed = pack.things.entries().flat_map(|(thing, identity)| {
            identity.key.was.iter().map(move |old| (old.as_str(), thing))
        });
        Self {
            pack,
            state,
            renamed: renamed.collect(),
            other_kinds: HashSet::new(),
            dropped: OrderedSet::default(),
            has_moved: false,
        }
    }

    pub(super) fn fill(&mut self, save: &Save, dice: &mut SeededDice) -> Result<(), SaveError> {
        let (stories, own) = (
            Stories::new(self.pack, save),
            Position {
                scene: save.scene.clone(),
                landmark: save.landmark,
                entering: false,
                variables: save.variables.clone(),
            },
        );
        self.other_kinds = save.other_kinds.iter().filter_map(|id| self.known(id)).collect();
        self.position(save)?;
        let standing = Self::standing(self.pack, save, &stories, &own)?;
        self.state.overwrite(Slot::SCENE, SceneId::stored(standing.scene));
        self.has_moved = standing.has_moved;
        self.stats(&save.stats);
        self.things(save);
        self.initials(&save.moved);
        self.seat(save);
        self.locks(&save.unlocked);
        for ids in &save.chosen {
            let slot = self.choice(ids);
            self.or_drop(slot, &ids.join("."))
                .inspect(|&slot| self.state.overwrite(slot, Value::TRUE));
        }
        self.spent(save);
        self.stories(save, &stories);
        standing.way_in.inspect(|&slot| self.state.overwrite(slot, Value::FALSE));
        self.visits(&save.visits);
        self.callers(&standing, &save.calls, dice);
        standing.scene.inspect(|&scene| self.variables(scene, standing.variables, dice));
        Ok(())
    }

    fn standing<'p>(
        pack: &Pack,
        save: &'p Save,
        stories: &Stories<'_>,
        own: &'p Position,
    ) -> Result<Standing<'p>, SaveError> {
        // A game that is over needs no scene to wait in.
        if save.ending.is_some() {
            let whole = own.scene.as_ref().and_then(|id| pack.scene_named(id));
            let (scene, variables) = (stories.exactly(own).or(whole), &own.variables);
            return Ok(Standing {
                scene,
                variables,
                callers: Vec::new(),
                has_moved: false,
                way_in: None,
            });
        }
        let positions: Vec<_> = save.calls.iter().chain([own]).collect();
        stories.standing(&positions).ok_or_else(|| match &save.scene {
            Some(id) => SaveError::Stranded(id.clone()),
            None => SaveError::Damaged("room".into()),
        })
    }

    /// Marks the choices of stories that were taken.
    fn stories(&mut self, save: &Save, stories: &Stories<'_>) {
        for (id, story) in &save.stories {
            let mut menus = HashMap::new();
            for (menu, position, words) in &story.taken {
                let slots = menus.entry(menu).or_insert_with(|| stories.choices(id, *menu));
                match slots.get(*position).copied().flatten() {
                    Some(slot) => self.state.overwrite(slot, Value::TRUE),
                    None => {
                        self.dropped.extend((!words.is_empty()).then(|| format!("\"{words}\"")));
                    }
                }
            }
        }
    }

    /// A count is at least 1, even if the save lacks it, where the save shows that the player has been there.
    fn visits(&mut self, saved: &Values) {
        let pack = self.pack;
        for (slot, info) in pack.slots.entries() {
            let (Meaning::Visits(place) | Meaning::CappedVisits(place)) = info.meaning else {
                continue;
            };
            let key = pack.key_of_counted(place);
            if let Some(raw) = std::iter::once(&key.id).chain(&key.was).find_map(|id| saved.get(id))
            {
                self.set(Some(slot), raw, &key.id);
            }
            let has_been = match place {
                Counted::Scene(scene) => {
                    self.state.scene().map(|it| pack.whole_of(it)) == Some(scene)
                }
                Counted::Room(room) => self.state.is(pack.layout.visited(room)),
            };
            if has_been && self.state.get(slot) == Value::ZERO {
                self.state.overwrite(slot, Number::ONE.value().min(info.max));
            }
        }
    }

    /// Fills the stack of calls, and keeps each caller's variables as a `call` does.
    fn callers(&mut self, standing: &Standing<'_>, saved: &[Position], dice: &mut SeededDice) {
        let pack = self.pack;
        let slots = pack.calls.stack[..standing.callers.len()].iter().rev();
        for ((caller, position), &slot) in standing.callers.iter().zip(saved).zip(slots) {
            self.state.overwrite(slot, caller.stored());
            let Some(scene) = caller.0 else { continue };
            self.variables(scene, &position.variables, dice);
            let whole = &pack.scenes[pack.whole_of(scene)];
            for (&(_, variable), &kept) in whole.variables.iter().zip(&whole.kept) {
                self.state.overwrite(kept, self.state.get(variable));
                self.state.overwrite(variable, Value::ZERO);
            }
        }
    }

    fn stats(&mut self, saved: &Values) {
        let stats = self.pack.stats.iter();
        let earlier =
            stats.clone().flat_map(|stat| stat.key.was.iter().map(|old| (old, stat.slot)));
        let slots: HashMap<_, _> =
            earlier.chain(stats.map(|stat| (&stat.key.id, stat.slot))).collect();
        for (id, raw) in saved {
            self.set(slots.get(id).copied(), raw, id);
        }
    }

    pub(super) fn known(&self, id: &str) -> Option<Thing> {
        self.pack.thing_named(id).or_else(|| self.renamed.get(id).copied())
    }

    fn or_drop<T>(&mut self, found: Option<T>, name: &str) -> Option<T> {
        if found.is_none() {
            self.dropped.insert(name.to_owned());
        }
        found
    }

    fn thing(&mut self, id: &str, base: Base) -> Option<Thing> {
        let fits = |&thing: &Thing| match base {
            Base::Item(Some(kind)) if !self.other_kinds.contains(&thing) => {
                self.pack.is_of_kind(thing, kind)
            }
            Base::Item(_) => self.pack.is_item(thing),
            Base::Room => self.pack.is_room(thing),
            _ => true,
        };
        let found = if id == "player" { Some(Thing::PLAYER) } else { self.known(id) }.filter(fits);
        self.or_drop(found, id)
    }

    fn value(&mut self, raw: &RawValue, of: Type) -> Option<Value> {
        let json = raw.get();
        match of.base {
            _ if of.list => {
                let members: Vec<&RawValue> = serde_json::from_str(json).ok()?;
                let members: Vec<_> = members
                    .into_iter()
                    .take(limits::LIST_LENGTH)
                    .filter_map(|member| self.value(member, of.member()))
                    .collect();
                Some(self.state.heap.add_list(&members))
            }
            Base::Number | Base::Any => Number::parse(json).ok().map(Number::value),
            Base::Condition => serde_json::from_str::<bool>(json).ok().map(Value::from),
            Base::Text => serde_json::from_str::<String>(json)
                .ok()
                .map(|text| self.state.heap.add_text(&printable_but_for_marks(&text))),
            base => match serde_json::from_str::<Option<String>>(json).ok()? {
                Some(id) => self.thing(&id, base).map(Thing::value),
                None => Some(Thing::NOTHING.value()),
            },
        }
    }

    /// Says whether the slot still exists, and still takes a value of that type. `name` is what
    /// the player is told has gone, if not.
    fn set(&mut self, slot: Option<Slot>, raw: &RawValue, name: &str) -> bool {
        let gone = self.dropped.len();
        let set = slot.and_then(|slot| {
            let info = &self.pack.slots[slot];
            self.value(raw, info.of)
                .map(|value| self.state.overwrite(slot, value.clamp(info.min, info.max)))
        });
        // If the value names a thing that is gone, the player is told of the thing and not the slot.
        (gone < self.dropped.len() && set.is_none()) || self.or_drop(set, name).is_some()
    }

    fn position(&mut self, save: &Save) -> Result<(), SaveError> {
        let pack = self.pack;
        let stranded = |id: &String| SaveError::Stranded(id.clone());
        if let Some(id) = &save.room {
            let room =
                self.known(id).filter(|&room| pack.is_room(room)).ok_or_else(|| stranded(id))?;
            self.state.overwrite(Slot::HERE, room.value());
        }
        if let Some(id) = &save.ending {
            let ending = Key::find(pack.endings.iter().map(|ending| &ending.key), id)
                .ok_or_else(|| stranded(id))?;
            self.state.overwrite(Slot::ENDING, Value(ending as i64 + 1));
        }
        self.state.overwrite(Slot::TURNS, Number::whole(save.turns.into()).value());
        Ok(())
    }

    /// A local that the save lacks starts as it would on entry.
    fn variables(&mut self, scene: SceneId, saved: &Values, dice: &mut SeededDice) {
        let scene = &self.pack.scenes[self.pack.whole_of(scene)];
        let mut restored = vec![false; scene.variables.len()];
        for (id, raw) in saved {
            let position = Key::find(scene.variables.iter().map(|(key, _)| key), id);
            let is_set = self.set(position.map(|position| scene.variables[position].1), raw, id);
            position.inspect(|&position| restored[position] = is_set);
        }
        let locals =
            scene.variables.iter().zip(restored).skip(scene.parameters.len()).zip(&scene.locals);
        for ((&(_, slot), _), start) in locals.filter(|((_, restored), _)| !restored) {
            let start = game::evaluate(self.pack, self.state, start, dice);
            self.state.overwrite(slot, start.unwrap_or_default());
        }
    }

    fn things(&mut self, save: &Save) {
        let pack = self.pack;
        for (id, values) in &save.things {
            let thing = self.known(id);
            let Some(thing) = self.or_drop(thing, id) else { continue };
            for (name, raw) in values {
                let named = |property: &Property, was: bool| match property {
                    Property::Place => name == "at",
                    Property::Flag(flag) => name == flag.name(),
                    Property::On => name == "on",
                    Property::Visited => false,
                    Property::Declared { key, .. } => {
                        if was {
                            key.was.contains(name)
                        } else {
                            key.id == *name
                        }
                    }
                };
                let slot = [false, true].into_iter().find_map(|was| {
                    pack.properties
                        .entries()
                        .filter(|(_, property)| named(property, was))
                        .find_map(|(property, _)| pack.property_slot(property, thing))
                });
                self.set(slot, raw, &format!("{id}.{name}"));
            }
        }
        self.untangle();
        self.take_off_what_is_not_held();
        for room in &save.visited {
            self.thing(room, Base::Room)
                .inspect(|&room| self.state.overwrite(pack.layout.visited(room), Value::TRUE));
        }
        let equipped = save.equipped.as_ref().and_then(|id| self.thing(id, Base::Item(None)));
        let equipped = equipped.filter(|&item| World { pack, state: self.state }.has(item));
        self.state.overwrite(Slot::EQUIPPED, equipped.unwrap_or_default().value());
    }

    /// An item that the save has moved may have been given its `initial` since.
    fn initials(&mut self, moved: &[String]) {
        let moved: HashSet<_> = moved.iter().filter_map(|id| self.known(id)).collect();
        for &(item, initial) in &self.pack.rarities.initials {
            let has_left =
                self.pack.start_of(item).some().is_some_and(|it| it != self.state.place(item));
            self.state.overwrite(initial.moved, (has_left || moved.contains(&item)).into());
        }
    }

    /// The player is left on the floor if their seat has gone, or can no longer be entered.
    fn seat(&mut self, save: &Save) {
        let Some((id, posture)) = &save.within else { return };
        let world = World { pack: self.pack, state: self.state };
        let is_seat =
            |&it: &Thing| self.pack.rarities.enterables.contains(&it) && world.lies_here(it);
        let seat = self.known(id).filter(is_seat).zip(self.pack.seat);
        if let Some((seat, slots)) = self.or_drop(seat, "within") {
            self.state.overwrite(slots.within, seat.value());
            self.state.overwrite(slots.posture, posture.value());
        }
    }

    /// Saved places and new starting places together can put a thing inside itself.
    fn untangle(&mut self) {
        let pack = self.pack;
        let mut reached_from = vec![Thing::NOTHING; pack.things.len()];
        for start in pack.all_items() {
            let mut item = start;
            while pack.is_item(item) && reached_from[item.index()] == Thing::NOTHING {
                reached_from[item.index()] = start;
                item = self.state.place(item);
            }
            if pack.is_item(item) && reached_from[item.index()] == start {
                self.state.overwrite(
                    Layout::place(item),
                    self.state.here().some().unwrap_or(Thing::PLAYER).value(),
                );
            }
        }
    }

    /// An item that the save has elsewhere may start out worn since an edit.
    fn take_off_what_is_not_held(&mut self) {
        let pack = self.pack;
        for item in pack.all_items() {
            if self.state.place(item) != Thing::PLAYER {
                self.state.overwrite(pack.layout.flag(Flag::Worn, item), Value::FALSE);
            }
        }
    }

    fn locks(&mut self, unlocked: &[[String; 3]]) {
        let mut locks = HashMap::<_, Vec<_>>::new();
        for (slot, info) in self.pack.slots.entries() {
            if let Meaning::Lock([one, two, key]) = info.meaning {
                locks.entry([one, two]).or_default().push((slot, key));
            }
        }
        for ids in unlocked {
            let [one, two, key] = ids.each_ref().map(|id| self.known(id).unwrap_or_default());
            let between = locks.get(&[one.min(two), one.max(two)]).map_or(&[][..], Vec::as_slice);
            // The way stays open if the author has only changed which key opens it.
            let same_key = between.iter().find(|&&(_, own)| own == key);
            same_key
                .or(between.first())
                .inspect(|&&(slot, _)| self.state.overwrite(slot, Value::FALSE));
        }
    }

    fn spent(&mut self, save: &Save) {
        let mut rules = HashMap::<_, Vec<_>>::new();
        for (slot, info) in self.pack.slots.entries() {
            let Meaning::Spent(name) = &info.meaning else { continue };
            for owner in &name.owner {
                rules.entry((&**owner, &*name.path)).or_default().push((slot, &**name));
            }
        }
        let owner = |saved: &RuleName| saved.owner.first().cloned().unwrap_or_default();
        // Greedy matching, best score first, so that a deleted rule is not matched to a remaining one.
        let spent = save.spent.iter().map(|name| (name, true));
        let mut left: Vec<_> = spent.chain(save.unspent.iter().map(|name| (name, false))).collect();
        let mut matched = HashSet::new();
        for least in (1..=7).rev() {
            left.retain(|&(saved, is_spent)| {
                let owner = owner(saved);
                let mut near = rules.get(&(&*owner, &*saved.path)).into_iter().flatten();
                let found = near
                    .find(|(slot, name)| likeness(name, saved) >= least && matched.insert(*slot));
                found.inspect(|&&(slot, _)| self.state.overwrite(slot, is_spent.into())).is_none()
            });
        }
        for (saved, _) in left.into_iter().filter(|&(_, is_spent)| is_spent) {
            self.dropped
                .insert(format!("{}.{}", owner(saved), saved.path).trim_end_matches('.').into());
        }
    }

    fn choice(&self, ids: &[String]) -> Option<Slot> {
        let choices =
            &self.pack.scenes[self.pack.menu_of(self.pack.scene_named(ids.first()?)?)].choices;
        let choice = &choices[Key::find(choices.iter().map(|choice| &choice.key), ids.get(1)?)?];
        let Some(item) = ids.get(2) else { return Some(choice.chosen) };
        let item =
            self.known(item).filter(|&item| self.pack.is_item(item) && choice.each.is_some())?;
        Some(choice.rule.spent?.plus(item.item_index()))
    }
}

/// A score from 0 to 7 for how alike a saved `once` rule and one of the edited pack are.
fn likeness(now: &RuleName, saved: &RuleName) -> usize {
    let same = now
        .marks
        .iter()
        .zip(saved.marks)
        .filter(|&(&now, saved)| now == saved && now != RuleName::ABSENT)
        .count();
    2 * same + usize::from(now.position == saved.position)
}
