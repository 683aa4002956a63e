//! Runs the lowered form on one concrete state, in the order that [`Effects`] documents.
//!
//! A value is `None` where the lowered form allows any. An undetermined condition or a draw is a
//! branch point, and one run follows one path through them.

use crate::effects::{Block, Effect, Effects, Opaque, Operator, Stop, Target, Term, each_effect};
use crate::pack::{Flag, Layout, Pack, WordClass};
use crate::value::{
    HashMap, Heap, Id, Number, PointId, PropertyId, SceneId, Slot, Span, TermId, Thing, Value,
};
use crate::words::same_answer;

type Maybe = Option<Value>;

/// Why a path ends early.
pub(super) enum Halt {
    Stop(Stop),
    /// It reached a rule that the real step did not, or goes round scenes for ever.
    Abandoned,
}

type Run<T = ()> = Result<T, Halt>;

const FAULT: Halt = Halt::Stop(Stop::Fault);
const REFUSE: Halt = Halt::Stop(Stop::Refuse);

/// The branches taken, for a depth-first search by replay: each is an index and a count.
#[derive(Default)]
pub(super) struct Path {
    branches: Vec<(usize, usize)>,
    position: usize,
}

impl Path {
    fn choose(&mut self, count: usize) -> usize {
        if self.position == self.branches.len() {
            self.branches.push((0, count));
        }
        self.position += 1;
        self.branches[self.position - 1].0
    }

    /// Moves on to the next path. `false` if there is none.
    pub(super) fn advance(&mut self) -> bool {
        self.position = 0;
        while let Some((index, count)) = self.branches.pop() {
            if index + 1 < count {
                self.branches.push((index + 1, count));
                return true;
            }
        }
        false
    }
}

pub(super) struct Interpreter<'a> {
    pub(super) pack: &'a Pack,
    pub(super) effects: &'a Effects,
    /// The real state's heap, so that equal lists are equal values on both sides.
    pub(super) heap: &'a mut Heap,
    pub(super) path: &'a mut Path,
    pub(super) slots: Vec<Maybe>,
    pub(super) variables: HashMap<usize, Maybe>,
    /// The typed number and the typed text.
    pub(super) typed: [Value; 2],
    /// The real step's draws, each as a roll and a total.
    pub(super) rolls: &'a [(u64, u64)],
    /// The points that the real step reached, if a path that reaches any other is to be abandoned.
    pub(super) allowed_points: Option<&'a [PointId]>,
    pub(super) reached: Vec<PointId>,
    /// Whether the path has passed something that the lowered form says may fault.
    pub(super) may_fault: bool,
}

