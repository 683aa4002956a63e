//! Gathers the shared messages and each verb's own into one table, at compile time.
//! A verb's messages are found in its refusals and steps, so there is no list to keep up.

use super::standard_words::{MESSAGE_COUNT, MESSAGE_KEYS, after, fail};
use super::{Definition, Message, Standard, Step};

impl Message {
    /// Each with its key under `[messages]`, in the order of `content/standard/messages.toml`.
    pub(crate) const ALL: &[(Self, &str)] = &ALL;

    /// The name by which a web page asks for a message, if it is one of the page's own. Those have
    /// no arguments, and need no declaration.
    pub(crate) const fn page_key(key: &str) -> Option<&str> {
        after(key, "page_")
    }
}

const ALL: [(Message, &str); MESSAGE_COUNT] = {
    let mut found = Found([None; MESSAGE_COUNT]);
    let (mut shared, mut verbs) = (Message::SHARED, Standard::ALL);
    while let [message, rest @ ..] = shared {
        found.add(*message);
        shared = rest;
    }
    while let [verb, rest @ ..] = verbs {
        found.add_verb(verb.definition());
        verbs = rest;
    }
    let mut index = 0;
    while index < MESSAGE_COUNT {
        if Message::page_key(MESSAGE_KEYS[index]).is_some() {
            found.add(Message::new(MESSAGE_KEYS[index], &[]));
        }
        index += 1;
    }
    found.complete()
};

/// The message for each key of `messages.toml`, once it has been met.
struct Found([Option<Message>; MESSAGE_COUNT]);

impl Found {
    const fn add(&mut self, message: Message) {
        if let Some(earlier) = self.0[message.index()].replace(message)
            && !earlier.has_same_arguments(message)
        {
            fail(&[
                "the message `",
                message.key(),
                "` is declared twice, with different arguments",
            ]);
        }
    }

    const fn add_verb(&mut self, verb: &Definition) {
        let mut refusals = verb.refusals;
        while let [refusal, rest @ ..] = refusals {
            self.add(refusal.message);
            refusals = rest;
        }
        self.add_steps(verb.steps);
    }

    const fn add_steps(&mut self, mut steps: &[Step]) {
        while let [step, rest @ ..] = steps {
            match *step {
                Step::Tell(message, ..) | Step::Refuse(message) => self.add(message),
                Step::If(_, yes, no) => {
                    self.add_steps(yes);
                    self.add_steps(no);
                }
                Step::AfterRulesOr(inner) => self.add_steps(inner),
                Step::Perform(verb, ..) => self.add_verb(verb),
                Step::Move(..)
                | Step::Switch(_)
                | Step::Seat(..)
                | Step::Reply
                | Step::Set(..)
                | Step::Equip(_)
                | Step::Show(_)
                | Step::GoThrough
                | Step::Stop => {}
            }
            steps = rest;
        }
    }

    const fn complete(&self) -> [(Message, &'static str); MESSAGE_COUNT] {
        let (mut all, mut index) = ([(Message::Nothing, ""); MESSAGE_COUNT], 0);
        while index < MESSAGE_COUNT {
            let key = MESSAGE_KEYS[index];
            let Some(message) = self.0[index] else {
                fail(&[
                    "no registered verb says `",
                    key,
                    "` of content/standard/messages.toml, and it is not a shared message",
                ])
            };
            all[index] = (message, key);
            index += 1;
        }
        all
    }
}
