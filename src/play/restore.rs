//! Takes up a saved game, or says why it cannot.

use std::sync::Arc;

use super::memory::Recall;
use super::restorer::Restorer;
use super::save::{FORMAT, Save};
use super::{Reply, SaveError, Session};
use crate::game::{self, SeededDice, Step};
use crate::pack::{Choice, Message};
use crate::value::{Id, Thing, limits};
use crate::words::markup::printable;

pub(super) fn parse(text: &str) -> Result<Save, SaveError> {
    #[derive(serde::Deserialize)]
    struct Version {
        tallow_save: u64,
    }
    let damaged = |error: serde_json::Error| {
        SaveError::Damaged(format!("{}:{}", error.line(), error.column()))
    };
    if text.len() > limits::SAVE_BYTES {
        return Err(SaveError::TooLarge(format!("{} MiB", limits::SAVE_BYTES >> 20)));
    }
    let text = text.trim_start_matches('\u{feff}');
    if serde_json::from_str::<Version>(text).map_err(damaged)?.tallow_save > FORMAT {
        return Err(SaveError::Newer);
    }
    serde_json::from_str(text).map_err(damaged)
}

impl Session {
    /// Takes up a saved game in place of this one, says `announcement`, and shows where it stands.
    pub(crate) fn restore(&mut self, save: &str, announcement: &str) -> Result<Reply, SaveError> {
        self.take_over(save, announcement)?;
        self.reply.understood = true;
        Ok(self.finish(true))
    }

    pub(super) fn take_over(&mut self, text: &str, announcement: &str) -> Result<(), SaveError> {
        let (pack, save) = (Arc::clone(&self.pack), parse(text)?);
        let has_same_ifid = save.ifid.is_some() && save.ifid == pack.header.ifid;
        if !(has_same_ifid || pack.is_named(&save.pack)) {
            return Err(SaveError::Foreign(save.title));
        }
        let words = save.dice.state.each_ref().map(|word| u64::from_str_radix(word, 16).ok());
        let [Some(a), Some(b), Some(c), Some(d)] = words else {
            return Err(SaveError::Damaged("dice".into()));
        };
        let mut next = Self::new(Arc::clone(&pack), save.dice.seed, &save.dice.first_rolls);
        next.dice = SeededDice::resume([a, b, c, d], &save.dice.rolls);

        let mut restorer = Restorer::new(&pack, &mut next.state);
        restorer.fill(&save, &mut next.dice)?;

        let (memory, item) =
            (save.memory, |id: &String| restorer.known(id).filter(|&thing| pack.is_item(thing)));
        next.recall = Recall {
            it: memory.it.as_ref().and_then(item).unwrap_or_default(),
            earlier: memory.earlier.iter().filter_map(item).collect(),
            them: memory.them.iter().filter_map(item).collect(),
            previous_room: memory
                .previous_room
                .and_then(|id| restorer.known(&id))
                .filter(|&room| pack.is_room(room))
                .unwrap_or_default(),
            last_command: memory.last_command,
            nudged: memory.nudged,
        };
        next.memory
            .seen
            .extend(memory.seen.iter().filter_map(|id| restorer.known(id)).map(Id::index));
        let place = |id: &str| {
            if id == pack.id_of(Thing::PLAYER) { Some(Thing::PLAYER) } else { restorer.known(id) }
        };
        let last_seen: Vec<_> = (memory.last_seen.iter())
            .filter_map(|(id, at)| {
                Some((item(id)?, at.as_deref().and_then(place).unwrap_or_default()))
            })
            .collect();
        let phrase = |words: &String| pack.topics.phrases.get_index_of(&crate::words::split(words));
        next.memory.heard.extend(memory.heard.iter().filter_map(phrase));
        next.memory.is_brief = memory.brief;
        next.memory.told = memory.told.into_iter().collect();
        (next.question, next.failed) = (memory.question, memory.failed);
        let dropped: Vec<_> = restorer
            .dropped
            .iter()
            .take(20)
            .map(|name| printable(name).chars().take(limits::NAME_CHARS).collect())
            .collect();

        let has_moved = restorer.has_moved;
        drop(restorer);
        let places: Vec<_> = next.seen_items_with_places().chain(last_seen).collect();
        for (item, place) in places {
            next.memory.last_places[item.index()] = place;
        }
        (next.trace, next.reply, next.gap) =
            (self.trace.take(), std::mem::take(&mut self.reply), self.gap);
        next.log = self.log.take();
        *self = next;
        self.narrate(|narrator, reader| {
            narrator.verbatim(announcement)?;
            if has_moved {
                narrator.line(reader, Message::MovedInSave)?;
            }
            let list = narrator.list(reader, &dropped, Message::ListAnd)?;
            if dropped.is_empty() {
                Ok(())
            } else {
                narrator.line(reader, Message::DroppedFromSave.list(&list))
            }
        });
        self.leave_empty_menu();
        self.notice_surroundings();
        self.show_position();
        // Only a step checks the status line for faults, and none has run, so it is checked here.
        self.status();
        Ok(())
    }

    /// An edit can leave a restored menu with no choice, and its fallback must then be taken. One
    /// that may stay in the scene has been taken already, before the game was saved.
    fn leave_empty_menu(&mut self) {
        let pack = Arc::clone(&self.pack);
        let leaves = |choice: &Choice| choice.rule.body.iter().any(|(it, _)| it.stops());
        let is_due = self.scene().is_some_and(|scene| {
            scene.has_fallback && scene.choices.iter().filter(|it| it.fallback).all(leaves)
        });
        if is_due && self.reader().menu().is_empty() {
            let (mut narrator, state, dice) = self.parts();
            if let Step::Fault(fault) = game::fall_back(&pack, state, dice, &mut narrator) {
                self.reply.fault = Some(fault);
            }
            self.state.commit();
            self.is_fresh_turn = true;
        }
    }

    /// The reason for a [`SaveError`], in the pack's words.
    pub(crate) fn reason(&mut self, error: &SaveError) -> String {
        let (message, detail) = match error {
            SaveError::Damaged(place) => (Message::SaveDamaged, place.as_str()),
            SaveError::TooLarge(most) => (Message::SaveTooLarge, most.as_str()),
            SaveError::Newer => (Message::SaveNewer, ""),
            SaveError::Foreign(title) => (Message::SaveForeign, title.as_str()),
            SaveError::Stranded(id) => (Message::SaveStranded, id.as_str()),
        };
        self.message(
            message.words(&printable(detail).chars().take(limits::NAME_CHARS).collect::<String>()),
        )
    }
}
