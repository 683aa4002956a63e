//! Statements.

use std::rc::Rc;

use super::instances::Compiled;
use super::scope::{Binding, settled};
use super::unit::Unit;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::index::Class;
use crate::load::resolve::globals::Global;
use crate::load::resolve::lookup::Wanted;
use crate::script::syntax::{Expression, Form, Line, LineKind, Name};
use crate::script::{Block, Expr, Statement, Target};
use crate::value::{Base, Register, Span, TextId, Thing, Type, limits};

impl Unit<'_, '_> {
    pub(super) fn block(&mut self, lines: &[Line<'_>]) -> Block {
        let names = self.scope.locals.len();
        let block = self.lines(lines);
        self.scope.truncate(names);
        block
    }

    /// As a block, but its variables stay in force.
    pub(super) fn lines(&mut self, lines: &[Line<'_>]) -> Block {
        let (mut block, mut warned) = (Vec::<(Statement, Span)>::new(), false);
        for line in lines {
            let span = self.span(&line.at);
            if let Some((_, stop)) = block.last().filter(|(last, _)| !warned && last.stops()) {
                let help = "`goto`, `call`, `return`, `leave`, `end` and `fail` stop the script: move this before that, or remove it";
                let problem = Diagnostic::new(Code::NeverRuns, span, "this can never run", help);
                self.compiler.report.problems.push(problem.also(*stop, "the script stops here"));
                warned = true;
            }
            let statement = self.deeper(&line.at, |unit| unit.statement(line));
            block.extend(statement.flatten().map(|statement| (statement, span)));
        }
        block.into()
    }

    fn statement(&mut self, Line { kind, at }: &Line<'_>) -> Option<Statement> {
        let place = |thing: Thing| Expr::Constant(thing.value());
        Some(match kind {
            LineKind::Assign(target, operator, value) => {
                self.assign(target, *operator, value, at)?
            }
            LineKind::Let(name, value) => {
                let (value, of) = self.any(value);
                Statement::Assign(Target::Register(self.define(name, of)), None, value)
            }
            LineKind::If(arms) => self.branch(arms),
            LineKind::For(name, list, body) => {
                let names = self.scope.locals.len();
                let (member, list) = self.each(name, list);
                let body = self.loop_body(body);
                self.scope.truncate(names);
                Statement::For(member, list, body)
            }
            LineKind::While(condition, body) => {
                Statement::While(self.expect(condition, Type::CONDITION), self.loop_body(body))
            }
            LineKind::Break => self.break_loop(at)?,
            LineKind::Say(text) => Statement::Say(self.said(text)?),
            LineKind::Fail(text) => {
                if let Some(draw) = self.compiler.facts.drew {
                    let help = "a refused command puts the dice back, so trying again would fail again. Use `say` for bad luck";
                    let problem = Diagnostic::new(
                        Code::FailAfterChance,
                        self.span(at),
                        "this refuses the command after a draw",
                        help,
                    );
                    self.compiler.report.problems.push(problem.also(draw, "the draw"));
                }
                Statement::Fail(text.as_ref().and_then(|text| self.said(text)))
            }
            LineKind::Roll(name) => match self.named_routine(name, Wanted::Table)? {
                Compiled::Table(table) => Statement::Roll(table),
                _ => return None,
            },
            LineKind::Run(name, arguments) => {
                let Compiled::Script(script) = self.named_routine(name, Wanted::Script)? else {
                    return None;
                };
                let parameters = self.compiler.pack.scripts[script].parameters.clone();
                Statement::Run(script, self.arguments(name, arguments, &parameters, at)?)
            }
            LineKind::Try(verb, arguments) => self.try_verb(verb, arguments, at)?,
            LineKind::Move(item, to) => {
                self.move_item(item, |unit| unit.thing(to, Wanted::Place, Type::PLACE))
            }
            LineKind::Give(item) => self.move_item(item, |_| place(Thing::PLAYER)),
            LineKind::Remove(item) => self.move_item(item, |_| place(Thing::NOTHING)),
            LineKind::Equip(item) => {
                let typed = self.any(item);
                Statement::Equip(self.require(typed, Type::ITEM, item).0)
            }
            LineKind::Unequip => Statement::Equip(place(Thing::NOTHING)),
            LineKind::Goto(destination) => self.goto(destination)?,
            LineKind::Call(name, arguments) => self.call_scene(name, arguments, at)?,
            LineKind::Return => self.return_to_caller(at),
            LineKind::Again => self.again(at)?,
            LineKind::Leave => Statement::Leave,
            LineKind::End(name) => match self.compiler.names.endings.get(name.text) {
                Some(&ending) => {
                    self.note(name, &[Class::Ending]);
                    Statement::End(ending)
                }
                None => return self.missing(Wanted::Ending, name),
            },
        })
    }

    fn missing<T>(&mut self, wanted: Wanted, name: &Name<'_>) -> Option<T> {
        self.unknown(wanted, name);
        None
    }

    fn branch(&mut self, arms: &[(Option<Expression<'_>>, Vec<Line<'_>>)]) -> Statement {
        let (mut compiled, mut drew) = (Vec::new(), None);
        for (condition, lines) in arms {
            let condition = condition
                .as_ref()
                .map_or(Expr::TRUE, |condition| self.expect(condition, Type::CONDITION));
            // A draw in one arm is not made in the others, nor after an arm that stops.
            let before = self.compiler.facts.drew;
            let block = self.block(lines);
            let after = std::mem::replace(&mut self.compiler.facts.drew, before);
            drew = drew.or(after.filter(|_| !block.iter().any(|(statement, _)| statement.stops())));
            compiled.push((condition, block));
        }
        self.compiler.facts.drew = self.compiler.facts.drew.or(drew);
        Statement::If(compiled.into())
    }

    pub(super) fn define(&mut self, name: &Name<'_>, of: Type) -> Register {
        self.compiler.names.globals.check_variable(
            name.text,
            self.source_map.span(&name.at),
            None,
            self.compiler.report,
        );
        if self
            .scope
            .locals
            .iter()
            .filter(|local| matches!(local.binding, Binding::Variable(_)))
            .count()
            >= limits::VARIABLES
        {
            let message = format!("there are more than {} variables here", limits::VARIABLES);
            let help = "use a variable again, or split the script into several under `[scripts]`";
            self.compiler.report.problems.give_up(Diagnostic::new(
                Code::Limit,
                self.span(&name.at),
                message,
                help,
            ));
        }
        let register = self.compiler.register();
        self.compiler.report.notes.variable(self.source_map.span(&name.at), register, of);
        self.scope.add(name.text, Binding::Variable(register), of);
        register
    }

    /// Defines a loop's member, for a list, a kind, an item's copies, or what is in a place.
    pub(super) fn each(&mut self, name: &Name<'_>, syntax: &Expression<'_>) -> (Register, Expr) {
        let (list, of) = match self.named_list(syntax).unwrap_or_else(|| self.any(syntax)) {
            (place, of) if !of.list && of.base.is_thing() => {
                (Expr::Contents(Box::new(place)), Type::ITEM)
            }
            typed => self.require(typed, Type::list_of(Base::Any), syntax),
        };
        (self.define(name, of.member()), list)
    }

    pub(super) fn named_routine(&mut self, name: &Name<'_>, wanted: Wanted) -> Option<Compiled> {
        let names = &self.compiler.names;
        let all = match wanted {
            Wanted::Table => &names.routines.tables,
            Wanted::Script => &names.routines.scripts,
            _ => &names.routines.texts,
        };
        let Some(&routine) = all.get(name.text) else { return self.missing(wanted, name) };
        self.note(name, wanted.classes());
        // A text sees this script's variables, so their types must be final by now.
        if wanted == Wanted::Text
            && self.scope.locals.iter().any(|local| local.of != settled(local.of))
        {
            for local in Rc::make_mut(&mut self.scope.locals) {
                local.of = settled(local.of);
            }
        }
        self.compiler.routine(routine, &self.scope, self.source_map.span(&name.at))
    }

    fn said(&mut self, syntax: &Expression<'_>) -> Option<TextId> {
        match &syntax.form {
            Form::Name(name)
                if self.compiler.names.routines.texts.contains_key(name.text)
                    || !self.is_value(name.text) =>
            {
                let (names, speller) = (&self.compiler.names, &self.compiler.report.speller);
                let near_value = !names.routines.texts.contains_key(name.text)
                    && speller.closest(name.text, names.routines.texts.keys().copied()).is_none()
                    && speller.closest(name.text, names.globals.all.keys().copied()).is_some();
                if near_value { self.missing(Wanted::Name, name) } else { self.named_text(name) }
            }
            Form::String(segments) => {
                Some(self.inline_text(&syntax.at, true, |unit| unit.prose(segments)))
            }
            _ => Some(self.inline_text(&syntax.at, true, |unit| vec![unit.hole(syntax)])),
        }
    }

    fn goto(&mut self, syntax: &Expression<'_>) -> Option<Statement> {
        let (name, arguments) = match &syntax.form {
            Form::Name(name) => (name.clone(), &[][..]),
            // Gamebooks number their passages.
            Form::Number(digits) => (Name { text: digits, at: syntax.at.clone() }, &[][..]),
            Form::Call(name, arguments) if self.compiler.names.scenes.contains_key(name.text) => {
                (name.clone(), &arguments[..])
            }
            Form::Call(name, _)
                if !self.is_value(name.text) && !["draw", "first", "last"].contains(&name.text) =>
            {
                return self.missing(Wanted::Scene, name);
            }
            _ => return Some(Statement::GotoRoom(self.room(syntax))),
        };
        let holds_room = self.scope.find(name.text).is_some_and(|local| local.of == Type::ROOM)
            && arguments.is_empty();
        match (
            self.compiler.names.scenes.get(name.text),
            self.compiler.names.globals.get(name.text),
        ) {
            (Some(&id), _) if !holds_room => {
                self.note(&name, &[Class::Scene]);
                Some(Statement::GotoScene(
                    id,
                    self.scene_arguments(id, &name, arguments, &syntax.at)?,
                ))
            }
            (_, Some(Global::Thing(room))) if self.compiler.pack.is_room(room) => {
                self.note(&name, &[Class::Room]);
                Some(Statement::GotoRoom(Expr::Constant(room.value())))
            }
            _ if self.is_value(name.text) => Some(Statement::GotoRoom(self.room(syntax))),
            _ => self.missing(Wanted::Destination, &name),
        }
    }
}
