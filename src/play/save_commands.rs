//! `save`, `restore` and `saves`, which go through the [`Host`].

use super::{Host, Session};
use crate::pack::Message;

/// The name of a save that was given none.
const DEFAULT_SAVE: &str = "default";

/// A save's name as hosts get it, or `None` if it could be taken for a path.
pub(crate) fn save_name(typed: &str) -> Option<String> {
    use unicode_normalization::UnicodeNormalization as _;
    let name: String =
        typed.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().collect();
    let allowed = |c: char| {
        c.is_alphanumeric()
            || " -_".contains(c)
            || unicode_normalization::char::is_combining_mark(c)
    };
    // A file's name has 255 bytes at most. A letter that case folding would change is escaped
    // there, which triples its bytes.
    let bytes = |c: char| {
        c.len_utf8()
            * if caseless::default_case_fold_str(&c.to_string()).chars().eq([c]) { 1 } else { 3 }
    };
    let fits = name.chars().count() <= 60 && name.chars().map(bytes).sum::<usize>() <= 240;
    (fits && name.chars().all(allowed))
        .then(|| if name.is_empty() { DEFAULT_SAVE.into() } else { name })
}

impl Session {
    pub(super) fn store(&mut self, typed: &str, host: &mut dyn Host) -> bool {
        let name = save_name(typed).ok_or_else(|| self.message(Message::BadSaveName));
        let stored = name.and_then(|name| host.store(&name, &self.save()).map(|()| name));
        match &stored {
            Ok(name) => self.say(Message::Saved.words(name)),
            Err(why) => self.say(Message::NotSaved.words(&crate::words::markup::printable(why))),
        }
        stored.is_ok()
    }

    pub(super) fn list_of_saves(&mut self, names: &[String]) -> String {
        let list = self.narrate(|narrator, reader| narrator.list(reader, names, Message::ListAnd));
        let message = if names.is_empty() { Message::NoSaves } else { Message::Saves };
        self.message(message.list(&list))
    }

    fn no_such_save(&mut self, name: &str, names: &[String]) -> String {
        let why = self.message(Message::NoSuchSave.words(name));
        if names.is_empty() { why } else { format!("{why}\n{}", self.list_of_saves(names)) }
    }

    pub(super) fn fetch(&mut self, typed: &str, host: &mut dyn Host) -> bool {
        let restored = self.fetch_named(typed, host);
        if let Err(why) = &restored {
            self.say(Message::NotRestored.words(why));
        }
        restored.is_ok()
    }

    /// Restores a save that the host keeps, or says in the pack's words why it cannot.
    pub(super) fn fetch_named(&mut self, typed: &str, host: &mut dyn Host) -> Result<(), String> {
        let name = save_name(typed).ok_or_else(|| self.message(Message::BadSaveName))?;
        let fetched =
            host.fetch(&name).map_err(|why| crate::words::markup::printable(&why).into_owned())?;
        let save = fetched.ok_or_else(|| self.no_such_save(&name, &host.names()))?;
        let announcement = self.message(Message::Restored.words(&name));
        self.take_over(&save, &announcement).map_err(|error| self.reason(&error))
    }

    /// For `--load`: the same, in place of [`begin`](Self::begin).
    #[cfg(feature = "page")]
    pub(crate) fn begin_from(
        &mut self,
        name: &str,
        host: &mut dyn Host,
    ) -> Result<super::Reply, String> {
        self.fetch_named(name, host)?;
        self.reply.understood = true;
        Ok(self.finish(true))
    }
}
