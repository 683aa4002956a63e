//! What an author's tools need of a session: another version of its pack, and a typed script.

use std::sync::Arc;

use super::{Reply, SaveError, Session};
use crate::game::{self, State, Step};
use crate::pack::Pack;
use crate::script::Statement;
use crate::value::{Base, Span, Type, Value};

/// Copies a value to another state, whose heap numbers its texts and lists differently.
fn copy(value: Value, of: Type, from: &State, to: &mut State) -> Value {
    if of.list {
        let members = from.heap.list(value).iter();
        let members: Vec<_> = members.map(|&one| copy(one, of.member(), from, to)).collect();
        to.heap.add_list(&members)
    } else if of.base == Base::Text {
        to.heap.add_text(from.heap.text(value))
    } else {
        value
    }
}

impl Session {
    /// This game in another version of its pack, by way of a save.
    pub(crate) fn carried_to(
        &self,
        pack: Arc<Pack>,
        announcement: &str,
    ) -> Result<(Self, Reply), SaveError> {
        // The save takes the new pack's id, so that editing the id or the title does not make it foreign.
        let named = |pack: &Pack| {
            format!("\"pack\": {}", serde_json::Value::from(pack.header.key.id.as_str()))
        };
        let save = self.save().replacen(&named(&self.pack), &named(&pack), 1);
        let mut next = Self::new(pack, self.seed, &[]);
        let reply = next.restore(&save, announcement)?;
        Ok((next, reply))
    }

    /// Runs a script of `extended`, which is this pack with that script added, in a copy of the
    /// game. Returns the copy and what it said.
    pub(crate) fn rehearse(
        &self,
        extended: &Arc<Pack>,
        script: &[(Statement, Span)],
    ) -> Result<(Self, Reply), SaveError> {
        let (mut copy, _) = self.carried_to(Arc::clone(extended), "")?;
        copy.trace = self.trace.as_ref().map(|_| Vec::new());
        let (mut narrator, state, dice) = copy.parts();
        match game::run_script(extended, state, script, dice, &mut narrator) {
            Step::Done => copy.reply.changed = true,
            Step::Refused => {}
            Step::Fault(fault) => copy.reply.fault = Some(fault),
        }
        copy.reply.understood = true;
        let reply = copy.finish(false);
        Ok((copy, reply))
    }

    /// Makes a [rehearsal](Self::rehearse) part of this game, as a command that can be undone.
    pub(crate) fn adopt(
        &mut self,
        rehearsal: &Self,
        said: &str,
        command: &str,
    ) -> Result<Reply, SaveError> {
        let (pack, before) = (Arc::clone(&self.pack), self.before());
        let (after, _) = rehearsal.carried_to(Arc::clone(&pack), "")?;
        for (slot, info) in pack.slots.entries() {
            let value = copy(after.state.get(slot), info.of, &after.state, &mut self.state);
            self.state.set(slot, value);
        }
        (self.dice, self.question) = (after.dice, None);
        self.reply.changed = self.keep(before, command, self.recall.clone());
        self.notice_surroundings();
        self.reply.understood = true;
        self.reply.text.push_str(said);
        Ok(self.finish(true))
    }
}
