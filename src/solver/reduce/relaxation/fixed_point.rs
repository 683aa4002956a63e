//! Runs every operator and routine on sets of values until no set grows. Each is run again only
//! when something that it read has grown.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::effects::{Effect, Effects, Stop, Target};
use crate::game::State;
use crate::pack::Pack;
use crate::solver::budget::{Budget, Limit};
use crate::solver::reduce::values::Values;
use crate::solver::seen::Seen;
use crate::value::{
    EndingId, HashMap, Id, OperatorId, RoutineId, Slot, Span, TermId, Thing, Value, VariableId,
};

/// An operator by its id, or after those a routine.
type Task = u32;

pub(crate) struct Relaxation<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) effects: &'a Effects,
    pub(crate) origin: &'a State,
    /// The values of each slot, and then of each variable.
    pub(super) cells: Vec<Values>,
    /// For each term, its values and the run of a task in which they were worked out.
    pub(super) memo: Vec<(u32, Values)>,
    pub(super) run: u32,
    pub(super) work: usize,
    /// The items that are already known to be within reach at some time.
    pub(super) reachable: FixedBitSet,
    /// The items whose `light` is ever set.
    pub(super) lights: Vec<Thing>,
    /// The rooms that each door or backdrop stands in.
    pub(super) shared_rooms: HashMap<Thing, Vec<Thing>>,
    points: FixedBitSet,
    task: Task,
    called: FixedBitSet,
    /// The routines that may finish without stopping.
    returning: FixedBitSet,
    /// The tasks to run again when a cell grows, or a routine first returns.
    watchers: Vec<Vec<Task>>,
    /// The same for one room or scene, so that entering a room wakes only its own exits.
    value_watchers: HashMap<(Slot, Value), Vec<Task>>,
    /// The values that a cell may not take yet, and whether anything has tried to give it each.
    withheld: HashMap<(usize, Value), bool>,
    queue: VecDeque<Task>,
    queued: FixedBitSet,
}

impl<'a> Relaxation<'a> {
    /// From a position in play, or from a fresh state and its opening.
    pub(crate) fn new(
        game: (&'a Pack, &'a Effects),
        origin: &'a State,
        from_opening: bool,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        Self::withholding(game, origin, from_opening, std::iter::empty(), budget)
    }

