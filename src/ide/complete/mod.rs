//! What may be typed at the cursor: `keys` offers keys and plain values, and `code` what goes inside
//! scripts, expressions, texts and outlines.

mod code;
mod completion;
mod keys;
mod names;

use super::analysis::Analysis;
use super::insert::as_string;
use super::lexer::{Language, is_in_word};
use super::strings::{decode, quotes_of};
use super::tree::{Expect, Role, TOP, Token};
use crate::load::index::{Among, Class};
use crate::value::{HashSet, Span};
use completion::Completion;
pub(crate) use completion::Completions;

impl Analysis {
    /// The likeliest come first. The editor filters them by what has been typed of the word.
    pub(crate) fn complete(&self, file: usize, offset: usize) -> Option<Completions> {
        let cursor = self.cursor(file, offset)?;
        let (tree, offset) = (self.tree(cursor.file), cursor.start as usize);
        let previous = tree.before(offset);
        let token = previous.map(|at| &tree.tokens[at]);
        let (word, mut items) = match token.filter(|token| offset <= token.at.end) {
            Some(Token { role: Role::Comment, .. }) => return None,
            Some(Token { role: Role::String(node), at, .. }) => {
                self.in_string(Span::new(cursor.file, at.clone()), *node, cursor)?
            }
            Some(Token { role: Role::Key(node), at, .. }) => {
                let table = tree.nodes[*node].parent;
                let is_header = tree.is_in_header(previous?, self.source(cursor.file));
                let keys = self.keys_under(cursor.file, table, Some(*node), is_header);
                (Span::new(cursor.file, at.clone()), keys)
            }
            Some(Token { role: Role::Atom(node), at, .. }) => {
                let word = Span::new(cursor.file, at.clone());
                (word, self.bare_values(word, &tree.path(*node)))
            }
            _ => match token.map_or(Expect::Key(TOP), |token| token.next) {
                Expect::Key(table) => {
                    let next = previous.map_or(0, |at| at + 1);
                    let is_header = tree.is_in_header(next, self.source(cursor.file));
                    (cursor, self.keys_under(cursor.file, table, None, is_header))
                }
                Expect::Value(node) => (cursor, self.bare_values(cursor, &tree.path(node))),
                Expect::Member(list) => {
                    (cursor, self.bare_values(cursor, &[&tree.path(list)[..], &[None]].concat()))
                }
                Expect::Mark(_) | Expect::Nothing => return None,
            },
        };
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.label.clone()));
        let place = self.place(word).filter(|_| !items.is_empty())?;
        Some(Completions { place, items })
    }

    /// Where a value is due and no quote has been typed.
    fn bare_values(&self, word: Span, path: &[Option<&str>]) -> Vec<Completion> {
        let allowed = self.allowed_at(path);
        let mut strings = self.fixed_strings(path);
        if strings.is_empty() && allowed.string().is_some() {
            let ahead = Span { end: word.start, ..word };
            strings = self.mended(ahead, "\"x\"").ids_for(ahead);
        }
        let quoted = |item: Completion| Completion { insert: as_string(&item.label), ..item };
        keys::flags(&allowed).chain(strings.into_iter().map(quoted)).collect()
    }

    fn in_string(
        &self,
        string: Span,
        node: usize,
        cursor: Span,
    ) -> Option<(Span, Vec<Completion>)> {
        let (written, typed) =
            (self.written(string), self.written(Span { end: cursor.start, ..string }));
        let quotes = quotes_of(written);
        let is_closed = written.len() >= 2 * quotes.len() && written.ends_with(quotes);
        let end = string.end - if is_closed { quotes.len() as u32 } else { 0 };
        let ahead = (typed.len() >= quotes.len() && cursor.start <= end)
            .then(|| self.written(Span { end, ..cursor }))?;
        let (before, path) = (decode(typed), self.tree(string.file).path(node));
        let fixed = self.fixed_strings(&path);
        // The code of a warning has hyphens.
        let is_part = |letter| is_in_word(letter) || letter == '-' && !fixed.is_empty();
        let stem = before.trim_end_matches(is_part);
        let start =
            cursor.start.saturating_sub((before.len() - stem.len()) as u32).max(string.start);
        let rest = ahead.len() - ahead.trim_start_matches(is_part).len();
        let word = Span { start, end: cursor.end + rest as u32, ..cursor };
        if !fixed.is_empty() {
            return Some((word, fixed));
        }

        // The loader says what a string may name, but it reads neither an empty nor a broken one.
        let is_read = self.compiled(string).is_some() || !self.ids_for(string).is_empty();
        let is_code =
            matches!(self.language(string, node), Some(Language::Script | Language::Expression));
        let may_name = stem.is_empty() || stem.contains(['{', '~', '[']) || is_code;
        let mended = (!is_read && may_name && (!self.errors.is_empty() || before.is_empty()))
            .then(|| self.mended(cursor, &["x", quotes].concat()));
        let reader = mended.as_ref().unwrap_or(self);
        let ids = reader.ids_for(string);
        if !ids.is_empty() && reader.compiled(string).is_none() {
            return Some((word, ids));
        }
        let language = reader.language(string, node).filter(|_| may_name)?;
        Some((word, reader.in_code(string, stem, language, &path)))
    }

    /// The pack loaded again with the cursor's line finished, so that the loader can read it. The
    /// rest of the line becomes `filler`, and then whatever closes the brackets that the line opened.
    fn mended(&self, cursor: Span, filler: &str) -> Self {
        let (source, tree) = (self.source(cursor.file), self.tree(cursor.file));
        let (before, after) = source.split_at(cursor.start as usize);
        let tokens = &tree.tokens[..tree.before(before.len()).map_or(0, |at| at + 1)];
        let line = tokens.rsplit(|token| token.role == Role::Newline).next().unwrap_or_default();
        let mut closers = Vec::new();
        for token in line {
            match token.role {
                Role::Open(closer) => closers.push(closer),
                Role::Close => drop(closers.pop()),
                _ => {}
            }
        }
        let is_member = tokens
            .len()
            .checked_sub(line.len() + 1)
            .is_some_and(|at| matches!(tokens[at].next, Expect::Member(_)));
        let closers: String = closers.into_iter().rev().chain(is_member.then_some(',')).collect();
        let rest = &after[after.find('\n').unwrap_or(after.len())..];
        self.with_texts(|file| match file as u32 {
            file if file == cursor.file => [before, filler, &closers, rest].concat(),
            file => self.source(file).into(),
        })
    }

    /// The ids that the loader would accept in the string that starts at a span, if it is an id.
    fn ids_for(&self, string: Span) -> Vec<Completion> {
        let inside = Span { start: string.start + 1, end: string.start + 1, ..string };
        match self.mentions_at(inside).first().map(|mention| mention.among) {
            Some(Among::Classes(classes @ [Class::Room, Class::Item])) => {
                self.all_of(classes).chain([Completion::word("player")]).collect()
            }
            Some(Among::Classes(classes)) => self.all_of(classes).collect(),
            Some(Among::Choices(scene)) => self.choices_of(&self.partial.scenes[scene].key.id),
            _ => Vec::new(),
        }
    }
}
