//! Records and replays the answers that a game gets from its host. A replay keeps its own saves in
//! memory, so an answer is recorded only if those would not reproduce it.

use crate::play::{Hint, Host, MemoryHost, Position};

#[derive(Clone, Debug)]
pub(super) enum Answer {
    /// A save could not be written, and why. `None` is a success before a failure on one line.
    Stored(Option<String>),
    Fetched(Result<Option<String>, String>),
    Names(Vec<String>),
    Hint(Hint),
    Seed(Option<u64>),
}

/// Passes each request on to the real host, and notes the answer.
pub(super) struct Listener<'l> {
    host: &'l mut dyn Host,
    /// What a replay will have stored by this point.
    own: &'l mut MemoryHost,
    answers: Vec<Answer>,
    is_needed: bool,
}

impl<'l> Listener<'l> {
    pub(super) fn new(host: &'l mut dyn Host, own: &'l mut MemoryHost) -> Self {
        Self { host, own, answers: Vec::new(), is_needed: false }
    }

    /// All of a line's answers or none, as they are matched to requests by their order.
    pub(super) fn answers(self) -> Vec<Answer> {
        if self.is_needed { self.answers } else { Vec::new() }
    }

    fn note(&mut self, answer: Answer, is_needed: bool) {
        self.answers.push(answer);
        self.is_needed |= is_needed;
    }
}

impl Host for Listener<'_> {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        let stored = self.host.store(name, save).and_then(|()| self.own.store(name, save));
        self.note(Answer::Stored(stored.clone().err()), stored.is_err());
        stored
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        let fetched = self.host.fetch(name);
        let is_needed = fetched != self.own.fetch(name);
        self.note(Answer::Fetched(fetched.clone()), is_needed);
        fetched
    }

    fn names(&mut self) -> Vec<String> {
        let names = self.host.names();
        let is_needed = names != self.own.names();
        self.note(Answer::Names(names.clone()), is_needed);
        names
    }

    fn hint(&mut self, position: &Position<'_>) -> Hint {
        let hint = self.host.hint(position);
        self.note(Answer::Hint(hint.clone()), hint != Hint::Unknown);
        hint
    }

    fn fresh_seed(&mut self) -> Option<u64> {
        let seed = self.host.fresh_seed();
        self.note(Answer::Seed(seed), seed.is_some());
        seed
    }
}

/// Gives back a line's noted answers, and otherwise answers from memory.
pub(super) struct Prompter<'p> {
    pub(super) own: &'p mut MemoryHost,
    pub(super) answers: Vec<Answer>,
}

impl Prompter<'_> {
    /// The first unused answer that `pick` takes.
    fn take<T>(&mut self, pick: impl Fn(&Answer) -> Option<T>) -> Option<T> {
        let position = self.answers.iter().position(|answer| pick(answer).is_some())?;
        pick(&self.answers.remove(position))
    }
}

impl Host for Prompter<'_> {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        let noted = self.take(|answer| match answer {
            Answer::Stored(why) => Some(why.clone()),
            _ => None,
        });
        noted.flatten().map_or_else(|| self.own.store(name, save), Err)
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        let noted = self.take(|answer| match answer {
            Answer::Fetched(fetched) => Some(fetched.clone()),
            _ => None,
        });
        noted.unwrap_or_else(|| self.own.fetch(name))
    }

    fn names(&mut self) -> Vec<String> {
        let noted = self.take(|answer| match answer {
            Answer::Names(names) => Some(names.clone()),
            _ => None,
        });
        noted.unwrap_or_else(|| self.own.names())
    }

    fn hint(&mut self, _: &Position<'_>) -> Hint {
        let noted = self.take(|answer| match answer {
            Answer::Hint(hint) => Some(hint.clone()),
            _ => None,
        });
        noted.unwrap_or(Hint::Unknown)
    }

    fn fresh_seed(&mut self) -> Option<u64> {
        self.take(|answer| if let Answer::Seed(seed) = answer { Some(*seed) } else { None })?
    }
}