    /// The same for a game in which these slots never take these values.
    pub(crate) fn withholding(
        game: (&'a Pack, &'a Effects),
        origin: &'a State,
        from_opening: bool,
        withheld: impl Iterator<Item = (Slot, Value)>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Limit> {
        let mut relaxation = Self::unsettled(game, origin, from_opening, withheld);
        relaxation.settle(budget, |_| false)?;
        Ok(relaxation)
    }

    /// Whether a goal is ever met, from a position in play. It stops as soon as it is.
    pub(crate) fn reaches(
        game: (&'a Pack, &'a Effects),
        position: &'a State,
        budget: &mut Budget<'_>,
        goal: impl Fn(&Self) -> bool,
    ) -> Result<bool, Limit> {
        Self::unsettled(game, position, false, std::iter::empty()).settle(budget, goal)
    }

    fn unsettled(
        (pack, effects): (&'a Pack, &'a Effects),
        origin: &'a State,
        from_opening: bool,
        withheld: impl Iterator<Item = (Slot, Value)>,
    ) -> Self {
        let slots = pack.slots.ids().map(|slot| Values::one(origin.get(slot)));
        let cells: Vec<_> = slots.chain((0..effects.variables).map(|_| Values::none())).collect();
        let (operators, routines) = (effects.operators.len(), effects.routines.len());
        let mut relaxation = Self {
            pack,
            effects,
            origin,
            watchers: vec![Vec::new(); cells.len() + routines],
            cells,
            memo: vec![(0, Values::none()); effects.terms.len()],
            run: 1,
            work: 0,
            reachable: FixedBitSet::with_capacity(pack.things.len()),
            lights: Vec::new(),
            shared_rooms: HashMap::new(),
            points: FixedBitSet::with_capacity(pack.points.len()),
            task: 0,
            called: FixedBitSet::with_capacity(routines),
            returning: FixedBitSet::with_capacity(routines),
            value_watchers: HashMap::new(),
            withheld: withheld.map(|(slot, value)| ((slot.index(), value), false)).collect(),
            queue: (0..operators as Task).collect(),
            queued: (0..operators).chain([operators + routines]).collect(),
        };
        relaxation.survey_places();
        relaxation.cells[Slot::TURNS.index()] =
            Values::Interval(origin.get(Slot::TURNS), Value::MAX);
        let always = effects.menus.iter().copied().chain([effects.at_wait]);
        for routine in always.chain(from_opening.then_some(effects.opening)) {
            relaxation.reach(routine);
        }
        relaxation
    }

    /// Runs tasks until none is left, or until a goal is met. Says whether it was.
    fn settle(
        &mut self,
        budget: &mut Budget<'_>,
        goal: impl Fn(&Self) -> bool,
    ) -> Result<bool, Limit> {
        while let Some(task) = self.queue.pop_front() {
            self.queued.remove(task as usize);
            self.run_task(task);
            budget.spend(std::mem::take(&mut self.work))?;
            if goal(self) {
                return Ok(true);
            }
        }
        self.run += 1;
        Ok(false)
    }

    /// Stops withholding these values, and goes on to all that follows.
    #[cfg(feature = "page")]
    pub(crate) fn allow(
        &mut self,
        facts: &[(Slot, Value)],
        budget: &mut Budget<'_>,
    ) -> Result<(), Limit> {
        for &(slot, value) in facts {
            if self.withheld.remove(&(slot.index(), value)) == Some(true) {
                self.grow(slot.index(), &Values::one(value));
            }
        }
        self.settle(budget, |_| false).map(drop)
    }

    pub(crate) fn may_end(&self, ending: EndingId) -> bool {
        self.points[self.pack.endings[ending].point.index()]
    }

    /// Whatever can be entered, held or reached is among this.
    pub(crate) fn seen(&mut self) -> Seen {
        let mut seen = Seen { points: self.points.clone(), ..Seen::new(self.pack) };
        let rooms = self.things(&self.cells[Slot::HERE.index()]);
        seen.things.extend(rooms.into_iter().map(Id::index));
        for item in self.pack.all_items() {
            seen.things
                .set(item.index(), self.may_be_within(item, &Values::one(Thing::PLAYER.value())));
        }
        seen
    }

    /// The position of a variable among the cells. That of a slot is its own index.
    pub(crate) fn cell_of(&self, variable: VariableId) -> usize {
        self.pack.slots.len() + variable.index()
    }

    pub(crate) fn cells(&self) -> &[Values] {
        &self.cells
    }

    /// The cells that an effect may set.
    pub(crate) fn cells_of(&mut self, target: Target) -> Vec<usize> {
        match target {
            Target::Slot(slot) => vec![slot.index()],
            Target::Variable(variable) => vec![self.cell_of(variable)],
            Target::Property(property, thing) => {
                let slots = self
                    .things_of(thing)
                    .into_iter()
                    .map(|it| self.pack.property_slot(property, it));
                slots.flatten().map(Id::index).collect()
            }
        }
    }

    pub(crate) fn things_of(&mut self, term: TermId) -> Vec<Thing> {
        let values = self.values(term);
        self.things(&values)
    }

    pub(crate) fn things(&self, values: &Values) -> Vec<Thing> {
        match values {
            Values::Set(all) => all.iter().copied().map(Thing::from_value).collect(),
            Values::Interval(..) => self.pack.things.ids().collect(),
        }
    }

    /// A cell's values. The running task is run again if they grow.
    pub(super) fn read(&mut self, cell: usize) -> &Values {
        self.watch(cell);
        &self.cells[cell]
    }

    fn watch(&mut self, position: usize) {
        self.work += 1;
        if self.watchers[position].last() != Some(&self.task) {
            self.watchers[position].push(self.task);
        }
    }

    /// Whether the room or the scene may be this one. The running task is run again once it may.
    pub(super) fn may_be_at(&mut self, slot: Slot, value: Value) -> bool {
        let is_known = self.cells[slot.index()].contains(value);
        if !is_known {
            self.value_watchers.entry((slot, value)).or_default().push(self.task);
        }
        is_known
    }

    fn grow(&mut self, cell: usize, values: &Values) {
        let bounds =
            self.pack.slots.get(cell).map_or((Value::MIN, Value::MAX), |it| (it.min, it.max));
        let allowed = self.without_withheld(cell, values, bounds);
        let values = allowed.as_ref().unwrap_or(values);
        if let Values::Set(all) = values {
            self.work += 1 + all.len() / 8;
        }
        if self.cells[cell].grow(values, bounds.0, bounds.1) {
            // The running task may have read the cell, and must not trust what it worked out.
            self.run += 1;
            self.wake(cell);
            if let Some((value, _)) = values.ends() {
                // These go first: the map is explored before all that reads `here` is run again.
                for task in
                    self.value_watchers.remove(&(Slot::new(cell), value)).unwrap_or_default()
                {
                    if !self.queued.put(task as usize) {
                        self.queue.push_front(task);
                    }
                }
            }
        }
    }

    /// `None` if nothing is withheld. An interval has no gaps, so nothing is withheld from one.
    fn without_withheld(
        &mut self,
        cell: usize,
        values: &Values,
        (min, max): (Value, Value),
    ) -> Option<Values> {
        let Values::Set(all) = values else { return None };
        (!self.withheld.is_empty()).then(|| {
            Values::of(all.iter().copied().filter(|value| {
                let was_offered = self.withheld.get_mut(&(cell, *value.clamp(&min, &max)));
                was_offered.map(|was_offered| *was_offered = true).is_none()
            }))
        })
    }

    fn wake(&mut self, position: usize) {
        for task in std::mem::take(&mut self.watchers[position]) {
            if !self.queued.put(task as usize) {
                self.queue.push_back(task);
            }
        }
    }

    fn run_task(&mut self, task: Task) {
        let (effects, outer) = (self.effects, std::mem::replace(&mut self.task, task));
        self.run += 1;
        if let Some(routine) = (task as usize).checked_sub(effects.operators.len()) {
            if self.block(effects.body(RoutineId::new(routine))) && !self.returning.put(routine) {
                self.wake(self.cells.len() + routine);
            }
        } else {
            let operator = &effects.operators[OperatorId(task)];
            let mut guards = std::iter::once(&operator.available).chain(&operator.needs);
            if guards.all(|&guard| self.values(guard).may_hold()) {
                self.block(&operator.body);
                if operator.takes_turn && !self.pack.rooms.is_empty() {
                    self.reach(effects.each_turn);
                }
            }
        }
        self.task = outer;
        self.run += 1;
    }

    /// Takes note that a routine runs. Gotos can chain without end, so it is queued.
    fn reach(&mut self, routine: RoutineId) {
        let task = self.effects.operators.len() + routine.index();
        if !self.called.put(routine.index()) && !self.queued.put(task) {
            self.queue.push_front(task as Task);
        }
    }

    /// Says whether it may return.
    fn call(&mut self, routine: RoutineId) -> bool {
        if !self.called.put(routine.index()) {
            self.run_task((self.effects.operators.len() + routine.index()) as Task);
        }
        if !self.returning[routine.index()] {
            self.watch(self.cells.len() + routine.index());
        }
        self.returning[routine.index()]
    }

    /// Says whether it may finish without stopping.
    fn block(&mut self, block: &[(Effect, Span)]) -> bool {
        block.iter().all(|(effect, _)| self.effect(effect))
    }

    fn effect(&mut self, effect: &Effect) -> bool {
        let effects = self.effects;
        self.work += 2;
        match effect {
            Effect::Set(target, value) => {
                let values = self.values(*value);
                for cell in self.cells_of(*target) {
                    self.grow(cell, &values);
                }
            }
            Effect::Evaluate(_) => {}
            Effect::When(arms) => {
                let mut goes_on = false;
                for (guard, block) in arms {
                    let holds = self.values(*guard);
                    goes_on |= holds.may_hold() && self.block(block);
                    if !holds.may_fail() {
                        return goes_on;
                    }
                }
            }
            Effect::Repeat(_, body) => drop(self.block(body)),
            Effect::Call(routine) => return self.call(*routine),
            Effect::Reach(point) => self.points.insert(point.index()),
            Effect::Stop(stop) => {
                match *stop {
                    Stop::Refuse | Stop::Fault => {}
                    Stop::Room(room) => {
                        self.reach(effects.at_goto);
                        for room in self.things_of(room) {
                            if self.pack.is_room(room) {
                                self.reach(effects.room_arrival(self.pack, room));
                            }
                        }
                    }
                    Stop::Scene(scene) => {
                        self.reach(effects.at_goto);
                        self.reach(effects.scene_arrivals[scene]);
                    }
                    Stop::Leave => self.reach(effects.leaving),
                    Stop::End(ending) => self.reach(effects.endings[ending]),
                }
                return false;
            }
        }
        true
    }
}
