//! What a name stands for: a variable, a stat, a thing, a kind or a formula.

use std::rc::Rc;

use super::expressions::constant;
use super::instances::Compiled;
use super::scope::{Binding, settled};
use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::load::index::{Among, Class};
use crate::load::resolve::globals::Global;
use crate::load::resolve::lookup::Wanted;
use crate::pack::Parameter;
use crate::script::Expr;
use crate::script::syntax::{At, Expression, Form, Name};
use crate::value::{Base, KindId, Slot, Thing, Type};

impl Unit<'_, '_> {
    /// What a name means where a list is wanted: all of an item's copies, or a kind's members.
    pub(super) fn named_list(&mut self, syntax: &Expression<'_>) -> Option<Typed> {
        let Form::Name(name) = &syntax.form else { return None };
        if self.scope.find(name.text).is_some() {
            return None;
        }
        let copies = self.copies_called(name);
        copies.map(|first| self.all_copies(first)).or_else(|| self.kind_list(name))
    }

    fn kind_list(&mut self, name: &Name<'_>) -> Option<Typed> {
        if name.text == "carried" {
            return Some((
                Expr::Contents(Box::new(Expr::Constant(Thing::PLAYER.value()))),
                Type::list_of(Base::Item(None)),
            ));
        }
        let kind = *self.compiler.names.kinds.ids.get(name.text)?;
        self.note(name, &[Class::Kind]);
        let pack = &mut *self.compiler.pack;
        let list = *self.compiler.interned.kind_lists.entry(kind).or_insert_with(|| {
            let members = &pack.kinds[kind].members;
            for &member in members {
                pack.things[member].named = true;
            }
            pack.heap.add_list(&members.iter().map(|thing| thing.value()).collect::<Vec<_>>())
        });
        let base = match kind {
            KindId::ITEMS => Base::Item(None),
            KindId::ROOMS => Base::Room,
            kind => Base::Item(Some(kind)),
        };
        self.note_order(list);
        Some(constant(list, Type::list_of(base)))
    }

    pub(super) fn is_value(&self, name: &str) -> bool {
        self.scope.find(name).is_some()
            || self.compiler.names.globals.get(name).is_some()
            || ["here", "equipped", "within"].contains(&name)
    }

    /// A local name. Reading a `let` that began as `[]` or `nothing` settles its type.
    pub(super) fn local(&mut self, name: &Name<'_>) -> Option<(Binding, Type)> {
        let position = self.scope.locals.iter().rposition(|local| &*local.name == name.text)?;
        let of = settled(self.scope.locals[position].of);
        if of != self.scope.locals[position].of {
            Rc::make_mut(&mut self.scope.locals)[position].of = of;
        }
        let among = match self.scope.locals[position].binding {
            Binding::Slot(slot) => Among::Slot(slot),
            Binding::Variable(register) => Among::Register(register),
            Binding::Given(_) | Binding::Thing(_) | Binding::Argument(_) => Among::Given(of),
        };
        self.note_among(name, among);
        self.compiler.instances.borrow(&self.scope.locals[position]);
        let local = &self.scope.locals[position];
        // Calculating with `words` or `list` is an error whichever message does it.
        if local.lacked_by.is_some() && !matches!(local.binding, Binding::Argument(_)) {
            self.compiler.check_argument_is_given(local, self.source_map.span(&name.at));
        }
        Some((local.binding, of))
    }

