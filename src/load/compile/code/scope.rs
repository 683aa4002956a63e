use std::rc::Rc;

use crate::pack::{Argument, Message, Pack, Standard, Verb};
use crate::script::TextArgument;
use crate::value::{Base, Register, Slot, Thing, Type};
use crate::words::Blank;

/// What a local name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// A scene's parameter or local.
    Slot(Slot),
    /// A `let`, a loop's member, or a routine's parameter.
    Variable(Register),
    /// Something that the engine supplies, which a script cannot change.
    Given(Register),
    /// The item that a description belongs to.
    Thing(Thing),
    /// A message's `{words}` or `{list}`.
    Argument(TextArgument),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Local {
    pub(crate) name: Rc<str>,
    pub(crate) binding: Binding,
    pub(crate) of: Type,
    /// How many routines were being compiled when it was defined.
    pub(crate) level: usize,
    /// Set on an argument of a message that is not given it.
    pub(super) lacked_by: Option<Message>,
}

/// The local names in force, and whether chance is allowed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub(super) locals: Rc<Vec<Local>>,
    pub(super) level: usize,
    pub(super) chance: bool,
    /// Whether there is a loop for `break` to leave.
    pub(super) in_loop: bool,
}

impl Scope {
    pub(crate) fn with(mut self, name: &str, binding: Binding, of: Type) -> Self {
        self.add(name, binding, of);
        self
    }

    pub(super) fn add(&mut self, name: &str, binding: Binding, of: Type) {
        let local = Local { name: name.into(), binding, of, level: self.level, lacked_by: None };
        Rc::make_mut(&mut self.locals).push(local);
    }

    pub(super) fn truncate(&mut self, length: usize) {
        if length < self.locals.len() {
            Rc::make_mut(&mut self.locals).truncate(length);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.locals.len()
    }

    pub(crate) fn with_chance(self) -> Self {
        Self { chance: true, ..self }
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|local| &*local.name == name)
    }

    /// What a routine sees from here. A `let` ends with its script, but a text is part of the
    /// script that says it.
    pub(crate) fn for_routine(&self, is_text: bool, level: usize) -> Self {
        let seen = |local: &&Local| match local.binding {
            Binding::Variable(_) => is_text,
            Binding::Argument(_) => false,
            _ => true,
        };
        let settle = |local: &Local| Local { of: settled(local.of), ..local.clone() };
        Self {
            locals: Rc::new(self.locals.iter().filter(seen).map(settle).collect()),
            level,
            chance: false,
            in_loop: false,
        }
    }

    /// For an item's description, in which `item` is the item itself.
    pub(crate) fn about(pack: &Pack, item: Thing) -> Self {
        Self::default().with(
            "item",
            Binding::Thing(item),
            Type::one(Base::Item(Some(pack.things[item].kind))),
        )
    }

    /// For a message. Every argument is in scope, so that using one that the message lacks is only
    /// a warning.
    pub(crate) fn of_message(message: Message) -> Self {
        let all = [
            (Argument::Item, Binding::Given(Register::ITEM), Type::ITEM),
            (Argument::Other, Binding::Given(Register::OTHER), Type::ITEM),
            (Argument::Room, Binding::Given(Register::ROOM), Type::ROOM),
            (Argument::Number, Binding::Given(Register::NUMBER), Type::NUMBER),
            (Argument::Words, Binding::Argument(TextArgument::Words), Type::TEXT),
            (Argument::List, Binding::Argument(TextArgument::List), Type::TEXT),
        ];
        let local = |(argument, binding, of): (Argument, Binding, Type)| {
            // A value in such a message is an error, which needs no warning beside it.
            let is_error = message.is_part_of_values() && matches!(binding, Binding::Given(_));
            let lacks = !is_error && !message.takes(argument);
            Local {
                name: argument.name().into(),
                binding,
                of,
                level: 0,
                lacked_by: lacks.then_some(message),
            }
        };
        Self { locals: Rc::new(all.map(local).into()), ..Self::default() }
    }

    /// For a verb's rules, or with `None` for those of any verb.
    pub(crate) fn of_verb(verb: Option<&Verb>) -> Self {
        let mut scope = Self::default();
        let swaps = verb.is_some_and(|verb| verb.swaps_things);
        let [item, other] = if swaps { ["other", "item"] } else { ["item", "other"] };
        scope.add(item, Binding::Given(Register::ITEM), Type::ITEM);
        scope.add(other, Binding::Given(Register::OTHER), Type::ITEM);
        let blanks = [
            (Blank::Room, "room", Register::ROOM, Type::ROOM),
            (Blank::Number, "number", Register::NUMBER, Type::NUMBER),
            (Blank::Topic, "topic", Register::TOPIC, Type::TEXT),
        ];
        for (blank, name, register, of) in blanks {
            if verb.is_some_and(|verb| {
                verb.takes(blank) || blank == Blank::Room && verb.is(Standard::Go)
            }) {
                scope.add(name, Binding::Given(register), of);
            }
        }
        scope
    }
}

/// The type of a variable whose first value says too little: `nothing`, or `[]`.
pub(crate) fn settled(of: Type) -> Type {
    match of.base {
        Base::Nothing => Type { base: Base::Item(None), ..of },
        Base::Any if of.list => Type::list_of(Base::Number),
        _ => of,
    }
}
