//! The `try` statement: its verb, and which of the verb's blanks its values fill.

use super::unit::Unit;
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::resolve::globals::Global;
use crate::pack::{Standard, Verb};
use crate::script::syntax::{At, Expression, Form, Name};
use crate::script::{Expr, Statement};
use crate::value::Type;
use crate::words::{Blank, Blanks};

/// The blanks in the order in which `try` takes values for them.
const BLANKS: [Blank; 5] = [Blank::Item, Blank::Other, Blank::Room, Blank::Number, Blank::Topic];

impl Unit<'_, '_> {
    pub(super) fn try_verb(
        &mut self,
        name: &Name<'_>,
        given: &[Expression<'_>],
        at: &At,
    ) -> Option<Statement> {
        self.note(name, &[Class::Verb]);
        let Some(&id) = self.compiler.names.verbs.get(name.text) else {
            let span = self.span(&name.at);
            self.compiler.lookup().unknown_verb(name.text, span);
            return None;
        };
        if let Some((why, help)) = cannot_be_tried(&self.compiler.pack.verbs[id]) {
            self.error(Code::UnknownVerb, &name.at, format!("`{}` {why}", name.text), help);
            return None;
        }
        self.compiler.pack.has_try = true;
        if id == Standard::Go.id() {
            return self.try_go(given, at);
        }
        let verb = &mut self.compiler.pack.verbs[id];
        verb.named = true;
        let (forms, swaps_things): (Vec<_>, _) = (verb.typed_forms().collect(), verb.swaps_things);
        let mut fitting = forms.iter().copied().filter(|form| form.count() as usize == given.len());
        let Some(first) = fitting.clone().next() else {
            // A verb without words has been reported already.
            if !forms.is_empty() {
                let usages: Vec<_> = forms.iter().map(|&form| usage(name.text, form)).collect();
                let values = if given.len() == 1 { "value" } else { "values" };
                let message =
                    format!("`{}` cannot be tried with {} {values}", name.text, given.len());
                self.error(
                    Code::WrongArguments,
                    at,
                    message,
                    format!("write {}", usages.join(" or ")),
                );
            }
            return None;
        };
        let is_likely = |form: &Blanks| {
            blanks_of(*form).zip(given).all(|(blank, value)| self.may_fill(blank, value))
        };
        let form = fitting.find(is_likely).unwrap_or(first);
        let mut values = [const { None }; BLANKS.len()];
        for (blank, value) in blanks_of(form).zip(given) {
            let position = BLANKS.iter().position(|&own| own == blank)?;
            values[position] = Some(match blank {
                Blank::Item | Blank::Other | Blank::Direction => self.expect_item(value),
                Blank::Room => self.room(value),
                Blank::Number => self.expect(value, Type::NUMBER),
                Blank::Topic => self.expect(value, Type::TEXT),
            });
        }
        if swaps_things && form.has(Blank::Other) {
            values.swap(0, 1);
        }
        Some(Statement::Try(id, Box::new(values)))
    }

    /// As [`Self::item`], but a place that may be a room will not do.
    fn expect_item(&mut self, value: &Expression<'_>) -> Expr {
        match &value.form {
            Form::Name(name) if !self.is_value(name.text) => self.item(value),
            _ => self.expect(value, Type::ITEM),
        }
    }

    /// Tells apart two forms of a verb that have as many blanks, such as `dial {item}` and
    /// `dial {number}`. It compiles nothing, and allows whatever it cannot judge at a glance.
    fn may_fill(&self, blank: Blank, value: &Expression<'_>) -> bool {
        let (names, pack) = (self.compiler.names, &*self.compiler.pack);
        let of = match &value.form {
            Form::Number(_) | Form::Arithmetic(..) | Form::Negate(_) => Type::NUMBER,
            Form::String(_) => Type::TEXT,
            Form::Name(name) => match (self.scope.find(name.text), names.globals.get(name.text)) {
                (Some(local), _) => local.of,
                (None, Some(Global::Thing(thing))) if pack.is_room(thing) => Type::ROOM,
                (None, Some(Global::Thing(_))) => Type::ITEM,
                (None, Some(Global::Stat(slot))) => pack.slots[slot].of,
                _ if name.text == "here" => Type::ROOM,
                _ => return true,
            },
            _ => return true,
        };
        of.fits(match blank {
            Blank::Item | Blank::Other | Blank::Direction => Type::ITEM,
            Blank::Room => Type::ROOM,
            Blank::Number => Type::NUMBER,
            Blank::Topic => Type::TEXT,
        })
    }

    fn try_go(&mut self, given: &[Expression<'_>], at: &At) -> Option<Statement> {
        let name = match given {
            [Expression { form: Form::Name(name), .. }] => Some(name),
            _ => None,
        };
        if let Some(direction) = name.and_then(|name| self.compiler.direction(name.text)) {
            return Some(Statement::TryGo(direction));
        }
        if let Some(name) = name.filter(|name| !self.is_value(name.text)) {
            let span = self.span(&name.at);
            self.compiler.unknown_direction(Code::UnknownName, name.text, span);
        } else {
            let help = "write, for instance, `try go(north)`. To put the player in a room, write `goto` and the room";
            self.error(Code::WrongArguments, at, "`try go` needs the name of an exit", help);
        }
        None
    }
}

fn cannot_be_tried(verb: &Verb) -> Option<(&'static str, &'static str)> {
    if verb.off {
        Some(("is off in this game, so it cannot be tried", "remove this, or the verb's `off`"))
    } else if verb.is_meta() {
        Some(("is no action in the game, so it cannot be tried", "only the player can type it"))
    } else {
        None
    }
}

fn blanks_of(form: Blanks) -> impl Iterator<Item = Blank> {
    BLANKS.into_iter().filter(move |&blank| form.has(blank))
}

fn usage(verb: &str, form: Blanks) -> String {
    let names: Vec<_> = blanks_of(form).map(Blank::name).collect();
    if names.is_empty() {
        format!("`try {verb}`")
    } else {
        format!("`try {verb}({})`", names.join(", "))
    }
}
