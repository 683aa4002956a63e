//! The words that each thing answers to, and the things that answer to each word.

use std::sync::OnceLock;

use super::{Naming, Pack};
use crate::value::{HashMap, Thing};
use crate::words::split;

impl Pack {
    pub(crate) fn naming(&self, thing: Thing) -> &Naming {
        let all = self
            .lexicon
            .namings
            .get_or_init(|| self.things.iter().map(|_| OnceLock::new()).collect());
        all[thing].get_or_init(|| {
            let identity = &self.things[thing];
            let mut naming = Naming::of(&identity.name, identity, &self.language);
            naming.words.extend(split(&identity.name_words));
            naming
        })
    }

    /// What several of a thing are called, given its name as it now reads.
    pub(crate) fn plural_name(&self, thing: Thing, name: &str) -> String {
        self.things[thing].plural_name.clone().unwrap_or_else(|| self.language.plural_of(name))
    }

    /// The items and rooms, wherever they are, that answer to a word.
    pub(crate) fn things_called(&self, word: &str) -> &[Thing] {
        let index = self.lexicon.thing_words.get_or_init(|| {
            let mut index: HashMap<String, Vec<Thing>> = HashMap::new();
            for thing in self.all_items().chain(self.all_rooms()) {
                let naming = self.naming(thing);
                let plural = self.things[thing].plural_name.as_deref().map(split);
                for word in naming.words.iter().chain(naming.names.iter().chain(&plural).flatten())
                {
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
