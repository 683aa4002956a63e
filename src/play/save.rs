//! The save format. Everything in it goes by the author's ids, so it outlives edits to the pack.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Session;
use crate::command::Question;
use crate::game::{State, World};
use crate::pack::{Caller, Landmark, Meaning, Pack, Posture, Property, RuleName};
use crate::value::{Base, HashSet, Id, OrderedSet, SceneId, Slot, Thing, Type, Value};

/// The save format that this version writes, and the newest that it reads.
pub(super) const FORMAT: u64 = 1;

/// Values stay raw, as a float would not keep a number exact.
pub(super) type Values = IndexMap<String, Box<RawValue>>;

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    #[serde(rename = "tallow_save")]
    pub(super) format: u64,
    pub(super) pack: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ifid: Option<String>,
    pub(super) title: String,
    pub(super) scene: Option<String>,
    /// The scene's params and locals.
    pub(super) variables: Values,
    /// In a story, the menu that waits, by position among the landmarks of `stories`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) landmark: Option<usize>,
    /// The callers that wait for a `return`, the first of them first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) calls: Vec<Position>,
    /// Each story that the game is in, or has taken a choice of.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) stories: IndexMap<String, SavedStory>,
    /// For the scenes and rooms that the pack counts, how often each has been entered.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) visits: Values,
    pub(super) room: Option<String>,
    pub(super) ending: Option<String>,
    pub(super) turns: u32,
    pub(super) equipped: Option<String>,
    /// What the player is in or on, and how.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) within: Option<(String, Posture)>,
    /// The items whose `initial` is over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) moved: Vec<String>,
    /// The items that a script has put in a stat, property or variable for another kind. After an
    /// edit, any other item that is no longer of its slot's kind is dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) other_kinds: Vec<String>,
    pub(super) stats: Values,
    /// For each item and room, the places, flags and properties that differ from their start.
    pub(super) things: IndexMap<String, Values>,
    pub(super) visited: Vec<String>,
    /// The two rooms and the key of each exit that has been unlocked.
    pub(super) unlocked: Vec<[String; 3]>,
    /// The scene and the choice, and for a `once` choice with `each` also the item.
    pub(super) chosen: Vec<Vec<String>>,
    pub(super) spent: Vec<RuleName>,
    /// The other `once` rules at the same paths, so that after an edit none is taken for a spent one.
    pub(super) unspent: Vec<RuleName>,
    pub(super) dice: Dice,
    pub(super) memory: Memory,
}

/// Where a call was made, or where the game waits.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Position {
    /// `None` in a room.
    pub(super) scene: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) landmark: Option<usize>,
    /// Whether it is in the scene's own `do`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) entering: bool,
    pub(super) variables: Values,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedStory {
    /// The whole outline, so that after an edit no menu is taken for another.
    pub(super) landmarks: Vec<Landmark>,
    /// The landmark, the position and the words of each choice that has been taken.
    pub(super) taken: Vec<(usize, usize, String)>,
}

impl Save {
    /// Makes sure that the story which a scene is a piece of is saved. Returns it, and the landmark.
    fn story_at(&mut self, pack: &Pack, piece: SceneId) -> Option<(&mut SavedStory, usize)> {
        let whole = &pack.scenes[pack.whole_of(piece)];
        let landmark = whole.story.pieces.iter().position(|&it| it == piece)?;
        let new = || SavedStory { landmarks: whole.story.landmarks.clone(), taken: Vec::new() };
        Some((self.stories.entry(whole.key.id.clone()).or_insert_with(new), landmark))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Dice {
    pub(super) seed: u64,
    /// The four words of Xoshiro256++, in hexadecimal.
    pub(super) state: [String; 4],
    /// The scripted rolls that are still to come, and those that the game began with.
    pub(super) rolls: Vec<u64>,
    pub(super) first_rolls: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    pub(super) it: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) earlier: Vec<String>,
    pub(super) them: Vec<String>,
    pub(super) seen: Vec<String>,
    /// Where each item was last seen, if that is not where it now is.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) last_seen: IndexMap<String, Option<String>>,
    pub(super) previous_room: Option<String>,
    pub(super) last_command: String,
    pub(super) question: Option<Question>,
    /// The line that `oops` would mend.
    pub(super) failed: String,
    pub(super) nudged: bool,
    pub(super) told: std::collections::BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) brief: bool,
    /// The phrases of topics that the player has heard, folded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) heard: Vec<String>,
}

