//! Where each name is defined and used, for an editor. The passes take notes as they resolve
//! names, but only when [`inspect`](super::inspect) asks for them.

#![cfg_attr(not(feature = "page"), allow(dead_code))]

use std::rc::Rc;

use crate::value::{Register, SceneId, Slot, Span, Type};

/// What a definition defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Class {
    Stat,
    Formula,
    Item,
    Room,
    Kind,
    Property,
    Scene,
    Choice,
    Table,
    Row,
    Script,
    Text,
    Ending,
    Verb,
    /// An entry of `[each_turn]`.
    Rule,
    /// A `let`, a loop's member, a parameter or a local.
    Variable,
}

/// Where a name was looked for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Among {
    /// In the first of these classes that has it.
    Classes(&'static [Class]),
    Choices(SceneId),
    Slot(Slot),
    Register(Register),
    /// It is a value that the engine supplies, such as a rule's `item`.
    Given(Type),
}

/// What the passes have noted. Code that is compiled for several users is noted for each.
#[derive(Default)]
pub(crate) struct Notes {
    pub(super) is_on: bool,
    pub(super) uses: Vec<(Span, Among)>,
    pub(super) variables: Vec<(Span, Register, Type)>,
    pub(super) strings: Vec<CodeString>,
}

impl Notes {
    pub(crate) fn name(&mut self, at: Span, classes: &'static [Class]) {
        self.name_among(at, Among::Classes(classes));
    }

    pub(crate) fn name_among(&mut self, at: Span, among: Among) {
        if self.is_on {
            self.uses.push((at, among));
        }
    }

    pub(crate) fn variable(&mut self, at: Span, register: Register, of: Type) {
        if self.is_on {
            self.variables.push((at, register, of));
        }
    }

    pub(crate) fn string<'l>(
        &mut self,
        at: Span,
        is_text: bool,
        locals: impl Iterator<Item = (&'l Rc<str>, Type)>,
    ) {
        if self.is_on {
            let locals = locals.map(|(name, of)| (name.to_string(), of)).collect();
            self.strings.push(CodeString { at, is_text, locals });
        }
    }
}

/// A TOML string that was compiled.
#[derive(Debug)]
pub(crate) struct CodeString {
    /// With its quotes.
    pub(crate) at: Span,
    pub(crate) is_text: bool,
    /// The names in force where it starts, besides the pack's own.
    pub(crate) locals: Vec<(String, Type)>,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) class: Class,
    pub(crate) name: String,
    /// Its id, without quotes. That of a standard verb is in the standard words.
    pub(crate) at: Span,
    /// The id of the scene, table or kind that it is a part of.
    pub(crate) owner: Option<String>,
    /// What a stat, property, variable, item or room is as a value.
    pub(crate) of: Option<Type>,
}

/// A name in the source: a use, or a definition itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    /// Without quotes.
    pub(crate) at: Span,
    pub(crate) among: Among,
    /// By position in the definitions. `None` for a name that is unknown or built in.
    pub(crate) definition: Option<usize>,
}

/// Each list is in reading order.
#[derive(Debug, Default)]
pub(crate) struct Index {
    pub(crate) definitions: Vec<Definition>,
    /// A name that has several meanings is here once for each. A script that two scenes run can
    /// name a local of both, and kinds can share a property.
    pub(crate) mentions: Vec<Mention>,
    pub(crate) strings: Vec<CodeString>,
}
