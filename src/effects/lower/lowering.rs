//! The state of a lowering under way: the block being built, and what is known at its end.
//!
//! Lowering is partial evaluation. Whatever is known, such as the things that a command names or
//! the room that an exit leads to, is filled in, and the guards that this settles disappear.

use smallvec::SmallVec;

use crate::effects::{Block, Effect, Origin, Routine, Stop, Target, Term, Terms};
use crate::pack::{Pack, Timing, Underway};
use crate::value::{
    Base, DirectionId, FormulaId, HashMap, Id, IdVec, OrderedSet, Register, RoutineId, SceneId,
    ScriptId, Slot, Span, TableId, TermId, Thing, Type, Value, VariableId, VerbId,
};

/// Slots and variables, as terms, each with the term that it is known to equal.
type Known = SmallVec<[(TermId, TermId); 8]>;

/// The registers that a shared piece read from outside, each with what it stood for.
type Bindings = SmallVec<[(Register, TermId); 4]>;

/// A piece of code that is lowered once for each different value of the names that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shared {
    Script(ScriptId),
    Table(TableId),
    Formula(FormulaId),
    RoomRules(VerbId, Timing),
    /// A verb that a script tries, with its item and its other thing.
    Try(VerbId, Thing, Thing),
    TryGo(DirectionId),
    Darkness,
    Arrival(Thing),
    Looking,
    Narration,
    Unequipping,
    Full(Thing),
    GettingUp,
    CheckingSeat,
    DroppingScene,
    Calling,
    Returning,
    ForgettingCalls,
    Fallbacks(SceneId),
}

/// What lowering a [`Shared`] piece gives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lowered {
    pub(super) value: TermId,
    /// `None` if it has no effects.
    pub(super) routine: Option<RoutineId>,
}

/// Facts about where code is used, which are passed down to it as registers are.
#[derive(Clone, Copy)]
pub(super) enum Context {
    /// The player's room as a constant, or its slot where that is not known.
    Here,
    /// Whether the code is inside a loop. Only an outermost loop is unrolled.
    InLoop,
    /// Whether it is inside a `filter` or a `map`. Only an outermost filter is spelt out.
    InFilter,
    /// The room whose `enter` rules are running, or `nothing`.
    Entering,
    /// The rules and `try` statements around the code, as a position in [`Lowering::underway`].
    Underway,
}

/// An operator, routine or formula being lowered.
struct Frame {
    number: u32,
    /// The registers that it has read from outside.
    borrowed: SmallVec<[Register; 4]>,
}

pub(super) struct Lowering<'p> {
    pub(super) pack: &'p Pack,
    /// Whether to keep every statement as it is written, reachable or not, and to leave formulas
    /// and texts opaque. The lints and the maps want that.
    pub(super) as_written: bool,
    pub(super) has_risky_messages: bool,
    /// Whether the holes of a changing name are being lowered.
    pub(super) is_naming: bool,
    /// Whether a verb can be followed by a fallback.
    pub(super) has_fallbacks: bool,
    pub(super) terms: Terms,
    pub(super) routines: IdVec<RoutineId, Routine>,
    pub(super) variables: u32,
    /// Counts down. At 0 the lowering returns at once from everything, and is thrown away.
    pub(super) work_left: usize,
    pub(super) span: Span,
    /// Each different list of what is under way. The first is empty.
    pub(super) underway: OrderedSet<Vec<Underway>>,
    /// The variable that is true once the innermost loop has been left, if it has a `break`.
    pub(super) broken: Option<VariableId>,
    out: Vec<(Effect, Span)>,
    /// Whether the end of the block so far can never be reached.
    stopped: bool,
    known: Known,
    /// What each register stands for, and the frame that bound it.
    registers: IdVec<Register, (TermId, u32)>,
    frames: Vec<Frame>,
    frames_made: u32,
    borrowings: HashMap<Shared, Vec<SmallVec<[Register; 4]>>>,
    shared: HashMap<(Shared, Bindings), Lowered>,
}