impl Interpreter<'_> {
    /// Refuses unless the operator's conditions hold, and runs its body.
    pub(super) fn operate(&mut self, operator: &Operator) -> Run {
        for &need in [operator.available].iter().chain(&operator.needs) {
            if !self.holds(need)? {
                return Err(REFUSE);
            }
        }
        self.block(&operator.body)
    }

    pub(super) fn step(&mut self, takes_turn: bool, body: impl FnOnce(&mut Self) -> Run) -> Run {
        let (pack, effects) = (self.pack, self.effects);
        let mut each_turn_due = takes_turn && self.scene().is_none();
        if takes_turn {
            let turns = &mut self.slots[Slot::TURNS.index()];
            *turns = turns.map(|turns| Value(turns.0 + Number::ONE.0));
        }
        let mut run = body(self);
        for _ in 0..200 {
            run = match run {
                Ok(()) if each_turn_due && self.scene().is_none() => {
                    each_turn_due = false;
                    self.block(effects.body(effects.each_turn))
                }
                Ok(()) => match (self.block(effects.body(effects.at_wait)), self.scene()) {
                    (Ok(()), Some(scene)) => return self.block(effects.body(effects.menus[scene])),
                    (Ok(()), None) => return Ok(()),
                    (halt, _) => halt,
                },
                Err(Halt::Stop(Stop::Room(room))) => {
                    let room = if let Some(room) = self.value(room)? {
                        Thing::from_value(room)
                    } else {
                        pack.all_rooms().nth(self.path.choose(pack.rooms.len())).unwrap()
                    };
                    if !pack.is_room(room) {
                        return Err(Halt::Abandoned);
                    }
                    self.block(effects.body(effects.at_goto))
                        .and_then(|()| self.block(effects.body(effects.room_arrival(pack, room))))
                }
                Err(Halt::Stop(Stop::Scene(scene))) => self
                    .block(effects.body(effects.at_goto))
                    .and_then(|()| self.block(effects.body(effects.scene_arrivals[scene]))),
                Err(Halt::Stop(Stop::Leave)) => self.block(effects.body(effects.leaving)),
                Err(Halt::Stop(Stop::End(id))) => {
                    return self.block(effects.body(effects.endings[id]));
                }
                Err(Halt::Stop(Stop::Refuse | Stop::Fault) | Halt::Abandoned) => return run,
            };
        }
        // The real step runs out of steps here.
        self.may_fault = true;
        Err(Halt::Abandoned)
    }

    fn scene(&self) -> Option<SceneId> {
        (self.slots[Slot::SCENE.index()].unwrap().0 as usize).checked_sub(1).map(SceneId::new)
    }

    pub(super) fn block(&mut self, block: &[(Effect, Span)]) -> Run {
        for (effect, _) in block {
            match effect {
                Effect::Set(target, value) => {
                    let value = self.value(*value)?;
                    self.set(*target, value)?;
                }
                Effect::Evaluate(term) => drop(self.value(*term)?),
                Effect::When(arms) => {
                    for (guard, block) in arms {
                        if self.holds(*guard)? {
                            self.block(block)?;
                            break;
                        }
                    }
                }
                Effect::Repeat(list, body) => self.repeat(*list, body)?,
                Effect::Call(routine) => self.block(self.effects.body(*routine))?,
                Effect::Reach(point) => {
                    if self.allowed_points.is_some_and(|allowed| !allowed.contains(point)) {
                        return Err(Halt::Abandoned);
                    }
                    self.reached.push(*point);
                }
                Effect::Stop(stop) => return Err(Halt::Stop(*stop)),
            }
        }
        Ok(())
    }

    fn repeat(&mut self, list: TermId, body: &Block) -> Run {
        let Some(list) = self.value(list)? else {
            // Any number of rounds may write anything that the body can, and the last may stop.
            self.havoc(body);
            if self.path.choose(2) == 1 {
                self.block(body)?;
                return Err(Halt::Abandoned);
            }
            return Ok(());
        };
        for &member in self.heap.list(list).clone().iter() {
            match body.split_first() {
                Some(((Effect::Set(target, value), _), rest))
                    if matches!(self.effects.terms[*value], Term::Member(_)) =>
                {
                    self.set(*target, Some(member))?;
                    self.block(rest)?;
                }
                _ => self.block(body)?,
            }
        }
        Ok(())
    }

    /// Forgets the value of everything that a block may write.
    fn havoc(&mut self, block: &Block) {
        each_effect(block, &mut |effect, _| match *effect {
            Effect::Set(Target::Property(property, _), _) => self.forget_property(property),
            Effect::Set(target, _) => drop(self.set(target, None)),
            Effect::Call(routine) => self.havoc(self.effects.body(routine)),
            Effect::Reach(point) => self.reached.push(point),
            _ => {}
        });
    }

    fn forget_property(&mut self, property: PropertyId) {
        for slot in self.pack.things.ids().filter_map(|it| self.pack.property_slot(property, it)) {
            self.slots[slot.index()] = None;
        }
    }

    fn set(&mut self, target: Target, value: Maybe) -> Run {
        match target {
            Target::Slot(slot) => {
                let bounds = &self.pack.slots[slot];
                self.slots[slot.index()] = value.map(|it| it.max(bounds.min).min(bounds.max));
            }
            Target::Variable(variable) => drop(self.variables.insert(variable.index(), value)),
            Target::Property(property, thing) => match self.thing(thing)? {
                Some(thing) => {
                    let slot = self.pack.property_slot(property, thing).ok_or(FAULT)?;
                    self.set(Target::Slot(slot), value)?;
                }
                None => self.forget_property(property),
            },
        }
        Ok(())
    }

    fn decide(&mut self, condition: Option<bool>) -> bool {
        condition.unwrap_or_else(|| self.path.choose(2) == 1)
    }

    fn holds(&mut self, term: TermId) -> Run<bool> {
        let value = self.value(term)?;
        Ok(self.decide(value.map(Value::is_true)))
    }

    fn thing(&mut self, term: TermId) -> Run<Option<Thing>> {
        Ok(self.value(term)?.map(Thing::from_value))
    }

    fn both(&mut self, [left, right]: [TermId; 2]) -> Run<Option<(Value, Value)>> {
        Ok(self.value(left)?.zip(self.value(right)?))
    }

    /// The result of something that may fault, when its inputs are not known.
    fn unknown_or_fault(&mut self) -> Maybe {
        self.may_fault = true;
        None
    }

    fn value(&mut self, id: TermId) -> Run<Maybe> {
        let (pack, terms) = (self.pack, &self.effects.terms);
        Ok(match terms[id] {
            Term::Constant(value) => Some(value),
            Term::Slot(slot) => self.slots[slot.index()],
            Term::Variable(variable) => {
                *self.variables.get(&variable.index()).expect("a variable is set before it is read")
            }
            Term::Property(property, thing) => self.thing(thing)?.and_then(|thing| {
                let default = Some(pack.properties[property].default());
                pack.property_slot(property, thing).map_or(default, |slot| self.slots[slot.index()])
            }),
            Term::TypedNumber => Some(self.typed[0]),
            Term::TypedText => Some(self.typed[1]),
            Term::Answer(bounds) => {
                let within =
                    self.both(bounds)?.map(|(low, high)| (low..=high).contains(&self.typed[0]));
                Some(self.decide(within).then_some(self.typed[0]).ok_or(REFUSE)?)
            }
            Term::Not(inner) => self.value(inner)?.map(|it| (!it.is_true()).into()),
            Term::All(ref parts) => self.junction(parts, false)?,
            Term::Any(ref parts) => self.junction(parts, true)?,
            Term::Compare(how, sides) => self.both(sides)?.map(|(a, b)| how.holds(a, b).into()),
            Term::Mentions(sides) => self.both(sides)?.map(|(text, phrase)| {
                self.pack.mentions(self.heap.text(text), self.heap.text(phrase)).into()
            }),
            Term::SameText(sides) => self.both(sides)?.map(|(a, b)| {
                let is_article = |word: &str| pack.language.is(WordClass::Article, word);
                (a == b || same_answer(self.heap.text(a), self.heap.text(b), is_article)).into()
            }),
            Term::Select([condition, yes, no]) => {
                let chosen = if self.holds(condition)? { yes } else { no };
                self.value(chosen)?
            }
            Term::Arithmetic(how, sides) => match self.both(sides)? {
                Some((left, right)) => Some(how.apply(left, right).ok_or(FAULT)?),
                None => self.unknown_or_fault(),
            },
            Term::Round(how, inner) => self.value(inner)?.map(|it| how.apply(it)),
            Term::Count(ref conditions) => {
                let kept = self.kept(conditions.iter().map(|&it| (Value::ZERO, it)))?;
                kept.map(|kept| Number::whole(kept.len() as i64).value())
            }
            Term::Within(sides) => self.both(sides)?.and_then(|(inner, outer)| {
                let places = self.surroundings(Thing::from_value(inner))?;
                Some(places.contains(&Thing::from_value(outer)).into())
            }),
            Term::LockedIn(_) => None,
            Term::InReach(item) => Some(self.in_reach(item)?.into()),
            Term::InView(item) => Some(self.senses(item, true)?.into()),
            Term::HasLight => self.has_light(self.here()).map(Value::from),
            Term::LightIn(room) => self
                .value(room)?
                .and_then(|room| self.has_light(Thing::from_value(room)))
                .map(Value::from),
            Term::Contents(place) => self.value(place)?.and_then(|place| {
                let mut inside = Vec::new();
                for item in pack.all_items().filter(|_| place != Thing::NOTHING.value()) {
                    let own = self.slots[Layout::place(item).index()]?;
                    inside.extend(
                        (own == place && pack.item(item).whole.value() != place)
                            .then_some(item.value()),
                    );
                }
                Some(self.heap.add_list(&inside))
            }),
            Term::Filtered(ref members) => {
                self.kept(members.iter().copied())?.map(|kept| self.heap.add_list(&kept))
            }
            Term::Chance(odds) => self.chance(odds)?,
            Term::Random(bounds) => match self.both(bounds)? {
                Some((low, high)) => {
                    let whole = |value: Value| value.number().as_whole().ok_or(FAULT);
                    let offset = self.roll(whole(high)? - whole(low)? + 1)?;
                    Some(Number::whole(whole(low)? + offset as i64).value())
                }
                None => self.unknown_or_fault(),
            },
            Term::Draw(list) => match self.value(list)? {
                Some(list) => {
                    let position = self.roll(self.heap.list(list).len() as i64)?;
                    Some(self.heap.list(list)[position])
                }
                None => self.unknown_or_fault(),
            },
            Term::Then([first, second]) => self.value(first).and_then(|_| self.value(second))?,
            Term::Opaque(Opaque::MayFault | Opaque::Narration, _) => self.unknown_or_fault(),
            Term::Member(_) | Term::Opaque(..) if terms.is_pure(id) => None,
            Term::Member(_) | Term::Opaque(..) => self.unknown_or_fault(),
        })
    }

    fn junction(&mut self, parts: &[TermId], decisive: bool) -> Run<Maybe> {
        // An undetermined part needs a branch only if the others can draw or fault.
        let is_pure = parts.iter().all(|&part| self.effects.terms.is_pure(part));
        let mut is_known = true;
        for &part in parts {
            let value = if is_pure {
                self.value(part)?.map(Value::is_true)
            } else {
                Some(self.holds(part)?)
            };
            if value == Some(decisive) {
                return Ok(Some(decisive.into()));
            }
            is_known &= value.is_some();
        }
        Ok(is_known.then_some((!decisive).into()))
    }

    fn kept(&mut self, members: impl Iterator<Item = (Value, TermId)>) -> Run<Option<Vec<Value>>> {
        let (mut kept, mut is_known) = (Vec::new(), true);
        for (member, condition) in members {
            let value = self.value(condition)?;
            is_known &= value.is_some();
            kept.extend(value.filter(|it| it.is_true()).map(|_| member));
        }
        Ok(is_known.then_some(kept))
    }

    fn chance(&mut self, odds: [TermId; 2]) -> Run<Maybe> {
        let Some((lucky, total)) = self.both(odds)? else { return Ok(self.unknown_or_fault()) };
        match (lucky.number().as_whole(), total.number().as_whole()) {
            (Some(lucky), Some(total @ 1..)) => {
                let certain = (lucky <= 0 || lucky >= total).then_some(lucky > 0);
                Ok(Some(self.decide(certain).into()))
            }
            _ => Err(FAULT),
        }
    }

    /// A number below `total`, from among the real step's rolls of that many.
    fn roll(&mut self, total: i64) -> Run<usize> {
        if total <= 0 {
            return Err(FAULT);
        }
        let mut rolls: Vec<_> = self.rolls.iter().filter(|it| it.1 == total as u64).collect();
        rolls.sort_unstable();
        rolls.dedup();
        Ok(if rolls.is_empty() { 0 } else { rolls[self.path.choose(rolls.len())].0 as usize - 1 })
    }

    /// The places that a thing is in, from the innermost out.
    fn surroundings(&self, mut thing: Thing) -> Option<Vec<Thing>> {
        let mut places = Vec::new();
        while self.pack.is_item(thing) && places.len() <= self.pack.layout.items {
            thing = Thing::from_value(self.slots[Layout::place(thing).index()]?);
            places.push(thing);
        }
        Some(places)
    }

    fn flag(&self, flag: Flag, item: Thing) -> Option<bool> {
        self.slots[self.pack.layout.flag(flag, item).index()].map(Value::is_true)
    }

    fn here(&self) -> Thing {
        Thing::from_value(self.slots[Slot::HERE.index()].unwrap())
    }

    fn seat(&self) -> Option<Thing> {
        self.pack
            .seat
            .map_or(Some(Thing::NOTHING), |it| self.slots[it.within.index()].map(Thing::from_value))
    }

    fn is_sealed(&self, holder: Thing, by_sight: bool) -> Option<bool> {
        let facts = self.pack.item(holder);
        let is_closed = facts.openable && !self.flag(Flag::Open, holder)?;
        Some(
            !(by_sight && facts.transparent)
                && if facts.container { is_closed } else { !facts.holds_things() },
        )
    }

    /// The item and what it is in, as far out as nothing seals it in. The last may be no item.
    fn exposure(&self, item: Thing, by_sight: bool) -> Option<Vec<Thing>> {
        let (pack, mut chain) = (self.pack, vec![item]);
        for place in self.surroundings(item)? {
            let is_part = pack.item(chain[chain.len() - 1]).whole == place;
            let is_inside_too =
                place == self.seat()? && pack.is_item(place) && pack.item(place).container;
            let is_sealed = pack.is_item(place) && !is_part && self.is_sealed(place, by_sight)?;
            chain.extend((!is_sealed || is_inside_too).then_some(place));
            if is_sealed {
                break;
            }
        }
        Some(chain)
    }

    fn stands_in(&self, thing: Thing, room: Thing) -> Option<bool> {
        let pack = self.pack;
        if !pack.is_room(room) || !pack.room(room).shared.contains(&thing) {
            return Some(thing == room && pack.is_room(room));
        }
        Some(pack.item(thing).door || self.surroundings(thing)?[0] == pack.start_of(thing))
    }

    fn has_light(&self, room: Thing) -> Option<bool> {
        for item in self.pack.all_items() {
            let is_on =
                self.pack.item(item).switch.map_or(Some(Value::TRUE), |it| self.slots[it.index()]);
            if self.flag(Flag::Light, item)? && is_on?.is_true() {
                for thing in self.exposure(item, true)? {
                    let is_with_player =
                        thing == Thing::PLAYER || Some(thing) == self.seat()?.some();
                    if is_with_player && room == self.here() || self.stands_in(thing, room)? {
                        return Some(true);
                    }
                }
            }
        }
        Some(false)
    }

    pub(super) fn in_reach(&mut self, item: Thing) -> Run<bool> {
        self.senses(item, false)
    }

    /// Asked only where every slot that it needs is known. As in the step, a room's `dark` is worked
    /// out for anything that cannot be found without light, and may fault.
    fn senses(&mut self, item: Thing, by_sight: bool) -> Run<bool> {
        let (pack, here, seat) = (self.pack, self.here(), self.seat().unwrap().some());
        let chain = self.exposure(item, by_sight).unwrap();
        let is_shut_in =
            seat.is_some_and(|it| pack.item(it).container && self.is_sealed(it, by_sight).unwrap());
        let has_seat = seat.is_some_and(|seat| chain.contains(&seat));
        let is_near = if is_shut_in {
            has_seat
        } else {
            chain.iter().any(|&it| self.stands_in(it, here).unwrap())
        };
        let is_felt = has_seat || chain.iter().any(|&it| pack.is_item(it) && pack.item(it).in_dark);
        let is_found = chain.contains(&Thing::PLAYER) || is_near && is_felt;
        if is_found || here == Thing::NOTHING {
            return Ok(is_found);
        }
        let is_dark = self.holds(self.effects.is_dark(self.pack, here))?;
        Ok(is_near && (!is_dark || self.has_light(here).unwrap()))
    }
}
