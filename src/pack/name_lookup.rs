//! The words that each thing answers to, and the things that answer to each word.

use std::sync::OnceLock;

use super::{Naming, Pack};
use crate::value::{HashMap, Thing};

impl Pack {
    pub(crate) fn naming(&self, thing: Thing) -> &Naming {
        let all = self
            .lexicon
            .namings
            .get_or_init(|| self.things.iter().map(|_| OnceLock::new()).collect());
        all[thing].get_or_init(|| {
            Naming::of(&self.things[thing].name, &self.things[thing], &self.language)
        })
    }

    /// The items and rooms, wherever they are, that answer to a word.
    pub(crate) fn things_called(&self, word: &str) -> &[Thing] {
        let index = self.lexicon.thing_words.get_or_init(|| {
            let mut index: HashMap<String, Vec<Thing>> = HashMap::new();
            for thing in self.all_items().chain(self.all_rooms()) {
                let naming = self.naming(thing);
                for word in naming.words.iter().chain(naming.names.iter().flatten()) {
                    let things = index.entry_ref(word.as_str()).or_default();
                    if things.last() != Some(&thing) {
                        things.push(thing);
                    }
                }
            }
            index
        });
        index.get(word).map_or(&[], Vec::as_slice)
    }
}