/// The arms of a [`Effect::When`] being built.
pub(super) struct Arms {
    list: Vec<(TermId, Block)>,
    /// What is known at the end of every arm so far that does not stop.
    joined: Option<Known>,
    is_closed: bool,
    span: Span,
}

impl<'p> Lowering<'p> {
    pub(super) fn new(pack: &'p Pack, as_written: bool, work: usize) -> Self {
        let mut lowering = Self {
            pack,
            as_written,
            has_fallbacks: pack.scenes.iter().any(|it| it.has_fallback && !it.verbs.is_empty()),
            has_risky_messages: !as_written && pack.has_risky_messages(),
            is_naming: false,
            terms: Terms::default(),
            routines: IdVec::default(),
            // The first variables hold the arguments of scripts, and the next those of scenes.
            variables: (pack.registers + pack.slots.len()) as u32 * u32::from(!as_written),
            work_left: work,
            span: Span::default(),
            underway: [Vec::new()].into_iter().collect(),
            broken: None,
            out: Vec::new(),
            stopped: false,
            known: Known::new(),
            registers: (0..=pack.registers + Context::Underway as usize)
                .map(|_| (TermId::UNKNOWN, 0))
                .collect(),
            frames: vec![Frame { number: 0, borrowed: SmallVec::new() }],
            frames_made: 0,
            borrowings: HashMap::new(),
            shared: HashMap::new(),
        };
        let here = lowering.terms.add(Term::Slot(Slot::HERE));
        lowering.bind(lowering.register_of(Context::Here), here);
        for context in [Context::InLoop, Context::InFilter, Context::Entering, Context::Underway] {
            lowering.bind(lowering.register_of(context), TermId::FALSE);
        }
        lowering
    }

