//! What could happen at the very most: the game played as if nothing were ever lost or undone, and
//! every value that a slot has once held it could hold at any time. What is out of reach even then
//! is proved out of reach, in time that grows with the pack and not with its states.

mod scripts;

use fixedbitset::FixedBitSet;
use smallvec::{SmallVec, smallvec};

use crate::pack::{Exit, Flag, Layout, Lock, Pack, Reaction, Rule, Standard, Timing};
use crate::script::Expr;
use crate::solver::budget::{Budget, Limit};
use crate::solver::search::Seen;
use crate::value::{HashMap, HashSet, Id, IdVec, SceneId, Slot, Span, Thing, Value};

const MOST_VALUES: usize = 24;

/// The values that something may have. `None` is any at all.
type Values = Option<SmallVec<[Value; 2]>>;

fn either(no: bool, yes: bool) -> Values {
    collect(
        [(no, Value::FALSE), (yes, Value::TRUE)]
            .into_iter()
            .filter(|(may, _)| *may)
            .map(|(_, value)| value),
    )
}

fn may_be(values: &Values, value: Value) -> bool {
    values.as_ref().is_none_or(|values| values.contains(&value))
}

fn collect(values: impl Iterator<Item = Value>) -> Values {
    let mut all: SmallVec<_> = values.collect();
    all.sort_unstable();
    all.dedup();
    (all.len() <= MOST_VALUES).then_some(all)
}

fn combine(
    left: &Values,
    right: &Values,
    apply: impl Fn(Value, Value) -> Option<Value> + Copy,
) -> Values {
    let right = right.as_ref()?;
    collect(
        left.as_ref()?
            .iter()
            .flat_map(|&left| right.iter().filter_map(move |&right| apply(left, right))),
    )
}

struct Relaxed<'p> {
    pack: &'p Pack,
    slots: IdVec<Slot, Values>,
    seen: Seen,
    scenes: FixedBitSet,
    /// The items that may come within reach.
    reachable: FixedBitSet,
    /// The exits of the rooms entered that have not yet been passed, or that have rules.
    exits: Vec<&'p Exit>,
    has_light: bool,
    changed: bool,
    work: usize,
    /// The formulas worked out, and the scripts and tables run, in this pass.
    formulas: HashMap<usize, Values>,
    routines: HashSet<(bool, usize)>,
}

/// Whatever can be entered, held or reached is among what this returns.
pub(crate) fn at_most(pack: &Pack, budget: &mut Budget<'_>) -> Result<Seen, Limit> {
    let mut game = Relaxed {
        pack,
        slots: pack.slots.iter().map(|slot| Some(smallvec![slot.start])).collect(),
        seen: Seen::new(pack),
        scenes: FixedBitSet::with_capacity(pack.scenes.len()),
        reachable: FixedBitSet::with_capacity(pack.things.len()),
        exits: Vec::new(),
        has_light: false,
        changed: true,
        work: 0,
        formulas: HashMap::new(),
        routines: HashSet::new(),
    };
    for slot in [Slot::TURNS, Slot::EQUIPPED, Slot::HERE] {
        game.slots[slot] = None;
    }
    game.seen.things.insert(Thing::PLAYER.index());
    while std::mem::take(&mut game.changed) {
        game.pass();
        budget.spend(std::mem::take(&mut game.work))?;
    }
    Ok(game.seen)
}

impl<'p> Relaxed<'p> {
    fn pass(&mut self) {
        let pack = self.pack;
        self.formulas.clear();
        self.routines.clear();
        self.work += pack.layout.items + pack.rooms.len() / 8;
        self.block(&pack.header.opening);
        let mut position = 0;
        while let Some(&exit) = self.exits.get(position) {
            if self.go(exit) && exit.rule.is_none() {
                self.exits.swap_remove(position);
            } else {
                position += 1;
            }
        }
        pack.all_items().for_each(|item| self.handle(item));
        for (thing, identity) in pack.things.entries() {
            if pack.is_room(thing) && self.seen.things[thing.index()] {
                self.rules(&pack.room(thing).enter);
                self.reactions(&identity.reactions);
            } else if self.reachable[thing.index()] {
                self.reactions(&identity.reactions);
            }
        }
        for kind in pack.kinds.iter() {
            if kind
                .members
                .iter()
                .any(|thing| self.reachable[thing.index()] || self.seen.things[thing.index()])
            {
                self.reactions(&kind.reactions);
            }
        }
        pack.verbs
            .iter()
            .map(|verb| &verb.default)
            .chain(&pack.each_turn)
            .for_each(|rules| self.rules(rules));
        self.scenes.clone().ones().for_each(|scene| self.scene(SceneId::new(scene)));
        for ending in pack.endings.iter() {
            if ending.when.is_some() && self.may_hold(ending.when.as_ref()) {
                self.seen.points.insert(ending.point.index());
            }
        }
    }

    fn allow(&mut self, slot: Slot, values: &Values) {
        let info = &self.pack.slots[slot];
        let new = |known: &SmallVec<_>| {
            collect(
                known
                    .iter()
                    .copied()
                    .chain(values.as_ref()?.iter().map(|value| *value.clamp(&info.min, &info.max))),
            )
        };
        let widened = self.slots[slot].as_ref().and_then(new);
        self.changed |= widened != self.slots[slot];
        self.slots[slot] = widened;
    }

