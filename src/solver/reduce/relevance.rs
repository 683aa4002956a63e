//! Finds the values that matter. Something matters if it ends the game, moves the player, draws,
//! refuses or can fail; or if it decides whether or how something else that matters happens.

use fixedbitset::FixedBitSet;

use super::reads::slots_of;
use crate::effects::visit;
use crate::game::Focus;
use crate::pack::{Flag, Layout, Lock, Pack, Reaction, Scene, Standard, Timing};
use crate::script::{Expr, Statement, Target};
use crate::value::{HashSet, Id, KindId, Slot, Thing, VerbId};
use crate::words::Blank;

/// A chain of dependencies longer than this is not followed: everything is then kept.
const MOST_PASSES: usize = 300;

pub(super) struct Relevance<'p> {
    pub(super) pack: &'p Pack,
    pub(super) slots: FixedBitSet,
    /// The slots that some script sets.
    pub(super) written: FixedBitSet,
    /// The slots that are used in some way besides being added to and compared.
    pub(super) opaque: FixedBitSet,
    pub(super) items: FixedBitSet,
    /// The items of which a script asks whether they are carried, and those of which it asks where.
    pub(super) tested: FixedBitSet,
    pub(super) located: FixedBitSet,

    /// The verbs whose own `do` has an effect, and the things whose rules give some verb one.
    pub(super) shared: FixedBitSet,
    pub(super) pairs: HashSet<(Thing, VerbId)>,
    pub(super) time_matters: bool,
    pub(super) has_chance: bool,
    pub(super) free_numbers: bool,
    pub(super) builds_text: bool,
    pub(super) changed: bool,
    pub(super) registers: FixedBitSet,
    // What has been read already.
    pub(super) properties: FixedBitSet,
    pub(super) formulas: FixedBitSet,
    pub(super) kinds: FixedBitSet,
    pub(super) texts: FixedBitSet,
    pub(super) eventful_formulas: Vec<Option<bool>>,
    /// Whether each script and then each table has an effect, once this pass has looked.
    pub(super) routines: Vec<Option<bool>>,
}

/// Whether the engine's own part of a verb can change the state.
fn is_mechanical(pack: &Pack, verb: VerbId) -> bool {
    let is_mechanical = |standard: &crate::pack::Definition| {
        let id = standard.verb();
        (Standard::Go.id()..=Standard::Unequip.id()).contains(&id) || id == Standard::Use.id()
    };
    pack.verbs[verb].definition().is_some_and(is_mechanical)
}

impl<'p> Relevance<'p> {
    pub(super) fn new(pack: &'p Pack) -> Self {
        let bits = FixedBitSet::with_capacity;
        let (slots, things, verbs) = (pack.slots.len(), pack.things.len(), pack.verbs.len());
        let mut found = Self {
            pack,
            slots: bits(slots),
            written: bits(slots),
            opaque: bits(slots),
            items: bits(things),
            tested: bits(things),
            located: bits(things),

            shared: bits(verbs),
            pairs: HashSet::new(),
            time_matters: false,
            has_chance: false,
            free_numbers: false,
            builds_text: false,
            changed: true,
            registers: bits(pack.registers),
            properties: bits(pack.properties.len()),
            formulas: bits(pack.formulas.len()),
            kinds: bits(pack.kinds.len()),
            texts: bits(pack.texts.len()),
            eventful_formulas: vec![None; pack.formulas.len()],
            routines: Vec::new(),
        };
        found.survey();
        for pass in 0.. {
            if pass == MOST_PASSES {
                found.slots.insert_range(..);
                found.registers.insert_range(..);
            }
            if !std::mem::take(&mut found.changed) {
                break;
            }
            found.routines = vec![None; pack.scripts.len() + pack.tables.len()];
            found.pass();
        }

        found
    }

