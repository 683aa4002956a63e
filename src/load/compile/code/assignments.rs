//! `=` and its relatives, and what they can change.

use std::rc::Rc;

use super::scope::{Binding, settled};
use super::unit::Unit;
use crate::diagnostic::Code;
use crate::load::index::Among;
use crate::load::resolve::globals::Global;
use crate::pack::Property;
use crate::script::syntax::{At, Expression, Form};
use crate::script::{Arithmetic, Expr, ListFunction, Statement, Target};
use crate::value::{Base, Slot, Type};

impl Unit<'_, '_> {
    pub(super) fn assign(
        &mut self,
        written: &Expression<'_>,
        operator: Option<Arithmetic>,
        value: &Expression<'_>,
        at: &At,
    ) -> Option<Statement> {
        if let Form::Index(parts) = &written.form {
            return self.assign_member(parts, operator, value, at);
        }
        if let Some(statement) = self.first_assignment(written, operator, value, at) {
            return Some(statement);
        }
        let (current, of) = self.any(written);
        let Some(target) = self.target(written, &current, of) else {
            self.any(value);
            return None;
        };
        // A variable's kind of item is inferred from its first value, so it may take any item.
        let inferred = matches!(target, Target::Register(_))
            || matches!(&written.form, Form::Name(name) if self.scope.find(name.text).is_some());
        let wanted = if inferred && matches!(of.base, Base::Item(_)) {
            Type { base: Base::Item(None), ..of }
        } else {
            of
        };
        match operator {
            None => Some(Statement::Assign(target, None, self.expect(value, wanted))),
            Some(operator @ (Arithmetic::Add | Arithmetic::Subtract)) if of.list => {
                let changed =
                    self.change_list(operator == Arithmetic::Add, (current, wanted), value, at);
                Some(Statement::Assign(target, None, self.require(changed, wanted, value).0))
            }
            Some(_) => {
                self.require((current, of), Type::NUMBER, written);
                Some(Statement::Assign(
                    target,
                    operator,
                    self.expect(value, if of == Type::NUMBER { of } else { Type::ANY }),
                ))
            }
        }
    }

    /// A `let` that began as `[]` or `nothing`, and has not been read, takes its type from here.
    fn first_assignment(
        &mut self,
        written: &Expression<'_>,
        operator: Option<Arithmetic>,
        value: &Expression<'_>,
        at: &At,
    ) -> Option<Statement> {
        let Form::Name(name) = &written.form else { return None };
        let position = self.scope.locals.iter().rposition(|local| &*local.name == name.text)?;
        let (Binding::Variable(register), open) =
            (self.scope.locals[position].binding, self.scope.locals[position].of)
        else {
            return None;
        };
        if open == settled(open)
            || operator.is_some_and(|operator| operator != Arithmetic::Add || !open.list)
        {
            return None;
        }
        self.note_among(name, Among::Register(register));
        let typed = match operator {
            Some(_) => self.change_list(true, (Expr::Register(register), open), value, at),
            None => self.any(value),
        };
        // The value may itself have read the variable, and so settled it.
        let now = self.scope.locals[position].of;
        let joined = now.join(typed.1).filter(|_| now == open).unwrap_or(now);
        Rc::make_mut(&mut self.scope.locals)[position].of = joined;
        Some(Statement::Assign(
            Target::Register(register),
            None,
            self.require(typed, joined, value).0,
        ))
    }

    fn assign_member(
        &mut self,
        [written, position]: &[Expression<'_>; 2],
        operator: Option<Arithmetic>,
        value: &Expression<'_>,
        at: &At,
    ) -> Option<Statement> {
        let (list, of) = self.list_of_any(written);
        let target = self.target(written, &list, of)?;
        let (position, place) = (self.expect(position, Type::NUMBER), self.compiler.register());
        let mut member = self.typed(value, of.member());
        if let Some(operator) = operator {
            let old =
                self.on_list(ListFunction::Index, vec![list.clone(), Expr::Register(place)], at);
            let old = self.require((old, of.member()), Type::NUMBER, written);
            member = self.arithmetic(operator, old, member, at);
        }
        // The position goes through a register, so that a draw in it is made only once.
        let replaced =
            self.on_list(ListFunction::Replace, vec![list, Expr::Register(place), member.0], at);
        let steps = [
            Statement::Assign(Target::Register(place), None, position),
            Statement::Assign(target, None, replaced),
        ];
        Some(Statement::If(Box::new([(
            Expr::TRUE,
            steps.map(|step| (step, self.span(at))).into(),
        )])))
    }

    /// What assigning to an expression would change.
    fn target(&mut self, written: &Expression<'_>, current: &Expr, of: Type) -> Option<Target> {
        let pack = &self.compiler.pack;
        let name = if let Form::Name(name) = &written.form { name.text } else { "" };
        let binding = self.scope.find(name).map(|local| local.binding);
        let moves = "write `move` and the item, then `to` and the place";
        let help = match current {
            _ if of == Type::ANY => return None,
            _ if binding.is_none()
                && matches!(self.compiler.names.globals.get(name), Some(Global::Formula(_))) =>
            {
                "a formula is worked out, not stored. For a value that changes, put it under `[stats]`"
            }
            Expr::Slot(Slot::HERE) => "write `goto` and a room",
            Expr::Slot(Slot::EQUIPPED) => "write `equip` and an item, or `unequip`",
            Expr::Slot(slot) if pack.seat.is_some_and(|it| it.within == *slot) => {
                "write `try enter(…)` with an item, or `try exit`"
            }
            Expr::Slot(Slot::TURNS) => {
                "the engine counts turns: keep a count of your own in a stat"
            }
            Expr::Slot(slot) if pack.layout.placed_by(*slot).is_some() => moves,
            Expr::Slot(slot)
                if matches!(pack.slots[*slot].meaning, crate::pack::Meaning::Visited(_)) =>
            {
                "keep a mark of your own in a stat"
            }
            Expr::Slot(slot) => return Some(Target::Slot(*slot)),
            Expr::Register(register) if matches!(binding, Some(Binding::Variable(_))) => {
                return Some(Target::Register(*register));
            }
            Expr::Property(property, thing) => match pack.properties[*property] {
                Property::Place => moves,
                Property::Visited => "keep a mark of your own in a stat",
                _ => return Some(Target::Property(*property, (**thing).clone())),
            },
            _ => {
                "a script can change stats, variables, properties, and an item's `light`, `on`, `open`, `locked` and `worn`"
            }
        };
        let shown = pack.sources.text(self.span(&written.at)).chars().take(60).collect::<String>();
        self.error(
            Code::CannotChange,
            &written.at,
            format!("`{shown}` cannot be changed with `=`"),
            help,
        );
        None
    }
}
