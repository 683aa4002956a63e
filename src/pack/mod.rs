//! The resolved pack: tables, and no behaviour. Imports `script` and what it imports.

mod all_messages;
mod direction;
mod item;
mod language;
mod lexicon;
mod message;
mod meta;
mod room;
mod rule;
mod scene;
mod slots;
mod standard_words;
mod verb;
mod verbs;

pub(crate) use direction::{COMPASS, Direction};
pub(crate) use item::{Item, Kind, Property};
pub(crate) use language::{Language, WordClass};
pub(crate) use lexicon::Lexicon;
pub(crate) use message::{Argument, Message};
pub(crate) use meta::Meta;
pub(crate) use room::{Exit, Lock, Room};
pub(crate) use rule::{Point, PointKind, Reaction, Reactions, Rule, Rules, Timing};
pub(crate) use scene::{Ask, Choice, Hotkey, Scene, Timer};
pub(crate) use slots::{Flag, Layout, Meaning, RuleName, SlotInfo};
pub(crate) use verb::{Behaviour, Offered, Verb};
pub(crate) use verbs::{
    Definition, Listing, Noun, Preference, Refusal, Standard, Step, Test, UNLOCK_FIRST, View,
};

use crate::diagnostic::{Allowances, Diagnostic, Sources};
use crate::script::{Block, Expr, Text};
use crate::value::{
    DirectionId, EndingId, FormulaId, Heap, Id, IdVec, KindId, PointId, PropertyId, Register,
    SceneId, ScriptId, Slot, Span, TableId, TextId, Thing, Type, VerbId,
};

/// A loaded game. Nothing in it changes in play, and nothing in it is unresolved or ill-typed.
#[derive(Debug, Default)]
pub(crate) struct Pack {
    pub(crate) header: Header,
    pub(crate) sources: Sources,
    pub(crate) stats: Vec<Stat>,
    pub(crate) formulas: IdVec<FormulaId, Formula>,
    pub(crate) kinds: IdVec<KindId, Kind>,
    pub(crate) properties: IdVec<PropertyId, Property>,
    pub(crate) things: IdVec<Thing, Identity>,
    pub(crate) items: Vec<Item>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) directions: IdVec<DirectionId, Direction>,
    pub(crate) scenes: IdVec<SceneId, Scene>,
    pub(crate) tables: IdVec<TableId, Table>,
    /// Those of [`Behaviour::built_in`], then the rest in written order.
    pub(crate) verbs: IdVec<VerbId, Verb>,
    pub(crate) offered: Offered,
    pub(crate) each_turn: Vec<Rules>,
    pub(crate) scripts: IdVec<ScriptId, Script>,
    pub(crate) texts: IdVec<TextId, Text>,
    /// In the order of [`Message::ALL`].
    pub(crate) messages: Vec<TextId>,
    pub(crate) endings: IdVec<EndingId, Ending>,
    /// The endings that have a `when`, in the order in which they are tested: losing ones first.
    pub(crate) watched_endings: Vec<EndingId>,
    pub(crate) language: Language,
    pub(crate) lexicon: Lexicon,
    pub(crate) layout: Layout,
    pub(crate) slots: IdVec<Slot, SlotInfo>,
    pub(crate) registers: usize,
    /// The texts and lists that constants and starting values refer to.
    pub(crate) heap: Heap,
    pub(crate) points: IdVec<PointId, Point>,
    pub(crate) allowances: Allowances,
    /// The warnings that the loader itself came across.
    pub(crate) warnings: Vec<Diagnostic>,
}

/// The name of an entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Key {
    pub(crate) id: String,
    /// Its earlier ids, which saves may still use.
    pub(crate) was: Vec<String>,
    pub(crate) span: Span,
}

/// The `[pack]` section.
#[derive(Debug, Default)]
pub(crate) struct Header {
    /// The id is the written one, or else is made from the title.
    pub(crate) key: Key,
    pub(crate) title: String,
    pub(crate) author: Option<String>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) version: Option<String>,
    pub(crate) status: Option<TextId>,
    /// The pack's `do`, its `intro`, then a `goto` to its `start`.
    pub(crate) opening: Block,
    pub(crate) hints: bool,
}

#[derive(Debug)]
pub(crate) struct Stat {
    pub(crate) key: Key,
    pub(crate) slot: Slot,
    pub(crate) label: Option<String>,
}

/// A value that a caller passes in.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) of: Type,
    pub(crate) register: Register,
}

#[derive(Debug)]
pub(crate) struct Formula {
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) value: Expr,
    /// The steps that one use counts for: a long formula counts for more.
    pub(crate) cost: usize,
    pub(crate) of: Type,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) key: Key,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) body: Block,
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) key: Key,
    pub(crate) rows: Vec<Row>,
    /// The rows' weights, if no row has a condition and every weight is a constant.
    pub(crate) fixed_weights: Option<Vec<u64>>,
}

