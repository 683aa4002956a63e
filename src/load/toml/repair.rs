//! Reads a file that is not valid TOML statement by statement, so that each mistake is reported
//! once, in plain words, and the rest of the file is still checked.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::mistake::UNCLOSED_QUOTE;
use super::node::{Field, Node};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::problems::{Problems, defined_twice};
use crate::value::{HashSet, Span};

/// Past this many mistakes, a file is probably not TOML at all.
const MOST_MISTAKES: usize = 100;

/// What follows an unclosed bracket is read again, so a long broken statement counts for more.
const BYTES_PER_MISTAKE: usize = 100_000;

/// What could not be read. A name that may have been defined there is not reported as unknown.
#[derive(Debug, Default)]
pub(crate) struct Damage {
    words: HashSet<String>,
    mistakes: usize,
}

impl Damage {
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.words.contains(name)
    }

    fn is_beyond_repair(&self) -> bool {
        self.mistakes >= MOST_MISTAKES
    }

    /// Adds a would-be id such as `oil-can`, which scripts read as its parts.
    pub(crate) fn add_name(&mut self, name: &str) {
        self.words.insert(name.to_owned());
        self.add(name);
    }

    pub(crate) fn add(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.words.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
    }
}

/// The fields of all that can be read.
pub(crate) fn salvage<'a>(
    text: &str,
    file: u32,
    damage: &mut Damage,
    problems: &mut Problems,
) -> Vec<Field<'a>> {
    let mut repaired = text.as_bytes().to_vec();
    let mut blank = |range: Range<usize>, damage: &mut Damage| {
        damage.add(&text[range.clone()]);
        repaired[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    };
    let (mut at, mut in_lost_section, mut after_open_quote) = (0, false, false);
    let (mut headers, mut keys) = (BTreeMap::new(), BTreeMap::new());
    while at < text.len() && !damage.is_beyond_repair() {
        let mut range = at..at + statement_length(&text[at..]);
        let is_header = looks_like_header(&text[range.clone()]);
        if is_header {
            keys.clear();
        }
        let mut is_rest_of_text = false;
        let problem = match DeTable::parse(&text[range.clone()]) {
            Ok(table) => {
                after_open_quote &= table.get_ref().is_empty();
                let seen = if is_header { &mut headers } else { &mut keys };
                repeated(
                    &text[range.clone()],
                    table.get_ref(),
                    Span::new(file, range.clone()),
                    seen,
                )
            }
            Err(error) => {
                damage.mistakes += range.len() / BYTES_PER_MISTAKE;
                range.end = at + damaged_length(&text[range.clone()]);
                let problem = explain(text, range.clone(), &error, file);
                // The lines after an unclosed quote are the rest of its text, and no new mistakes.
                is_rest_of_text = after_open_quote && !is_header && !starts_key(&text[at..]);
                after_open_quote = is_rest_of_text || problem.message == UNCLOSED_QUOTE;
                Some(problem)
            }
        };
        if is_header {
            in_lost_section = problem.is_some();
        }
        if problem.is_some() || in_lost_section {
            blank(range.clone(), damage);
        }
        damage.mistakes += usize::from(problem.is_some());
        problems.extend(problem.filter(|_| !is_rest_of_text));
        at = range.end;
    }
    if damage.is_beyond_repair() {
        let message = "there is too much here that is not TOML, so the check stopped";
        let help = "mend the mistakes before this, and check again. If this file is no part of the pack, move it out";
        problems.give_up(Diagnostic::new(Code::Limit, Span::new(file, at..at), message, help));
        return Vec::new();
    }
    let repaired = String::from_utf8_lossy(&repaired);
    let (table, errors) = DeTable::parse_recoverable(&repaired);
    for error in errors.iter().take(MOST_MISTAKES) {
        let at = error.span().unwrap_or_default();
        let name = text.get(at.clone()).unwrap_or_default();
        let message = format!(
            "`{name}` was already given a value or written as a group, and cannot be added to here"
        );
        let help =
            "keep all the keys of one group together, under one `[header]` or inside one `{ … }`";
        let rest = text.get(at.start..).unwrap_or_default();
        let near = &rest[..rest.floor_char_boundary(BYTES_PER_MISTAKE)];
        damage.add(near.split("\n[").next().unwrap_or_default());
        problems.push(Diagnostic::new(Code::DefinedTwice, Span::new(file, at), message, help));
    }
    Node::fields_from_toml(table.into_inner(), file).into_iter().map(Field::into_owned).collect()
}

