//! Where a name is defined, and everywhere that it is written.

use super::analysis::Analysis;
use super::place::Place;
use super::tree::Role;
use crate::load::index::{Class, Mention};
use crate::value::{HashSet, OrderedSet, Span};

impl Analysis {
    /// There are several where a name has several meanings, as a property of two kinds has.
    pub(crate) fn definitions(&self, file: usize, offset: usize) -> Vec<Place> {
        let mentions = self.cursor(file, offset).and_then(|cursor| self.name_at(cursor));
        let all = mentions.iter().flat_map(|(_, all)| *all).filter_map(|it| self.definition_of(it));
        all.filter_map(|definition| self.place(definition.at)).collect()
    }

    /// In reading order, with the definitions among them.
    pub(crate) fn references(&self, file: usize, offset: usize) -> Vec<Place> {
        let name = self.cursor(file, offset).and_then(|cursor| self.name_at(cursor));
        let spans = name.map(|(_, mentions)| self.occurrences(&self.linked_definitions(mentions)));
        spans.into_iter().flatten().filter_map(|span| self.place(span)).collect()
    }

    /// The name at the cursor, and its meanings.
    pub(super) fn name_at(&self, cursor: Span) -> Option<(Span, &[Mention])> {
        if let mentions @ [first, ..] = self.mentions_at(cursor) {
            return Some((first.at, mentions));
        }
        // The loader knows a key by only one of the headers and dotted keys that spell it.
        let (token, _) = self.tree(cursor.file).at(cursor.start as usize)?;
        let name = self.unquoted(Span::new(cursor.file, token.at.clone()));
        let mut spellings = self.spellings(name).into_iter().map(|span| self.mentions_at(span));
        spellings.find(|mentions| !mentions.is_empty()).map(|mentions| (name, mentions))
    }

    /// Each place in the pack's files that spells the same key as a span does.
    fn spellings(&self, span: Span) -> Vec<Span> {
        let own = self.tree(span.file);
        let Some(Role::Key(node)) = own.at(span.start as usize).map(|(token, _)| token.role) else {
            return vec![span];
        };
        let (path, mut all) = (own.path(node), Vec::new());
        for file in self.files() {
            let tree = self.tree(file);
            let node = if file == span.file { Some(node) } else { tree.find(&path) };
            let tokens = node.iter().flat_map(|&node| &tree.nodes[node].spellings);
            all.extend(
                tokens.map(|&at| self.unquoted(Span::new(file, tree.tokens[at].at.clone()))),
            );
        }
        all
    }

    /// The definitions that some mentions mean, and those that must keep the same name as they do
    /// because one piece of code means both.
    pub(super) fn linked_definitions(&self, mentions: &[Mention]) -> OrderedSet<usize> {
        let mut found: OrderedSet<_> = mentions.iter().filter_map(|it| it.definition).collect();
        // A pack can add to a standard verb without a rule for it anywhere.
        if let Some(verb) = mentions.iter().find_map(|it| self.definition_of(it))
            && verb.class == Class::Verb
        {
            let all = self.index.definitions.iter().enumerate();
            let same = all.filter(|(_, it)| it.class == Class::Verb && it.name == verb.name);
            found.extend(same.map(|(position, _)| position));
        }
        let shared = self.index.mentions.chunk_by(|one, other| one.at == other.at);
        let mut shared: Vec<_> = shared.filter(|meanings| meanings.len() > 1).collect();
        loop {
            let is_found = |it: &Mention| it.definition.is_some_and(|it| found.contains(&it));
            let joined: Vec<_> = shared.extract_if(.., |all| all.iter().any(is_found)).collect();
            if joined.is_empty() {
                return found;
            }
            found.extend(joined.into_iter().flatten().filter_map(|mention| mention.definition));
        }
    }

    /// Everywhere that some definitions are named, in reading order.
    pub(super) fn occurrences(&self, definitions: &OrderedSet<usize>) -> Vec<Span> {
        let is_wanted = |it: &&Mention| it.definition.is_some_and(|it| definitions.contains(&it));
        let mentions = self.index.mentions.iter().filter(is_wanted);
        let all: HashSet<_> = mentions.flat_map(|mention| self.spellings(mention.at)).collect();
        let mut all = Vec::from_iter(all);
        all.sort();
        all
    }
}
