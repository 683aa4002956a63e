//! A message with its arguments, built as in `Message::Saved.words(name)`.

use crate::game::State;
use crate::pack::{Argument, Message};
use crate::value::{Number, Register, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sentence<'s> {
    pub(super) message: Message,
    pub(super) item: Option<Thing>,
    other: Option<Thing>,
    room: Option<Thing>,
    number: Option<usize>,
    pub(super) words: &'s str,
    pub(super) list: &'s str,
}

impl From<Message> for Sentence<'_> {
    fn from(message: Message) -> Self {
        Self { message, item: None, other: None, room: None, number: None, words: "", list: "" }
    }
}

impl<'s> Sentence<'s> {
    pub(super) fn other(self, other: Thing) -> Self {
        Self { other: Some(other), ..self }
    }

    pub(super) fn words(self, words: &'s str) -> Self {
        Self { words, ..self }
    }

    pub(super) fn list(self, list: &'s str) -> Self {
        Self { list, ..self }
    }

    /// Puts the arguments that a text can calculate with into the registers that it reads them from.
    pub(super) fn bind(&self, state: &mut State) {
        debug_assert!(self.gives_only_what_is_declared(), "{self:?} has an undeclared argument");
        let things = [
            (Register::ITEM, self.item),
            (Register::OTHER, self.other),
            (Register::ROOM, self.room),
        ];
        for (register, thing) in things {
            thing.inspect(|thing| state.bind(register, thing.value()));
        }
        if let Some(number) = self.number {
            state.bind(Register::NUMBER, Number::whole(number as i64).value());
        }
    }

    /// Otherwise an author would be warned against an argument that works.
    fn gives_only_what_is_declared(&self) -> bool {
        let given = [
            (Argument::Item, self.item.and_then(Thing::some).is_some()),
            (Argument::Other, self.other.and_then(Thing::some).is_some()),
            (Argument::Room, self.room.is_some()),
            (Argument::Number, self.number.is_some()),
            (Argument::Words, !self.words.is_empty()),
            (Argument::List, !self.list.is_empty()),
        ];
        given.iter().all(|(argument, given)| !given || self.message.takes(*argument))
    }
}

impl Message {
    pub(super) fn item(self, item: Thing) -> Sentence<'static> {
        Sentence { item: Some(item), ..self.into() }
    }

    pub(super) fn room(self, room: Thing) -> Sentence<'static> {
        Sentence { room: Some(room), ..self.into() }
    }

    pub(super) fn number(self, number: usize) -> Sentence<'static> {
        Sentence { number: Some(number), ..self.into() }
    }

    pub(crate) fn words(self, words: &str) -> Sentence<'_> {
        Sentence::from(self).words(words)
    }

    pub(super) fn list(self, list: &str) -> Sentence<'_> {
        Sentence::from(self).list(list)
    }
}