    pub(super) fn name(&mut self, name: &Name<'_>) -> Typed {
        match self.local(name) {
            Some((Binding::Slot(slot), of)) => return (Expr::Slot(slot), of),
            Some((Binding::Variable(register) | Binding::Given(register), of)) => {
                return (Expr::Register(register), of);
            }
            Some((Binding::Thing(thing), of)) => return constant(thing.value(), of),
            Some((Binding::Argument(_), _)) => {
                return self.error(
                    Code::WrongType,
                    &name.at,
                    format!("`{}` can only be shown", name.text),
                    format!("write `{{{}}}` on its own", name.text),
                );
            }
            None => {}
        }
        if self.compiler.names.globals.doubled.contains(name.text) {
            return INVALID;
        }
        if let Some(first) = self.copies_called(name) {
            return self.nearest_copy(first);
        }
        let global = self.compiler.names.globals.get(name.text);
        if global.is_some() {
            self.note(name, Wanted::Name.classes());
        }
        if let Some(Global::Thing(thing)) = global {
            self.compiler.mention(thing);
        }
        let pack = &self.compiler.pack;
        match (name.text, global) {
            (_, Some(Global::Stat(slot))) => {
                self.compiler.uses.stats.insert(slot);
                (Expr::Slot(slot), pack.slots[slot].of)
            }
            (_, Some(Global::Formula(formula))) => self.formula(formula, name, &[], &name.at),
            (_, Some(Global::Thing(room))) if pack.is_room(room) => {
                constant(room.value(), Type::ROOM)
            }
            (_, Some(Global::Thing(item))) => {
                constant(item.value(), Type::one(Base::Item(Some(pack.things[item].kind))))
            }
            ("here", _) => (Expr::Slot(Slot::HERE), Type::ROOM),
            ("equipped", _) => (Expr::Slot(Slot::EQUIPPED), Type::ITEM),
            ("turns", _) => (Expr::Slot(Slot::TURNS), Type::NUMBER),
            ("nothing", _) => constant(Thing::NOTHING.value(), Type::one(Base::Nothing)),
            ("player", _) => constant(Thing::PLAYER.value(), Type::PLACE),
            _ => {
                let known = self.kind_list(name).or_else(|| self.within(name));
                known.unwrap_or_else(|| self.unknown(Wanted::Name, name))
            }
        }
    }

    /// `within` is no reserved word: it means the seat only where the pack has no other use for it.
    fn within(&mut self, name: &Name<'_>) -> Option<Typed> {
        (name.text == "within").then(|| match self.compiler.pack.seat {
            Some(slots) => (Expr::Slot(slots.within), Type::ITEM),
            None => self.error(
                Code::UnknownName,
                &name.at,
                "`within` is what the player is in or on, but nothing here can be entered",
                "give an item `enterable = true` or `vehicle = true`",
            ),
        })
    }

    pub(super) fn unknown(&mut self, wanted: Wanted, name: &Name<'_>) -> Typed {
        let locals: Vec<_> = self
            .scope
            .locals
            .iter()
            .map(|local| &*local.name)
            .filter(|_| wanted == Wanted::Name)
            .collect();
        self.compiler.lookup().unknown(wanted, name.text, self.source_map.span(&name.at), &locals);
        INVALID
    }

    pub(super) fn formula(
        &mut self,
        routine: usize,
        name: &Name<'_>,
        arguments: &[Expression<'_>],
        at: &At,
    ) -> Typed {
        let span = self.span(at);
        self.note(name, &[Class::Formula]);
        let Some(Compiled::Formula(id)) = self.compiler.routine(routine, &self.scope, span) else {
            return INVALID;
        };
        let parameters = self.compiler.pack.formulas[id].parameters.clone();
        let Some(arguments) = self.arguments(name, arguments, &parameters, at) else {
            return INVALID;
        };
        let formula = &self.compiler.pack.formulas[id];
        match formula.value {
            Expr::Constant(value) if arguments.is_empty() => {
                // A formula is compiled once, but each use of its list may depend on the order.
                let of = formula.of;
                if of.list && of.base.is_thing() {
                    self.note_order(value);
                }
                constant(value, of)
            }
            _ => (Expr::Formula(id, arguments, span), formula.of),
        }
    }

    pub(super) fn arguments(
        &mut self,
        name: &Name<'_>,
        given: &[Expression<'_>],
        parameters: &[Parameter],
        at: &At,
    ) -> Option<Box<[Expr]>> {
        if given.len() != parameters.len() {
            let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.name).collect();
            let usage = if names.is_empty() {
                name.text.into()
            } else {
                format!("{}({})", name.text, names.join(", "))
            };
            self.wrong_count(name, given.len(), &usage, at);
            return None;
        }
        Some(
            given
                .iter()
                .zip(parameters)
                .map(|(value, parameter)| self.expect(value, parameter.of))
                .collect(),
        )
    }

    pub(super) fn wrong_count(
        &mut self,
        name: &Name<'_>,
        given: usize,
        usage: &str,
        at: &At,
    ) -> Typed {
        let given = match given {
            0 => "no values".into(),
            1 => "one value".into(),
            many => format!("{many} values"),
        };
        self.error(
            Code::WrongArguments,
            at,
            format!("`{}` cannot be used with {given}", name.text),
            format!("write `{usage}`"),
        )
    }
}
