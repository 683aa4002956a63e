//! Lowers statements to effects.

use super::lowering::{Lowering, Shared};
use crate::effects::{Effect, Opaque, Stop, Target, Term};
use crate::pack::{Flag, Property};
use crate::script::{self, Arithmetic, Comparison, Expr, Statement};
use crate::value::{
    Id, PropertyId, SceneId, ScriptId, Slot, Span, TableId, TermId, Thing, Value, VariableId,
};

impl Lowering<'_> {
    pub(super) fn statements(&mut self, block: &[(Statement, Span)]) {
        let in_order = |lowering: &mut Self, stretch: &[(Statement, Span)]| {
            for (statement, span) in stretch {
                if lowering.is_past_reach() {
                    return;
                }
                lowering.span = *span;
                lowering.statement(statement);
            }
        };
        let mut stretches = block.split_inclusive(|(statement, _)| statement.may_break());
        in_order(self, stretches.next().unwrap_or_default());
        stretches.for_each(|stretch| self.unless_broken(|lowering| in_order(lowering, stretch)));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(target, operator, value) => self.assign(target, *operator, value),
            Statement::If(written) => {
                let mut arms = self.arms();
                for (condition, block) in written {
                    let guard = self.term(condition);
                    self.arm(&mut arms, guard, |lowering| lowering.statements(block));
                }
                self.close(arms);
            }
            Statement::For(member, list, body) => self.for_each(*member, list, body),
            Statement::While(condition, body) => self.repeat_while(condition, body),
            Statement::Break => self.break_loop(),
            // The lints point at a `say` that can never run, so it leaves a mark.
            Statement::Say(_) if self.as_written => self.emit(Effect::Evaluate(TermId::UNKNOWN)),
            Statement::Say(text) => self.say(Some(*text)),
            Statement::Fail(text) => {
                self.say(*text);
                self.stop(Stop::Refuse);
            }
            Statement::Roll(table) => self.roll(*table),
            Statement::Run(script, arguments) => self.run(*script, arguments),
            // As written, the rules that it runs are followed from where they stand.
            Statement::Try(..) | Statement::TryGo(_) if self.as_written => {
                self.emit(Effect::Evaluate(TermId::UNKNOWN));
            }
            Statement::Try(verb, values) => self.try_verb(*verb, values),
            Statement::TryGo(direction) => self.try_go(*direction),
            Statement::Move(item, place) => {
                let (item, place) = (self.term(item), self.term(place));
                self.move_by_script(item, place);
            }
            Statement::Equip(item) => self.equip(item),
            Statement::GotoScene(scene, arguments) => self.goto_scene(*scene, arguments),
            Statement::Call(scene, arguments) => {
                self.push_caller();
                self.goto_scene(*scene, arguments);
            }
            Statement::Return => self.return_to_caller(),
            Statement::GotoRoom(room) => {
                let (pack, room) = (self.pack, self.term(room));
                let is_room = self.fact(room, |thing| pack.is_room(thing));
                let is_no_room = self.terms.not(is_room);
                self.fault_if(is_no_room);
                self.stop(Stop::Room(room));
            }
            Statement::Leave => {
                let here = self.slot(Slot::HERE);
                let is_nowhere = self.terms.equals(here, Thing::NOTHING.value());
                self.fault_if(is_nowhere);
                self.stop(Stop::Leave);
            }
            Statement::End(ending) => self.stop(Stop::End(*ending)),
        }
    }

    fn goto_scene(&mut self, scene: SceneId, arguments: &[Expr]) {
        for (position, argument) in self.each_term(arguments).into_iter().enumerate() {
            self.set(Target::Variable(self.argument_of(scene, position)), argument);
        }
        self.stop(Stop::Scene(scene));
    }

    /// A check that the engine makes. The author did not write it, so it is left out as written.
    fn fault_if(&mut self, condition: TermId) {
        if !self.as_written {
            self.stop_if(condition, Stop::Fault);
        }
    }

    /// The variable that carries an argument from a `goto` to its scene.
    pub(super) fn argument_of(&self, scene: SceneId, position: usize) -> VariableId {
        let (_, slot) = self.pack.scenes[scene].variables[position];
        VariableId::new(self.pack.registers + slot.index())
    }

    fn assign(&mut self, target: &script::Target, operator: Option<Arithmetic>, value: &Expr) {
        let mut value = self.term(value);
        let (target, old) = match target {
            script::Target::Slot(slot) => (Target::Slot(*slot), self.slot(*slot)),
            script::Target::Register(register) => {
                let variable = self.variable(*register);
                let cell = self.terms.add(Term::Variable(variable));
                (Target::Variable(variable), self.current(cell))
            }
            script::Target::Property(property, thing) => {
                let (pack, thing) = (self.pack, self.term(thing));
                let has_it = self.fact(thing, |it| pack.property_slot(*property, it).is_some());
                let lacks_it = self.terms.not(has_it);
                if !self.as_written {
                    self.when(lacks_it, |lowering| {
                        lowering.evaluate(value);
                        lowering.stop(Stop::Fault);
                    });
                }
                (self.target(*property, thing), self.property(*property, thing))
            }
        };
        if let Some(operator) = operator {
            value = self.terms.arithmetic(operator, old, value);
        }
        self.set(target, value);
    }

    pub(super) fn target(&self, property: PropertyId, thing: TermId) -> Target {
        let slot = self.terms.thing(thing).and_then(|it| self.pack.property_slot(property, it));
        slot.map_or(Target::Property(property, thing), Target::Slot)
    }

    /// Where an item is, or one of its flags.
    pub(super) fn built_in(&self, flag: Option<Flag>) -> PropertyId {
        let is_wanted = |property: &Property| match property {
            Property::Place => flag.is_none(),
            Property::Flag(own) => flag == Some(*own),
            Property::On | Property::Visited | Property::Declared { .. } => false,
        };
        PropertyId::new(self.pack.properties.iter().position(is_wanted).unwrap_or_default())
    }

    pub(super) fn run(&mut self, id: ScriptId, arguments: &[Expr]) {
        let script = &self.pack.scripts[id];
        for (parameter, mut argument) in script.parameters.iter().zip(self.each_term(arguments)) {
            let is_fixed = matches!(
                self.terms[argument],
                Term::Constant(_) | Term::TypedNumber | Term::TypedText
            );
            if !is_fixed || self.as_written {
                let passed = VariableId(parameter.register.0);
                self.set(Target::Variable(passed), argument);
                argument = self.terms.add(Term::Variable(passed));
            }
            self.bind(parameter.register, argument);
        }
        let lowered = self.share(Shared::Script(id), |lowering| {
            for parameter in &script.parameters {
                let argument = lowering.register(parameter.register);
                let own = lowering.variable(parameter.register);
                lowering.set(Target::Variable(own), argument);
            }
            lowering.statements(&script.body);
            TermId::UNKNOWN
        });
        self.call(lowered);
    }

    /// Each row is an arm whose guard is its share of the draw. If no row has weight, it faults.
    pub(super) fn roll(&mut self, id: TableId) {
        let rows = &self.pack.tables[id].rows;
        let lowered = self.share(Shared::Table(id), |lowering| {
            let weights =
                rows.iter().map(|row| [lowering.applies(&row.rule), lowering.term(&row.weight.0)]);
            let weights: Vec<_> = weights.collect();
            let known = weights.iter().map(|&[applies, weight]| {
                lowering.terms.value(weight).filter(|_| applies == TermId::TRUE).map(|it| it.0)
            });
            let total = match known.collect::<Option<Vec<_>>>() {
                Some(all) => {
                    lowering.terms.constant(Value(all.into_iter().fold(0, i64::saturating_add)))
                }
                None => lowering.terms.opaque(Opaque::MayFault, weights.as_flattened()),
            };
            lowering.evaluate(total);
            let mut arms = lowering.arms();
            for (row, [applies, weight]) in rows.iter().zip(weights) {
                let has_weight = lowering.terms.compare(Comparison::Greater, weight, TermId::FALSE);
                let is_drawn = lowering.terms.add(Term::Chance([weight, total]));
                let guard = lowering.terms.all(&[applies, has_weight, is_drawn]);
                lowering.arm(&mut arms, guard, |lowering| lowering.fire(&row.rule));
            }
            lowering.arm(&mut arms, TermId::TRUE, |lowering| lowering.stop(Stop::Fault));
            lowering.close(arms);
            TermId::UNKNOWN
        });
        self.call(lowered);
    }

    fn equip(&mut self, item: &Expr) {
        let item = self.term(item);
        let (is_nothing, has) = (self.terms.equals(item, Thing::NOTHING.value()), self.has(item));
        let is_ready = self.terms.any(&[is_nothing, has]);
        let (is_elsewhere, player) =
            (self.terms.not(is_ready), self.terms.constant(Thing::PLAYER.value()));
        let item = self.hold(item);
        if !self.as_written {
            self.when(is_elsewhere, |lowering| lowering.move_by_script(item, player));
        }
        self.set(Target::Slot(Slot::EQUIPPED), item);
    }

    /// Puts a value in a variable, so that the effects which follow all see the same one.
    pub(super) fn hold(&mut self, term: TermId) -> TermId {
        if matches!(
            self.terms[term],
            Term::Constant(_) | Term::Variable(_) | Term::Slot(Slot::HERE)
        ) {
            return term;
        }
        let variable = self.new_variable();
        self.set(Target::Variable(variable), term);
        self.terms.add(Term::Variable(variable))
    }

    fn move_by_script(&mut self, item: TermId, place: TermId) {
        let (pack, item, place) = (self.pack, self.hold(item), self.hold(place));
        let is_no_item = match self.terms.thing(item) {
            Some(thing) => self.terms.constant((!pack.is_item(thing)).into()),
            None => self.terms.equals(item, Thing::NOTHING.value()),
        };
        let is_room = self.terms[place] == Term::Slot(Slot::HERE)
            || self.terms.thing(place).is_some_and(|place| !pack.is_item(place));
        let is_itself = if is_room {
            TermId::FALSE
        } else {
            self.terms.compare(Comparison::Equal, place, item)
        };
        let is_inside = self.is_within(place, item);
        let is_impossible = self.terms.any(&[is_no_item, is_itself, is_inside]);
        self.fault_if(is_impossible);
        self.relocate(item, place);
        self.check_seat(item);
    }

    /// Ends the `initial` of an item that is about to be moved, unless it is coming from nowhere.
    fn note_move(&mut self, item: TermId) {
        let (pack, known) = (self.pack, self.terms.thing(item));
        self.spend(pack.rarities.initials.len() / 16);
        let initials = pack.rarities.initials.iter();
        for &(own, initial) in initials.filter(|(own, _)| known.is_none_or(|it| it == *own)) {
            let is_nowhere = self.is_at(own, TermId::FALSE);
            let parts = [self.terms.equals(item, own.value()), self.terms.not(is_nowhere)];
            let is_moved = self.terms.all(&parts);
            self.when(is_moved, |lowering| lowering.set_slot(initial.moved, Value::TRUE));
        }
    }

    /// Moves an item. What leaves the player's hands is no longer worn or equipped.
    pub(super) fn relocate(&mut self, item: TermId, place: TermId) {
        let is_in_hand = if self.terms[place] == Term::Slot(Slot::HERE) || self.is_seat(place) {
            TermId::FALSE
        } else {
            self.terms.equals(place, Thing::PLAYER.value())
        };
        if !self.as_written {
            self.note_move(item);
        }
        self.set(self.target(self.built_in(None), item), place);
        let is_put_away = self.terms.not(is_in_hand);
        if self.as_written {
            return;
        }
        self.when(is_put_away, |lowering| {
            lowering.set(lowering.target(lowering.built_in(Some(Flag::Worn)), item), TermId::FALSE);
            let unequipping = lowering.share(Shared::Unequipping, |lowering| {
                let equipped = lowering.slot(Slot::EQUIPPED);
                let has = lowering.has(equipped);
                let is_gone = lowering.terms.not(has);
                lowering.when(is_gone, |it| it.set_slot(Slot::EQUIPPED, Thing::NOTHING.value()));
                TermId::UNKNOWN
            });
            lowering.call(unequipping);
        });
    }
}
