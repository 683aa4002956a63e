//! What to say of the word under the pointer.

use super::analysis::Analysis;
use super::lexer::Kind;
use super::manual::{self, Usage};
use super::place::Place;
use super::sort::noun;
use super::strings::{Word, decode};
use super::tree::{Form, Role};
use crate::load::describe_type;
use crate::load::index::{Among, Class, Definition};
use crate::load::keys::ITEM;
use crate::solver::Answers;
use crate::value::Span;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Hover {
    pub(crate) place: Place,
    pub(crate) markdown: String,
}

/// The keys whose values say most about an entry.
const SUMMARY: [&str; 12] = [
    "name", "label", "params", "words", "start", "min", "max", "value", "outcome", "when", "text",
    "do",
];

/// How much of a value is shown.
const MOST_CHARACTERS: usize = 200;

impl Analysis {
    /// With the solver's answers for this pack, an ending also says how it is reached.
    pub(crate) fn hover(
        &self,
        file: usize,
        offset: usize,
        answers: Option<&Answers>,
    ) -> Option<Hover> {
        let cursor = self.cursor(file, offset)?;
        let (token, node) = self.tree(cursor.file).at(cursor.start as usize)?;
        let (whole, path) =
            (Span::new(cursor.file, token.at.clone()), self.tree(cursor.file).path(node));
        let words =
            if token.role == Role::String(node) { self.words_in(whole, node) } else { Vec::new() };
        let is_word = |word: &&Word| matches!(word.kind, Kind::Name | Kind::Statement | Kind::Tag);
        let word = words.iter().filter(is_word).find(|word| word.at.contains(cursor));
        let name = self.name_at(cursor).and_then(|(at, mentions)| {
            Some((at, mentions.iter().find_map(|mention| self.definition_of(mention))?))
        });
        let mut paragraphs = Vec::new();
        if let Some((_, definition)) = name {
            paragraphs.push(self.describe(definition));
            paragraphs.extend(answers.and_then(|answers| self.way_to(definition, answers)));
        } else if let Some(word) = word {
            paragraphs.extend(self.about_word(word));
        }
        if token.role == Role::Key(node) {
            paragraphs.extend(self.about_key(&path));
        }
        if word.is_none() {
            paragraphs.extend(self.odds_at(cursor.file, node));
        }
        let at = name.map(|(at, _)| at).or(word.map(|word| word.at)).unwrap_or(whole);
        let markdown = Some(paragraphs.join("\n\n")).filter(|text| !text.is_empty())?;
        Some(Hover { place: self.place(at)?, markdown })
    }

    /// What something is, as in "stat: a number".
    pub(super) fn detail(&self, definition: &Definition) -> String {
        let noun = noun(definition.class);
        let owner = definition.owner.as_ref().map(|owner| format!(" of `{owner}`"));
        let of = definition.of.map(|of| describe_type(&self.partial, of));
        let of = of.filter(|of| !of.ends_with(noun)).map(|of| format!(": {of}"));
        format!("{noun}{}{}", owner.unwrap_or_default(), of.unwrap_or_default())
    }

    fn describe(&self, definition: &Definition) -> String {
        let heading = format!("**`{}`** ({})", definition.name, self.detail(definition));
        let body = match definition.class {
            Class::Table => self.odds_of_table(&definition.name),
            Class::Verb => self.words_of_verb(&definition.name),
            _ => self.summary(definition.at),
        };
        [heading]
            .into_iter()
            .chain(body.filter(|it| !it.is_empty()))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn words_of_verb(&self, id: &str) -> Option<String> {
        let verb = self.partial.verbs.iter().find(|verb| verb.key.id == id)?;
        let words: Vec<_> = verb.patterns.iter().take(8).map(|it| code(&it.written)).collect();
        let more = if verb.patterns.len() > words.len() { ", and more" } else { "" };
        (!words.is_empty()).then(|| format!("Players type {}{more}.", words.join(", ")))
    }

    /// The value of the entry whose id is here, or a list of its chief keys.
    fn summary(&self, id: Span) -> Option<String> {
        let tree = self.tree(id.file);
        let (_, entry) =
            tree.at(id.start as usize).filter(|(it, node)| it.role == Role::Key(*node))?;
        let value = |node: usize| match &tree.nodes[node].form {
            Form::Value(at) => Some(self.written(Span::new(id.file, at.clone()))),
            _ => None,
        };
        let shown = |written: &str| {
            code(&if written.starts_with(['"', '\'']) { decode(written) } else { written.into() })
        };
        if let Some(short) = value(entry).filter(|written| !written.starts_with('{')) {
            return Some(shown(short));
        }
        let line =
            |key: &&str| Some(format!("- {key}: {}", shown(value(tree.child(entry, key)?)?)));
        Some(SUMMARY.iter().filter_map(line).collect::<Vec<_>>().join("\n"))
    }

    fn way_to(&self, ending: &Definition, answers: &Answers) -> Option<String> {
        let mut all = self.pack()?.endings.iter().zip(answers.endings.iter());
        let is_it = |own: &str| ending.class == Class::Ending && own == ending.name;
        match all.find(|(own, _)| is_it(&own.key.id))?.1 {
            (_, Some(route)) => Some(format!("To reach it: {route}")),
            (Some(false), None) => Some("No order of commands and no luck reaches it.".into()),
            _ => None,
        }
    }

    fn about_word(&self, word: &Word) -> Option<String> {
        let text = self.written(word.at);
        match (word.kind, self.mentions_at(word.at).first().map(|mention| mention.among)) {
            (Kind::Statement, _) => manual::about(text, Usage::Statement),
            (Kind::Tag, _) => manual::about(text, Usage::Tag),
            (_, Some(Among::Given(of))) => {
                Some(format!("**`{text}`** (given here: {})", describe_type(&self.partial, of)))
            }
            _ if word.follows_dot => {
                ITEM.key(text).map(|key| format!("**`{text}`**\n\n{}", key.about))
            }
            _ if word.is_called => manual::about(text, Usage::Function),
            _ => manual::about(text, Usage::Name),
        }
    }

    fn about_key(&self, path: &[Option<&str>]) -> Option<String> {
        let (&name, outer) = path.split_last()?;
        if let Some(key) = self.allowed_at(path).key {
            return Some(format!("**`{}`**\n\n{}", key.name, key.about));
        }
        let mut known = self.known_entries(outer).into_iter();
        known.find(|(own, _)| Some(own.as_str()) == name).map(|(_, about)| about)
    }

    /// The odds of the row that a node is part of.
    fn odds_at(&self, file: u32, node: usize) -> Option<String> {
        let tree = self.tree(file);
        let [Some("tables"), Some(table), row, ..] = tree.path(node)[..] else { return None };
        let lineage = tree.lineage(node);
        let position = tree.nodes[lineage[1]].children.iter().position(|&it| it == lineage[2])?;
        self.odds_of_row(table, row.unwrap_or(&(position + 1).to_string()))
    }
}

/// The author's own words as one line of code, so that none of them is read as Markdown.
fn code(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().take(MOST_CHARACTERS).collect();
    let mut line = words.join(" ").replace('`', "'");
    if let Some((end, _)) = line.char_indices().nth(MOST_CHARACTERS) {
        line.replace_range(end.., "…");
    }
    format!("`{}`", if line.is_empty() { " " } else { &line })
}
