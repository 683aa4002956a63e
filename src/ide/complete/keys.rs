//! The keys of a table, and the values that the format itself lists.

use super::completion::Completion;
use crate::diagnostic::{Code, Severity};
use crate::ide::analysis::Analysis;
use crate::ide::insert::as_key;
use crate::ide::keys::Allowed;
use crate::ide::sort::Sort;
use crate::ide::tree::Form;
use crate::load::index::Class;
use crate::load::keys::Shape;

const TYPES: [&str; 6] = ["number", "condition", "text", "items", "rooms", "places"];

impl Analysis {
    /// The keys that a table can still be given. `typed` is the one at the cursor.
    pub(super) fn keys_under(
        &self,
        file: u32,
        table: usize,
        typed: Option<usize>,
        is_header: bool,
    ) -> Vec<Completion> {
        let tree = self.tree(file);
        let path = tree.path(table);
        let keys =
            self.allowed_at(&path).group().into_iter().flat_map(crate::load::keys::Group::all_keys);
        let mut keys: Vec<_> = keys.collect();
        keys.sort_by_key(|key| !key.required);
        let mut all = Vec::new();
        match path[..] {
            [Some(kind), _] => all.extend(self.properties_of(kind).map(|it| self.offer(it))),
            [] => all.extend(self.all_of(&[Class::Kind])),
            _ => {}
        }
        let offered = keys.into_iter().map(|key| {
            Completion::new(
                key.name,
                Sort::Key,
                if key.required { "required" } else { "" },
                key.about,
            )
        });
        all.splice(..0, offered);
        let known = self.known_entries(&path).into_iter();
        all.extend(known.map(|(name, about)| Completion::new(&name, Sort::Key, "", &about)));
        if is_header {
            // A header can go on with an entry that is begun elsewhere.
            let entries =
                self.files().filter_map(|file| Some((file, self.tree(file).find(&path)?)));
            for (own_file, node) in entries.filter(|_| !path.is_empty()) {
                let nodes = &self.tree(own_file).nodes;
                let others = nodes[node]
                    .children
                    .iter()
                    .filter(|&&it| (own_file, Some(it)) != (file, typed));
                all.extend(others.filter_map(|&it| nodes[it].key.as_deref()).map(Completion::word));
            }
            all.retain(|item| {
                let inner = self.allowed_at(&[&path[..], &[Some(&item.label)]].concat());
                inner
                    .shapes
                    .iter()
                    .any(|shape| matches!(shape, Shape::Group(_) | Shape::Entries(_)))
            });
        }
        all.retain(|item| {
            let node = tree.child(table, &item.label).filter(|&node| Some(node) != typed);
            !node.is_some_and(|node| matches!(tree.nodes[node].form, Form::Value(_)))
        });
        all.into_iter().map(|item| Completion { insert: as_key(&item.label), ..item }).collect()
    }

    /// The strings that may stand at a path, if it takes only a few.
    pub(super) fn fixed_strings(&self, path: &[Option<&str>]) -> Vec<Completion> {
        let allowed = self.allowed_at(path);
        let mut words = Vec::new();
        for shape in &allowed.shapes {
            if let Shape::Word(all) = shape {
                words.extend(all.iter().copied());
            }
        }
        if allowed.key.is_some_and(|key| key.name == "allow") {
            let warnings = Code::ALL.iter().filter(|code| code.severity() != Severity::Error);
            words.extend(warnings.map(|code| code.name()));
        }
        let mut all: Vec<_> = words.into_iter().map(Completion::word).collect();
        if allowed.string().is_some_and(|description| description.contains("type")) {
            all.extend(TYPES.map(Completion::word).into_iter().chain(self.all_of(&[Class::Kind])));
        }
        all
    }
}

pub(super) fn flags(allowed: &Allowed) -> impl Iterator<Item = Completion> + use<> {
    let is_flag = allowed.shapes.iter().any(|shape| matches!(shape, Shape::Flag));
    ["true", "false"].into_iter().filter(move |_| is_flag).map(Completion::word)
}
