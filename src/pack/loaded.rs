//! The pack itself, and plain look-ups in its tables.

use super::{
    Calls, Direction, Ending, Exit, Formula, Header, Identity, Item, Key, Kind, Language, Layout,
    Lexicon, Meaning, Message, Offered, Outcome, Point, Property, Rarities, Room, Rules, Scene,
    Script, SeatSlots, SlotInfo, Stat, Table, Topics, Verb,
};
use crate::diagnostic::{Allowances, Diagnostic, Sources};
use crate::script::{Text, Trait};
use crate::value::{
    DirectionId, EndingId, FormulaId, Heap, Id, IdVec, KindId, PointId, PropertyId, SceneId,
    ScriptId, Slot, TableId, TextId, Thing, Type, VerbId,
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
    /// The items that have a `person`.
    pub(crate) people: Vec<Thing>,
    pub(crate) topics: Topics,
    pub(crate) rooms: Vec<Room>,
    pub(crate) directions: IdVec<DirectionId, Direction>,
    /// Those that are written, then their pieces.
    pub(crate) scenes: IdVec<SceneId, Scene>,
    pub(crate) calls: Calls,
    pub(crate) tables: IdVec<TableId, Table>,
    /// Those of [`Behaviour::built_in`](super::Behaviour::built_in), then the rest in written order.
    pub(crate) verbs: IdVec<VerbId, Verb>,
    pub(crate) offered: Offered,
    pub(crate) each_turn: Vec<Rules>,
    /// Whether any rule is a `before`. A pack without one does not look for them.
    pub(crate) has_before: bool,
    /// Whether any script says `try`. A pack without one keeps no track of what is under way.
    pub(crate) has_try: bool,
    pub(crate) scripts: IdVec<ScriptId, Script>,
    pub(crate) texts: IdVec<TextId, Text>,
    /// In the order of [`Message::ALL`].
    pub(crate) messages: Vec<TextId>,
    pub(crate) endings: IdVec<EndingId, Ending>,
    /// The endings that have a `when`, in the order in which they are tested: losing ones first.
    pub(crate) watched_endings: Vec<EndingId>,
    pub(crate) language: Language,
    pub(crate) lexicon: Lexicon,
    pub(crate) rarities: Rarities,
    pub(crate) seat: Option<SeatSlots>,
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

impl Pack {
    /// Whether a save's name for its pack is this one's id or an earlier one. An earlier title
    /// stands for the id that was made from it.
    pub(crate) fn is_named(&self, id: &str) -> bool {
        let Key { id: own, was, .. } = &self.header.key;
        std::iter::once(own).chain(was).any(|name| name == id || crate::words::slug(name) == id)
    }

    #[inline]
    pub(crate) fn is_item(&self, thing: Thing) -> bool {
        thing.item_index() < self.layout.items
    }

    #[inline]
    pub(crate) fn is_room(&self, thing: Thing) -> bool {
        thing >= self.layout.first_room()
    }

    #[inline]
    pub(crate) fn item(&self, item: Thing) -> &Item {
        &self.items[item.item_index()]
    }

    #[inline]
    pub(crate) fn room(&self, room: Thing) -> &Room {
        &self.rooms[room.index() - self.layout.first_room().index()]
    }

    pub(crate) fn room_mut(&mut self, room: Thing) -> &mut Room {
        &mut self.rooms[room.index() - self.layout.first_room().index()]
    }

    /// A holder's `capacity`, or for the player the pack's `carry`.
    #[inline]
    pub(crate) fn limit_of(&self, holder: Thing) -> Option<u32> {
        match holder {
            Thing::PLAYER => self.header.carry,
            _ => self.items.get(holder.item_index())?.capacity,
        }
    }

    /// Whether a thing is an item of a kind. Every item is one of `items`.
    pub(crate) fn is_of_kind(&self, thing: Thing, kind: KindId) -> bool {
        self.is_item(thing) && (kind == KindId::ITEMS || self.things[thing].kind == kind)
    }

    /// What locks and unlocks a thing, or `nothing`.
    #[inline]
    pub(crate) fn key_of(&self, thing: Thing) -> Thing {
        self.items.get(thing.item_index()).and_then(|item| item.key).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn has_trait(&self, thing: Thing, asked: Trait) -> bool {
        let Some(item) = self.items.get(thing.item_index()) else {
            return asked == Trait::Plural && self.things[thing].plural;
        };
        match asked {
            Trait::Enterable => item.enterable,
            Trait::Vehicle => item.vehicle,
            Trait::Transparent => item.transparent,
            Trait::Switchable => item.switch.is_some(),
            Trait::Fixed => item.fixed,
            Trait::Scenery => item.scenery,
            Trait::Wearable => item.wearable,
            Trait::Container => item.container,
            Trait::Surface => item.surface,
            Trait::Person => item.pronoun.is_some(),
            Trait::Plural => self.things[thing].plural,
        }
    }

    /// Allows a verb in every scene that allows the one that it falls back on.
    pub(crate) fn allow_in_scenes(&mut self, verb: VerbId, fallback: VerbId) {
        for scene in self.scenes.iter_mut().filter(|_| !self.verbs[verb].free) {
            if scene.verbs.contains(&fallback) && !scene.verbs.contains(&verb) {
                scene.verbs = scene.verbs.iter().copied().chain([verb]).collect();
            }
        }
    }

    /// A room's exits. `nothing`, where the player is before the first room, has none.
    pub(crate) fn exits_of(&self, room: Thing) -> &[Exit] {
        room.some().map_or(&[][..], |room| &self.room(room).exits)
    }

    /// Whether the first is a room with an exit to the second.
    pub(crate) fn is_adjacent(&self, from: Thing, to: Thing) -> bool {
        self.is_room(from) && self.room(from).exits.iter().any(|exit| exit.to == Some(to))
    }

    pub(crate) fn is_number_stat(&self, slot: Slot) -> bool {
        matches!(self.slots[slot].meaning, Meaning::Stat(_)) && self.slots[slot].of == Type::NUMBER
    }

    /// The stats that are not secret.
    pub(crate) fn visible_stats(&self) -> impl Iterator<Item = &Stat> {
        self.stats.iter().filter(|stat| !self.slots[stat.slot].secret)
    }

    /// Whether the solver sees something that the player cannot, so that its odds may be too high.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn has_secrets(&self) -> bool {
        self.slots.iter().any(|slot| slot.secret)
    }

    /// Whether the pack has reworded one of the engine's sentences with something that can fault.
    pub(crate) fn has_risky_messages(&self) -> bool {
        self.messages.iter().any(|&text| self.texts[text].risky)
    }

    pub(crate) fn all_items(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        (Thing::FIRST_ITEM.0..self.layout.first_room().0).map(Thing)
    }

    pub(crate) fn all_rooms(&self) -> impl Iterator<Item = Thing> + Clone + use<> {
        (self.layout.first_room().0..self.things.len() as u32).map(Thing)
    }

    /// All the copies that a thing is one of, or else the thing alone.
    pub(crate) fn copies_of(&self, thing: Thing) -> impl Iterator<Item = Thing> + Clone + use<> {
        let (first, count) = self.things[thing].copies.unwrap_or((thing, 1));
        (first.0..first.0 + count).map(Thing)
    }

    /// The first of a thing's copies, which has the id that was written.
    pub(crate) fn original(&self, thing: Thing) -> Thing {
        self.things[thing].copies.map_or(thing, |(first, _)| first)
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

    pub(crate) fn wins(&self) -> Vec<EndingId> {
        self.endings.ids().filter(|&ending| self.is_win(ending)).collect()
    }

    /// Whether any ending is a win.
    pub(crate) fn has_win(&self) -> bool {
        self.endings.ids().any(|ending| self.is_win(ending))
    }

    #[inline]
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
            Property::On => self.items.get(thing.item_index())?.switch,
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
