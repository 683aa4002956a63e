//! Gives something another id, everywhere, and notes the old one so that saves still load.

use unicode_normalization::UnicodeNormalization as _;

use super::analysis::Analysis;
use super::edit::{Change, Edit};
use super::insert::as_key;
use super::lexer::is_in_word;
use super::place::Place;
use super::tree::{Role, Token};
use crate::load::{RESERVED, is_id};
use crate::value::{OrderedSet, Span};

impl Analysis {
    /// The name at the cursor, or a sentence that says why there is nothing to rename.
    pub(crate) fn renameable(&self, file: usize, offset: usize) -> Result<Place, String> {
        let (name, _) = self.to_rename(file, offset)?;
        Ok(self.place(name).unwrap_or_default())
    }

    /// The edits, or a sentence that says why they would break the pack.
    pub(crate) fn rename(
        &self,
        file: usize,
        offset: usize,
        new: &str,
    ) -> Result<Vec<Edit>, String> {
        let (name, definitions) = self.to_rename(file, offset)?;
        let (old, new) = (self.written(name), &new.trim().nfc().collect::<String>());
        if !is_id(new) {
            return Err(format!("`{new}` cannot be an id, which is letters, digits and `_`."));
        } else if new == old {
            return Ok(Vec::new());
        }
        let occurrences = self.occurrences(&definitions);
        if let Some(error) = self.error_hiding_use(old, &occurrences) {
            let at = self.partial.sources.locate(error);
            return Err(format!("Mend the mistake at {at} first: it may hide a use of `{old}`."));
        }
        let mut changes: Vec<_> = occurrences.iter().map(|&span| self.respelt(span, new)).collect();
        for definition in definitions.iter().map(|&position| &self.index.definitions[position]) {
            let tree = self.tree(definition.at.file);
            if let Some((&Token { role: Role::Key(node), .. }, _)) =
                tree.at(definition.at.start as usize)
            {
                changes.extend(
                    self.add_to_list(&tree.path(node), new, ("was", old)).unwrap_or_default(),
                );
            }
        }
        let edits = self.edits(changes);
        self.check_is_same_pack(&self.edited(&edits), new)?;
        Ok(edits)
    }

    fn to_rename(&self, file: usize, offset: usize) -> Result<(Span, OrderedSet<usize>), String> {
        let name = self.cursor(file, offset).and_then(|cursor| self.name_at(cursor));
        let (name, mentions) = name.ok_or("There is no id of this pack here.")?;
        let definitions = self.linked_definitions(mentions);
        let is_own = |&position: &usize| self.place(self.index.definitions[position].at).is_some();
        if definitions.is_empty() || !definitions.iter().all(is_own) {
            return Err(format!("This pack does not define `{}`.", self.written(name)));
        }
        Ok((name, definitions))
    }

    fn respelt(&self, span: Span, new: &str) -> Change {
        let token = self.tree(span.file).at(span.start as usize).map(|(token, _)| token);
        let is_bare_key =
            token.is_some_and(|it| matches!(it.role, Role::Key(_)) && it.at == span.range());
        (span, if is_bare_key { as_key(new) } else { new.into() })
    }

    /// The first error that may hide a use of `word`: its TOML section has the word at a place that
    /// is not among `known`, and that the loader resolved to nothing.
    fn error_hiding_use(&self, word: &str, known: &[Span]) -> Option<Span> {
        let mut checked = Span::default();
        self.errors.iter().filter_map(|error| error.span).find(|&error| {
            if checked.contains(error) && checked != Span::default() {
                return false;
            }
            let source = self.source(error.file);
            let at = source.floor_char_boundary(error.start as usize);
            let start = source[..source.ceil_char_boundary(at + 1)].rfind("\n[").unwrap_or(0);
            let end = source[at..].find("\n[").map_or(source.len(), |length| at + length);
            checked = Span::new(error.file, start..end);
            source[start..end].match_indices(word).any(|(at, _)| {
                let span = Span::new(error.file, start + at..start + at + word.len());
                !source[..span.start as usize].ends_with(is_in_word)
                    && !source[span.end as usize..].starts_with(is_in_word)
                    && known.binary_search(&span).is_err()
                    && self.mentions_at(span).is_empty()
            })
        })
    }

    /// Loading the edited pack is the surest test that the new name is free wherever it is used.
    fn check_is_same_pack(&self, after: &Self, new: &str) -> Result<(), String> {
        if after.errors.len() > self.errors.len() {
            let is_new = |message: &&String| self.errors.iter().all(|old| old.message != **message);
            let mut messages = after.errors.iter().map(|error| &error.message);
            let why = match messages.find(is_new) {
                _ if RESERVED.contains(&new) => format!("`{new}` is a reserved word"),
                Some(message) => message.clone(),
                None => "it adds to the pack's mistakes".into(),
            };
            return Err(format!("That would break the pack: {why}."));
        }
        if self.errors.is_empty() && self.use_counts() != after.use_counts() {
            return Err(format!("`{new}` already means something else where this is used."));
        }
        Ok(())
    }

    /// How often each of the pack's own definitions is named.
    fn use_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.index.definitions.len()];
        for position in self.index.mentions.iter().filter_map(|mention| mention.definition) {
            counts[position] += 1;
        }
        let all = self.index.definitions.iter().zip(counts);
        all.filter(|(it, _)| self.place(it.at).is_some()).map(|(_, count)| count).collect()
    }
}