    /// What is written, and whether there is chance, do not depend on what matters.
    fn survey(&mut self) {
        let (pack, mut dynamic) = (self.pack, HashSet::new());
        let mut moves_any = false;
        visit::statements(pack, |statement, _| match statement {
            Statement::Assign(Target::Slot(slot), ..) => self.written.insert(slot.index()),
            Statement::Assign(Target::Property(property, _), ..) => drop(dynamic.insert(*property)),
            Statement::Move(item, _) | Statement::Equip(item) => {
                match item.constant().map(Thing::from_value) {
                    Some(item) if pack.is_item(item) => {
                        self.written.insert(Layout::place(item).index());
                    }
                    Some(_) => {}
                    None => moves_any = true,
                }
            }
            Statement::Roll(_) => self.has_chance = true,
            _ => {}
        });
        self.written.extend(
            dynamic.into_iter().flat_map(|property| slots_of(pack, property)).map(Id::index),
        );
        self.written
            .extend(pack.all_items().filter(|_| moves_any).map(|item| Layout::place(item).index()));
        visit::expressions(pack, |expr| {
            visit::within(expr, &mut |inner| {
                self.has_chance |=
                    matches!(inner, Expr::Chance(..) | Expr::Random(..) | Expr::Draw(..));
            });
        });
    }

    pub(super) fn keep(&mut self, slot: Slot) {
        self.changed |= !self.slots.put(slot.index());
    }

    /// An item matters: so does its place, whether it is open, and whatever opens it or holds it.
    pub(super) fn need(&mut self, item: Thing) {
        let pack = self.pack;
        let mut waiting = vec![item];
        while let Some(item) = waiting.pop() {
            if pack.is_item(item) && !self.items.put(item.index()) {
                self.keep(Layout::place(item));
                for flag in [Flag::Open, Flag::Locked] {
                    self.keep(pack.layout.flag(flag, item));
                }
                waiting.extend(pack.item(item).key);
                waiting.push(pack.start_of(item));
                self.changed = true;
            }
        }
    }

    pub(super) fn need_all(&mut self) {
        if self.items.count_ones(..) < self.pack.layout.items {
            self.pack.all_items().for_each(|item| self.need(item));
        }
    }

    fn pass(&mut self) {
        let pack = self.pack;
        for slot in [Slot::SCENE, Slot::HERE, Slot::ENDING] {
            self.keep(slot);
        }
        self.block(&pack.header.opening);
        self.say(pack.header.status);
        for ending in pack.endings.iter() {
            self.condition(ending.when.as_ref());
            self.say(ending.text);
        }
        pack.scenes.iter().for_each(|scene| self.scene(scene));
        for rules in &pack.each_turn {
            self.time_matters |= self.rules(rules, false);
        }
        self.time_matters |= self.slots[Slot::TURNS.index()];
        pack.all_rooms().for_each(|room| self.room(room));
        for (id, verb) in pack.verbs.entries() {
            if self.rules(&verb.default, false) {
                self.share(id);
            }
        }
        for (thing, identity) in pack.things.entries() {
            identity.reactions.iter().for_each(|reaction| self.reaction(reaction, &[thing]));
            if self.say(identity.text) && pack.is_item(thing) {
                for verb in [Standard::Examine, Standard::Read] {
                    self.pair(thing, verb.id());
                }
            }
        }
        for kind in pack.kinds.iter() {
            kind.reactions.iter().for_each(|reaction| self.reaction(reaction, &kind.members));
        }
        for formula in pack.formulas.iter() {
            formula
                .parameters
                .iter()
                .for_each(|parameter| self.registers.insert(parameter.register.index()));
        }
        self.things_in_general();
    }