/// The bytes of the first header or `key = value`, with its line end.
fn statement_length(text: &str) -> usize {
    let mut depth = 0_usize;
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Newline if depth == 0 || starts_header(&text[token.span().end()..]) => {
                return token.span().end();
            }
            _ => {}
        }
    }
    text.len()
}

pub(crate) fn starts_key(line: &str) -> bool {
    let key = line.trim_start_matches(|c: char| c.is_alphanumeric() || "_-.".contains(c));
    key.len() < line.len() && key.trim_start_matches(' ').starts_with('=')
}

/// Whether a statement is a `[header]`, even one whose opening bracket is missing.
fn looks_like_header(statement: &str) -> bool {
    let statement = statement.trim();
    statement.starts_with('[')
        || statement.len() > 1
            && statement.ends_with(']')
            && !statement.contains(['=', '#', ' ', '['])
}

pub(crate) fn starts_header(line: &str) -> bool {
    line.strip_prefix('[')
        .is_some_and(|rest| rest.trim_start_matches('[').starts_with(char::is_alphabetic))
}

/// How much of a broken statement to give up. An open bracket or quote makes a statement run on
/// over the sound ones after it.
fn damaged_length(statement: &str) -> usize {
    let long_string = statement.contains("\"\"\"") || statement.contains("'''");
    let mut starts = statement.match_indices('\n').map(|(at, _)| at + 1);
    let sound = starts.find(|&at| {
        starts_header(&statement[at..]) || !long_string && starts_key(&statement[at..])
    });
    sound.unwrap_or(statement.len())
}

/// Notes a header or key, and reports it if it has been seen before.
fn repeated(
    statement: &str,
    table: &DeTable<'_>,
    span: Span,
    seen: &mut BTreeMap<Vec<String>, Span>,
) -> Option<Diagnostic> {
    let (mut path, mut last, mut table) = (Vec::new(), None, Some(table));
    while let Some((key, value)) = table.and_then(|table| table.iter().next()) {
        let start = span.start as usize;
        path.push(key.get_ref().to_string());
        last = Some(Span::new(span.file, start + key.span().start..start + key.span().end));
        table = value.get_ref().as_table().filter(|_| !statement[value.span()].starts_with('{'));
    }
    if statement.trim_start().starts_with("[[") {
        let later = seen.range(path.clone()..).map(|(earlier, _)| earlier);
        let inner: Vec<_> =
            later.take_while(|earlier| earlier.starts_with(&path)).cloned().collect();
        for earlier in &inner {
            seen.remove(earlier);
        }
        return None;
    }
    let (name, again) = (path.last()?.clone(), last?);
    let first = *seen.entry(path).or_insert(again);
    let mut problem = (first != again).then(|| defined_twice(&name, again, first))?;
    if looks_like_header(statement) {
        problem.help = "a header comes once in a file: move the keys below it up to the first, or give it another name".into();
    }
    Some(problem)
}

fn explain(text: &str, range: Range<usize>, error: &toml::de::Error, file: u32) -> Diagnostic {
    let statement = text[range.clone()].trim_end();
    let found = error.span().unwrap_or_default();
    let start = statement.floor_char_boundary(found.start.min(statement.len().saturating_sub(1)));
    let stop = start..statement.ceil_char_boundary(found.end.max(start + 1));
    let (code, at, message, help) = super::mistake::identify(statement, stop, error.message());
    Diagnostic::new(
        code,
        Span::new(file, range.start + at.start..range.start + at.end),
        message,
        help,
    )
}
