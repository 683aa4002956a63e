//! The entries of a file, for an editor's table of contents.

use super::analysis::Analysis;
use super::place::Place;
use super::sort::{Sort, noun};
use super::tree::TOP;
use crate::load::index::Class;
use crate::value::Span;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) sort: Sort,
    /// What it is, as in "room".
    pub(crate) detail: String,
    /// Its id.
    pub(crate) place: Place,
    /// All that the file says of it.
    pub(crate) extent: Place,
    /// A scene's choices and variables, a table's rows, or a kind's properties.
    pub(crate) children: Vec<Entry>,
}

impl Analysis {
    /// In written order.
    pub(crate) fn outline(&self, file: usize) -> Vec<Entry> {
        self.cursor(file, 0).map(|start| self.entries_under(start.file, TOP)).unwrap_or_default()
    }

    fn entries_under(&self, file: u32, node: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        for &child in &self.tree(file).nodes[node].children {
            let children = self.entries_under(file, child);
            match self.entry(file, child) {
                Some(entry) => entries.push(Entry { children, ..entry }),
                None => entries.extend(children),
            }
        }
        entries.sort_by_key(|entry| entry.place);
        entries
    }

    fn entry(&self, file: u32, node: usize) -> Option<Entry> {
        let tree = self.tree(file);
        let node = &tree.nodes[node];
        let mut spellings = node.spellings.iter().map(|&at| tree.tokens[at].at.clone());
        let definition = spellings.find_map(|at| {
            let mut mentions = self.mentions_at(self.unquoted(Span::new(file, at))).iter();
            mentions.find_map(|it| self.definition_of(it).filter(|own| own.at == it.at))
        })?;
        let detail = match definition.class {
            Class::Item => tree.nodes[node.parent].key.as_deref().filter(|kind| *kind != "items"),
            _ => None,
        };
        Some(Entry {
            name: definition.name.clone(),
            sort: Sort::Defined(definition.class),
            detail: detail.unwrap_or(noun(definition.class)).into(),
            place: self.place(definition.at)?,
            extent: self.place(Span::new(file, node.extent.clone()))?,
            children: Vec::new(),
        })
    }
}