    fn enter(&mut self, room: Thing) {
        if self.pack.is_room(room) && !self.seen.things.put(room.index()) {
            self.changed = true;
            self.exits.extend(&self.pack.room(room).exits);
            self.allow(self.pack.layout.visited(room), &either(false, true));
            for &door in &self.pack.room(room).doors {
                self.reachable.insert(door.index());
            }
        }
    }

    fn may_open(&self, item: Thing) -> bool {
        let flag = |flag| &self.slots[self.pack.layout.flag(flag, item)];
        let has_key = self.pack.item(item).key.is_some_and(|key| self.seen.things[key.index()]);
        has_key || may_be(flag(Flag::Locked), Value::FALSE) || may_be(flag(Flag::Open), Value::TRUE)
    }

    /// Says whether the exit can be passed.
    fn go(&mut self, exit: &'p Exit) -> bool {
        self.work += 1;
        let unlocks = match exit.lock {
            Some(Lock::Key { key, .. }) => self.seen.things[key.index()],
            Some(Lock::Door(door)) => self.may_open(door),
            None => true,
        };
        let passes =
            unlocks && self.may_hold(exit.condition()) && self.may_hold(exit.needs.as_deref());
        if passes && exit.rule.as_ref().is_none_or(|rule| self.fire(rule)) {
            exit.to.inspect(|&room| self.enter(room));
        }
        passes
    }

    fn handle(&mut self, item: Thing) {
        let (pack, place) = (self.pack, Layout::place(item));
        let facts = pack.item(item);
        let places = self.slots[place].clone();
        let any_place = |test: &dyn Fn(Thing) -> bool| {
            places
                .as_ref()
                .is_none_or(|places| places.iter().any(|&place| test(Thing::from_value(place))))
        };
        let is_carried =
            any_place(&|place| !pack.is_room(place) && self.seen.things[place.index()]);
        let shines = may_be(&self.slots[pack.layout.flag(Flag::Light, item)], Value::TRUE);
        let in_reach = any_place(&|place| match place {
            room if pack.is_room(room) => {
                let is_black = pack
                    .room(room)
                    .dark
                    .as_ref()
                    .is_some_and(|dark| dark.constant() == Some(Value::TRUE))
                    && !self.has_light
                    && !shines
                    && !facts.holds_things();
                self.seen.things[room.index()] && !is_black
            }
            holder if pack.is_item(holder) => {
                self.reachable[holder.index()]
                    && pack.item(holder).holds_things()
                    && (!pack.item(holder).container || self.may_open(holder))
            }
            place => place == Thing::PLAYER,
        });
        if in_reach {
            self.changed |= !self.reachable.put(item.index());
        }
        let is_reachable = self.reachable[item.index()];
        let is_always = |reaction: &Reaction| {
            reaction.timing == Timing::Instead
                && reaction
                    .rules
                    .iter()
                    .any(|rule| rule.condition.is_none() && rule.spent.is_none())
        };
        let is_taken = is_reachable
            && !facts.fixed
            && pack.verbs[Standard::Take.id()].is_built_in()
            && !pack.reactions(item, Standard::Take.id()).any(is_always);
        if is_carried || is_taken {
            self.changed |= !self.seen.things.put(item.index());
            if is_reachable && (!facts.fixed || facts.wearable) {
                self.allow(place, &None);
            }
        }
        if is_reachable {
            self.changed |= shines && !std::mem::replace(&mut self.has_light, true);
            let has_key = facts.key.is_some_and(|key| self.seen.things[key.index()]);
            // Whatever is open can be closed, and locking closes as well.
            let changes = [
                (Flag::Open, facts.openable && self.may_open(item)),
                (Flag::Locked, has_key),
                (Flag::Worn, facts.wearable),
            ];
            for (flag, _) in changes.into_iter().filter(|(_, can)| *can) {
                self.allow(pack.layout.flag(flag, item), &either(true, true));
            }
        }
    }

    fn scene(&mut self, id: SceneId) {
        let scene = &self.pack.scenes[id];
        scene.variables.iter().for_each(|&(_, slot)| self.allow(slot, &None));
        if !self.fire(&scene.entry) {
            return;
        }
        for choice in &scene.choices {
            if self.may_hold(choice.rule.condition.as_ref()) && self.may_hold(choice.needs.as_ref())
            {
                self.allow(choice.chosen, &either(true, true));
                self.fire(&choice.rule);
            }
        }
        if let Some(ask) = &scene.ask {
            self.fire(&ask.rule);
        }
    }

    fn reactions(&mut self, reactions: &[Reaction]) {
        for reaction in reactions {
            self.rules(&reaction.rules);
        }
    }

    fn rules(&mut self, rules: &[Rule]) {
        for rule in rules {
            let holds = rule
                .condition
                .as_ref()
                .map_or(either(false, true), |(condition, _)| self.values(condition));
            if may_be(&holds, Value::TRUE) {
                self.fire(rule);
            }
            if !may_be(&holds, Value::FALSE) && rule.spent.is_none() {
                return;
            }
        }
    }

    /// Says whether what follows the rule may run.
    fn fire(&mut self, rule: &Rule) -> bool {
        rule.point.inspect(|point| self.seen.points.insert(point.index()));
        self.block(&rule.body);
        !rule.body.iter().any(|(statement, _)| statement.stops())
    }

    fn may_hold(&mut self, condition: Option<&(Expr, Span)>) -> bool {
        condition.is_none_or(|(condition, _)| may_be(&self.values(condition), Value::TRUE))
    }
}