/// A slot's value: an exact number, `true` or `false`, a text, an id, `null`, or a list of those.
pub(super) fn to_json(pack: &Pack, state: &State, slot: Slot) -> Box<RawValue> {
    fn convert(
        pack: &Pack,
        state: &State,
        value: Value,
        of: Type,
    ) -> serde_json::Result<Box<RawValue>> {
        match of.base {
            _ if of.list => {
                let members = state
                    .heap
                    .list(value)
                    .iter()
                    .map(|&member| convert(pack, state, member, of.member()));
                to_raw_value(&members.collect::<Result<Vec<_>, _>>()?)
            }
            Base::Number | Base::Any => RawValue::from_string(value.number().exact().to_string()),
            Base::Condition => to_raw_value(&value.is_true()),
            Base::Text => to_raw_value(state.heap.text(value)),
            _ => to_raw_value(&Thing::from_value(value).some().map(|thing| pack.id_of(thing))),
        }
    }
    convert(pack, state, state.get(slot), pack.slots[slot].of).unwrap_or_default()
}

impl Session {
    pub(crate) fn save(&self) -> String {
        let (pack, state) = (&*self.pack, &self.state);
        let id = |thing: Thing| pack.id_of(thing).to_owned();
        let world = World { pack, state };
        let scene = state.scene().map(|scene| &pack.scenes[scene]);
        let variables = scene.iter().flat_map(|scene| &scene.variables);
        let mut save = Save {
            format: FORMAT,
            pack: pack.header.key.id.clone(),
            ifid: pack.header.ifid.clone(),
            title: pack.header.title.clone(),
            scene: scene.map(|scene| scene.key.id.clone()),
            variables: variables
                .map(|(key, slot)| (key.id.clone(), to_json(pack, state, *slot)))
                .collect(),
            landmark: None,
            calls: Vec::new(),
            stories: IndexMap::new(),
            visits: IndexMap::new(),
            room: state.here().some().map(id),
            ending: state.ending().map(|ending| pack.endings[ending].key.id.clone()),
            turns: state
                .get(Slot::TURNS)
                .number()
                .as_whole()
                .and_then(|turns| turns.try_into().ok())
                .unwrap_or(u32::MAX),
            equipped: state.equipped().some().map(id),
            within: world.seat().map(|seat| (id(seat), world.posture())),
            moved: Vec::new(),
            other_kinds: self.items_of_other_kinds().into_iter().map(id).collect(),
            stats: pack
                .stats
                .iter()
                .map(|stat| (stat.key.id.clone(), to_json(pack, state, stat.slot)))
                .collect(),
            things: IndexMap::new(),
            visited: Vec::new(),
            unlocked: Vec::new(),
            chosen: Vec::new(),
            spent: Vec::new(),
            unspent: Vec::new(),
            dice: Dice {
                seed: self.seed,
                state: self.dice.state().map(|word| format!("{word:016x}")),
                rolls: self.dice.rolls.iter().copied().collect(),
                first_rolls: self.first_rolls.clone(),
            },
            memory: Memory {
                it: self.recall.it.some().map(id),
                earlier: self.recall.earlier.iter().copied().map(id).collect(),
                last_seen: self
                    .seen_items_with_places()
                    .map(|(item, place)| (item, place, self.memory.last_places[item.index()]))
                    .filter(|(_, place, last)| place != last)
                    .map(|(item, _, last)| (id(item), last.some().map(id)))
                    .collect(),
                them: self.recall.them.iter().copied().map(id).collect(),
                seen: self.memory.seen.ones().map(Thing::new).map(id).collect(),
                previous_room: self.recall.previous_room.some().map(id),
                last_command: self.recall.last_command.clone(),
                question: self.question.clone(),
                failed: self.failed.clone(),
                heard: self
                    .memory
                    .heard
                    .ones()
                    .map(|it| pack.topics.phrases[it].join(" "))
                    .collect(),
                brief: self.memory.is_brief,
                nudged: self.recall.nudged,
                told: self
                    .memory
                    .told
                    .iter()
                    .filter(|(_, count)| **count > 0)
                    .map(|(path, count)| (path.clone(), *count))
                    .collect(),
            },
        };
        save.landmark = state.scene().and_then(|it| Some(save.story_at(pack, it)?.1));
        self.add_calls(&mut save);
        self.add_changes(&mut save);
        serde_json::to_string_pretty(&save).unwrap_or_default() + "\n"
    }

