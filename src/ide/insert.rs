//! Adds to an entry's `was` or `allow`, in whichever of TOML's forms the entry is written.

use super::analysis::Analysis;
use super::edit::{Change, insertion};
use super::strings::decode;
use super::tree::{Form, Role};
use crate::load::keys::Group;
use crate::value::Span;

/// The key that an entry's short form stands for is the first of these that it can have.
const SHORT_FORMS: [&str; 5] = ["start", "value", "text", "say", "do"];

/// An id as a key. TOML allows only plain letters without quotes.
pub(super) fn as_key(id: &str) -> String {
    let is_bare = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { id.into() } else { as_string(id) }
}

pub(super) fn as_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Analysis {
    /// Adds a word to the list under one of an entry's keys. `id` is what the entry will be called.
    /// `None` if the entry cannot have that key.
    pub(super) fn add_to_list(
        &self,
        path: &[Option<&str>],
        id: &str,
        (key, word): (&str, &str),
    ) -> Option<Vec<Change>> {
        let group = self.allowed_at(path).group().filter(|group| group.key(key).is_some())?;
        let parts = || self.files().filter_map(|file| Some((file, self.tree(file).find(path)?)));
        let list = parts().find_map(|(file, node)| Some((file, self.tree(file).child(node, key)?)));
        if let Some((file, list)) = list {
            return self.add_member(file, list, word);
        }
        let is_implied =
            |&(file, node): &(u32, usize)| self.tree(file).nodes[node].form == Form::Implied;
        let (file, node) = parts().min_by_key(is_implied)?;
        let pair = format!("{key} = [{}]", as_string(word));
        match &self.tree(file).nodes[node].form {
            Form::Header(end) => {
                let rest = &self.source(file)[*end..];
                let line_end = end + rest.find('\n').unwrap_or(rest.len());
                Some(vec![insertion(file, line_end, format!("\n{pair}"))])
            }
            Form::Value(value) => {
                self.add_to_value(Span::new(file, value.clone()), path, group, &pair)
            }
            Form::Implied => self.add_beside(file, node, id, &pair).map(|change| vec![change]),
        }
    }

    fn add_member(&self, file: u32, list: usize, word: &str) -> Option<Vec<Change>> {
        let tree = self.tree(file);
        let value = |node: usize| match &tree.nodes[node].form {
            Form::Value(at) => Some(Span::new(file, at.clone())),
            _ => None,
        };
        let (whole, new) = (value(list)?, as_string(word));
        let members: Vec<_> =
            tree.nodes[list].children.iter().filter_map(|&it| value(it)).collect();
        let (start, end) = (whole.start as usize, whole.end as usize);
        if members.iter().chain([&whole]).any(|&member| decode(self.written(member)) == word) {
            return Some(Vec::new());
        }
        Some(match members.last() {
            Some(member) => vec![insertion(file, member.end as usize, format!(", {new}"))],
            None if self.written(whole).starts_with('[') => vec![insertion(file, start + 1, new)],
            None => vec![insertion(file, start, "["), insertion(file, end, format!(", {new}]"))],
        })
    }

    /// Adds a pair to an inline table, or makes one of a short form such as `gold = 5`.
    fn add_to_value(
        &self,
        value: Span,
        path: &[Option<&str>],
        group: &Group,
        pair: &str,
    ) -> Option<Vec<Change>> {
        let (tree, file, end) = (self.tree(value.file), value.file, value.end as usize);
        let written = self.written(value);
        if written.starts_with('{') {
            let before_brace = tree.tokens[..tree.before(end)?].iter().rev();
            let mut tokens =
                before_brace.filter(|it| !matches!(it.role, Role::Comment | Role::Newline));
            let last = tokens.next().filter(|_| written.ends_with('}'))?.at.clone();
            let comma =
                if matches!(&self.source(file)[last.clone()], "{" | ",") { "" } else { "," };
            let space = if written == "{}" { " " } else { "" };
            return Some(vec![insertion(file, last.end, format!("{comma} {pair}{space}"))]);
        }
        // A list of rules or rows has nowhere to put a key of its own.
        let is_list_of_entries = self.allowed_at(&[path, &[None]].concat()).group().is_some();
        let short = SHORT_FORMS.into_iter().find(|key| group.key(key).is_some())?;
        (!written.starts_with('[') || !is_list_of_entries).then(|| {
            let open = insertion(file, value.start as usize, format!("{{ {short} = "));
            vec![open, insertion(file, end, format!(", {pair} }}"))]
        })
    }

    /// For an entry that is only a part of longer keys, adds one more of those.
    fn add_beside(&self, file: u32, node: usize, id: &str, pair: &str) -> Option<Change> {
        let (tree, source) = (self.tree(file), self.source(file));
        let spellings = tree.nodes[node].spellings.iter().copied();
        let token = spellings.min_by_key(|&token| tree.is_in_header(token, source))?;
        let first = tree.start_of_key(token);
        let start = tree.tokens[first].at.start;
        let keys = [&source[start..tree.tokens[token].at.start], &as_key(id)].concat();
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let is_inline =
            tree.lineage(node).iter().any(|&it| matches!(tree.nodes[it].form, Form::Value(_)));
        Some(if tree.is_in_header(token, source) {
            insertion(file, line_start, format!("[{keys}]\n{pair}\n\n"))
        } else if is_inline {
            insertion(file, start, format!("{keys}.{pair}, "))
        } else {
            insertion(file, start, format!("{keys}.{pair}\n{}", &source[line_start..start]))
        })
    }
}
