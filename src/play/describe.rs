//! Describes rooms, things, the inventory and the stats.

use std::fmt::Write as _;

use super::gauge::percent_full;
use super::narrate::{Gap, LIST_BYTES, Narrator, Things, Told};
use crate::game::{Fault, Reader};
use crate::pack::{Flag, Message, Outcome};
use crate::script::Article;
use crate::value::{Thing, Type};
use crate::words::markup::GAUGE;

impl Narrator<'_> {
    fn name(reader: &mut Reader<'_>, item: Thing) -> Result<String, Fault> {
        let mut name = String::new();
        reader.write_value(item.value(), Type::ITEM, Article::Indefinite, &mut name)?;
        Ok(name)
    }

    /// Names what is not scenery, in a message. Says whether there was anything.
    fn mention(
        &mut self,
        reader: &mut Reader<'_>,
        message: Message,
        holder: Thing,
        items: &[Thing],
    ) -> Result<bool, Fault> {
        let pack = reader.pack;
        let mut listed = items.iter().filter(|&&item| !pack.item(item).scenery).peekable();
        let mut list = String::new();
        while let Some(item) = listed.next() {
            if list.is_empty() {
                list.reserve(LIST_BYTES);
            } else {
                let separator =
                    if listed.peek().is_some() { Message::ListComma } else { Message::ListAnd };
                self.write_message(reader, separator, Some(&mut list))?;
            }
            reader.write_value(item.value(), Type::ITEM, Article::Indefinite, &mut list)?;
        }
        if !list.is_empty() {
            self.line(reader, message.item(holder).list(&list))?;
        }
        Ok(!list.is_empty())
    }

    pub(super) fn room(&mut self, reader: &mut Reader<'_>, with_text: bool) -> Told {
        let (pack, here) = (reader.pack, reader.state.here());
        if !reader.lit() {
            let darkness = self.words(reader, Message::Darkness)?;
            self.heading(&darkness);
            self.line(reader, Message::TooDark)?;
            return self.exits(reader);
        }
        self.heading(&pack.things[here].name);
        if let Some(text) = pack.things[here].text.filter(|_| with_text) {
            self.paragraph(reader, text)?;
        }
        let mut items = Things::from_slice(reader.state.contents(here));
        items.extend(reader.world().doors());
        self.mention(reader, Message::YouSee, Thing::NOTHING, &items)?;
        for item in items {
            self.contents(reader, item)?;
        }
        self.exits(reader)
    }

    /// What shows in or on an item, and in or on those things. Says whether there was anything.
    pub(super) fn contents(&mut self, reader: &mut Reader<'_>, item: Thing) -> Result<bool, Fault> {
        if !reader.world().shows_contents(item) {
            return Ok(false);
        }
        let (mut holders, mut any) = (Things::from_slice(&[item]), false);
        reader.world().gather(item, &mut holders);
        holders.retain(|holder| reader.world().shows_contents(*holder));
        for holder in holders {
            let message =
                if reader.pack.item(holder).container { Message::Inside } else { Message::OnTop };
            let items = Things::from_slice(reader.state.contents(holder));
            any |= self.mention(reader, message, holder, &items)?;
        }
        Ok(any)
    }

    pub(super) fn examine(&mut self, reader: &mut Reader<'_>, item: Thing) -> Told {
        let (facts, text) = (reader.pack.item(item), reader.pack.things[item].text);
        if let Some(text) = text {
            self.piece(Gap::Line, |narrator| narrator.write(reader, text, None))?;
        }
        let message = match self.contents(reader, item)? {
            true => None,
            false if reader.world().is_closed(item) => Some(Message::IsClosed),
            false if facts.container && (facts.openable || text.is_none()) => {
                Some(Message::IsEmpty)
            }
            false if facts.openable => Some(Message::IsOpen),
            false => text.is_none().then_some(Message::NothingSpecial),
        };
        message.map_or(Ok(()), |message| self.line(reader, message.item(item)))
    }

    pub(super) fn exits(&mut self, reader: &mut Reader<'_>) -> Told {
        let (pack, mut list) = (reader.pack, String::with_capacity(LIST_BYTES));
        for exit in reader.state.here().some().map_or(&[][..], |here| &pack.room(here).exits) {
            let Some(to) = exit.to.filter(|_| reader.is_there(exit)) else { continue };
            if !list.is_empty() {
                self.write_message(reader, Message::ListComma, Some(&mut list))?;
            }
            let name = &pack.directions[exit.direction].words[0];
            if reader.world().visited(to) && self.memory.knows_name(pack, to) {
                self.write_message(reader, Message::ExitTo.room(to).words(name), Some(&mut list))?;
            } else {
                // Whether a command faults must not depend on what the player remembers.
                if reader.world().visited(to) && pack.texts[pack.message(Message::ExitTo)].risky {
                    self.words(reader, Message::ExitTo.room(to).words(name))?;
                }
                list.push_str(name);
            }
        }
        let message = if list.is_empty() { Message::NoExits } else { Message::Exits };
        self.line(reader, message.list(&list))
    }

    pub(super) fn inventory(&mut self, reader: &mut Reader<'_>) -> Told {
        let (held, mut names) = (reader.state.contents(Thing::PLAYER).to_vec(), Vec::new());
        for &item in &held {
            let mut name = Self::name(reader, item)?;
            let notes = [
                (reader.world().flag(Flag::Worn, item), Message::NoteWorn),
                (reader.state.equipped() == item, Message::NoteEquipped),
            ];
            for (_, note) in notes.into_iter().filter(|(applies, _)| *applies) {
                name = self.words(reader, note.words(&name))?;
            }
            names.push(name);
        }
        let list = self.list(reader, &names, Message::ListAnd)?;
        let message = if held.is_empty() { Message::CarryingNothing } else { Message::Carrying };
        self.line(reader, message.list(&list))?;
        held.into_iter().try_for_each(|item| self.contents(reader, item).map(drop))
    }

    pub(super) fn stats(&mut self, reader: &mut Reader<'_>) -> Told {
        let (pack, start) = (reader.pack, self.out.len());
        for stat in &pack.stats {
            let Some(label) = &stat.label else { continue };
            let (info, value, mut shown) =
                (&pack.slots[stat.slot], reader.state.get(stat.slot), String::new());
            reader.write_value(value, info.of, Article::None, &mut shown)?;
            if let Some(percent) = percent_full(value, info.min, info.max) {
                let _ = write!(shown, "{GAUGE}{percent}{GAUGE}");
            }
            self.line(reader, Message::Stat.words(label).list(&shown))?;
        }
        match reader.state.equipped().some() {
            Some(equipped) => self.line(reader, Message::StatEquipped.item(equipped)),
            None if self.out.len() == start => self.line(reader, Message::NoStats),
            None => Ok(()),
        }
    }

    pub(super) fn verdict(&mut self, reader: &mut Reader<'_>, outcome: Outcome) -> Told {
        let message = match outcome {
            Outcome::Win => Message::Won,
            Outcome::Lose => Message::Lost,
            Outcome::Neutral => Message::Ended,
        };
        let verdict = self.words(reader, message)?;
        self.heading(&verdict);
        self.line(reader, Message::AfterEnding)
    }
}