#[derive(Debug)]
pub(crate) struct Row {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) id: String,
    pub(crate) weight: (Expr, Span),
    pub(crate) rule: Rule,
}

#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) key: Key,
    pub(crate) outcome: Outcome,
    pub(crate) text: Option<TextId>,
    pub(crate) when: Option<(Expr, Span)>,
    pub(crate) point: PointId,
}

/// How a game turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The player won.
    Win,
    /// The player lost.
    Lose,
    /// The story is over, and was neither won nor lost.
    Neutral,
}

/// What items and rooms have in common.
#[derive(Debug, Default)]
pub(crate) struct Identity {
    pub(crate) key: Key,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    /// `None` leaves the choice to the [`Language`]. An empty one marks a proper name.
    pub(crate) article: Option<String>,
    pub(crate) definite: Option<String>,
    pub(crate) plural: bool,
    pub(crate) kind: KindId,
    pub(crate) text: Option<TextId>,
    pub(crate) reactions: Reactions,
    /// Where its properties start in the state.
    pub(crate) properties: Slot,
    /// Whether something other than itself uses it as a value, a key or a door, or lists its kind.
    pub(crate) named: bool,
}

impl Pack {
    /// Whether a save's name for its pack is this one's id or an earlier one. An earlier title
    /// stands for the id that was made from it.
    pub(crate) fn is_named(&self, id: &str) -> bool {
        let Key { id: own, was, .. } = &self.header.key;
        std::iter::once(own)
            .chain(was)
            .any(|name| name == id || crate::words::split(name).join("-") == id)
    }

    pub(crate) fn is_item(&self, thing: Thing) -> bool {
        thing.item_index() < self.layout.items
    }

    pub(crate) fn is_room(&self, thing: Thing) -> bool {
        thing >= self.layout.first_room()
    }

    pub(crate) fn item(&self, item: Thing) -> &Item {
        &self.items[item.item_index()]
    }

    pub(crate) fn room(&self, room: Thing) -> &Room {
        &self.rooms[room.index() - self.layout.first_room().index()]
    }

    pub(crate) fn room_mut(&mut self, room: Thing) -> &mut Room {
        &mut self.rooms[room.index() - self.layout.first_room().index()]
    }

    /// Whether the first is a room with an exit to the second.
    pub(crate) fn is_adjacent(&self, from: Thing, to: Thing) -> bool {
        self.is_room(from) && self.room(from).exits.iter().any(|exit| exit.to == Some(to))
    }

    pub(crate) fn is_number_stat(&self, slot: Slot) -> bool {
        matches!(self.slots[slot].meaning, Meaning::Stat(_)) && self.slots[slot].of == Type::NUMBER
    }

    pub(crate) fn all_items(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        (Thing::FIRST_ITEM.0..self.layout.first_room().0).map(Thing)
    }

    pub(crate) fn all_rooms(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        (self.layout.first_room().0..self.things.len() as u32).map(Thing)
    }

    /// Where an item is when the game begins.
    pub(crate) fn start_of(&self, item: Thing) -> Thing {
        Thing::from_value(self.slots[Layout::place(item)].start)
    }

    pub(crate) fn id_of(&self, thing: Thing) -> &str {
        &self.things[thing].key.id
    }

    /// The item or room with this id.
    pub(crate) fn thing_named(&self, id: &str) -> Option<Thing> {
        self.lexicon.thing_by_id(id)
    }

    pub(crate) fn is_win(&self, ending: EndingId) -> bool {
        self.endings[ending].outcome == Outcome::Win
    }

    /// Whether any ending is a win.
    pub(crate) fn has_win(&self) -> bool {
        self.endings.ids().any(|ending| self.is_win(ending))
    }

    pub(crate) fn message(&self, message: Message) -> TextId {
        self.messages[message.index()]
    }

    /// Where a thing keeps a property, if it has it.
    #[inline]
    pub(crate) fn property_slot(&self, property: PropertyId, thing: Thing) -> Option<Slot> {
        let fits = thing >= Thing::FIRST_ITEM;
        match &self.properties[property] {
            Property::Flag(flag) => self.is_item(thing).then(|| self.layout.flag(*flag, thing)),
            Property::Place => self.is_item(thing).then(|| Layout::place(thing)),
            Property::Visited => self.is_room(thing).then(|| self.layout.visited(thing)),
            Property::Declared { offsets, .. } => {
                let identity = &self.things[thing];
                offsets[identity.kind]
                    .filter(|_| fits)
                    .map(|offset| identity.properties.plus(offset))
            }
        }
    }

    /// Whether an `allow` silences this diagnostic.
    pub(crate) fn allows(&self, diagnostic: &Diagnostic) -> bool {
        self.allowances.cover(diagnostic)
    }
}

#[cfg(feature = "cli")]
impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        ["win", "lose", "neutral"][self as usize]
    }
}
