use crate::pack::{Key, Pack};
use crate::value::Thing;

/// The entry that a rule or a text belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Owner {
    pub(super) section: String,
    /// Its id, then its earlier ones.
    pub(super) ids: Vec<String>,
    /// Saves file all items under one heading, so that changing an item's kind loses nothing.
    pub(super) saved_under: Option<&'static str>,
}

impl Owner {
    pub(crate) fn new(section: &str, key: &Key) -> Self {
        let ids = std::iter::once(&key.id).chain(&key.was).cloned().collect();
        Self { section: section.to_owned(), ids, saved_under: None }
    }

    pub(crate) fn saved_under(self, heading: &'static str) -> Self {
        Self { saved_under: Some(heading), ..self }
    }

    /// An entry within this one, such as a table's row.
    pub(crate) fn inner(&self, key: &Key) -> Self {
        let inner = Self::new("", key).ids;
        let ids = self
            .ids
            .iter()
            .flat_map(|outer| inner.iter().map(move |inner| format!("{outer}.{inner}")));
        Self { ids: ids.take(100).collect(), ..self.clone() }
    }

    pub(crate) fn path(&self, keys: &str) -> String {
        let dot = if keys.is_empty() { "" } else { "." };
        [&self.section, ".", &self.ids[0], dot, keys].concat()
    }

    /// The keys of an entry that a thing has of its own (layer 0), or from a kind.
    pub(crate) fn layered_keys(key: &str, id: &str, layer: usize) -> String {
        format!("{}{key}.{id}", ["", "kind.", "items."][layer])
    }

    pub(crate) fn of_thing(pack: &Pack, thing: Thing) -> Self {
        // Copies are one owner, so that a `once` rule is spent for all of them.
        let identity = &pack.things[pack.original(thing)];
        let group = if pack.is_room(thing) { "rooms" } else { "items" };
        Self::new(&pack.kinds[identity.kind].key.id, &identity.key).saved_under(group)
    }
}