    fn things_in_general(&mut self) {
        let pack = self.pack;
        let has_dark = pack.rooms.iter().any(|room| room.dark.is_some());
        let has_portable = self.items.ones().any(|item| !pack.item(Thing::new(item)).fixed);
        for item in pack.all_items() {
            let light = pack.layout.flag(Flag::Light, item);
            if has_dark && (pack.slots[light].start.is_true() || self.written[light.index()]) {
                self.keep(light);
                self.need(item);
            }
            if has_portable && pack.item(item).holds_things() {
                self.need(item);
            }
        }
        if self.slots[Slot::EQUIPPED.index()] || self.time_matters && !self.wait_stands_for_all() {
            self.need_all();
        }
        if self.time_matters && !self.wait_stands_for_all() {
            self.keep(Slot::EQUIPPED);
            pack.all_items().for_each(|item| self.keep(pack.layout.flag(Flag::Worn, item)));
        }
    }

    /// Whether a turn can be passed, with no other effect, wherever any verb can pass one.
    pub(super) fn wait_stands_for_all(&self) -> bool {
        let (pack, wait) = (self.pack, Standard::Wait.id());
        let verb = &pack.verbs[wait];
        verb.is_built_in()
            && !verb.free
            && (!verb.authored
                || pack.all_rooms().all(|room| pack.reactions(room, wait).next().is_none()))
            && !(self.slots[Slot::TURNS.index()]
                && pack
                    .scenes
                    .iter()
                    .any(|scene| !scene.verbs.is_empty() && !scene.verbs.contains(&wait)))
    }

    pub(super) fn into_focus(self) -> Focus {
        let (pack, all) = (self.pack, self.time_matters && !self.wait_stands_for_all());
        let mut focus = Focus {
            effects: vec![FixedBitSet::new(); pack.things.len()],
            everywhere: self.shared,
            ..Focus::default()
        };
        focus.everywhere.set_range(..if all { pack.verbs.len() } else { 0 }, true);
        focus.verbs.clone_from(&focus.everywhere);
        for (thing, verb) in self.pairs {
            focus.effects[thing.index()].grow_and_insert(verb.index());
            focus.verbs.insert(verb.index());
        }
        for (id, verb) in pack.verbs.entries() {
            let useful = match verb.behaviour {
                crate::pack::Behaviour::Standard(Standard::Wait) => self.time_matters,
                crate::pack::Behaviour::Standard(Standard::Equip | Standard::Unequip) => {
                    self.slots[Slot::EQUIPPED.index()]
                }
                _ => is_mechanical(pack, id),
            };
            focus.verbs.set(id.index(), useful || focus.verbs[id.index()]);
        }
        Focus { items: self.items, ..focus }
    }

    /// A verb's own `do` has an effect.
    fn share(&mut self, verb: VerbId) {
        self.changed |= !self.shared.put(verb.index());
        self.need_fillers(verb, Blank::Item);
        if verb == Standard::Examine.id() {
            self.share(Standard::Read.id());
        }
    }

    /// The rules of an item or a room have an effect.
    fn pair(&mut self, thing: Thing, verb: VerbId) {
        self.changed |= self.pairs.insert((thing, verb));
        self.need(thing);
        self.need_fillers(verb, if self.pack.is_room(thing) { Blank::Item } else { Blank::Other });
        if verb == Standard::Examine.id() {
            self.pair(thing, Standard::Read.id());
        }
    }

    /// A rule fires whatever fills a blank, so any item may be the one at hand.
    fn need_fillers(&mut self, verb: VerbId, blank: Blank) {
        let definition = &self.pack.verbs[verb];
        let is_unused =
            verb == Standard::Go.id() || blank == Blank::Other && definition.ignores_other();
        if definition.takes(blank) && !is_unused {
            self.need_all();
        }
    }

