//! Describes rooms, things, the inventory and the stats.

use std::fmt::Write as _;

use super::gauge::percent_full;
use super::narrate::{Gap, LIST_BYTES, Narrator, Things, Told};
use crate::game::{Fault, Reader, Sense};
use crate::pack::{Message, Outcome, Posture};
use crate::script::Article;
use crate::value::Thing;
use crate::words::markup::GAUGE;

impl Narrator<'_> {
    /// Names what is not scenery, a part or `left_out`, in a message. Says whether there was anything.
    fn mention(
        &mut self,
        reader: &mut Reader<'_>,
        (message, holder): (Message, Thing),
        mut items: Things,
        left_out: &[Thing],
    ) -> Result<bool, Fault> {
        let world = reader.world();
        items.retain(|it| {
            !(world.pack.item(*it).scenery || world.is_attached(*it) || left_out.contains(it))
        });
        let list = self.list_items(reader, &items, false)?;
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
            self.seat(reader)?;
            return self.exits(reader);
        }
        self.heading(&reader.name(here));
        if let Some(seat) = reader.world().shut_in(Sense::Sight) {
            self.seat(reader)?;
            self.line(reader, Message::IsClosed.item(seat))?;
            return self.held_by(reader, seat, &[]).map(drop);
        }
        if let Some(text) = pack.things[here].text.filter(|_| with_text) {
            self.paragraph(reader, text)?;
        }
        let mut left_out = self.initials(reader)?;
        left_out.extend(reader.world().seat());
        self.seat(reader)?;
        let mut items = Things::from_slice(reader.state.contents(here));
        items.extend(reader.world().shared_with(here));
        self.mention(reader, (Message::YouSee, Thing::NOTHING), items.clone(), &left_out)?;
        for item in items {
            self.contents_but(reader, item, &left_out)?;
        }
        self.exits(reader)
    }

    fn seat(&mut self, reader: &mut Reader<'_>) -> Told {
        let message = match reader.world().posture() {
            Posture::Unstated => Message::YouAreWithin,
            Posture::Sitting => Message::YouAreSitting,
            Posture::Standing => Message::YouAreStanding,
        };
        reader.world().seat().map_or(Ok(()), |seat| self.line(reader, message.item(seat)))
    }

    /// Tells the `initial` of each item in view that has never been moved, and returns those items.
    fn initials(&mut self, reader: &mut Reader<'_>) -> Result<Things, Fault> {
        let (pack, mut told) = (reader.pack, Things::new());
        for &(item, initial) in &pack.rarities.initials {
            let world = reader.world();
            let is_lying = !world.has(item) && world.seat() != Some(item);
            if !world.state.is(initial.moved) && is_lying && world.senses(item, Sense::Sight, true)
            {
                // One paragraph does for all the copies.
                if told.last().is_none_or(|&last| pack.original(last) != pack.original(item)) {
                    self.paragraph(reader, initial.text)?;
                }
                told.push(item);
            }
        }
        Ok(told)
    }

    /// What shows in or on an item, and in or on those things. Says whether there was anything.
    pub(super) fn contents(&mut self, reader: &mut Reader<'_>, item: Thing) -> Result<bool, Fault> {
        self.contents_but(reader, item, &[])
    }

    fn contents_but(
        &mut self,
        reader: &mut Reader<'_>,
        item: Thing,
        left_out: &[Thing],
    ) -> Result<bool, Fault> {
        let (mut holders, mut any) = (Things::new(), false);
        let world = reader.world();
        if world.shut_in(Sense::Sight) == Some(item) {
            return self.held_by(reader, item, left_out);
        }
        world.gather_from(item, &mut holders);
        holders.retain(|holder| world.admits(*holder, Sense::Sight));
        for holder in holders {
            any |= self.held_by(reader, holder, left_out)?;
        }
        Ok(any)
    }

    /// What is directly in or on a holder.
    fn held_by(
        &mut self,
        reader: &mut Reader<'_>,
        holder: Thing,
        left_out: &[Thing],
    ) -> Result<bool, Fault> {
        let message = match reader.pack.item(holder) {
            facts if facts.pronoun.is_some() => Message::Belongings,
            facts if facts.surface && !facts.container => Message::OnTop,
            _ => Message::Inside,
        };
        let items = Things::from_slice(reader.state.contents(holder));
        self.mention(reader, (message, holder), items, left_out)
    }

    pub(super) fn examine(&mut self, reader: &mut Reader<'_>, item: Thing) -> Told {
        let (facts, text) = (reader.pack.item(item), reader.pack.things[item].text);
        if let Some(text) = text {
            self.piece(Gap::Line, |narrator| narrator.write(reader, text, None))?;
        }
        let message = match self.contents(reader, item)? {
            shown if reader.world().is_closed(item) && (!shown || facts.container) => {
                Some(Message::IsClosed)
            }
            true => None,
            false
                if facts.container
                    && reader.world().seat() != Some(item)
                    && (facts.openable || text.is_none()) =>
            {
                Some(Message::IsEmpty)
            }
            false if facts.openable => Some(Message::IsOpen),
            false if text.is_some() => None,
            false if reader.world().is_on(item) => Some(Message::IsOn),
            false if facts.switch.is_some() => Some(Message::IsOff),
            false => Some(Message::NothingSpecial),
        };
        message.map_or(Ok(()), |message| self.line(reader, message.item(item)))
    }

    pub(super) fn exits(&mut self, reader: &mut Reader<'_>) -> Told {
        let (pack, mut list) = (reader.pack, String::with_capacity(LIST_BYTES));
        for exit in pack.exits_of(reader.state.here()) {
            let Some(to) = exit.to.filter(|_| reader.is_there(exit)) else { continue };
            if !list.is_empty() {
                self.write_message(reader, Message::ListComma, Some(&mut list))?;
            }
            let name = &pack.directions[exit.direction].words[0];
            if reader.world().visited(to)
                && !pack.room(reader.state.here()).maze
                && self.memory.knows_name(pack, to)
            {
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
        let held = Things::from_slice(reader.state.contents(Thing::PLAYER));
        let list = self.list_items(reader, &held, true)?;
        let message = if held.is_empty() { Message::CarryingNothing } else { Message::Carrying };
        self.line(reader, message.list(&list))?;
        held.into_iter().try_for_each(|item| self.contents(reader, item).map(drop))
    }

    pub(super) fn stats(&mut self, reader: &mut Reader<'_>) -> Told {
        let (pack, start) = (reader.pack, self.out.len());
        for stat in pack.visible_stats() {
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