    /// Each item that has been seen, with the visited room that it is now in, or the player.
    pub(super) fn seen_items_with_places(&self) -> impl Iterator<Item = (Thing, Thing)> {
        let world = World { pack: &self.pack, state: &self.state };
        let is_known = move |&place: &Thing| {
            place == Thing::PLAYER || world.pack.is_room(place) && world.visited(place)
        };
        let items = self.memory.seen.ones().map(Thing::new).filter(|&it| self.pack.is_item(it));
        items.map(move |item| {
            (item, world.surroundings(item).last().filter(is_known).unwrap_or_default())
        })
    }

    fn items_of_other_kinds(&self) -> OrderedSet<Thing> {
        let (pack, mut found) = (&*self.pack, OrderedSet::default());
        for (slot, info) in pack.slots.entries() {
            let Base::Item(Some(kind)) = info.of.base else { continue };
            let held = [self.state.get(slot)];
            let members = if info.of.list { &self.state.heap.list(held[0])[..] } else { &held };
            let items = members.iter().filter_map(|&it| Thing::from_value(it).some());
            found.extend(items.filter(|&item| !pack.is_of_kind(item, kind)));
        }
        found
    }

    /// A game that is over returns nowhere.
    fn add_calls(&self, save: &mut Save) {
        let (pack, state) = (&*self.pack, &self.state);
        let stack = pack.calls.stack.iter().rev().filter(|_| state.ending().is_none());
        for Caller(caller) in stack.filter_map(|&slot| Caller::from_stored(state.get(slot))) {
            let position = caller.map(|caller| {
                let whole = &pack.scenes[pack.whole_of(caller)];
                let kept = whole.variables.iter().zip(&whole.kept);
                Position {
                    scene: Some(whole.key.id.clone()),
                    landmark: save.story_at(pack, caller).map(|(_, landmark)| landmark),
                    entering: pack.whole_of(caller) == caller,
                    variables: kept
                        .map(|((key, _), &slot)| (key.id.clone(), to_json(pack, state, slot)))
                        .collect(),
                }
            });
            save.calls.push(position.unwrap_or_default());
        }
    }

    /// Adds each place, property and mark that differs from its start.
    fn add_changes(&self, save: &mut Save) {
        let (pack, state) = (&*self.pack, &self.state);
        let id = |thing: Thing| pack.id_of(thing).to_owned();
        let mut unspent = Vec::new();
        for (slot, info) in pack.slots.entries() {
            if state.get(slot) == info.start {
                if let Meaning::Spent(name) = &info.meaning {
                    unspent.push(&**name);
                }
                continue;
            }
            let mut set = |thing, key: &str| {
                save.things
                    .entry(id(thing))
                    .or_default()
                    .insert(key.to_owned(), to_json(pack, state, slot));
            };
            let choice = |scene, position: usize| {
                let scene: &crate::pack::Scene = &pack.scenes[scene];
                [scene.key.id.clone(), scene.choices[position].key.id.clone()].into_iter()
            };
            match &info.meaning {
                Meaning::Place(item) => set(*item, "at"),
                Meaning::Flag(flag, item) => set(*item, flag.name()),
                Meaning::Property(property, thing) => {
                    if let Property::Declared { key, .. } = &pack.properties[*property] {
                        set(*thing, &key.id);
                    }
                }
                Meaning::On(item) => set(*item, "on"),
                Meaning::Moved(item) => save.moved.push(id(*item)),
                Meaning::Visited(room) => save.visited.push(id(*room)),
                Meaning::Lock(lock) => save.unlocked.push(lock.map(id)),
                Meaning::Chosen(scene, position) => match save.story_at(pack, *scene) {
                    Some((story, menu)) => {
                        let words = pack.scenes[*scene].choices[*position].key.id.replace('_', " ");
                        story.taken.push((menu, *position, words));
                    }
                    None => save.chosen.push(choice(*scene, *position).collect()),
                },
                Meaning::Visits(place) => {
                    let id = pack.key_of_counted(*place).id.clone();
                    save.visits.insert(id, to_json(pack, state, slot));
                }
                Meaning::ChosenFor(scene, position, item) => {
                    save.chosen.push(choice(*scene, *position).chain([id(*item)]).collect());
                }
                Meaning::Spent(name) => save.spent.push((**name).clone()),
                Meaning::Engine
                | Meaning::Seat
                | Meaning::Stat(_)
                | Meaning::Variable(..)
                | Meaning::CappedVisits(_)
                | Meaning::Calling => {}
            }
        }
        let paths: HashSet<_> = save.spent.iter().map(|name| (&name.owner, &name.path)).collect();
        unspent.retain(|name| paths.contains(&(&name.owner, &name.path)));
        save.unspent = unspent.into_iter().cloned().collect();
    }
}
