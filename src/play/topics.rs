//! Keeps track of the topics that the player has heard of, and lists them.

use std::sync::Arc;

use super::Session;
use super::memory::Note;
use super::narrate::Things;
use crate::command::Command;
use crate::game::{Action, Invocation};
use crate::pack::{Message, Topic};
use crate::value::Thing;
use crate::words::{markup, split};

impl Session {
    /// Notes the phrases in the reply from `start` on, and those with which the command asked
    /// something of one who knows them.
    pub(super) fn hear(&mut self, start: usize, command: Option<&Command>) {
        let (pack, topics) = (&*self.pack, &self.pack.topics);
        if topics.all.is_empty() {
            return;
        }
        let told = split(&markup::plain(self.reply.text.get(start..).unwrap_or_default()));
        topics.phrases_in(&told).for_each(|phrase| self.memory.note(pack, Note::Heard(phrase)));

        let Some(&Command::One(Action::Do(Invocation { item, topic: Some(asked), .. }))) = command
        else {
            return;
        };
        let asked: Vec<_> = topics.phrases_in(&split(self.state.heap.text(asked))).collect();
        let known = topics.all.iter().filter(|it| it.owner == item).flat_map(|it| &it.phrases);
        for &(_, phrase) in known.filter(|(_, phrase)| asked.contains(phrase)) {
            self.memory.note(pack, Note::Heard(phrase));
        }
    }

    /// Lists what those who are here can be asked about, or else those who have been met.
    pub(super) fn list_topics(&mut self) {
        let (pack, mut here) = (Arc::clone(&self.pack), Things::new());
        let mut reader = self.reader();
        let lit = reader.lit();
        reader.world().scope(lit, &mut here);
        let mut lists: Vec<(Thing, Vec<String>)> = Vec::new();
        for topics in pack.topics.all.chunk_by(|one, next| one.owner == next.owner) {
            let names: Vec<_> = topics.iter().filter_map(|it| self.name_if_open(it)).collect();
            lists.extend((!names.is_empty()).then_some((topics[0].owner, names)));
        }
        if lists.iter().any(|(owner, _)| here.contains(owner)) {
            lists.retain(|(owner, _)| here.contains(owner));
        }
        if lists.is_empty() {
            self.say(Message::NoTopics);
        }
        for (owner, names) in lists {
            self.narrate(|narrator, reader| {
                let words = narrator.list(reader, &names, Message::ListComma)?;
                narrator.line(reader, Message::Topics.item(owner).list(&words))
            });
        }
    }

    /// The first of its phrases that has been heard, if its owner has been met and would answer.
    fn name_if_open(&mut self, topic: &Topic) -> Option<String> {
        let (name, _) = topic.phrases.iter().find(|&&(_, phrase)| self.memory.heard[phrase])?;
        (self.memory.has_seen(topic.owner) && self.reader().answers(topic)).then(|| name.clone())
    }
}