    /// Says whether there is still work left to do this with.
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.work_left > 0
    }

    /// Whether what comes next can be left out, as nothing can reach it.
    pub(super) fn is_past_reach(&self) -> bool {
        self.stopped && !self.as_written || self.work_left == 0
    }

    pub(super) fn emit(&mut self, effect: Effect) {
        if !self.is_past_reach() && self.spend(1) {
            self.stopped |= effect.always_stops(&|routine| self.routines[routine].always_stops);
            self.out.push((effect, self.span));
        }
    }

    pub(super) fn stop(&mut self, mut stop: Stop) {
        // A visit counts even if `enter` sends the player elsewhere, and is marked only then.
        if !matches!(stop, Stop::Refuse | Stop::Fault)
            && let entering = self.context(Context::Entering)
            && let Some(room) = self.terms.thing(entering).and_then(Thing::some)
        {
            if let Stop::Room(next) = &mut stop {
                *next = self.hold(*next);
            }
            self.set_slot(self.pack.layout.visited(room), Value::TRUE);
        }
        self.emit(Effect::Stop(stop));
    }

    pub(super) fn stop_if(&mut self, condition: TermId, stop: Stop) {
        if condition != TermId::FALSE {
            self.when(condition, |lowering| lowering.stop(stop));
        }
    }

    pub(super) fn evaluate(&mut self, term: TermId) {
        if !self.terms.is_pure(term) {
            self.emit(Effect::Evaluate(term));
        }
    }

    /// The effects that `lower` emits, as a block apart. What is known is left as at its end.
    /// Also says whether it always stops.
    pub(super) fn block(&mut self, lower: impl FnOnce(&mut Self)) -> (Block, bool) {
        let outer = (std::mem::take(&mut self.out), std::mem::take(&mut self.stopped), self.span);
        lower(self);
        let block = (std::mem::replace(&mut self.out, outer.0).into(), self.stopped);
        (self.stopped, self.span) = (outer.1, outer.2);
        block
    }

    /// The same for the body of a loop. It may never run, so nothing that it learns holds after it.
    pub(super) fn loop_body(&mut self, lower: impl FnOnce(&mut Self)) -> Block {
        self.forget(false);
        let before = self.known.clone();
        let (body, _) =
            self.within(Context::InLoop, TermId::TRUE, |lowering| lowering.block(lower));
        self.known = before;
        body
    }

    pub(super) fn when(&mut self, guard: TermId, lower: impl FnOnce(&mut Self)) {
        let mut arms = self.arms();
        self.arm(&mut arms, guard, lower);
        self.close(arms);
    }

    pub(super) fn arms(&self) -> Arms {
        Arms { list: Vec::new(), joined: None, is_closed: false, span: self.span }
    }

    /// Adds an arm. The next guard is lowered knowing that this one is false.
    pub(super) fn arm(&mut self, arms: &mut Arms, guard: TermId, lower: impl FnOnce(&mut Self)) {
        if !self.as_written {
            if arms.is_closed || guard == TermId::FALSE || self.is_past_reach() {
                return;
            }
            if guard == TermId::TRUE && arms.list.is_empty() {
                arms.is_closed = true;
                return lower(self);
            }
        }
        let before = self.known.clone();
        self.assume(guard, true);
        let (block, stops) = self.block(lower);
        let after = std::mem::replace(&mut self.known, before);
        self.assume(guard, false);
        if stops && arms.list.is_empty() && !self.as_written {
            // What would be the other arms can simply follow this one.
            return self.emit(Effect::When(Box::new([(guard, block)])));
        }
        if !stops {
            arms.join(after);
        }
        arms.is_closed |= guard == TermId::TRUE;
        arms.list.push((guard, block));
    }

    pub(super) fn close(&mut self, mut arms: Arms) {
        if arms.list.is_empty() {
            return;
        }
        if !arms.is_closed {
            arms.join(self.known.clone());
        }
        self.known = arms.joined.unwrap_or_default();
        let is_idle = |(guard, block): &(TermId, Block)| {
            block.is_empty() && self.terms.is_pure(*guard) && !self.as_written
        };
        while arms.list.last().is_some_and(is_idle) {
            arms.list.pop();
        }
        if !arms.list.is_empty() {
            self.span = arms.span;
            self.emit(Effect::When(arms.list.into()));
        }
    }

    /// Lowers conditions in turn, each knowing that those before it had the value `goes_on`.
    pub(super) fn in_turn<T>(
        &mut self,
        parts: &[T],
        goes_on: bool,
        mut lower: impl FnMut(&mut Self, &T) -> TermId,
    ) -> TermId {
        let (before, mut terms) = (self.known.clone(), SmallVec::<[_; 8]>::new());
        for part in parts {
            let term = lower(self, part);
            terms.push(term);
            if self.terms.value(term).is_some_and(|value| value.is_true() != goes_on) {
                break;
            }
            self.assume(term, goes_on);
        }
        self.known = before;
        if goes_on { self.terms.all(&terms) } else { self.terms.any(&terms) }
    }

    /// Takes note of what follows from a condition having a value.
    pub(super) fn assume(&mut self, condition: TermId, holds: bool) {
        let parts = self.terms[condition].children().size_hint().0;
        self.spend(parts / 16);
        if self.as_written || self.work_left == 0 {
            return;
        }
        let mut facts = SmallVec::<[(Slot, Value); 4]>::new();
        self.terms.implied(condition, holds, &mut |term, holds| match self.terms[term] {
            Term::Slot(slot) => facts.push((slot, holds.into())),
            _ => facts.extend(self.terms.slot_equals(term).filter(|_| holds)),
        });
        // `coin.at == here`, of a coin that is carried, must not make a room of the player.
        facts.retain(|&mut (slot, value)| {
            let (pack, thing) = (self.pack, Thing::from_value(value));
            match pack.slots[slot].of {
                of if of.list || value == Thing::NOTHING.value() => true,
                of if of.base == Base::Room => pack.is_room(thing),
                Type { base: Base::Item(kind), .. } => {
                    pack.is_item(thing) && kind.is_none_or(|kind| pack.things[thing].kind == kind)
                }
                _ => true,
            }
        });
        for (slot, value) in facts {
            let value = self.terms.constant(value);
            self.learn(Target::Slot(slot), value);
        }
    }

    /// Takes note of what a slot or variable now holds. Only what cannot change under it is kept.
    fn learn(&mut self, target: Target, value: TermId) {
        const MOST_KNOWN: usize = 32;
        let (cell, is_followed) = match target {
            // A number keeps its name, so that the slicer can tell a sum from an assignment.
            Target::Slot(slot) => (
                self.terms.add(Term::Slot(slot)),
                slot == Slot::SCENE || self.pack.slots[slot].of.base != Base::Number,
            ),
            Target::Variable(variable) => (self.terms.add(Term::Variable(variable)), true),
            Target::Property(..) => return self.forget(true),
        };
        self.known.retain(|(known, _)| *known != cell);
        let is_fixed =
            matches!(self.terms[value], Term::Constant(_) | Term::TypedNumber | Term::TypedText);
        if is_followed && is_fixed && !self.as_written && self.known.len() < MOST_KNOWN {
            self.known.push((cell, value));
        }
    }

    /// Forgets all but where the player is, which no script can change without stopping.
    pub(super) fn forget(&mut self, keeps_variables: bool) {
        let terms = &self.terms;
        self.known.retain(|(cell, _)| match terms[*cell] {
            Term::Slot(slot) => slot == Slot::HERE || slot == Slot::SCENE,
            _ => keeps_variables,
        });
    }

    /// Forgets where the player is, after a call that moves them.
    pub(super) fn forget_everything(&mut self) {
        self.known.clear();
    }

    pub(super) fn set(&mut self, target: Target, value: TermId) {
        let held = match target {
            Target::Slot(slot) if slot != Slot::HERE => Some(self.slot(slot)),
            _ => None,
        };
        if held != Some(value) || self.terms.value(value).is_none() {
            self.emit(Effect::Set(target, value));
            self.learn(target, value);
        }
    }

    pub(super) fn set_slot(&mut self, slot: Slot, value: Value) {
        let value = self.terms.constant(value);
        self.set(Target::Slot(slot), value);
    }

    /// A slot or a variable, or what it is known to hold.
    pub(super) fn current(&self, cell: TermId) -> TermId {
        self.known.iter().find(|(known, _)| *known == cell).map_or(cell, |&(_, value)| value)
    }

    pub(super) fn slot(&mut self, slot: Slot) -> TermId {
        let cell = self.terms.add(Term::Slot(slot));
        match self.current(cell) {
            unknown if unknown == cell && slot == Slot::HERE => self.context(Context::Here),
            value => value,
        }
    }

    pub(super) fn new_variable(&mut self) -> VariableId {
        self.variables += 1;
        VariableId(self.variables - 1)
    }

    fn frame_number(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.number)
    }

    pub(super) fn bind(&mut self, register: Register, term: TermId) {
        self.registers[register] = (term, self.frame_number());
    }

    /// What a register stands for. The frames inside the one that bound it now depend on that.
    pub(super) fn register(&mut self, register: Register) -> TermId {
        let (term, owner) = self.registers[register];
        for frame in self.frames.iter_mut().rev().take_while(|frame| frame.number > owner) {
            if !frame.borrowed.contains(&register) {
                frame.borrowed.push(register);
            }
        }
        term
    }

    /// The variable that holds a `let`, a parameter or a loop's member in this frame.
    pub(super) fn variable(&mut self, register: Register) -> VariableId {
        let (term, owner) = self.registers[register];
        if let Term::Variable(variable) = self.terms[term]
            && owner == self.frame_number()
        {
            return variable;
        }
        let variable = self.new_variable();
        let term = self.terms.add(Term::Variable(variable));
        self.bind(register, term);
        variable
    }

    fn register_of(&self, context: Context) -> Register {
        Register::new(self.pack.registers + context as usize)
    }

    pub(super) fn context(&mut self, context: Context) -> TermId {
        self.register(self.register_of(context))
    }

    pub(super) fn within<T>(
        &mut self,
        context: Context,
        value: TermId,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let register = self.register_of(context);
        let outer = self.registers[register];
        self.bind(register, value);
        let result = lower(self);
        self.registers[register] = outer;
        result
    }

    /// Lowers code that may bind any register anew, as a script that is entered twice does.
    pub(super) fn keeping_registers(&mut self, lower: impl FnOnce(&mut Self)) {
        self.spend(self.registers.len() / 64);
        let outer = self.registers.clone();
        lower(self);
        self.registers = outer;
    }

    /// Lowers code that knows nothing but the registers. Returns those that it read from outside.
    pub(super) fn frame<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (T, SmallVec<[Register; 4]>) {
        self.frames_made += 1;
        self.frames.push(Frame { number: self.frames_made, borrowed: SmallVec::new() });
        let outer = (std::mem::take(&mut self.known), std::mem::take(&mut self.stopped));
        let result = lower(self);
        (self.known, self.stopped) = outer;
        (result, self.frames.pop().map(|frame| frame.borrowed).unwrap_or_default())
    }

    /// Lowers a shared piece, unless it has been lowered before with the same values for all the
    /// registers that it read. `lower` emits its effects and returns its value.
    pub(super) fn share(
        &mut self,
        piece: Shared,
        lower: impl FnOnce(&mut Self) -> TermId,
    ) -> Lowered {
        let here = self.terms.add(Term::Slot(Slot::HERE));
        match self.current(here) {
            known if known != here => {
                self.within(Context::Here, known, |lowering| lowering.look_up(piece, lower))
            }
            _ => self.look_up(piece, lower),
        }
    }

    fn look_up(&mut self, piece: Shared, lower: impl FnOnce(&mut Self) -> TermId) -> Lowered {
        let key = |registers: &IdVec<Register, (TermId, u32)>, borrowed: &[Register]| {
            (piece, borrowed.iter().map(|&register| (register, registers[register].0)).collect())
        };
        let earlier = self.borrowings.get(&piece).into_iter().flatten().find_map(|borrowed| {
            Some((*self.shared.get(&key(&self.registers, borrowed))?, borrowed.clone()))
        });
        if let Some((lowered, borrowed)) = earlier {
            for register in borrowed {
                self.register(register);
            }
            return lowered;
        }
        // The piece may rebind what it borrows, such as its parameters.
        let (fixed, mut value) = (self.save_registers(piece), TermId::UNKNOWN);
        let ((body, _), borrowed) =
            self.frame(|lowering| lowering.block(|lowering| value = lower(lowering)));
        fixed.into_iter().for_each(|(register, binding)| self.registers[register] = binding);
        let origin = match piece {
            Shared::Script(script) => Origin::Script(script),
            Shared::Table(table) => Origin::Table(table),
            _ => Origin::Engine,
        };
        let routine = (self.as_written || !body.is_empty()).then(|| self.routine(origin, body));
        let known = self.borrowings.entry(piece).or_default();
        if !known.contains(&borrowed) {
            known.push(borrowed.clone());
        }
        self.shared.insert(key(&self.registers, &borrowed), Lowered { value, routine });
        Lowered { value, routine }
    }

    fn save_registers(&self, piece: Shared) -> SmallVec<[(Register, (TermId, u32)); 8]> {
        let parameters = match piece {
            Shared::Script(script) => &self.pack.scripts[script].parameters[..],
            _ => &[],
        };
        let registers = parameters.iter().map(|parameter| parameter.register);
        let registers = registers.chain((0..Register::FIXED).map(Register));
        registers.map(|register| (register, self.registers[register])).collect()
    }

    pub(super) fn routine(&mut self, origin: Origin, body: Block) -> RoutineId {
        let call_stops = |routine| self.routines[routine].always_stops;
        let always_stops = body.iter().any(|(effect, _)| effect.always_stops(&call_stops));
        let (is_active, steps) = (self.is_active(&body), self.steps(&body));
        self.routines.push(Routine { origin, body, always_stops, is_active, steps })
    }

    pub(super) fn call(&mut self, lowered: Lowered) {
        if let Some(routine) = lowered.routine {
            self.emit(Effect::Call(routine));
            if self.routines[routine].is_active {
                self.forget(true);
            }
        }
    }
}

impl Arms {
    /// Whether an arm that always holds has been added, so that later ones never run.
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn join(&mut self, known: Known) {
        match &mut self.joined {
            Some(joined) => joined.retain(|fact| known.contains(fact)),
            None => self.joined = Some(known),
        }
    }
}