    /// `owners` are the items, or else the rooms, that carry the rules.
    fn reaction(&mut self, reaction: &Reaction, owners: &[Thing]) {
        let pack = self.pack;
        let any = pack.verbs.entries().filter(|(_, verb)| {
            reaction.verb.is_none() && verb.answers_to_any() && !verb.is_meta()
        });
        let verbs: Vec<_> = any.map(|(id, _)| id).chain(reaction.verb).collect();
        let items =
            if owners.first().is_some_and(|&owner| pack.is_room(owner)) { &[] } else { owners };
        // An `instead` that does nothing itself still keeps something else from happening.
        let hides = |verb: VerbId| {
            let of_any_item = items.is_empty() || pack.verbs[verb].takes(Blank::Other);
            let paired = if of_any_item
                || self.pairs.iter().any(|&(own, of)| of == verb && pack.is_room(own))
            {
                self.pairs.iter().any(|&(_, own)| own == verb)
            } else {
                items.iter().any(|&item| self.pairs.contains(&(item, verb)))
            };
            self.shared[verb.index()]
                || paired
                || is_mechanical(pack, verb)
                    && (items.is_empty() || items.iter().any(|item| self.items[item.index()]))
        };
        let blocks = reaction.timing == Timing::Instead
            && (self.time_matters && !self.wait_stands_for_all()
                || verbs.iter().any(|&verb| hides(verb)));
        let effect = self.rules(&reaction.rules, blocks);
        for verb in verbs.into_iter().filter(|_| effect || blocks) {
            match pack.verbs[verb].behaviour {
                crate::pack::Behaviour::Standard(Standard::Equip | Standard::Unequip) if effect => {
                    self.keep(Slot::EQUIPPED)
                }
                crate::pack::Behaviour::Standard(Standard::Wear | Standard::TakeOff) => {
                    let wearers =
                        if items.is_empty() { &pack.kinds[KindId::ITEMS].members } else { items };
                    for &item in wearers {
                        self.keep(pack.layout.flag(Flag::Worn, item));
                    }
                }
                _ => {}
            }
            owners.iter().filter(|_| effect).for_each(|&owner| self.pair(owner, verb));
        }
    }

    fn room(&mut self, id: Thing) {
        let room = self.pack.room(id);
        room.dark.iter().for_each(|dark| self.read(dark));
        self.rules(&room.enter, false);
        for exit in &room.exits {
            if let Some(rule) = &exit.rule {
                self.rule(rule, true);
            }
            self.condition(exit.needs.as_deref());
            self.say(exit.otherwise);
            match exit.lock {
                Some(Lock::Key { key, locked }) => {
                    self.keep(locked);
                    self.need(key);
                }
                Some(Lock::Door(door)) => self.need(door),
                None => {}
            }
        }
    }

    fn scene(&mut self, scene: &Scene) {
        for (&(_, slot), start) in
            scene.variables[scene.parameters.len()..].iter().zip(&scene.locals)
        {
            self.value_for(self.slots[slot.index()], start);
        }
        self.rule(&scene.entry, false);
        self.say(scene.text);
        for choice in &scene.choices {
            self.rule(&choice.rule, true);
            self.condition(choice.needs.as_ref());
            self.say(Some(choice.text));
            self.say(choice.otherwise);
            if let Some(each) = &choice.each {
                self.read(each);
                choice.rule.spent.iter().for_each(|first| {
                    (0..self.pack.layout.items).for_each(|item| self.keep(first.plus(item)));
                });
            }
        }
        if let Some(ask) = &scene.ask {
            self.rule(&ask.rule, true);
            self.condition(ask.needs.as_ref());
            self.say(ask.otherwise);
            ask.bounds.iter().flatten().for_each(|bound| self.read(bound));
        }
    }

    /// A typed number is covered if it is only compared with constants, and a typed text if it is
    /// never compared with one that is put together in play.
    pub(super) fn covers_input(&self) -> bool {
        let pack = self.pack;
        let takes_text = pack.verbs.iter().any(|verb| verb.takes(Blank::Topic) && verb.authored)
            || pack
                .scenes
                .iter()
                .any(|scene| scene.ask.as_ref().is_some_and(|ask| ask.bounds.is_none()));
        !(self.free_numbers || takes_text && self.builds_text)
    }
}
